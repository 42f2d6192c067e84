//! The Lab's survey.

use egui::{Button, DragValue, Grid, Sense, TextEdit, Ui, vec2};

use super::settings;
use crate::canvas::Canvas;
use crate::{App, Tab, style};
use desk::{Command, LabWork, Table};
use draw::{self, Color, Figure, Layout};
use lab::{Case, Family};
use solve::Report;

const BOARD_HEIGHT: f32 = 230.0;
const BEST: Color = Color::rgb(0x0B_7459);
const SOLVED: Color = Color::BLUE;
const OPEN: Color = Color::rgb(0xA8_4A08);
const UNSOLVABLE: Color = Color::rgb(0x80_8080);

pub struct SurveyState {
    vacancy: bool,
    vary: String,
    seconds: f64,
}

impl Default for SurveyState {
    fn default() -> Self {
        Self { vacancy: true, vary: String::new(), seconds: 10.0 }
    }
}

impl App {
    pub(super) fn survey_section(&mut self, ui: &mut Ui, table: &Table) {
        style::heading(ui, "Which starts work?");
        style::small(ui, "Solves a full board with each hole in turn, or the puzzle with each value of a key.");
        let state = &mut self.lab.survey;
        let field = TextEdit::singleline(&mut state.vary)
            .hint_text("Vary, as in count=moves,hops")
            .desired_width(f32::INFINITY);
        ui.add(field).accessible_name("Keys to survey");
        // A game between players has no use for a full board.
        let has_holes = !table.game.is_contest();
        ui.horizontal_wrapped(|ui| {
            let state = &mut self.lab.survey;
            if has_holes {
                ui.checkbox(&mut state.vacancy, "Each hole");
            }
            ui.add(DragValue::new(&mut state.seconds).range(1.0..=1e6).max_decimals(0).suffix(" s each"))
                .accessible_name("Seconds for each case");
            let (family, seconds) =
                (Family { vacancy: state.vacancy && has_holes, vary: settings(&state.vary) }, state.seconds);
            self.start_button(ui, "Survey", family.vacancy || !family.vary.is_empty(), || {
                LabWork::Survey(family, seconds)
            });
        });
        let Some(cases) = self.view.lab.survey.clone().filter(|cases| !cases.is_empty()) else { return };
        let is_one_board = cases.iter().all(|(case, _)| !case.holes.is_empty() && case.game.name == table.game.name);
        let on_board = is_one_board.then(|| board(ui, &cases)).flatten();
        if let Some(place) = case_table(ui, &cases).or(on_board) {
            self.tab = Tab::Play;
            self.desk.send(Command::OpenCase(place));
        }
    }
}

/// Each hole with its length. Returns the case that was clicked.
fn board(ui: &mut Ui, cases: &[(Case, Report)]) -> Option<usize> {
    let board = &cases[0].0.game.variant.board;
    let layout = Layout::new(board, false);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), BOARD_HEIGHT), Sense::click());
    let canvas = Canvas::new(ui, rect, layout.size);
    canvas.paint(draw::cells(board, &layout, &style::palette(ui)));
    let best = cases.iter().filter_map(|(_, report)| report.length()).min();
    for (case, report) in cases {
        let (text, fill) = match report.length() {
            _ if report.impossible.is_some() => ("×".into(), UNSOLVABLE),
            Some(length) if report.is_proved() => {
                (length.to_string(), if Some(length) == best { BEST } else { SOLVED })
            }
            Some(length) => (length.to_string(), OPEN),
            None => ("?".into(), OPEN),
        };
        for at in case.holes.iter().map(|&hole| layout.at(hole)) {
            canvas.paint([
                Figure::Disc { centre: at, radius: 0.42, fill },
                Figure::Text { at, size: 0.48, text: text.clone(), color: fill.ink() },
            ]);
        }
    }
    let pointer = response.interact_pointer_pos().filter(|_| response.clicked())?;
    let cell = layout.cell_at(canvas.in_cells(pointer))?;
    cases.iter().position(|(case, _)| case.holes.contains(&cell))
}

fn case_table(ui: &mut Ui, cases: &[(Case, Report)]) -> Option<usize> {
    let mut clicked = None;
    let grid = Grid::new("survey").striped(true).max_col_width(ui.available_width() / 2.0);
    grid.show(ui, |ui| {
        for (place, (case, report)) in cases.iter().enumerate() {
            let button = ui.add(Button::new(&case.name).wrap()).accessible_name(format!("Open {}", case.name));
            if button.on_hover_text("Open it as a puzzle").clicked() {
                clicked = Some(place);
            }
            ui.label(report.in_brief()).on_hover_text(report.sentence());
            ui.end_row();
        }
    });
    clicked
}
