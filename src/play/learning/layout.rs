//! What a game's weights look at, and which of them are one by symmetry.
//!
//! A **feature** is a piece on a cell, or a counter at a value. A **window** is a few cells that lie together, with a
//! table of what each way to fill them is worth (an n-tuple network; Lucas, 2008).

use serde::{Deserialize, Serialize};

use super::lanes::BLOCK;
use super::symmetry::Symmetry;
use crate::evaluation::Style;
use rules::{Board, Cell, Counter, Game, Piece, Player, Position};

/// With all their images under the symmetries.
const HIDDEN_UNITS: usize = 128;
const MOST_SYMMETRIES: usize = 24 * rules::limits::PLAYERS;
/// A counter's higher values are one feature.
const COUNTER_LEVELS: usize = 24;
const WINDOW_CELLS: usize = 9;
/// A cell is empty, the mover's or another's.
pub const PATTERNS: usize = 3usize.pow(WINDOW_CELLS as u32);
/// A window is added only for a cell that lies in fewer than this.
const COVER: usize = 4;
/// For each side; a larger board is covered more thinly.
pub const MOST_WINDOWS: usize = 64;

/// Some cells as one of two sides sees them when it is to move.
#[derive(Clone, Serialize, Deserialize)]
pub struct Window {
    pub cells: Vec<usize>,
    pub side: usize,
    pub table: usize,
}

/// The shape of one game's weights.
#[derive(Clone, Serialize, Deserialize)]
pub struct Layout {
    pub cells: usize,
    /// For each player, the number of its side.
    pub sides: Vec<usize>,
    /// The identity is the first.
    pub symmetries: Vec<Symmetry>,
    /// For each symmetry.
    pub units: usize,
    /// For each piece, the side that windows count it for. They take the others for empty cells.
    pub piece_sides: Vec<Option<usize>>,
    pub windows: Vec<Window>,
    /// For each table, the number of its shape. Tables of one shape learn from each other.
    pub shapes: Vec<usize>,
}

fn sides(game: &Game) -> Vec<usize> {
    let number = |player| game.side_leaders().position(|leader| leader == game.side_leader(player)).unwrap_or(0);
    game.variant.all_players().map(number).collect()
}

/// Whether each cell can ever hold a piece. In draughts half of them cannot.
pub fn live_cells(game: &Game) -> Vec<bool> {
    let variant = &game.variant;
    let is_anywhere = game.script().is_some() || variant.pieces.iter().any(|info| info.reserve.is_some());
    let mut live: Vec<_> = game.start.contents().iter().map(|content| is_anywhere || content.is_some()).collect();
    let links: Vec<_> = variant.all_pieces().map(|piece| variant.previous_cells(piece)).collect();
    let is_reached =
        |live: &[bool], cell: usize| links.iter().flat_map(|from| &from[cell]).any(|from| live[from.index()]);
    while let Some(cell) = (0..live.len()).find(|&cell| !live[cell] && is_reached(&live, cell)) {
        live[cell] = true;
    }
    live
}

fn hundredths(length: f64) -> i64 {
    (100.0 * length).round() as i64
}

/// For each live cell, the nearest ones in reading order. The most compact come first.
fn neighborhoods(board: &Board, live: &[bool]) -> Vec<Vec<Cell>> {
    let cells: Vec<_> = board.cells().filter(|cell| live[cell.index()]).collect();
    let around = |&centre: &Cell| {
        let apart = |&cell: &Cell| hundredths(board.apart(cell, board.point(centre)));
        let mut near = cells.clone();
        near.sort_by_cached_key(apart);
        near.truncate(WINDOW_CELLS);
        near.sort_unstable();
        (near.iter().map(apart).sum::<i64>(), near)
    };
    let mut all: Vec<_> = cells.iter().map(around).collect();
    all.sort_by_key(|(spread, _)| *spread);
    all.into_iter().map(|(_, near)| near).collect()
}

