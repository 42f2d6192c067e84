//! The first step of a new variant: a board to start from, and a name.

use egui::{Align2, Button, FontId, Id, Modal, TextEdit, Ui, vec2};

use crate::canvas::Canvas;
use crate::{App, Tab, style};
use desk::Command;

const CARD: egui::Vec2 = vec2(112.0, 118.0);

#[derive(Default)]
pub struct GalleryState {
    chosen: usize,
    name: String,
}

impl App {
    pub(crate) fn gallery(&mut self, ui: &Ui) {
        let (Some(state), view) = (&mut self.gallery, &self.view) else { return };
        let modal = Modal::new(Id::unique("gallery")).show(ui.ctx(), |ui| {
            ui.set_width(4.0 * (CARD.x + 7.0));
            style::heading(ui, "A new variant");
            style::small(ui, "Each begins as a race between two armies. You can change everything later.");
            ui.horizontal_wrapped(|ui| {
                for (place, starter) in view.gallery.iter().enumerate() {
                    let card = ui
                        .add(Button::new("").selected(state.chosen == place).min_size(CARD))
                        .accessible_name(starter.title);
                    Canvas::show_picture(
                        ui,
                        card.rect.with_max_y(card.rect.bottom() - 18.0).shrink(6.0),
                        &starter.picture,
                    );
                    let (foot, font) = (card.rect.center_bottom() - vec2(0.0, 4.0), FontId::proportional(14.0));
                    ui.painter().text(
                        foot,
                        Align2::CENTER_BOTTOM,
                        starter.title,
                        font,
                        ui.visuals().strong_text_color(),
                    );
                    if card.clicked() {
                        state.chosen = place;
                    }
                }
            });
            ui.add_space(6.0);
            ui.horizontal(|ui| {
                let field =
                    TextEdit::singleline(&mut state.name).hint_text("The name of your game").desired_width(300.0);
                let is_entered = style::dialog_field(ui, "Name of the new variant", field);
                let has_name = state.name.chars().any(char::is_alphanumeric);
                let create = ui
                    .add_enabled(has_name, style::main_button("Create"))
                    .on_disabled_hover_text("Give it a name first");
                (create.clicked() || (is_entered && has_name), ui.button("Cancel").clicked())
            })
            .inner
        });
        let (is_wanted, is_cancelled) = modal.inner;
        if is_wanted {
            self.desk.send(Command::CreateVariant { starter: state.chosen, name: state.name.clone() });
            self.tab = Tab::Design;
            self.shows_editor = false;
        }
        if is_wanted || is_cancelled || modal.should_close() {
            self.gallery = None;
        }
    }
}
