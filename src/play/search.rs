//! Alpha-beta search with iterative deepening and a transposition table.
//!
//! With more than two players it assumes that everyone outside the mover's team plays against it (the "paranoid"
//! rule). That keeps pruning sound, and a win that it finds is certain.

use std::convert::Infallible;

use super::{Evaluation, Thought};
use crate::rules::fast::{FastMove, MoveList, Stepper, Tables};
use crate::rules::{Cell, Game, Goal, Move, Piece, Player, PlayerSet, Playthrough, Position, RulesError, mix};
use crate::solve::Clock;

/// Less one for each move until then.
pub const WIN: f64 = 1e12;
const LARGEST_EVALUATION: f64 = 1e11;
/// At the root only: a draw is chosen over nothing but a loss, as no scale says what it is worth.
const DRAW: f64 = -2.0 * LARGEST_EVALUATION;
const MAX_DEPTH: usize = 64;
const TABLE_ENTRIES: usize = 1 << 16;
/// In a race, below the root, the engine's own search looks only at this many moves that advance most.
const RACE_BREADTH: usize = 10;
/// In steps, for each time that a position has already arisen.
const REPETITION: f64 = 4.0;

pub type Evaluate<'a, E> = &'a mut dyn FnMut(&Position) -> Result<f64, E>;

#[derive(Debug)]
pub enum SearchError<E> {
    Rules(RulesError),
    Evaluation(E),
}

impl<E> From<RulesError> for SearchError<E> {
    fn from(error: RulesError) -> Self {
        Self::Rules(error)
    }
}

#[derive(Clone, Copy)]
struct Entry {
    hash: u64,
    depth: usize,
    /// The true score lies between these.
    at_least: f64,
    at_most: f64,
    best: (Cell, Cell),
}

struct Search<'a, 'e, E> {
    game: &'a Game,
    stepper: Stepper,
    side: PlayerSet,
    own: Evaluation,
    evaluate: Option<Evaluate<'e, E>>,
    /// The engine's own evaluation is a plain sum, and only filling a camp ends the game.
    is_plain_race: bool,
    breadth: usize,
    plies_before: usize,
    table: Vec<Option<Entry>>,
    buffers: Vec<(MoveList, Vec<(f64, FastMove)>)>,
    clock: &'a Clock,
    positions: u64,
    expanded: u64,
    is_out_of_time: bool,
    /// Whether some line was cut short by the depth, so that a deeper search could tell more.
    met_horizon: bool,
}

pub fn search_natively(
    game: &Playthrough,
    moves: &[Move],
    depth: Option<usize>,
    clock: &Clock,
) -> Result<(Move, Thought), RulesError> {
    search::<Infallible>(game, moves, None, depth, clock).map_err(|error| match error {
        SearchError::Rules(error) => error,
    })
}

/// The best of some legal `moves`. It searches to `depth`, or until the clock runs out.
pub fn search<E>(
    playthrough: &Playthrough,
    moves: &[Move],
    evaluate: Option<Evaluate<E>>,
    depth: Option<usize>,
    clock: &Clock,
) -> Result<(Move, Thought), SearchError<E>> {
    let (game, position) = (&**playthrough.game(), playthrough.position());
    let (variant, me) = (&game.variant, position.to_move.unwrap_or_default());
    let is_race = evaluate.is_none()
        && matches!(&game.goal, Goal::Pictures(all) if all.len() == 1)
        && !variant.options.stuck_loses;
    let is_race = is_race && !variant.all_pieces().any(|piece| variant.captures(piece));
    let mut search = Search {
        game,
        stepper: Stepper::new(&Tables::new(game)),
        side: game.side(me),
        own: Evaluation::new(game, position, me),
        is_plain_race: is_race && !variant.options.blocked_goal_counts,
        breadth: if is_race && depth.is_none() && playthrough.legal().len() > RACE_BREADTH {
            RACE_BREADTH
        } else {
            usize::MAX
        },
        evaluate,
        plies_before: playthrough.played().len(),
        table: vec![None; if depth.is_some_and(|depth| depth < 4) { 1 << 8 } else { TABLE_ENTRIES }],
        buffers: Vec::new(),
        clock,
        positions: 0,
        expanded: 0,
        is_out_of_time: false,
        met_horizon: false,
    };
    let mut roots = moves.iter().map(|played| search.root(playthrough, played)).collect::<Result<Vec<_>, _>>()?;
    roots.sort_by(|a, b| (b.own + b.bias).total_cmp(&(a.own + a.bias)));
    let mut thought = Thought::default();
    for depth in 1..=depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH) {
        search.met_horizon = false;
        // The best move so far goes first, so that even a round cut short improves on the one before.
        let mut best = f64::NEG_INFINITY;
        for place in 0..roots.len() {
            let root = &roots[place];
            search.stepper.set(&root.position);
            let score = match root.is_drawn {
                true => DRAW,
                false => {
                    search.score(1, depth - 1, root.own, hash(&root.position), (best - root.bias, f64::INFINITY))?
                }
            };
            let score = if score.abs() < LARGEST_EVALUATION { score + root.bias } else { score };
            if search.is_out_of_time {
                break;
            } else if score > best {
                (best, thought.depth, thought.score) = (score, depth, if score == DRAW { 0.0 } else { score });
                roots[..=place].rotate_right(1);
            }
        }
        if search.is_out_of_time || !search.met_horizon || best.abs() > WIN / 2.0 || roots.len() == 1 {
            break;
        }
    }
    Ok((
        roots.first().map_or_else(Move::pass, |root| root.played.clone()),
        Thought { positions: search.positions, ..thought },
    ))
}

