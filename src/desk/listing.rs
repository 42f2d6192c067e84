//! What is in a folder, for choosing a file. It is read in the background, since a network drive can take long.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::task::{Runner, Task};
use files::{natural_order, paths_in};

/// What is at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PathKind {
    Folder,
    File,
    Missing,
}

impl PathKind {
    fn of(path: &Path) -> Self {
        match path.metadata() {
            Ok(found) if found.is_dir() => Self::Folder,
            Ok(_) => Self::File,
            Err(_) => Self::Missing,
        }
    }
}

/// A path, and the folder that it is or lies in.
pub struct Listing {
    pub path: PathBuf,
    pub kind: PathKind,
    pub folder: PathBuf,
    /// Folders first, and none that is hidden.
    pub entries: Vec<(PathKind, String)>,
}

impl Listing {
    fn of(path: PathBuf) -> Self {
        let folder = path.ancestors().find(|above| above.is_dir()).unwrap_or(&path).to_owned();
        let entry = |path: PathBuf| Some((PathKind::of(&path), path.file_name()?.to_str()?.to_string()));
        let mut entries: Vec<_> =
            paths_in(&folder).filter_map(entry).filter(|(_, name)| !name.starts_with('.')).collect();
        entries.sort_by_cached_key(|(kind, name)| (*kind, natural_order(name)));
        Self { kind: PathKind::of(&path), path, folder, entries }
    }
}

/// The last listing, and the work on the next.
#[derive(Default)]
pub(crate) struct Lister {
    listing: Option<Arc<Listing>>,
    task: Task,
}

impl Lister {
    pub fn listing(&self) -> Option<Arc<Listing>> {
        self.listing.clone()
    }

    /// Without a path it forgets the last listing, which would be out of date by the next time.
    pub fn list(&mut self, runner: &Runner, path: Option<PathBuf>) {
        let Some(path) = path else { return *self = Self::default() };
        self.task = runner.start(|_| Ok(Listing::of(path)), |desk, listing| desk.lister.listing = Some(listing.into()));
    }
}
