//! The Design tab's section for the board.

use egui::Ui;

use super::form::{Form, KeyPath, menu, menu_of, row, settled_number};
use crate::style;
use files::{Change, Contour, Outline, Shelf, names_node};
use rules::Lattice;

impl Form<'_> {
    pub fn board(&mut self, ui: &mut Ui) {
        let known = self.draft.outline;
        let (Ok(outline) | Err(outline)) = known;
        self.lattice(ui, outline, known.is_ok());
        if self.draft.variant.board.lattice() == Lattice::Lines {
            style::small(ui, "Choose \"cells\" above the board to draw its points and lines.");
        } else {
            self.contour(ui, known.ok());
            self.size(ui, outline);
        }
        self.second_names(ui);
        let picked = self.part_menu(ui, "Layout", "board", Shelf::Boards);
        self.changes.extend(picked.map(Change::UseBoard));
    }

    fn lattice(&mut self, ui: &mut Ui, outline: Outline, is_usual: bool) {
        let board = &self.draft.variant.board;
        let help = "The shape of the cells, which gives the directions.";
        let picked = row(ui, "Lattice", help, |ui| {
            menu_of(ui, "Lattice", "lattice", board.lattice().word(), &Lattice::WORDS.map(|(word, _)| word))
        });
        let Some((_, new)) = Lattice::WORDS.into_iter().find(|(word, _)| Some(*word) == picked.as_deref()) else {
            return;
        };
        let is_staggered = |lattice| matches!(lattice, Lattice::Hex | Lattice::Diamond);
        // The same side gives a slope twice as many cells on a square lattice.
        let keeps_size =
            !is_usual || outline.contour == Contour::Rectangle || is_staggered(new) == is_staggered(board.lattice());
        self.changes.push(match new {
            Lattice::Lines => Change::IntoLines,
            _ if keeps_size => Change::Rebuild(new, outline),
            _ => Change::Rebuild(new, Outline::near(outline.contour, new, board.len())),
        });
    }

    fn contour(&mut self, ui: &mut Ui, outline: Option<Outline>) {
        let board = &self.draft.variant.board;
        let shown = outline.map_or("its own", |outline| outline.contour.word());
        let help = "The outline of the board. For one of your own, paint its cells.";
        let picked = row(ui, "Outline", help, |ui| menu(ui, "Outline", shown, &Contour::WORDS.map(|(word, _)| word)));
        if let Some((_, contour)) = Contour::WORDS.into_iter().find(|(word, _)| Some(*word) == picked.as_deref()) {
            self.changes.push(Change::Rebuild(board.lattice(), Outline::near(contour, board.lattice(), board.len())));
        }
    }

    fn size(&mut self, ui: &mut Ui, outline: Outline) {
        let side = |ui: &mut Ui, name, current: usize| {
            settled_number(ui, name, current as f64, Outline::LEAST_SIDE as f64..=64.0, 1.0)
                .map_or(current, |side| side as usize)
        };
        let sized = row(ui, "Size", "In cells. Each army keeps its pieces, and stays at its own edge.", |ui| {
            if outline.contour != Contour::Rectangle {
                let side = side(ui, "Side", outline.width);
                return Outline { width: side, height: side, ..outline };
            }
            let width = side(ui, "Width", outline.width);
            ui.label("by");
            Outline { width, height: side(ui, "Height", outline.height), ..outline }
        });
        if sized != outline {
            self.changes.push(Change::Rebuild(self.draft.variant.board.lattice(), sized));
        }
    }

    fn second_names(&mut self, ui: &mut Ui) {
        let board = &self.draft.variant.board;
        let ways = ["none", "every cell", "dark cells"];
        let offered = &ways[..if board.lattice() == Lattice::Square { 3 } else { 2 }];
        let shown = if board.has_second_names() { "as written" } else { ways[0] };
        let Some(way) = row(ui, "Numbers", "A second name for each cell, as in draughts.", |ui| {
            menu(ui, "Numbers of the cells", shown, offered)
        }) else {
            return;
        };
        // The bottom left square is a dark one.
        let is_dark = |cell| board.place(cell).is_some_and(|(x, y)| (x + board.rows().len() as i32 - y) % 2 == 1);
        let mut numbers = 1..;
        let names = board
            .cells()
            .map(|cell| (way == ways[1] || is_dark(cell)).then(|| numbers.next().unwrap_or(0).to_string()));
        let names = names_node(board, &names.collect::<Vec<_>>());
        self.set(&KeyPath::rule("board").then("names"), (way != ways[0]).then_some(names));
    }
}
