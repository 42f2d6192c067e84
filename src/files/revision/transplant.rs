//! Moves groups of cells over to another board. Each keeps its shape as far as it can, and its place between the edges.

use std::collections::BTreeMap;

use rules::{Board, Cell, Lattice, Pattern, Variant, Wanted, bounds};

/// How full a board may become by shrinking, unless it was fuller before.
const MOST_FILLED: f64 = 0.7;

type Spot = [f64; 2];

/// Each cell's column and row, counted from 0, so that they mean the same on every lattice.
struct Map {
    spots: Vec<Spot>,
    extent: Spot,
}

impl Map {
    fn of(board: &Board) -> Self {
        let gaps =
            board.cells().flat_map(|a| board.neighbors(a).into_iter().map(move |b| board.apart(a, board.point(b))));
        let unit = gaps.filter(|&gap| gap > 0.0).reduce(f64::min).unwrap_or(1.0);
        let spot = |cell| match board.place(cell) {
            Some((x, y)) if board.lattice() == Lattice::Square => [f64::from(x), f64::from(y)],
            Some((x, y)) => [f64::from(x) / 2.0, f64::from(y)],
            None => board.point(cell).map(|part| part / unit),
        };
        let spots: Vec<_> = board.cells().map(spot).collect();
        let (low, high) = bounds(&spots);
        let spots = spots.iter().map(|spot| [spot[0] - low[0], spot[1] - low[1]]).collect();
        Self { spots, extent: [high[0] - low[0], high[1] - low[1]] }
    }

    fn gap(&self, cell: Cell, [x, y]: Spot) -> f64 {
        (self.spots[cell.index()][0] - x).hypot(self.spots[cell.index()][1] - y)
    }
}

/// A cell of the old board, and where it would like to be on the new one.
struct Migrant {
    cell: Cell,
    target: Spot,
    /// Towards its group's own edge.
    outward: Spot,
    /// From that edge. Those at the back choose first, and those in front are the first to be left out.
    depth: f64,
}

pub struct Transplant<'a> {
    old: &'a Board,
    new: &'a Board,
    from: Map,
    to: Map,
}

impl<'a> Transplant<'a> {
    pub fn new(old: &'a Board, new: &'a Board) -> Self {
        Self { old, new, from: Map::of(old), to: Map::of(new) }
    }

    /// Back ones first.
    fn migrants(&self, group: &[Cell]) -> Vec<Migrant> {
        let spots: Vec<_> = group.iter().map(|cell| self.from.spots[cell.index()]).collect();
        let (low, high) = bounds(&spots);
        let span = [0, 1].map(|axis| high[axis] - low[axis]);
        // How much of the free room lies before the group.
        let share = [0, 1].map(|axis| {
            let room = self.from.extent[axis] - span[axis];
            if room > 0.01 { low[axis] / room } else { 0.5 }
        });
        let outward = share.map(|share| 2.0 * share - 1.0);
        let migrant = |(&cell, spot): (&Cell, &Spot)| Migrant {
            cell,
            target: [0, 1].map(|axis| spot[axis] - low[axis] + share[axis] * (self.to.extent[axis] - span[axis])),
            outward,
            depth: (0..2)
                .map(|axis| {
                    outward[axis].abs()
                        * if outward[axis] < 0.0 { spot[axis] - low[axis] } else { high[axis] - spot[axis] }
                })
                .sum(),
        };
        let mut migrants: Vec<_> = group.iter().zip(&spots).map(migrant).collect();
        let misfit =
            |one: &Migrant| self.new.cells().map(|cell| self.to.gap(cell, one.target)).fold(f64::MAX, f64::min);
        migrants.sort_by_cached_key(|one| [one.depth, misfit(one)].map(|value| (100.0 * value).round() as i64));
        migrants
    }

    /// Of two that are as near, the one further out.
    fn nearest(&self, migrant: &Migrant, is_free: impl Fn(Cell) -> bool) -> Option<Cell> {
        let cost = |cell: Cell| {
            let [x, y] = self.to.spots[cell.index()];
            self.to.gap(cell, migrant.target) - 0.45 * (x * migrant.outward[0] + y * migrant.outward[1])
        };
        self.new.cells().filter(|&cell| is_free(cell)).min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
    }

    pub fn cells(&self, group: &[Cell]) -> Vec<Cell> {
        let mut moved = Vec::new();
        for migrant in self.migrants(group) {
            moved.extend(self.nearest(&migrant, |cell| !moved.contains(&cell)));
        }
        moved.sort_unstable();
        moved
    }

    /// Armies that were each other's images stay so. `is_wanted` may leave out a piece that there is room for.
    pub fn picture(&self, variant: &Variant, old: &Pattern, mut is_wanted: impl FnMut(Wanted) -> bool) -> Pattern {
        let blank = if old.0.contains(&Wanted::Anything) { Wanted::Anything } else { Wanted::Empty };
        let mut armies: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
        for cell in self.old.cells().filter(|&cell| old.at(cell) != blank) {
            armies.entry(old.at(cell).piece().map(|piece| variant.owner(piece))).or_default().push(cell);
        }
        let count: usize = armies.values().map(Vec::len).sum();
        let room = (count as f64 / self.old.len() as f64).max(MOST_FILLED) * self.new.len() as f64;
        let kept = |army: &[Cell]| ((army.len() as f64 * room / count as f64 + 1e-6) as usize).clamp(1, army.len());
        // The armies take turns, so that none gets all the good cells.
        let mut queue = Vec::new();
        for army in armies.values() {
            queue.extend(self.migrants(army).into_iter().take(kept(army)).enumerate());
        }
        queue.sort_by_key(|(place, _)| *place);

        let is_held = |cell| old.at(cell) != blank;
        let is_symmetric = armies.len() > 1
            && self.new.survives_half_turn()
            && self
                .old
                .cells()
                .all(|cell| self.old.opposite(cell).is_some_and(|image| is_held(image) == is_held(cell)));
        let mut left: BTreeMap<_, _> = armies.iter().map(|(owner, army)| (*owner, kept(army))).collect();
        let mut new = vec![blank; self.new.len()];
        let mut moved = vec![false; self.old.len()];
        for (_, migrant) in queue {
            let image = self.old.opposite(migrant.cell).filter(|&image| is_symmetric && image != migrant.cell);
            let is_free = |cell: Cell| new[cell.index()] == blank;
            let has_free_image = |cell| self.new.opposite(cell).is_some_and(|image| image != cell && is_free(image));
            let Some(cell) = self.nearest(&migrant, |cell| is_free(cell) && (image.is_none() || has_free_image(cell)))
            else {
                continue;
            };
            for (from, to) in std::iter::once((migrant.cell, cell)).chain(image.zip(self.new.opposite(cell))) {
                let left = left.entry(old.at(from).piece().map(|piece| variant.owner(piece))).or_default();
                if !moved[from.index()] && *left > 0 && is_wanted(old.at(from)) {
                    new[to.index()] = old.at(from);
                    *left -= 1;
                }
                moved[from.index()] = true;
            }
        }
        Pattern(new.into())
    }
}
