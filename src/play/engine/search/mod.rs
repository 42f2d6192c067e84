//! Principal variation search below the root, with quiescence.
//!
//! Everyone outside the engine's team is taken to play against it (the "paranoid" rule), so a win that it finds is
//! certain. Moves are skipped or searched less deeply only once another has been found that does not lose, and only for
//! a player who cannot win within the depth. So no forced result is false, and no win within the depth is missed.

mod race;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::order::{Candidate, Cutoffs, select};
use super::score::{WIN, delayed, is_forced, is_loss, plies_to_end};
use super::table::{Bound, Entry, Table};
use super::{Judge, Task};
use crate::evaluation::LARGEST_EVALUATION;
use rules::fast::{MoveList, Stepper};
use rules::{Cell, History, Outcome, Player, Position, RulesError, zobrist_of_turn};

/// No line is longer.
pub const MAX_PLY: usize = 96;
/// The plies of captures past the horizon: without scripted moves, and with them.
const QUIESCENCE: [isize; 2] = [12, 2];
/// Past the horizon, a capture or promotion is searched if it gains more steps than this.
const NOISY: f64 = 3.0;
/// In a race, only so many moves are tried, and the later ones less deeply at first.
const RACE_BREADTH: usize = 10;
const UNREDUCED: usize = 3;
/// It is even, so that the same side has the last move.
pub const REDUCTION: isize = 2;
/// In steps: how far a move's cutoffs raise it in the order, in other games and in a race.
const CUTOFF_WEIGHT: [f64; 2] = [3.0, 0.5];
/// In steps: what a loss costs that is doubted.
const SETBACK: f64 = 20.0;

/// Why a search ended before its result.
pub enum Interruption {
    Stopped,
    Rules(RulesError),
}

impl From<RulesError> for Interruption {
    fn from(error: RulesError) -> Self {
        Self::Rules(error)
    }
}

/// What the search knows of the stepper's position.
#[derive(Clone, Copy)]
pub struct Node {
    pub ply: usize,
    /// The plies to the horizon; negative beyond it.
    pub depth: isize,
    /// The evaluation's sum over the pieces.
    pub sum: f64,
    pub hash: u64,
    pub history: History,
}

/// Only a score between the two needs to be exact.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: f64,
    pub beta: f64,
}

impl Window {
    pub fn above(alpha: f64) -> Self {
        Self { alpha, beta: f64::INFINITY }
    }

    /// Asks only whether the score is above `alpha`.
    pub fn null(alpha: f64) -> Self {
        Self { alpha, beta: alpha.next_up() }
    }

    fn is_null(self) -> bool {
        self.beta <= self.alpha.next_up()
    }
}

#[derive(Default)]
struct Buffers {
    list: MoveList,
    candidates: Vec<Candidate>,
}

/// One thread's search.
pub struct Search<'a, 'j> {
    task: &'a Task<'a>,
    table: &'a Table,
    judge: Judge<'j>,
    /// Raised when the other threads should stop.
    is_done: &'a AtomicBool,
    stepper: Stepper,
    cutoffs: Cutoffs,
    /// For each ply, where the last best moves at the horizon began.
    killers: Vec<[Cell; 2]>,
    buffers: Vec<Buffers>,
    scratch: MoveList,
    /// The hashes of the positions on the way from the root.
    path: Vec<u64>,
    /// For each ply, the hashes of the best line from there.
    lines: Vec<Vec<u64>>,
    /// How often a score has depended on the way to its position.
    repetitions: u64,
    pub positions: u64,
    visited: u64,
    between_looks: u64,
    /// The clock is not heeded until so many positions have been visited.
    pub least_visits: u64,
    /// Whether a deeper search could tell more.
    pub met_horizon: bool,
}

