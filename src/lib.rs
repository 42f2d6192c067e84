//! Transfuge, a workbench for jump games and puzzles.
//!
//! The files, the commands and Lua are its public interface; this library exists for the program alone.

mod cli;
mod files;
mod play;
mod rules;
mod script;
mod solve;

#[doc(hidden)]
pub use cli::main;
