//! What a selective search leaves out, or searches less deeply. The margins are in steps.

use super::{Interruption, Node, Search, Window};
use crate::engine::answers::Need;
use crate::engine::order::Candidate;
use crate::engine::score::is_forced;
use rules::Cell;
use rules::fast::MoveList;

/// Up to this depth a position's own evaluation is a guide to its score.
const NEAR_HORIZON: isize = 4;
/// For each ply of depth: how far a score may fall below the evaluation, and rise above a move's estimate.
const FALL: f64 = 1.0;
const RISE: f64 = 1.5;
/// A sacrifice that forces a capture may look so much worse than it is.
const SACRIFICE: f64 = 3.0;
/// An evaluation that was not learned is so many times further off.
const ROUGHNESS: f64 = 2.0;
/// From this depth on, a position is first searched less deeply by this share.
const PROBED_DEPTH: isize = 4;
const PROBE_REDUCTION: f64 = 0.6;
/// A `bonus` that differs by more from one position to another makes the order of the moves no guide.
const SMALL_BONUS: f64 = 3.0;

/// What is known of a position before any of its moves is tried.
pub(super) enum Verdict {
    Settled(f64),
    /// The list has all the moves. With the evaluation, where that is a guide to the score.
    Open(Option<f64>),
}

impl Search<'_, '_> {
    /// Whether it may go by margins. A script's `evaluate` has no known scale, and gets only reductions.
    fn may_guess(&self) -> bool {
        self.is_selective && !self.task.is_replaced
    }

    /// Whether a position that comes again on one line counts as drawn at once. Whoever could do better than to go
    /// round could have done so the first time.
    pub(super) fn takes_circle_for_draw(&self) -> bool {
        self.may_guess() && self.task.game.variant.options.repetitions > 0
    }

    fn margin(&self, steps: f64) -> f64 {
        if self.task.evaluation.is_learned() { steps } else { ROUGHNESS * steps }
    }

    /// How far a script's `bonus` may lift one position above another.
    fn bonus_range(&self) -> f64 {
        self.bonuses.map_or(0.0, |(least, most)| most - least)
    }

    pub(super) fn before_moves(
        &mut self,
        node: &mut Node,
        window: Window,
        list: &mut MoveList,
    ) -> Result<Verdict, Interruption> {
        let may_cut = self.may_guess() && window.is_null() && !is_forced(window.beta);
        let mut standing = None;
        let mut has_moves = false;
        if self.may_guess() && node.depth <= NEAR_HORIZON {
            let need = if self.task.style.forces_captures { Need::CompulsoryMoves } else { Need::Nothing };
            if let Some(score) = self.ending(node, need, list)? {
                return Ok(Verdict::Settled(score));
            }
            has_moves = need == Need::CompulsoryMoves && !list.is_partial;
            if !(has_moves && self.task.style.is_exchange(list)) {
                standing = Some(self.evaluate(node)?);
            }
        }
        if let Some(standing) = standing.filter(|_| may_cut)
            && let Some(score) = self.cut_by_evaluation(node, standing, window)?
        {
            self.met_horizon = true;
            return Ok(Verdict::Settled(score));
        }
        if !has_moves && let Some(score) = self.ending(node, Need::AllMoves, list)? {
            return Ok(Verdict::Settled(score));
        }
        // Without weights a shallow search sees nothing of a piece on its way to a promotion or a goal.
        let sees_far = self.task.evaluation.is_learned() || self.task.style.is_race;
        let may_probe = may_cut && sees_far && node.depth >= PROBED_DEPTH && list.moves.len() > 1;
        let probed = if may_probe { self.cut_by_shallow_search(node, window)? } else { None };
        Ok(probed.map_or(Verdict::Open(standing), Verdict::Settled))
    }

    /// The position stands so far above the window that the mover will hardly fall below it (reverse futility).
    fn cut_by_evaluation(&mut self, node: &Node, standing: f64, window: Window) -> Result<Option<f64>, Interruption> {
        let Self { task, .. } = self;
        let is_last_in_race = task.style.is_race && node.depth == 1;
        // In a race some move gains, unless the evaluation has counted on that already.
        let fall = if is_last_in_race && !task.evaluation.is_learned() { 0.0 } else { FALL * node.depth as f64 };
        let score = standing - self.margin(fall);
        if score >= window.beta {
            Ok(Some(score))
        } else if is_last_in_race && self.task.evaluation.has_close_estimates() {
            self.cut_by_killers(node, standing, window)
        } else {
            Ok(None)
        }
    }

