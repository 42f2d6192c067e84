//! What is open: the game and its lines, the seats, the files being edited, and the work in the background.
//!
//! The desk lives on a thread of its own, so that no file, script or search can hold up the window. A front end
//! sends it [`Command`]s and reads immutable [`View`]s.

mod blockade;
mod bot_match;
mod buffers;
mod cards;
pub mod catalogue;
mod closing;
mod command;
mod console;
mod design;
mod exports;
mod findings;
mod folder;
mod gallery;
mod housekeeping;
mod job;
mod lab;
mod library;
mod listing;
mod moves;
mod naming;
mod new_names;
mod opening;
mod opponents;
mod outlook;
mod par;
mod recovery;
mod retry;
mod review;
mod rule_sheet;
mod saving;
mod searches;
mod seats;
mod selection;
mod solving;
mod starting;
mod store;
mod view;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

pub use blockade::{MOVES_TO_LEAVE, Remedy};
pub use bot_match::{BotMatch, Pairing};
pub use cards::{Card, Cards};
pub use closing::Closing;
pub use command::Command;
pub use console::Console;
pub use design::Template;
pub use exports::Extent;
pub use findings::Drawer;
pub use folder::Surroundings;
pub use gallery::Starter;
pub use lab::{LabView, LabWork};
pub use library::{Group, Item, Library, Section, Spot};
pub use listing::{Listing, PathKind};
pub use opponents::Opponent;
pub use outlook::Outlook;
pub use retry::{Attempt, Retry};
pub use review::{Review, ReviewedMove};
pub use rule_sheet::ShownRules;
pub use saving::Resolution;
pub use seats::Occupant;
pub use selection::Selection;
pub use solving::SolveOrder;
pub use view::{Concern, EditorView, SolverView, Table, View};

use budget::spawn;
use draw::Naming;
use files::{Bin, BotChoice, BuiltIn, Diagnostic, Draft, Loader, Location, Watcher, Workspace};

/// How long work may go without a copy for recovery.
const BACKUP_DELAY: Duration = Duration::from_millis(300);
/// For a bot to think, and for each move to be seen.
const USUAL_SECONDS: f64 = 0.5;

type Task = Box<dyn FnOnce(&mut Desk) + Send>;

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

pub struct Desk {
    settings: Settings,
    workspace: Workspace,
    watcher: Watcher,
    store: store::Store,
    library: Arc<Library>,
    cards: Arc<Cards>,
    gallery: Arc<[Starter]>,
    /// Apart from the other jobs, since it outlasts the open game.
    card_maker: Option<job::Job>,
    listing: Option<Arc<Listing>>,
    lister: Option<job::Job>,
    opponents: Arc<[Opponent]>,
    /// It takes every seat but the first in a new game: the level that was chosen last.
    usual_opponent: BotChoice,

    // The game.
    location: Option<Location>,
    open_game: Option<opening::OpenGame>,
    /// Those that were open before, so that switching loses no moves.
    earlier: BTreeMap<Location, opening::OpenGame>,
    table: Option<Table>,
    seats: Vec<seats::Seat>,
    is_paused: bool,
    is_looking_back: bool,
    move_time: f64,
    tempo: f64,
    shown_naming: Naming,
    are_rules_wanted: bool,
    rule_sheet: Option<ShownRules>,
    is_analysis_wanted: bool,
    outlook: Outlook,
    review: Option<Arc<Review>>,
    /// The last one, which need not be made again.
    finished_review: Option<Arc<Review>>,
    retry: Option<Retry>,
    solver: SolverView,
    lab: LabView,
    bot_match: Option<BotMatch>,
    /// Each match gets other openings.
    match_count: u64,

    // Editing.
    buffers: BTreeMap<Location, buffers::Buffer>,
    /// The buffer that the editor shows.
    edited: Option<Location>,
    /// As [`EditorView::revision`].
    revision: u64,
    draft: Option<(Arc<Draft>, bool)>,

    // What the user is told and asked.
    console: Console,
    problems: BTreeMap<Concern, Diagnostic>,
    notice: Option<String>,
    recoverable: Vec<String>,
    conflicts: Vec<saving::Conflict>,
    closing: Closing,

    // The desk's own work.
    tasks: Sender<Task>,
    pub jobs: job::Jobs,
    /// Apart from the other jobs, since opening another game must not stop them.
    exports: Vec<exports::Export>,
    /// When the work first changed after its last backup.
    changed_at: Option<Instant>,
    is_reload_due: bool,
    has_urgent_task: Arc<AtomicBool>,
    is_closed: bool,
}

/// A front end's way to the desk. Dropping it ends the desk's thread and its jobs.
pub struct Handle {
    tasks: Sender<Task>,
    urgent_tasks: Arc<AtomicUsize>,
    has_urgent_task: Arc<AtomicBool>,
    view: Arc<Mutex<Arc<View>>>,
    thread: Option<JoinHandle<()>>,
}

impl Handle {
    /// `wake` is called whenever there is something new to show.
    pub fn start(settings: Settings, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (tasks, inbox) = mpsc::channel();
        let (view, wake) = (Arc::new(Mutex::new(Arc::<View>::default())), Arc::new(wake));
        let (published, own_tasks) = (view.clone(), tasks.clone());
        let has_urgent_task = Arc::<AtomicBool>::default();
        let urgency = has_urgent_task.clone();
        let run = move || {
            let console = Console::new(wake.clone());
            Desk::new(settings, own_tasks, urgency, console).serve(&inbox, |view| {
                *published.lock() = Arc::new(view);
                wake();
            });
        };
        let thread = spawn("desk", Box::new(run)).expect("no thread could be started");
        Self { tasks, urgent_tasks: Arc::default(), has_urgent_task, view, thread: Some(thread) }
    }

