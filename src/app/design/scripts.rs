//! The choice of a script, and its parameters.

use egui::Ui;

use super::form::{Form, KeyPath, labelled, menu, settled_number};
use crate::style;
use files::{Node, Shelf, flow};

impl Form<'_> {
    pub fn script_menu(&mut self, ui: &mut Ui, label: &str, path: &KeyPath, shelf: Shelf) {
        let shown = self.get(path).map(|node| node.get("script").unwrap_or(node)).and_then(Node::as_text);
        let mut options = self.names_on(shelf);
        if matches!(shelf, Shelf::Filters | Shelf::Rules) {
            options.insert(0, "none".into());
        }
        if let Some(name) = labelled(ui, label, |ui| menu(ui, label, shown.unwrap_or("none"), &options)) {
            let value = if name == "none" { Node::word(name) } else { Node::map_of([("script", Node::word(name))]) };
            self.set(path, Some(value));
        } else if let Some(node) = self.get(path).filter(|node| !node.is_none()) {
            self.parameters(ui, path, node, shelf);
        }
    }

    /// Those that the file gives, and those that the script's code reads.
    fn parameters(&mut self, ui: &mut Ui, path: &KeyPath, node: &Node, shelf: Shelf) {
        let given = node.get("params").and_then(|params| params.entries("").ok()).unwrap_or_default();
        let mut names = self.draft.parameters.get(&shelf).cloned().unwrap_or_default();
        names.extend(given.iter().filter_map(|(name, _)| name.as_text()).map(String::from));
        for name in names {
            let label = format!("{name} of the {}", shelf.noun());
            let edited =
                labelled(ui, &format!("   {name}"), |ui| parameter(ui, &label, node.at_path(&["params", &name])));
            let Some(text) = edited else { continue };
            // A script may be named bare, and may be inherited, so it is written whole.
            let mut whole =
                if node.as_text().is_some() { Node::map_of([("script", node.clone())]) } else { node.clone() };
            if whole.change(&["params", &name], (!text.is_empty()).then(|| Node::word(text))).is_ok() {
                self.set(path, Some(whole));
            }
        }
    }
}

/// Scripts do not say what they expect, so the designer picks the kind of value.
fn unset_parameter(ui: &mut Ui, label: &str) -> Option<String> {
    let mut picked = None;
    let menu = ui.menu_button("as the script has it", |ui| {
        for (kind, value) in [("a number", "1"), ("yes or no", "true"), ("a word", "word")] {
            if ui.button(kind).clicked() {
                picked = Some(value.into());
            }
        }
    });
    menu.response.accessible_name(label).on_hover_text("Give it a value of your own.");
    picked
}

/// Returns the new value; an empty one leaves it to the script.
fn parameter(ui: &mut Ui, label: &str, value: Option<&Node>) -> Option<String> {
    let Some(value) = value else { return unset_parameter(ui, label) };
    let Some(text) = value.as_text() else {
        style::small(ui, flow(value));
        return None;
    };
    let changed = if let Ok(mut is_on) = text.parse::<bool>() {
        ui.checkbox(&mut is_on, "").accessible_name(label).changed().then(|| is_on.to_string())
    } else if let Ok(number) = text.parse::<f64>() {
        let speed = if text.contains('.') { 0.05 } else { 1.0 };
        settled_number(ui, label, number, -1e9..=1e9, speed).map(|number| number.to_string())
    } else {
        style::committed_text(ui, label, text, 70.0)
    };
    let clear = ui.small_button("Clear").accessible_name(format!("Clear {label}"));
    if clear.on_hover_text("Leave it to the script.").clicked() { Some(String::new()) } else { changed }
}
