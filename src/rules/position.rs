use super::{Cell, Piece, Player, Variant};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    cells: Box<[Option<Piece>]>,
    /// `None` where any mover's piece may move.
    pub to_move: Option<Player>,
}

impl Position {
    pub fn empty(cells: usize) -> Self {
        Self { cells: vec![None; cells].into(), to_move: None }
    }

    pub fn from_pieces(cells: usize, pieces: impl IntoIterator<Item = (Cell, Piece)>, to_move: Option<Player>) -> Self {
        let mut position = Self { to_move, ..Self::empty(cells) };
        for (cell, piece) in pieces {
            position.set(cell, Some(piece));
        }
        position
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> Option<Piece> {
        self.cells[cell.index()]
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, content: Option<Piece>) {
        self.cells[cell.index()] = content;
    }

    #[inline]
    pub fn contents(&self) -> &[Option<Piece>] {
        &self.cells
    }

    /// In reading order.
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> + Clone + '_ {
        self.cells.iter().enumerate().filter_map(|(index, content)| Some((Cell::new(index), (*content)?)))
    }

    pub fn count(&self, piece: Piece) -> usize {
        self.cells.iter().filter(|&&content| content == Some(piece)).count()
    }

    /// A symbol for each cell, in reading order.
    pub fn symbols(&self, variant: &Variant) -> String {
        self.cells.iter().map(|&content| variant.symbol(content)).collect()
    }
}
