//! The canvas on which cells, pieces and the goal are painted.

use std::collections::BTreeSet;

use egui::{Sense, Ui};

use super::points::Pen;
use super::zones::ZoneBrush;
use crate::canvas::Canvas;
use crate::{App, style};
use desk::Command;
use draw::{self, Figure, Layout, cell_outline};
use files::{Change, Draft, Layer};
use rules::{Board, Cell, Lattice, Pattern, Piece, Player, Wanted};

type Place = (i32, i32);

/// What the canvas paints.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Cells,
    Picture(Layer),
    Zones,
}

const GOAL: Subject = Subject::Picture(Layer::Goal);

pub struct DesignState {
    subject: Subject,
    brush: Wanted,
    zone_brush: Option<ZoneBrush>,
    pub(super) pen: Pen,
    mirrors: bool,
    turns: bool,
    /// The cells of the canvas that the drag under way has touched, in order.
    stroke: Vec<Cell>,
}

impl Default for DesignState {
    fn default() -> Self {
        Self {
            subject: Subject::Picture(Layer::Start),
            zone_brush: None,
            brush: Wanted::Piece(Piece::new(0)),
            pen: Pen::default(),
            mirrors: false,
            turns: false,
            stroke: Vec::new(),
        }
    }
}

/// The board's places and those around it where a cell could be added.
fn surroundings(board: &Board) -> Vec<Place> {
    let places = || board.cells().filter_map(|cell| board.place(cell));
    let (right, bottom, (first_x, first_y)) = (
        places().map(|place| place.0).max().unwrap_or(0),
        board.rows().len() as i32,
        places().next().unwrap_or_default(),
    );
    let pitch = if board.lattice() == Lattice::Square { 1 } else { 2 };
    let all = (-1..=bottom).flat_map(|y| (-pitch..=right.min(200) + pitch).map(move |x| (x, y)));
    let is_on_lattice = |&(x, y): &Place| (x + y - first_x - first_y) % pitch == 0;
    let around: BTreeSet<_> = all.filter(is_on_lattice).take(4000).chain(places()).map(|(x, y)| (y, x)).collect();
    around.into_iter().map(|(y, x)| (x, y)).collect()
}

impl DesignState {
    /// A place with its mirror image and its image under half a turn, as far as those are switched on.
    fn images(&self, board: &Board, (x, y): Place) -> Vec<(Place, bool)> {
        let (right, bottom) = (
            board.cells().filter_map(|cell| board.place(cell)).map(|place| place.0).max().unwrap_or(0),
            board.rows().len() as i32 - 1,
        );
        let all = [
            ((x, y), true, false),
            ((right - x, y), self.mirrors, false),
            ((right - x, bottom - y), self.turns, true),
            ((x, bottom - y), self.mirrors && self.turns, true),
        ];
        all.into_iter().filter(|image| image.1).map(|(place, _, is_turned)| (place, is_turned)).rev().collect()
    }

    /// The first cell decides whether the stroke adds cells or removes them.
    fn reshape(&self, board: &Board, canvas: &[Place]) -> Option<Change> {
        let adds = board.at_place(*canvas.get(self.stroke.first()?.index())?).is_none();
        let touched =
            self.stroke.iter().filter_map(|cell| canvas.get(cell.index())).flat_map(|&place| self.images(board, place));
        let touched: BTreeSet<_> = touched.map(|image| image.0).collect();
        let kept = canvas
            .iter()
            .filter(|place| if touched.contains(place) { adds } else { board.at_place(**place).is_some() });
        Some(Change::Reshape(board.lattice(), kept.map(|&place| (place, board.at_place(place))).collect()))
    }

    /// Painting over the brush's own piece rubs it out. A turned image belongs to the player who sits opposite.
    fn strokes(&self, draft: &Draft, shown: &Pattern) -> Vec<(Cell, Wanted)> {
        let (variant, board) = (&draft.variant, &draft.variant.board);
        let brush = if self.stroke.first().is_some_and(|cell| shown.0.get(cell.index()) == Some(&self.brush)) {
            Wanted::Empty
        } else {
            self.brush
        };
        let opposite = brush.piece().map(|piece| variant.info(piece)).and_then(|own| {
            let owner = Player::new((own.owner?.index() + variant.players.len() / 2) % variant.players.len());
            variant.all_pieces().find(|&other| variant.info(other).kind == own.kind && variant.owns(owner, other))
        });
        let brush_for = |is_turned| opposite.filter(|_| is_turned).map_or(brush, Wanted::Piece);
        self.touched(board).into_iter().map(|(cell, is_turned)| (cell, brush_for(is_turned))).collect()
    }

