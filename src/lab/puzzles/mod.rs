//! Families of puzzles, and new ones.

pub mod generate;
pub mod survey;
