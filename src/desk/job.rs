//! Work in the background. Dropping a job stops it, and whatever it still sends is stale and is dropped too.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::Sender;

use super::{Desk, Task};
use budget::spawn;
use files::Diagnostic;

#[derive(Default)]
pub struct Jobs {
    pub bot: Option<Job>,
    pub solver: Option<Job>,
    pub playback: Option<Job>,
    pub hint: Option<Job>,
    pub dead_end: Option<Job>,
    pub lab: Option<Job>,
    pub recall: Option<Job>,
    pub bot_match: Option<Job>,
    pub analysis: Option<Job>,
    pub par_check: Option<Job>,
    pub review: Option<Job>,
    pub retry: Option<Job>,
    pub rule_sheet: Option<Job>,
}

impl Jobs {
    /// Stops those that are about the position shown.
    pub fn leave_position(&mut self) {
        for job in [
            &mut self.bot,
            &mut self.hint,
            &mut self.dead_end,
            &mut self.analysis,
            &mut self.par_check,
            &mut self.retry,
        ] {
            *job = None;
        }
    }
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

    /// A job is known by its link's `stop` flag.
    pub fn is_stopped_by(&self, stop: &Arc<AtomicBool>) -> bool {
        Arc::ptr_eq(&self.stop, stop)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.is_stale.store(true, Relaxed);
        self.stop();
    }
}

/// A job's way back to the desk.
#[derive(Clone)]
pub struct Link {
    pub stop: Arc<AtomicBool>,
    is_stale: Arc<AtomicBool>,
    tasks: Sender<Task>,
}

impl Link {
    fn report_death(&self, message: String) {
        let stop = self.stop.clone();
        self.send(move |desk| desk.job_died(&stop, message));
    }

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
    pub fn spawn(&self, work: impl FnOnce(&Link) + Send + 'static) -> Option<Job> {
        self.spawn_boxed(Box::new(work))
    }

    /// Not generic, so that it is compiled once.
    fn spawn_boxed(&self, work: Box<dyn FnOnce(&Link) + Send>) -> Option<Job> {
        let job = Job::default();
        let link = Link { stop: job.stop.clone(), is_stale: job.is_stale.clone(), tasks: self.tasks.clone() };
        let own_link = link.clone();
        let run = move || {
            if catch_unwind(AssertUnwindSafe(|| work(&own_link))).is_err() {
                own_link.report_death("an internal error stopped the work in the background".into());
            }
        };
        if let Err(error) = spawn("job", Box::new(run)) {
            link.report_death(format!("the work in the background could not start: {error}"));
        }
        Some(job)
    }

    fn job_died(&mut self, stop: &Arc<AtomicBool>, message: String) {
        let take = |slot: &mut Option<Job>| slot.take_if(|job| job.is_stopped_by(stop)).is_some();
        self.is_paused |= take(&mut self.jobs.bot);
        take(&mut self.jobs.solver);
        take(&mut self.jobs.playback);
        if take(&mut self.jobs.bot_match) {
            self.prompt_bot();
        }
        take(&mut self.jobs.analysis);
        take(&mut self.jobs.review);
        self.lab.running.take_if(|_| take(&mut self.jobs.lab));
        self.exports.retain(|export| !export.job.is_stopped_by(stop));
        self.announce(Err(Diagnostic::new(message)));
    }
}
