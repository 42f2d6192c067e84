//! The boards that a new variant can start from.

use std::sync::Arc;

use draw::{Picture, thumbnail};
use files::{Loader, Location, Source, parse};

const STARTERS: [(&str, &str); 7] = [
    ("Rectangle", include_str!("../templates/gallery/rectangle.yaml")),
    ("Hexagon", include_str!("../templates/gallery/hexagon.yaml")),
    ("Triangle", include_str!("../templates/gallery/triangle.yaml")),
    ("Star", include_str!("../templates/gallery/star.yaml")),
    ("Cross", include_str!("../templates/gallery/cross.yaml")),
    ("Diamond", include_str!("../templates/gallery/diamond.yaml")),
    ("Lines", include_str!("../templates/gallery/lines.yaml")),
];

/// One of them, as a variant that lacks only a name.
pub struct Starter {
    pub title: &'static str,
    pub picture: Picture,
    pub(crate) text: &'static str,
}

pub(super) fn starters(loader: &Loader) -> Arc<[Starter]> {
    let starter = |(title, text): (&'static str, &'static str)| {
        let node = parse(&Source::new(Location::BuiltIn(title.into()), text)).ok()?;
        let game = loader.load_node(node).ok()?.game;
        Some(Starter { title, picture: thumbnail(&game, &game.start), text })
    };
    STARTERS.into_iter().filter_map(starter).collect()
}
