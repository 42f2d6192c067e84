//! What stands beside the board: reserves, scores, a script's counters, and the names of the zones.

use super::board::{cell_outline, zone_color};
use super::{Color, Figure, Point, piece, player_color};
use rules::{Counted, Lattice, Piece, Position, Variant};

const ITEM_WIDTH: f32 = 3.4;
const ROW_HEIGHT: f32 = 0.9;

pub struct LegendItem {
    pub icon: Icon,
    pub text: String,
}

#[derive(Clone, Copy)]
pub enum Icon {
    Reserve(Piece),
    Score(Color),
    Zone(Color),
    None,
}

impl Icon {
    /// In a square of one cell around `at`.
    pub fn figures(self, variant: &Variant, at: Point) -> Vec<Figure> {
        match self {
            Self::Reserve(held) => piece(variant, held, at, 0.0),
            Self::Score(fill) => vec![
                Figure::Disc { centre: at, radius: 0.28, fill: Color::rgb(0x80_8080) },
                Figure::Disc { centre: at, radius: 0.24, fill },
            ],
            Self::Zone(color) => vec![
                Figure::Polygon { points: cell_outline(Lattice::Square, at, 0.6), fill: color.faded(0.45) },
                Figure::Line { points: cell_outline(Lattice::Square, at, 0.6), is_closed: true, width: 0.06, color },
            ],
            Self::None => Vec::new(),
        }
    }
}

/// As many items in every position of a game.
pub fn legend(variant: &Variant, position: &Position) -> Vec<LegendItem> {
    let mut items = Vec::new();
    for (counter, counted) in variant.all_counters().filter(|(_, counted)| variant.is_shown(counted)) {
        let value = position.counter(counter);
        let (icon, text) = match counted {
            Counted::Reserve(held) => (Icon::Reserve(*held), format!("{value} to place")),
            Counted::Score(player) => {
                (Icon::Score(player_color(variant, *player)), format!("{}: {value}", variant.player_name(*player)))
            }
            Counted::Var(name) => (Icon::None, format!("{}: {value}", name.replace('_', " "))),
            Counted::Again => continue,
        };
        items.push(LegendItem { icon, text });
    }
    for (index, zone) in variant.zones.iter().enumerate() {
        items.push(LegendItem { icon: Icon::Zone(zone_color(index)), text: zone.name.to_string() });
    }
    items
}

fn columns(width: f32) -> usize {
    ((width / ITEM_WIDTH) as usize).max(1)
}

pub fn legend_height(items: &[LegendItem], width: f32) -> f32 {
    items.len().div_ceil(columns(width)) as f32 * ROW_HEIGHT
}

/// In rows across `width`, from `top` down.
pub fn legend_figures(variant: &Variant, items: &[LegendItem], top: f32, width: f32) -> Vec<Figure> {
    let mut figures = Vec::new();
    for (row, items) in items.chunks(columns(width)).enumerate() {
        let y = top + (row as f32 + 0.4) * ROW_HEIGHT;
        for (column, item) in items.iter().enumerate() {
            let left = (width - ITEM_WIDTH * items.len() as f32) / 2.0 + ITEM_WIDTH * column as f32;
            let indent = if matches!(item.icon, Icon::None) { 0.0 } else { 1.0 };
            let room = ITEM_WIDTH - indent - 0.2;
            let letters = item.text.chars().count() as f32;
            let size = (2.0 * room / letters).min(0.36);
            figures.extend(item.icon.figures(variant, [left + 0.6, y]));
            let x = if indent > 0.0 { left + 1.1 + 0.25 * size * letters } else { left + ITEM_WIDTH / 2.0 };
            figures.push(Figure::Text { at: [x, y], size, text: item.text.clone(), color: Color::rgb(0x22_2222) });
        }
    }
    figures
}
