//! The Lab's census.

use egui::{Sense, Ui, Vec2, WidgetInfo};

use super::bars;
use crate::canvas::Canvas;
use crate::{App, Tab, style};
use budget::default_memory;
use desk::{Command, LabWork, Table};
use draw::{self, Layout};
use rules::{Game, Position};

const MOST_SHOWN: usize = 12;
const THUMBNAIL: f32 = 88.0;

impl App {
    pub(super) fn census_section(&mut self, ui: &mut Ui, table: &Table) {
        style::heading(ui, "How many positions?");
        style::small(ui, "Counts them at each distance, and finds the farthest.");
        ui.horizontal_wrapped(|ui| {
            ui.selectable_value(&mut self.lab.scope.backward, true, "To the goal");
            ui.selectable_value(&mut self.lab.scope.backward, false, "From the start");
        });
        ui.horizontal_wrapped(|ui| {
            ui.checkbox(&mut self.lab.scope.symmetry, "Images count as one");
            self.start_button(ui, "Count", true, || LabWork::Census(self.lab.scope));
        });
        let Some(counted) = self.view.lab.census.clone() else { return };
        let (scope, census) = &*counted;
        ui.label(census.sentence(*scope));
        if census.report.ran_out_of_memory {
            style::warning(ui, census.too_large(default_memory()));
        }
        if census.counts.is_empty() {
            return;
        }
        let counts = census.counts.iter().enumerate().map(|(distance, &count)| (distance as f64, count as f64));
        bars(ui, "Positions at each distance", counts, 1.0);
        let which = if scope.backward && census.is_complete { "The hardest starts" } else { "The farthest found" };
        style::small(ui, format!("{which}. Click one to open it as a puzzle."));
        ui.horizontal_wrapped(|ui| {
            for (place, position) in census.farthest.iter().take(MOST_SHOWN).enumerate() {
                if thumbnail(ui, &table.game, position, &format!("Farthest position {}", place + 1)).clicked() {
                    self.tab = Tab::Play;
                    self.desk.send(Command::OpenFarthest(place));
                }
            }
        });
    }
}

fn thumbnail(ui: &mut Ui, game: &Game, position: &Position, name: &str) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(THUMBNAIL), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(egui::Role::Button, true, name));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, 4, ui.visuals().selection.bg_fill);
    }
    let (variant, layout) = (&game.variant, Layout::new(&game.variant.board, false));
    let canvas = Canvas::new(ui, rect, layout.size);
    canvas.paint(draw::cells(&variant.board, &layout, &style::palette(ui)));
    canvas.paint(position.pieces().flat_map(|(cell, piece)| draw::piece(variant, piece, layout.at(cell), 0.0)));
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
