//! A lower bound from counts per level. Forget where on its level (a row or a diagonal) each piece stands, and
//! solve that small puzzle exactly: every real move is a move of it, so it never takes more moves than the real one.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::level_plan::{LevelPlan, MAX_CLASSES, MAX_LEVELS, spreads};
use super::{Estimate, NEVER};
use crate::Problem;
use crate::session::{Halt, Lease, Session};
use crate::state::{Reader, StateError, Writer};
use budget::in_parallel;
use rules::{Cell, Pattern, Piece, Position, Wanted};

const UNSEEN: u8 = u8::MAX;
const ENTRIES_PER_TASK: usize = 1 << 14;
const TO_GOAL: usize = 0;
const FROM_START: usize = 1;
const FILLED: usize = 2;

type Counts = [[u8; MAX_LEVELS]; MAX_CLASSES];

/// What one class can do from one level.
#[derive(Clone, Default)]
struct Exits {
    /// The levels reached by moves that pass nothing.
    walks: u32,
    /// The levels that must hold a piece, and the level reached.
    hops: Vec<(u32, u32)>,
}

/// One entry's index, and how moving a piece between levels changes it.
#[derive(Clone, Default)]
pub struct Place {
    index: isize,
    /// By class and level; a move changes the index by the difference of two of these.
    rising: [[isize; MAX_LEVELS]; MAX_CLASSES],
    falling: [[isize; MAX_LEVELS]; MAX_CLASSES],
}

impl Place {
    #[inline]
    fn moved(&self, class: usize, from: usize, to: usize) -> usize {
        let sums = if to > from { &self.rising } else { &self.falling };
        let sums = &sums[class % MAX_CLASSES];
        (self.index + sums[to % MAX_LEVELS] - sums[from % MAX_LEVELS]) as usize
    }
}

pub struct LevelTable<'a> {
    pub plan: LevelPlan,
    /// By class, level and one more than the pieces up to that level: that level's term of the index.
    terms: Vec<Vec<Vec<isize>>>,
    /// Each class's stride and number of spreads.
    digits: Vec<(usize, usize)>,
    capacity: [usize; MAX_LEVELS],
    chains: bool,
    entries: Vec<[AtomicU8; 2]>,
    /// The side that is being filled, and the depth to go on from once it is seeded.
    side: usize,
    depth: Option<u8>,
    _lease: Lease<'a>,
}

impl<'a> LevelTable<'a> {
    /// It gives no bounds until it is filled.
    pub fn new(problem: &Problem, plan: LevelPlan, session: &'a Session) -> Result<Self, Halt> {
        let lease = session.lease();
        lease.take(2 * plan.entries)?;
        let (mut terms, mut digits, mut stride) = (Vec::new(), Vec::new(), 1);
        for &pieces in &plan.classes {
            let term = |level: usize, below: usize| {
                if below == 0 { 0 } else { spreads(below - 1, level + 2) as isize * stride as isize }
            };
            let of_level = |level| (0..pieces + 3).map(|shifted| term(level, shifted.saturating_sub(1))).collect();
            terms.push((0..plan.levels - 1).map(of_level).collect());
            digits.push((stride, spreads(pieces, plan.levels) as usize));
            stride *= spreads(pieces, plan.levels) as usize;
        }
        let mut capacity = [0; MAX_LEVELS];
        problem
            .game
            .variant
            .board
            .cells()
            .filter(|&cell| !problem.is_fixed(cell))
            .for_each(|cell| capacity[plan.level(cell)] += 1);
        let chains = problem.live.iter().any(|&piece| problem.jumps(piece).any(|jump| problem.chains(jump)));
        let entries = std::iter::repeat_with(|| [UNSEEN; 2].map(AtomicU8::new)).take(plan.entries).collect();
        Ok(Self { plan, terms, digits, capacity, chains, entries, side: TO_GOAL, depth: None, _lease: lease })
    }

