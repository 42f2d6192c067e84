//! Designing by mouse, and new files.

use std::sync::Arc;

use super::{Concern, Desk};
use budget::Clock;
use files::{Change, FileKind, Location, Node, Revision, Shelf, Source, Value, parse, save_numbered, to_yaml};
use rules::{Player, Variant};

#[derive(Clone, Copy, PartialEq)]
pub enum Template {
    Puzzle,
    Pegs,
    /// What is open, as one file that refers to no other.
    Copy,
    Bot,
}

impl Desk {
    pub(super) fn read_draft(&mut self, location: &Location) {
        let node = self.text_of(location).and_then(|_| parse(&self.workspace.read(location).ok()?).ok());
        let draft = node
            .filter(|node| matches!(node.value, Value::Map(_)) && FileKind::of(node) != FileKind::Record)
            .and_then(|node| self.loader().draft(node).ok());
        // A script that was stopped says nothing about the text.
        if Clock::is_up_on_this_thread() {
            return;
        }
        self.draft = draft.map(|draft| (Arc::new(draft), true)).or(self.draft.take().map(|(old, _)| (old, false)));
    }

    /// A stroke names cells and pieces by their places in `seen`, so it is dropped if those have changed since.
    pub fn paint(&mut self, seen: &Variant, stroke: Change) {
        if self
            .draft
            .as_ref()
            .is_some_and(|(draft, _)| draft.variant.board == seen.board && draft.variant.pieces == seen.pieces)
        {
            self.design(vec![stroke]);
        }
    }

    /// Makes the changes as one step to undo.
    pub fn design(&mut self, changes: Vec<Change>) {
        let Some(location) = self.location.clone() else { return };
        // The file's own values need no draft, and reading one may run a slow setup.
        let is_typed = matches!(changes[..], [Change::Own(..)]);
        if self.is_reload_due && !is_typed {
            self.read_draft(&location);
        }
        let Some((draft, true)) = self.draft.clone() else { return };
        let Some(text) = self.text_of(&location) else { return };
        let (source, loader) = (Source::new(location.clone(), &text), self.loader());
        let revised = Revision::make(&loader, &source, &draft, changes).map(|revision| (revision.text, revision.notes));
        let Some((revised, notes)) = self.concerning(Concern::LastAction, revised) else { return };
        if *revised != *text {
            self.show_in_editor(&location);
            self.replace_text(&revised, is_typed);
        }
        self.notice = (!notes.is_empty()).then(|| notes.join(" "));
    }

    /// A variant or puzzle is not written until it is saved. A bot is, since only saved code runs.
    pub fn create(&mut self, template: Template) {
        let (shelf, text) = match (template, &self.open_game) {
            (Template::Puzzle, _) => (Shelf::Puzzles, include_str!("templates/puzzle.yaml").into()),
            (Template::Pegs, _) => (Shelf::Puzzles, include_str!("templates/pegs.yaml").into()),
            (Template::Bot, _) => return self.create_bot(),
            (Template::Copy, None) => return,
            (Template::Copy, Some(open_game)) => {
                let (game, mut copy) = (&open_game.loaded.game, Node::clone(&open_game.loaded.standalone));
                copy.set("name", Node::word(format_args!("{} (copy)", game.name)));
                ["par", "source"].iter().for_each(|key| copy.remove(key));
                (if game.puzzle.is_some() { Shelf::Puzzles } else { Shelf::Variants }, to_yaml(&copy))
            }
        };
        let mut numbered =
            (1..).map(|number| self.workspace.folder(shelf).join(format!("my-{}-{number}.yaml", shelf.noun())));
        let Some(path) = numbered.find(|path| self.is_unused(path)) else { return };
        self.open_draft(Location::Disk(path), &text);
    }

    pub(super) fn open_draft(&mut self, location: Location, text: &str) {
        self.restore_text(&location, text, None);
        self.list_files();
        self.open(location);
    }

    /// Writes the template into the workspace, and gives the new bot the last seat.
    fn create_bot(&mut self) {
        let path = self.unused_path(&self.workspace.folder(Shelf::Bots).join("my-bot.lua"));
        let saved = save_numbered(&path, include_bytes!("templates/bot.lua")).map(Location::Disk);
        if let Ok(location) = &saved {
            self.list_files();
            self.show_in_editor(location);
            let choice = files::BotChoice { reference: location.stem(), params: Vec::new() };
            self.seat(Player::new(self.seats.len().saturating_sub(1)), super::Occupant::Bot(choice));
        }
        self.announce(saved.map(|location| format!("Saved {location}")));
    }

    /// Writes the draft's board or its pieces and moves as a file that others can name.
    pub fn save_part(&mut self, shelf: Shelf) {
        let (Some(location), Some((draft, true))) = (&self.location, &self.draft) else { return };
        let keys: &[&str] = if shelf == Shelf::Boards { &["board"] } else { &["pieces", "moves"] };
        let part = Node::map_of(keys.iter().filter_map(|&key| Some((key, draft.rules().get(key)?.clone()))));
        let path = self.workspace.folder(shelf).join(format!("{}-{}.yaml", location.stem(), keys[0]));
        let saved = save_numbered(&self.unused_path(&path), to_yaml(&part).as_bytes());
        self.list_files();
        self.announce(saved.map(|path| format!("Saved {}", path.display())));
    }
}
