//! Controls that each stand for one value in the file.

use std::ops::RangeInclusive;

use egui::{ComboBox, DragValue, Ui};

use crate::style;
use desk::View;
use files::{Change, Draft, Node, Shelf, phrase, phrase_of};

const LABEL_WIDTH: f32 = 92.0;

/// Where a value is.
#[derive(Clone)]
pub struct KeyPath {
    is_in_variant: bool,
    path: Vec<String>,
}

impl KeyPath {
    pub fn own(key: &str) -> Self {
        Self { is_in_variant: false, path: vec![key.into()] }
    }

    pub fn rule(key: &str) -> Self {
        Self { is_in_variant: true, path: vec![key.into()] }
    }

    pub fn step(&self, depth: usize) -> &str {
        &self.path[depth]
    }

    fn key(&self) -> &str {
        self.step(self.path.len() - 1)
    }

    pub fn then(&self, step: impl ToString) -> Self {
        Self { is_in_variant: self.is_in_variant, path: [&self.path[..], &[step.to_string()]].concat() }
    }
}

pub struct Form<'a> {
    pub draft: &'a Draft,
    pub view: &'a View,
    pub changes: Vec<Change>,
    pub part_to_save: Option<Shelf>,
}

/// Gives all that `content` adds one tooltip.
pub fn explained<T>(ui: &mut Ui, help: &str, content: impl FnOnce(&mut Ui) -> T) -> T {
    let scope = ui.push_id(help, content);
    if !egui::Popup::is_any_open(ui.ctx()) {
        ui.interact(scope.response.rect, scope.response.id.with("help"), egui::Sense::hover()).on_hover_text(help);
    }
    scope.inner
}

/// A label in a column of its own, and a control after it.
pub fn row<T>(ui: &mut Ui, label: &str, help: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    explained(ui, help, |ui| labelled(ui, label, control))
}

pub fn labelled<T>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> T) -> T {
    let content = |ui: &mut Ui| {
        style::column_label(ui, label, egui::vec2(LABEL_WIDTH, 21.0));
        control(ui)
    };
    ui.horizontal(content).inner
}

fn menu_width(ui: &Ui) -> f32 {
    ui.available_width().min(240.0) - 8.0
}

/// Returns the option that was picked.
pub fn menu<S: AsRef<str>>(ui: &mut Ui, name: &str, shown: &str, options: &[S]) -> Option<String> {
    menu_of(ui, name, "", shown, options)
}

/// The same for the values of a key, which it shows in plain words.
pub fn menu_of<S: AsRef<str>>(ui: &mut Ui, name: &str, key: &str, shown: &str, options: &[S]) -> Option<String> {
    let list = |ui: &mut Ui| {
        let is_picked = |option: &&str| ui.selectable_label(*option == shown, phrase(key, option)).clicked();
        options.iter().map(AsRef::as_ref).filter(is_picked).last().map(String::from)
    };
    let combo = ComboBox::from_id_salt(name)
        .width(menu_width(ui))
        .height(320.0)
        .truncate()
        .selected_text(phrase(key, shown))
        .show_ui(ui, list);
    combo.response.accessible_name(name);
    combo.inner.flatten().filter(|picked| picked != shown)
}

/// A menu of checkboxes for the values of a key. Returns the option that was toggled.
pub fn checklist<S: AsRef<str>>(
    ui: &mut Ui,
    label: &str,
    key: &str,
    shown: &str,
    options: &[S],
    is_ticked: impl Fn(&str) -> bool,
) -> Option<String> {
    let list = |ui: &mut Ui| {
        let is_toggled = |option: &&str| ui.checkbox(&mut is_ticked(option), phrase(key, option)).changed();
        options.iter().map(AsRef::as_ref).filter(is_toggled).last().map(String::from)
    };
    labelled(ui, label, |ui| {
        let combo = ComboBox::from_id_salt(label).width(menu_width(ui)).truncate().height(400.0).selected_text(shown);
        let combo = combo.close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside).show_ui(ui, list);
        combo.response.accessible_name(label);
        combo.inner.flatten()
    })
}

