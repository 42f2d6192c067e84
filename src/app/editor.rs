//! The text of a YAML or Lua file.

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{Align, Button, Id, RichText, ScrollArea, TextBuffer, TextEdit, TextStyle, Ui};

use super::highlight::highlight;
use super::{App, style};
use desk::{Command, EditorView};
use files::Location;

#[derive(Default)]
pub struct EditorState {
    text: String,
    revision: Option<u64>,
    /// Where to put the cursor once that file is shown.
    pub jump: Option<(Location, (usize, usize))>,
    /// The last highlighting, with the faulty line and the theme that it was made for.
    highlighted: (LayoutJob, Option<usize>, bool),
}

pub fn id() -> Id {
    Id::unique("text editor")
}

impl App {
    pub(super) fn editor_panel(&mut self, ui: &mut Ui) {
        let view = self.view.clone();
        let Some(editor) = &view.editor else { return };
        if self.editor.revision.replace(editor.revision) != Some(editor.revision) {
            self.editor.text = editor.text.to_string();
        }
        ui.add_space(6.0);
        self.editor_bar(ui, editor);
        let problem = view.problems.values().find(|problem| problem.file.as_ref() == Some(&editor.location));
        if let Some((problem, (line, _))) = problem.and_then(|problem| Some((problem, problem.place?))) {
            let frame = egui::Frame::NONE.inner_margin(4.0);
            egui::Panel::bottom("fault").frame(frame).show(ui, |ui| {
                ui.colored_label(ui.visuals().error_fg_color, format!("Line {line}: {}", problem.message))
            });
        }
        egui::Frame::NONE.fill(ui.visuals().extreme_bg_color).show(ui, |ui| {
            ScrollArea::both().id_salt(&editor.location).auto_shrink(false).show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    self.text_field(ui, editor, problem.and_then(|problem| problem.place).map(|place| place.0))
                });
            });
        });
    }

    fn editor_bar(&mut self, ui: &mut Ui, editor: &EditorView) {
        let is_built_in = matches!(editor.location, Location::BuiltIn(_));
        ui.horizontal_wrapped(|ui| {
            let name = editor.location.file_name() + if editor.is_changed { " *" } else { "" };
            ui.label(RichText::new(name).strong()).on_hover_text(editor.location.to_string());
            if is_built_in
                && ui
                    .button("Edit a copy")
                    .on_hover_text("Copies this built-in file to the workspace. Any change does so too.")
                    .clicked()
            {
                let location = editor.location.clone();
                self.desk.send(Command::EditFile(location));
            }
            let buttons = [
                ("Save", editor.is_changed, Command::SaveText(None)),
                ("Revert", editor.is_changed, Command::Revert),
                ("Undo edit", editor.can_undo, Command::UndoEdit { is_redo: false }),
                ("Redo edit", editor.can_redo, Command::UndoEdit { is_redo: true }),
            ];
            for (text, is_enabled, command) in buttons.into_iter().filter(|_| !is_built_in || editor.is_changed) {
                if ui
                    .add_enabled(is_enabled, Button::new(text.trim_end_matches(" edit")))
                    .accessible_name(text)
                    .clicked()
                {
                    self.desk.send(command);
                }
            }
            if (self.tab != super::Tab::Design || super::is_narrow(ui))
                && ui.button("Close").accessible_name("Close the editor").clicked()
            {
                self.shows_editor = false;
            }
        });
        if editor.has_conflict {
            style::warning(ui, "This file changed on disk while you edited it.");
            ui.horizontal(|ui| {
                for (text, command) in [("Keep my edits", Command::KeepEdits), ("Take the file", Command::Revert)] {
                    if ui.button(text).clicked() {
                        self.desk.send(command);
                    }
                }
            });
        } else if editor.is_changed && editor.location.is_lua() {
            style::small(ui, "Save to run the new code.");
        }
    }

    fn text_field(&mut self, ui: &mut Ui, editor: &EditorView, faulty: Option<usize>) {
        let (EditorState { text, jump, highlighted, .. }, font) =
            (&mut self.editor, TextStyle::Monospace.resolve(ui.style()));
        let numbers: Vec<_> = (1..=text.matches('\n').count() + 1).map(|number| format!("{number:>3}")).collect();
        let gutter = RichText::new(numbers.join("\n")).font(font.clone()).weak();
        egui::Frame::NONE
            .inner_margin(egui::vec2(0.0, 2.0))
            .show(ui, |ui| ui.add(egui::Label::new(gutter).selectable(false).extend()));
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
            if (highlighted.0.text.as_str(), highlighted.1, highlighted.2)
                != (text.as_str(), faulty, ui.visuals().dark_mode)
            {
                *highlighted = (
                    highlight(text.as_str(), editor.location.is_lua(), faulty, &font, ui.visuals()),
                    faulty,
                    ui.visuals().dark_mode,
                );
            }
            ui.painter().layout_job(highlighted.0.clone())
        };
        // YAML is indented with spaces, and Tab must stay free to reach the next control.
        let field = TextEdit::multiline(text)
            .id(id())
            .font(font.clone())
            .frame(egui::Frame::NONE.inner_margin(2.0))
            .desired_width(f32::INFINITY)
            .desired_rows(30);
        let mut output = field.layouter(&mut layouter).show(ui);
        let response = output.response.response.clone().accessible_name("Text of the file");
        if response.changed() {
            let (revision, text) = (editor.revision, text.clone());
            self.desk.send(Command::Type { revision, text });
        }
        if let Some((_, (line, column))) = jump.take_if(|(file, _)| file.file_name() == editor.location.file_name()) {
            let cursor = CCursor::new(
                text.split_inclusive('\n').take(line - 1).map(|line| line.chars().count()).sum::<usize>() + column - 1,
            );
            ui.scroll_to_rect(
                output.galley.pos_from_cursor(cursor).translate(output.galley_pos.to_vec2()),
                Some(Align::Center),
            );
            output.state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
            output.state.store(ui.ctx(), id());
            response.request_focus();
        }
    }
}
