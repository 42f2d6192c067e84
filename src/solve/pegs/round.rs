//! One search for the solutions within a limit, from both ends and a hop at a time. Each hop takes a peg, so a board
//! can recur only within its layer.
//!
//! A move begins only from a board that its end keeps, by the rule of BAE* as in `exact`: the priority
//! `2 * cost + ahead - behind` is within the end's reach, and the two reaches add up to twice the limit. A board that
//! is just at both reaches goes to the end that comes to its layer first. So a solution leaves one end's boards with a
//! move to the other's, and each end looks for all that it makes among what the other has kept.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::Mutex;

use super::estimator::Moves;
use super::pattern::LOST;
use super::tables::Sides;
use super::trail::{Finger, Meeting, Trail, offer};
use super::walk::Heading;
use super::word::{Entry, STOPPED, Word};
use crate::layer::{Growing, Layer, Sink};
use crate::session::Halt;
use crate::state::{Reader, StateError, Writer};

pub struct Round<'a, W> {
    pub limit: u8,
    /// The start's reach is so much more than the limit, and the goal's so much less.
    lean: i32,
    /// The goal's end goes second, and also keeps every board on a solution.
    pub is_counting: bool,
    pub trails: [Trail<'a, W>; 2],
    growing: Growing<'a, Entry<W>>,
    /// For each heading, whether it has turned away a board that is not lost.
    is_limited: [AtomicBool; 2],
}

impl<'a, W: Word> Round<'a, W> {
    pub fn new(sides: &Sides<'a, W>, limit: usize, lean: i32, is_counting: bool) -> Result<Self, Halt> {
        Ok(Self {
            limit: limit.min(sides.hops()) as u8,
            lean,
            is_counting,
            trails: [Trail::new(sides, Heading::Forward)?, Trail::new(sides, Heading::Backward)?],
            growing: Growing::new(sides.session),
            is_limited: Default::default(),
        })
    }

    /// Whether the two ends must keep the same tables, since those decide which of them takes a board. A limit that
    /// every solution meets tells nothing, so then each layer goes whole to one end.
    pub fn rests_on_tables(&self, sides: &Sides<W>) -> bool {
        usize::from(self.limit) < sides.hops()
    }

    /// Whether one end has seen every board that a round with any limit would.
    pub fn is_exhaustive(&self, sides: &Sides<W>) -> bool {
        let is_whole = |trail: &Trail<W>| {
            !self.is_limited[trail.heading as usize].load(Relaxed)
                && (trail.hops() == sides.hops() || trail.front().len() == 0)
        };
        self.trails.iter().any(is_whole)
    }

    /// The end that goes on; `None` once the round has ended.
    fn heading(&self, sides: &Sides<W>) -> Option<Heading> {
        let [forward, backward] = &self.trails;
        if !self.is_counting && self.is_exhaustive(sides) {
            None
        } else if !self.is_counting && forward.hops() + backward.hops() + 1 < sides.hops() {
            Some(if forward.front().len() <= backward.front().len() { Heading::Forward } else { Heading::Backward })
        } else {
            self.trails.iter().find(|trail| trail.hops() < sides.hops()).map(|trail| trail.heading)
        }
    }

    /// Works until the clock shows `until`, and offers what it finds. Returns whether it has ended.
    pub fn advance(&mut self, sides: &Sides<'a, W>, until: f64) -> Result<bool, Halt> {
        let session = sides.session;
        while let Some(heading) = self.heading(sides) {
            let expander = || {
                |entries: &[Entry<W>], sink: &mut Sink<_>| {
                    let is_limited = sides[heading].expand(entries, &sides.estimator, self.limit, sink, session)?;
                    self.is_limited[heading as usize].fetch_or(is_limited, Relaxed);
                    Ok(())
                }
            };
            if !self.growing.fill(self.trails[heading as usize].front(), until, expander)? {
                return Ok(false);
            }
            let sieve = Sieve::new(self, heading, sides);
            let far = self.trails[heading.opposite() as usize]
                .layers
                .get(sides.hops() - self.trails[heading as usize].layers.len());
            let best = Mutex::new(None);
            let sifted = self.growing.sift(|number, entries| {
                let sifted = sieve.sift(entries, Finger(far.map_or(&[], |far| &far.shards()[number])));
                self.is_limited[heading as usize].fetch_or(sifted.is_limited, Relaxed);
                let mut best = best.lock();
                *best = best.iter().copied().chain(sifted.meeting).min();
            });
            if let Some(meeting) = best.into_inner() {
                offer(&self.trails, meeting, sides)?;
            }
            sifted?;
            let layer = self.growing.take();
            self.trails[heading as usize].push(layer, sides);
            if session.clock().elapsed() >= until || (session.is_settled() && !self.is_counting) {
                return Ok(self.heading(sides).is_none());
            }
        }
        Ok(true)
    }

