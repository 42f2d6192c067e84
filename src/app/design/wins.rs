//! The list under `win`.

use egui::{Button, Ui, vec2};

use super::form::{Form, KeyPath, explained, menu_of};
use crate::style;
use files::Node;
use files::vocabulary::{REACH, WAYS_TO_WIN};
use rules::limits;

impl Form<'_> {
    pub fn wins(&mut self, ui: &mut Ui) {
        let list = KeyPath::rule("win");
        let written = self.get(&list).filter(|node| !node.is_none());
        let rules = written.map_or(&[][..], Node::items);
        // One rule may be written without its list.
        let is_bare = written.is_some_and(|node| node.entries("").is_ok());
        for (index, rule) in rules.iter().enumerate() {
            let path = if is_bare { list.clone() } else { list.then(index) };
            style::card(ui, 4.0, |ui| {
                ui.push_id(index, |ui| {
                    if self.win(ui, &path, rule) {
                        match rules.len() {
                            1 => self.set(&list, self.inherits().then(|| Node::word("none"))),
                            _ => self.set(&path, None),
                        }
                    }
                });
            });
        }
        if ui.add_enabled(rules.len() < limits::WAYS_TO_WIN, Button::new("Add a way to win")).clicked() {
            let new = self.new_win(REACH.name);
            if is_bare || rules.is_empty() {
                self.set(&list, Some(Node::list_of(rules.iter().cloned().chain([new]))));
            } else {
                self.set(&list.then(rules.len()), Some(new));
            }
        }
    }

    fn new_win(&self, name: &str) -> Node {
        Node::map_of([(name, if name == REACH.name { self.far_zone() } else { Node::word(0) })])
    }

    /// Returns whether it is to be removed.
    fn win(&mut self, ui: &mut Ui, path: &KeyPath, rule: &Node) -> bool {
        let way = WAYS_TO_WIN.iter().find(|way| way.key.of(rule).is_some()).unwrap_or(&WAYS_TO_WIN[0]);
        let names: Vec<_> = WAYS_TO_WIN.iter().map(|way| way.key.name).collect();
        let header = ui.horizontal(|ui| {
            if let Some(name) = ui
                .allocate_ui(vec2(170.0, 21.0), |ui| {
                    explained(ui, "What a player wins by.", |ui| menu_of(ui, "Way to win", "win", way.key.name, &names))
                })
                .inner
            {
                self.set(path, Some(self.new_win(&name)));
            }
            ui.button("Remove").accessible_name("Remove this way to win").clicked()
        });
        self.control(ui, path, way.key, true);
        for option in way.options {
            self.control(ui, path, option, false);
        }
        header.inner
    }
}
