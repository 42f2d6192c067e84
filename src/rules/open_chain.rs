//! In a puzzle, hops that are clicked one by one make one move, wherever the rules have that chain.

use super::{Counting, Move, Playthrough};

/// The last move of a puzzle, which further hops of its piece may still add to.
pub struct OpenChain<'a> {
    line: &'a Playthrough,
    last: &'a Move,
    /// Those of the position before it.
    legal_before: Vec<Move>,
}

impl<'a> OpenChain<'a> {
    pub fn of(line: &'a Playthrough) -> Option<Self> {
        let game = line.game();
        let last = line.played().last().filter(|last| last.hops() > 0)?;
        let before = line.positions().nth_back(1)?;
        let may_go_on =
            !game.is_contest() && game.counting != Counting::Hops && before.to_move == line.position().to_move;
        may_go_on.then(|| game.moves_or_pass(before).ok()).flatten().map(|legal_before| Self {
            line,
            last,
            legal_before,
        })
    }

    /// The one move that does what the last one and `next` do, along the same cells.
    pub fn joined(&self, next: &Move) -> Option<Move> {
        let game = self.line.game();
        let (start, rest) = next.path().split_first()?;
        if self.last.path().last() != Some(start) || rest.is_empty() {
            return None;
        }
        let path = [self.last.path(), rest].concat();
        let before = self.line.positions().nth_back(1)?;
        let end = game.after(self.line.position(), next);
        // Of the paths that have one effect, only one is listed.
        let names: Vec<_> = path.iter().map(|&cell| game.variant.board.name(cell)).collect();
        let read = game.read_move(before, &self.legal_before, &names.join("-")).ok();
        let listed = self.legal_before.iter().filter(|legal| legal.path() == path).cloned();
        listed.chain(read).find(|chain| game.after(before, chain) == end)
    }

    /// The legal moves that would add to it, and so cost nothing.
    pub fn sequels(line: &Playthrough) -> Vec<Move> {
        let Some(chain) = OpenChain::of(line) else { return Vec::new() };
        line.legal().iter().filter(|next| chain.joined(next).is_some()).cloned().collect()
    }
}
