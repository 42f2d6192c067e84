//! Another try at a move that the review has marked.

use super::{OpenGame, PlayedGame, in_game};
use crate::context::Context;
use crate::task::{Link, Status, Task};
use play::{Effort, Judgement, Reviewer};
use rules::NodeId;

/// A move that gives away less of the chance is as good as the engine's.
const SMALL_LOSS: f64 = 0.04;

/// How the move that was tried has fared.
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

/// A mistake that the user is trying to better.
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

impl OpenGame {
    /// Goes to the position before the mistake.
    pub fn retry(&mut self, context: &mut Context, mistake: NodeId) {
        self.end_retry(context);
        let tree = &self.played.tree;
        let Some(review) = &self.results.reviews.shown else { return };
        let Some(parent) = tree.parent(mistake).filter(|_| tree.contains(mistake)) else { return };
        let known = tree.children(parent).to_vec();
        let game_end = review.moves.last().map_or(mistake, |last| last.node);
        self.results.retry = Some(Retry { mistake, game_end, attempt: Attempt::Awaited, known, to_remove: None });
        self.go_to(context, parent);
    }

    /// Goes back to the game that was reviewed, at the mistake.
    pub fn end_retry(&mut self, context: &mut Context) {
        self.tasks.retry = Task::default();
        let Some(retry) = self.results.retry.take() else { return };
        self.played.line_end = retry.game_end;
        self.go_to(context, retry.mistake);
        if let Some(poor) = retry.to_remove {
            self.change_tree(context, |tree| tree.delete(poor));
        }
    }

    fn judgement_of(&self, node: NodeId) -> Option<&Judgement> {
        self.results.reviews.shown.as_ref()?.of(&self.played.tree, node)?.judgement.as_ref()
    }

    pub fn show_answer(&mut self, context: &mut Context) {
        let Some(mistake) = self.results.retry.as_ref().map(|retry| retry.mistake) else { return };
        let Some(better) = self.judgement_of(mistake).map(|judgement| judgement.best.clone()) else { return };
        self.retry(context, mistake);
        self.play(context, &better);
        self.set_attempt(Attempt::Shown);
    }

    fn set_attempt(&mut self, attempt: Attempt) {
        let Some(retry) = &mut self.results.retry else { return };
        let is_poor = matches!(attempt, Attempt::Poor(_) | Attempt::BeingJudged);
        retry.attempt = attempt;
        retry.to_remove = Some(self.played.current).filter(|node| is_poor && !retry.known.contains(node));
    }

    /// Judges a move that was made in the mistake's place. Going anywhere else ends the retry.
    pub(super) fn follow_retry(&mut self, context: &Context) {
        let Some(mistake) = self.results.retry.as_ref().map(|retry| retry.mistake) else { return };
        let PlayedGame { tree, current, playthrough, .. } = &self.played;
        if tree.parent(mistake) == Some(*current) {
            return self.set_attempt(Attempt::Awaited);
        } else if tree.parent(mistake) != tree.parent(*current) {
            self.results.retry = None;
            return;
        }
        // The bots must not answer.
        self.mode.browse();
        let Some(tried) = playthrough.played().last().cloned() else { return };
        if let Some(judgement) = self.judgement_of(*current) {
            return self.set_attempt(Attempt::Poor(judgement.loss));
        } else if self.judgement_of(mistake).is_some_and(|judgement| judgement.best == tried) {
            return self.set_attempt(Attempt::Best);
        }
        let mut before = playthrough.clone();
        let judge = move |link: &Link| {
            before.rewind(before.played().len() - 1)?;
            let reviewer = Reviewer { effort: Effort::usual(before.game()), threads: 1, cancel: link.stop_flag() };
            Ok(reviewer.judge_move(&before, &tried)?.loss)
        };
        self.set_attempt(Attempt::BeingJudged);
        self.tasks.retry = context.runner.start(judge, in_game(Self::attempt_judged));
    }

    fn attempt_judged(&mut self, context: &mut Context, loss: f64) {
        if loss >= SMALL_LOSS {
            return self.set_attempt(Attempt::Poor(loss));
        }
        self.set_attempt(Attempt::Good);
        let node = self.played.current;
        if self.played.tree.comment(node).is_empty() {
            self.change_tree(context, |tree| tree.set_comment(node, "Found in a retry."));
        }
    }

    pub(super) fn settle_retry(&mut self) {
        if self.tasks.retry.status() == Status::Failed {
            self.results.retry = None;
        }
    }
}
