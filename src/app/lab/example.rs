//! A warning's example, on a board of its own so that the user's game stays as it is.

use std::sync::Arc;

use egui::{Id, Modal, Sense, Ui, vec2};

use crate::canvas::Canvas;
use crate::{App, style};
use draw::{self, Layout};
use lab::Excerpt;
use rules::capitalised;

pub struct Viewer {
    excerpt: Arc<Excerpt>,
    layout: Layout,
    message: String,
    step: usize,
}

impl Viewer {
    pub fn new(excerpt: Arc<Excerpt>, message: &str) -> Self {
        Self { layout: Layout::new(&excerpt.game.variant.board, false), excerpt, message: message.into(), step: 0 }
    }

    /// Returns whether it is to be closed.
    fn show(&mut self, ui: &mut Ui) -> bool {
        let Excerpt { game, skipped, moves, positions, ending } = &*self.excerpt;
        let room = ui.ctx().content_rect().size();
        ui.set_width((room.x - 80.0).min(480.0));
        style::warning(ui, &self.message);
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), (room.y - 190.0).clamp(120.0, 400.0)), Sense::hover());
        let figures =
            draw::position(game, &self.layout, &positions[self.step], moves.get(self.step), &style::palette(ui));
        Canvas::new(ui, rect, self.layout.size).paint(figures);
        ui.label(match moves.get(self.step) {
            Some(played) => format!(
                "Move {} of {}: {}",
                skipped + self.step + 1,
                skipped + moves.len(),
                played.notation(&game.variant)
            ),
            None => capitalised(ending),
        });
        let row = ui.horizontal(|ui| {
            let last = moves.len();
            for (name, is_forward, to_end, step) in [
                ("Start of the example", false, true, 0),
                ("Back in the example", false, false, self.step.saturating_sub(1)),
                ("On in the example", true, false, last.min(self.step + 1)),
                ("End of the example", true, true, last),
            ] {
                if style::arrow_button(ui, name, is_forward, to_end, step != self.step).clicked() {
                    self.step = step;
                }
            }
            ui.button("Close").accessible_name("Close the example").clicked()
        });
        row.inner
    }
}

impl App {
    pub(super) fn example_window(&mut self, ui: &Ui) {
        let Some(viewer) = &mut self.lab.example else { return };
        let modal = Modal::new(Id::unique("example")).show(ui.ctx(), |ui| viewer.show(ui));
        if modal.inner || modal.should_close() {
            self.lab.example = None;
        }
    }
}
