use crate::rules::{Cell, Move, Piece, Position};

/// A move without its path. Its captures are kept in the list that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FastMove {
    pub from: Cell,
    pub to: Cell,
    /// `None` for a pass.
    pub piece: Option<Piece>,
    capture_count: u16,
    first_capture: u32,
}

impl FastMove {
    #[inline]
    pub fn captures_any(&self) -> bool {
        self.capture_count > 0
    }
}

#[derive(Clone, Default)]
pub struct MoveList {
    pub moves: Vec<FastMove>,
    captured: Vec<(Cell, Piece)>,
}

impl MoveList {
    #[inline]
    pub fn clear(&mut self) {
        self.moves.clear();
        self.captured.clear();
    }

    #[inline]
    pub fn captures(&self, found: &FastMove) -> &[(Cell, Piece)] {
        &self.captured[found.first_capture as usize..][..usize::from(found.capture_count)]
    }

    #[inline]
    pub(super) fn push_quiet(&mut self, from: Cell, to: Cell, piece: Option<Piece>) {
        self.moves.push(FastMove { from, to, piece, capture_count: 0, first_capture: 0 });
    }

    #[inline]
    pub(super) fn push(
        &mut self,
        from: Cell,
        to: Cell,
        piece: Option<Piece>,
        captures: impl Iterator<Item = (Cell, Piece)>,
    ) {
        let first = self.captured.len();
        self.captured.extend(captures);
        let capture_count = (self.captured.len() - first) as u16;
        self.moves.push(FastMove { from, to, piece, capture_count, first_capture: first as u32 });
    }

    /// A move with the right effect, whose path is just its two ends.
    pub fn without_path(&self, found: &FastMove) -> Move {
        let path = found.piece.iter().flat_map(|_| [found.from, found.to]).collect();
        Move { path, captures: self.captures(found).iter().map(|&(cell, _)| cell).collect(), ..Move::default() }
    }

    pub fn push_plain(&mut self, position: &Position, plain: &Move) {
        let (from, to) = plain.ends().unwrap_or_default();
        let captures = plain.captures.iter().filter_map(|&cell| Some((cell, position.at(cell)?)));
        self.push(from, to, plain.ends().and_then(|_| position.at(from)), captures);
    }
}