impl<'a, 'j> Search<'a, 'j> {
    pub fn new(task: &'a Task<'a>, table: &'a Table, judge: Judge<'j>, is_done: &'a AtomicBool) -> Self {
        let between_looks = if task.game.script().is_some() {
            1
        } else if task.game.has_scripts() || !matches!(judge, Judge::Own) {
            4
        } else {
            64
        };
        Self {
            task,
            table,
            judge,
            is_done,
            stepper: Stepper::new(task.tables),
            cutoffs: Cutoffs::new(),
            killers: vec![Default::default(); MAX_PLY + 1],
            buffers: Vec::new(),
            scratch: MoveList::default(),
            path: Vec::new(),
            lines: vec![Vec::new(); MAX_PLY + 2],
            repetitions: 0,
            positions: 0,
            visited: 0,
            between_looks,
            least_visits: 0,
            met_horizon: false,
        }
    }

    /// The score, for the engine's side, of a position one move from the root.
    pub fn after_root_move(&mut self, position: &Position, node: Node, window: Window) -> Result<f64, Interruption> {
        self.stepper.set(position);
        self.path.clear();
        self.score_for(1.0, node, window)
    }

    /// The hashes of the best line after that position.
    pub fn line(&self) -> &[u64] {
        &self.lines[1]
    }

    fn mover(&self) -> Player {
        self.stepper.position().to_move.unwrap_or_default()
    }

    /// 1 if the engine's side is to move, else -1.
    fn sign(&self) -> f64 {
        if self.task.side.contains(self.mover()) { 1.0 } else { -1.0 }
    }

    fn is_replaced(&self) -> bool {
        matches!(self.judge, Judge::Replaced(_))
    }

    /// The score for the side with that `sign`, which may be to move again.
    fn score_for(&mut self, sign: f64, node: Node, window: Window) -> Result<f64, Interruption> {
        self.count_visit()?;
        let mut buffers = self.buffers.pop().unwrap_or_default();
        let score = if self.sign() == sign {
            self.score(node, window, &mut buffers)
        } else {
            self.score(node, Window { alpha: -window.beta, beta: -window.alpha }, &mut buffers).map(|score| -score)
        };
        self.buffers.push(buffers);
        score
    }

    #[inline]
    fn count_visit(&mut self) -> Result<(), Interruption> {
        if self.visited.is_multiple_of(self.between_looks) {
            let clock = self.task.clock;
            if self.visited >= self.least_visits && (clock.is_up() || self.is_done.load(Relaxed)) {
                return Err(Interruption::Stopped);
            }
            clock.add_work(self.between_looks);
        }
        self.visited += 1;
        self.positions += 1;
        Ok(())
    }

    /// For the side to move.
    fn score(&mut self, mut node: Node, window: Window, buffers: &mut Buffers) -> Result<f64, Interruption> {
        self.lines[node.ply].clear();
        let repeated = self.task.playthrough.hash_for_repetition(self.stepper.position(), node.hash);
        let on_path = self.path.iter().filter(|&&hash| hash == repeated).count();
        node.history.times_seen = on_path + self.task.playthrough.times_hash_seen(repeated);
        if node.depth <= 0 || node.ply >= MAX_PLY {
            return self.quiesce(node, window, on_path, buffers);
        }
        if node.depth == 1 && self.next_ply_is_plain(&node) {
            return self.last_ply(node, window, on_path, &mut buffers.list);
        }
        // A script's evaluation gets exactly its depth, so its scores hold at one ply alone.
        let at_ply = if self.is_replaced() { (node.ply as u64) << 44 } else { 0 };
        let history = self.task.game.hash_of_history(&node.history, MAX_PLY) ^ at_ply;
        let known = self.table.get(node.hash, history);
        if let Some(score) = known.and_then(|entry| settled_score(entry, &node, window))
            && !(is_forced(score) && self.may_wait_into_repetition(&node))
        {
            self.met_horizon |= !is_forced(score);
            return Ok(score);
        }
        if let Some(outcome) = self.stepper.ending_or_moves(&mut node.history, &mut buffers.list)? {
            return self.score_of_ending(&outcome, &node, on_path);
        }
        if let Some(score) = self.likely_bound(&node, window)? {
            return Ok(score);
        }
        self.rank_moves(known, buffers);
        let repetitions = self.repetitions;
        let (score, best) = self.best_move(&node, window, buffers)?;
        let bound = if score >= window.beta {
            Bound::Lower
        } else if score <= window.alpha {
            Bound::Upper
        } else {
            Bound::Exact
        };
        let entry = Entry {
            score: delayed(score, -(node.ply as f64)),
            bound: (self.repetitions == repetitions).then_some(bound),
            depth: node.depth as usize,
            best: best.fast.ends(),
        };
        self.table.put(node.hash, history, entry);
        Ok(score)
    }