    /// The stroke's cells with their images, and whether each is turned.
    fn touched(&self, board: &Board) -> Vec<(Cell, bool)> {
        let of_cell = |&cell: &Cell| match board.place(cell) {
            Some(place) => self
                .images(board, place)
                .into_iter()
                .filter_map(|(place, is_turned)| Some((board.at_place(place)?, is_turned)))
                .collect(),
            None => vec![(cell, false)],
        };
        self.stroke.iter().filter(|cell| cell.index() < board.len()).flat_map(of_cell).collect()
    }

    fn change(&self, draft: &Draft, shown: &Pattern, places: &[Place]) -> Option<Change> {
        let (variant, first) = (&draft.variant, *self.stroke.first()?);
        match self.subject {
            Subject::Cells => self.reshape(&variant.board, places),
            Subject::Picture(layer) => Some(Change::Paint(layer, self.strokes(draft, shown))),
            Subject::Zones => Some(self.zone_brush?.paint(variant, first, &self.touched(&variant.board))),
        }
    }

    fn pens(&mut self, ui: &mut Ui) {
        ui.selectable_value(&mut self.pen.draws_lines, false, "points").accessible_name("Draw points");
        ui.selectable_value(&mut self.pen.draws_lines, true, "lines").accessible_name("Draw lines");
        match self.pen.draws_lines {
            false => style::small(ui, "Click to add a point, or to remove one."),
            true => style::small(ui, "Drag between two points to draw a line, or to rub it out."),
        };
    }

    fn zone_brushes(&mut self, ui: &mut Ui, draft: &Draft) {
        let brushes = ZoneBrush::all(&draft.variant, draft.rules());
        self.zone_brush = self.zone_brush.filter(|brush| brushes.contains(brush)).or(brushes.first().copied());
        if brushes.is_empty() {
            style::small(ui, "There is no zone yet. Add one under Zones, on the right.");
        }
        for brush in brushes {
            let name = brush.name(&draft.variant);
            ui.selectable_value(&mut self.zone_brush, Some(brush), &name).accessible_name(format!("Paint {name}"));
        }
    }
}

impl App {
    fn tools(&mut self, ui: &mut Ui, draft: &Draft) {
        let variant = &draft.variant;
        ui.horizontal_wrapped(|ui| {
            let state = &mut self.design;
            ui.label("Paint");
            for (subject, text, help) in [
                (Subject::Cells, "cells", "The board itself"),
                (Subject::Picture(Layer::Start), "start", "Where the pieces begin"),
                (GOAL, "goal", "Where the pieces must end"),
                (Subject::Zones, "zones", "Named sets of cells, and those on which a player may not stop"),
            ] {
                ui.selectable_value(&mut state.subject, subject, text)
                    .accessible_name(format!("Paint the {text}"))
                    .on_hover_text(help);
            }
            if variant.board.lattice() != Lattice::Lines {
                ui.checkbox(&mut state.mirrors, "Mirror").on_hover_text("Repeats each stroke on the other side");
                ui.checkbox(&mut state.turns, "Half turn").on_hover_text("Repeats each stroke for the player opposite");
            }
            self.rules_button(ui);
        });
        let state = &mut self.design;
        ui.horizontal_wrapped(|ui| {
            ui.set_min_height(34.0);
            match state.subject {
                Subject::Cells if variant.board.lattice() == Lattice::Lines => return state.pens(ui),
                Subject::Cells => return drop(style::small(ui, "Click or drag to add and remove cells.")),
                Subject::Zones => return state.zone_brushes(ui, draft),
                Subject::Picture(_) => {}
            }
            let fits = |brush: Wanted| {
                brush.piece().map_or(brush == Wanted::Empty || state.subject == GOAL, |piece| {
                    piece.index() < variant.pieces.len()
                })
            };
            state.brush = Some(state.brush).filter(|&brush| fits(brush)).unwrap_or(Wanted::Empty);
            for piece in variant.all_pieces() {
                let (name, button) = (
                    variant.piece_name(piece),
                    egui::Button::selectable(state.brush == Wanted::Piece(piece), "").min_size(egui::vec2(32.0, 32.0)),
                );
                let response = ui.add(button).accessible_name(&name).on_hover_text(&name);
                Canvas::new(ui, response.rect, [1.1, 1.1]).paint(draw::piece(variant, piece, [0.55, 0.55], 0.0));
                state.brush = if response.clicked() { Wanted::Piece(piece) } else { state.brush };
            }
            ui.selectable_value(&mut state.brush, Wanted::Empty, "empty");
            if state.subject == GOAL {
                ui.selectable_value(&mut state.brush, Wanted::Anything, "anything");
            }
        });
    }

