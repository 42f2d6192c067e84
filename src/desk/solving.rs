//! The solver, hints, and keeping an eye on a puzzle.

use std::sync::Arc;
use std::time::Duration;

use super::{Desk, SolverView, Table};
use budget::Clock;
use files::Diagnostic;
use lab::{Hint, hint};
use rules::{Move, MoveTree, Playthrough};
use solve::{Report, Request, solve, solve_from};

const HINT_SECONDS: f64 = 2.0;
const DEAD_END_SECONDS: f64 = 1.5;
/// Of the shortest solutions, when they are counted.
const MOST_LISTED: usize = 1000;

#[derive(Clone, Copy)]
pub struct SolveOrder {
    pub seconds: f64,
    /// Also count the shortest solutions, and list them.
    pub count: bool,
    /// From the start, to beat the moves that led here; and else from the position shown.
    pub shorten: bool,
}

impl Desk {
    pub fn solve(&mut self, SolveOrder { seconds, count, shorten }: SolveOrder) {
        let shelter = self.shelter().filter(|_| !shorten);
        let Some(open_game) = &self.open_game else { return };
        let (game, playthrough, threads) = (&open_game.loaded.game, &open_game.playthrough, self.settings.threads);
        let (origin, from, known) = match shorten {
            true => (MoveTree::ROOT, Playthrough::new(game.clone()), Some(playthrough.played().to_vec())),
            false => (open_game.current, Ok(playthrough.onward()), None),
        };
        self.jobs.playback = None;
        self.solver = SolverView { origin, ..SolverView::default() };
        self.jobs.solver = self.spawn(move |link| {
            let tell = |notice: String| link.send(move |desk| desk.notify(&notice));
            let store =
                shelter.as_ref().and_then(|shelter| shelter.open(&Clock::unlimited().cancelled_by(&link.stop), tell));
            let listed = if count { MOST_LISTED } else { 0 };
            let request = Request {
                count,
                listed,
                known,
                threads,
                store,
                ..Request::new(Clock::wall(seconds).cancelled_by(&link.stop))
            };
            let tell = |report: &Report| {
                let report = report.clone();
                link.send(|desk| desk.solver_reported(report));
            };
            let result = from.and_then(|from| solve_from(&from, &request, &tell));
            if let (Some(shelter), Some(store), Ok(report)) = (shelter, request.store, &result) {
                shelter.close(store, report, report.is_proved() && count == report.is_counted());
            }
            link.send(|desk| {
                desk.jobs.solver = None;
                desk.look_for_saved_search();
                match result {
                    Ok(report) => desk.solver_reported(report),
                    Err(error) => desk.announce(Err(error.into())),
                }
            });
        });
    }

    pub fn stop_solver(&mut self) {
        self.jobs.solver.iter().for_each(|job| job.stop());
    }

    fn solver_reported(&mut self, mut report: Report) {
        let (Some(table), solver) = (&self.table, &mut self.solver) else { return };
        if solver.history.last().is_none_or(|&(_, least, best)| (least, best) != (report.lower_bound, report.length()))
        {
            solver.history.push((report.seconds, report.lower_bound, report.length()));
            solver.solution =
                report.moves.iter().flatten().map(|played| played.notation(&table.game.variant)).collect();
        }
        solver.all = std::mem::take(&mut report.all).into();
        solver.report = Some(report);
        self.take_solution(0);
    }

    fn take_solution(&mut self, place: usize) {
        let (Some(table), Some(moves)) = (&self.table, self.solver.all.get(place)) else { return };
        self.solver.solution = moves.iter().map(|played| played.notation(&table.game.variant)).collect();
        self.solver.chosen = place;
    }

    /// Turns to another of the listed solutions. If the board was on the last one, it goes as far along the new one.
    pub fn choose_solution(&mut self, place: usize) {
        let ply = self.solution_ply().filter(|&ply| ply > 0);
        self.stop_playback();
        self.take_solution(place);
        if let Some(ply) = ply {
            self.show_solution(ply);
        }
    }

    /// Adds the best solution so far to the tree as a line, and goes to its move number `ply`.
    pub fn show_solution(&mut self, ply: usize) {
        let (Some(open_game), solver) = (&mut self.open_game, &self.solver) else { return };
        if !open_game.tree.contains(solver.origin) {
            return;
        }
        let (tree, mut line) = (Arc::make_mut(&mut open_game.tree), vec![solver.origin]);
        solver.solution.iter().for_each(|text| line.push(tree.add(line[line.len() - 1], text)));
        (open_game.line_end, open_game.is_saved) = (line[line.len() - 1], false);
        open_game.given.extend(line.last().filter(|_| line.len() > 1));
        self.is_paused |= !self.seats.is_empty();
        self.show_node(line[ply.min(line.len() - 1)]);
    }

