//! From files to rules and back: lookup, YAML, diagnostics, records, safe writes and the watcher.

mod bin;
mod board;
mod builder;
pub mod catalogue;
mod diagnostic;
mod document;
mod doubts;
mod draft;
mod edit;
mod emit;
mod load;
mod move_rules;
mod node;
mod outline;
mod phrases;
mod picture;
mod pieces;
mod players;
mod puzzle;
mod record;
mod revision;
mod save;
mod schema;
mod scripts;
mod settings;
mod source;
mod trial;
pub mod vocabulary;
mod watcher;
mod wins;
mod workspace;
mod yaml;
mod yaml_text;
mod zones;

pub use bin::Bin;
pub use diagnostic::Diagnostic;
pub use draft::Draft;
pub use edit::edited;
pub use emit::{drawing, flow, names_node, picture_node, to_yaml};
pub use load::{FileKind, Loaded, Loader};
pub use node::{Node, Value};
pub use outline::{Contour, Outline};
pub use phrases::{phrase, phrase_of};
pub use puzzle::counter_values;
pub use record::Record;
pub use revision::{Change, Layer, Revision};
pub use save::{
    check_writable, free_path, natural_order, remove_leftovers, save_if_free, save_new, save_numbered, save_over, slug,
};
pub use scripts::BotChoice;
pub use source::{Location, Source};
pub use watcher::Watcher;
pub use workspace::{Entry, FIRST_GAME, Shelf, Workspace, paths_in};
pub use yaml::parse;
