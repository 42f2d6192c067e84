//! The searches that the app keeps, so that a long proof can go on another day.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Desk;
use budget::Clock;
use rules::Game;
use solve::{Fingerprints, Report, StateError, Store, as_played, saved_bounds};

/// Each can take as much disk as it took memory.
const MOST_KEPT: usize = 3;
/// A search that was stopped sooner is as quickly done again.
const LEAST_SECONDS: f64 = 1.0;
/// A search that has just been stopped may still be saving.
const TRIES: usize = 100;

/// Where the search from one position is kept.
pub struct Shelter {
    folder: PathBuf,
    fingerprints: Fingerprints,
    game: Arc<Game>,
}

impl Shelter {
    /// A state that is refused makes way for a new one, and `tell` hears why.
    pub fn open(&self, clock: &Clock, tell: impl Fn(String)) -> Option<Arc<Store>> {
        for _ in (0..TRIES).take_while(|_| !clock.is_up()) {
            match Store::open(&self.folder, &self.game, self.fingerprints.clone()) {
                Ok(store) => {
                    store.restart_notice().into_iter().for_each(&tell);
                    return Some(Arc::new(store));
                }
                Err(StateError::InUse) => std::thread::sleep(Duration::from_millis(100)),
                Err(error @ (StateError::Io(_) | StateError::LaterVersion)) => {
                    tell(format!("This search cannot be kept: {error}."));
                    return None;
                }
                Err(error) => {
                    tell(format!("Starting again, since {error}."));
                    self.forget();
                }
            }
        }
        None
    }

    /// `store` is the one that it opened.
    pub fn close(&self, store: Arc<Store>, report: &Report, is_answered: bool) {
        let seconds = store.earlier.seconds + report.seconds;
        let has_older_solution = store.earlier.moves.is_some();
        drop(store);
        if is_answered || (seconds < LEAST_SECONDS && !has_older_solution) {
            return self.forget();
        }
        let folders = self.folder.parent().into_iter().flat_map(std::fs::read_dir).flatten().flatten();
        let mut by_age: Vec<_> =
            folders.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
        by_age.sort_unstable();
        for (_, folder) in by_age.iter().rev().skip(MOST_KEPT) {
            remove(folder);
        }
    }

    fn forget(&self) {
        remove(&self.folder);
    }
}

fn remove(folder: &Path) {
    std::fs::remove_dir_all(folder).ok();
}

impl Desk {
    /// For the position shown.
    pub(super) fn shelter(&self) -> Option<Shelter> {
        let (open_game, folder) = (self.open_game.as_ref()?, self.settings.store.as_ref()?.join("searches"));
        let fingerprints = open_game.loaded.fingerprints();
        let position = open_game.playthrough.position();
        let hash = position.zobrist_without_spare_scores(&open_game.loaded.game.variant);
        let named = |rules: &str| folder.join(format!("{rules}-{hash:016x}"));
        let folder = named(&fingerprints.rules);
        // Where the first release kept it.
        std::fs::rename(named(&fingerprints.with_words), &folder).ok();
        Some(Shelter { folder, fingerprints, game: open_game.loaded.game.starting_from(position) })
    }

    pub(super) fn look_for_saved_search(&mut self) {
        let has_any =
            |folder: &PathBuf| std::fs::read_dir(folder.join("searches")).is_ok_and(|mut all| all.next().is_some());
        let shelter = self.settings.store.as_ref().filter(|folder| has_any(folder)).and_then(|_| self.shelter());
        let saved =
            shelter.and_then(|shelter| saved_bounds(&shelter.folder, &shelter.game, &shelter.fingerprints).ok()?);
        if let (Some(table), Some(open_game)) = (&mut self.table, &self.open_game) {
            table.saved_search = saved.map(|saved| Arc::new(as_played(&open_game.playthrough, &saved)));
        }
    }

    pub fn forget_search(&mut self) {
        if let Some(shelter) = self.shelter().filter(|_| self.jobs.solver.is_none()) {
            shelter.forget();
            self.look_for_saved_search();
        }
    }
}
