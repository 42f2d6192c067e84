//! What long work is given by whoever waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The threads that a piece of work may use, the flag that stops it, and where it tells its progress.
#[derive(Clone, Copy)]
pub struct Control<'a> {
    pub threads: usize,
    pub cancel: &'a Arc<AtomicBool>,
    /// Called with what is being done, and the share of it that is done.
    pub progress: &'a (dyn Fn(&str, f32) + Sync),
}

/// The error of work that was asked to stop.
#[derive(Clone, Copy, Debug)]
pub struct Cancelled;

impl Control<'_> {
    #[inline]
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.cancel.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }
}
