//! The system's bin, from which a deleted file can be brought back.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

use super::{Diagnostic, Location};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');
const MOST_NAMESAKES: usize = 10_000;

#[derive(Clone)]
pub enum Bin {
    /// A folder laid out by the freedesktop.org Trash specification.
    Folder(PathBuf),
    Finder,
    Windows,
}

impl Bin {
    pub fn of_system() -> Option<Self> {
        if cfg!(windows) {
            Some(Self::Windows)
        } else if cfg!(target_os = "macos") {
            Some(Self::Finder)
        } else {
            directories::BaseDirs::new().map(|folders| Self::Folder(folders.data_dir().join("Trash")))
        }
    }

    pub fn take(&self, path: &Path) -> Result<(), Diagnostic> {
        let taken = std::path::absolute(path).and_then(|path| match self {
            Self::Folder(folder) => move_into(folder, &path),
            Self::Finder => {
                let script = "on run {p}\ntell application \"Finder\" to delete (POSIX file p as alias)\nend run";
                run(Command::new("osascript").args(["-e", script]).arg(path))
            }
            Self::Windows => {
                let script = "Add-Type -AssemblyName Microsoft.VisualBasic; [Microsoft.VisualBasic.FileIO.FileSystem]::\
                              DeleteFile($env:BINNED_FILE, 'OnlyErrorDialogs', 'SendToRecycleBin')";
                run(Command::new("powershell").args(["-NoProfile", "-Command", script]).env("BINNED_FILE", path))
            }
        });
        taken.map_err(|error| {
            Diagnostic::in_file(&Location::Disk(path.into()), format_args!("cannot move the file to the bin: {error}"))
                .help("nothing was deleted")
        })
    }
}

fn run(command: &mut Command) -> io::Result<()> {
    let output = command.output()?;
    if output.status.success() { Ok(()) } else { Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim())) }
}

fn move_into(bin: &Path, path: &Path) -> io::Result<()> {
    let (files, notes) = (bin.join("files"), bin.join("info"));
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
