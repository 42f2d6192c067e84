//! Unsaved work: naming it, backing it up, and offering it back after a run that was killed.

use std::path::PathBuf;

use super::opening::OpenGame;
use super::saving::Document;
use super::store::{Backup, Store};
use super::{Concern, Desk};
use files::{Diagnostic, Loaded, Location, Source, parse};

/// Games come first, since saving a text can rename the file that a game is known by.
fn documents<'a>(
    games: impl Iterator<Item = &'a Location>,
    texts: impl Iterator<Item = &'a Location>,
) -> Vec<Document> {
    games.cloned().map(Document::Game).chain(texts.cloned().map(Document::Text)).collect()
}

impl Desk {
    pub(super) fn unsaved_games(&self) -> impl Iterator<Item = (&Location, &OpenGame)> {
        self.earlier
            .iter()
            .chain(self.location.as_ref().zip(self.open_game.as_ref()))
            .filter(|(_, open_game)| open_game.has_unsaved_moves())
    }

    pub(super) fn unsaved_documents(&self) -> Vec<Document> {
        documents(self.unsaved_games().map(|game| game.0), self.unsaved_texts().map(|text| text.0))
    }

    pub(super) fn back_up(&mut self) {
        let mut backup = Backup::default();
        backup
            .games
            .extend(self.unsaved_games().map(|(location, open_game)| (location.absolute(), open_game.to_yaml())));
        backup.texts.extend(self.unsaved_texts().map(|(location, text)| (location.absolute(), text.into())));
        let base =
            |(location, _): (&Location, _)| Some((location.absolute(), self.saved_text_of(location)?.to_string()));
        backup.bases.extend(self.unsaved_texts().filter_map(base));
        let result = self.store.back_up(backup);
        self.concerning(Concern::Backup, result);
    }

    fn orphans(&self, are_kept: bool) -> Vec<(PathBuf, Backup)> {
        self.store.orphans().into_iter().filter(|(_, backup)| backup.is_kept == are_kept).collect()
    }

    pub(super) fn offer_recovery(&mut self) {
        let orphans = self.orphans(false);
        let of_one = |(_, backup): &(_, Backup)| {
            documents(backup.games.iter().map(|game| &game.0), backup.texts.iter().map(|text| &text.0))
        };
        self.recoverable = orphans.iter().flat_map(of_one).map(|document| document.name()).collect();
    }

    /// Takes the work of killed runs back, or throws it away.
    pub fn recover(&mut self, is_wanted: bool) {
        self.recoverable.clear();
        self.settle(self.orphans(false), is_wanted);
    }

    pub(super) fn take_up_kept_games(&mut self) {
        self.settle(self.orphans(true), true);
    }

    fn settle(&mut self, orphans: Vec<(PathBuf, Backup)>, is_wanted: bool) {
        for (path, backup) in orphans {
            let restored = if is_wanted { self.restore(backup) } else { Ok(()) };
            self.back_up();
            match restored {
                Ok(()) if !self.problems.contains_key(&Concern::Backup) => Store::discard(&path),
                Ok(()) => {}
                Err(error) => self.announce(Err(error.help(format_args!("the copy is kept in {}", path.display())))),
            }
        }
    }

    fn restore(&mut self, backup: Backup) -> Result<(), Diagnostic> {
        let mut edited = Vec::new();
        for (location, text) in &backup.texts {
            let base = backup.bases.iter().find(|(other, _)| other == location).map(|(_, base)| base.as_str());
            let location = self.known_as(location.clone());
            self.restore_text(&location, text, base);
            edited.push(location);
        }
        self.follow_files_on_disk();
        self.list_files();
        let mut last = None;
        for (location, record) in &backup.games {
            let location = self.known_as(self.workspace.current(location));
            let loaded = self.loader().load_node(parse(&Source::new(location.clone(), record))?)?;
            let mut open_game = OpenGame { is_saved: false, ..OpenGame::new(loaded, None)? };
            open_game.loaded = Loaded { record: None, ..open_game.loaded };
            self.open_game.take_if(|_| self.location.as_ref() == Some(&location));
            self.earlier.insert(location.clone(), open_game);
            last = Some(location);
        }
        if let Some(location) = last {
            self.open(location);
        }
        for location in edited {
            if backup.games.is_empty() { self.open(location) } else { self.show_in_editor(&location) }
        }
        self.reload();
        Ok(())
    }
}
