//! Principal variation search below the root.
//!
//! Everyone outside the engine's team is taken to play against it (the "paranoid" rule), so a win that it finds is
//! certain. Whatever `pruning.rs` leaves out gives a score that is not forced, and a move is skipped only once another
//! has been found that does not lose. So no forced result is false. A plain search leaves nothing out, and misses no
//! win within its depth.

mod leaves;
mod pruning;
mod quiescence;
mod recall;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::order::{Candidate, Cutoffs, select};
use super::score::{delayed, is_forced, is_loss};
use super::table::{Bound, Entry};
use super::{Judge, Task};
use crate::evaluation::Sums;
use budget::Clock;
use rules::fast::{FastMove, MoveList, Stepper};
use rules::{Cell, History, Player, Position, RulesError, zobrist_of_turn};

/// No line is longer.
pub const MAX_PLY: usize = 96;
/// In steps: how far a move's cutoffs raise it in the order, in other games and in a race.
const CUTOFF_WEIGHT: [f32; 2] = [2.0, 0.5];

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
    /// For the engine's side.
    pub estimate: f64,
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

    /// What a score that was found within it says of the true one.
    fn bound_of(self, score: f64) -> Bound {
        if score >= self.beta {
            Bound::Lower
        } else if score <= self.alpha {
            Bound::Upper
        } else {
            Bound::Exact
        }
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
    judge: Judge<'j>,
    /// Raised when the other threads should stop.
    is_done: &'a AtomicBool,
    pub clock: Clock,
    /// Whether it may leave out what promises little.
    pub is_selective: bool,
    stepper: Stepper,
    /// For each ply.
    sums: Vec<Sums>,
    cutoffs: Cutoffs,
    /// For each ply, where the last two moves began that refuted a position.
    killers: Vec<[Cell; 2]>,
    #[expect(clippy::vec_box, reason = "one is taken out and put back for each position")]
    buffers: Vec<Box<Buffers>>,
    scratch: MoveList,
    /// The hashes of the positions on the way from the root.
    path: Vec<u64>,
    /// For each ply, the hashes of the best line from there.
    lines: Vec<Vec<u64>>,
    /// How often a score has depended on the way to its position.
    repetitions: u64,
    /// The least and the most that a script's `bonus` has given.
    bonuses: Option<(f64, f64)>,
    /// The count of positions at which the quiescence search that is running must end.
    quiet_by: u64,
    pub positions: u64,
    between_looks: u64,
    /// The clock is not heeded until so many positions have been visited.
    pub least_visits: u64,
    /// Whether a deeper search could tell more.
    pub met_horizon: bool,
}

impl<'a, 'j> Search<'a, 'j> {
    pub fn new(task: &'a Task<'a>, judge: Judge<'j>, is_done: &'a AtomicBool) -> Self {
        // Where work is counted, a script's term must not change where the search stops.
        let is_slow = task.game.has_scripts() || (!matches!(judge, Judge::Own) && !task.clock.counts_work());
        Self {
            task,
            judge,
            is_done,
            clock: task.clock.clone(),
            is_selective: false,
            stepper: Stepper::new(task.tables),
            sums: vec![Sums::default(); MAX_PLY + 2],
            cutoffs: Cutoffs::new(),
            killers: vec![Default::default(); MAX_PLY + 1],
            buffers: Vec::new(),
            scratch: MoveList::default(),
            path: Vec::new(),
            lines: vec![Vec::new(); MAX_PLY + 2],
            repetitions: 0,
            bonuses: None,
            quiet_by: 0,
            positions: 0,
            between_looks: if is_slow { 1 } else { 64 },
            least_visits: 0,
            met_horizon: false,
        }
    }

    /// The score, for the engine's side, of a position one move from the root.
    pub fn after_root_move(&mut self, position: &Position, node: Node, window: Window) -> Result<f64, Interruption> {
        self.stepper.set(position);
        self.task.evaluation.start(position, &mut self.sums[1]);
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
        if self.positions & (self.between_looks - 1) == 0 {
            if self.positions >= self.least_visits && (self.clock.is_up() || self.is_done.load(Relaxed)) {
                return Err(Interruption::Stopped);
            }
            self.clock.add_work(self.between_looks);
        }
        self.positions += 1;
        Ok(())
    }

    fn times_on_path(&self, node: &Node) -> (usize, u64) {
        let repeated = self.task.playthrough.hash_for_repetition(self.stepper.position(), node.hash);
        (self.path.iter().filter(|&&hash| hash == repeated).count(), repeated)
    }

