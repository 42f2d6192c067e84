//! Peg solitaire and its like, on bitboards. This file says what is worth a turn: a round, a beam or better bounds.

mod balance;
mod beam;
mod chains;
mod count;
mod estimator;
mod pattern;
mod puzzle;
mod regression;
mod round;
mod sectors;
mod side;
mod tables;
mod trail;
mod walk;
mod weights;
mod word;

pub use puzzle::{Cells, Pegs};
pub use regression::Regression;
pub use walk::{Heading, Walk};
pub use word::{Word, most_cells};

use std::ops::ControlFlow;

use super::schedule::{Search, take_turns};
use super::session::{Halt, Session};
use super::state::{Method, Reader, StateError, Writer};
use super::{Impossible, Symmetries};
use count::Distances;
use round::Round;
use rules::{Random, RulesError};
use tables::{GRADES, Sides};
use word::Entry;

pub const MOST_CELLS: usize = most_cells(u128::BITS);
/// A smaller round says little of the next.
const LEAST_TELLING: usize = 3000;
/// An end that keeps so many times more boards than the other gives up some of its reach.
const IMBALANCE: usize = 8;
const FIRST_WIDTH: usize = 64;
/// Beams stop growing before so many have run.
const MOST_BEAMS: usize = 50;
/// The positions that the beams get for each one of the rounds': while a proof is near, and while it is not.
const BEAM_SHARE: [f64; 2] = [0.03, 0.1];

/// `ends` are the solved boards, of which there is at least one.
pub fn solve(
    pegs: &Pegs,
    ends: Vec<Cells>,
    symmetries: &Symmetries,
    saved: Option<Reader>,
    session: &Session,
) -> Result<(), Halt> {
    if pegs.cells() <= most_cells(u64::BITS) {
        PegSearch::<u64>::new(Sides::new(pegs, ends, symmetries, session)).run(saved)
    } else {
        PegSearch::<u128>::new(Sides::new(pegs, ends, symmetries, session)).run(saved)
    }
}

/// Rounds with a rising limit on the length, and beams between them.
struct PegSearch<'a, W> {
    sides: Sides<'a, W>,
    /// False once the memory is full, or the count has taken the last round.
    has_rounds: bool,
    round: Option<Round<'a, W>>,
    /// Of the last round.
    size: usize,
    /// Whether that was hardly larger than the one before.
    has_levelled: bool,
    /// As a round has it. It follows the end that had less to do.
    lean: i32,
    beams: usize,
    /// The positions that the rounds have taken, and the beams.
    proving: u64,
    finding: u64,
}

