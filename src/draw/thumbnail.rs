//! A start, drawn simply enough to be known at the size of a fingernail.

use super::pieces::piece_color;
use super::plate::plate;
use super::{Color, Figure, Layout, Palette, Picture, cell_outline};
use rules::{Game, Lattice, Position};

pub fn thumbnail(game: &Game, position: &Position) -> Picture {
    let (variant, palette) = (&game.variant, Palette::LIGHT);
    let layout = Layout::new(&variant.board, false);
    let wood = palette.cells[1].mixed(palette.frame, 0.25);
    let mut figures = Vec::new();
    if layout.lattice == Lattice::Lines {
        figures.extend(plate(variant.board.cells().map(|cell| layout.at(cell)), 0.8, wood));
    } else {
        // They overlap, so that no seam shows.
        let outlines = variant.board.cells().map(|cell| cell_outline(layout.lattice, layout.at(cell), 1.3));
        figures.extend(outlines.map(|points| Figure::Polygon { points, fill: wood }));
    }
    for line in variant.board.lines() {
        let points = line.iter().map(|&cell| layout.at(cell)).collect();
        figures.push(Figure::Line { points, is_closed: false, width: 0.12, color: palette.frame });
    }
    for (cell, piece) in position.pieces() {
        let radius = 0.44 * variant.kinds[variant.info(piece).kind].size.min(1.1);
        let fill = piece_color(variant, piece).mixed(Color::WHITE, 0.05);
        figures.push(Figure::Disc { centre: layout.at(cell), radius, fill });
    }
    Picture::new(layout.size, figures)
}
