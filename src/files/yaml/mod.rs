//! YAML as values that know their place in the text: parsing it, changing it in place, and writing it.

pub mod edit;
pub mod emit;
pub mod node;
pub mod parser;
pub mod typed_text;
