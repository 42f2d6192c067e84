//! Atomic writes: a full disk or a kill leaves the old file whole.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Diagnostic, Location};

pub fn save_over(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || {
        // Through a symbolic link, not over it.
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        let old = std::fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return std::fs::write(&target, bytes);
        }
        let staged = stage(&target, bytes)?;
        old.map_or(Ok(()), |old| staged.as_file().set_permissions(old.permissions()))?;
        staged.persist(&target).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| failure(path, &error))
}

/// Fails if the file exists.
pub fn save_new(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let staged = stage(path, bytes).map_err(|error| failure(path, &error))?;
    staged.persist_noclobber(path).map(drop).map_err(|error| failure(path, &error.error))
}

/// Saves under `path`, or if that is taken under the first free `name-2`, `name-3` and so on.
pub fn save_numbered(path: &Path, bytes: &[u8]) -> Result<PathBuf, Diagnostic> {
    let free = free_path(path);
    save_new(&free, bytes).map(|()| free)
}

pub fn free_path(path: &Path) -> PathBuf {
    let (stem, extension) =
        (path.file_stem().unwrap_or_default().display(), path.extension().unwrap_or_default().display());
    let numbered = (2..).map(|number| path.with_file_name(format!("{stem}-{number}.{extension}")));
    std::iter::once(path.into()).chain(numbered).find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    // Opened like any new file, so that it gets the usual permissions rather than a temporary file's.
    let mut staged =
        tempfile::Builder::new().prefix(".saving").make_in(folder, |path| std::fs::File::create_new(path))?;
    staged.write_all(bytes)?;
    staged.as_file().sync_all()?;
    Ok(staged)
}

fn failure(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::in_file(&Location::Disk(path.into()), format_args!("cannot write the file: {error}"))
        .help("choose another place, or free some space; nothing was changed")
}