    /// Whether a win that was found on another way here might be a draw on this one. Without a deadline it cannot
    /// matter: if the win passes a position of this way again, it begins there sooner.
    fn may_wait_into_repetition(&self, node: &Node) -> bool {
        let game = self.task.game;
        let is_pending = |player| node.history.moves_until_due(game, player).is_some();
        game.variant.options.repetitions > 0 && game.variant.all_players().any(is_pending)
    }

    fn rank_moves(&self, known: Option<Entry>, Buffers { list, candidates }: &mut Buffers) {
        let sign = self.sign();
        let weight = CUTOFF_WEIGHT[usize::from(self.task.style.is_race)];
        candidates.clear();
        for &fast in &list.moves {
            let change = self.task.evaluation.change(&fast, list);
            let was_best = known.is_some_and(|entry| entry.best == fast.ends());
            let rank = if was_best { f64::INFINITY } else { sign * change + weight * self.cutoffs.of(&fast) };
            candidates.push(Candidate { fast, change, rank });
        }
    }

    fn best_move(
        &mut self,
        node: &Node,
        mut window: Window,
        buffers: &mut Buffers,
    ) -> Result<(f64, Candidate), Interruption> {
        let Buffers { list, candidates } = buffers;
        let may_skip = self.task.is_selective && !self.may_win_within(self.sign(), node, node.depth as usize);
        // A move without a choice costs no depth.
        let depth = node.depth - isize::from(candidates.len() > 1 || self.is_replaced());

        let mut best = (f64::NEG_INFINITY, candidates[0]);
        for place in 0..candidates.len() {
            let is_safe = may_skip && !is_loss(best.0);
            if is_safe && place >= RACE_BREADTH {
                self.met_horizon = true;
                break;
            }
            let candidate = select(candidates, place);
            let mut try_move = |depth, window| self.score_of_move(node, &candidate, list, depth, window);

            let is_reduced = is_safe && place >= UNREDUCED && depth > REDUCTION;
            let mut score = f64::INFINITY;
            if is_reduced {
                score = try_move(depth - REDUCTION, Window::null(window.alpha))?;
            }
            if score > window.alpha && place > 0 && !window.is_null() {
                score = try_move(depth, Window::null(window.alpha))?;
            }
            if score > window.alpha {
                score = try_move(depth, window)?;
            }
            if score > best.0 {
                best = (score, candidate);
            }
            if score >= window.beta {
                self.cutoffs.note(&candidates[..=place], node.depth as usize);
                break;
            } else if score > window.alpha {
                window.alpha = score;
                self.lines.swap(node.ply, node.ply + 1);
            }
        }
        Ok(best)
    }

    /// It leaves the line that begins with the move at the next ply.
    fn score_of_move(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        list: &MoveList,
        depth: isize,
        window: Window,
    ) -> Result<f64, Interruption> {
        let (fast, sign, mover) = (&candidate.fast, self.sign(), self.stepper.position().to_move);
        let repeated = self.task.playthrough.hash_for_repetition(self.stepper.position(), node.hash);
        self.stepper.make(fast, list);
        let turn = zobrist_of_turn(mover) ^ zobrist_of_turn(self.stepper.position().to_move);
        let child = Node {
            ply: node.ply + 1,
            depth,
            sum: node.sum + candidate.change,
            hash: node.hash ^ list.zobrist(fast) ^ turn,
            history: node.history.after(mover, list.progress(self.stepper.game(), fast)),
        };
        self.path.push(repeated);
        let score = self.score_for(sign, child, window)?;
        self.path.pop();
        self.stepper.unmake(fast, list);
        if !window.is_null() {
            self.lines[child.ply].insert(0, child.hash);
        }
        Ok(score)
    }

