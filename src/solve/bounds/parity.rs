//! What captures keep modulo 2. A move flips a set of cells between empty and held, so the start and a solved
//! position must differ by a sum of such sets.

use rustc_hash::FxHashSet;

use crate::Problem;
use crate::session::{Halt, Session};
use rules::{Cell, Pattern, Wanted, limits};

const MAX_SUMS: usize = 20_000;

type Flips = [u64; limits::CELLS / 64];

fn flips(cells: impl IntoIterator<Item = Cell>) -> Flips {
    let mut set = Flips::default();
    cells.into_iter().for_each(|cell| set[cell.index() / 64] ^= 1 << (cell.index() % 64));
    set
}

fn sum(a: &Flips, b: &Flips) -> Flips {
    std::array::from_fn(|word| a[word] ^ b[word])
}

#[derive(Clone)]
pub struct Parity {
    /// In echelon form, each with its leading cell.
    basis: Vec<(usize, Flips)>,
    /// What is left of the start once all that moves can flip is taken out.
    start: Flips,
}

impl Parity {
    pub fn new(problem: &Problem, session: &Session) -> Result<Self, Halt> {
        let mut this = Self { basis: Vec::new(), start: Flips::default() };
        for rule in problem.live.iter().flat_map(|&piece| problem.rules(piece)).collect::<FxHashSet<_>>() {
            let captures = rule.captures_by_hops();
            for from in problem.game.variant.board.cells().filter(|&cell| !problem.is_fixed(cell)) {
                session.tick(1)?;
                problem.each_possible(rule, from, |passed, to| {
                    this.allow(flips(passed.iter().copied().filter(|_| captures).chain([from, to])))
                });
            }
        }
        this.start = flips(problem.game.start.pieces().map(|(cell, _)| cell));
        Ok(this)
    }

    fn reduced(&self, set: Flips) -> Flips {
        self.basis
            .iter()
            .fold(set, |set, (lead, row)| if set[lead / 64] >> (lead % 64) & 1 == 1 { sum(&set, row) } else { set })
    }

    fn allow(&mut self, set: Flips) {
        let set = self.reduced(set);
        if let Some(word) = set.iter().position(|&bits| bits != 0) {
            self.basis.push((64 * word + set[word].trailing_zeros() as usize, set));
        }
    }

    pub fn allows_cells(&self, held: impl IntoIterator<Item = Cell>) -> bool {
        self.reduced(sum(&self.start, &flips(held))) == Flips::default()
    }

    pub fn allows(&self, aim: &Pattern) -> bool {
        let mut widened = self.clone();
        (0..aim.0.len())
            .map(Cell::new)
            .filter(|&cell| aim.at(cell) == Wanted::Anything)
            .for_each(|cell| widened.allow(flips([cell])));
        widened.allows_cells(aim.pieces().map(|(cell, _)| cell))
    }

    /// Whether some `count` of the `cells` cells could be the ones held. True also if that is too hard to tell.
    pub fn allows_count(&self, count: usize, cells: usize) -> bool {
        let mut sums = FxHashSet::from_iter([(0, self.reduced(self.start))]);
        for cell in (0..cells).map(Cell::new) {
            let rest = self.reduced(flips([cell]));
            let more: Vec<_> =
                sums.iter().filter(|(held, _)| *held < count).map(|(held, set)| (held + 1, sum(set, &rest))).collect();
            sums.extend(more);
            if sums.len() * cells > MAX_SUMS * 64 {
                return true;
            }
        }
        sums.contains(&(count, Flips::default()))
    }
}
