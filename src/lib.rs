//! Transfuge, a workbench for jump games and puzzles.
//!
//! The files, the commands and Lua are its public interface; this library exists for the program alone.

#[cfg(feature = "window")]
mod window;

use include_dir::include_dir;

use files::BuiltIn;

pub const BUILT_IN: BuiltIn = BuiltIn(&FOLDERS);

static FOLDERS: [(&str, include_dir::Dir); 3] = [
    ("variants", include_dir!("$CARGO_MANIFEST_DIR/variants")),
    ("puzzles", include_dir!("$CARGO_MANIFEST_DIR/puzzles")),
    ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")),
];

pub fn main() -> std::process::ExitCode {
    #[cfg(feature = "window")]
    let open_window = window::open;
    #[cfg(not(feature = "window"))]
    let open_window: cli::OpenWindow =
        |_| Err(files::Diagnostic::new("this build has no window").help("name a command: see `transfuge --help`"));
    cli::main(BUILT_IN, open_window)
}