struct Root {
    played: Move,
    position: Position,
    own: f64,
    /// Judgement that is too slow for the leaves, or needs the game's history.
    bias: f64,
    is_drawn: bool,
}

fn piece_hash(cell: Cell, piece: Piece) -> u64 {
    mix((cell.index() << 16 | piece.index() << 8 | 1) as u64)
}

/// Of the pieces alone.
fn hash(position: &Position) -> u64 {
    position.pieces().fold(0, |hash, (cell, piece)| hash ^ piece_hash(cell, piece))
}

impl<E> Search<'_, '_, E> {
    fn root(&self, playthrough: &Playthrough, played: &Move) -> Result<Root, RulesError> {
        let (game, position) = (self.game, self.game.after(playthrough.position(), played));
        let (seen, limit) = (playthrough.times_seen(&position), game.variant.options.repetitions);
        let mut bias = 0.0;
        if self.evaluate.is_none() {
            bias = -REPETITION * seen as f64;
            if let Some(me) = playthrough.position().to_move.filter(|_| playthrough.legal().len() < 1000) {
                // The sum over pieces cannot see which camp cells are still open; the true distance can.
                bias -= 0.25 * f64::from(game.distances().total(&game.variant, &position, me).unwrap_or(0));
                bias -= super::race::obstruction(game, &position, me);
            }
        }
        let is_drawn = game.is_contest() && limit > 0 && seen + 1 >= limit && game.winner(&position)?.is_none();
        Ok(Root { played: played.clone(), own: self.own.of(&position), position, bias, is_drawn })
    }

    fn winner(&mut self, ply: usize) -> Result<Option<Player>, RulesError> {
        let (winner, position) = (self.stepper.winner()?, self.stepper.position());
        let overstays = |&next: &Player| {
            self.game.overstays(position, self.game.variant.player_before(next), self.plies_before + ply)
        };
        Ok(winner.or_else(|| position.to_move.filter(|_| self.game.is_contest()).filter(overstays)))
    }

    fn leaf(&mut self, own: f64, list: &mut MoveList) -> Result<f64, SearchError<E>> {
        if let Some(evaluate) = &mut self.evaluate {
            return Ok(evaluate(self.stepper.position())
                .map_err(SearchError::Evaluation)?
                .clamp(-LARGEST_EVALUATION, LARGEST_EVALUATION));
        }
        let (to_move, mut score) = (self.stepper.position().to_move, own);
        if self.game.variant.options.stuck_loses {
            for player in self.game.variant.all_players() {
                self.stepper.set_turn(Some(player));
                self.stepper.moves(list)?;
                score += list.moves.len() as f64 * if self.side.contains(player) { 1.0 } else { -1.0 };
            }
            self.stepper.set_turn(to_move);
        }
        Ok(score)
    }

    /// Whether no move of `player` can end the game, so that the best leaf is the one with the best sum.
    fn is_quiet(&self, player: Player, ply: usize) -> bool {
        let position = self.stepper.position();
        self.is_plain_race
            && self
                .game
                .variant
                .options
                .leave_home_by
                .is_none_or(|limit| (self.plies_before + ply + 1).div_ceil(2) < limit)
            && self
                .game
                .camp(player)
                .iter()
                .filter(|&&(cell, wanted)| position.at(cell) != Some(wanted))
                .nth(1)
                .is_some()
    }

