//! The diagrams of the rules.

use super::board::some_cells;
use super::marks::hop_arrows;
use super::{Color, Figure, Layout, Palette, Picture, Point, piece, tint};
use rules::{Cell, Example, Lattice, Variant};

const TAKEN: Color = Color::rgb(0xC6_2828);

/// The corners of the least box around the cells' middles.
fn bounds(cells: impl Iterator<Item = Cell>, layout: &Layout) -> (Point, Point) {
    let (mut low, mut high) = (layout.size, [0f32; 2]);
    for [x, y] in cells.map(|cell| layout.at(cell)) {
        low = [low[0].min(x), low[1].min(y)];
        high = [high[0].max(x), high[1].max(y)];
    }
    (low, high)
}

pub fn cross([x, y]: Point) -> [Figure; 2] {
    [0.22, -0.22].map(|lean| Figure::Line {
        points: vec![[x - 0.22, y - lean], [x + 0.22, y + lean]],
        is_closed: false,
        width: 0.09,
        color: TAKEN,
    })
}

pub fn example(variant: &Variant, example: &Example, layout: &Layout, palette: &Palette) -> Picture {
    let Example { position, paths, taken, lit, is_whole_board } = example;
    let involved = position.pieces().map(|(cell, _)| cell).chain(paths.iter().flatten().copied());
    let (low, high) = if *is_whole_board { bounds(variant.board.cells(), layout) } else { bounds(involved, layout) };
    let is_shown = |cell| (0..2).all(|axis| (low[axis] - 0.01..high[axis] + 0.01).contains(&layout.at(cell)[axis]));

    let mut figures = some_cells(&variant.board, layout, palette, is_shown);
    figures.extend(lit.iter().map(|&cell| tint(layout, cell, palette.accent.faded(0.4))));
    figures.extend(position.pieces().flat_map(|(cell, held)| piece(variant, held, layout.at(cell), 0.0)));
    for path in paths {
        figures.extend(hop_arrows(path, layout, Color::BLUE));
    }
    // Over the arrows' tails.
    let mut origins: Vec<_> = paths.iter().filter(|path| path.len() > 1).map(|path| path[0]).collect();
    origins.dedup();
    for cell in origins {
        figures.extend(position.at(cell).into_iter().flat_map(|held| piece(variant, held, layout.at(cell), 0.0)));
    }
    figures.extend(taken.iter().flat_map(|&cell| cross(layout.at(cell))));

    let margin = if layout.lattice == Lattice::Diamond { 0.95 } else { 0.78 };
    let size = [0, 1].map(|axis| high[axis] - low[axis] + 2.0 * margin);
    Picture { size, groups: vec![(low.map(|corner| margin - corner), figures)] }
}
