//! Duplicating, renaming and deleting the library's files.

use std::path::PathBuf;

use super::saving::Document;
use super::{Desk, Item, Occupant};
use files::{BotChoice, Diagnostic, Location, Node, Shelf, Source, edited, save_numbered, save_over, slug};
use rules::Player;

fn retitled(source: &Source, title: &str) -> Result<String, Diagnostic> {
    edited(&source.location, &source.text, &["name"], Some(Node::word(title)))
}

impl Desk {
    pub fn duplicate(&mut self, location: &Location) {
        let copied = self.item_at(location).and_then(|item| self.write_copy(&item));
        self.list_files();
        if let Ok(path) = &copied {
            self.open(Location::Disk(path.clone()));
        }
        self.announce(copied.map(|path| format!("Saved {}", path.display())));
    }

    /// A YAML file gets the title as its `name`. The file itself is named after it, unless another refers to it.
    pub fn rename(&mut self, location: &Location, title: &str) {
        let renamed = self.item_at(location).and_then(|item| self.rename_item(&item, title.trim()));
        self.files_changed();
        self.announce(renamed);
    }

    pub fn delete(&mut self, location: &Location) {
        let deleted = self.item_at(location).and_then(|item| self.move_to_bin(&item));
        self.files_changed();
        self.announce(deleted);
    }

    fn item_at(&self, location: &Location) -> Result<Item, Diagnostic> {
        let spot = self.library.spot_of(location);
        let item = spot.map(|spot| self.library.at(spot).clone());
        item.ok_or_else(|| Diagnostic::in_file(location, "the file is no longer in the library"))
    }

    fn write_copy(&self, item: &Item) -> Result<PathBuf, Diagnostic> {
        let location = &item.entry.location;
        let source = match self.text_of(&self.known_as(location.clone())) {
            Some(text) => Source::new(location.clone(), &text),
            None => self.workspace.read(location)?,
        };
        let titled = retitled(&source, &format!("{} (copy)", item.title)).ok().filter(|_| !location.is_lua());
        let folder = match location.path().parent() {
            Some(folder) if item.is_own => folder.into(),
            _ => self.workspace.folder(item.entry.shelf),
        };
        let path = self.unused_path(&folder.join(format!("{}-copy.{}", location.stem(), location.extension())));
        save_numbered(&path, titled.as_deref().unwrap_or(&source.text).as_bytes())
    }

    /// The item's file as the desk knows it, with any edits saved, so that none is lost.
    fn saved_file(&mut self, item: &Item) -> Result<Location, Diagnostic> {
        let location = self.known_as(item.entry.location.clone());
        if matches!(location, Location::BuiltIn(_)) {
            return Err(Diagnostic::in_file(&location, "a built-in file cannot be changed").help("duplicate it"));
        }
        if self.unsaved_texts().any(|(edited, _)| *edited == location) {
            self.save(&Document::Text(location.clone()), None)?;
        }
        Ok(location)
    }

    fn rename_item(&mut self, item: &Item, title: &str) -> Result<String, Diagnostic> {
        let stem = slug(title);
        if stem.is_empty() {
            return Err(Diagnostic::new("a name needs a letter or a digit"));
        }
        let old = self.saved_file(item)?;
        let referrer = self.referrer(&old).filter(|_| stem != old.stem());
        if let Some(referrer) = referrer.as_ref().filter(|_| old.is_lua()) {
            let message = format!("{} refers to it by this name", referrer.file_name());
            return Err(Diagnostic::in_file(&old, message).help("duplicate it instead"));
        }
        if !old.is_lua() {
            save_over(old.path(), retitled(&*self.workspace.read_saved(&old)?, title)?.as_bytes())?;
        }
        let mut new = old.clone();
        if referrer.is_none() && stem != old.stem() {
            new = Location::Disk(self.unused_path(&old.path().with_file_name(format!("{stem}.{}", old.extension()))));
            std::fs::rename(old.path(), new.path())
                .map_err(|error| Diagnostic::in_file(&old, format_args!("cannot rename the file: {error}")))?;
        }
        self.follow_rename(item.entry.shelf, &old, &new, title)?;
        Ok(match referrer {
            Some(referrer) => {
                format!("Renamed. Its file stays {}, which {} needs", old.file_name(), referrer.file_name())
            }
            None => format!("Renamed to {}", new.file_name()),
        })
    }

    fn follow_rename(&mut self, shelf: Shelf, old: &Location, new: &Location, title: &str) -> Result<(), Diagnostic> {
        let source = self.workspace.read_saved(new)?;
        self.rename_buffer(old, new);
        if let Some(game) = self.earlier.remove(old) {
            self.earlier.insert(new.clone(), game);
        }
        for game in self.earlier.values_mut().chain(&mut self.open_game) {
            if game.is_kept_in(old) {
                game.file = Some(source.clone());
                game.loaded.record.iter_mut().for_each(|record| record.name = Some(title.into()));
            }
        }
        for player in (0..self.seats.len()).map(Player::new) {
            if let Occupant::Bot(choice) = &self.seats[player.index()].occupant
                && shelf == Shelf::Bots
                && choice.reference == old.stem()
            {
                self.seat(player, Occupant::Bot(BotChoice { reference: new.stem(), ..choice.clone() }));
            }
        }
        self.remember_what_is_open();
        self.store.carry_progress(&old.stem(), &new.stem())
    }

    fn move_to_bin(&mut self, item: &Item) -> Result<String, Diagnostic> {
        let bin = self.settings.bin.clone().ok_or_else(|| Diagnostic::new("this system has no bin to delete to"))?;
        let location = self.saved_file(item)?;
        let original = self.workspace.original_of(item.entry.location.path());
        let needed_by = self.referrer(&location).filter(|_| original.is_none());
        bin.take(location.path())?;
        self.close_buffer(&location);
        for game in self.earlier.values_mut().chain(&mut self.open_game).filter(|game| game.is_kept_in(&location)) {
            game.file = None;
        }
        if self.location.as_ref() == Some(&location) {
            match original.or(self.library.neighbour_of(&location)) {
                Some(other) => self.open(other),
                None => self.open_first_game(),
            }
        }
        self.earlier.retain(|known, game| *known != location || game.has_unsaved_moves());
        let warning = needed_by.map(|other| format!(". {} still refers to it", other.file_name()));
        Ok(format!(
            "Moved {} to the bin, {}{}",
            location.file_name(),
            bin.files().display(),
            warning.unwrap_or_default()
        ))
    }
}
