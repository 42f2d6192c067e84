//! The games that weights learn from: a shallow search plays all sides, and each position's target is a mix of what
//! that search found and of what came later (TD(λ); Sutton, 1988).

use std::sync::Arc;

use smallvec::SmallVec;

use super::exploration::Exploration;
use super::network::Network;
use crate::evaluation::{Evaluation, STEPS_PER_LOGIT, Style, Sums, Viewpoint, share_of, sigmoid};
use budget::Clock;
use rules::fast::{FastMove, MoveList, Stepper, Tables};
use rules::{Game, History, Outcome, Player, Random, RulesError, zobrist_of_turn};

/// The share of a target that comes from later in the game.
const LAMBDA: f64 = 0.75;
/// A result counts this much less for each ply that it is away, so that a winner does not dawdle: in other games, and
/// in a race, where it only blurs the lead.
const DISCOUNT: [f64; 2] = [0.002, 0.0005];
/// The most random moves for each player at the start.
const OPENING: usize = 4;
const LONGEST_GAME: usize = 600;
const LONGEST_EXCHANGE: usize = 12;
/// Of a position's moves.
const MOST_TRIED: usize = 8;
/// In steps: a won game, and how much worse than it is a sacrifice may look.
const WON: f64 = 100.0;
const SACRIFICE: f64 = 4.0;

/// A position, and the share of the game that some players may expect there.
pub struct Sample {
    /// As the layout lists them.
    pub features: Vec<u32>,
    pub counters: SmallVec<[u32; 4]>,
    pub patterns: Vec<u32>,
    pub mover: Player,
    pub targets: SmallVec<[(Player, f32); 2]>,
}

/// What happened in one position of a game.
struct Turn {
    sample: Sample,
    /// For each side, as the search saw it.
    shares: Shares,
    /// The move that was made is the one that the search chose.
    is_followed: bool,
    is_sampled: bool,
}

type Shares = SmallVec<[f64; 2]>;

/// What the search needs at one ply.
#[derive(Default)]
struct Ply {
    list: MoveList,
    ranked: Vec<(f64, FastMove)>,
    sums: Sums,
}

/// One thread's games.
pub struct SelfPlay<'a> {
    game: &'a Game,
    style: Style,
    network: &'a Network,
    /// By player.
    evaluations: Vec<Evaluation>,
    leaders: Vec<Player>,
    stepper: Stepper,
    plies: Vec<Ply>,
    /// The hashes of the game's positions. One that comes again ends it as a draw.
    seen: Vec<u64>,
    /// For whom the search is.
    player: Player,
}

impl<'a> SelfPlay<'a> {
    pub fn new(tables: &'a Arc<Tables>, network: &'a Arc<Network>) -> Self {
        let game = tables.game();
        Self {
            game,
            style: Style::of(game),
            network,
            evaluations: game.variant.all_players().map(|player| Evaluation::learned(game, network, player)).collect(),
            leaders: game.side_leaders().collect(),
            stepper: Stepper::new(tables),
            plies: std::iter::repeat_with(Ply::default).take(LONGEST_EXCHANGE + 2).collect(),
            seen: Vec::new(),
            player: Player::default(),
        }
    }

    /// The samples of one game; none if the clock is up first.
    pub fn play(&mut self, random: &mut Random, clock: &Clock) -> Result<Vec<Sample>, RulesError> {
        let mut plies = std::mem::take(&mut self.plies);
        let samples = self.play_with(&mut plies, random, clock);
        self.plies = plies;
        samples
    }