    /// Does the next piece of a breadth-first search from each end, and returns whether the table is full. A piece that
    /// was broken off can be done again. With `is_time_symmetric`, turning the levels upside down swaps the start and
    /// the goal.
    pub fn fill_on(&mut self, problem: &Problem, is_time_symmetric: bool, session: &Session) -> Result<bool, Halt> {
        let seed = |position: &Position| {
            let live = position.pieces().filter(|&(cell, _)| !problem.is_fixed(cell));
            self.entries[self.index(&self.counts(live))][self.side].store(0, Relaxed);
        };
        let goes_on = match (self.side, self.depth, &problem.targets) {
            (FILLED, ..) => return Ok(true),
            (side, Some(depth), _) => self.spread(side, depth, &self.exits(problem, side == TO_GOAL), session)?,
            (TO_GOAL, None, Some(targets)) => {
                targets.iter().for_each(seed);
                true
            }
            (TO_GOAL, None, None) => {
                self.seed_aims(problem, session)?;
                true
            }
            _ if is_time_symmetric => {
                self.copy_upside_down(session)?;
                false
            }
            (_, None, Some(_)) => {
                seed(&problem.game.start);
                true
            }
            (_, None, None) => false,
        };
        self.depth = goes_on.then(|| self.depth.map_or(0, |depth| depth + 1));
        self.side += usize::from(!goes_on);
        Ok(self.side == FILLED)
    }

    pub fn write(&self, writer: &mut Writer) -> Result<(), StateError> {
        writer.value(self.side)?;
        writer.value(self.depth)?;
        self.entries.iter().flatten().try_for_each(|entry| writer.value(entry.load(Relaxed)))
    }

    pub fn read(&mut self, reader: &mut Reader) -> Result<(), StateError> {
        self.side = reader.value()?;
        self.depth = reader.value()?;
        for entry in self.entries.iter_mut().flatten() {
            *entry.get_mut() = reader.value()?;
        }
        Ok(())
    }

    fn exits(&self, problem: &Problem, backward: bool) -> Vec<Vec<Exits>> {
        let mut all = vec![vec![Exits::default(); self.plan.levels]; self.plan.classes.len()];
        let bit = |cell: Cell| 1u32 << self.plan.level(cell);
        for &piece in &problem.live {
            for rule in problem.rules(piece).iter().map(|rule| if backward { rule.reversed() } else { rule.clone() }) {
                for from in problem.game.variant.board.cells().filter(|&cell| !problem.is_fixed(cell)) {
                    let exits = &mut all[self.plan.class_of[piece.index()]][self.plan.level(from)];
                    problem.each_possible(&rule, from, |passed, to| {
                        let needed = passed
                            .iter()
                            .filter(|&&cell| !problem.is_fixed(cell))
                            .fold(0, |all, &cell| all | bit(cell));
                        let is_covered = |&(known, landing): &(u32, u32)| landing == bit(to) && known & !needed == 0;
                        if passed.is_empty() {
                            exits.walks |= bit(to);
                        } else if bit(to) != bit(from) && !exits.hops.iter().any(is_covered) {
                            exits.hops.retain(|&(known, landing)| landing != bit(to) || needed & !known != 0);
                            exits.hops.push((needed, bit(to)));
                        }
                    });
                }
            }
        }
        all
    }

    /// Runs `visit` on every entry, on all threads. It returns how many of them it worked on.
    fn each_entry(
        &self,
        session: &Session,
        visit: impl Fn(std::ops::Range<usize>) -> usize + Sync,
    ) -> Result<usize, Halt> {
        let totals =
            in_parallel(session.request.threads, (0..self.entries.len()).step_by(ENTRIES_PER_TASK), |firsts| {
                let mut total = 0;
                for first in firsts {
                    let worked = visit(first..(first + ENTRIES_PER_TASK).min(self.entries.len()));
                    total += worked;
                    session.tick(worked / 4)?;
                }
                Ok::<_, Halt>(total)
            });
        Ok(totals?.into_iter().sum())
    }

