//! The usual outlines of a board, at any size and on any grid.

use rules::{Board, Lattice, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contour {
    Rectangle,
    Hexagon,
    Triangle,
    Star,
    Cross,
    Diamond,
}

impl Contour {
    pub const WORDS: [(&str, Self); 6] = [
        ("rectangle", Self::Rectangle),
        ("hexagon", Self::Hexagon),
        ("triangle", Self::Triangle),
        ("star", Self::Star),
        ("cross", Self::Cross),
        ("diamond", Self::Diamond),
    ];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize].0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    pub contour: Contour,
    /// In cells: of a side, or of the point of a star or the arm of a cross.
    pub width: usize,
    /// Only a rectangle has one of its own.
    pub height: usize,
}

pub fn centred_rows(lattice: Lattice, widths: &[usize]) -> Vec<(i32, i32)> {
    let widest = widths.iter().max().map_or(0, |&widest| widest as i32);
    let pitch = if lattice == Lattice::Square { 2 } else { 1 };
    let row = |(y, &width): (usize, &usize)| {
        (0..width as i32).map(move |i| ((widest - width as i32 + 2 * i) / pitch, y as i32))
    };
    widths.iter().enumerate().flat_map(row).collect()
}

/// The rows down to the middle one, and back.
fn mirrored(upper: impl Iterator<Item = usize>) -> Vec<usize> {
    let upper: Vec<_> = upper.collect();
    upper.iter().chain(upper.iter().rev().skip(1)).copied().collect()
}

impl Outline {
    pub const LEAST_SIDE: usize = 2;

    /// In reading order. All but the triangle look the same after half a turn.
    pub fn places(self, lattice: Lattice) -> Vec<(i32, i32)> {
        let (side, is_square) = (self.width, lattice == Lattice::Square);
        // A slope widens a row by one cell on a staggered grid, and by two on a square one.
        let sloped = |width: usize| if is_square { 2 * width - 1 } else { width };
        let shortened = |row: usize| if is_square { 0 } else { row % 2 };
        let widths = match self.contour {
            Contour::Rectangle if !is_square && self.height.is_multiple_of(2) => {
                let row = |y: i32| (0..side as i32).map(move |column| (2 * column + y % 2, y));
                return (0..self.height as i32).flat_map(row).collect();
            }
            Contour::Rectangle => (0..self.height).map(|row| side - shortened(row)).collect(),
            Contour::Hexagon => mirrored((1..=side).map(|row| side - 1 + sloped(row))),
            Contour::Triangle => (1..=side).map(sloped).collect(),
            Contour::Star => mirrored((1..=side).chain((2 * side + 1..=3 * side + 1).rev()).map(sloped)),
            Contour::Diamond => mirrored((1..=side).map(sloped)),
            Contour::Cross => {
                let middle = if is_square { side } else { side | 1 };
                let arm = vec![side; side - 1];
                let rows = [&arm[..], &vec![3 * side - 2; middle], &arm].concat();
                rows.into_iter().enumerate().map(|(row, width)| width - shortened(row)).collect()
            }
        };
        centred_rows(lattice, &widths)
    }

    pub fn fits_limits(self, lattice: Lattice) -> bool {
        let sides = Self::LEAST_SIDE..=limits::CELLS;
        let has_sides = sides.contains(&self.width)
            && (self.contour != Contour::Rectangle || (1..=limits::CELLS).contains(&self.height));
        has_sides
            && (self.contour == Contour::Rectangle || self.width < 64)
            && self.places(lattice).len() <= limits::CELLS
    }

    /// The outline that a board has; or for one of its own, the rectangle around it.
    pub fn of(board: &Board) -> Result<Self, Self> {
        let lattice = board.lattice();
        let side = (board.len() as f64).sqrt().ceil() as usize;
        let right = board.cells().filter_map(|cell| board.place(cell)).map(|(x, _)| x as usize).max();
        let (width, height) = match right {
            None => (side, side),
            Some(right) if lattice == Lattice::Square => (right + 1, board.rows().len()),
            Some(right) => (right / 2 + 1, board.rows().len()),
        };
        let around = Self { contour: Contour::Rectangle, width: width.max(Self::LEAST_SIDE), height };
        let sized =
            |contour| (Self::LEAST_SIDE..=height.min(46)).map(move |side| Self { contour, width: side, height: side });
        let others = Contour::WORDS[1..]
            .iter()
            .flat_map(|&(_, contour)| sized(contour).take_while(|outline| outline.width.pow(2) <= 2 * board.len()));
        let is_it = |outline: &Self| {
            outline.places(lattice).into_iter().map(Some).eq(board.cells().map(|cell| board.place(cell)))
        };
        std::iter::once(around).chain(others).find(is_it).ok_or(around)
    }

    /// The size of a contour that has about so many cells.
    pub fn near(contour: Contour, lattice: Lattice, cells: usize) -> Self {
        let sizes = (Self::LEAST_SIDE..).map(|side| Self { contour, width: side, height: side });
        let nearest = sizes
            .take_while(|outline| outline.fits_limits(lattice))
            .min_by_key(|outline| outline.places(lattice).len().abs_diff(cells));
        nearest.unwrap_or(Self { contour, width: Self::LEAST_SIDE, height: Self::LEAST_SIDE })
    }
}
