//! How the built-in files are presented: families of games, chapters of puzzles, and opponents.

use std::sync::LazyLock;

use files::{Location, Node, Source, parse};

static CATALOGUE: LazyLock<Option<Node>> = LazyLock::new(|| {
    parse(&Source::new(Location::BuiltIn("catalogue.yaml".into()), include_str!("catalogue.yaml"))).ok()
});

pub struct Listing {
    pub title: &'static str,
    pub about: &'static str,
    /// Of its files, in order.
    pub names: Vec<&'static str>,
}

fn listings(key: &str) -> Vec<Listing> {
    let listing = |node: &'static Node| {
        let text = |key| node.get(key).and_then(Node::as_text).unwrap_or_default();
        Listing { title: text("title"), about: text("about"), names: text("names").split_whitespace().collect() }
    };
    CATALOGUE.iter().filter_map(|root| root.get(key)).flat_map(Node::items).map(listing).collect()
}

pub fn families() -> Vec<Listing> {
    listings("families")
}

pub fn chapters() -> Vec<Listing> {
    listings("chapters")
}

/// Each with one name: the bot, as the command line has it.
pub fn opponents() -> Vec<Listing> {
    listings("opponents")
}
