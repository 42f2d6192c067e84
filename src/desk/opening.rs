//! Opening games, and following their files as they change.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Closing, Concern, Desk};
use budget::Clock;
use draw::Naming;
use files::{Diagnostic, FileKind, Loaded, Location, Record, Shelf, Source, parse};
use rules::{MoveTree, NodeId, Playthrough};

/// A game on the desk.
pub struct OpenGame {
    pub loaded: Loaded,
    pub tree: Arc<MoveTree>,
    /// Where the user wants to be. The position shown is the last one before it that the rules allow.
    pub wanted: NodeId,
    pub current: NodeId,
    /// The furthest node visited on the present line, which redo follows.
    pub line_end: NodeId,
    pub playthrough: Playthrough,
    pub illegal: Arc<FxHashSet<NodeId>>,
    /// The moves that end the game.
    pub endings: FxHashSet<NodeId>,
    /// The one that moves were last typed in.
    pub naming: Naming,
    pub is_saved: bool,
    /// The record's file, with its text as it was last read or written.
    pub file: Option<Arc<Source>>,
    /// Who sits where, as a record names them.
    pub seats: Vec<String>,
    /// The ends of the lines that the solver or a record gave; they earn no personal best.
    pub given: FxHashSet<NodeId>,
}

impl OpenGame {
    /// `location` is the file that it was loaded from.
    pub fn new(loaded: Loaded, location: Option<&Location>) -> Result<Self, Diagnostic> {
        let Record { tree, current: wanted, seats, source, .. } = loaded.record.clone().unwrap_or_default();
        let file = source.filter(|_| matches!(location, Some(Location::Disk(_))));
        let playthrough = Playthrough::new(loaded.game.clone())?;
        let given = tree.path(wanted).into_iter().collect();
        let mut this = Self {
            loaded,
            tree: tree.into(),
            wanted,
            line_end: wanted,
            current: MoveTree::ROOT,
            playthrough,
            illegal: Arc::default(),
            endings: FxHashSet::default(),
            naming: Naming::Own,
            is_saved: true,
            file,
            seats,
            given,
        };
        this.adopt_naming_of_record();
        Ok(this)
    }

    /// Whether the two come from one record's file, which has changed since.
    fn is_older_than(&self, fresh: &Self) -> bool {
        let files = self.file.as_ref().zip(fresh.file.as_ref());
        files.is_some_and(|(old, new)| old.location == new.location && old.text != new.text)
    }

    pub fn is_kept_in(&self, location: &Location) -> bool {
        self.file.as_ref().is_some_and(|file| file.location.is_same_file(location))
    }

    /// A puzzle of which nothing is worth keeping but the solution, and the user's best is kept anyway.
    fn is_done_with(&self) -> bool {
        let is_solved = !self.loaded.game.is_contest() && self.playthrough.is_solved();
        is_solved && self.file.is_none() && !self.given.contains(&self.current) && !self.tree.has_comments()
    }

    pub fn has_unsaved_moves(&self) -> bool {
        !self.is_saved && !self.tree.is_empty()
    }
}

impl Desk {
    /// Opens a path or a name, as a command's argument would be.
    pub fn open_named(&mut self, reference: &str) {
        match self.workspace.find(reference, None, &Shelf::ALL) {
            Ok(location) => self.open(location),
            Err(error) => self.announce(Err(error)),
        }
    }

    /// Games go on the board; scripts, board layouts and piece sets into the editor.
    pub fn open(&mut self, location: Location) {
        let location = self.known_as(self.workspace.current(&location));
        let kind = self.workspace.read(&location).and_then(|source| parse(&source)).map(|node| FileKind::of(&node));
        if location.is_lua() || matches!(kind, Ok(FileKind::Board | FileKind::Pieces)) {
            return self.show_in_editor(&location);
        }
        self.close_review();
        if let Some((old, open_game)) = self
            .location
            .take()
            .zip(self.open_game.take())
            .filter(|(_, game)| !game.tree.is_empty() && !game.is_done_with())
        {
            self.earlier.insert(old, open_game);
        }
        // A record that has nothing unsaved is read afresh.
        self.open_game =
            self.earlier.remove(&location).filter(|open_game| open_game.loaded.record.is_none() || !open_game.is_saved);
        self.location = Some(location.clone());
        (self.jobs, self.table, self.draft, self.edited, self.notice) = Default::default();
        (self.problems, self.lab, self.is_paused, self.seats) = Default::default();
        self.bot_match = None;
        self.console.calm();
        if !matches!(kind, Ok(FileKind::Record)) {
            self.show_in_editor(&location);
        }
        self.reload_rules(true);
        self.is_looking_back = self.open_game.as_ref().is_some_and(|open_game| open_game.loaded.record.is_some());
        self.position_changed(false);
        self.remember_what_is_open();
        self.watch();
    }

