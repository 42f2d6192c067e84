//! Chooses the patterns: sectors of the board, each with a margin that it sees and does not own.

use std::f64::consts::TAU;

use super::pattern::Pattern;
use super::puzzle::{Cells, Pegs, cells_of};
use crate::bounds::closed_regions;
use rules::Cell;

/// The cells that a pattern sees beyond its own, at least.
const MARGIN: usize = 4;
/// With their images, there are at least so many partitions.
const VIEWS: usize = 2;
/// A share of a full turn that keeps the cuts off the board's own lines.
const SKEW: f64 = 0.01;

/// Ways to share the board among patterns that see `size` cells each.
pub fn partitions(pegs: &Pegs, size: usize, symmetries: usize) -> Vec<Vec<Pattern>> {
    let atoms = atoms(pegs);
    let sectors = (pegs.open.count_ones() as usize).div_ceil(size - MARGIN);
    let count = VIEWS.div_ceil(symmetries);
    let mut all = Vec::new();
    for turn in 0..count {
        let turn = (turn as f64 / count as f64 / sectors as f64 + SKEW) * TAU;
        let mut in_order = atoms.clone();
        in_order.sort_by(|&a, &b| {
            (bearing(pegs, a) + turn).rem_euclid(TAU).total_cmp(&(bearing(pegs, b) + turn).rem_euclid(TAU))
        });
        let patterns: Vec<_> =
            shared_out(&in_order, sectors).into_iter().map(|owned| widened(pegs, owned, size)).collect();
        if !all.contains(&patterns) {
            all.push(patterns);
        }
    }
    all
}

/// Merson regions of the start, which lose their worth if they are cut, and the other cells one by one.
fn atoms(pegs: &Pegs) -> Vec<Cells> {
    let mut left = pegs.open;
    let mut atoms = Vec::new();
    for region in closed_regions(pegs.problem) {
        if region & !(left & pegs.start) == 0 {
            atoms.push(region);
            left &= !region;
        }
    }
    atoms.extend(cells_of(left).map(|cell| 1 << cell));
    atoms
}

fn centre(pegs: &Pegs, cells: Cells) -> [f64; 2] {
    let point = |cell: u8| pegs.problem.game.variant.board.point(Cell::new(cell.into()));
    [0, 1].map(|axis| cells_of(cells).map(|cell| point(cell)[axis]).sum::<f64>() / f64::from(cells.count_ones()))
}

/// From the middle of the board.
fn bearing(pegs: &Pegs, cells: Cells) -> f64 {
    let (middle, own) = (centre(pegs, pegs.open), centre(pegs, cells));
    (own[1] - middle[1]).atan2(own[0] - middle[0])
}

/// In runs with about as many cells each.
fn shared_out(atoms: &[Cells], parts: usize) -> Vec<Cells> {
    let total: usize = atoms.iter().map(|atom| atom.count_ones() as usize).sum();
    let (mut shares, mut before) = (vec![0; parts], 0);
    for atom in atoms {
        let size = atom.count_ones() as usize;
        shares[(2 * before + size) * parts / (2 * total)] |= atom;
        before += size;
    }
    shares.retain(|&share| share != 0);
    shares
}

/// Adds the cells that most hops tie to those seen so far.
fn widened(pegs: &Pegs, owned: Cells, size: usize) -> Pattern {
    let mut seen = cells_of(owned).take(size).map(|cell| 1 << cell).sum::<Cells>();
    while (seen.count_ones() as usize) < size {
        let ties = |&cell: &u8| {
            let through = pegs.hops.iter().map(|hop| hop.cells()).filter(|cells| cells >> cell & 1 == 1);
            through.map(|cells| (cells & seen).count_ones().pow(2) + (cells & owned).count_ones()).sum::<u32>()
        };
        let Some(cell) = cells_of(pegs.open & !seen).max_by_key(ties) else { break };
        seen |= 1 << cell;
    }
    // Where each hop is a move, their number is known, and a table only tells what is lost.
    Pattern { seen, owned: if pegs.chains { owned & seen } else { 0 } }
}