impl<W: Word> Search for PegSearch<'_, W> {
    fn is_upgrade_due(&self) -> bool {
        let session = self.sides.session;
        let Some(grade) = GRADES.get(self.sides.grade).filter(|_| self.has_rounds) else { return false };
        let is_eager = !session.request.shortcuts.lazy_tables && self.sides.grade < 2;
        // Between rounds, the next is expected to take several times as long as all so far.
        let due = match &self.round {
            None => grade.work / 4,
            Some(round) if round.rests_on_tables(&self.sides) => 4 * grade.work,
            Some(_) => grade.work,
        };
        let can_repay = self.proving >= due && session.has_time_for(3.0 * grade.work as f64);
        (is_eager || can_repay) && self.sides.can_upgrade()
    }

    fn upgrade(&mut self) -> Result<ControlFlow<()>, Halt> {
        let session = self.sides.session;
        self.sides.build_tables()?;
        self.round.take_if(|round| round.rests_on_tables(&self.sides));
        self.size = 0;
        self.sides.learn_pagodas()?;
        match self.sides.estimator.moves_left(W::from_bits(self.sides.pegs.start), Heading::Forward) {
            Some(moves) => session.raise(moves.into()),
            None => session.exhaust(Impossible::Part),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn is_finding_due(&self) -> bool {
        let session = self.sides.session;
        let bytes = self.width() * self.bytes_per_width();
        if !self.has_rounds {
            return bytes < session.memory_left() && self.beams < MOST_BEAMS;
        }
        let is_far = session.best_length().is_none_or(|best| best > session.lower_bound() + 1);
        let is_owed = self.finding as f64 <= BEAM_SHARE[usize::from(is_far)] * self.proving as f64;
        is_owed && bytes < session.memory_left() / 2
    }

    fn find(&mut self) -> Result<(), Halt> {
        let width = self.width();
        let found = beam::run(&self.sides, Heading::BOTH[self.beams % 2], width, &mut Random::new(self.beams as u64));
        self.beams += 1;
        self.finding += (width * self.sides.hops()) as u64;
        match found {
            // The rules refuse to play through such a position, so what the beam found there is no solution.
            Err(Halt::Memory | Halt::Rules(RulesError::TooManyMoves)) => Ok(()),
            other => other,
        }
    }

    fn can_prove(&self) -> bool {
        self.has_rounds
    }

    fn prove(&mut self) -> Result<(), Halt> {
        let has_ended = self.advance_round()?;
        match self.round.take_if(|_| has_ended) {
            Some(round) if round.is_counting => self.count(round)?,
            Some(round) => self.conclude(&round),
            None => {}
        }
        Ok(())
    }

    fn give_up_proving(&mut self) {
        self.save();
        self.round = None;
        self.has_rounds = false;
    }

    fn save(&self) {
        match self.has_rounds {
            true => self.sides.session.save(Method::Pegs, |writer| self.write(writer)),
            false => self.sides.session.save_bounds(),
        }
    }
}

impl<'a, W: Word> PegSearch<'a, W> {
    fn new(sides: Sides<'a, W>) -> Self {
        Self {
            sides,
            has_rounds: true,
            round: None,
            size: 0,
            has_levelled: false,
            lean: 0,
            beams: 0,
            proving: 0,
            finding: 0,
        }
    }

    fn run(mut self, saved: Option<Reader>) -> Result<(), Halt> {
        let session = self.sides.session;
        if let Some(mut reader) = saved {
            self.read(&mut reader)?;
        }
        if !self.sides.pegs.chains {
            session.raise(self.sides.hops());
        }
        take_turns(&mut self, session).map(drop)
    }

    /// Beams go each way in turn, and double in width.
    fn width(&self) -> usize {
        FIRST_WIDTH << (self.beams / 2).min(24)
    }

    fn bytes_per_width(&self) -> usize {
        (self.sides.hops() + self.sides.pegs.hops.len() / 2) * size_of::<Entry<W>>()
    }

    /// Goes on with the round for the lower bound, or for the count. Returns whether it has ended.
    fn advance_round(&mut self) -> Result<bool, Halt> {
        let session = self.sides.session;
        let is_counting = session.is_settled();
        let is_outdated =
            |round: &mut Round<W>| usize::from(round.limit) < session.lower_bound() || round.is_counting != is_counting;
        self.round.take_if(is_outdated);
        // Where a higher limit adds little, the rounds up to the last one would only repeat each other.
        let last_limit = session.best_length().map_or(self.sides.hops(), |best| best - 1);
        let limit = if self.has_levelled { last_limit.max(session.lower_bound()) } else { session.lower_bound() };
        let round = match &mut self.round {
            Some(round) => round,
            None => self.round.insert(Round::new(&self.sides, limit, self.lean, is_counting)?),
        };
        let (clock, work) = (session.clock(), session.clock().work());
        let advanced = round.advance(&self.sides, clock.elapsed() + (0.01 + clock.elapsed() / 8.0).min(2.0));
        self.proving += clock.work() - work;
        advanced
    }

    fn conclude(&mut self, round: &Round<W>) {
        let session = self.sides.session;
        if round.is_exhaustive(&self.sides) || usize::from(round.limit) == self.sides.hops() {
            session.exhaust(Impossible::Exhausted);
        } else {
            session.raise(usize::from(round.limit) + 1);
        }
        let [forward, backward] = round.trails.each_ref().map(|trail| trail.size());
        let size = forward + backward;
        if size > LEAST_TELLING {
            self.lean += i32::from(backward > IMBALANCE * forward) - i32::from(forward > IMBALANCE * backward);
        }
        self.has_levelled = size > LEAST_TELLING && (self.size..self.size * 5 / 4).contains(&size);
        self.size = size;
    }

    fn count(&mut self, round: Round<'a, W>) -> Result<(), Halt> {
        let session = self.sides.session;
        self.has_rounds = false;
        let distances = Distances::new(&self.sides, round);
        distances.list(&mut Vec::new())?;
        let solutions = distances.count()?;
        session.update(|report| report.solutions = Some(solutions));
        Ok(())
    }

    fn write(&self, writer: &mut Writer) -> Result<(), StateError> {
        writer.value(self.size)?;
        writer.value(self.has_levelled)?;
        writer.value(self.lean)?;
        writer.value(self.beams)?;
        writer.value(self.proving)?;
        writer.value(self.finding)?;
        self.sides.write(writer)?;
        writer.value(self.round.is_some())?;
        self.round.iter().try_for_each(|round| round.write(writer))
    }

    fn read(&mut self, reader: &mut Reader) -> Result<(), Halt> {
        self.size = reader.value()?;
        self.has_levelled = reader.value()?;
        self.lean = reader.value()?;
        self.beams = reader.value()?;
        self.proving = reader.value()?;
        self.finding = reader.value()?;
        self.sides.read(reader)?;
        self.round = reader.value::<bool>()?.then(|| Round::read(reader, &self.sides)).transpose()?;
        Ok(())
    }
}