    /// Marks the entries that have, on each level, the pieces and the room that some aim asks for.
    fn seed_aims(&self, problem: &Problem, session: &Session) -> Result<(), Halt> {
        let asked = |aim: &Pattern| {
            let mut room = self.capacity;
            let emptied = problem
                .game
                .variant
                .board
                .cells()
                .filter(|&cell| aim.at(cell) == Wanted::Empty && !problem.is_fixed(cell));
            emptied.for_each(|cell| room[self.plan.level(cell)] -= 1);
            (self.counts(aim.pieces().filter(|(_, piece)| problem.live.contains(piece))), room)
        };
        let mut asked: Vec<_> = problem.aims.iter().flatten().map(asked).collect();
        asked.sort_unstable();
        asked.dedup();
        let meets = |counts: &Counts, (least, room): &(Counts, [usize; MAX_LEVELS])| {
            (0..self.plan.levels).all(|level| {
                counts.iter().zip(least).all(|(held, least)| held[level] >= least[level])
                    && held_on(counts, level) <= room[level]
            })
        };
        let visit = |range: std::ops::Range<usize>| {
            for index in
                range.clone().take_while(|index| asked.len() < 100 || index % 64 > 0 || !session.clock().is_up())
            {
                let counts = self.counts_at(index);
                if asked.iter().any(|asked| meets(&counts, asked)) {
                    self.entries[index][TO_GOAL].store(0, Relaxed);
                }
            }
            range.len()
        };
        self.each_entry(session, visit).map(drop)
    }

    /// Marks the neighbours of the entries at `depth`, and returns whether there were any such entries. Depths past the
    /// largest byte stay at it, which is still a bound.
    fn spread(&self, side: usize, depth: u8, exits: &[Vec<Exits>], session: &Session) -> Result<bool, Halt> {
        if depth == UNSEEN - 1 {
            self.entries.iter().for_each(|entry| _ = entry[side].fetch_min(depth, Relaxed));
            return Ok(false);
        }
        let expanded = self.each_entry(session, |range| {
            let mut place = Place::default();
            let at_depth =
                self.entries[range.clone()].iter().zip(range).filter(|(entry, _)| entry[side].load(Relaxed) == depth);
            let expand = |(_, index)| {
                self.each_neighbor(&self.counts_at(index), exits, &mut place, |neighbor| {
                    let entry = &self.entries[neighbor][side];
                    if entry.load(Relaxed) == UNSEEN {
                        entry.store(depth + 1, Relaxed);
                    }
                });
            };
            at_depth.map(expand).count()
        })?;
        Ok(expanded > 0)
    }

    #[inline]
    fn each_neighbor(&self, counts: &Counts, exits: &[Vec<Exits>], place: &mut Place, mut visit: impl FnMut(usize)) {
        self.locate_counts(counts, place);
        let (mut held, mut alone, mut open) = (0u32, 0u32, 0u32);
        for level in 0..self.plan.levels {
            let pieces = held_on(counts, level);
            held |= u32::from(pieces > 0) << level;
            alone |= u32::from(pieces == 1) << level;
            open |= u32::from(pieces < self.capacity[level]) << level;
        }
        for (class, exits) in exits.iter().enumerate() {
            for from in bits(held).filter(|&level| counts[class][level] > 0) {
                let (missing, open) = (!held | alone & 1 << from, open & !(1 << from));
                let hops = |level: usize| {
                    exits[level]
                        .hops
                        .iter()
                        .fold(0, |all, &(needed, to)| all | if needed & missing == 0 { to } else { 0 })
                };
                let mut reached = hops(from) & open;
                let mut todo = if self.chains { reached } else { 0 };
                while todo != 0 {
                    let new = hops(todo.trailing_zeros() as usize) & open & !reached;
                    (todo, reached) = (todo & (todo - 1) | new, reached | new);
                }
                bits(reached | exits[from].walks & open).for_each(|to| visit(place.moved(class, from, to)));
            }
        }
    }

