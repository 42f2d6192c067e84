//! Reports saves, however an editor makes them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::Diagnostic;

/// One save is a burst of events; it has ended after this much silence.
const QUIET: Duration = Duration::from_millis(50);
/// How long to wait for an editor that deletes or empties the file before it writes it again.
const REPLACING: Duration = Duration::from_millis(150);
/// A busy neighbour, such as a log file, must not hold a save back for longer.
const LONGEST_BURST: Duration = Duration::from_millis(250);

pub struct Watcher {
    inner: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
}

impl Watcher {
    /// Calls `changed` on a thread of its own, once for each burst of changes.
    pub fn new(changed: impl Fn() + Send + 'static) -> Result<Self, Diagnostic> {
        let (sender, events) = mpsc::channel::<Vec<PathBuf>>();
        let inner = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if let Some(event) = event.ok().filter(is_change) {
                sender.send(event.paths).ok();
            }
        });
        std::thread::spawn(move || {
            while let Ok(mut paths) = events.recv() {
                let began = Instant::now();
                let is_unfinished =
                    |path: &PathBuf| is_ours(path) && std::fs::metadata(path).map_or(true, |file| file.len() == 0);
                while began.elapsed() < LONGEST_BURST
                    && let Ok(more) =
                        events.recv_timeout(if paths.iter().any(is_unfinished) { REPLACING } else { QUIET })
                {
                    paths.extend(more);
                    paths.dedup();
                }
                changed();
            }
        });
        let inner = inner.map_err(|error| Diagnostic::new(format_args!("cannot watch files for changes: {error}")))?;
        Ok(Self { inner, folders: BTreeSet::new() })
    }

    /// Watches the folders that hold `files`, since a save by rename would end a watch on the file itself.
    /// Where a folder does not exist yet, the nearest one above it stands in.
    pub fn watch(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        let files =
            files.into_iter().flat_map(|file| [file.canonicalize().ok(), std::path::absolute(file).ok()]).flatten();
        let parents: BTreeSet<PathBuf> = files.filter_map(|file| Some(file.parent()?.into())).collect();
        let folders: BTreeSet<_> = parents
            .iter()
            .filter_map(|folder| folder.ancestors().find_map(|above| above.canonicalize().ok()))
            .collect();
        for stale in self.folders.difference(&folders) {
            self.inner.unwatch(stale).ok();
        }
        // Also those watched before: a folder that was deleted and made again needs a new watch.
        self.folders = folders
            .into_iter()
            .filter(|folder| self.inner.watch(folder, RecursiveMode::NonRecursive).is_ok())
            .collect();
    }
}

fn is_ours(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| ["lua", "yaml", "yml"].iter().any(|ours| extension.eq_ignore_ascii_case(ours)))
}

/// Reading a file is an event too, and must not cause another reload.
fn is_change(event: &Event) -> bool {
    let is_write = !matches!(event.kind, EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write));
    is_write && (event.paths.is_empty() || event.paths.iter().any(|path| is_ours(path) || path.extension().is_none()))
}
