//! The user's work, which outlasts the open file: edited texts and played games. It is saved, backed up or asked about.

mod closing;
mod design;
mod editing;
mod recovery;
mod saving;
mod texts;

pub use closing::Closing;
pub use design::{KeptDraft, Template};
pub use saving::{Document, Resolution};
pub use texts::{Edit, EditorView, Texts};

use std::collections::BTreeMap;

use crate::game::PlayedGame;
use crate::store::Store;
use files::Location;
use saving::Conflict;

/// All the work but the game on the board.
pub struct Documents {
    pub texts: Texts,
    /// The games that were open before, so that switching loses no moves.
    earlier: BTreeMap<Location, PlayedGame>,
    conflicts: Vec<Conflict>,
    /// What an earlier run left unsaved.
    recoverable: Vec<String>,
}

impl Documents {
    pub fn new(store: &Store) -> Self {
        let recoverable = recovery::recoverable(store);
        Self { texts: Texts::default(), earlier: BTreeMap::new(), conflicts: Vec::new(), recoverable }
    }

    pub fn locations(&self) -> impl Iterator<Item = &Location> {
        self.texts.locations().chain(self.earlier.keys())
    }

    pub fn recoverable(&self) -> Vec<String> {
        self.recoverable.clone()
    }

    /// A file that was not written, because it had changed on disk.
    pub fn contested(&self) -> Option<Location> {
        self.conflicts.first().map(|conflict| Location::Disk(conflict.path.clone()))
    }

    pub fn set_aside(&mut self, location: Location, game: PlayedGame) {
        if game.is_worth_keeping() {
            self.earlier.insert(location, game);
        }
    }

    /// A record that has nothing unsaved is better read afresh.
    pub fn take_up(&mut self, location: &Location) -> Option<PlayedGame> {
        self.earlier.remove(location).filter(|game| game.loaded.record.is_none() || !game.is_saved)
    }

    pub fn games_mut(&mut self) -> impl Iterator<Item = &mut PlayedGame> {
        self.earlier.values_mut()
    }

    pub fn rename_game(&mut self, old: &Location, new: &Location) {
        if let Some(game) = self.earlier.remove(old) {
            self.earlier.insert(new.clone(), game);
        }
    }

    /// For a file that is gone.
    pub fn forget_if_saved(&mut self, location: &Location) {
        self.earlier.retain(|known, game| known != location || game.has_unsaved_moves());
    }
}