    /// How many of the solution's moves lead to the position shown, if it is on the solution.
    fn solution_ply(&self) -> Option<usize> {
        self.solver.ply_of(self.table.as_ref()?)
    }

    pub fn step_solution(&mut self) {
        self.show_solution(self.solution_ply().map_or(0, |ply| ply + 1));
    }

    pub fn play_solution(&mut self) {
        let is_at_end = self.solution_ply() == Some(self.solver.solution.len());
        self.show_solution(self.solution_ply().filter(|_| !is_at_end).map_or(0, |ply| ply + 1));
        let goes_on = self.solution_ply().is_some_and(|ply| ply < self.solver.solution.len());
        let hops = self.table.as_ref().map_or(0, Table::last_move_duration);
        let pause = Duration::from_secs_f64(self.tempo * (0.8 + 0.35 * hops as f64));
        let next = move |link: &super::job::Link| {
            std::thread::sleep(pause);
            link.send(Self::play_solution);
        };
        self.jobs.playback = if goes_on { self.spawn(next) } else { None };
    }

    pub fn stop_playback(&mut self) {
        self.jobs.playback = None;
    }

    pub fn hint(&mut self) {
        let Some(playthrough) = self
            .open_game
            .as_ref()
            .map(|open_game| open_game.playthrough.clone())
            .filter(|game| game.outcome().is_none())
        else {
            return;
        };
        let decision = self.lab.decision.clone();
        let cores = self.settings.threads;
        self.notice = Some("Looking for a hint...".into());
        self.jobs.hint = self.spawn(move |link| {
            let clock = Clock::wall(HINT_SECONDS).cancelled_by(&link.stop).on_cores(cores);
            let found = hint(&playthrough, decision.as_deref(), &clock);
            link.send(move |desk| {
                let words = |Hint { advised: hint, reason: why }| {
                    let written = |(hint, table): (&Move, &Table)| table.spelled(&hint.notation(&table.game.variant));
                    let text = hint.as_ref().zip(desk.table.as_ref()).map(|it| format!("Try {}. ", written(it)));
                    desk.table.iter_mut().for_each(|table| table.hint = hint.clone());
                    text.unwrap_or_default() + &why
                };
                let result = found.map(words).map_err(Diagnostic::from);
                desk.announce(result);
            });
        });
    }

    /// Keeps the user's best, and looks in the background for proof that the puzzle is lost.
    pub(super) fn follow_puzzle(&mut self) {
        let (Some(open_game), Some(location)) = (&self.open_game, &self.location) else { return };
        let (game, playthrough) = (&open_game.loaded.game, &open_game.playthrough);
        if game.is_contest() {
            return;
        }
        let mut best = self.store.progress().best(&location.stem(), game);
        let mut kept = Ok(());
        let is_new_best = playthrough.is_solved()
            && !open_game.given.contains(&open_game.current)
            && best.is_none_or(|best| playthrough.played().len() < best);
        if is_new_best {
            kept = self.store.keep_solution(&location.stem(), playthrough);
            best = Some(playthrough.played().len());
        }
        if playthrough.outcome().is_none()
            && !playthrough.played().is_empty()
            && self.jobs.solver.is_none()
            && self.solution_ply().is_none()
        {
            let game = game.starting_from(playthrough.position());
            self.jobs.dead_end = self.spawn(move |link| {
                let request = Request::modest(Clock::wall(DEAD_END_SECONDS).cancelled_by(&link.stop));
                // Any solution settles the question.
                let stop_if_solved =
                    |report: &Report| link.stop.fetch_or(report.moves.is_some(), std::sync::atomic::Ordering::Relaxed);
                if let Ok(Report { impossible: Some(reason), .. }) =
                    solve(&game, &request, &|report| _ = stop_if_solved(report))
                {
                    link.send(move |desk| {
                        desk.table.iter_mut().for_each(|table| table.dead_end = Some(reason.to_string()))
                    });
                }
            });
        }
        self.table.iter_mut().for_each(|table| table.best = best);
        if is_new_best {
            self.make_cards();
        }
        kept.unwrap_or_else(|error| self.announce(Err(error)));
    }
}

impl SolverView {
    pub fn ply_of(&self, table: &Table) -> Option<usize> {
        let (path, first) = (
            table.tree.path(table.current),
            Some(self.origin).filter(|&origin| table.tree.contains(origin)).map(|origin| table.tree.ply(origin))?,
        );
        let is_from_origin = first == 0 || path.get(first - 1) == Some(&self.origin);
        let moves = path
            .get(first..)
            .filter(|moves| is_from_origin && self.report.is_some() && moves.len() <= self.solution.len())?;
        moves.iter().zip(&self.solution).all(|(&node, text)| table.tree.text(node) == text).then_some(moves.len())
    }
}
