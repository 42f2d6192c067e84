//! Work in the background. Dropping a job stops it, and whatever it still sends is stale and is dropped too.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;

use super::{Desk, Task};

#[derive(Default)]
pub struct Jobs {
    pub bot: Option<Job>,
    pub solver: Option<Job>,
    pub playback: Option<Job>,
    pub hint: Option<Job>,
    pub dead_end: Option<Job>,
    pub lab: Option<Job>,
}

#[derive(Default)]
pub struct Job {
    stop: Arc<AtomicBool>,
    is_stale: Arc<AtomicBool>,
}

impl Job {
    /// Asks the job to end now and send what it has.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.is_stale.store(true, Relaxed);
        self.stop();
    }
}

/// A job's way back to the desk.
pub struct Link {
    pub stop: Arc<AtomicBool>,
    is_stale: Arc<AtomicBool>,
    tasks: Sender<Task>,
}

impl Link {
    pub fn send(&self, task: impl FnOnce(&mut Desk) + Send + 'static) {
        let is_stale = self.is_stale.clone();
        let unless_stale = move |desk: &mut Desk| {
            if !is_stale.load(Relaxed) {
                task(desk);
            }
        };
        self.tasks.send(Box::new(unless_stale)).ok();
    }
}

impl Desk {
    pub(super) fn spawn(&self, work: impl FnOnce(&Link) + Send + 'static) -> Option<Job> {
        let job = Job::default();
        let link = Link { stop: job.stop.clone(), is_stale: job.is_stale.clone(), tasks: self.tasks.clone() };
        std::thread::Builder::new().stack_size(8 << 20).spawn(move || work(&link)).ok().map(|_| job)
    }
}
