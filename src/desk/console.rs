//! What scripts print and bots play.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use parking_lot::Mutex;

const CONSOLE_LINES: usize = 500;

/// Scripts print from any thread, and a flood must cost no more than these lines.
#[derive(Clone)]
pub struct Console {
    lines: Arc<Mutex<VecDeque<String>>>,
    has_news: Arc<AtomicBool>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl Default for Console {
    fn default() -> Self {
        Self::new(Arc::new(|| {}))
    }
}

impl Console {
    pub(super) fn new(wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        Self { lines: Arc::default(), has_news: Arc::default(), wake }
    }

    /// Prints something that is worth opening the console for.
    pub fn alert(&self, text: &str) {
        self.has_news.store(true, Relaxed);
        self.print(text);
    }

    pub fn has_news(&self) -> bool {
        self.has_news.load(Relaxed)
    }

    pub fn calm(&self) {
        self.has_news.store(false, Relaxed);
    }

    pub fn print(&self, text: &str) {
        let mut lines = self.lines.lock();
        lines.extend(text.split('\n').map(String::from));
        let excess = lines.len().saturating_sub(CONSOLE_LINES);
        lines.drain(..excess);
        drop(lines);
        (self.wake)();
    }

    pub fn lines(&self) -> Vec<String> {
        self.lines.lock().iter().cloned().collect()
    }

    pub fn clear(&self) {
        self.lines.lock().clear();
    }
}
