//! The files that can be opened: listing and watching them, naming new ones, and tidying up.

mod cards;
pub mod catalogue;
mod folder;
mod gallery;
mod housekeeping;
mod index;
mod new_names;
mod opponents;

pub use cards::{Card, Cards};
pub use folder::Surroundings;
pub use gallery::Starter;
pub use index::{Group, Index, Item, Section, Spot};
pub use opponents::{Opponent, is_level, middle_level};

use std::path::PathBuf;
use std::sync::Arc;

use crate::context::Context;
use crate::documents::Texts;
use crate::{Desk, Topic};
use cards::CardMaker;
use files::{Entry, Location, Shelf, Watcher, Workspace, paths_in};

/// What is known of the workspace's files and the built-in ones.
pub struct Library {
    pub index: Arc<Index>,
    pub opponents: Arc<[Opponent]>,
    pub gallery: Arc<[Starter]>,
    cards: CardMaker,
    watcher: Watcher,
}

/// The workspace's folders whose files the library lists.
fn listed_folders(workspace: &Workspace) -> Vec<PathBuf> {
    let mut listed = workspace.puzzle_folders();
    listed.extend(Shelf::ALL.map(|shelf| workspace.folder(shelf)));
    listed
}

fn entries(context: &Context, texts: &Texts) -> Vec<Entry> {
    let mut entries: Vec<_> = Shelf::ALL.into_iter().flat_map(|shelf| context.workspace.list(shelf)).collect();
    let played = context.store.games_folder().into_iter().flat_map(|folder| paths_in(&folder));
    entries.extend(played.filter_map(|path| Entry::new(Shelf::Records, Location::Disk(path))));
    // What has never been saved is in no folder yet.
    for (location, _) in texts.unsaved() {
        if matches!(location, Location::Disk(path) if !path.exists()) {
            let shelf = Shelf::ALL.into_iter().find(|shelf| shelf.holds(location)).unwrap_or(Shelf::Variants);
            entries.extend(Entry::new(shelf, location.clone()));
        }
    }
    entries
}

impl Library {
    pub fn new(context: &Context) -> Self {
        let runner = context.runner.clone();
        Self {
            index: Arc::default(),
            opponents: Arc::default(),
            gallery: gallery::starters(&context.loader()),
            cards: CardMaker::default(),
            watcher: Watcher::new(move || runner.send(Desk::files_changed)),
        }
    }

    pub fn cards(&self) -> Arc<Cards> {
        self.cards.made.clone()
    }

    pub fn refresh(&mut self, context: &Context, texts: &Texts) {
        let workspace = &context.workspace;
        let item = |entry: Entry| Item {
            title: workspace.title(&entry.location).unwrap_or_else(|| entry.location.stem()),
            is_own: workspace.is_users_own(&entry.location),
            entry,
        };
        self.index = Arc::new(Index::new(entries(context, texts).into_iter().map(item).collect()));
        self.opponents = opponents::list(workspace, &self.index).into();
        self.cards.update(context, &self.index, texts);
    }

    /// A card shows the user's best solution.
    pub fn follow_progress(&mut self, context: &Context, texts: &Texts) {
        if !self.cards.knows(&context.store.progress()) {
            self.cards.update(context, &self.index, texts);
        }
    }

    /// Watches all that was read or looked for, and the workspace's folders for new files.
    pub fn watch(&mut self, context: &mut Context) {
        let result = self.watcher.watch(&context.workspace.consulted(), &listed_folders(&context.workspace));
        context.messages.track(Topic::Watching, result);
    }
}