    /// One ply from the horizon, the piece that refuted the last position mostly refutes this one too. Then the other
    /// pieces' moves need not be found, of which a race has many.
    fn cut_by_killers(&mut self, node: &Node, standing: f64, window: Window) -> Result<Option<f64>, Interruption> {
        let sign = self.sign();
        let offset = standing - sign * node.estimate - self.bonus_range();
        for (place, killer) in self.killers[node.ply].into_iter().enumerate() {
            self.stepper.some_moves_from(killer, &mut self.scratch)?;
            let (sums, later) = self.sums.split_at_mut(node.ply + 1);
            let mut best = f64::NEG_INFINITY;
            let moves = (&self.scratch, self.scratch.moves.iter().copied());
            self.task.evaluation.estimate_moves(
                (&self.stepper, &sums[node.ply]),
                moves,
                &mut later[0],
                |_, estimate| {
                    best = best.max(offset + sign * estimate);
                },
            );
            if best >= window.beta {
                self.killers[node.ply].swap(0, place);
                return Ok(Some(best));
            }
        }
        Ok(None)
    }

    pub(super) fn note_killer(&mut self, node: &Node, from: Cell) {
        let killers = &mut self.killers[node.ply];
        if killers[0] != from {
            *killers = [from, killers[0]];
        }
    }

    /// A much shallower search ends far above the window (Buro's ProbCut).
    fn cut_by_shallow_search(&mut self, node: &Node, window: Window) -> Result<Option<f64>, Interruption> {
        let margin = self.margin(1.0 + 0.2 * node.depth as f64);
        let shallow = Node { depth: node.depth - self.whole_plies(PROBE_REDUCTION * node.depth as f64), ..*node };
        let score = self.score_for(self.sign(), shallow, Window::null(window.alpha + margin))?;
        let is_cut = score > window.alpha + margin;
        self.met_horizon |= is_cut;
        Ok(is_cut.then(|| if is_forced(score) { score } else { (score - margin).max(window.beta) }))
    }

    /// Drops the moves from `place` on whose estimates lie far below `alpha` (futility). Gives the most that they might
    /// score.
    pub(super) fn prune(
        &mut self,
        node: &Node,
        standing: f64,
        alpha: f64,
        candidates: &mut Vec<Candidate>,
        place: usize,
    ) -> f64 {
        let mut most = f64::NEG_INFINITY;
        if !self.task.evaluation.has_close_estimates() || is_forced(alpha) {
            return most;
        }
        let sacrifice = if self.task.style.forces_captures { SACRIFICE } else { 0.0 };
        let margin = self.margin(RISE * (node.depth - 1) as f64 + sacrifice) + self.bonus_range();
        let (sign, mut kept) = (self.sign(), place);
        for other in place..candidates.len() {
            let hope = standing + sign * (candidates[other].estimate - node.estimate) + margin;
            if hope <= alpha {
                most = most.max(hope);
            } else {
                candidates[kept] = candidates[other];
                kept += 1;
            }
        }
        self.met_horizon |= kept < candidates.len();
        candidates.truncate(kept);
        most
    }

    /// Whether so many moves have been tried that the rest are not.
    pub(super) fn is_too_late(&self, node: &Node, place: usize) -> bool {
        let is_well_ordered = self.task.evaluation.is_learned() || self.task.style.is_race;
        is_well_ordered && self.may_guess() && self.bonus_range() < SMALL_BONUS && place as isize >= 4 + 2 * node.depth
    }

    /// An evaluation that has not learned what the turn is worth can be compared only where the same side moved last.
    fn whole_plies(&self, plies: f64) -> isize {
        let knows_turn = self.task.evaluation.is_learned() && !self.task.is_replaced;
        if knows_turn { plies as isize } else { 2 * ((plies + 0.5) / 2.0) as isize }
    }

    /// By how many plies the move at a place in the order is searched less deeply at first (late move reductions).
    pub fn reduction(&self, depth: isize, place: usize, window: Window) -> isize {
        if !self.is_selective || depth < 2 || place == 0 {
            return 0;
        }
        let lateness = f64::from(((depth + 1) as f32).ln() * ((place + 1) as f32).ln());
        let plies = 0.5 * lateness + if window.is_null() { 0.3 } else { -0.4 };
        self.whole_plies(plies.clamp(0.0, (depth - 1) as f64))
    }
}
