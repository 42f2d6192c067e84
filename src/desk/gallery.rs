//! The boards that a new variant can start from.

use std::sync::Arc;

use super::Desk;
use draw::{Picture, thumbnail};
use files::{Diagnostic, Location, Node, Shelf, Source, flow, parse, slug};

const STARTERS: [(&str, &str); 7] = [
    ("Rectangle", include_str!("templates/gallery/rectangle.yaml")),
    ("Hexagon", include_str!("templates/gallery/hexagon.yaml")),
    ("Triangle", include_str!("templates/gallery/triangle.yaml")),
    ("Star", include_str!("templates/gallery/star.yaml")),
    ("Cross", include_str!("templates/gallery/cross.yaml")),
    ("Diamond", include_str!("templates/gallery/diamond.yaml")),
    ("Lines", include_str!("templates/gallery/lines.yaml")),
];

pub struct Starter {
    pub title: &'static str,
    pub picture: Picture,
    text: &'static str,
}

impl Desk {
    pub(super) fn starters(&self) -> Arc<[Starter]> {
        let starter = |(title, text): (&'static str, &'static str)| {
            let node = parse(&Source::new(Location::BuiltIn(title.into()), text)).ok()?;
            let game = self.loader().load_node(node).ok()?.game;
            Some(Starter { title, picture: thumbnail(&game, &game.start), text })
        };
        STARTERS.into_iter().filter_map(starter).collect()
    }

    /// Its file is named after it, and is not written until it is saved.
    pub fn create_variant(&mut self, starter: usize, name: &str) {
        let (Some(starter), stem) = (self.gallery.get(starter), slug(name)) else { return };
        if stem.is_empty() {
            return self.announce(Err(Diagnostic::new("a name needs a letter or a digit")));
        }
        let text = format!("name: {}\n{}", flow(&Node::word(name.trim())), starter.text);
        let path = self.unused_path(&self.workspace.folder(Shelf::Variants).join(format!("{stem}.yaml")));
        self.open_draft(Location::Disk(path), &text);
    }
}
