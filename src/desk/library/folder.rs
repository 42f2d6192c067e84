//! Which folder is the workspace.

use std::path::{Path, PathBuf};

use crate::Desk;
use crate::store::{ChosenFolder, Store};
use files::{Diagnostic, FIRST_GAME, Location, Shelf};

/// The folders that decide where the workspace is when none is named.
pub struct Surroundings {
    pub current: PathBuf,
    pub home: Option<PathBuf>,
    pub documents: Option<PathBuf>,
}

fn try_writing(folder: &Path) -> std::io::Result<()> {
    tempfile::tempfile_in(folder).map(drop)
}

impl Surroundings {
    pub fn of_this_run() -> Self {
        let user = directories::UserDirs::new();
        Self {
            current: std::env::current_dir().unwrap_or_default(),
            home: user.as_ref().map(|user| user.home_dir().into()),
            documents: user
                .map(|user| user.document_dir().map_or_else(|| user.home_dir().join("Documents"), Into::into)),
        }
    }

    /// The workspace, unless it is the current folder.
    ///
    /// A desktop icon starts a program at home, or in a folder that cannot be written. There the folder that was chosen last
    /// counts; and so it does where it was chosen, unless that folder has files of its own.
    pub fn other_workspace(&self, store: Option<PathBuf>) -> Option<PathBuf> {
        let chosen = Store::new(store).chosen_folder().filter(|chosen| chosen.folder.is_dir());
        if try_writing(&self.current).is_err() {
            let usual = || {
                Some(self.documents.as_ref()?.join("Transfuge"))
                    .filter(|folder| std::fs::create_dir_all(folder).is_ok())
            };
            return chosen.map(|chosen| chosen.folder).or_else(usual);
        }
        let has_files = Shelf::ALL.iter().any(|shelf| self.current.join(shelf.folder()).is_dir());
        let is_home = self.home.as_ref() == Some(&self.current);
        chosen.filter(|chosen| is_home || (chosen.started_in == self.current && !has_files)).map(|chosen| chosen.folder)
    }
}

impl Desk {
    /// Makes a folder the workspace, now and at the next start. Unsaved work stays as it is.
    pub(crate) fn open_folder(&mut self, folder: &Path) {
        if let Err(error) = std::fs::create_dir_all(folder).and_then(|()| try_writing(folder)) {
            let message = format!("nothing can be saved in {}: {}", folder.display(), error.kind());
            return self.context.messages.announce(Err(Diagnostic::new(message).help("choose another folder")));
        }
        self.context.workspace.move_to(folder);
        self.library.cards = Default::default();
        self.list_files();
        // A file of the old folder may need others that are no longer found.
        if matches!(self.open.location, Some(Location::Disk(_))) && self.documents_at_risk().is_empty() {
            self.open_named(FIRST_GAME);
        }
        self.reload();
        let chosen = ChosenFolder::new(folder.into(), std::env::current_dir().unwrap_or_default());
        let kept = self.context.store.keep_chosen_folder(&chosen);
        self.context.messages.announce(kept.map(|()| format!("Your files are now in {}", folder.display())));
    }
}
