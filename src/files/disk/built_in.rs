//! The files that come with the program.

use std::path::{Path, PathBuf};

use include_dir::Dir;

/// Folders of a workspace, each with its name. The program passes them in, so that a change to one builds little again.
#[derive(Clone, Copy)]
pub struct BuiltIn(pub &'static [(&'static str, Dir<'static>)]);

impl BuiltIn {
    pub(crate) fn file(self, path: &Path) -> Option<&'static [u8]> {
        self.0.iter().find_map(|(top, dir)| Some(dir.get_file(path.strip_prefix(top).ok()?)?.contents()))
    }

    pub(crate) fn files(self) -> Vec<(PathBuf, &'static [u8])> {
        let mut files = Vec::new();
        for (top, dir) in self.0 {
            let mut dirs = vec![dir];
            while let Some(dir) = dirs.pop() {
                dirs.extend(dir.dirs());
                files.extend(dir.files().map(|file| (Path::new(top).join(file.path()), file.contents())));
            }
        }
        files
    }
}
