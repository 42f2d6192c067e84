//! The bin, from which a deleted file can be brought back.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use crate::{Diagnostic, Location};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');
const MOST_NAMESAKES: usize = 10_000;

/// A folder laid out by the freedesktop.org Trash specification.
#[derive(Clone)]
pub struct Bin {
    folder: PathBuf,
}

impl Bin {
    pub fn at(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// The desktop's own, where that is such a folder. Windows and macOS may destroy a file that their bin cannot take, as
    /// on a network drive, so there it is in the program's `data_folder`.
    pub fn usual(data_folder: Option<&Path>) -> Option<Self> {
        if cfg!(any(windows, target_os = "macos")) {
            data_folder.map(|folder| Self::at(folder.join("bin")))
        } else {
            directories::BaseDirs::new().map(|folders| Self::at(folders.data_dir().join("Trash")))
        }
    }

    /// Where the deleted files lie.
    pub fn files(&self) -> PathBuf {
        self.folder.join("files")
    }

    pub fn take(&self, path: &Path) -> Result<(), Diagnostic> {
        std::path::absolute(path).and_then(|path| move_into(self, &path)).map_err(|error| {
            Diagnostic::in_file(&Location::Disk(path.into()), format_args!("cannot move the file to the bin: {error}"))
                .help("nothing was deleted")
        })
    }
}

fn move_into(bin: &Bin, path: &Path) -> io::Result<()> {
    let files = bin.files();
    let notes = bin.folder.join("info");
    std::fs::create_dir_all(&files)?;
    std::fs::create_dir_all(&notes)?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    for number in 1..=MOST_NAMESAKES {
        let name = if number == 1 { name.to_string() } else { format!("{number}-{name}") };
        let (target, note) = (files.join(&name), notes.join(format!("{name}.trashinfo")));
        if target.symlink_metadata().is_ok() {
            continue;
        }
        // Making the note claims the name, also against other programs.
        let mut file = match std::fs::File::create_new(&note) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
            other => other?,
        };
        let origin = percent_encode(path.as_os_str().as_encoded_bytes(), ESCAPED);
        let now = jiff::ZonedDateTime::now().strftime("%Y-%m-%dT%H:%M:%S").to_string();
        let moved =
            write!(file, "[Trash Info]\nPath={origin}\nDeletionDate={now}\n").and_then(|()| shift(path, &target));
        if moved.is_err() {
            std::fs::remove_file(note).ok();
        }
        return moved;
    }
    Err(io::Error::other("it holds too many files of that name"))
}

/// A rename, which may also go to another drive.
fn shift(from: &Path, to: &Path) -> io::Result<()> {
    match std::fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {
            let moved = std::fs::copy(from, to).and_then(|_| std::fs::remove_file(from));
            if moved.is_err() {
                std::fs::remove_file(to).ok();
            }
            moved
        }
        other => other,
    }
}
