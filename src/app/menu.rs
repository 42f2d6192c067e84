use egui::Ui;

use super::actions::{Action, SHORTCUTS};
use super::{App, Tab};
use crate::desk::Template;

pub const TEMPLATES: [(&str, Template); 5] = [
    ("New variant", Template::Variant),
    ("New puzzle", Template::Puzzle),
    ("New peg puzzle", Template::Pegs),
    ("New from what is open", Template::Copy),
    ("New bot", Template::Bot),
];

impl App {
    fn items(&mut self, ui: &mut Ui, items: &[(&str, Action)]) {
        for &(text, action) in items {
            let shortcut = SHORTCUTS
                .iter()
                .find(|shortcut| shortcut.1 == action)
                .map(|shortcut| ui.ctx().format_shortcut(&shortcut.0));
            if ui
                .add(egui::Button::new(text).shortcut_text(shortcut.unwrap_or_default()))
                .accessible_name(text)
                .clicked()
            {
                self.act(ui, action);
            }
        }
    }

    pub(super) fn menu_bar(&mut self, ui: &mut Ui) {
        egui::MenuBar::new().ui(ui, |ui| {
            ui.menu_button("File", |ui| self.file_menu(ui));
            ui.menu_button("Edit", |ui| {
                self.items(ui, &[("Undo", Action::Undo), ("Redo", Action::Redo), ("Copy the moves", Action::CopyMoves)])
            });
            ui.menu_button("Game", |ui| {
                self.items(
                    ui,
                    &[
                        ("New game", Action::NewGame),
                        ("New game, sides swapped", Action::Rematch),
                        ("Restart", Action::Restart),
                        ("Clear all moves", Action::ClearMoves),
                        ("Pause or resume the bots", Action::Pause),
                    ],
                );
                self.items(
                    ui,
                    &[
                        ("Give a hint", Action::Hint),
                        ("Review the game", Action::Review),
                        ("Solve from here", Action::Solve),
                    ],
                );
                ui.checkbox(&mut self.preferences.hop_by_hop, "Enter chains hop by hop");
            });
            ui.menu_button("View", |ui| {
                self.items(
                    ui,
                    &[
                        ("Play tab", Tab::Play),
                        ("Solve tab", Tab::Solve),
                        ("Design tab", Tab::Design),
                        ("Lab tab", Tab::Lab),
                    ]
                    .map(|(text, tab)| (text, Action::Show(tab))),
                );
                ui.separator();
                self.items(
                    ui,
                    &[
                        ("Turn the board", Action::TurnBoard),
                        ("Coordinates", Action::Coordinates),
                        ("Square numbers", Action::SecondNames),
                    ],
                );
                self.items(
                    ui,
                    &[("Text editor", Action::Editor), ("Library", Action::Library), ("Console", Action::Console)],
                );
                ui.separator();
                for (text, theme) in [
                    ("Light", egui::ThemePreference::Light),
                    ("Dark", egui::ThemePreference::Dark),
                    ("As the system", egui::ThemePreference::System),
                ] {
                    if ui.radio(ui.ctx().options(|options| options.theme_preference) == theme, text).clicked() {
                        ui.ctx().set_theme(theme);
                    }
                }
                ui.separator();
                egui::gui_zoom::zoom_menu_buttons(ui);
            });
            ui.menu_button("Help", |ui| {
                self.items(ui, &[("The rules of this game", Action::Rules), ("Mouse and keyboard", Action::Keys)])
            });
            if !self.view.unsaved.is_empty() {
                ui.separator();
                let text = egui::RichText::new(format!("Unsaved: {}", self.view.unsaved.join(", "))).weak();
                ui.add(egui::Label::new(text).truncate()).on_hover_text("Ctrl+S saves it all.");
            }
            // The other tabs have it under the board.
            if let Some(notice) = self.view.notice.as_ref().filter(|_| self.tab == Tab::Design) {
                ui.separator();
                ui.add(egui::Label::new(notice).truncate());
            }
        });
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        self.items(ui, &TEMPLATES.map(|(text, template)| (text, Action::New(template))));
        ui.separator();
        self.items(ui, &[("Open...", Action::Open)]);
        ui.menu_button("Open recent", |ui| {
            for location in self.preferences.recent.clone() {
                if ui.button(location.stem()).on_hover_text(location.to_string()).clicked() {
                    self.open(location);
                }
            }
        });
        ui.separator();
        self.items(
            ui,
            &[
                ("Save", Action::Save),
                ("Save as...", Action::SaveAs),
                ("Save the game as a record", Action::SaveRecord),
            ],
        );
        self.items(ui, &[("Make a puzzle from this position", Action::MakePuzzle)]);
        ui.menu_button("Export", |ui| {
            let kinds = [
                ("Position as SVG...", false, "svg"),
                ("Position as PNG...", false, "png"),
                ("Moves so far as an SVG sheet...", true, "svg"),
                ("Moves so far as a PNG sheet...", true, "png"),
                ("Moves so far as a GIF...", true, "gif"),
            ];
            self.items(
                ui,
                &kinds.map(|(text, whole_line, extension)| (text, Action::Export { whole_line, extension })),
            );
        });
        ui.separator();
        self.items(ui, &[("Quit", Action::Quit)]);
    }
}
