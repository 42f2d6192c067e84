//! The shapes that a board is drawn with.

use std::f32::consts::FRAC_PI_4;

use super::support::built_in;
use draw::{Figure, Layout, Palette, Point, cells};

/// Positive if the way from `a` through `b` to `c` turns clockwise on the screen.
fn turn(a: Point, b: Point, c: Point) -> f32 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn rim([x, y]: Point) -> [Point; 8] {
    std::array::from_fn(|step| (step as f32 * FRAC_PI_4).sin_cos()).map(|(sin, cos)| [x + 0.46 * cos, y + 0.46 * sin])
}

#[test]
fn light_wood_surrounds_every_piece_on_a_board_of_lines() {
    for name in ["alquerque", "fox-and-geese"] {
        let board = &built_in(name).game.variant.board;
        let layout = Layout::new(board, false);
        let figures = cells(board, &layout, &Palette::DARK);
        let fill_at = |point: Point| {
            figures.iter().rev().find_map(|figure| {
                let Figure::Polygon { points, fill } = figure else { return None };
                let mut edges = points.iter().zip(points.iter().cycle().skip(1));
                edges.all(|(&a, &b)| turn(a, b, point) >= 0.0).then_some(*fill)
            })
        };
        for point in board.cells().flat_map(|cell| rim(layout.at(cell))) {
            assert!(fill_at(point).is_some_and(|fill| Palette::DARK.cells.contains(&fill)), "{name} {point:?}");
        }
    }
}