    fn play_with(&mut self, plies: &mut [Ply], random: &mut Random, clock: &Clock) -> Result<Vec<Sample>, RulesError> {
        let (mut history, mut turns) = (History::default(), Vec::new());
        let opening = random.below(OPENING * self.leaders.len() + 1);
        let exploration = Exploration::for_one_game(self.style, random);
        let mut hash = self.game.start.zobrist();
        self.stepper.set(&self.game.start);
        self.evaluations[0].start(&self.game.start, &mut plies[0].sums);
        self.seen.clear();
        loop {
            if (self.game.has_scripts() || history.plies % 32 == 0) && clock.is_up() {
                return Ok(Vec::new());
            }
            self.player = self.stepper.position().to_move.unwrap_or_default();
            plies[0].sums.of_pieces = self.evaluations[self.player.index()].sum(self.stepper.position());
            let sample = self.sample(&plies[0].sums);
            let outcome = self.stepper.ending_or_moves(&mut history, &mut plies[0].list)?;
            if outcome.is_some() || self.seen.contains(&hash) || history.plies == LONGEST_GAME {
                let winner = outcome.and_then(|outcome| outcome.winner);
                let shares = self.leaders.iter().map(|&leader| share_of(self.game, winner, leader)).collect();
                turns.push(Turn { sample, shares, is_followed: false, is_sampled: winner.is_some() });
                return Ok(self.with_targets(turns));
            }
            self.seen.push(hash);

            let depth = if self.looks_for_sacrifices() { 2 } else { 1 };
            let (score, best) = self.best_move(plies, (history, hash), depth, (-2.0 * WON, 2.0 * WON))?;
            let [Ply { list, ranked, sums }, Ply { sums: after, .. }, ..] = plies else { return Ok(Vec::new()) };
            let chosen = if history.plies < opening {
                list.moves[random.below(list.moves.len())]
            } else {
                exploration.pick(ranked, score, random).unwrap_or(best)
            };
            self.network.advance(&sums.lanes, &best, list, &mut after.lanes);
            self.stepper.make(&best, list);
            let shares = self.shares(score, after);
            self.stepper.unmake(&best, list);
            self.network.advance(&sums.lanes, &chosen, list, &mut after.lanes);
            std::mem::swap(sums, after);
            let is_sampled = !self.style.is_exchange(list);
            turns.push(Turn { sample, shares, is_followed: chosen == best, is_sampled });
            (history, hash) = self.make(&chosen, list, (history, hash));
        }
    }

    fn sample(&self, sums: &Sums) -> Sample {
        let position = self.stepper.position();
        let mut features = Vec::with_capacity(self.stepper.piece_count() + position.counters().len() + 1);
        features.extend(self.network.layout.features_of(position).map(|feature| feature as u32));
        Sample {
            features,
            counters: position.counters().into(),
            patterns: self.network.patterns(&sums.lanes, self.player).map(|entry| entry as u32).collect(),
            mover: self.player,
            targets: SmallVec::new(),
        }
    }

    /// Each side's, once the move that has that score is made.
    fn shares(&self, score: f64, after: &mut Sums) -> Shares {
        let chance = |player, score| sigmoid(Viewpoint::of(self.game, player).even_logit() + score / STEPS_PER_LOGIT);
        let own = chance(self.player, score);
        let mut shares = Shares::new();
        for &leader in &self.leaders {
            shares.push(if self.game.side(leader).contains(self.player) {
                own
            } else if self.leaders.len() == 2 || score >= WON {
                1.0 - own
            } else {
                let evaluation = &self.evaluations[leader.index()];
                after.of_pieces = evaluation.sum(self.stepper.position());
                chance(leader, evaluation.estimate(after, self.stepper.position().to_move.unwrap_or_default()))
            });
        }
        let total: f64 = shares.iter().sum();
        shares.into_iter().map(|share| share / total.max(1e-9)).collect()
    }

    fn with_targets(&self, turns: Vec<Turn>) -> Vec<Sample> {
        let mut later = Shares::new();
        let mut samples = Vec::with_capacity(turns.len());
        let evens: Shares = self.leaders.iter().map(|&leader| share_of(self.game, None, leader)).collect();
        for Turn { mut sample, mut shares, is_followed, is_sampled } in turns.into_iter().rev() {
            for (side, share) in shares.iter_mut().enumerate() {
                if is_followed {
                    *share += LAMBDA * (later[side] - *share);
                }
                *share += DISCOUNT[usize::from(self.style.is_race)] * (evens[side] - *share);
            }
            let is_learned =
                |&(&leader, _): &(&Player, _)| self.leaders.len() > 2 || self.game.side(leader).contains(sample.mover);
            sample.targets = self
                .leaders
                .iter()
                .zip(&shares)
                .filter(is_learned)
                .map(|(&leader, &share)| (leader, share as f32))
                .collect();
            samples.extend(is_sampled.then_some(sample));
            later = shares;
        }
        samples
    }

