//! The landings of chains that capture nothing, as whole sets of cells.

use super::bits::Bits;
use crate::{Board, Cell, Chain, Directions, Game, Jump, Lattice, Position, Span};

/// One way to find the landings of a single hop from each cell.
pub enum Hops<B> {
    /// Over one piece of any sort on a grid: the cell passed and the landing, `stride` of them to a cell. A chain
    /// keeps to every other row and column and so never passes its own origin, and all pieces can share the answers.
    Single { stride: usize, hops: Vec<(Cell, B)> },
    /// Over a run of any pieces on a grid. Reading order rises along four rays and falls along the other
    /// four, so the landing is the first or the last empty cell of the ray, unless that is a neighbour.
    Run(Vec<RunRays<B>>),
    /// Walks the rays.
    General,
}

pub struct RunRays<B> {
    rising: [B; 4],
    falling: [B; 4],
    neighbors: B,
}

impl<B: Bits> Hops<B> {
    pub fn new(game: &Game, directions: Directions, span: Span) -> Self {
        let board = &game.variant.board;
        let stride = board.cells().map(|cell| board.rays(cell, directions).count()).max().unwrap_or(0);
        match span {
            Span::UpTo(1) if board.lattice() != Lattice::Lines => {
                let of_cell = |cell| {
                    let rays = board.rays(cell, directions).filter(|ray| ray.cells.len() > 1);
                    let hops = rays.map(|ray| (ray.cells[0], B::only(ray.cells[1])));
                    hops.chain(std::iter::repeat((cell, B::EMPTY))).take(stride)
                };
                Self::Single { stride, hops: board.cells().flat_map(of_cell).collect() }
            }
            Span::UpTo(most) if board.lattice() != Lattice::Lines => {
                let of_cell = |cell| {
                    let rays = |rises: bool| {
                        let mut rays = board.rays(cell, directions).filter(move |ray| (ray.cells[0] > cell) == rises);
                        [(); 4].map(|()| B::of(rays.next().iter().flat_map(|ray| ray.cells).copied().take(most + 1)))
                    };
                    let neighbors = B::of(board.rays(cell, directions).map(|ray| ray.cells[0]));
                    RunRays { rising: rays(true), falling: rays(false), neighbors }
                };
                Self::Run(board.cells().map(of_cell).collect())
            }
            _ => Self::General,
        }
    }
}

/// The board as a moving piece finds it.
#[derive(Clone, Copy)]
pub struct Ground<'a, B> {
    pub board: &'a Board,
    pub position: &'a Position,
    /// Without the moving piece.
    pub held: B,
}

impl<B: Bits> Ground<'_, B> {
    /// Calls `visit` with the cells passed, the ray up to the landing and the heading of each hop from `cell`.
    #[inline]
    pub fn each_hop(&self, cell: Cell, jump: &Jump, mut visit: impl FnMut(&[Cell], &[Cell], u32)) {
        let may_pass = |&cell: &Cell| jump.passes.holds(self.position.at(cell));
        for ray in self.board.rays(cell, jump.directions) {
            if let Some((over, landings)) = jump.span.hop(ray.cells.len(), |i| self.held.contains(ray.cells[i]))
                && ray.cells[over.clone()].iter().all(may_pass)
            {
                landings.for_each(|landing| visit(&ray.cells[over.clone()], &ray.cells[..=landing], ray.heading));
            }
        }
    }

    /// The empty cells that a slide passes, and the pieces at which it stops.
    #[inline]
    pub fn slides(&self, from: Cell, directions: Directions) -> B {
        let mut cells = B::EMPTY;
        for ray in self.board.rays(from, directions) {
            for &cell in ray.cells {
                cells = cells | B::only(cell);
                if self.held.contains(cell) {
                    break;
                }
            }
        }
        cells
    }

    /// Every landing of a chain for which [`is_quiet`] holds.
    #[inline]
    pub fn quiet_landings(&self, from: Cell, jump: &Jump, hops: &Hops<B>, known: &mut KnownHops<B>) -> B {
        let (held, turns) = (self.held, jump.chain == Chain::Turning);
        match hops {
            _ if jump.chain == Chain::Straight => self.straight_landings(from, jump),
            Hops::Single { stride, hops } => {
                if std::mem::replace(&mut known.directions, jump.directions) != jump.directions {
                    known.forget();
                }
                flood(from, held, turns, |cell| {
                    if !known.cells.contains(cell) {
                        let hops = hops[cell.index() * stride..][..*stride].iter();
                        known.landings[cell.index()] =
                            hops.fold(B::EMPTY, |all, &(over, to)| all | to.when(self.position.at(over).is_some()));
                        known.cells.toggle(cell);
                    }
                    known.landings[cell.index()]
                })
            }
            Hops::Run(rays) => flood(from, held, turns, |cell| {
                let rays = &rays[cell.index()];
                let rising = rays.rising.iter().fold(B::EMPTY, |all, &ray| all | (ray & !held).first());
                rays.falling.iter().fold(rising, |all, &ray| all | (ray & !held).last()) & !rays.neighbors
            }),
            Hops::General => flood(from, held, turns, |cell| {
                let mut landings = B::EMPTY;
                self.each_hop(cell, jump, |_, way, _| landings = landings | B::only(way[way.len() - 1]));
                landings
            }),
        }
    }

    fn straight_landings(&self, from: Cell, jump: &Jump) -> B {
        let mut landings = B::EMPTY;
        self.each_hop(from, jump, |_, way, heading| {
            let (mut line, mut next) = (B::EMPTY, way.last().copied());
            while let Some(cell) = next.take().filter(|&cell| !line.contains(cell)) {
                line.toggle(cell);
                self.each_hop(cell, jump, |_, onward, along| {
                    if along == heading {
                        next = onward.last().copied();
                    }
                });
            }
            landings = landings | line;
        });
        landings
    }
}

/// Whether a chain captures nothing, and where it can go on depends on its cell alone or runs along one line.
pub fn is_quiet(jump: &Jump) -> bool {
    !jump.captures()
        && match jump.chain {
            Chain::Turning | Chain::Never => true,
            Chain::Straight => jump.span != Span::Flying,
            Chain::Onward => false,
        }
}

#[inline]
pub fn flood<B: Bits>(from: Cell, held: B, chains: bool, mut hop: impl FnMut(Cell) -> B) -> B {
    let mut open = !(held | B::only(from));
    let mut todo = hop(from) & open;
    let mut reached = todo;
    while chains && let Some(cell) = todo.pop_first() {
        open = open & !reached;
        let new = hop(cell) & open;
        (todo, reached) = (todo | new, reached | new);
    }
    reached
}

/// The landings of single hops from some `cells`, in the position at hand.
pub struct KnownHops<B> {
    directions: Directions,
    cells: B,
    landings: Vec<B>,
}

impl<B: Bits> KnownHops<B> {
    pub fn new(cells: usize) -> Self {
        Self { directions: Directions::NONE, cells: B::EMPTY, landings: vec![B::EMPTY; cells] }
    }

    #[inline]
    pub fn forget(&mut self) {
        self.cells = B::EMPTY;
    }
}
