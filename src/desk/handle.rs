//! The desk's thread, and a front end's way to it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};
use std::thread::JoinHandle;
use std::time::Duration;

use parking_lot::Mutex;

use crate::task::{Message, Runner};
use crate::{Command, Console, Desk, Settings, View};
use files::Diagnostic;

/// How long work may go without a copy for recovery.
const BACKUP_DELAY: Duration = Duration::from_millis(300);

/// A front end's hold on the desk. Dropping it ends the desk's thread and its tasks.
pub struct Handle {
    runner: Runner,
    urgent_commands: Arc<AtomicUsize>,
    has_urgent_command: Arc<AtomicBool>,
    view: Arc<Mutex<Arc<View>>>,
    thread: Option<JoinHandle<()>>,
}

impl Handle {
    /// `wake` is called whenever there is something new to show.
    pub fn start(settings: Settings, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (messages, inbox) = mpsc::channel();
        let mut this = Self {
            runner: Runner::new(messages, |desk: &mut Desk, error| desk.context.messages.announce(Err(error))),
            urgent_commands: Arc::default(),
            has_urgent_command: Arc::default(),
            view: Arc::default(),
            thread: None,
        };
        let runner = this.runner.clone();
        let has_urgent_command = this.has_urgent_command.clone();
        let published = this.view.clone();
        let wake = Arc::new(wake);
        let run = move || {
            Desk::new(settings, runner, Console::new(wake.clone()), has_urgent_command).serve(&inbox, |view| {
                *published.lock() = Arc::new(view);
                wake();
            });
        };
        this.thread = Some(budget::spawn("desk", Box::new(run)).expect("no thread could be started"));
        this
    }

    pub fn send(&self, command: impl Into<Command>) {
        let command = command.into();
        if !command.is_urgent() {
            return self.run(|desk| desk.obey(command));
        }
        let waiting = self.urgent_commands.clone();
        waiting.fetch_add(1, Relaxed);
        self.has_urgent_command.store(true, Relaxed);
        self.run(move |desk| {
            if waiting.fetch_sub(1, Relaxed) == 1 {
                desk.has_urgent_command.store(false, Relaxed);
            }
            desk.obey(command);
        });
    }

    /// For several commands between which nothing else may happen.
    pub fn run(&self, message: impl FnOnce(&mut Desk) + Send + 'static) {
        self.runner.send(message);
    }

    pub fn view(&self) -> Arc<View> {
        self.view.lock().clone()
    }

    /// For a program that is ending. It returns once all work is saved or backed up, and all files are written.
    pub fn shut_down(&mut self) {
        self.send(Command::QuitUnattended);
        self.thread.take().and_then(|thread| thread.join().ok());
    }

    /// Waits until the view shows all that was sent, but not for ever.
    pub fn flush(&self, patience: Duration) {
        let (done, wait) = mpsc::channel::<()>();
        self.run(move |desk| {
            if desk.is_reload_due {
                desk.back_up_and_reload();
            }
            desk.context.runner.send(move |_| drop(done));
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
    fn serve(mut self, inbox: &Receiver<Message>, publish: impl Fn(View)) {
        let mut unsaved_count = 0;
        while !self.is_closed {
            // What was just saved must not be offered back, however soon the run ends.
            let unsaved = self.unsaved_documents().len();
            let is_overdue = self.context.changed_at.take_if(|at| at.elapsed() >= BACKUP_DELAY).is_some();
            if is_overdue || unsaved < unsaved_count {
                self.back_up();
            }
            unsaved_count = unsaved;
            publish(self.view());
            if let Some(message) = self.next_message(inbox) {
                self.take(message);
            }
        }
        let last_view = self.view();
        // Whoever sees that the desk has closed may count on its tasks being stopped and its locks being free.
        drop(self);
        publish(last_view);
    }

    /// With nothing to back up there is no timer, so an idle desk sleeps.
    fn next_message(&self, inbox: &Receiver<Message>) -> Option<Message> {
        match self.context.changed_at {
            _ if self.is_reload_due => Some(inbox.try_recv().unwrap_or_else(|_| Box::new(Self::back_up_and_reload))),
            Some(at) => inbox.recv_timeout(BACKUP_DELAY.saturating_sub(at.elapsed())).ok(),
            None => inbox.recv().ok(),
        }
    }

    /// A fault in one message must not take the user's unsaved work down with the thread.
    fn take(&mut self, message: Message) {
        let taken = catch_unwind(AssertUnwindSafe(|| message(self)));
        let settled = catch_unwind(AssertUnwindSafe(|| self.settle()));
        if taken.and(settled).is_err() {
            let error = Diagnostic::new("an internal error stopped that").help("save your work, and please report it");
            self.context.messages.announce(Err(error));
        }
    }

    fn back_up_and_reload(&mut self) {
        self.back_up();
        self.reload();
    }
}
