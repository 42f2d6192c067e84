//! A position with a move on it, as books print them.

use super::example::cross;
use super::legend::{legend, legend_figures, legend_height};
use super::marks::hop_arrows;
use super::{Color, Figure, Layout, Palette, cells, goal_marks, piece, zone_marks};
use rules::{Game, Move, Position};

const MOVE: Color = Color::rgb(0x1F_5FD6);

/// The board's layout, with room below for the legend.
pub fn diagram_layout(game: &Game) -> Layout {
    let mut layout = Layout::new(&game.variant.board, false);
    layout.size[1] += legend_height(&legend(&game.variant, &game.start), layout.size[0]);
    layout
}

/// All that does not change in a game.
pub fn backdrop(game: &Game, layout: &Layout, palette: &Palette) -> Vec<Figure> {
    let variant = &game.variant;
    [
        cells(&variant.board, layout, palette),
        zone_marks(variant, layout),
        goal_marks(variant, game.camp_picture(), layout),
    ]
    .concat()
}

pub fn move_arrows(played: &Move, layout: &Layout) -> Vec<Figure> {
    hop_arrows(played.path(), layout, MOVE)
}

/// With the move that is about to be made in it, and a cross on what that takes.
pub fn position(
    game: &Game,
    layout: &Layout,
    position: &Position,
    next: Option<&Move>,
    palette: &Palette,
) -> Vec<Figure> {
    let origin = next.filter(|next| next.hops() > 0).map(|next| next.path()[0]);
    let drawn = |(cell, held)| piece(&game.variant, held, layout.at(cell), 0.0);
    let mut figures = backdrop(game, layout, palette);
    figures.extend(position.pieces().filter(|&(cell, _)| Some(cell) != origin).flat_map(drawn));
    let Some(next) = next else { return figures };
    figures.extend(move_arrows(next, layout));
    // Over the arrow's tail.
    figures.extend(position.pieces().filter(|&(cell, _)| Some(cell) == origin).flat_map(drawn));
    let removed = if let Move::Remove(..) = next.base() { next.path() } else { next.captures() };
    figures.extend(removed.iter().flat_map(|&cell| cross(layout.at(cell))));
    figures
}

/// Below the board, on a [`diagram_layout`].
pub fn legend_below(game: &Game, layout: &Layout, position: &Position) -> Vec<Figure> {
    let items = legend(&game.variant, position);
    legend_figures(&game.variant, &items, layout.size[1] - legend_height(&items, layout.size[0]), layout.size[0])
}

/// For paper, on a [`diagram_layout`].
pub fn diagram(game: &Game, layout: &Layout, shown: &Position, next: Option<&Move>) -> Vec<Figure> {
    [position(game, layout, shown, next, &Palette::LIGHT), legend_below(game, layout, shown)].concat()
}
