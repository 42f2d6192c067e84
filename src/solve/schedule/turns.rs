//! The scheduler. It shares the time between better bounds, finding and proving, and saves the search as it goes.

use std::ops::ControlFlow;

use crate::session::{Halt, Session};

/// A search in short turns. Each kind says what is worth a turn now; the scheduler does the rest.
pub trait Search {
    /// Whether it has run long enough for better bounds to repay their cost.
    fn is_upgrade_due(&self) -> bool;

    /// `Break` if it must be made anew for them.
    fn upgrade(&mut self) -> Result<ControlFlow<()>, Halt>;

    /// Whether the beams are behind with their share of the work.
    fn is_finding_due(&self) -> bool;

    /// Looks for a shorter solution.
    fn find(&mut self) -> Result<(), Halt>;

    fn can_prove(&self) -> bool;

    /// Works on the lower bound, or once the length is proved, on the count of the solutions.
    fn prove(&mut self) -> Result<(), Halt>;

    /// The memory is full, and is to be left to the beams.
    fn give_up_proving(&mut self);

    fn save(&self);
}

/// Why a search ended with time left.
#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// The length is proved, or that there is no solution.
    Settled,
    /// It can do no more with the bounds that it has.
    Outgrown,
}

pub fn take_turns(search: &mut dyn Search, session: &Session) -> Result<Ending, Halt> {
    loop {
        match take_turn(search, session) {
            Ok(ControlFlow::Break(ending)) => return Ok(ending),
            Ok(ControlFlow::Continue(())) if session.is_save_due() && !session.is_answered() => search.save(),
            Ok(ControlFlow::Continue(())) => {}
            Err(Halt::Time) => {
                search.save();
                return Err(Halt::Time);
            }
            Err(halt) => return Err(halt),
        }
    }
}

fn take_turn(search: &mut dyn Search, session: &Session) -> Result<ControlFlow<Ending>, Halt> {
    if session.is_answered() || (session.is_settled() && !search.can_prove()) {
        return Ok(ControlFlow::Break(Ending::Settled));
    }
    session.tick(0)?;
    let may_find = session.request.shortcuts.beam && !session.is_settled();
    let turn = if search.is_upgrade_due() {
        search.upgrade()
    } else if may_find && search.is_finding_due() {
        return search.find().map(ControlFlow::Continue);
    } else if search.can_prove() {
        search.prove().map(ControlFlow::Continue)
    } else {
        return Ok(ControlFlow::Break(Ending::Outgrown));
    };
    if matches!(turn, Err(Halt::Memory)) {
        session.update(|report| report.ran_out_of_memory = true);
        search.give_up_proving();
        return Ok(ControlFlow::Continue(()));
    }
    Ok(turn?.map_break(|()| Ending::Outgrown))
}
