//! Atomic writes: a full disk or a kill leaves the old file whole.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Diagnostic, Location};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

enum Target {
    /// A device, a pipe or an open descriptor, such as `/dev/stdout`. Whatever it leads to is added to.
    Stream,
    /// Where the symbolic links end, whether or not a file is there.
    File(PathBuf),
}

fn target(path: &Path) -> io::Result<Target> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let is_descriptor = folder_of(&path)
            .canonicalize()
            .is_ok_and(|folder| folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")));
        match path.symlink_metadata() {
            _ if is_descriptor => return Ok(Target::Stream),
            Ok(found) if found.is_symlink() => path = folder_of(&path).join(path.read_link()?),
            Ok(found) if found.is_dir() => return Err(io::Error::other("it is a folder")),
            Ok(found) if !found.is_file() => return Ok(Target::Stream),
            Ok(found) if found.permissions().readonly() => return Err(io::Error::other("it is read-only")),
            _ => return Ok(Target::File(path)),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

pub fn save_over(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || match target(path)? {
        Target::Stream => std::fs::File::options().append(true).open(path)?.write_all(bytes),
        Target::File(target) => {
            let staged = stage(&target, bytes)?;
            if let Ok(old) = target.metadata() {
                staged.as_file().set_permissions(old.permissions())?;
            }
            staged.persist(&target).map(drop).map_err(|error| error.error)
        }
    };
    write().map_err(|error| failure(path, &error))
}

/// Fails where saving would. It makes the file's folder, and changes nothing else.
pub fn check_writable(path: &Path) -> Result<(), Diagnostic> {
    let attempt = || match target(path)? {
        Target::Stream => Ok(()),
        Target::File(target) => stage(&target, b"\n").map(drop),
    };
    attempt().map_err(|error| failure(path, &error))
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

/// A title as a file's name: its first words, in lower case and joined by dashes.
pub fn slug(title: &str) -> String {
    let title = title.to_lowercase();
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.take(5).map(|word| format!("{word:.30}")).collect::<Vec<_>>().join("-")
}

/// So that "in-2" comes before "in-10".
pub fn natural_order(name: &str) -> String {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let padded = |run: &[char]| {
        let text: String = run.iter().collect();
        if run[0].is_ascii_digit() { format!("{text:0>20}") } else { text }
    };
    letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(padded).collect()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = folder_of(path);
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