impl Layout {
    pub fn new(game: &Game, live: &[bool], symmetries: Vec<Symmetry>) -> Self {
        let (variant, sides) = (&game.variant, sides(game));
        // A kind that only promotion brings is rare, and would blur the patterns of the others.
        let is_promoted = |piece| variant.pieces.iter().flat_map(|info| &info.promotion).any(|rule| rule.to == piece);
        let side_of = |piece| {
            let is_common = game.start.count(piece) > 0 || !is_promoted(piece);
            is_common.then(|| variant.owner(piece).map_or(0, |owner| sides[owner.index()]))
        };
        let mut this = Self {
            cells: variant.board.len(),
            units: (HIDDEN_UNITS / symmetries.len()).next_multiple_of(BLOCK),
            symmetries,
            piece_sides: variant.all_pieces().map(side_of).collect(),
            sides,
            windows: Vec::new(),
            shapes: Vec::new(),
        };
        // In a race they bring more noise than knowledge.
        if this.is_duel() && !Style::of(game).is_race {
            this.add_windows(game, live);
        }
        this
    }

    /// Each is the one whose cells lie in the fewest so far, and of those the most compact. It comes with its images.
    fn add_windows(&mut self, game: &Game, live: &[bool]) {
        let board = &game.variant.board;
        let near_each = neighborhoods(board, live);
        let mut candidates: Vec<_> = (0..2).flat_map(|side| near_each.iter().map(move |near| (side, near))).collect();
        let mut covered = [vec![0; self.cells], vec![0; self.cells]];
        let mut shapes = Vec::new();
        loop {
            let lack = |&(side, near): &(usize, &Vec<Cell>)| -> usize {
                near.iter().map(|cell| COVER.saturating_sub(covered[side][cell.index()])).sum()
            };
            let best = (0..candidates.len()).rev().max_by_key(|&place| lack(&candidates[place]));
            let Some(place) = best.filter(|&place| lack(&candidates[place]) > 0) else { return };
            let (side, near) = candidates.remove(place);
            let images = self.new_images(side, near);
            let has_room =
                |side| self.windows.iter().chain(&images).filter(|window| window.side == side).count() <= MOST_WINDOWS;
            if images.is_empty() || !has_room(0) || !has_room(1) {
                continue;
            }
            for window in &images {
                window.cells.iter().for_each(|&cell| covered[window.side][cell] += 1);
            }
            self.windows.extend(images);
            let offset =
                |&cell: &Cell| [0, 1].map(|axis| hundredths(board.point(cell)[axis] - board.point(near[0])[axis]));
            let shape = (side, near.iter().map(offset).collect::<Vec<_>>());
            if !shapes.contains(&shape) {
                shapes.push(shape.clone());
            }
            self.shapes.extend(shapes.iter().position(|known| *known == shape));
        }
    }

    /// The window on those cells and its images, with a new table. Those that it has already are left out.
    fn new_images(&self, side: usize, near: &[Cell]) -> Vec<Window> {
        let player = self.leaders().nth(side).unwrap_or_default();
        let mut images: Vec<Window> = Vec::new();
        for symmetry in &self.symmetries {
            let side = self.sides[symmetry.player(player).index()];
            let cells: Vec<_> = near.iter().map(|cell| symmetry.cells[cell.index()]).collect();
            let is_same = |known: &Window| known.side == side && cells.iter().all(|cell| known.cells.contains(cell));
            if !self.windows.iter().chain(&images).any(is_same) {
                images.push(Window { cells, side, table: self.shapes.len() });
            }
        }
        images
    }

    pub fn windows_of(&self, side: usize) -> impl Iterator<Item = &Window> {
        self.windows.iter().filter(move |window| window.side == side)
    }

    /// The features that a window sees, each with what it adds to the number of the pattern.
    pub fn digits<'a>(&'a self, window: &'a Window) -> impl Iterator<Item = (usize, i16)> + 'a {
        let pieces = self.piece_sides.iter().enumerate().filter_map(|(piece, side)| Some((piece, (*side)?)));
        pieces.flat_map(move |(piece, side)| {
            let digit = if side == window.side { 1 } else { 2 };
            window.cells.iter().zip(0..).map(move |(cell, power)| (piece * self.cells + cell, digit * 3i16.pow(power)))
        })
    }