    fn make(&mut self, fast: &FastMove, list: &MoveList, (history, hash): (History, u64)) -> (History, u64) {
        let mover = self.stepper.position().to_move;
        self.stepper.make(fast, list);
        let turn = zobrist_of_turn(mover) ^ zobrist_of_turn(self.stepper.position().to_move);
        (history.after(mover, list.progress(self.game, fast)), hash ^ list.zobrist(fast) ^ turn)
    }

    fn sign(&self) -> f64 {
        if self.game.side(self.player).has(self.stepper.position().to_move) { 1.0 } else { -1.0 }
    }

    /// Where captures are compulsory, a second ply teaches more than three times the games would. In a hunt, the prey
    /// would never win without it.
    fn looks_for_sacrifices(&self) -> bool {
        (self.style.forces_captures || self.style.is_hunt) && !self.game.has_scripts()
    }

    /// For the side to move, whose moves and sums are in the first of `plies`. It tries them in the order of their
    /// estimates, as long as those promise enough.
    fn best_move(
        &mut self,
        plies: &mut [Ply],
        past: (History, u64),
        depth: usize,
        (mut alpha, beta): (f64, f64),
    ) -> Result<(f64, FastMove), RulesError> {
        let sign = self.sign();
        let [Ply { list, ranked, sums }, later @ ..] = plies else { return Ok((0.0, FastMove::Pass)) };
        let evaluation = &self.evaluations[self.player.index()];
        ranked.clear();
        let moves = (&*list, list.moves.iter().copied());
        evaluation.estimate_moves((&self.stepper, sums), moves, &mut later[0].sums, |fast, estimate| {
            ranked.push((sign * estimate, fast))
        });
        let margin = if self.looks_for_sacrifices() { SACRIFICE } else { 0.0 };
        let mut best = (f64::NEG_INFINITY, FastMove::Pass);
        for place in 0..ranked.len().min(MOST_TRIED) {
            let top = (place..ranked.len()).max_by(|&a, &b| ranked[a].0.total_cmp(&ranked[b].0)).unwrap_or(place);
            ranked.swap(place, top);
            let (estimate, fast) = ranked[place];
            if place > 0 && estimate + margin <= alpha {
                break;
            }
            self.evaluations[self.player.index()].advance(sums, &fast, list, &mut later[0].sums);
            let past = self.make(&fast, list, past);
            let turn = sign * self.sign();
            let window = if turn > 0.0 { (alpha, beta) } else { (-beta, -alpha) };
            let score = turn * self.score(later, past, depth.saturating_sub(1), turn * estimate, window)?;
            self.stepper.unmake(&fast, list);
            if score > best.0 {
                best = (score, fast);
                alpha = alpha.max(score);
            }
            if alpha >= beta {
                break;
            }
        }
        Ok(best)
    }

    fn score(
        &mut self,
        plies: &mut [Ply],
        (mut history, hash): (History, u64),
        depth: usize,
        estimate: f64,
        window: (f64, f64),
    ) -> Result<f64, RulesError> {
        let is_last = plies.len() == 1;
        let list = &mut plies[0].list;
        let outcome = if depth > 0 {
            self.stepper.ending_or_moves(&mut history, list)?
        } else if self.style.forces_captures {
            self.stepper.ending_or_compulsory_moves(&mut history, list)?
        } else {
            self.stepper.ending(Some(&mut history))?
        };
        match outcome {
            Some(Outcome { winner: Some(winner), .. }) => {
                Ok(if self.game.side(self.player).contains(winner) { WON } else { -WON } * self.sign())
            }
            Some(_) => Ok(0.0),
            None if self.seen.contains(&hash) => Ok(0.0),
            None if !is_last && (depth > 0 || self.style.is_exchange(list)) => {
                Ok(self.best_move(plies, (history, hash), depth, window)?.0)
            }
            None => Ok(estimate.clamp(1.0 - WON, WON - 1.0)),
        }
    }
}