/// A number that is given once it is let go, so that a drag is one change.
pub fn settled_number(ui: &mut Ui, name: &str, current: f64, range: RangeInclusive<f64>, step: f64) -> Option<f64> {
    let id = ui.scope_id().with(name);
    let mut value = ui.data(|data| data.get_temp(id)).unwrap_or(current);
    let field = DragValue::new(&mut value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(step / 8.0)
        .fixed_decimals(if step < 1.0 { 2 } else { 0 });
    let response = ui.add(field).accessible_name(name);
    let is_busy = response.dragged() || response.has_focus();
    ui.data_mut(|data| {
        if is_busy {
            data.insert_temp(id, value);
        } else {
            data.remove::<f64>(id)
        }
    });
    (!is_busy && value != current).then(|| if step < 1.0 { (value * 100.0).round() / 100.0 } else { value.round() })
}

impl<'a> Form<'a> {
    pub fn get(&self, place: &KeyPath) -> Option<&'a Node> {
        let root = if place.is_in_variant { self.draft.rules() } else { &self.draft.resolved };
        root.at_path(&place.path.iter().map(String::as_str).collect::<Vec<_>>())
    }

    pub fn word(&self, place: &KeyPath) -> Option<&'a str> {
        self.get(place).and_then(Node::as_text).map(str::trim)
    }

    pub fn set(&mut self, place: &KeyPath, value: Option<Node>) {
        self.changes.push(if place.is_in_variant {
            Change::Rule(place.path.clone(), value)
        } else {
            Change::Own(place.path.clone(), value)
        });
    }

    /// Whether the variant takes values from another file.
    pub fn inherits(&self) -> bool {
        let own = &self.draft.own;
        own.get("extends")
            .or(own.get("variant"))
            .is_some_and(|node| node.as_text().is_some() || node.get("extends").is_some())
    }

    /// The usual value is left out of the file, unless it must override one that is inherited.
    pub fn set_word(&mut self, place: &KeyPath, word: &str, usual: &str) {
        self.set(place, (word != usual || (place.path[0] == "rules" && self.inherits())).then(|| Node::word(word)));
    }

    pub fn names_on(&self, shelf: Shelf) -> Vec<String> {
        self.view.library.on(shelf).map(|item| item.entry.name.clone()).collect()
    }

    /// The first option is the usual one.
    pub fn choice<S: AsRef<str>>(&mut self, ui: &mut Ui, label: &str, place: &KeyPath, options: &[S]) {
        let (usual, node) = (options[0].as_ref(), self.get(place));
        let shown = node.and_then(Node::as_switch).filter(|_| usual.parse::<bool>().is_ok()).map(|on| on.to_string());
        let shown = shown.unwrap_or_else(|| node.map_or(usual.into(), files::flow));
        if let Some(picked) = labelled(ui, label, |ui| menu_of(ui, label, place.key(), &shown, options)) {
            self.set_word(place, &picked, usual);
        }
    }

    /// For a key that cannot be left out.
    pub fn needed_choice<S: AsRef<str>>(&mut self, ui: &mut Ui, label: &str, place: &KeyPath, options: &[S]) {
        let shown = self.get(place).map(files::flow).unwrap_or_default();
        if let Some(picked) = labelled(ui, label, |ui| menu_of(ui, label, place.key(), &shown, options)) {
            self.set(place, Some(Node::word(picked)));
        }
    }

    pub fn switch(&mut self, ui: &mut Ui, label: &str, place: &KeyPath, usual: bool) {
        let mut is_on = self.get(place).and_then(Node::as_switch).unwrap_or(usual);
        if ui.checkbox(&mut is_on, label).changed() {
            self.set_word(place, &is_on.to_string(), &usual.to_string());
        }
    }

    /// A checkbox for a key that has two words.
    pub fn either(&mut self, ui: &mut Ui, label: &str, place: &KeyPath, [usual, other]: [&str; 2]) {
        let mut is_on = self.get(place).is_some_and(|node| node.is(other));
        if ui.checkbox(&mut is_on, label).changed() {
            self.set_word(place, if is_on { other } else { usual }, usual);
        }
    }

    /// With `usual` "none", 0 stands for it.
    pub fn number(
        &mut self,
        ui: &mut Ui,
        label: &str,
        place: &KeyPath,
        usual: &str,
        range: RangeInclusive<f64>,
        step: f64,
    ) {
        let current = self.word(place).unwrap_or(usual).parse().unwrap_or(0.0);
        if let Some(value) = labelled(ui, label, |ui| settled_number(ui, label, current, range, step)) {
            self.set_word(
                place,
                &if value == 0.0 && usual == "none" { usual.into() } else { value.to_string() },
                usual,
            );
        }
    }

    pub fn text(&mut self, ui: &mut Ui, label: &str, place: &KeyPath) {
        let current = self.word(place).unwrap_or("");
        if let Some(text) = labelled(ui, label, |ui| style::live_text(ui, label, current, ui.available_width() - 8.0)) {
            self.set_word(place, text.trim(), "");
        }
    }

    /// Any number of words, in a menu of checkboxes. With none ticked the key is left out, if `usual` says what that
    /// means.
    pub fn words<S: AsRef<str>>(
        &mut self,
        ui: &mut Ui,
        label: &str,
        place: &KeyPath,
        options: &[S],
        usual: Option<&str>,
    ) {
        let mut chosen: Vec<String> =
            self.get(place).map_or(&[][..], Node::items).iter().filter_map(Node::as_text).map(String::from).collect();
        let shown = self
            .get(place)
            .map_or_else(|| phrase(place.key(), usual.unwrap_or("")).into(), |value| phrase_of(place.key(), value));
        let is_ticked = |option: &str| chosen.iter().any(|word| word.eq_ignore_ascii_case(option));
        let Some(word) = checklist(ui, label, place.key(), &shown, options, is_ticked) else { return };
        match chosen.iter().position(|known| known.eq_ignore_ascii_case(&word)) {
            Some(place) => drop(chosen.remove(place)),
            None if word == "all" || chosen == ["all"] => chosen = vec![word],
            None => chosen.push(word),
        }
        match &chosen[..] {
            [] if usual.is_none() => {}
            [] => self.set(place, None),
            [only] if options[0].as_ref() == "all" => self.set(place, Some(Node::word(only))),
            several => self.set(place, Some(Node::list_of(several.iter().map(Node::word)))),
        }
    }
}
