//! How far pieces are from their camp, ignoring the other pieces.

use std::collections::VecDeque;

use smallvec::{SmallVec, smallvec};

use super::{Cell, Game, Lattice, Motion, Piece, Player, Position, Variant};

pub const UNREACHABLE: u16 = u16::MAX;

/// For each piece and each camp cell that asks for it, the steps from every cell to that one.
pub struct Distances {
    to_camp_cells: Vec<Vec<Vec<u16>>>,
}

impl Distances {
    pub(super) fn new(game: &Game) -> Self {
        let of_piece = |piece| {
            let mut camp = game.camp_picture().pieces().filter(|&(_, wanted)| wanted == piece).peekable();
            let previous = if camp.peek().is_some() { game.variant.previous_cells(piece) } else { Vec::new() };
            camp.map(|(cell, _)| Self::spread(&previous, [cell])).collect()
        };
        Self { to_camp_cells: game.variant.all_pieces().map(of_piece).collect() }
    }

    /// The fewest links from any of `sources` to each cell.
    pub fn spread(links: &[Vec<Cell>], sources: impl IntoIterator<Item = Cell>) -> Vec<u16> {
        let mut steps = vec![UNREACHABLE; links.len()];
        let mut queue: VecDeque<_> = sources.into_iter().collect();
        queue.iter().for_each(|cell| steps[cell.index()] = 0);
        while let Some(cell) = queue.pop_front() {
            for &next in &links[cell.index()] {
                if steps[next.index()] == UNREACHABLE {
                    steps[next.index()] = steps[cell.index()] + 1;
                    queue.push_back(next);
                }
            }
        }
        steps
    }

    pub fn to_camp_cells(&self, piece: Piece) -> &[Vec<u16>] {
        &self.to_camp_cells[piece.index()]
    }

    /// The least total of steps that fills each camp cell with a different fitting piece; `None` if none does.
    pub fn total(&self, variant: &Variant, position: &Position, player: Player) -> Option<u32> {
        let own = variant.all_pieces().filter(|&piece| variant.owns(player, piece));
        own.map(|piece| {
            let held = position.pieces().filter(|&(_, held)| held == piece);
            let cells: SmallVec<[Cell; 32]> = held.map(|(cell, _)| cell).collect();
            cheapest_assignment(self.to_camp_cells(piece), &cells)
        })
        .sum()
    }
}

impl Variant {
    /// A smooth guess at each cell's steps to `camp`, for steering a search: no cell outside scores better than one
    /// inside. `fields` has the exact steps to each camp cell.
    pub fn remoteness(&self, piece: Piece, camp: &[Cell], fields: &[Vec<u16>]) -> Vec<f64> {
        let board = &self.board;
        let is_grid = board.lattice() != Lattice::Lines
            && !self.all_rules(piece).any(|rule| matches!(rule.motion, Motion::Leap(..)));
        let to_one = |cell: Cell, (&to, field): (&Cell, &Vec<u16>)| {
            let by_steps = f64::from(field[cell.index()]).min(board.len() as f64);
            // Steps alone cannot tell the middle of a ring of cells from its corners.
            if is_grid { (by_steps + board.apart(cell, board.point(to))) / 2.0 } else { by_steps }
        };
        let mean = |cell| camp.iter().zip(fields).map(|end| to_one(cell, end)).sum::<f64>() / camp.len().max(1) as f64;
        let edge = camp.iter().map(|&cell| mean(cell)).fold(0.0, f64::max);
        board.cells().map(|cell| if camp.contains(&cell) { mean(cell) } else { mean(cell).max(edge) }).collect()
    }

    /// For each cell, the cells from which it is the next one along a direction that the piece's rules use.
    pub fn previous_cells(&self, piece: Piece) -> Vec<Vec<Cell>> {
        let reversed: Vec<_> = self.all_rules(piece).map(|rule| rule.reversed()).collect();
        let of_cell = |cell| {
            let mut cells: Vec<_> = reversed.iter().flat_map(|rule| rule.next_cells(&self.board, cell)).collect();
            cells.sort_unstable();
            cells.dedup();
            cells
        };
        self.board.cells().map(of_cell).collect()
    }
}

/// The Hungarian method: each row takes a different one of `cells`, along shortest augmenting paths.
pub fn cheapest_assignment(rows: &[Vec<u16>], cells: &[Cell]) -> Option<u32> {
    const FREE: usize = usize::MAX;
    const FAR: i32 = 1 << 28;
    if rows.len() > cells.len() {
        return None;
    }
    let cost = |row: usize, column: usize| rows[row][cells[column].index()];
    let mut row_price: SmallVec<[i32; 32]> = smallvec![0; rows.len()];
    let mut column_price: SmallVec<[i32; 32]> = smallvec![0; cells.len()];
    let mut taker: SmallVec<[usize; 32]> = smallvec![FREE; cells.len()];
    for new_row in 0..rows.len() {
        // For each column: its slack, the column it was reached from, and whether it is in the tree.
        let mut columns: SmallVec<[(i32, usize, bool); 32]> = smallvec![(FAR, FREE, false); cells.len()];
        let (mut row, mut via) = (new_row, FREE);
        while row != FREE {
            let (mut least, mut nearest) = (FAR / 2, FREE);
            for (column, (slack, from, _)) in columns.iter_mut().enumerate().filter(|(_, column)| !column.2) {
                let reduced = i32::from(cost(row, column)) - row_price[row] - column_price[column];
                if reduced < *slack && cost(row, column) != UNREACHABLE {
                    (*slack, *from) = (reduced, via);
                }
                if *slack < least || (*slack == least && taker[column] == FREE) {
                    (least, nearest) = (*slack, column);
                }
            }
            if nearest == FREE {
                return None;
            }
            row_price[new_row] += least;
            for (column, (slack, _, is_in_tree)) in columns.iter_mut().enumerate() {
                if *is_in_tree {
                    row_price[taker[column]] += least;
                    column_price[column] -= least;
                } else {
                    *slack -= least;
                }
            }
            columns[nearest].2 = true;
            (row, via) = (taker[nearest], nearest);
        }
        while via != FREE {
            let from = columns[via].1;
            taker[via] = if from == FREE { new_row } else { taker[from] };
            via = from;
        }
    }
    let taken = taker.iter().enumerate().filter(|&(_, &row)| row != FREE);
    Some(taken.map(|(column, &row)| u32::from(cost(row, column))).sum())
}