    fn copy_upside_down(&self, session: &Session) -> Result<(), Halt> {
        let copy = |range: std::ops::Range<usize>| {
            let mut copied = 0;
            for index in range.filter(|&index| self.entries[index][TO_GOAL].load(Relaxed) != UNSEEN) {
                let mut counts = self.counts_at(index);
                counts[..self.digits.len()].iter_mut().for_each(|class| class[..self.plan.levels].reverse());
                self.entries[self.index(&counts)][FROM_START]
                    .store(self.entries[index][TO_GOAL].load(Relaxed), Relaxed);
                copied += 1;
            }
            copied / 4
        };
        self.each_entry(session, copy).map(drop)
    }

    #[inline]
    fn counts(&self, live: impl Iterator<Item = (Cell, Piece)>) -> Counts {
        let mut counts = Counts::default();
        for (cell, piece) in live {
            let count = &mut counts[self.plan.class_of[piece.index()]][self.plan.level(cell)];
            *count = count.saturating_add(1);
        }
        counts
    }

    /// A class's running totals of pieces are a combination, ranked in the combinatorial number system.
    #[inline]
    fn index(&self, counts: &Counts) -> usize {
        let of_class = |(terms, counts): (&Vec<Vec<isize>>, &[u8; MAX_LEVELS])| {
            let add = |(index, below), (terms, &count): (&Vec<isize>, &u8)| {
                (index + terms[below + usize::from(count)], below + usize::from(count))
            };
            terms.iter().zip(counts).fold((0, 1), add).0
        };
        self.terms.iter().zip(counts).map(of_class).sum::<isize>() as usize
    }

    #[inline]
    fn counts_at(&self, index: usize) -> Counts {
        let mut counts = Counts::default();
        for (class, (&(stride, size), terms)) in self.digits.iter().zip(&self.terms).enumerate() {
            let mut rest = if self.digits.len() == 1 { index } else { index / stride % size * stride } as isize;
            let mut above = self.plan.classes[class];
            for (level, terms) in terms.iter().enumerate().rev() {
                let below = terms[2..above + 2].iter().filter(|&&term| term <= rest).count();
                rest -= terms[below + 1];
                (counts[class][level + 1], above) = ((above - below) as u8, below);
            }
            counts[class][0] = above as u8;
        }
        counts
    }

    #[inline]
    fn locate_counts(&self, counts: &Counts, place: &mut Place) {
        place.index = 0;
        for (class, terms) in self.terms.iter().enumerate() {
            let (mut below, mut rising, mut falling) = (0, 0, 0);
            for (level, terms) in terms.iter().enumerate() {
                below += usize::from(counts[class][level]);
                let near = &terms[below..below + 3];
                place.index += near[1];
                (rising, falling) = (rising + near[0] - near[1], falling + near[1] - near[2]);
                (place.rising[class][level + 1], place.falling[class][level + 1]) = (rising, falling);
            }
        }
    }

    #[inline]
    pub fn locate(&self, live: impl Iterator<Item = (Cell, Piece)>, place: &mut Place) {
        self.locate_counts(&self.counts(live), place);
    }

    /// The bounds for the located position, after a piece has moved if one is given.
    #[inline]
    pub fn estimate(&self, place: &Place, moved: Option<(Piece, Cell, Cell)>) -> Estimate {
        let index = moved.map_or(place.index as usize, |(piece, from, to)| {
            place.moved(self.plan.class_of[piece.index()], self.plan.level(from), self.plan.level(to))
        });
        let read = |side: usize| {
            Some(self.entries[index][side].load(Relaxed)).filter(|&depth| depth != UNSEEN).map_or(NEVER, i32::from)
        };
        Estimate { ahead: read(TO_GOAL), behind: read(FROM_START) }
    }
}

#[inline]
fn held_on(counts: &Counts, level: usize) -> usize {
    counts.iter().map(|class| usize::from(class[level])).sum()
}

#[inline]
fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}
