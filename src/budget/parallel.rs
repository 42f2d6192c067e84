use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;

use super::memory::most_helpers;
use super::spawn_scoped;

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on up to `threads` threads, this one included. Each draws items from the iterator it is given,
/// which runs dry for all of them once one has failed. Returns each thread's result.
pub fn in_parallel<I, R, E>(
    threads: usize,
    items: I,
    work: impl Fn(&mut dyn Iterator<Item = I::Item>) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E>
where
    I: Iterator + Send,
    R: Send,
    E: Send,
{
    let threads = threads.min(items.size_hint().1.unwrap_or(usize::MAX));
    let (items, has_failed) = (Mutex::new(items), AtomicBool::new(false));
    let results = Mutex::new(Vec::new());
    on_threads(threads, &|| {
        let mut share = std::iter::from_fn(|| if has_failed.load(Relaxed) { None } else { items.lock().next() });
        let result = work(&mut share).inspect_err(|_| has_failed.store(true, Relaxed));
        results.lock().push(result);
    });
    results.into_inner().into_iter().collect()
}

/// Not generic, so that it is compiled once.
fn on_threads(threads: usize, run: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        // A thread that cannot be started leaves its share to the others.
        let spawn = |permit: Permit| {
            let help = move || {
                let _permit = permit;
                run()
            };
            spawn_scoped(scope, "helper", Box::new(help)).ok()
        };
        let others: Vec<_> = (1..threads).map_while(|_| Permit::take()).filter_map(spawn).collect();
        run();
        for thread in others {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}

/// Leave to run one more thread, of which a limit on the address space allows only so many.
struct Permit;

static PERMITS_TAKEN: AtomicUsize = AtomicUsize::new(0);

impl Permit {
    fn take() -> Option<Self> {
        let one_more = |taken| (taken < most_helpers()).then_some(taken + 1);
        PERMITS_TAKEN.fetch_update(Relaxed, Relaxed, one_more).ok().map(|_| Self)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        PERMITS_TAKEN.fetch_sub(1, Relaxed);
    }
}