    /// One file can be spelled in several ways; this is the way in which the desk already knows it.
    pub(super) fn known_as(&self, location: Location) -> Location {
        let mut known = self.buffers.keys().chain(self.earlier.keys()).chain(&self.location);
        known.find(|known| known.is_same_file(&location)).cloned().unwrap_or(location)
    }

    pub(super) fn files_changed(&mut self) {
        self.list_files();
        self.follow_files_on_disk();
        self.reload();
    }

    /// Once nothing else is waiting, and the work is backed up.
    pub(super) fn reload_later(&mut self) {
        self.is_reload_due = true;
    }

    /// Loads everything again, and acts on what differs.
    pub(super) fn reload(&mut self) {
        self.is_reload_due = false;
        if self.closing == Closing::Done {
            return;
        }
        if let Some(old) = self.location.clone() {
            let new = self.known_as(self.workspace.current(&old));
            self.location = Some(new.clone());
            if old != new && self.edited.as_ref() == Some(&old) {
                self.show_in_editor(&new);
            }
        }
        if self.reload_rules(false) {
            self.position_changed(false);
        }
        self.reload_bots();
        self.check_editor();
        self.watch();
    }

    /// Returns whether the rules changed. If they do not load, the last good ones stay.
    fn reload_rules(&mut self, is_opening: bool) -> bool {
        let Some(location) = self.location.clone() else { return false };
        let clock =
            if is_opening { Clock::unlimited() } else { Clock::unlimited().cancelled_by(&self.has_urgent_task) };
        let binding = clock.bind_to_thread();
        self.read_draft(&location);
        let fresh = self.loader().load(&location).and_then(|loaded| OpenGame::new(loaded, Some(&location)));
        drop(binding);
        if clock.is_cancelled() {
            self.reload_later();
            return false;
        }
        let changed = match (self.concerning(Concern::Rules, fresh), &mut self.open_game) {
            (Some(fresh), Some(open_game)) if open_game.is_saved && open_game.is_older_than(&fresh) => {
                *open_game = fresh;
                self.is_looking_back = true;
                self.console.print(&format!("{} reloaded", location.file_name()));
                true
            }
            (Some(fresh), Some(open_game)) if !open_game.loaded.standalone.means_the_same(&fresh.loaded.standalone) => {
                (open_game.loaded, open_game.playthrough, open_game.current) =
                    (fresh.loaded, fresh.playthrough, fresh.current);
                self.console.print(&format!("{} reloaded", location.file_name()));
                true
            }
            (fresh @ Some(_), open_game @ None) => {
                *open_game = fresh;
                true
            }
            _ => false,
        };
        if changed || is_opening {
            for warning in self.open_game.iter().flat_map(|open_game| &open_game.loaded.warnings) {
                self.console.alert(&format!(
                    "warning: {}; {}",
                    warning.headline(),
                    warning.help.as_deref().unwrap_or("")
                ));
            }
            self.forget_results();
            self.illustrate_rules();
            self.jobs.bot_match = None;
            if self.lab.outdate() {
                self.jobs.lab = None;
            }
            self.show_rules_to_lab();
            self.fill_seats();
            self.replay_tree();
        }
        changed
    }

    /// What was worked out for the last tree of moves, or under the last rules.
    pub(super) fn forget_results(&mut self) {
        (self.jobs.solver, self.jobs.playback, self.solver) = Default::default();
        self.outlook = Default::default();
        self.finished_review = None;
        // Its moves may be of another tree.
        self.retry = None;
        self.close_review();
    }

    /// Watches all that was read or looked for, and the workspace's folders for new files.
    pub(super) fn watch(&mut self) {
        let result = self.watcher.watch(&self.workspace.consulted(), &self.listed_folders());
        self.concerning(Concern::Watching, result);
    }
}
