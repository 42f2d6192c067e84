//! When a score in the transposition table may stand for a search.

use std::sync::atomic::Ordering::Relaxed;

use super::{MAX_PLY, Node, Search, Window};
use crate::engine::score::{delayed, plies_to_end};
use crate::engine::table::{Bound, Entry};

impl Search<'_, '_> {
    /// All but the position that a score depends on.
    pub(super) fn hash_of_history(&self, node: &Node) -> u64 {
        // In a plain search a script's evaluation gets exactly its depth, so its scores hold at one ply alone.
        let at_ply = if self.task.is_replaced && !self.is_selective { node.ply as u64 } else { 0 };
        self.task.game.hash_of_history(&node.history, MAX_PLY) ^ (at_ply << 1 | u64::from(self.is_selective)) << 44
    }

    /// The score that an entry gives without a search. A window that is open also wants the line, so it gets none.
    pub(super) fn settled_score(&self, entry: Entry, node: &Node, window: Window) -> Option<f64> {
        let score = delayed(entry.score, node.ply as f64);
        let decides = match entry.bound? {
            Bound::Lower => score >= window.beta,
            Bound::Upper => score <= window.alpha,
            Bound::Exact => true,
        };
        let is_deep_enough = entry.depth >= node.depth as usize;
        let holds = match plies_to_end(score) {
            None => {
                is_deep_enough && (entry.is_exact_match || (self.is_selective && !self.task.is_swayed.load(Relaxed)))
            }
            Some(plies) => {
                let is_proof = entry.bound != Some(if score > 0.0 { Bound::Upper } else { Bound::Lower });
                entry.is_exact_match
                    && (is_deep_enough || is_proof)
                    && plies <= MAX_PLY
                    && !self.may_wait_into_repetition(node)
            }
        };
        (decides && holds && window.is_null() && node.history.times_seen == 0).then_some(score)
    }

    /// Whether a win that was found on another way here might be a draw on this one. Without a deadline it cannot
    /// matter: if the win passes a position of this way again, it begins there sooner.
    fn may_wait_into_repetition(&self, node: &Node) -> bool {
        let game = self.task.game;
        let is_pending = |player| node.history.moves_until_due(game, player).is_some();
        game.variant.options.repetitions > 0 && game.variant.all_players().any(is_pending)
    }
}
