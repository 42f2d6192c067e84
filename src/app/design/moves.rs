//! The move rules, each with a small picture of what it allows.

use egui::{Sense, Ui, vec2};

use super::form::{Form, Place, menu, settled_number};
use crate::app::canvas::Canvas;
use crate::app::style;
use crate::draw::{self, Figure, Layout};
use crate::files::Node;
use crate::rules::{Board, Direction, Directions, Lattice, MoveRule, Piece, Span, Variant, limits};

const VERBS: [&str; 4] = ["step", "jump", "slide", "leap"];
const PICTURE_SIDE: f32 = 92.0;

impl Form<'_> {
    pub fn moves(&mut self, ui: &mut Ui) {
        let follows =
            |kind: &crate::rules::Kind| self.get(&Place::rule("pieces").then(&kind.name).then("moves")).is_none();
        match self.get(&Place::rule("moves")) {
            Some(_) => self.rule_list(ui, &Place::rule("moves"), self.draft.variant.kinds.iter().position(follows)),
            None => _ = style::small(ui, "Each kind of piece has moves of its own: see Pieces."),
        }
    }

    /// `kind` is one that moves by these rules, for the pictures.
    pub fn rule_list(&mut self, ui: &mut Ui, list: &Place, kind: Option<usize>) {
        let (Some(rules), variant) = (self.get(list), &self.draft.variant) else { return };
        let piece = variant.all_pieces().find(|&piece| Some(variant.info(piece).kind) == kind);
        for (index, rule) in rules.items().iter().enumerate() {
            egui::Frame::group(ui.style()).inner_margin(4.0).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.push_id(index, |ui| {
                    ui.horizontal_top(|ui| {
                        ui.vertical(|ui| {
                            ui.set_width(ui.available_width() - PICTURE_SIDE - 8.0);
                            self.rule(ui, &list.then(index), rule);
                        });
                        piece.into_iter().for_each(|piece| picture(ui, variant, piece, index));
                    });
                });
            });
        }
        if ui.add_enabled(rules.len() < limits::RULES_PER_KIND, egui::Button::new("Add a rule")).clicked() {
            self.set(&list.then(rules.len()), Some(Node::map_of([("step", Node::word("all"))])));
        }
    }

    fn rule(&mut self, ui: &mut Ui, place: &Place, rule: &Node) {
        let (lattice, verb) = (
            self.draft.variant.board.lattice(),
            VERBS.into_iter().find(|verb| rule.get(verb).is_some()).unwrap_or("step"),
        );
        ui.horizontal(|ui| {
            let verbs = &VERBS[..if lattice == Lattice::Square { 4 } else { 3 }];
            if let Some(new) = ui.allocate_ui(vec2(96.0, 21.0), |ui| menu(ui, "Way to move", verb, verbs)).inner {
                let kept = rule.get(verb).filter(|_| verb != "leap").cloned().unwrap_or_else(|| Node::word("all"));
                self.set(
                    place,
                    Some(Node::map_of([(
                        &new,
                        if new == "leap" { Node::list_of([1, 2].map(Node::word)) } else { kept },
                    )])),
                );
            }
            if ui.button("Remove").accessible_name("Remove this rule").clicked() {
                self.set(place, None);
            }
        });
        if verb == "leap" {
            ui.horizontal(|ui| {
                for (side, name) in ["Leap along", "Leap across"].into_iter().enumerate() {
                    let place = place.then(verb).then(side);
                    let value = settled_number(
                        ui,
                        name,
                        self.word(&place).and_then(|word| word.parse().ok()).unwrap_or(0.0),
                        0.0..=31.0,
                        1.0,
                    );
                    value.into_iter().for_each(|value| self.set(&place, Some(Node::word(value))));
                }
            });
            return;
        }
        let mut words = vec!["all"];
        if lattice != Lattice::Lines {
            words.extend(
                ["orthogonal", "diagonal", "forward", "sideways", "backward"]
                    .into_iter()
                    .chain(lattice.directions().iter().map(Direction::word)),
            );
        }
        self.label_width = 62.0;
        self.words(ui, "Directions", &place.then(verb), &words, None);
        self.words(ui, "But only", &place.then("only"), &words, Some("all"));
        if verb == "jump" {
            let kinds: Vec<_> = self.draft.variant.kinds.iter().map(|kind| &kind.name).collect();
            self.choice(ui, "Span", &place.then("span"), &["1", "2", "3", "4", "run", "mirror"]);
            self.choice(ui, "Over", &place.then("over"), &["any", "own", "enemy"]);
            self.words(ui, "Of kinds", &place.then("over_kinds"), &kinds, Some("any"));
            self.choice(ui, "Chain", &place.then("chain"), &["true", "straight", "false"]);
            self.switch(ui, "Captures", &place.then("capture"), false);
        }
        self.label_width = super::form::LABEL_WIDTH;
    }
}

