use egui::{DragValue, Ui};

use super::actions::{Action, SHORTCUTS};
use super::{App, Tab};
use desk::{Extent, Template};
use export::Paper;

pub const TEMPLATES: [(&str, Action); 5] = [
    ("New variant", Action::NewVariant),
    ("New puzzle", Action::New(Template::Puzzle)),
    ("New peg puzzle", Action::New(Template::Pegs)),
    ("New from what is open", Action::New(Template::Copy)),
    ("New bot", Action::New(Template::Bot)),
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
                ui.close();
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
                self.items(ui, &[("The rules of this game", Action::Rules), ("Mouse and keyboard", Action::Keys)]);
                ui.separator();
                self.items(
                    ui,
                    &[
                        ("Tutorial", Action::Manual("tutorial.md")),
                        ("Manual", Action::Manual("app.md")),
                        ("About Transfuge", Action::About),
                    ],
                );
            });
            if !self.view.unsaved.is_empty() {
                ui.separator();
                let text = egui::RichText::new(format!("Unsaved: {}", self.view.unsaved.join(", "))).weak();
                ui.add(egui::Label::new(text).truncate()).on_hover_text("Ctrl+S saves it all.");
            }
        });
    }

    fn export_menu(&mut self, ui: &mut Ui) {
        self.items(
            ui,
            &[
                ("A kit to print, as PDF...", Action::Export(Extent::Rules, "pdf")),
                ("This chapter as a PDF booklet...", Action::ExportBooklet),
            ],
        );
        ui.horizontal(|ui| {
            ui.radio_value(&mut self.sizes.paper, Paper::A4, "A4");
            ui.radio_value(&mut self.sizes.paper, Paper::Letter, "Letter");
            let label = ui.label("Cell");
            ui.add(DragValue::new(&mut self.sizes.cell).range(5.0..=150.0).max_decimals(0).suffix(" mm"))
                .labelled_by(label.id);
        });
        ui.separator();
        self.items(ui, &[("The rules and the moves as a web page...", Action::Export(Extent::WholeLine, "html"))]);
        ui.separator();
        self.items(
            ui,
            &[
                ("Position as SVG...", Action::Export(Extent::Position, "svg")),
                ("Position as PNG...", Action::Export(Extent::Position, "png")),
                ("Moves so far as an SVG sheet...", Action::Export(Extent::MovesSoFar, "svg")),
                ("Moves so far as a PNG sheet...", Action::Export(Extent::MovesSoFar, "png")),
                ("Moves so far as a GIF...", Action::Export(Extent::MovesSoFar, "gif")),
            ],
        );
        ui.horizontal(|ui| {
            let (mut is_set, mut width) = (self.sizes.width.is_some(), self.sizes.width.unwrap_or(1200));
            ui.checkbox(&mut is_set, "Width");
            ui.add_enabled(is_set, DragValue::new(&mut width).range(16..=20_000).speed(5).suffix(" pixels"))
                .accessible_name("Pixels across");
            self.sizes.width = is_set.then_some(width);
        });
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        self.items(ui, &TEMPLATES);
        ui.separator();
        self.items(ui, &[("Open...", Action::Open), ("Open folder...", Action::OpenFolder)]);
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
        let stays_open =
            egui::containers::menu::MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        egui::containers::menu::SubMenuButton::new("Export").config(stays_open).ui(ui, |ui| self.export_menu(ui));
        ui.separator();
        self.items(ui, &[("Quit", Action::Quit)]);
    }
}
