//! The bounds of the general search, which get better as it goes on.

use crate::bounds::{Bounds, LevelPlan, LevelTable, PagodaFinder};
use crate::session::{Halt, Session};
use crate::state::{Method, Reader, StateError, Writer};
use crate::{Problem, Symmetries};

/// The sizes of level table that are tried in turn, each once the search has run long enough to repay it.
const TABLE_SIZES: [usize; 3] = [200_000, 12_000_000, 500_000_000];
/// The positions that could be searched in the time that one entry of a table takes.
const WORK_PER_ENTRY: f64 = 0.1;
/// About what learning pagoda functions costs, in positions; and setting up the peg search.
const PAGODA_WORK: f64 = 100_000.0;
const PEGS_WORK: f64 = 30_000.0;

pub enum Upgrade {
    /// With the most entries that it was allowed.
    Table(LevelPlan, usize),
    Pagodas(PagodaFinder),
    /// The peg search takes over.
    Pegs,
}

impl Upgrade {
    fn work(&self) -> f64 {
        match self {
            Self::Table(plan, _) => plan.entries as f64 * WORK_PER_ENTRY,
            Self::Pagodas(_) => PAGODA_WORK,
            Self::Pegs => PEGS_WORK,
        }
    }
}

pub struct Tables<'a> {
    session: &'a Session<'a>,
    problem: &'a Problem,
    symmetries: Symmetries,
    pub both_ends: bool,
    pub bounds: Bounds<'a>,
    /// The symmetries that the bounds keep.
    pub in_use: Symmetries,
    /// The cheapest last.
    upgrades: Vec<Upgrade>,
    /// The most entries that the latest level table was allowed.
    table_size: Option<usize>,
    unfinished: Option<LevelTable<'a>>,
}

impl<'a> Tables<'a> {
    fn cheap(session: &'a Session, problem: &'a Problem, mut symmetries: Symmetries) -> Result<Self, Halt> {
        let both_ends = session.request.shortcuts.both_ends && problem.targets.is_some() && problem.can_go_back();
        symmetries.reversals.retain(|_| both_ends);
        let bounds = cheap_bounds(session, problem, both_ends)?;
        let in_use = symmetries.clone();
        Ok(Self {
            session,
            problem,
            symmetries,
            both_ends,
            bounds,
            in_use,
            upgrades: Vec::new(),
            table_size: None,
            unfinished: None,
        })
    }

    pub fn before_pegs(session: &'a Session, problem: &'a Problem, symmetries: Symmetries) -> Result<Self, Halt> {
        Ok(Self { upgrades: vec![Upgrade::Pegs], ..Self::cheap(session, problem, symmetries)? })
    }

    pub fn new(session: &'a Session, problem: &'a Problem, symmetries: Symmetries) -> Result<Self, Halt> {
        let (mut this, request) = (Self::cheap(session, problem, symmetries)?, session.request);
        if request.shortcuts.bounds {
            this.upgrades.extend(PagodaFinder::new(problem, session)?.map(Upgrade::Pagodas));
        }
        let mut promise = 0.0;
        for size in TABLE_SIZES.into_iter().filter(|_| request.shortcuts.level_table) {
            let size = size.min(request.memory / 6);
            if let Some(plan) = LevelPlan::choose(problem, &this.symmetries, size).filter(|plan| plan.promise > promise)
            {
                promise = plan.promise;
                this.upgrades.insert(0, Upgrade::Table(plan, size));
            }
        }
        Ok(this)
    }

    pub fn next(&self) -> Option<&Upgrade> {
        self.upgrades.last()
    }

    /// Whether the search has run long enough for the next upgrade to be worth its cost, with time left to use it.
    pub fn is_upgrade_due(&self) -> bool {
        let session = self.session;
        let can_repay =
            |work: f64| session.positions_so_far() as f64 >= work / 16.0 && session.has_time_for(3.0 * work);
        self.next().is_some_and(|upgrade| !session.request.shortcuts.lazy_tables || can_repay(upgrade.work()))
    }

    /// A level table is only begun: see [`Self::complete`].
    pub fn upgrade(&mut self) -> Result<(), Halt> {
        let (session, problem) = (self.session, self.problem);
        match self.upgrades.pop() {
            Some(Upgrade::Pagodas(finder)) => {
                self.bounds.pagodas = Some(finder.learn(problem, &self.symmetries, session)?)
            }
            Some(Upgrade::Table(plan, size)) => {
                self.in_use =
                    if self.both_ends { plan.keeping(problem, &self.symmetries) } else { self.symmetries.clone() };
                self.bounds = cheap_bounds(session, problem, self.both_ends)?;
                self.unfinished = Some(LevelTable::new(problem, plan, session)?);
                self.table_size = Some(size);
            }
            Some(Upgrade::Pegs) | None => {}
        }
        Ok(())
    }

    /// Fills the level table that was begun, if there is one.
    pub fn complete(&mut self) -> Result<(), Halt> {
        while let Some(table) = &mut self.unfinished {
            let is_done = table.fill_on(self.problem, !self.in_use.reversals.is_empty(), self.session);
            if matches!(is_done, Err(Halt::Time)) || (matches!(is_done, Ok(false)) && self.session.is_save_due()) {
                self.session.save(Method::General, |writer| self.write(writer).and_then(|()| writer.value(false)));
            }
            if is_done? && let Some(table) = self.unfinished.take() {
                self.bounds.set_table(table, self.problem);
            }
        }
        Ok(())
    }

    pub fn write(&self, writer: &mut Writer) -> Result<(), StateError> {
        writer.value(self.bounds.pagodas.is_some())?;
        writer.value(self.table_size)?;
        self.unfinished.as_ref().or(self.bounds.table.as_ref()).map_or(Ok(()), |table| table.write(writer))
    }

    /// Pagoda functions are learned again, which is quick and gives the same ones.
    pub fn read(&mut self, reader: &mut Reader) -> Result<(), Halt> {
        if reader.value()? {
            self.upgrade()?;
        }
        let Some(size) = reader.value()? else { return Ok(()) };
        let plan = LevelPlan::choose(self.problem, &self.symmetries, size).ok_or(StateError::Damaged)?;
        self.upgrades.retain(|upgrade| matches!(upgrade, Upgrade::Table(later, _) if later.promise > plan.promise));
        self.upgrades.push(Upgrade::Table(plan, size));
        self.upgrade()?;
        Ok(self.unfinished.as_mut().map_or(Ok(()), |table| table.read(reader))?)
    }
}

fn cheap_bounds<'a>(session: &Session, problem: &Problem, both_ends: bool) -> Result<Bounds<'a>, Halt> {
    if session.request.shortcuts.bounds { Bounds::cheap(problem, both_ends, session) } else { Ok(Bounds::default()) }
}