/// The piece in the middle of a small board, with a sample of each move that one rule gives it.
fn picture(ui: &mut Ui, variant: &Variant, piece: Piece, rule: usize) {
    let Some(rule) = variant.info(piece).rules.get(rule) else { return };
    let (passed, reach): (&[usize], usize) = match rule {
        MoveRule::Step(_) => (&[], 1),
        MoveRule::Slide(_) => (&[], 3),
        MoveRule::Leap(_, far) => (&[], (*far as usize).min(4)),
        MoveRule::Jump(jump) => match jump.span {
            Span::UpTo(1) => (&[0], 2),
            Span::UpTo(_) => (&[0, 1], 3),
            Span::Mirror => (&[1], 4),
        },
    };
    let is_lines = variant.board.lattice() == Lattice::Lines;
    let (lattice, radius) = (if is_lines { Lattice::Square } else { variant.board.lattice() }, reach as i32);
    let is_inside = |&(x, y): &(i32, i32)| match lattice {
        Lattice::Hex => (x + y) % 2 == 0 && y.abs() <= radius && x.abs() + y.abs() <= 2 * radius,
        Lattice::Diamond => (x + y) % 2 == 0 && x.abs() + y.abs() <= 2 * radius,
        _ => x.abs() <= radius && y.abs() <= if is_lines { 0 } else { radius },
    };
    let places: Vec<_> = (-2 * radius..=2 * radius)
        .flat_map(|y| (-2 * radius..=2 * radius).map(move |x| (x, y)))
        .filter(is_inside)
        .collect();
    let (board, centre) = (Board::grid(lattice, &places), crate::rules::Cell::new(places.len() / 2));
    let (layout, palette) = (Layout::new(&board, false), style::palette(ui));
    let (rect, _) = ui.allocate_exact_size(vec2(PICTURE_SIDE, PICTURE_SIDE), Sense::hover());
    let canvas = Canvas::new(ui, rect, layout.size);
    canvas.paint(draw::cells(&board, &layout, &palette));
    let mut landings = rule.walks(&board, centre, |_| true);
    for ray in board
        .rays(centre, rule.jump().map_or(Directions::NONE, |jump| jump.directions))
        .filter(|ray| ray.cells.len() >= reach)
    {
        let fill = if rule.jump().is_some_and(|jump| jump.capture) { palette.trail } else { palette.ink.faded(0.7) };
        canvas.paint(passed.iter().map(|&place| Figure::Disc {
            centre: layout.at(ray.cells[place]),
            radius: 0.3,
            fill,
        }));
        landings.push(ray.cells[reach - 1]);
    }
    for landing in landings {
        canvas.paint(draw::trail(&[centre, landing], &layout, palette.accent));
        canvas.paint([Figure::Disc { centre: layout.at(landing), radius: 0.24, fill: palette.accent }]);
    }
    canvas.paint(draw::piece(variant, piece, layout.at(centre), 0.0));
}
