//! What is open when the program starts, and beginning a game anew.

use std::path::PathBuf;

use super::opening::OpenGame;
use super::store::LastOpen;
use super::{Desk, opponents};
use files::{Diagnostic, FIRST_GAME, Loaded, Location, Record, Shelf, save_numbered};

impl Desk {
    /// Opens what was asked for, or else what the last run had open.
    pub fn start(&mut self, reference: Option<&str>) {
        let last = self.store.last_open();
        if let Some(level) = last.as_ref().and_then(|last| last.opponent.parse().ok()).filter(opponents::is_level) {
            self.usual_opponent = level;
        }
        self.take_up_kept_games();
        match reference {
            Some(reference) => self.open_named(reference),
            None => self.reopen(last),
        }
    }

    fn reopen(&mut self, last: Option<LastOpen>) {
        if let Some(LastOpen { location, seats, .. }) = last.filter(|last| self.workspace.exists(&last.location)) {
            self.open(location);
            if let Some(open_game) = self.open_game.as_mut().filter(|open_game| open_game.tree.is_empty()) {
                open_game.seats = seats;
                self.seat_as_named();
            }
            // A saved game goes on where it stopped.
            self.is_looking_back =
                self.table.as_ref().is_some_and(|table| !table.tree.children(table.current).is_empty());
            self.prompt_bot();
        } else if self.location.is_none() {
            self.open_first_game();
        }
    }

    pub(super) fn open_first_game(&mut self) {
        self.open_named(FIRST_GAME);
    }

    pub(super) fn remember_what_is_open(&mut self) {
        let (Some(location), Some(open_game)) = (&self.location, &self.open_game) else { return };
        let record = open_game.file.as_ref().filter(|_| open_game.is_saved).map(|file| &file.location);
        let last = LastOpen::new(
            record.unwrap_or(location).absolute(),
            open_game.seats.clone(),
            self.usual_opponent.to_string(),
        );
        // Without it the next start opens the first game, which is not worth a complaint.
        self.store.keep_last_open(last).ok();
    }

    /// With `swaps_sides`, everyone moves on by one seat. The game so far is kept as a record.
    pub fn new_game(&mut self, swaps_sides: bool) {
        self.end_retry();
        let kept = self.keep_played_game();
        let Some(old) = &self.open_game else { return };
        let fresh = kept.clone().and_then(|_| OpenGame::new(Loaded { record: None, ..old.loaded.clone() }, None));
        let mut fresh = match fresh {
            Ok(fresh) => OpenGame { seats: old.seats.clone(), naming: old.naming, ..fresh },
            Err(error) => return self.announce(Err(error)),
        };
        if swaps_sides && !fresh.seats.is_empty() {
            fresh.seats.rotate_right(1);
        }
        self.open_game = Some(fresh);
        self.forget_results();
        self.is_paused = false;
        self.is_looking_back = false;
        self.notice =
            kept.is_ok_and(|was_kept| was_kept).then(|| "The last game is in the library, under Saved games.".into());
        self.seat_as_named();
        self.position_changed(false);
    }

    /// Returns whether there was any.
    fn keep_played_game(&mut self) -> Result<bool, Diagnostic> {
        let played = self.location.as_ref().zip(self.open_game.as_ref()).filter(|(_, game)| game.has_unsaved_moves());
        let Some((location, game)) = played else { return Ok(false) };
        self.shelve(location, game)?;
        self.list_files();
        Ok(true)
    }

    /// Writes a record into the program's own folder, so that playing writes nothing to the workspace.
    pub(super) fn shelve(&self, location: &Location, game: &OpenGame) -> Result<PathBuf, Diagnostic> {
        let folder = self.store.games_folder().unwrap_or_else(|| self.workspace.folder(Shelf::Records));
        let title = &game.loaded.game.name;
        let name = match &game.seats[..] {
            [first, second] => format!("{title}: {} - {}", self.name_of_seat(first), self.name_of_seat(second)),
            _ => title.clone(),
        };
        let text = Record { name: Some(name), ..game.record() }.to_yaml(&game.loaded.standalone);
        save_numbered(&folder.join(format!("{}-game.yaml", location.stem())), text.as_bytes())
    }
}
