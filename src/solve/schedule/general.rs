//! The search for any rules, while its bounds stay as they are.

use std::ops::ControlFlow;

use super::Search;
use super::tables::Tables;
use crate::Impossible;
use crate::bounds::NEVER;
use crate::exact::{Exact, count};
use crate::finding::Finder;
use crate::pegs::Regression;
use crate::session::Halt;
use crate::state::{Method, Reader, StateError, Writer};
use crate::walker::{Space, Walker};

/// Without a time limit, a proof further off than this is not worth starving the beams for.
const PATIENCE_SECONDS: f64 = 3600.0;
/// The time that the search backward from a partial goal gets, for each second of the forward one's.
const REGRESSION_SHARE: f64 = 2.0;

/// The exact search, the beams and, for some peg puzzles, a search backward from the goal.
pub struct General<'a, 'r, const WORDS: usize> {
    space: &'a Space<'a>,
    tables: &'a Tables<'a>,
    /// `None` once it has filled the memory.
    exact: Option<Exact<'a, WORDS>>,
    exact_seconds: f64,
    regression: Option<Regression<'r>>,
    finder: Finder,
}

/// Short at first, so that a small puzzle gets every method early.
fn slice(seconds_so_far: f64) -> f64 {
    (0.002 + seconds_so_far / 8.0).min(2.0)
}

impl<'a, 'r, const WORDS: usize> General<'a, 'r, WORDS> {
    pub fn new(
        space: &'a Space,
        tables: &'a Tables,
        regression: Option<Regression<'r>>,
        tries_windows: bool,
    ) -> Result<Self, Halt> {
        let session = space.session;
        if space.estimator().is_some() {
            session.update(|report| report.leans_on_estimate = true);
        }
        match Walker::<WORDS>::new(space).estimate(None)?.ahead {
            NEVER.. if space.bounds.table.is_some() => session.exhaust(Impossible::Levels),
            NEVER.. if space.bounds.pagodas.is_some() => session.exhaust(Impossible::Pagoda),
            NEVER.. if space.estimator().is_some() => session.exhaust(Impossible::Estimate),
            NEVER.. => session.exhaust(Impossible::Stranded),
            bound => session.raise(bound as usize),
        }
        let exact = Some(Exact::new(space, tables.both_ends)?);
        Ok(Self { space, tables, exact, exact_seconds: 0.0, regression, finder: Finder::new(tries_windows) })
    }

    pub fn into_regression(self) -> Option<Regression<'r>> {
        self.regression
    }

    fn is_regression_due(&self) -> bool {
        let is_owed = |regression: &Regression| {
            self.exact.is_none() || regression.seconds <= REGRESSION_SHARE * self.exact_seconds
        };
        self.regression.as_ref().is_some_and(is_owed) && !self.space.session.is_settled()
    }

    fn is_ready_to_count(&self) -> bool {
        self.space.session.is_settled() && self.exact.as_ref().is_some_and(Exact::is_finished)
    }

    fn regress(&mut self) -> Result<(), Halt> {
        match self.regression.as_mut().map(|regression| regression.advance(slice(regression.seconds))) {
            Some(Err(Halt::Memory)) => self.regression = None,
            Some(advanced) => advanced?,
            None => {}
        }
        Ok(())
    }

    /// Finding gets most of the time while a proof is out of reach, and little once only one length is in doubt.
    fn share_for_finding(&self) -> f64 {
        let session = self.space.session;
        let Some(exact) = &self.exact else { return 1.0 };
        let Some(best) = session.best_length() else { return 0.3 };
        let (seconds, bytes) = exact.forecast(best);
        // A search that is saved can be given more time later.
        let time_left = if session.request.store.is_some() { f64::INFINITY } else { session.clock().left() };
        match best as i32 - exact.length {
            ..=1 => 0.1,
            _ if seconds > time_left.min(PATIENCE_SECONDS) || bytes > session.request.memory as f64 => 0.8,
            _ => 0.3,
        }
    }

    fn write(&self, exact: &Exact<WORDS>, writer: &mut Writer) -> Result<(), StateError> {
        self.tables.write(writer)?;
        writer.value(true)?;
        writer.value(self.exact_seconds)?;
        writer.value(self.finder.seconds)?;
        writer.value(self.finder.turns)?;
        exact.write(writer)?;
        writer.value(self.regression.is_some())?;
        self.regression.iter().try_for_each(|regression| regression.write(writer))
    }

    pub fn read(&mut self, reader: &mut Reader) -> Result<(), Halt> {
        self.exact_seconds = reader.value()?;
        self.finder.seconds = reader.value()?;
        self.finder.turns = reader.value()?;
        self.exact.iter_mut().try_for_each(|exact| exact.read(reader))?;
        let has_regression = reader.value()?;
        self.regression.iter_mut().filter(|_| has_regression).try_for_each(|regression| regression.read(reader))
    }
}

impl<const WORDS: usize> Search for General<'_, '_, WORDS> {
    fn is_upgrade_due(&self) -> bool {
        self.tables.is_upgrade_due() && !self.is_ready_to_count()
    }

    /// Its positions are stored with the bounds that it has.
    fn upgrade(&mut self) -> Result<ControlFlow<()>, Halt> {
        Ok(ControlFlow::Break(()))
    }

    fn is_finding_due(&self) -> bool {
        let share = self.share_for_finding();
        let is_owed = self.finder.seconds * (1.0 - share) <= self.exact_seconds * share;
        is_owed && !self.finder.is_spent && !self.is_regression_due()
    }

    fn find(&mut self) -> Result<(), Halt> {
        self.finder.take_turn::<WORDS>(self.space, self.share_for_finding())
    }

    fn can_prove(&self) -> bool {
        self.exact.is_some() || self.is_regression_due()
    }

    fn prove(&mut self) -> Result<(), Halt> {
        if self.is_regression_due() {
            return self.regress();
        }
        let session = self.space.session;
        let proved_length = session.best_length().filter(|_| self.is_ready_to_count());
        let Some(exact) = &mut self.exact else { return Ok(()) };
        if let Some(length) = proved_length {
            return count(exact, length);
        }
        let began = session.clock().elapsed();
        let advanced = exact.advance(slice(self.exact_seconds));
        self.exact_seconds += session.clock().elapsed() - began;
        advanced
    }

    fn give_up_proving(&mut self) {
        self.exact = None;
        self.finder.is_spent = false;
    }

    /// Without the exact search, its last save stands, for a run with more memory.
    fn save(&self) {
        match &self.exact {
            Some(exact) => self.space.session.save(Method::General, |writer| self.write(exact, writer)),
            None => self.space.session.save_bounds(),
        }
    }
}
