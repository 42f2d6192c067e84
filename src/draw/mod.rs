//! A position as shapes, for the window and for SVG, PNG and GIF alike.
//!
//! Coordinates are in cells: the nearest two are one unit apart, and y grows downward.

mod board;
mod export;
mod figure;
mod layout;
mod pieces;
mod svg;

pub use board::{Palette, cell_outline, cells, coordinates, goal_marks, trail};
pub use export::{diagram, export};
pub use figure::{Color, Figure, Point};
pub use layout::Layout;
pub use pieces::{piece, player_color};
pub use svg::{Picture, escaped};
