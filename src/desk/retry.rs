//! Another try at a move that the review has marked.

use super::Desk;
use play::{Effort, Reviewer};
use rules::{Move, NodeId, RulesError};

/// A move that gives away less of the chance is as good as the engine's.
const SMALL_LOSS: f64 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Attempt {
    Awaited,
    BeingJudged,
    Best,
    Good,
    /// With the chance that it gives away.
    Poor(f64),
    /// The user asked for the answer.
    Shown,
}

#[derive(Clone)]
pub struct Retry {
    pub mistake: NodeId,
    pub attempt: Attempt,
    /// The last move of the game that was reviewed.
    game_end: NodeId,
    /// The moves that the tree had in its place.
    known: Vec<NodeId>,
    /// A poor attempt that is new to the tree, and is not left in it.
    to_remove: Option<NodeId>,
}

impl Desk {
    /// Goes to the position before the mistake.
    pub fn retry(&mut self, mistake: NodeId) {
        self.end_retry();
        let Some(tree) = self.table.as_ref().map(|table| table.tree.clone()) else { return };
        let Some(parent) = tree.parent(mistake).filter(|_| self.review.is_some() && tree.contains(mistake)) else {
            return;
        };
        let known = tree.children(parent).to_vec();
        let game_end = self.review.iter().flat_map(|review| &review.moves).last().map_or(mistake, |last| last.node);
        self.retry = Some(Retry { mistake, game_end, attempt: Attempt::Awaited, known, to_remove: None });
        self.go_to(parent);
    }

    /// Goes back to the game that was reviewed, at the mistake.
    pub fn end_retry(&mut self) {
        self.jobs.retry = None;
        let Some(retry) = self.retry.take() else { return };
        if let Some(open_game) = &mut self.open_game {
            open_game.line_end = retry.game_end;
        }
        self.go_to(retry.mistake);
        if let Some(poor) = retry.to_remove {
            self.change_tree(|tree| tree.delete(poor));
        }
    }

    fn better_move(&self) -> Option<Move> {
        let reviewed = self.review.as_ref()?.of(&self.table.as_ref()?.tree, self.retry.as_ref()?.mistake)?;
        Some(reviewed.judgement.as_ref()?.best.clone())
    }

    pub fn show_answer(&mut self) {
        let Some((mistake, better)) = self.retry.as_ref().map(|retry| retry.mistake).zip(self.better_move()) else {
            return;
        };
        self.retry(mistake);
        self.play(&better);
        self.set_attempt(Attempt::Shown);
    }

    fn set_attempt(&mut self, attempt: Attempt) {
        let (Some(retry), Some(table)) = (&mut self.retry, &self.table) else { return };
        let is_poor = matches!(attempt, Attempt::Poor(_) | Attempt::BeingJudged);
        retry.attempt = attempt;
        retry.to_remove = Some(table.current).filter(|node| is_poor && !retry.known.contains(node));
    }

    /// Judges a move that was made in the mistake's place. Going anywhere else ends the retry.
    pub(super) fn follow_retry(&mut self) {
        let (Some(retry), Some(open_game)) = (&self.retry, &self.open_game) else { return };
        let (tree, current) = (&open_game.tree, open_game.current);
        if tree.parent(retry.mistake) == Some(current) {
            return self.set_attempt(Attempt::Awaited);
        } else if tree.parent(retry.mistake) != tree.parent(current) {
            self.retry = None;
            return;
        }
        // The bots must not answer.
        self.is_looking_back = true;
        let mut before = open_game.playthrough.clone();
        let Some(played) = before.played().last().cloned() else { return };
        let first_verdict = self.review.as_ref().and_then(|review| review.of(tree, current)?.judgement.as_ref());
        if let Some(judgement) = first_verdict {
            return self.set_attempt(Attempt::Poor(judgement.loss));
        } else if self.better_move().as_ref() == Some(&played) {
            return self.set_attempt(Attempt::Best);
        }
        self.set_attempt(Attempt::BeingJudged);
        self.jobs.retry = self.spawn(move |link| {
            let reviewer = Reviewer { effort: Effort::usual(before.game()), threads: 1, cancel: &link.stop };
            let judged = before.rewind(before.played().len() - 1).and_then(|()| reviewer.judge_move(&before, &played));
            link.send(|desk| desk.attempt_judged(judged.map(|judgement| judgement.loss)));
        });
    }

    fn attempt_judged(&mut self, loss: Result<f64, RulesError>) {
        match loss {
            Ok(loss) if loss < SMALL_LOSS => {
                self.set_attempt(Attempt::Good);
                if let Some(node) = self
                    .table
                    .as_ref()
                    .filter(|table| table.tree.comment(table.current).is_empty())
                    .map(|table| table.current)
                {
                    self.change_tree(|tree| tree.set_comment(node, "Found in a retry."));
                }
            }
            Ok(loss) => self.set_attempt(Attempt::Poor(loss)),
            Err(error) => {
                self.retry = None;
                self.announce(Err(error.into()));
            }
        }
    }
}
