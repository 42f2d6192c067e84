//! Solves a family of puzzles: each starting hole, each value of a key, or both.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{LabError, variations};
use budget::{Clock, Control};
use files::{Diagnostic, Loaded, Loader};
use rules::{Cell, Game, Position};
use solve::{Problem, Report, Request, Symmetries, solve};

#[derive(Clone, Default)]
pub struct Family {
    /// The board is full but for one cell, each in turn.
    pub vacancy: bool,
    /// As for [`variations`].
    pub vary: Vec<String>,
}

#[derive(Clone)]
pub struct Case {
    pub name: String,
    pub loaded: Loaded,
    pub game: Arc<Game>,
    /// The empty cell, and then its images.
    pub holes: Vec<Cell>,
}

impl Family {
    pub fn cases(&self, loader: &Loader, loaded: &Loaded) -> Result<Vec<Case>, Diagnostic> {
        let mut cases = Vec::new();
        for varied in variations(loader, vec![loaded.clone()], &self.vary)? {
            let settings = varied.game.name.strip_prefix(&format!("{}, ", loaded.game.name));
            if !self.vacancy {
                let name = settings.unwrap_or(&varied.game.name).to_string();
                cases.push(Case { name, game: varied.game.clone(), loaded: varied, holes: Vec::new() });
                continue;
            }
            let full = filled(&varied.game)?;
            for holes in vacancies(&varied.game.starting_from(&full)) {
                let mut start = full.clone();
                start.set(holes[0], None);
                let hole = varied.game.variant.board.name(holes[0]);
                let name = settings.map_or_else(|| hole.to_string(), |settings| format!("{settings}, {hole}"));
                cases.push(Case { name, game: varied.game.starting_from(&start), loaded: varied.clone(), holes });
            }
        }
        Ok(cases)
    }
}

/// The start, with its commonest piece on each empty cell.
fn filled(game: &Game) -> Result<Position, Diagnostic> {
    let commonest = Problem::new(game).live.into_iter().max_by_key(|&piece| game.start.count(piece));
    let lacking = || Diagnostic::new("the start has no piece that can move").help("put one on the board");
    let (piece, mut full) = (commonest.ok_or_else(lacking)?, game.start.clone());
    for cell in game.variant.board.cells().filter(|&cell| game.start.at(cell).is_none()) {
        full.set(cell, Some(piece));
    }
    Ok(full)
}

/// The cells of a full board, in sets that are images of each other.
fn vacancies(full: &Game) -> Vec<Vec<Cell>> {
    let problem = Problem::new(full);
    let symmetries = Symmetries::find(&problem);
    let mut by_least = FxHashMap::<_, Vec<_>>::default();
    for cell in full.variant.board.cells().filter(|&cell| !problem.is_fixed(cell)) {
        by_least.entry(symmetries.group.iter().map(|symmetry| symmetry.cell(cell)).min()).or_default().push(cell);
    }
    let mut sets: Vec<_> = by_least.into_values().collect();
    sets.sort_unstable();
    sets
}

/// Solves the cases in turn, with `seconds` for each. If it is cancelled, the reports end with the case under way if that
/// has a solution, and else with the one before.
pub fn survey(cases: &[Case], seconds: f64, memory: usize, control: Control) -> Result<Vec<Report>, LabError> {
    let mut reports = Vec::new();
    for case in cases {
        let clock = Clock::wall(seconds).cancelled_by(control.cancel);
        let request = Request { memory, threads: control.threads, ..Request::new(clock) };
        let share = reports.len() as f32 / cases.len() as f32;
        let tell = |report: &Report| (control.progress)(&format!("{}: {}", case.name, report.progress_line()), share);
        let report = solve(&case.game, &request, &tell)?;
        if control.check().is_err() && !report.is_proved() {
            reports.extend(report.moves.is_some().then_some(report));
            break;
        }
        reports.push(report);
    }
    Ok(reports)
}