    /// The first player of each side.
    pub fn leaders(&self) -> impl Iterator<Item = Player> + '_ {
        (0..).map_while(|side| self.sides.iter().position(|&own| own == side)).map(Player::new)
    }

    /// Whether a stored one can be used for the game without an index going astray.
    pub fn fits(&self, game: &Game) -> bool {
        let variant = &game.variant;
        let maps = |images: &[usize], count: usize| images.len() == count && images.iter().all(|&image| image < count);
        let fits_symmetry = |symmetry: &Symmetry| {
            maps(&symmetry.cells, self.cells)
                && maps(&symmetry.pieces, variant.pieces.len())
                && maps(&symmetry.players, variant.players.len())
                && maps(&symmetry.counters, variant.counters.len())
        };
        let fits_window = |window: &Window| {
            window.cells.len() <= WINDOW_CELLS
                && window.cells.iter().all(|&cell| cell < self.cells)
                && window.side < 2
                && window.table < self.shapes.len()
        };
        self.cells == variant.board.len()
            && self.sides == sides(game)
            && (1..=MOST_SYMMETRIES).contains(&self.symmetries.len())
            && self.symmetries.iter().all(fits_symmetry)
            && self.units.is_multiple_of(BLOCK)
            && self.hidden() <= 4 * HIDDEN_UNITS + BLOCK * self.symmetries.len()
            && self.piece_sides.len() == variant.pieces.len()
            && [0, 1].iter().all(|&side| self.windows_of(side).count() <= MOST_WINDOWS)
            && self.windows.iter().all(fits_window)
            && self.shapes.iter().all(|&shape| shape < self.shapes.len())
    }

    pub fn is_duel(&self) -> bool {
        self.sides.iter().max() == Some(&1)
    }

    pub fn hidden(&self) -> usize {
        self.units.saturating_mul(self.symmetries.len())
    }

    pub fn counters(&self) -> usize {
        self.symmetries[0].counters.len()
    }

    /// The features of pieces come first, then those of counters, and then one that every position has.
    pub fn piece_features(&self) -> usize {
        self.piece_sides.len() * self.cells
    }

    pub fn features(&self) -> usize {
        self.piece_features() + self.counters() * COUNTER_LEVELS + 1
    }

    #[inline]
    pub fn of_piece(&self, cell: Cell, piece: Piece) -> usize {
        piece.index() * self.cells + cell.index()
    }

    #[inline]
    pub fn of_counter(&self, counter: Counter, value: u32) -> usize {
        self.piece_features() + counter.index() * COUNTER_LEVELS + (value as usize).min(COUNTER_LEVELS - 1)
    }

    pub fn features_of<'a>(&'a self, position: &'a Position) -> impl Iterator<Item = usize> + 'a {
        let counters = position.counters().iter().enumerate();
        let counters = counters.map(|(index, &value)| self.of_counter(Counter::new(index), value));
        position.pieces().map(|(cell, piece)| self.of_piece(cell, piece)).chain(counters).chain([self.features() - 1])
    }

    pub fn image(&self, symmetry: &Symmetry, feature: usize) -> usize {
        match feature.checked_sub(self.piece_features()) {
            None => symmetry.pieces[feature / self.cells] * self.cells + symmetry.cells[feature % self.cells],
            Some(_) if feature + 1 == self.features() => feature,
            Some(rest) => {
                self.piece_features()
                    + symmetry.counters[rest / COUNTER_LEVELS] * COUNTER_LEVELS
                    + rest % COUNTER_LEVELS
            }
        }
    }

    /// Where a piece's own value on a cell is kept: under the least of its images. The counters' follow.
    pub fn value_slot(&self, feature: usize) -> usize {
        self.symmetries.iter().map(|symmetry| self.image(symmetry, feature)).min().unwrap_or(feature)
    }

    pub fn counter_slot(&self, counter: usize) -> usize {
        self.piece_features() + self.symmetries.iter().map(|symmetry| symmetry.counters[counter]).min().unwrap_or(0)
    }

    pub fn heads(&self) -> usize {
        self.sides.len().pow(2)
    }

    /// The number of the output that judges for a player's side, when `mover` is to move.
    #[inline]
    pub fn head(&self, mover: Player, player: Player) -> usize {
        mover.index() * self.sides.len() + self.sides[player.index()]
    }

    pub fn image_of_head(&self, symmetry: &Symmetry, mover: Player, player: Player) -> usize {
        self.head(symmetry.player(mover), symmetry.player(player))
    }
}
