//! A session's part in saving and resuming.

use super::{Method, Reader, StateError, Writer};
use crate::session::Session;

impl Session<'_> {
    /// Takes over what earlier runs proved and found.
    pub fn resume(&self) {
        let Some(earlier) = self.request.store.as_ref().map(|store| &store.earlier) else { return };
        self.update(|report| {
            report.lower_bound = earlier.lower_bound;
            report.moves = earlier.moves.clone();
            report.impossible = earlier.impossible.clone();
            report.leans_on_estimate = earlier.leans_on_estimate;
            report.solutions = earlier.solutions.filter(|_| self.request.count && self.request.listed == 0);
        });
    }

    /// The tables that an earlier run saved, if they suit this one.
    pub fn saved_search(&self) -> Option<(Method, Reader)> {
        let saved = self.request.store.as_ref()?.take_search()?;
        (saved.counts == self.request.count || saved.method == Method::Pegs).then_some((saved.method, saved.reader))
    }

    pub fn is_save_due(&self) -> bool {
        self.request.store.as_ref().is_some_and(|store| store.is_due())
    }

    /// A search that cannot be saved goes on, and says so.
    pub fn save(&self, method: Method, tables: impl FnOnce(&mut Writer) -> Result<(), StateError>) {
        if let Some(store) = &self.request.store {
            let saved = store.save_search((self.game, &self.report()), (method, self.request.count), tables);
            self.update(|report| report.store_error = saved.err());
        }
    }

    pub fn save_bounds(&self) {
        if let Some(Err(error)) = self.request.store.as_ref().map(|store| store.save_bounds(self.game, &self.report()))
        {
            self.update(|report| report.store_error = Some(error));
        }
    }

    pub fn save_at_end(&self) {
        self.save_bounds();
        if let Some(store) =
            self.request.store.as_ref().filter(|_| self.is_answered() && self.report().store_error.is_none())
        {
            store.drop_search();
        }
    }
}