    pub(crate) fn design_canvas(&mut self, ui: &mut Ui) {
        let view = self.view.clone();
        let Some((draft, is_current)) = &view.draft else { return self.board_panel(ui) };
        self.tools(ui, draft);
        if let Some(notice) = &view.notice {
            style::bare(egui::Panel::bottom("notice")).show(ui, |ui| style::warning(ui, notice));
        }
        let (rect, surface) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let change = if self.design.subject == Subject::Cells && draft.variant.board.lattice() == Lattice::Lines {
            self.points_canvas(ui, draft, rect, &surface)
        } else {
            self.brush_canvas(ui, draft, rect, &surface)
        };
        if let Some(change) = change.filter(|_| *is_current) {
            self.desk.send(Command::Paint(draft.variant.clone(), change));
        }
    }

    /// Returns the change once a stroke is finished.
    fn brush_canvas(&mut self, ui: &Ui, draft: &Draft, rect: egui::Rect, surface: &egui::Response) -> Option<Change> {
        let (variant, board, palette) = (&draft.variant, &draft.variant.board, style::palette(ui));
        let places = if self.design.subject == Subject::Cells { surroundings(board) } else { Vec::new() };
        let points: Vec<_> = places.iter().map(|&place| board.lattice().point(place)).collect();
        let layout = if places.is_empty() {
            self.board.layout.of(variant, false)
        } else {
            Layout::of_points(board.lattice(), &points, false).into()
        };
        let canvas = Canvas::new(ui, rect, layout.size);
        let shown = match self.design.subject {
            GOAL => draft.goal.clone().unwrap_or_else(|| Pattern(vec![Wanted::Empty; board.len()].into())),
            _ => Pattern::exactly(&draft.start),
        };
        let (mut preview, strokes) = (
            shown.clone(),
            if matches!(self.design.subject, Subject::Picture(_)) {
                self.design.strokes(draft, &shown)
            } else {
                Vec::new()
            },
        );
        strokes.iter().for_each(|&(cell, wanted)| preview.0[cell.index()] = wanted);

        let own = if places.is_empty() {
            Layout::clone(&layout)
        } else {
            layout.part(places.iter().map(|&place| board.at_place(place).is_some()))
        };
        let outline = |cell: Cell, width, color| Figure::Line {
            points: cell_outline(layout.lattice, layout.at(cell), 0.8),
            is_closed: true,
            width,
            color,
        };
        canvas.paint(
            (0..places.len()).map(|index| outline(Cell::new(index), 0.02, draw::Color::rgb(0x88_8888).faded(0.6))),
        );
        canvas.paint(draw::cells(board, &own, &palette));
        canvas.paint(draw::zone_marks(variant, &own));
        canvas.paint(
            draft
                .goal
                .iter()
                .filter(|_| self.design.subject != GOAL)
                .flat_map(|goal| draw::goal_marks(variant, goal, &own)),
        );
        for cell in board.cells() {
            match preview.at(cell) {
                Wanted::Piece(piece) => canvas.paint(draw::piece(variant, piece, own.at(cell), 0.0)),
                Wanted::Anything => {
                    canvas.paint([Figure::Text { at: own.at(cell), size: 0.55, text: "?".into(), color: palette.ink }])
                }
                Wanted::Empty => {}
            }
        }
        canvas.paint(
            self.design
                .stroke
                .iter()
                .filter(|cell| {
                    cell.index() < places.len() || (self.design.subject == Subject::Zones && cell.index() < board.len())
                })
                .map(|&cell| outline(cell, 0.08, palette.accent)),
        );
        if let Some(brush) = self.design.zone_brush.filter(|_| self.design.subject == Subject::Zones) {
            canvas.paint(brush.barred_cells(variant).into_iter().flat_map(|cell| draw::cross(own.at(cell))));
        }
        self.paint_names(ui, &canvas, board, &own);

        let mut is_finished = surface.clicked() || surface.drag_stopped();
        for cell in (0..places.len().max(board.len())).map(Cell::new) {
            let real = places.get(cell.index()).map_or(Some(cell), |&place| board.at_place(place));
            let name = real.map_or_else(
                || format!("No cell at {}, {}", places[cell.index()].0, places[cell.index()].1),
                |real| board.name(real).into(),
            );
            let content = || {
                real.and_then(|real| shown.at(real).piece()).map_or("empty".into(), |piece| variant.piece_name(piece))
            };
            if canvas.cell(ui, &layout, cell, &name, content).clicked() {
                (self.design.stroke, is_finished) = (vec![cell], true);
            }
        }
        let touched = [
            ui.input(|input| input.pointer.press_origin()).filter(|_| surface.drag_started()),
            surface.interact_pointer_pos(),
        ];
        for cell in touched.into_iter().flatten().filter_map(|position| layout.cell_at(canvas.in_cells(position))) {
            if (surface.dragged() || surface.clicked()) && !self.design.stroke.contains(&cell) {
                self.design.stroke.push(cell);
            }
        }
        if !is_finished {
            return None;
        }
        let change = self.design.change(draft, &shown, &places);
        self.design.stroke.clear();
        change
    }
}
