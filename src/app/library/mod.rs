//! The library: games in families, puzzles in chapters, and apart from both, the scripts and parts.

mod row;

use egui::{Button, CollapsingHeader, Id, Modal, RichText, ScrollArea, TextEdit, Ui};

use super::actions::Action;
use super::{App, style};
use desk::{Command, Group, Item, Section, Spot, View};
use files::{Location, Shelf};
use row::{Row, Wish};

const SECTIONS: [(&str, Section); 3] =
    [("Games", Section::Games), ("Puzzles", Section::Puzzles), ("Workshop", Section::Workshop)];

#[derive(Default)]
pub struct LibraryState {
    search: String,
    section: Section,
    /// The open file when the list last turned to it.
    followed: Option<Location>,
    /// A file, and its new name so far.
    renaming: Option<(Location, String)>,
}

fn heading(view: &View, group: &Group) -> String {
    if group.items[0].entry.shelf != Shelf::Puzzles {
        return group.title.clone();
    }
    let is_solved = |item: &&Item| view.cards.get(&item.entry.location).is_some_and(|card| card.best.is_some());
    format!("{}   {}/{}", group.title, group.items.iter().filter(is_solved).count(), group.items.len())
}

impl App {
    pub(super) fn library_panel(&mut self, ui: &mut Ui) {
        let view = self.view.clone();
        let newly_open = view.spot.filter(|_| self.library.followed != view.location);
        if let Some(spot) = newly_open {
            self.library.followed = view.location.clone();
            self.library.section = view.library.groups[spot.group].section;
        }
        ui.add_space(6.0);
        ui.columns(SECTIONS.len(), |columns| {
            for (column, (name, section)) in columns.iter_mut().zip(SECTIONS) {
                let button = Button::selectable(self.library.section == section, name).truncate();
                column.spacing_mut().button_padding.x = 2.0;
                if column.add_sized([column.available_width(), 28.0], button).clicked() {
                    self.library.section = section;
                    self.library.search.clear();
                }
            }
        });
        ui.add(TextEdit::singleline(&mut self.library.search).hint_text("Search").desired_width(f32::INFINITY))
            .accessible_name("Search the library");
        egui::Panel::bottom("workspace").frame(egui::Frame::NONE.inner_margin(egui::vec2(0.0, 4.0))).show(ui, |ui| {
            let name = view.workspace.file_name().unwrap_or(view.workspace.as_os_str()).display();
            let button =
                ui.add(Button::new(RichText::new(format!("Folder: {name}")).size(12.0)).frame(false).truncate());
            if button.on_hover_text(format!("Your files are in {}", view.workspace.display())).clicked() {
                self.act(ui, Action::OpenFolder);
            }
        });
        ScrollArea::vertical().id_salt(self.library.section as u8).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let listed: usize = (0..view.library.groups.len()).map(|group| self.group(ui, group, newly_open)).sum();
            if listed == 0 {
                style::small(ui, "Nothing has that in its name.");
            }
        });
    }

    /// A search looks through every section. Returns how many files it lists.
    fn group(&mut self, ui: &mut Ui, place: usize, newly_open: Option<Spot>) -> usize {
        let (view, search) = (self.view.clone(), self.library.search.trim().to_lowercase());
        let group = &view.library.groups[place];
        let is_listed = |item: &Item| match search.is_empty() {
            true => group.section == self.library.section,
            false => {
                let summary = view.cards.get(&item.entry.location).map(|card| &card.summary);
                [&item.title, &item.entry.name, &group.title]
                    .into_iter()
                    .chain(summary)
                    .any(|text| text.to_lowercase().contains(&search))
            }
        };
        let items: Vec<_> = group.items.iter().enumerate().filter(|(_, item)| is_listed(item)).collect();
        if items.is_empty() {
            return 0;
        }
        let is_first = view.library.groups.iter().position(|other| other.section == group.section) == Some(place);
        let must_open = !search.is_empty() || newly_open.is_some_and(|spot| spot.group == place);
        // A search has headers of its own, so that it leaves the others as they were.
        let header = CollapsingHeader::new(RichText::new(heading(&view, group)).strong())
            .id_salt((group.section as u8, &group.title, group.items[0].is_own, search.is_empty()))
            .default_open(is_first && group.items[0].entry.shelf != Shelf::Records)
            .open(must_open.then_some(true));
        ui.add_space(2.0);
        header.show_unindented(ui, |ui| {
            if !group.about.is_empty() {
                style::small(ui, group.about);
            }
            for &(number, item) in &items {
                let spot = Some(Spot { group: place, item: number });
                let card = view.cards.get(&item.entry.location).map(|card| &**card);
                let row = Row { item, card, is_open: view.spot == spot, must_be_seen: newly_open == spot };
                if let Some(wish) = row.show(ui) {
                    self.grant(wish, item);
                }
            }
        });
        items.len()
    }

    fn grant(&mut self, wish: Wish, item: &Item) {
        let location = item.entry.location.clone();
        match wish {
            Wish::Open => self.open(location),
            Wish::Rename => self.library.renaming = Some((location, item.title.clone())),
            Wish::Delete => self.desk.send(Command::Delete(location)),
            Wish::Duplicate => {
                self.shows_editor |= !Shelf::GAMES.contains(&item.entry.shelf);
                self.desk.send(Command::Duplicate(location));
            }
        }
    }

    pub(super) fn ask_for_new_name(&mut self, ui: &Ui) {
        let Some((location, name)) = &mut self.library.renaming else { return };
        let modal = Modal::new(Id::unique("rename")).show(ui.ctx(), |ui| {
            ui.set_max_width(320.0);
            style::heading(ui, "A new name");
            let is_entered =
                style::dialog_field(ui, "New name", TextEdit::singleline(name).desired_width(f32::INFINITY));
            ui.horizontal(|ui| (ui.button("Rename").clicked() || is_entered, ui.button("Cancel").clicked())).inner
        });
        let (is_wanted, is_cancelled) = modal.inner;
        if is_wanted {
            self.desk.send(Command::Rename(location.clone(), name.clone()));
        }
        if is_wanted || is_cancelled || modal.should_close() {
            self.library.renaming = None;
        }
    }
}
