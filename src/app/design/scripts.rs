//! The choice of a script, and its parameters.

use egui::Ui;

use super::form::{Form, KeyPath, labelled, menu, settled_number};
use crate::app::style;
use crate::files::{Node, Shelf, flow};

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

/// Returns the new value; an empty one leaves it to the script.
fn parameter(ui: &mut Ui, label: &str, value: Option<&Node>) -> Option<String> {
    let text = match value {
        Some(value) if value.as_text().is_none() => {
            style::small(ui, flow(value));
            return None;
        }
        _ => value.and_then(Node::as_text).unwrap_or(""),
    };
    if let Ok(mut is_on) = text.parse::<bool>() {
        return ui.checkbox(&mut is_on, "").accessible_name(label).changed().then(|| is_on.to_string());
    }
    let changed = match text.parse::<f64>() {
        Ok(number) => settled_number(ui, label, number, -1e9..=1e9, if text.contains('.') { 0.05 } else { 1.0 })
            .map(|number| number.to_string()),
        Err(_) => style::committed_text(ui, label, text, 70.0),
    };
    let offers: &[_] = if text.is_empty() { &[("yes", "true"), ("1", "1")] } else { &[("Clear", "")] };
    let picked = offers
        .iter()
        .filter(|(offer, _)| ui.small_button(*offer).accessible_name(format!("{label}: {offer}")).clicked())
        .last();
    changed.or(picked.map(|(_, value)| value.to_string()))
}
