//! The rule language: its words, and what is made from them for people and for editors.

pub mod outline;
pub mod phrases;
pub mod schema;
pub mod vocabulary;
