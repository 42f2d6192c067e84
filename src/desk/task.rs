//! Work in the background. Dropping a task stops it, and whatever it still sends is dropped too.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;

use parking_lot::Mutex;

use crate::Desk;
use budget::Clock;
use files::Diagnostic;

/// A change that the owner's thread is to make.
pub type Message<Owner = Desk> = Box<dyn FnOnce(&mut Owner) + Send>;

/// How far a task has come. It changes on the owner's thread, together with the task's result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Idle,
    Running,
    Done,
    /// By an error or a panic, of which the owner has been told.
    Failed,
}

/// What a task shares with its thread.
#[derive(Default)]
struct Shared {
    status: Mutex<Status>,
    stop: Arc<AtomicBool>,
    is_dropped: AtomicBool,
}

/// The owner's hold on one piece of work. The default one is idle.
#[derive(Default)]
pub struct Task(Arc<Shared>);

impl Task {
    pub fn status(&self) -> Status {
        *self.0.status.lock()
    }

    pub fn is_running(&self) -> bool {
        self.status() == Status::Running
    }

    /// Asks the work to end now and send what it has.
    pub fn stop(&self) {
        self.0.stop.store(true, Relaxed);
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.is_dropped.store(true, Relaxed);
        self.stop();
    }
}

/// A task's way back to its owner.
pub struct Link<Owner = Desk> {
    shared: Arc<Shared>,
    runner: Runner<Owner>,
}

impl<Owner: 'static> Link<Owner> {
    pub fn stop_flag(&self) -> &Arc<AtomicBool> {
        &self.shared.stop
    }

    /// One that also ends when the task is stopped.
    pub fn clock(&self, seconds: f64) -> Clock {
        Clock::wall(seconds).cancelled_by(self.stop_flag())
    }

    pub fn send(&self, message: impl FnOnce(&mut Owner) + Send + 'static) {
        let shared = self.shared.clone();
        self.runner.send(move |owner| {
            if !shared.is_dropped.load(Relaxed) {
                message(owner);
            }
        });
    }

    fn finish(&self, ending: Result<Message<Owner>, Diagnostic>) {
        let shared = self.shared.clone();
        let on_failure = self.runner.on_failure;
        self.send(move |owner| {
            *shared.status.lock() = if ending.is_ok() { Status::Done } else { Status::Failed };
            match ending {
                Ok(message) => message(owner),
                Err(error) => on_failure(owner, error),
            }
        });
    }
}

type Work<Owner> = Box<dyn FnOnce(&Link<Owner>) -> Result<Message<Owner>, Diagnostic> + Send>;

/// Starts tasks, and carries messages to their owner's thread.
pub struct Runner<Owner = Desk> {
    messages: Sender<Message<Owner>>,
    on_failure: fn(&mut Owner, Diagnostic),
}

impl<Owner> Clone for Runner<Owner> {
    fn clone(&self) -> Self {
        Self { messages: self.messages.clone(), on_failure: self.on_failure }
    }
}

impl<Owner: 'static> Runner<Owner> {
    pub fn new(messages: Sender<Message<Owner>>, on_failure: fn(&mut Owner, Diagnostic)) -> Self {
        Self { messages, on_failure }
    }

    pub fn send(&self, message: impl FnOnce(&mut Owner) + Send + 'static) {
        self.messages.send(Box::new(message)).ok();
    }

    /// Does `work` on a thread of its own, and `then` takes the result on the owner's.
    pub fn start<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Link<Owner>) -> Result<T, Diagnostic> + Send + 'static,
        then: impl FnOnce(&mut Owner, T) + Send + 'static,
    ) -> Task {
        self.start_boxed(Box::new(move |link| {
            let result = work(link)?;
            Ok(Box::new(move |owner| then(owner, result)))
        }))
    }

    /// Apart from `start`, so that it is not compiled again for each kind of work.
    fn start_boxed(&self, work: Work<Owner>) -> Task {
        let task = Task(Arc::new(Shared { status: Status::Running.into(), ..Shared::default() }));
        let new_link = || Link { shared: task.0.clone(), runner: self.clone() };
        let link = new_link();
        let run = move || {
            let panicked = |_| Err(Diagnostic::new("an internal error stopped the work in the background"));
            link.finish(catch_unwind(AssertUnwindSafe(|| work(&link))).unwrap_or_else(panicked));
        };
        if let Err(error) = budget::spawn("task", Box::new(run)) {
            new_link().finish(Err(Diagnostic::new(format!("the work in the background could not start: {error}"))));
        }
        task
    }
}
