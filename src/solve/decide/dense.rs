//! Numbers every arrangement of the pieces without gaps, so that a position costs two bytes and no key.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::DecideError;
use super::retrograde::{BLOCK, Numbering, Slot};
use budget::{Control, in_parallel};
use rules::fast::{MoveList, Stepper, Tables};
use rules::{Cell, Game, Piece, Player, Position, RulesError};

pub const MAX_CELLS: usize = 128;

/// The pieces of one symbol: a choice among the cells that the earlier symbols leave.
struct Group {
    piece: Piece,
    count: usize,
    cells: usize,
    choices: usize,
}

pub struct Dense {
    tables: Arc<Tables>,
    groups: Vec<Group>,
    /// `binomials[k][n]` is n choose k.
    binomials: Vec<Vec<usize>>,
    pub positions: usize,
}

fn counts(game: &Game) -> impl Iterator<Item = (Piece, usize)> + '_ {
    game.variant.all_pieces().map(|piece| (piece, game.start.count(piece))).filter(|&(_, count)| count > 0)
}

/// The arrangements of the start's pieces, with either player to move. As a power of ten, since it can be vast.
pub fn log_size(game: &Game) -> f64 {
    let alike = counts(game).flat_map(|(_, count)| 1..=count).enumerate();
    2f64.log10()
        + alike.map(|(placed, alike)| ((game.variant.board.len() - placed) as f64 / alike as f64).log10()).sum::<f64>()
}

impl Dense {
    /// The game must be small enough, and have no captures or filter.
    pub fn new(game: &Game) -> Self {
        let mut cells = game.variant.board.len();
        let mut binomials = vec![vec![1usize; cells + 1]];
        for _ in 0..counts(game).map(|(_, count)| count).max().unwrap_or(0) {
            let sums = binomials[binomials.len() - 1]
                .iter()
                .scan(0usize, |sum, &above| Some(std::mem::replace(sum, sum.saturating_add(above))));
            binomials.push(sums.collect());
        }
        let group = |(piece, count): (Piece, usize)| {
            cells -= count;
            Group { piece, count, cells: cells + count, choices: binomials[count][cells + count] }
        };
        let groups: Vec<_> = counts(game).map(group).collect();
        Self {
            tables: Tables::new(game),
            positions: 2 * groups.iter().map(|group| group.choices).product::<usize>(),
            groups,
            binomials,
        }
    }

    /// `cells` has each group's cells in turn, sorted within the group.
    #[inline]
    fn index(&self, cells: &[u8], to_move: usize) -> usize {
        let (mut index, mut first) = (to_move, 0);
        for group in &self.groups {
            index *= group.choices;
            for (binomials, &cell) in self.binomials[1..].iter().zip(&cells[first..first + group.count]) {
                index +=
                    binomials[usize::from(cell) - cells[..first].iter().filter(|&&earlier| earlier < cell).count()];
            }
            first += group.count;
        }
        index
    }

    pub fn index_of(&self, position: &Position) -> usize {
        let of_group =
            |piece| position.pieces().filter(move |&(_, held)| held == piece).map(|(cell, _)| cell.index() as u8);
        let cells: Vec<_> = self.groups.iter().flat_map(|group| of_group(group.piece)).collect();
        self.index(&cells, position.to_move.map_or(0, Player::index))
    }

    #[inline]
    fn load(&self, mut index: usize, scratch: &mut Scratch) {
        let Scratch { stepper, cells, .. } = scratch;
        let mut end = cells.len();
        for group in self.groups.iter().rev() {
            let mut rest = index % group.choices;
            (index, end) = (index / group.choices, end - group.count);
            for place in (0..group.count).rev() {
                let binomials = &self.binomials[place + 1][..group.cells];
                let chosen = binomials.partition_point(|&binomial| binomial <= rest) - 1;
                (cells[end + place], rest) = (chosen as u8, rest - binomials[chosen]);
            }
            // The later groups chose among the cells that this one leaves.
            let (own, later) = cells[end..].split_at_mut(group.count);
            own.iter().for_each(|&taken| later.iter_mut().for_each(|cell| *cell += u8::from(*cell >= taken)));
        }
        stepper.reset(Some(Player::new(index)));
        let pieces = self.groups.iter().flat_map(|group| std::iter::repeat_n(group.piece, group.count));
        cells.iter().zip(pieces).for_each(|(&cell, piece)| stepper.put(Cell::new(cell.into()), piece));
    }

    pub fn slots(&self, control: Control) -> Result<Vec<Slot>, DecideError> {
        let (slots, done) =
            (std::iter::repeat_with(Slot::default).take(self.positions).collect::<Vec<_>>(), AtomicUsize::new(0));
        in_parallel(control.threads, slots.chunks(BLOCK).enumerate(), |blocks| {
            let mut scratch = self.scratch();
            for (block, slots) in blocks {
                for (offset, slot) in slots.iter().enumerate() {
                    control.check()?;
                    self.load(block * BLOCK + offset, &mut scratch);
                    slot.start(&mut scratch.stepper, None, &mut scratch.list)?;
                }
                (control.progress)("counting moves", done.fetch_add(BLOCK, Relaxed) as f32 / self.positions as f32);
            }
            Ok::<_, DecideError>(())
        })?;
        Ok(slots)
    }
}

pub struct Scratch {
    stepper: Stepper,
    list: MoveList,
    cells: Vec<u8>,
    moved: Vec<u8>,
}

impl Numbering for Dense {
    type Scratch = Scratch;

    fn scratch(&self) -> Scratch {
        let cells = vec![0; self.groups.iter().map(|group| group.count).sum()];
        Scratch { stepper: Stepper::new(&self.tables), list: MoveList::default(), moved: cells.clone(), cells }
    }

    #[inline]
    fn parents(&self, index: usize, scratch: &mut Scratch, parents: &mut Vec<usize>) -> Result<Player, RulesError> {
        self.load(index, scratch);
        let Scratch { stepper, list, cells, moved } = scratch;
        let mover = usize::from(index < self.positions / 2);
        stepper.moves_back(list)?;
        for found in &list.moves {
            moved.copy_from_slice(cells);
            if let Some((piece, from, to)) = found.travel() {
                let (from, to) = (from.index() as u8, to.index() as u8);
                moved.iter_mut().for_each(|cell| *cell = if *cell == from { to } else { *cell });
                let mut first = 0;
                for group in &self.groups {
                    if group.piece == piece {
                        resort(&mut moved[first..first + group.count]);
                    }
                    first += group.count;
                }
            }
            parents.push(self.index(moved, mover));
        }
        Ok(stepper.game().side_leader(Player::new(mover)))
    }
}

/// Sorts a list in which one item is out of place, without branches.
#[inline]
fn resort(cells: &mut [u8]) {
    for place in (1..cells.len()).chain((1..cells.len().saturating_sub(1)).rev()) {
        (cells[place - 1], cells[place]) = (cells[place - 1].min(cells[place]), cells[place - 1].max(cells[place]));
    }
}
