//! The Lab's training of the engine, with the curve of its score.

use egui::Ui;
use egui_plot::{HLine, Line, LineStyle, Points};

use super::number;
use crate::{App, style};
use desk::{LabWork, Table};
use play::{CurvePoint, Weights};
use rules::count_of;

fn curve(ui: &mut Ui, curve: &[CurvePoint]) {
    let (color, faint) = (style::good_color(ui), ui.visuals().weak_text_color());
    let points: Vec<_> = curve.iter().map(|point| [point.games as f64, 100.0 * point.score]).collect();
    let plot = style::plot("The score", 280.0)
        .x_axis_label("games of self-play")
        .y_axis_label("% against the engine as it was")
        .include_x(0.0)
        .include_y(0.0)
        .include_y(100.0);
    let shown = plot.show(ui, |plot| {
        plot.hline(HLine::new("An even score", 50.0).color(faint).style(LineStyle::dashed_loose()));
        plot.line(Line::new("Score", points.clone()).color(color).width(2.0).allow_band(false));
        plot.points(Points::new("Test", points).color(color).radius(3.5));
    });
    shown.response.accessible_name("A chart of the score");
    style::small(ui, "Each point is a short match, so it is rough. The last match is longer, and decides.");
}

impl App {
    pub(super) fn train_page(&mut self, ui: &mut Ui, table: &Table) {
        let view = self.view.clone();
        style::small(
            ui,
            "The engine plays this game against itself, and learns what wins. Opponents, hints, reviews and reports all gain. \
             If you stop early, it keeps what it has learned.",
        );
        ui.label(match Weights::of(&table.game) {
            Some(weights) => {
                format!("The engine has learned these rules from {}.", count_of(weights.games as usize, "game"))
            }
            None => "The engine has not learned these rules yet.".into(),
        });
        ui.horizontal(|ui| {
            number(ui, "Seconds", &mut self.lab.training_seconds, 1.0..=86_400.0);
            self.start_button(ui, "Start training", true, || LabWork::Train(self.lab.training_seconds));
        });
        if let Some(training) = &view.lab.training {
            ui.separator();
            ui.label(training.sentences());
        }
        if !view.lab.curve.is_empty() {
            curve(ui, &view.lab.curve);
        }
    }
}
