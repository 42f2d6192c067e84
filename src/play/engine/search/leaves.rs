//! The score of a position without a search: how the game ends there, or its evaluation.

use std::sync::atomic::Ordering::Relaxed;

use super::{Interruption, Node, Search};
use crate::engine::answers::Need;
use crate::engine::score::WIN;
use crate::engine::{Judge, Task};
use crate::evaluation::LARGEST_EVALUATION;
use rules::fast::MoveList;
use rules::{Outcome, mix};

/// In steps: what a loss costs that is doubted.
const SETBACK: f64 = 20.0;

impl Search<'_, '_> {
    /// The score, if the game ends here.
    #[inline]
    pub(super) fn ending(
        &mut self,
        node: &mut Node,
        need: Need,
        list: &mut MoveList,
    ) -> Result<Option<f64>, Interruption> {
        let outcome = self.task.answers.ending(&mut self.stepper, (node.hash, &mut node.history), need, list)?;
        outcome.map(|outcome| self.score_of_ending(&outcome, node)).transpose()
    }

    /// A draw is even by the engine's own evaluation; a script's has no known middle, so it is asked.
    fn score_of_ending(&mut self, outcome: &Outcome, node: &Node) -> Result<f64, Interruption> {
        self.repetitions += self.times_on_path(node).0 as u64;
        let win = self.sign() * (WIN - node.ply as f64);
        match outcome.winner {
            Some(winner) if self.task.side.contains(winner) => Ok(win),
            Some(_) if self.task.doubts_losses => Ok(self.sign() * (node.estimate - SETBACK)),
            Some(_) => Ok(-win),
            None if self.task.is_replaced => self.evaluate(node),
            None => Ok(0.0),
        }
    }

    /// For the side to move.
    pub(super) fn evaluate(&mut self, node: &Node) -> Result<f64, Interruption> {
        let Task { evaluation, answers, game, player, .. } = self.task;
        let mut score = self.task.beside_term.as_ref().map_or(0.0, |tables| tables.sum(self.stepper.position()));
        if !self.task.is_replaced {
            score = evaluation.whole(node.estimate, &mut self.stepper, &mut self.scratch)?;
            if evaluation.has_hint() {
                let key = node.hash ^ mix(player.index() as u64 + 1);
                score += answers.hint(key, || evaluation.hint(game, self.stepper.position()))?;
            }
        }
        if let Judge::Added(term) | Judge::Replaced(term) = &mut self.judge {
            let value = term(self.stepper.position()).ok_or(Interruption::Stopped)?;
            let (least, most) = self.bonuses.unwrap_or((value, value));
            self.bonuses = Some((least.min(value), most.max(value)));
            if value != 0.0 && !self.task.is_swayed.load(Relaxed) {
                self.task.is_swayed.store(true, Relaxed);
            }
            score += value;
        }
        Ok(self.sign() * score.clamp(-LARGEST_EVALUATION, LARGEST_EVALUATION))
    }
}
