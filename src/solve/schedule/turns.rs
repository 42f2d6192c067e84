//! Shares the time between proving and finding, while the bounds stay as they are.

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

pub struct Turns<'a, 'r, const WORDS: usize> {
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

impl<'a, 'r, const WORDS: usize> Turns<'a, 'r, WORDS> {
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

    /// Returns whether it stopped to have the bounds upgraded.
    pub fn run(&mut self) -> Result<bool, Halt> {
        let ended = self.take_turns();
        if matches!(ended, Err(Halt::Time)) {
            self.save();
        }
        ended
    }

    fn take_turns(&mut self) -> Result<bool, Halt> {
        let (session, request) = (self.space.session, self.space.session.request);
        loop {
            session.tick(0)?;
            match (&self.exact, session.best_length()) {
                _ if !session.is_settled() => {}
                (Some(exact), Some(length)) if request.count && exact.is_finished() => {
                    return count(exact, length).map(|()| false);
                }
                (Some(_), Some(_)) if request.count => {}
                _ => return Ok(false),
            }
            if self.tables.is_upgrade_due() {
                return Ok(true);
            } else if !self.take_turn()? {
                return Ok(self.tables.next().is_some());
            } else if session.is_save_due() {
                self.save();
            }
        }
    }

    /// Returns whether any method had something left to do.
    fn take_turn(&mut self) -> Result<bool, Halt> {
        let session = self.space.session;
        let is_owed = |regression: &&mut Regression| {
            self.exact.is_none() || regression.seconds <= REGRESSION_SHARE * self.exact_seconds
        };
        if let Some(regression) = self.regression.as_mut().filter(is_owed).filter(|_| !session.is_settled()) {
            match regression.advance(slice(regression.seconds)) {
                Err(Halt::Memory) => self.regression = None,
                other => other?,
            }
            return Ok(true);
        }
        let share = self.exact.as_ref().map_or(1.0, |exact| self.share_for_finding(exact));
        let may_find = session.request.shortcuts.beam && !session.is_settled() && !self.finder.is_spent;
        if may_find && self.finder.seconds * (1.0 - share) <= self.exact_seconds * share {
            self.finder.take_turn::<WORDS>(self.space, share)?;
            return Ok(true);
        }
        let Some(exact) = &mut self.exact else { return Ok(false) };
        let began = session.clock().elapsed();
        let advanced = exact.advance(slice(self.exact_seconds));
        self.exact_seconds += session.clock().elapsed() - began;
        if matches!(advanced, Err(Halt::Memory)) {
            session.update(|report| report.ran_out_of_memory = true);
            self.exact = None;
            self.finder.is_spent = false;
            return Ok(true);
        }
        advanced.map(|()| true)
    }

    /// Finding gets most of the time while a proof is out of reach, and little once only one length is in doubt.
    fn share_for_finding(&self, exact: &Exact<WORDS>) -> f64 {
        let session = self.space.session;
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

    /// Without the exact search, its last save stands, for a run with more memory.
    fn save(&self) {
        match &self.exact {
            Some(exact) => self.space.session.save(Method::General, |writer| self.write(exact, writer)),
            None => self.space.session.save_bounds(),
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