    pub fn send(&self, command: Command) {
        if !command.is_urgent() {
            return self.run(|desk| desk.obey(command));
        }
        let waiting = self.urgent_tasks.clone();
        waiting.fetch_add(1, Relaxed);
        self.has_urgent_task.store(true, Relaxed);
        self.run(move |desk| {
            if waiting.fetch_sub(1, Relaxed) == 1 {
                desk.has_urgent_task.store(false, Relaxed);
            }
            desk.obey(command);
        });
    }

    /// A front end sends commands instead.
    pub fn run(&self, task: impl FnOnce(&mut Desk) + Send + 'static) {
        self.tasks.send(Box::new(task)).ok();
    }

    pub fn view(&self) -> Arc<View> {
        self.view.lock().clone()
    }

    /// For a program that is ending. It returns once all work is saved or backed up, and all files are written.
    pub fn shut_down(&mut self) {
        if !self.view().may_close() {
            self.send(Command::QuitUnattended);
            self.thread.take().and_then(|thread| thread.join().ok());
        }
    }

    /// Waits until the desk has done all that was sent, but not for ever.
    pub fn flush(&self, patience: Duration) {
        let (done, wait) = mpsc::channel::<()>();
        self.run(move |desk| {
            if desk.is_reload_due {
                desk.back_up_and_reload();
            }
            desk.tasks.send(Box::new(move |_| drop(done))).ok();
        });
        wait.recv_timeout(patience).ok();
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.run(|desk| desk.is_closed = true);
    }
}

impl Desk {
    fn new(settings: Settings, tasks: Sender<Task>, has_urgent_task: Arc<AtomicBool>, console: Console) -> Self {
        let on_change = tasks.clone();
        let watcher = Watcher::new(move || drop(on_change.send(Box::new(Self::files_changed))));
        let mut this = Self {
            workspace: Workspace::new(&settings.workspace, settings.built_in),
            watcher,
            store: store::Store::new(settings.store.clone()),
            settings,
            library: Arc::default(),
            cards: Arc::default(),
            gallery: Arc::default(),
            card_maker: None,
            listing: None,
            lister: None,
            opponents: Arc::default(),
            usual_opponent: opponents::middle_level(),
            location: None,
            open_game: None,
            earlier: BTreeMap::new(),
            table: None,
            seats: Vec::new(),
            is_paused: false,
            is_looking_back: false,
            move_time: USUAL_SECONDS,
            tempo: USUAL_SECONDS,
            shown_naming: Naming::Own,
            are_rules_wanted: false,
            rule_sheet: None,
            is_analysis_wanted: false,
            outlook: Outlook::default(),
            review: None,
            finished_review: None,
            retry: None,
            solver: SolverView::default(),
            lab: LabView::default(),
            bot_match: None,
            match_count: 0,
            buffers: BTreeMap::new(),
            edited: None,
            revision: 0,
            draft: None,
            console,
            problems: BTreeMap::new(),
            notice: None,
            recoverable: Vec::new(),
            conflicts: Vec::new(),
            closing: Closing::NotAsked,
            tasks,
            jobs: job::Jobs::default(),
            exports: Vec::new(),
            changed_at: None,
            is_reload_due: false,
            has_urgent_task,
            is_closed: false,
        };
        this.gallery = this.starters();
        this.list_files();
        this.offer_recovery();
        this
    }

    fn serve(mut self, inbox: &Receiver<Task>, publish: impl Fn(View)) {
        let mut unsaved_count = 0;
        while !self.is_closed {
            // What was just saved must not be offered back, however soon the run ends.
            let unsaved = self.unsaved_documents().len();
            if unsaved < unsaved_count {
                self.back_up();
            }
            unsaved_count = unsaved;
            publish(self.view());
            // With nothing to back up there is no timer, so an idle desk sleeps.
            let next = match self.changed_at {
                _ if self.is_reload_due => Ok(inbox.try_recv().unwrap_or_else(|_| Box::new(Self::back_up_and_reload))),
                Some(at) => inbox.recv_timeout(BACKUP_DELAY.saturating_sub(at.elapsed())),
                None => inbox.recv().map_err(RecvTimeoutError::from),
            };
            // A fault in one task must not take the user's unsaved work down with the thread.
            if next.is_ok_and(|task| catch_unwind(AssertUnwindSafe(|| task(&mut self))).is_err()) {
                self.announce(Err(
                    Diagnostic::new("an internal error stopped that").help("save your work, and please report it")
                ));
            }
            if self.changed_at.take_if(|at| at.elapsed() >= BACKUP_DELAY).is_some() {
                self.back_up();
            }
            self.close_if_written();
        }
    }

    fn back_up_and_reload(&mut self) {
        self.is_reload_due = false;
        self.back_up();
        self.reload();
    }

    fn loader(&self) -> Loader<'_> {
        let console = self.console.clone();
        Loader {
            workspace: &self.workspace,
            seed: self.settings.seed,
            printer: Arc::new(move |line| console.alert(line)),
        }
    }

    fn work_changed(&mut self) {
        self.changed_at.get_or_insert_with(Instant::now);
    }

    /// Shows the error until the same concern next goes well.
    fn concerning<T>(&mut self, concern: Concern, result: Result<T, Diagnostic>) -> Option<T> {
        match &result {
            Ok(_) => self.problems.remove(&concern),
            Err(error) => self.problems.insert(concern, error.clone()),
        };
        result.ok()
    }

    pub fn notify(&mut self, notice: &str) {
        self.announce(Ok(notice.into()));
    }

    /// Tells the user how something that they asked for went.
    fn announce(&mut self, result: Result<String, Diagnostic>) {
        self.notice = self.concerning(Concern::LastAction, result);
        self.notice.iter().for_each(|notice| self.console.print(notice));
    }
}