    fn score(
        &mut self,
        ply: usize,
        depth: usize,
        own: f64,
        hash: u64,
        window: (f64, f64),
    ) -> Result<f64, SearchError<E>> {
        self.positions += 1;
        self.expanded += 1;
        let between_looks = if self.evaluate.is_some() || self.game.has_scripts() { 4 } else { 64 };
        if self.expanded.is_multiple_of(between_looks) {
            self.clock.add_work(between_looks);
            // The first round is finished unless it is slow, since a move is needed.
            self.is_out_of_time |= self.clock.is_up() && (ply + depth > 1 || self.expanded > 500);
        }
        if let Some(winner) = self.winner(ply)? {
            return Ok(if self.side.contains(winner) { WIN - ply as f64 } else { ply as f64 - WIN });
        }
        let mut buffers = self.buffers.pop().unwrap_or_default();
        self.met_horizon |= depth == 0;
        let score = if depth == 0 {
            self.leaf(own, &mut buffers.0)
        } else {
            self.best_child(ply, depth, own, hash, window, &mut buffers)
        };
        self.buffers.push(buffers);
        score
    }

    fn best_child(
        &mut self,
        ply: usize,
        depth: usize,
        own: f64,
        hash: u64,
        window: (f64, f64),
        (list, order): &mut (MoveList, Vec<(f64, FastMove)>),
    ) -> Result<f64, SearchError<E>> {
        let mover = self.stepper.position().to_move.unwrap_or_default();
        let sign = if self.side.contains(mover) { 1.0 } else { -1.0 };
        // The ply is part of the key, since wins are scored by it and `leave_home_by` depends on it.
        let key = hash ^ mix(!(ply as u64));
        let slot = key as usize & (self.table.len() - 1);
        let known = self.table[slot].filter(|entry| entry.hash == key);
        if let Some(entry) = known.filter(|entry| entry.depth >= depth)
            && (entry.at_least >= window.1 || entry.at_most <= window.0 || entry.at_least == entry.at_most)
        {
            return Ok(if entry.at_most <= window.0 { entry.at_most } else { entry.at_least });
        }
        self.stepper.moves(list)?;
        if list.moves.is_empty() {
            return self.leaf(own, list);
        }
        order.clear();
        order.extend(list.moves.iter().map(|found| (sign * self.own.change(found, list), *found)));
        let (mut best, mut best_move, mut open) = (f64::NEG_INFINITY, Default::default(), window);
        if depth == 1 && self.is_quiet(mover, ply) {
            (self.met_horizon, self.positions) = (true, self.positions + order.len() as u64);
            (best, best_move) = order.iter().fold((best, best_move), |best, (gain, found)| {
                if *gain > best.0 { (*gain, (found.from, found.to)) } else { best }
            });
            let score = own + sign * best;
            self.table[slot] = Some(Entry { hash: key, depth, at_least: score, at_most: score, best: best_move });
            return Ok(score);
        }
        for place in 0..order.len().min(self.breadth) {
            let rank = |(gain, found): &(f64, FastMove)| {
                if known.is_some_and(|entry| entry.best == (found.from, found.to)) { f64::INFINITY } else { *gain }
            };
            if place < 32 {
                let next = (place..order.len())
                    .fold(place, |top, other| if rank(&order[other]) > rank(&order[top]) { other } else { top });
                order.swap(place, next);
            }
            let (gain, found) = order[place];
            let moved = found.piece.map_or(0, |piece| piece_hash(found.from, piece) ^ piece_hash(found.to, piece));
            let hash =
                list.captures(&found).iter().fold(hash ^ moved, |hash, &(cell, piece)| hash ^ piece_hash(cell, piece));
            self.stepper.make(&found, list);
            let score = self.score(ply + 1, depth - 1, own + sign * gain, hash, open)?;
            self.stepper.unmake(&found, list);
            if self.is_out_of_time {
                return Ok(0.0);
            } else if sign * score > best {
                (best, best_move) = (sign * score, (found.from, found.to));
                open = if sign > 0.0 { (open.0.max(score), open.1) } else { (open.0, open.1.min(score)) };
            }
            if open.0 >= open.1 {
                break;
            }
        }
        let score = sign * best;
        let (at_least, at_most) = (
            if score > window.0 { score } else { f64::NEG_INFINITY },
            if score < window.1 { score } else { f64::INFINITY },
        );
        self.table[slot] = Some(Entry { hash: key, depth, at_least, at_most, best: best_move });
        Ok(score)
    }
}