    /// For the side to move.
    fn score(&mut self, mut node: Node, window: Window, buffers: &mut Buffers) -> Result<f64, Interruption> {
        self.lines[node.ply].clear();
        let (on_path, repeated) = self.times_on_path(&node);
        node.history.times_seen = on_path + self.task.playthrough.times_hash_seen(repeated);
        if on_path > 0 && self.takes_circle_for_draw() {
            self.met_horizon = true;
            return Ok(0.0);
        }
        if node.depth <= 0 || node.ply >= MAX_PLY {
            return self.quiesce(node, window, buffers);
        }
        let history = self.hash_of_history(&node);
        let known = self.task.table.get(node.hash, history);
        if let Some(score) = known.and_then(|entry| self.settled_score(entry, &node, window)) {
            self.met_horizon |= !is_forced(score);
            return Ok(score);
        }
        let standing = match self.before_moves(&mut node, window, &mut buffers.list)? {
            pruning::Verdict::Settled(score) => return Ok(score),
            pruning::Verdict::Open(standing) => standing,
        };
        let repetitions = self.repetitions;
        let first = known.and_then(|entry| buffers.list.moves.iter().find(|fast| fast.ends() == entry.best).copied());
        let (score, best) = self.best_move(&node, window, (first, standing), buffers)?;
        let entry = Entry {
            score: delayed(score, -(node.ply as f64)),
            bound: (self.repetitions == repetitions || self.is_selective).then_some(window.bound_of(score)),
            is_exact_match: true,
            depth: node.depth as usize,
            best: first.filter(|_| score <= window.alpha).unwrap_or(best).ends(),
        };
        self.task.table.put(node.hash, history, entry);
        Ok(score)
    }

    #[inline]
    fn add_candidates(
        &mut self,
        node: &Node,
        moves: (&MoveList, impl Iterator<Item = FastMove>),
        candidates: &mut Vec<Candidate>,
    ) {
        let (mover, sign) = (self.mover(), self.sign());
        let weight = CUTOFF_WEIGHT[usize::from(self.task.style.is_race)];
        let (sums, later) = self.sums.split_at_mut(node.ply + 1);
        self.task.evaluation.estimate_moves(
            (&self.stepper, &sums[node.ply]),
            moves,
            &mut later[0],
            |fast, estimate| {
                let rank = (sign * estimate) as f32 + weight * self.cutoffs.of(mover, &fast);
                candidates.push(Candidate { fast, estimate, rank });
            },
        );
    }

    /// It tries the `first` move before it ranks the others, since that often refutes the position.
    fn best_move(
        &mut self,
        node: &Node,
        mut window: Window,
        (first, standing): (Option<FastMove>, Option<f64>),
        Buffers { list, candidates }: &mut Buffers,
    ) -> Result<(f64, FastMove), Interruption> {
        // A move without a choice costs no depth.
        let depth = node.depth - isize::from(list.moves.len() > 1 || self.task.is_replaced);
        let mut best = (f64::NEG_INFINITY, list.moves[0]);
        let (mut place, mut is_pruned) = (0, false);
        candidates.clear();
        if first.is_some() {
            self.add_candidates(node, (list, first.into_iter()), candidates);
        }
        loop {
            if place == usize::from(first.is_some()) {
                let others = list.moves.iter().copied().filter(|&fast| Some(fast) != first);
                self.add_candidates(node, (list, others), candidates);
            }
            let is_safe = self.is_selective && !is_loss(best.0);
            if let Some(standing) = standing.filter(|_| is_safe && !is_pruned) {
                is_pruned = true;
                best.0 = best.0.max(self.prune(node, standing, window.alpha, candidates, place));
            }
            if place == candidates.len() {
                return Ok(best);
            } else if is_safe && self.is_too_late(node, place) {
                self.met_horizon = true;
                return Ok(best);
            }
            let candidate = select(candidates, place);
            let reduction = if is_safe { self.reduction(depth, place, window) } else { 0 };
            let mut try_move = |depth, window| self.score_of_move(node, &candidate, list, depth, window);
            let mut score = f64::INFINITY;
            if reduction > 0 {
                score = try_move(depth - reduction, Window::null(window.alpha))?;
            }
            if score > window.alpha && place > 0 && !window.is_null() && depth > 0 {
                score = try_move(depth, Window::null(window.alpha))?;
            }
            if score > window.alpha {
                score = try_move(depth, window)?;
            }
            if score > best.0 {
                best = (score, candidate.fast);
            }
            if score >= window.beta {
                self.cutoffs.note(self.mover(), &candidates[..=place], node.depth);
                self.note_killer(node, candidate.fast.ends().0);
                return Ok(best);
            } else if score > window.alpha {
                window.alpha = score;
                self.lines.swap(node.ply, node.ply + 1);
            }
            place += 1;
        }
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
        let (sums, later) = self.sums.split_at_mut(node.ply + 1);
        self.task.evaluation.advance(&sums[node.ply], fast, list, &mut later[0]);
        self.stepper.make(fast, list);
        let turn = zobrist_of_turn(mover) ^ zobrist_of_turn(self.stepper.position().to_move);
        let child = Node {
            ply: node.ply + 1,
            depth,
            estimate: candidate.estimate,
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
}
