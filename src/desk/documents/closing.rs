//! Closing. Edits and changed records need a question; games that have no record yet are put away without one. Files
//! that are being written are waited for.

use super::saving::Document;
use crate::game::PlayedGame;
use crate::store::Backup;
use crate::{Desk, Topic};
use files::{Diagnostic, Location};

/// How far the desk has come with closing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Closing {
    #[default]
    NotAsked,
    /// The user must say what becomes of unsaved work.
    AskingToSave,
    /// It goes on by itself once the files that are being written are done.
    Waiting,
    /// The same, but the window is gone and nothing can be asked.
    Unattended,
    Done,
}

impl Desk {
    fn can_put_away(&self, game: &PlayedGame) -> bool {
        game.file.is_none() && self.context.store.has_folder() && !self.context.messages.has_problem(Topic::Backup)
    }

    /// What closing would lose.
    pub(crate) fn documents_at_risk(&self) -> Vec<Document> {
        let games = self.unsaved_games().filter(|(_, game)| !self.can_put_away(game));
        let games = games.map(|(location, _)| Document::Game(location.clone()));
        games.chain(self.documents.texts.unsaved().map(|(location, _)| Document::Text(location.clone()))).collect()
    }

    /// The desk answers, since the window may not have seen the latest edits yet.
    pub(crate) fn request_close(&mut self) {
        // These records are the program's own. One that cannot be saved is asked about.
        let folder = self.context.store.games_folder();
        let is_shelved = |game: &PlayedGame| {
            game.file.as_ref().is_some_and(|file| file.location.path().parent() == folder.as_deref())
        };
        let shelved = self
            .unsaved_games()
            .filter(|(_, game)| is_shelved(game))
            .map(|(location, _)| Document::Game(location.clone()));
        self.save_each(&shelved.collect::<Vec<_>>()).ok();
        if self.documents_at_risk().is_empty() { self.finish(false) } else { self.closing = Closing::AskingToSave }
    }

    pub(crate) fn stay_open(&mut self) {
        self.closing = Closing::NotAsked;
    }

    /// The tasks that have a file to write, in words.
    pub(crate) fn unwritten_files(&self) -> Vec<String> {
        let mut files = self.exports.unwritten();
        files.extend(self.open.lab.unwritten().map(String::from));
        if self.context.store.has_folder() && self.open.game.as_ref().is_some_and(|game| game.is_solving()) {
            files.push("Saving the search".into());
        }
        files
    }

    /// The game on the board and all puzzles go on in the next run, and the other games join the saved ones.
    fn put_games_away(&mut self) -> Result<(), Diagnostic> {
        let mut kept = Backup::kept();
        for (location, game) in self.unsaved_games().filter(|(_, game)| self.can_put_away(game)) {
            let has_file = !matches!(location, Location::Disk(path) if !path.exists());
            if has_file && (self.open.is_at(location) || !game.loaded.game.is_contest()) {
                kept.games.push((location.absolute(), game.to_yaml()));
            } else {
                self.shelve(location, game)?;
            }
        }
        self.context.store.back_up(kept)
    }

    /// Goes on with closing, after saving what is at risk if asked to. A save that fails keeps the window open.
    pub(crate) fn finish(&mut self, saves: bool) {
        self.closing = Closing::NotAsked;
        if saves && let Err(error) = self.save_each(&self.documents_at_risk()) {
            return self.context.messages.announce(Err(error));
        }
        self.context.messages.dismiss(Topic::LastAction);
        self.open.game.iter().for_each(|game| game.stop_solver());
        self.closing = Closing::Waiting;
    }

    /// The system is ending the program without a request to close, as Cmd+Q does on macOS.
    pub(crate) fn quit_unattended(&mut self) {
        self.back_up();
        self.open.game.iter().for_each(|game| game.stop_solver());
        self.open.lab.stop();
        self.closing = Closing::Unattended;
    }

    pub(crate) fn close_if_written(&mut self) {
        match self.closing {
            // A file could not be written, which the user must get to see.
            Closing::Waiting if self.context.messages.has_problem(Topic::LastAction) => self.stay_open(),
            Closing::Waiting if self.unwritten_files().is_empty() => self.close_now(),
            Closing::Unattended if self.unwritten_files().is_empty() => {
                // What would need a question stays in the backup, which the next start offers.
                if self.documents_at_risk().is_empty() {
                    self.close_now()
                } else {
                    self.back_up()
                }
                self.is_closed = true;
            }
            _ => {}
        }
    }

    /// Lets the window close, whatever is still being written.
    pub(crate) fn close_now(&mut self) {
        let put_away = self.put_games_away();
        if self.context.messages.track(Topic::Backup, put_away).is_none() {
            self.closing = Closing::AskingToSave;
            return;
        }
        self.remember_what_is_open();
        self.closing = Closing::Done;
        self.is_closed = true;
    }
}
