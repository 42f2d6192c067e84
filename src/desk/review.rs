//! Going over a game: each move is judged, and the better ones join the tree as side lines.

use std::sync::Arc;

use super::Desk;
use play::{Chances, Effort, Fault, Judgement, Reviewer};
use rules::{Game, MoveTree, NodeId, Player, Playthrough, RulesError};
/// Of a side line, after the better move.
const SEQUEL: usize = 3;

#[derive(Clone)]
pub struct ReviewedMove {
    pub node: NodeId,
    pub mover: Player,
    /// None until the engine has come to it.
    pub judgement: Option<Judgement>,
}

impl ReviewedMove {
    pub fn fault(&self) -> Option<Fault> {
        self.judgement.as_ref()?.fault()
    }
}

#[derive(Clone)]
pub struct Review {
    /// From the start of the game.
    pub moves: Vec<ReviewedMove>,
    /// If the last of them ends it.
    result: Option<Chances>,
}

impl Review {
    pub fn of(&self, tree: &MoveTree, node: NodeId) -> Option<&ReviewedMove> {
        self.moves.get(tree.ply(node).checked_sub(1)?).filter(|reviewed| reviewed.node == node)
    }

    /// At the start and after each move, as far as all are judged.
    pub fn chances(&self, game: &Game) -> Vec<Chances> {
        let (mut all, mut now) = (Vec::new(), Chances::default());
        for ReviewedMove { mover, judgement, .. } in &self.moves {
            let Some(judgement) = judgement else { return all };
            now.learn(game, *mover, judgement.chance);
            all.push(now.clone());
            now.learn(game, *mover, judgement.chance - judgement.loss);
        }
        all.push(self.result.clone().unwrap_or(now));
        all
    }
}

impl Desk {
    /// The line that the position shown is on, as far as the rules allow it.
    pub(super) fn whole_line(&self) -> Option<(Vec<NodeId>, Playthrough)> {
        let (open_game, (line, place)) = self.open_game.as_ref().zip(self.line())?;
        let mut whole = open_game.playthrough.clone();
        line[place + 1..].iter().try_for_each(|&node| whole.play_text(open_game.tree.text(node))).ok();
        Some((line[1..=whole.played().len()].to_vec(), whole))
    }

    pub fn start_review(&mut self) {
        self.close_review();
        let Some((line, whole)) = self.whole_line().filter(|(_, whole)| whole.game().is_contest()) else { return };
        let Some(&last) = line.last() else { return self.notify("There are no moves to review yet.") };
        self.is_looking_back = true;
        self.prompt_bot();
        let is_same = |review: &Arc<Review>| review.moves.iter().map(|reviewed| reviewed.node).eq(line.iter().copied());
        if let Some(review) = self.finished_review.clone().filter(is_same) {
            self.review = Some(review);
            return;
        }
        let movers = whole.positions().map(|position| position.to_move.unwrap_or_default());
        let moves = line.iter().zip(movers).map(|(&node, mover)| ReviewedMove { node, mover, judgement: None });
        let result = whole.outcome().map(|outcome| Chances::at_end(whole.game(), &outcome));
        self.review = Some(Arc::new(Review { moves: moves.collect(), result }));
        if !self.table.as_ref().is_some_and(|table| table.tree.line_from(MoveTree::ROOT).any(|node| node == last)) {
            self.change_tree(|tree| tree.promote(last));
        }
        let threads = self.settings.threads;
        self.jobs.review = self.spawn(move |link| {
            let keep = |ply, judgement| link.send(move |desk| desk.move_judged(ply, judgement));
            let reviewer = Reviewer { effort: Effort::usual(whole.game()), threads, cancel: &link.stop };
            let result = reviewer.judge_game(&whole, keep);
            link.send(|desk| desk.review_ended(result));
        });
    }

    pub fn close_review(&mut self) {
        self.jobs.review = None;
        self.review = None;
        self.end_retry();
    }

    fn move_judged(&mut self, ply: usize, judgement: Judgement) {
        if let Some(review) = &mut self.review {
            Arc::make_mut(review).moves[ply].judgement = Some(judgement);
        }
    }

    fn review_ended(&mut self, result: Result<Vec<Judgement>, RulesError>) {
        self.jobs.review = None;
        let judgements = match result {
            Ok(judgements) => judgements,
            Err(error) => return self.announce(Err(error.into())),
        };
        for (ply, judgement) in judgements.into_iter().enumerate() {
            self.move_judged(ply, judgement);
        }
        let (Some(review), Some(table)) = (self.review.clone(), &self.table) else { return };
        let game = table.game.clone();
        self.finished_review = Some(review.clone());
        if review.moves.iter().any(|reviewed| reviewed.fault().is_some()) {
            self.change_tree(|tree| review.moves.iter().for_each(|reviewed| annotate(tree, &game, reviewed)));
        }
    }
}

/// A comment of the user's own stays.
fn annotate(tree: &mut MoveTree, game: &Game, reviewed: &ReviewedMove) {
    let (Some(judgement), Some(fault)) = (&reviewed.judgement, reviewed.fault()) else { return };
    let Some(parent) = tree.parent(reviewed.node).filter(|_| tree.contains(reviewed.node)) else { return };
    let better = std::iter::once(&judgement.best).chain(judgement.sequel.iter().take(SEQUEL));
    tree.add_line(parent, better.map(|played| played.notation(&game.variant)));
    if tree.comment(reviewed.node).is_empty() {
        let (before, after) = (100.0 * judgement.chance, 100.0 * (judgement.chance - judgement.loss));
        tree.set_comment(
            reviewed.node,
            &format!("{fault:?}: {} fell from {before:.0}% to {after:.0}%.", game.variant.player_name(reviewed.mover)),
        );
    }
}