    pub fn write(&self, writer: &mut Writer) -> Result<(), StateError> {
        writer.value(self.limit)?;
        writer.value(self.lean)?;
        writer.value(self.is_counting)?;
        for (trail, is_limited) in self.trails.iter().zip(&self.is_limited) {
            writer.value(is_limited.load(Relaxed))?;
            writer.value(trail.layers.len())?;
            trail.layers.iter().try_for_each(|layer| layer.write(writer))?;
        }
        self.growing.write(writer)
    }

    pub fn read(reader: &mut Reader, sides: &Sides<'a, W>) -> Result<Self, Halt> {
        let mut this = Self::new(sides, reader.value::<u8>()?.into(), reader.value()?, reader.value()?)?;
        for (trail, is_limited) in this.trails.iter_mut().zip(&mut this.is_limited) {
            *is_limited.get_mut() = reader.value()?;
            trail.layers =
                (0..reader.value::<usize>()?).map(|_| Layer::read(reader, sides.session)).collect::<Result<_, _>>()?;
        }
        this.growing = Growing::read(reader, sides.session)?;
        Ok(this)
    }
}

/// Decides what becomes of the boards of one new layer.
struct Sieve<'s, W> {
    sides: &'s Sides<'s, W>,
    heading: Heading,
    limit: u16,
    /// The highest priority that is kept.
    reach: i32,
    keeps_solving: bool,
}

struct Sifted<W> {
    meeting: Option<Meeting<W>>,
    is_limited: bool,
}

impl<'s, W: Word> Sieve<'s, W> {
    fn new(round: &Round<W>, heading: Heading, sides: &'s Sides<'s, W>) -> Self {
        let (hops, far_hops) =
            (round.trails[heading as usize].hops() + 1, round.trails[heading.opposite() as usize].hops());
        let is_first = match heading {
            _ if !round.is_counting => hops + far_hops < sides.hops(),
            Heading::Forward => 2 * hops <= sides.hops(),
            Heading::Backward => 2 * hops < sides.hops(),
        };
        let lean = if heading == Heading::Forward { round.lean } else { -round.lean };
        let reach = match (round.rests_on_tables(sides), is_first) {
            (true, _) => i32::from(round.limit) + lean - i32::from(!is_first),
            (false, true) => i32::MAX,
            (false, false) => i32::MIN,
        };
        Self {
            sides,
            heading,
            limit: round.limit.into(),
            reach,
            keeps_solving: round.is_counting && heading == Heading::Backward,
        }
    }

    fn keeps(&self, entry: Entry<W>, moves: Moves) -> bool {
        let (ahead, behind) = (moves[self.heading as usize], moves[self.heading.opposite() as usize]);
        let priority = 2 * i32::from(entry.cost()) + i32::from(ahead) - i32::from(behind);
        priority <= self.reach && u16::from(entry.cost()) + ahead <= self.limit
    }

    /// `far` is the same shard of the other end's layer.
    fn sift(&self, entries: &mut Vec<Entry<W>>, mut far: Finger<W>) -> Sifted<W> {
        let estimator = &self.sides.estimator;
        let boards: Vec<_> = entries.iter().map(|entry| entry.board()).collect();
        let mut sifted = Sifted { meeting: None, is_limited: false };
        let mut kept = 0;
        for (place, moves) in estimator.of_all(estimator.views(), &boards).into_iter().enumerate() {
            let (entry, ahead) = (entries[place], moves[self.heading as usize]);
            let meeting = far.meeting(entry, self.heading);
            sifted.meeting = sifted.meeting.into_iter().chain(meeting).min();
            let is_solving =
                self.keeps_solving && meeting.is_some_and(|meeting| u16::from(meeting.length) <= self.limit);
            if is_solving || self.keeps(entry, moves) {
                entries[kept] = entry;
                kept += 1;
                continue;
            }
            sifted.is_limited |= ahead < LOST.into();
            if entry.cell() != STOPPED && entry.least_length(ahead) <= self.limit {
                entries[kept] = entry.passing();
                kept += 1;
            }
        }
        entries.truncate(kept);
        sifted
    }
}
