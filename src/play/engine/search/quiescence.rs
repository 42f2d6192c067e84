//! At the horizon and beyond: the evaluation, or what captures gain on it. Where they are compulsory, they are made.

use super::{Buffers, Interruption, MAX_PLY, Node, Search, Window};
use crate::engine::answers::Need;
use crate::engine::order::select;
use crate::engine::score::is_loss;

/// The positions that one such search may visit, so that it ends in any game.
const MOST_POSITIONS: u64 = 48;
/// In steps: a capture or promotion is searched if it gains more than this.
const NOISY: f64 = 1.0;
/// Of such moves, only so many are tried in one position.
const MOST_OPTIONAL: usize = 3;

impl Search<'_, '_> {
    pub(super) fn quiesce(
        &mut self,
        mut node: Node,
        mut window: Window,
        buffers: &mut Buffers,
    ) -> Result<f64, Interruption> {
        let Buffers { list, candidates } = buffers;
        if node.depth == 0 {
            self.quiet_by = self.positions + MOST_POSITIONS;
        }
        let style = self.task.style;
        let goes_on =
            style.has_captures && !self.task.is_replaced && self.positions < self.quiet_by && node.ply < MAX_PLY;
        let need = if goes_on && style.forces_captures { Need::CompulsoryMoves } else { Need::Nothing };
        if let Some(score) = self.ending(&mut node, need, list)? {
            return Ok(score);
        }
        self.met_horizon = true;
        let must_capture = need == Need::CompulsoryMoves && style.is_exchange(list);
        let mut best = if must_capture { f64::NEG_INFINITY } else { self.evaluate(&node)? };
        candidates.clear();
        if must_capture {
            self.add_candidates(&node, (list, list.moves.iter().copied()), candidates);
        } else if goes_on && best < window.beta && !self.task.evaluation.is_learned() {
            // Weights have learned what the captures at hand are worth.
            if let Some(score) = self.ending(&mut node, Need::AllMoves, list)? {
                return Ok(score);
            }
            let noisy = || list.moves.iter().copied().filter(|fast| list.changes_material(fast));
            if (1..=list.moves.len() / 2).contains(&noisy().count()) {
                self.add_candidates(&node, (list, noisy()), candidates);
            }
            let sign = self.sign();
            candidates.retain(|candidate| sign * (candidate.estimate - node.estimate) > NOISY);
        }
        for place in 0..candidates.len() {
            if !is_loss(best) && (self.positions >= self.quiet_by || (place == MOST_OPTIONAL && !must_capture)) {
                break;
            }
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
}
