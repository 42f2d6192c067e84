//! The canvas for the points and lines of a `lines` board.

use egui::{Rect, Response, Ui};

use crate::canvas::Canvas;
use crate::{App, style};
use draw::{self, Color, Figure, Layout};
use files::{Change, Draft};
use rules::{Board, Cell, Lattice, bounds};

const MOST_SPOTS_ACROSS: f64 = 40.0;
/// Points are drawn this far apart, so that the lines show.
const SPACING: f64 = 1.3;

#[derive(Clone, Copy, Default)]
pub struct Pen {
    pub draws_lines: bool,
    /// Where the line that is being drawn begins.
    from: Option<Cell>,
}

/// The board's points, and then a grid of free spots around them; and the grid's pitch.
fn spots(board: &Board) -> (Vec<[f64; 2]>, f64) {
    let mut spots: Vec<_> = board.cells().map(|cell| board.point(cell)).collect();
    let (low, high) = bounds(&spots);
    let gaps = board.cells().flat_map(|a| spots[..a.index()].iter().map(move |&spot| board.apart(a, spot)));
    let nearest = gaps.filter(|&gap| gap > 0.0).reduce(f64::min).unwrap_or(1.0);
    let pitch = nearest.max((high[0] - low[0]).max(high[1] - low[1]) / MOST_SPOTS_ACROSS);
    let along = |axis: usize| {
        (-1..=((high[axis] - low[axis]) / pitch + 1.5) as i32).map(move |step| low[axis] + f64::from(step) * pitch)
    };
    let grid = along(1).flat_map(|y| along(0).map(move |x| [x, y]));
    spots.extend(grid.filter(|&spot| board.cells().all(|cell| board.apart(cell, spot) > 0.95 * pitch)));
    (spots, pitch)
}

impl App {
    pub(super) fn points_canvas(&mut self, ui: &Ui, draft: &Draft, rect: Rect, surface: &Response) -> Option<Change> {
        let (variant, board, palette) = (&draft.variant, &draft.variant.board, style::palette(ui));
        let (spots, pitch) = spots(board);
        let scaled: Vec<_> = spots.iter().map(|spot| spot.map(|part| SPACING * part / pitch)).collect();
        let layout = Layout::of_points(Lattice::Lines, &scaled, false);
        let canvas = Canvas::new(ui, rect, layout.size);
        let pen = &mut self.design.pen;
        pen.from = pen.from.filter(|from| pen.draws_lines && from.index() < board.len());
        let shown = if pen.draws_lines { board.len() } else { spots.len() };
        let ring = |cell, radius, width, color| Figure::Circle { centre: layout.at(cell), radius, width, color };
        canvas.paint((board.len()..shown).map(|spot| ring(Cell::new(spot), 0.25, 0.02, Color::rgb(0x88_8888))));
        canvas.paint(draw::cells(board, &layout, &palette));
        canvas.paint(draft.start.pieces().flat_map(|(cell, piece)| draw::piece(variant, piece, layout.at(cell), 0.0)));
        self.paint_names(ui, &canvas, board, &layout);

        let mut clicked = None;
        for cell in (0..shown).map(Cell::new) {
            let [x, y] = spots[cell.index()];
            let name = if cell.index() < board.len() {
                board.name(cell).into()
            } else {
                format!("No point at {x:.1}, {y:.1}")
            };
            if canvas.cell(ui, &layout, cell, &name, String::new).clicked() {
                clicked = Some(cell);
            }
        }
        let pen = &mut self.design.pen;
        if !pen.draws_lines {
            return clicked.map(|cell| {
                if cell.index() < board.len() {
                    Change::RemovePoint(cell)
                } else {
                    Change::AddPoint(spots[cell.index()])
                }
            });
        }
        let point_at = |position| layout.cell_at(canvas.in_cells(position)).filter(|cell| cell.index() < board.len());
        if surface.drag_started() {
            pen.from = ui.input(|input| input.pointer.press_origin()).and_then(point_at);
        }
        let pointer = ui.ctx().pointer_latest_pos().filter(|&position| rect.contains(position));
        if let Some(from) = pen.from {
            let points =
                [layout.at(from)].into_iter().chain(pointer.map(|position| canvas.in_cells(position))).collect();
            canvas.paint([
                ring(from, 0.45, 0.08, palette.accent),
                Figure::Line { points, is_closed: false, width: 0.08, color: palette.accent },
            ]);
        }
        let end = if surface.drag_stopped() { pointer.and_then(point_at).or(pen.from) } else { clicked }?;
        match pen.from.take() {
            Some(from) => (from != end).then_some(Change::ToggleLine(from, end)),
            None => {
                pen.from = Some(end);
                None
            }
        }
    }
}
