//! The layers of a search from one end, and the way back through them.

use super::chains::may_be_one_move;
use super::tables::Sides;
use super::walk::Heading;
use super::word::{Entry, Word};
use crate::layer::Layer;
use crate::session::Halt;
use rules::RulesError;

pub struct Trail<'a, W> {
    pub heading: Heading,
    /// By the number of hops. All but the last hold only the boards from which moves began.
    pub layers: Vec<Layer<'a, Entry<W>>>,
}

/// A board that both ends have reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Meeting<W> {
    pub length: u8,
    pub board: W,
    /// From the start.
    pub moves: u8,
}

impl<'a, W: Word> Trail<'a, W> {
    pub fn new(sides: &Sides<'a, W>, heading: Heading) -> Result<Self, Halt> {
        let side = &sides[heading];
        Ok(Self {
            heading,
            layers: vec![Layer::of(side.roots.iter().map(|&root| side.walk.root(root)), sides.session)?],
        })
    }

    pub fn hops(&self) -> usize {
        self.layers.len() - 1
    }

    pub fn front(&self) -> &Layer<'a, Entry<W>> {
        &self.layers[self.hops()]
    }

    pub fn size(&self) -> usize {
        self.layers.iter().map(Layer::len).sum()
    }

    /// It is done whole, whatever the clock says.
    pub fn push(&mut self, layer: Layer<'a, Entry<W>>, sides: &Sides<W>) {
        let hops = self.hops();
        self.layers[hops].narrow(sides.session, |_, entries| {
            entries.retain(|entry| !entry.is_passing());
            entries.dedup_by_key(|entry| entry.board());
        });
        self.layers.push(layer);
    }

    fn hops_to(&self, board: W, sides: &Sides<W>) -> usize {
        sides[self.heading].roots[0].count_ones().abs_diff(board.into().count_ones()) as usize
    }

    /// The moves between its end and a board that it has kept.
    pub fn cost(&self, board: W, sides: &Sides<W>) -> Option<u8> {
        let least = sides[self.heading].walk.least_image(board);
        let entry = self.layers.get(self.hops_to(board, sides))?.items_from(Entry::new(least, 0, 0)).first()?;
        (entry.board() == least && !entry.is_passing()).then(|| entry.cost())
    }

    /// The boards before one that it reached in so many moves, back to its end.
    fn way_back(&self, mut board: W, moves: u8, sides: &Sides<W>) -> Result<Vec<W>, Halt> {
        let mut way = Vec::new();
        for cost in (0..moves).rev() {
            board = self.board_before(board, cost, sides)?;
            way.push(board);
        }
        Ok(way)
    }

    /// A board that it has kept at that cost, one move from `board`.
    ///
    /// It looks through the layers, since the chains that lead to a board can be far more than those hold. A whole way
    /// back passes each layer once, and takes no memory, so no limit need cost a solution that has been found.
    fn board_before(&self, board: W, cost: u8, sides: &Sides<W>) -> Result<W, RulesError> {
        let walk = &sides[Heading::Forward].walk;
        let as_played = |kept, board| if self.heading == Heading::Forward { (kept, board) } else { (board, kept) };
        let images: Vec<_> = walk.images(board).collect();
        let is_near = |entry: &Entry<W>| {
            let mut moves = images.iter().map(|&image| as_played(entry.board(), image));
            entry.cost() == cost && !entry.is_passing() && moves.any(|(before, after)| may_be_one_move(before, after))
        };
        let entries = self.layers[..self.hops_to(board, sides)].iter().rev().flat_map(Layer::items);
        let mut failure = RulesError::Unrepeatable;
        for kept in entries.filter(is_near).flat_map(|entry| walk.images(entry.board())) {
            let (before, after) = as_played(kept, board);
            match walk.is_one_move(before, after) {
                Ok(true) => return Ok(kept),
                Ok(false) => {}
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }
}

/// Gives the session the solution through a meeting, if it is the best so far.
pub fn offer<W: Word>(trails: &[Trail<W>; 2], meeting: Meeting<W>, sides: &Sides<W>) -> Result<(), Halt> {
    if sides.session.best_length().is_some_and(|best| best <= meeting.length.into()) {
        return Ok(());
    }
    let mut boards = trails[0].way_back(meeting.board, meeting.moves, sides)?;
    boards.reverse();
    boards.push(meeting.board);
    boards.extend(trails[1].way_back(meeting.board, meeting.length - meeting.moves, sides)?);
    let positions: Vec<_> = boards[1..].iter().map(|&board| sides.pegs.position(board.into())).collect();
    if sides.session.offer(&positions)? { Ok(()) } else { Err(RulesError::Unrepeatable.into()) }
}

/// Finds boards in one shard of a layer, when they are asked for in order.
pub struct Finger<'l, W>(pub &'l [Entry<W>]);

impl<W: Word> Finger<'_, W> {
    /// Where the other end, which came by `heading`, meets it with that entry.
    #[inline]
    pub fn meeting(&mut self, entry: Entry<W>, heading: Heading) -> Option<Meeting<W>> {
        let board = entry.board();
        while let [first, rest @ ..] = self.0
            && first.board() < board
        {
            self.0 = rest;
        }
        let own = self.0.first().filter(|own| own.board() == board && !own.is_passing())?;
        let moves = if heading == Heading::Forward { entry.cost() } else { own.cost() };
        Some(Meeting { length: own.cost() + entry.cost(), board, moves })
    }
}
