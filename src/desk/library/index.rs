//! The files that can be opened, in the groups in which the window lists them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::catalogue::{self, Listing};
use files::{Entry, Location, Shelf, natural_order};

/// A tab of the library.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Section {
    #[default]
    Games,
    Puzzles,
    /// Scripts, boards and piece sets.
    Workshop,
}

/// A file in the library.
#[derive(Clone)]
pub struct Item {
    pub entry: Entry,
    pub title: String,
    /// It is neither built in nor an unchanged copy of a built-in file.
    pub is_own: bool,
}

/// A family of games, a chapter of puzzles, or the files of one kind.
pub struct Group {
    pub section: Section,
    pub title: String,
    pub about: &'static str,
    pub items: Vec<Item>,
}

/// All groups. The user's own come first in each section.
#[derive(Default)]
pub struct Index {
    pub groups: Vec<Group>,
}

/// Where a file stands in the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub group: usize,
    pub item: usize,
}

const PARTS: [(&str, Shelf); 8] = [
    ("Bots", Shelf::Bots),
    ("Rules scripts", Shelf::Rules),
    ("Setups", Shelf::Setups),
    ("Goals", Shelf::Goals),
    ("Filters", Shelf::Filters),
    ("Modules", Shelf::Library),
    ("Boards", Shelf::Boards),
    ("Piece sets", Shelf::Pieces),
];

/// Deals the files out to the groups.
struct Sorter {
    left: Vec<Item>,
    groups: Vec<Group>,
}

impl Sorter {
    fn group(&mut self, section: Section, title: &str, belongs: impl Fn(&Item) -> bool) {
        let mut items: Vec<_> = self.left.extract_if(.., |item| belongs(item)).collect();
        items.sort_by_cached_key(|item| (!item.is_own, natural_order(&item.entry.name)));
        self.groups.push(Group { section, title: title.into(), about: "", items });
    }

    fn listed(&mut self, section: Section, shelf: Shelf, Listing { title, about, names }: Listing) {
        let mut take = |name: &&str| {
            let place = self.left.iter().position(|item| item.entry.shelf == shelf && item.entry.name == *name)?;
            Some(self.left.remove(place))
        };
        let items = names.iter().filter_map(&mut take).collect();
        self.groups.push(Group { section, title: title.into(), about, items });
    }
}

impl Index {
    pub(super) fn new(items: Vec<Item>) -> Self {
        let own = |shelf| move |item: &Item| item.is_own && item.entry.shelf == shelf;
        let folders: BTreeMap<_, _> = items
            .iter()
            .filter_map(|item| item.entry.folder().filter(|_| item.is_own))
            .map(|folder| ((natural_order(folder), folder.to_string()), folder.replace(['-', '_'], " ")))
            .collect();
        let mut sorter = Sorter { left: items, groups: Vec::new() };
        sorter.group(Section::Games, "Your games", own(Shelf::Variants));
        sorter.group(Section::Games, "Saved games", own(Shelf::Records));
        if let Some(saved) = sorter.groups.last_mut() {
            saved.items.sort_by_cached_key(|item| Reverse(item.entry.location.changed_at()));
        }
        for family in catalogue::families() {
            sorter.listed(Section::Games, Shelf::Variants, family);
        }
        for ((_, folder), title) in &folders {
            sorter.group(Section::Puzzles, title, |item| item.is_own && item.entry.folder() == Some(folder));
        }
        sorter.group(Section::Puzzles, "Your puzzles", own(Shelf::Puzzles));
        for chapter in catalogue::chapters() {
            sorter.listed(Section::Puzzles, Shelf::Puzzles, chapter);
        }
        sorter.group(Section::Puzzles, "Record solutions", |item| item.entry.shelf == Shelf::Records);
        for (title, shelf) in PARTS {
            sorter.group(Section::Workshop, title, |item| item.entry.shelf == shelf);
        }
        sorter.groups.retain(|group| !group.items.is_empty());
        Self { groups: sorter.groups }
    }

    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.groups.iter().flat_map(|group| &group.items)
    }

    pub fn on(&self, shelf: Shelf) -> impl Iterator<Item = &Item> {
        self.items().filter(move |item| item.entry.shelf == shelf)
    }

    pub fn at(&self, spot: Spot) -> &Item {
        &self.groups[spot.group].items[spot.item]
    }

    pub fn spot_of(&self, location: &Location) -> Option<Spot> {
        let is_it = |item: &Item| {
            let listed = &item.entry.location;
            listed.path().file_name() == location.path().file_name() && listed.is_same_file(location)
        };
        let find = |(group, listed): (usize, &Group)| Some(Spot { group, item: listed.items.iter().position(is_it)? });
        self.groups.iter().enumerate().find_map(find)
    }

    /// The next file of its group, or else the one before.
    pub fn neighbour_of(&self, location: &Location) -> Option<Location> {
        let Spot { group, item } = self.spot_of(location)?;
        let items = &self.groups[group].items;
        Some(items.get(item + 1).or(items[..item].last())?.entry.location.clone())
    }

    /// The next puzzle of its chapter, or else the first of the next chapter.
    pub fn puzzle_after(&self, Spot { group, item }: Spot) -> Option<&Item> {
        let later = self.groups[group..].iter().take_while(|group| group.section == Section::Puzzles);
        later.flat_map(|group| &group.items).nth(item + 1).filter(|next| next.entry.shelf == Shelf::Puzzles)
    }
}
