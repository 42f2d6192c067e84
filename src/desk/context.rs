//! What every part of the desk is given.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use crate::Console;
use crate::library::middle_level;
use crate::messages::Messages;
use crate::store::Store;
use crate::task::Runner;
use draw::Naming;
use files::{Bin, BotChoice, BuiltIn, Loader, Workspace};

/// For a bot to think, and for each move to be seen.
const USUAL_SECONDS: f64 = 0.5;

/// What the program starts the desk with.
pub struct Settings {
    pub workspace: PathBuf,
    pub built_in: BuiltIn,
    /// Where best results and copies for recovery are kept.
    pub store: Option<PathBuf>,
    /// Where deleted files go.
    pub bin: Option<Bin>,
    pub seed: u64,
    pub threads: usize,
}

/// The user's choices that hold for every game.
pub struct Preferences {
    pub move_time: f64,
    /// The least seconds between moves that play by themselves.
    pub tempo: f64,
    /// The one that the window writes on the cells.
    pub naming: Naming,
    pub wants_rules: bool,
    pub wants_analysis: bool,
    /// It takes every seat but the first in a new game: the level that was chosen last.
    pub opponent: BotChoice,
}

/// The services that last for the whole run.
pub struct Context {
    pub workspace: Workspace,
    pub store: Store,
    pub bin: Option<Bin>,
    pub seed: u64,
    pub threads: usize,
    pub preferences: Preferences,
    pub messages: Messages,
    pub runner: Runner,
    /// When the work first changed after its last backup.
    pub changed_at: Option<Instant>,
    /// Each match gets other openings.
    pub match_count: u64,
}

impl Context {
    pub fn new(settings: Settings, runner: Runner, console: Console) -> Self {
        let preferences = Preferences {
            move_time: USUAL_SECONDS,
            tempo: USUAL_SECONDS,
            naming: Naming::Own,
            wants_rules: false,
            wants_analysis: false,
            opponent: middle_level(),
        };
        Self {
            workspace: Workspace::new(settings.workspace, settings.built_in),
            store: Store::new(settings.store),
            bin: settings.bin,
            seed: settings.seed,
            threads: settings.threads,
            preferences,
            messages: Messages { console, ..Messages::default() },
            runner,
            changed_at: None,
            match_count: 0,
        }
    }

    pub fn loader(&self) -> Loader<'_> {
        let console = self.messages.console.clone();
        Loader { workspace: &self.workspace, seed: self.seed, printer: Arc::new(move |line| console.alert(line)) }
    }

    pub fn work_changed(&mut self) {
        self.changed_at.get_or_insert_with(Instant::now);
    }
}
