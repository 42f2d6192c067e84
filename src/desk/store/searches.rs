//! The searches that the app keeps, so that a long proof can go on another day.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Store;
use budget::Clock;
use files::{Loaded, paths_in};
use rules::{Game, Position};
use solve::{Checkpoints, Fingerprints, Report, StateError, saved_bounds};

/// Each can take as much disk as it took memory.
const MOST_KEPT: usize = 3;
/// A search that was stopped sooner is as quickly done again.
const LEAST_SECONDS: f64 = 1.0;
/// A search that has just been stopped may still be saving.
const TRIES: usize = 100;

/// Where the search from one position is kept.
pub struct SavedSearch {
    folder: PathBuf,
    fingerprints: Fingerprints,
    game: Arc<Game>,
}

impl SavedSearch {
    /// A state that is refused makes way for a new one, and `tell` hears why.
    pub fn open(&self, clock: &Clock, tell: impl Fn(String)) -> Option<Arc<Checkpoints>> {
        for _ in (0..TRIES).take_while(|_| !clock.is_up()) {
            match Checkpoints::open(&self.folder, &self.game, self.fingerprints.clone()) {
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
    pub fn close(&self, store: Arc<Checkpoints>, report: &Report, is_answered: bool) {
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

    /// What it had reached.
    pub fn bounds(&self) -> Option<Report> {
        saved_bounds(&self.folder, &self.game, &self.fingerprints).ok()?
    }

    pub fn forget(&self) {
        remove(&self.folder);
    }
}

fn remove(folder: &Path) {
    std::fs::remove_dir_all(folder).ok();
}

impl Store {
    fn searches_folder(&self) -> Option<PathBuf> {
        self.folder.as_ref().map(|folder| folder.join("searches"))
    }

    pub fn has_searches(&self) -> bool {
        self.searches_folder().is_some_and(|folder| paths_in(&folder).next().is_some())
    }

    pub fn search(&self, loaded: &Loaded, from: &Position) -> Option<SavedSearch> {
        let all = self.searches_folder()?;
        let fingerprints = loaded.fingerprints();
        let hash = from.zobrist_without_spare_scores(&loaded.game.variant);
        let named = |rules: &str| all.join(format!("{rules}-{hash:016x}"));
        let folder = named(&fingerprints.rules);
        // Where format 1 kept it.
        std::fs::rename(named(&fingerprints.with_words), &folder).ok();
        Some(SavedSearch { folder, fingerprints, game: loaded.game.starting_from(from) })
    }
}
