//! Which search runs when, and with which bounds.

mod general;
mod tables;
mod turns;

pub use turns::{Ending, Search, take_turns};

use super::bounds::refute;
use super::pegs::{self, Cells, Pegs, Regression};
use super::session::{Halt, Session};
use super::state::{Method, Reader};
use super::walker::Space;
use super::{Codec, Impossible, Problem, Request, Symmetries, WithKey, with_key};
use general::General;
use rules::{Game, Move, RulesError};
use tables::{Tables, Upgrade};

pub fn run(session: &Session) -> Result<(), RulesError> {
    run_with(session, true)
}

/// Solves a stretch of a longer solution, and returns the best way through it.
pub fn run_stretch(game: &Game, request: &Request, known: &[Move]) -> Result<Vec<Move>, RulesError> {
    let session = Session::new(game, request, &|_| {});
    session.offer_moves(known)?;
    run_with(&session, false)?;
    Ok(session.best().unwrap_or_else(|| known.to_vec()))
}

fn run_with(session: &Session, tries_windows: bool) -> Result<(), RulesError> {
    session.resume();
    if let Some(known) = &session.request.known {
        session.offer_moves(known)?;
    }
    if session.offer(&[])? || session.best_length() == Some(0) {
        session.update(|report| report.solutions = session.request.count.then_some(1));
        if session.wants_more_listed() {
            session.list(&[]).ok();
        }
        return Ok(());
    }
    session.raise(1);
    let problem = Problem::new(session.game);
    session.conclude(with_key(&problem, Run { session, problem: &problem, tries_windows }))
}

struct Run<'a> {
    session: &'a Session<'a>,
    problem: &'a Problem,
    tries_windows: bool,
}

impl WithKey for Run<'_> {
    type Output = Result<(), Halt>;

    fn run<const WORDS: usize>(self) -> Result<(), Halt> {
        let (session, problem, shortcuts) = (self.session, self.problem, self.session.request.shortcuts);
        if session.is_answered() {
            return Ok(());
        }
        if shortcuts.refutations
            && let Some(reason) = refute(problem, session)?
        {
            session.exhaust(reason);
            return Ok(());
        }
        let symmetries = if shortcuts.symmetry { Symmetries::find(problem) } else { Symmetries::none(problem) };
        let pegs = Pegs::of(problem).filter(|_| shortcuts.pegs);
        let ends = pegs.as_ref().map(|pegs| pegs.ends(session)).transpose()?.flatten();
        if ends.as_ref().is_some_and(Vec::is_empty) {
            session.exhaust(Impossible::Parity);
            return Ok(());
        }
        let saved = session.saved_search();
        match (&pegs, ends) {
            (Some(pegs), Some(ends)) => self.solve_pegs::<WORDS>(pegs, ends, &symmetries, saved),
            (pegs, _) => {
                let regression = pegs.as_ref().map(|pegs| Regression::new(pegs, session)).transpose()?.flatten();
                let tables = Tables::new(session, problem, symmetries)?;
                self.search::<WORDS>(tables, regression, saved.map(|(_, reader)| reader)).map(drop)
            }
        }
    }
}

impl<'a> Run<'a> {
    /// The general search goes first, since it settles a small puzzle before the other has built its tables.
    fn solve_pegs<const WORDS: usize>(
        &self,
        pegs: &Pegs,
        ends: Vec<Cells>,
        symmetries: &Symmetries,
        saved: Option<(Method, Reader)>,
    ) -> Result<(), Halt> {
        let saved = saved.filter(|(method, _)| *method == Method::Pegs).map(|(_, reader)| reader);
        if saved.is_none() {
            let tables = Tables::before_pegs(self.session, self.problem, symmetries.clone())?;
            if self.search::<WORDS>(tables, None, None)? == Ending::Settled {
                return Ok(());
            }
        }
        pegs::solve(pegs, ends, symmetries, saved, self.session)
    }

    /// Searches with ever better tables. It leaves the last upgrade, to the peg search, to its caller.
    fn search<const WORDS: usize>(
        &self,
        mut tables: Tables<'a>,
        mut regression: Option<Regression>,
        mut saved: Option<Reader>,
    ) -> Result<Ending, Halt> {
        let (session, problem) = (self.session, self.problem);
        if let Some(reader) = &mut saved {
            tables.read(reader)?;
        }
        loop {
            tables.complete()?;
            let space = Space { session, problem, bounds: &tables.bounds, codec: Codec::new(problem, &tables.in_use) };
            let mut general = General::<WORDS>::new(&space, &tables, regression.take(), self.tries_windows)?;
            if let Some(mut reader) = saved.take()
                && reader.value::<bool>()?
            {
                general.read(&mut reader)?;
            }
            let ending = take_turns(&mut general, session)?;
            if ending == Ending::Settled || matches!(tables.next(), None | Some(Upgrade::Pegs)) {
                return Ok(ending);
            }
            regression = general.into_regression();
            tables.upgrade()?;
        }
    }
}
