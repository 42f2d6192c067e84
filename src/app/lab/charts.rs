//! A report's charts, with one colour for each variant.

use std::collections::BTreeMap;

use egui::Ui;
use egui_plot::{Legend, Line};

use crate::app::style;
use crate::draw::Color;
use crate::lab::Analysis;

const MOST_BINS: usize = 20;
const LEAST_WIDTH: f32 = 360.0;

type Counts = fn(&Analysis) -> &BTreeMap<usize, usize>;

/// They can be told apart on both themes, and without seeing red or green.
pub fn color(column: usize) -> Color {
    const COLORS: [u32; 6] = [0x1A_9E8F, 0xE0_8A1E, 0x4A_86E8, 0xCC_5FA8, 0x9A_9A30, 0x8A_8A8A];
    Color::rgb(COLORS[column % COLORS.len()])
}

/// All variants share their bins, so that the heights can be compared.
fn chart(ui: &mut Ui, analyses: &[Analysis], (across, up, counts): (&str, &str, Counts)) {
    let values = || analyses.iter().flat_map(|analysis| counts(analysis).keys().copied());
    let (least, most) = (values().min().unwrap_or(0), values().max().unwrap_or(0));
    let width = (most - least + 1).div_ceil(MOST_BINS);
    let plot = style::plot(across, 220.0)
        .legend(Legend::default().follow_insertion_order(true))
        .x_axis_label(across)
        .y_axis_label(up)
        .include_y(0.0);
    let shown = plot.show(ui, |plot| {
        for (column, analysis) in analyses.iter().enumerate() {
            let (counts, mut points) = (counts(analysis), Vec::new());
            let total = counts.values().sum::<usize>().max(1) as f64;
            for first in (least..=most).step_by(width) {
                let share =
                    100.0 * counts.range(first..first + width).map(|(_, count)| count).sum::<usize>() as f64 / total;
                points.extend([[first as f64 - 0.5, share], [(first + width) as f64 - 0.5, share]]);
            }
            let name = format!("{:.34}", analysis.study.name);
            plot.line(
                Line::new(name, points)
                    .id(egui::Id::unique((across, column)))
                    .color(style::color(color(column)))
                    .width(2.0)
                    .allow_band(false),
            );
        }
    });
    shown.response.accessible_name(format!("A chart of {across}"));
}

pub fn show(ui: &mut Ui, analyses: &[Analysis]) {
    let charts: [(_, _, Counts); 3] = [
        ("plies in a game", "% of games", |analysis| &analysis.lengths),
        ("choices in a turn", "% of turns", |analysis| &analysis.choices),
        ("hops in a move", "% of moves", |analysis| &analysis.chains),
    ];
    let across = ((ui.available_width() / LEAST_WIDTH) as usize).clamp(1, charts.len());
    for row in charts.chunks(across) {
        ui.columns(across, |columns| {
            for (column, &one) in columns.iter_mut().zip(row) {
                chart(column, analyses, one);
            }
        });
    }
}
