//! Designing by mouse, and new files.

use std::sync::Arc;

use super::Edit;
use crate::{Desk, Occupant, Topic};
use budget::Clock;
use files::{
    BotChoice, Change, Diagnostic, Draft, FileKind, Location, Node, Revision, Shelf, Source, Value, flow, parse,
    save_numbered, slug, to_yaml,
};
use lab::{Setting, changes};
use rules::{Player, Variant};

/// The last draft that could be read, and whether the text still says that.
pub type KeptDraft = (Arc<Draft>, bool);

/// What a new file starts as.
#[derive(Clone, Copy, PartialEq)]
pub enum Template {
    Puzzle,
    Pegs,
    /// What is open, as one file that refers to no other.
    Copy,
    Bot,
}

impl Desk {
    pub(crate) fn read_draft(&mut self, location: &Location) {
        let node = self
            .documents
            .texts
            .text_of(location)
            .and_then(|_| parse(&self.context.workspace.read(location).ok()?).ok());
        let draft = node
            .filter(|node| matches!(node.value, Value::Map(_)) && FileKind::of(node) != FileKind::Record)
            .and_then(|node| self.context.loader().draft(node).ok());
        // A script that was stopped says nothing about the text.
        if Clock::is_up_on_this_thread() {
            return;
        }
        self.open.draft =
            draft.map(|draft| (Arc::new(draft), true)).or(self.open.draft.take().map(|(old, _)| (old, false)));
    }

    /// A stroke names cells and pieces by their places in `seen`, so it is dropped if those have changed since.
    pub(crate) fn paint(&mut self, seen: &Variant, stroke: Change) {
        if self
            .open
            .draft
            .as_ref()
            .is_some_and(|(draft, _)| draft.variant.board == seen.board && draft.variant.pieces == seen.pieces)
        {
            self.design(vec![stroke]);
        }
    }

    /// Makes the changes as one step to undo.
    pub(crate) fn design(&mut self, changes: Vec<Change>) {
        let Some(location) = self.open.location.clone() else { return };
        // The file's own values need no draft, and reading one may run a slow setup.
        let is_typed = matches!(changes[..], [Change::Own(..)]);
        if self.is_reload_due && !is_typed {
            self.read_draft(&location);
        }
        let Some(draft) = self.open.current_draft() else { return };
        let Some(text) = self.documents.texts.text_of(&location) else { return };
        let (source, loader) = (Source::new(location.clone(), &text), self.context.loader());
        let revised = Revision::make(&loader, &source, &draft, changes).map(|revision| (revision.text, revision.notes));
        let Some((revised, notes)) = self.context.messages.track(Topic::LastAction, revised) else { return };
        if *revised != *text {
            self.show_in_editor(&location);
            self.edit(if is_typed { Edit::TypeElsewhere(revised.into()) } else { Edit::Replace(revised.into()) });
        }
        self.context.messages.notice = (!notes.is_empty()).then(|| notes.join(" "));
    }

    /// Makes a cure or a tuned variant's settings in the open file, as one step to undo.
    pub(crate) fn apply_settings(&mut self, settings: &[Setting]) {
        let refusal =
            || Diagnostic::new("this file cannot be changed by mouse").help("choose File > New from what is open");
        match self.open.current_draft().ok_or_else(refusal).and_then(|draft| changes(&draft, settings)) {
            Ok(changes) => self.design(changes),
            Err(error) => self.context.messages.announce(Err(error)),
        }
    }

    /// A variant or puzzle is not written until it is saved. A bot is, since only saved code runs.
    pub(crate) fn create(&mut self, template: Template) {
        let (shelf, text) = match (template, self.open.played()) {
            (Template::Puzzle, _) => (Shelf::Puzzles, include_str!("../templates/puzzle.yaml").into()),
            (Template::Pegs, _) => (Shelf::Puzzles, include_str!("../templates/pegs.yaml").into()),
            (Template::Bot, _) => return self.create_bot(),
            (Template::Copy, None) => return,
            (Template::Copy, Some((_, played))) => {
                let (game, mut copy) = (&played.loaded.game, Node::clone(&played.loaded.standalone));
                copy.set("name", Node::word(format_args!("{} (copy)", game.name)));
                ["par", "source"].iter().for_each(|key| copy.remove(key));
                (if game.puzzle.is_some() { Shelf::Puzzles } else { Shelf::Variants }, to_yaml(&copy))
            }
        };
        let mut numbered =
            (1..).map(|number| self.context.workspace.folder(shelf).join(format!("my-{}-{number}.yaml", shelf.noun())));
        let Some(path) = numbered.find(|path| self.library.is_unused(path)) else { return };
        self.open_draft(Location::Disk(path), &text);
    }

    /// Its file is named after it, and is not written until it is saved.
    pub(crate) fn create_variant(&mut self, starter: usize, name: &str) {
        let Some(starter) = self.library.gallery.get(starter) else { return };
        let stem = slug(name);
        if stem.is_empty() {
            return self.context.messages.announce(Err(Diagnostic::new("a name needs a letter or a digit")));
        }
        let text = format!("name: {}\n{}", flow(&Node::word(name.trim())), starter.text);
        let path = self.context.workspace.folder(Shelf::Variants).join(format!("{stem}.yaml"));
        self.open_draft(Location::Disk(self.library.unused_path(&path)), &text);
    }

    fn open_draft(&mut self, location: Location, text: &str) {
        self.documents.texts.restore(&mut self.context, &location, text, None);
        self.list_files();
        self.open(location);
    }

    /// Writes the template into the workspace, and gives the new bot the last seat.
    fn create_bot(&mut self) {
        let path = self.library.unused_path(&self.context.workspace.folder(Shelf::Bots).join("my-bot.lua"));
        let saved = save_numbered(&path, include_bytes!("../templates/bot.lua")).map(Location::Disk);
        if let Ok(location) = &saved {
            self.list_files();
            self.show_in_editor(location);
            let choice = BotChoice { reference: location.stem(), params: Vec::new() };
            let seats = self.open.game.as_ref().map_or(0, |game| game.seats().len());
            self.seat(Player::new(seats.saturating_sub(1)), Occupant::Bot(choice));
        }
        self.context.messages.announce(saved.map(|location| format!("Saved {location}")));
    }

    /// Writes the draft's board or its pieces and moves as a file that others can name.
    pub(crate) fn save_part(&mut self, shelf: Shelf) {
        let (Some(location), Some((draft, true))) = (&self.open.location, &self.open.draft) else { return };
        let keys: &[&str] = if shelf == Shelf::Boards { &["board"] } else { &["pieces", "moves"] };
        let part = Node::map_of(keys.iter().filter_map(|&key| Some((key, draft.rules().get(key)?.clone()))));
        let path = self.context.workspace.folder(shelf).join(format!("{}-{}.yaml", location.stem(), keys[0]));
        let saved = save_numbered(&self.library.unused_path(&path), to_yaml(&part).as_bytes());
        self.list_files();
        self.context.messages.announce(saved.map(|path| format!("Saved {}", path.display())));
    }
}
