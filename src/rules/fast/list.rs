use crate::{Cell, Edit, Game, Move, Piece, Position, Progress, changes_material};

/// A move without its path. What it captures or edits is kept in the list that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FastMove {
    Pass,
    /// A piece goes to an empty cell, and nothing else changes but that the pieces it captures are gone.
    Travel {
        piece: Piece,
        from: Cell,
        to: Cell,
        capture_count: u16,
        first_capture: u32,
    },
    /// Any other move. Its ends serve only to tell it from most others.
    Edits {
        from: Cell,
        to: Cell,
        edit_count: u16,
        first_edit: u32,
    },
}

impl FastMove {
    /// The piece of a [`Self::Travel`], and its ends.
    #[inline]
    pub fn travel(&self) -> Option<(Piece, Cell, Cell)> {
        match *self {
            Self::Travel { piece, from, to, .. } => Some((piece, from, to)),
            Self::Pass | Self::Edits { .. } => None,
        }
    }

    #[inline]
    pub fn ends(&self) -> (Cell, Cell) {
        match *self {
            Self::Pass => Default::default(),
            Self::Travel { from, to, .. } | Self::Edits { from, to, .. } => (from, to),
        }
    }
}

#[derive(Clone, Default)]
pub struct MoveList {
    pub moves: Vec<FastMove>,
    /// There may be other legal moves, which were not asked for.
    pub is_partial: bool,
    captured: Vec<(Cell, Piece)>,
    edits: Vec<Edit>,
}

impl MoveList {
    #[inline]
    pub fn clear(&mut self) {
        self.moves.clear();
        self.is_partial = false;
        self.captured.clear();
        self.edits.clear();
    }

    /// About what a copy takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.moves) + size_of_val(&*self.captured) + size_of_val(&*self.edits)
    }

    /// Keeps its own room.
    #[inline]
    pub fn copy_from(&mut self, other: &Self) {
        self.moves.clone_from(&other.moves);
        self.is_partial = other.is_partial;
        self.captured.clone_from(&other.captured);
        self.edits.clone_from(&other.edits);
    }

    /// Those of a [`FastMove::Travel`].
    #[inline]
    pub fn captures(&self, fast: &FastMove) -> &[(Cell, Piece)] {
        match *fast {
            FastMove::Travel { capture_count: count @ 1.., first_capture: first, .. } => {
                &self.captured[first as usize..][..count.into()]
            }
            _ => &[],
        }
    }

    /// Whether the mover keeps the turn after it.
    #[inline]
    pub fn is_again(&self, game: &Game, position: &Position, fast: &FastMove) -> bool {
        let Some(again) = game.variant.again else { return false };
        let value = self.edits(fast).iter().find_map(|edit| match *edit {
            Edit::Count { counter, after, .. } if counter == again => Some(after),
            _ => None,
        });
        value.unwrap_or(position.counter(again)) == 1
    }

    /// Those of a [`FastMove::Edits`].
    #[inline]
    pub(super) fn edits(&self, fast: &FastMove) -> &[Edit] {
        match *fast {
            FastMove::Edits { edit_count, first_edit, .. } => &self.edits[first_edit as usize..][..edit_count.into()],
            _ => &[],
        }
    }

    /// The edits of any move, in the order in which they can be made.
    #[inline(always)]
    pub fn each_edit(&self, fast: &FastMove, mut visit: impl FnMut(Edit)) {
        match *fast {
            FastMove::Pass => {}
            FastMove::Travel { piece, from, to, .. } => {
                visit(Edit::Take(from, piece));
                for &(cell, captured) in self.captures(fast) {
                    visit(Edit::Take(cell, captured));
                }
                visit(Edit::Put(to, piece));
            }
            FastMove::Edits { .. } => self.edits(fast).iter().copied().for_each(visit),
        }
    }

    #[inline]
    pub fn progress(&self, game: &Game, fast: &FastMove) -> Progress {
        match *fast {
            FastMove::Pass => Progress::None,
            FastMove::Travel { piece, capture_count: 0, .. } => game.progress_of_quiet_move(piece),
            FastMove::Travel { .. } => Progress::Material,
            FastMove::Edits { .. } => game.progress_of_edits(self.edits(fast)),
        }
    }

    #[inline]
    pub fn changes_material(&self, fast: &FastMove) -> bool {
        match *fast {
            FastMove::Pass => false,
            FastMove::Travel { capture_count, .. } => capture_count > 0,
            FastMove::Edits { .. } => changes_material(self.edits(fast).iter().copied()),
        }
    }

    /// Whether it leaves fewer pieces on the board.
    #[inline]
    pub fn takes_pieces(&self, fast: &FastMove) -> bool {
        let mut gain = 0;
        self.each_edit(fast, |edit| match edit {
            Edit::Take(..) => gain -= 1,
            Edit::Put(..) => gain += 1,
            Edit::Count { .. } => {}
        });
        gain < 0
    }

    /// What it changes in a position's hash, but for the turn.
    #[inline]
    pub fn zobrist(&self, fast: &FastMove) -> u64 {
        let mut hash = 0;
        self.each_edit(fast, |edit| hash ^= edit.zobrist());
        hash
    }

    #[inline]
    pub(super) fn push_quiet(&mut self, piece: Piece, from: Cell, to: Cell) {
        self.moves.push(FastMove::Travel { piece, from, to, capture_count: 0, first_capture: 0 });
    }

    #[inline]
    pub(super) fn push_travel(
        &mut self,
        piece: Piece,
        from: Cell,
        to: Cell,
        captures: impl Iterator<Item = (Cell, Piece)>,
    ) {
        let first = self.captured.len();
        self.captured.extend(captures);
        let capture_count = (self.captured.len() - first) as u16;
        self.moves.push(FastMove::Travel { piece, from, to, capture_count, first_capture: first as u32 });
    }

    pub(super) fn push_edits(&mut self, (from, to): (Cell, Cell), edits: impl IntoIterator<Item = Edit>) {
        let first = self.edits.len();
        self.edits.extend(edits);
        let edit_count = (self.edits.len() - first) as u16;
        self.moves.push(FastMove::Edits { from, to, edit_count, first_edit: first as u32 });
    }

    /// Takes the short forms only where they have the plain move's very effect.
    pub(super) fn push_plain(&mut self, game: &Game, position: &Position, plain: &Move) {
        let effect = game.whole_effect(position, plain);
        if effect.is_nothing() {
            return self.moves.push(FastMove::Pass);
        }
        match plain {
            Move::Travel(travel) if effect == travel.bare_effect(position) => {
                let captures = travel.captures.iter().filter_map(|&cell| Some((cell, position.at(cell)?)));
                self.push_travel(travel.piece, travel.from(), travel.to(), captures);
            }
            _ => self.push_edits(plain.ends().unwrap_or_default(), effect.edits(position)),
        }
    }
}
