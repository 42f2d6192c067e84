//! Closing. Edits and changed records need a question; games that have no record yet are put away without one.

use super::opening::OpenGame;
use super::saving::Document;
use super::store::{Backup, Store};
use super::{Concern, Desk};
use crate::files::{Diagnostic, Location};

impl Desk {
    fn can_put_away(&self, game: &OpenGame) -> bool {
        game.file.is_none() && self.settings.store.is_some() && !self.problems.contains_key(&Concern::Backup)
    }

    /// What closing would lose.
    pub(super) fn documents_at_risk(&self) -> Vec<Document> {
        let games = self.unsaved_games().filter(|(_, game)| !self.can_put_away(game));
        let games = games.map(|(location, _)| Document::Game(location.clone()));
        games.chain(self.unsaved_texts().map(|(location, _)| Document::Text(location.clone()))).collect()
    }

    /// The desk answers, since the window may not have seen the latest edits yet.
    pub fn request_close(&mut self) {
        // These records are the program's own. One that cannot be saved is asked about.
        let folder = self.store.games_folder();
        let is_shelved =
            |game: &OpenGame| game.file.as_ref().is_some_and(|file| file.location.path().parent() == folder.as_deref());
        let shelved = self
            .unsaved_games()
            .filter(|(_, game)| is_shelved(game))
            .map(|(location, _)| Document::Game(location.clone()));
        self.save_each(&shelved.collect::<Vec<_>>()).ok();
        if self.documents_at_risk().is_empty() { self.finish(false) } else { self.asks_to_save = true }
    }

    pub fn stay_open(&mut self) {
        self.asks_to_save = false;
    }

    /// The game on the board and all puzzles go on in the next run, and the other games join the saved ones.
    fn put_games_away(&mut self) -> Result<(), Diagnostic> {
        let mut kept = Backup::kept();
        for (location, game) in self.unsaved_games().filter(|(_, game)| self.can_put_away(game)) {
            let has_file = !matches!(location, Location::Disk(path) if !path.exists());
            if has_file && (self.location.as_ref() == Some(location) || !game.loaded.game.is_contest()) {
                kept.games.push((location.absolute(), game.to_yaml()));
            } else {
                self.shelve(location, game)?;
            }
        }
        self.store.back_up(kept)
    }

    /// Lets the window close, after saving what is at risk if asked to. A save that fails keeps it open.
    pub fn finish(&mut self, saves: bool) {
        self.asks_to_save = false;
        if saves && let Err(error) = self.save_each(&self.documents_at_risk()) {
            return self.announce(Err(error));
        }
        let put_away = self.put_games_away();
        if self.concerning(Concern::Backup, put_away).is_none() {
            self.asks_to_save = true;
            return;
        }
        self.remember_what_is_open();
        (self.jobs, self.changed_at, self.is_reload_due) = Default::default();
        self.may_close = true;
        self.is_paused = true;
        // A closed desk must not write a new backup.
        self.store = Store::new(None);
    }
}
