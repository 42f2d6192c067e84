//! Finding, saving, watching and deleting files.

pub mod bin;
pub mod save;
pub mod watcher;
pub mod workspace;
