//! What the search may leave out in a plain race, where no win can come out of nowhere.

use super::{Interruption, Node, REDUCTION, Search, Window};
use crate::engine::score::is_forced;
use rules::Cell;
use rules::fast::MoveList;

/// In steps: a search that is `REDUCTION` plies shallower is seldom further off.
const MARGIN: f64 = 3.0;

impl Search<'_, '_> {
    /// Whether the side with that `sign` might win within so many plies. Each move fills one camp cell at most.
    pub(super) fn may_win_within(&self, sign: f64, node: &Node, plies: usize) -> bool {
        let (game, position) = (self.task.game, self.stepper.position());
        if !self.task.style.is_plain_race || !node.history.finished.is_empty() {
            return true;
        }
        let variant = &game.variant;
        let own_moves = plies.div_ceil(variant.players.len());
        let blocked_counts = variant.options.blocked_goal_counts;
        variant.all_players().any(|player| {
            if self.task.side.contains(player) != (sign > 0.0) {
                let is_due = node.history.moves_until_due(game, player).is_some_and(|moves| moves <= own_moves);
                let is_at_home =
                    || game.home_of(player).any(|(cell, _)| variant.owner_on(position, cell) == Some(player));
                return is_due && (is_at_home() || !self.task.waiting_steps.last_for(plies, game, position, player));
            }
            let is_open = |&&(cell, wanted): &&_| match position.at(cell) {
                Some(piece) => piece != wanted && (!blocked_counts || variant.owns(player, piece)),
                None => true,
            };
            game.camp(player).iter().filter(is_open).nth(if blocked_counts { plies } else { own_moves }).is_none()
        })
    }

    /// Whether either side might. One side's move can be the other's win.
    fn may_end_within(&self, node: &Node, plies: usize) -> bool {
        [1.0, -1.0].iter().any(|&sign| self.may_win_within(sign, node, plies))
    }

    /// Whether the root's late moves may be searched less deeply at first.
    pub fn may_reduce_roots(&mut self, depth: usize) -> bool {
        let playthrough = self.task.playthrough;
        self.stepper.set(playthrough.position());
        let root = Node { ply: 0, depth: depth as isize, sum: 0.0, hash: 0, history: playthrough.history() };
        self.task.is_selective && root.depth > REDUCTION + 1 && !self.may_win_within(1.0, &root, depth)
    }

    /// The window's edge, if a shallower search ends far beyond it (Buro's ProbCut).
    pub(super) fn likely_bound(&mut self, node: &Node, window: Window) -> Result<Option<f64>, Interruption> {
        let may_guess =
            self.task.is_selective && window.is_null() && node.depth > REDUCTION && !is_forced(window.alpha);
        if !may_guess || self.may_end_within(node, node.depth as usize) {
            return Ok(None);
        }
        let shallow = Node { depth: node.depth - REDUCTION, ..*node };
        let (low, high) = (window.alpha - MARGIN, window.alpha + MARGIN);
        if self.score_for(self.sign(), shallow, Window::null(high))? > high {
            return Ok(Some(window.beta));
        }
        if self.score_for(self.sign(), shallow, Window::null(low))? <= low {
            return Ok(Some(window.alpha));
        }
        Ok(None)
    }

    /// Whether no move wins or loses at once and the evaluation is its sum, so that the moves need not be made.
    pub(super) fn next_ply_is_plain(&self, node: &Node) -> bool {
        let limit = self.task.game.variant.options.max_plies;
        self.task.is_selective && node.history.plies + 1 < limit && !self.may_end_within(node, 1)
    }

    /// One plain ply from the horizon. The piece that refuted the last position mostly refutes this one too, and then
    /// the others' moves need not be found.
    pub(super) fn last_ply(
        &mut self,
        mut node: Node,
        window: Window,
        on_path: usize,
        list: &mut MoveList,
    ) -> Result<f64, Interruption> {
        if window.is_null() && self.stepper.ending(Some(&mut node.history))?.is_none() {
            for (place, killer) in self.killers[node.ply].into_iter().enumerate() {
                self.stepper.some_moves_from(killer, list)?;
                let (score, _) = self.best_sum(&node, list);
                if score >= window.beta {
                    self.killers[node.ply].swap(0, place);
                    return Ok(score);
                }
            }
        }
        if let Some(outcome) = self.stepper.ending_or_moves(&mut node.history, list)? {
            return self.score_of_ending(&outcome, &node, on_path);
        }
        let (score, from) = self.best_sum(&node, list);
        let killers = &mut self.killers[node.ply];
        if score >= window.beta && killers[0] != from {
            *killers = [from, killers[0]];
        }
        Ok(score)
    }

    /// The best sum that one of the moves gives, and where that move begins.
    fn best_sum(&mut self, node: &Node, list: &MoveList) -> (f64, Cell) {
        self.met_horizon = true;
        self.positions += list.moves.len() as u64;
        let sign = self.sign();
        let mut best = (f64::NEG_INFINITY, Cell::default());
        for fast in &list.moves {
            let score = sign * (node.sum + self.task.evaluation.change(fast, list));
            if score > best.0 {
                best = (score, fast.ends().0);
            }
        }
        best
    }
}
