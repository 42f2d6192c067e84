//! Finding, saving, watching and deleting files.

pub mod bin;
pub mod built_in;
pub mod save;
pub mod watcher;
pub mod workspace;
