//! Transfuge, a workbench for jump games and puzzles.
//!
//! The files, the commands and Lua are its public interface; this library exists for the program alone.

mod app;
mod budget;
mod cli;
mod desk;
mod draw;
mod export;
mod files;
mod lab;
mod play;
mod rules;
mod script;
mod solve;
mod window;

use include_dir::include_dir;

use crate::files::BuiltIn;

const BUILT_IN: BuiltIn = BuiltIn(&FOLDERS);

static FOLDERS: [(&str, include_dir::Dir); 3] = [
    ("variants", include_dir!("$CARGO_MANIFEST_DIR/variants")),
    ("puzzles", include_dir!("$CARGO_MANIFEST_DIR/puzzles")),
    ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")),
];

pub fn main() -> std::process::ExitCode {
    cli::main(BUILT_IN, window::open)
}

#[cfg(test)]
#[path = "../tests/inside/mod.rs"]
mod tests;