    /// At the horizon and beyond: the evaluation, or what captures gain on it. Where they are compulsory, they are
    /// made.
    fn quiesce(
        &mut self,
        mut node: Node,
        mut window: Window,
        on_path: usize,
        buffers: &mut Buffers,
    ) -> Result<f64, Interruption> {
        let (style, most) = (self.task.style, QUIESCENCE[usize::from(self.task.game.scripts_decide_moves())]);
        let goes_on = style.has_captures
            && !style.is_all_captures
            && !self.is_replaced()
            && node.depth > -most
            && node.ply < MAX_PLY;
        let lists_moves = goes_on || (style.counts_mobility && !self.is_replaced());
        let outcome = if lists_moves {
            self.stepper.ending_or_moves(&mut node.history, &mut buffers.list)?
        } else {
            self.stepper.ending(Some(&mut node.history))?
        };
        if let Some(outcome) = outcome {
            return self.score_of_ending(&outcome, &node, on_path);
        }
        self.met_horizon = true;
        let list = &buffers.list;
        let must_capture = goes_on && style.forces_captures && list.moves.iter().all(|fast| list.takes_pieces(fast));
        let mut best = if must_capture {
            f64::NEG_INFINITY
        } else {
            self.evaluate(&node, lists_moves.then_some(list.moves.len()))?
        };
        if !goes_on || best >= window.beta {
            return Ok(best);
        }
        self.rank_moves(None, buffers);
        let (Buffers { list, candidates }, sign) = (buffers, self.sign());
        candidates.retain(|candidate| {
            must_capture || (sign * candidate.change > NOISY && list.changes_material(&candidate.fast))
        });
        for place in 0..candidates.len() {
            window.alpha = window.alpha.max(best);
            let score = self.score_of_move(&node, &select(candidates, place), list, node.depth - 1, window)?;
            best = best.max(score);
            if score >= window.beta {
                break;
            } else if score > window.alpha {
                self.lines.swap(node.ply, node.ply + 1);
            }
        }
        Ok(best)
    }

    /// A draw is even by the engine's own evaluation; a script's has no known middle, so it is asked.
    fn score_of_ending(&mut self, outcome: &Outcome, node: &Node, on_path: usize) -> Result<f64, Interruption> {
        self.repetitions += on_path as u64;
        let win = self.sign() * (WIN - node.ply as f64);
        match outcome.winner {
            Some(winner) if self.task.side.contains(winner) => Ok(win),
            Some(_) if self.task.doubts_losses => Ok(self.sign() * (node.sum - SETBACK)),
            Some(_) => Ok(-win),
            None if self.is_replaced() => self.evaluate(node, None),
            None => Ok(0.0),
        }
    }

    fn evaluate(&mut self, node: &Node, move_count: Option<usize>) -> Result<f64, Interruption> {
        let mut score = 0.0;
        if !self.is_replaced() {
            score = self.task.evaluation.whole(node.sum, move_count, &mut self.stepper, &mut self.scratch)?;
        }
        if let Judge::Added(term) | Judge::Replaced(term) = &mut self.judge {
            score += term(self.stepper.position()).ok_or(Interruption::Stopped)?;
        }
        Ok(self.sign() * score.clamp(-LARGEST_EVALUATION, LARGEST_EVALUATION))
    }
}

/// The score that an entry gives without a search. A window that is open also wants the line, so it gets none.
fn settled_score(entry: Entry, node: &Node, window: Window) -> Option<f64> {
    let score = delayed(entry.score, node.ply as f64);
    let decides = match entry.bound? {
        Bound::Lower => score >= window.beta,
        Bound::Upper => score <= window.alpha,
        Bound::Exact => true,
    };
    let is_deep_enough = entry.depth >= node.depth as usize && plies_to_end(score).is_none_or(|plies| plies <= MAX_PLY);
    (decides && is_deep_enough && window.is_null() && node.history.times_seen == 0).then_some(score)
}
