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

#[doc(hidden)]
pub use cli::main;

#[cfg(test)]
#[path = "../tests/inside/mod.rs"]
mod tests;
