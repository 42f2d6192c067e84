//! Transfuge, a workbench for jump games and puzzles.
//!
//! The files, the commands and Lua are its public interface; this library exists for the program alone.

pub mod app;
mod cli;
pub mod desk;
pub mod draw;
pub mod export;
pub mod files;
pub mod lab;
pub mod play;
pub mod script;
pub mod solve;
mod window;

use include_dir::include_dir;

use crate::files::BuiltIn;

pub const BUILT_IN: BuiltIn = BuiltIn(&FOLDERS);

static FOLDERS: [(&str, include_dir::Dir); 3] = [
    ("variants", include_dir!("$CARGO_MANIFEST_DIR/variants")),
    ("puzzles", include_dir!("$CARGO_MANIFEST_DIR/puzzles")),
    ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")),
];

pub fn main() -> std::process::ExitCode {
    cli::main(BUILT_IN, window::open)
}
