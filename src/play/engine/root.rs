//! The moves at the root, and iterative deepening over them.

use super::Task;
use super::score::{is_forced, is_loss, plies_to_end};
use super::search::{Interruption, Node, REDUCTION, Search, Window};
use crate::evaluation::{LARGEST_EVALUATION, obstruction};
use rules::{History, Move, Position, Reason, RulesError};

pub const MAX_DEPTH: usize = 64;
/// In a race, the moves after so many are searched less deeply at first.
const UNREDUCED: usize = 4;
/// In steps, for each time that a position has already arisen.
const REPETITION: f64 = 4.0;
/// The weight of the true distance to the camp, which knows that each cell needs a piece of its own.
const ASSIGNMENT: f64 = 0.25;
/// Past this many moves, that distance takes too long.
const MOST_ASSIGNED: usize = 1000;
/// A move is needed, so the first round may take this many positions past the clock, unless a script makes them slow.
const FIRST_ROUND: u64 = 500;

#[derive(Clone)]
pub struct Root {
    pub played: Move,
    pub position: Position,
    pub history: History,
    pub sum: f64,
    /// Judgement that is too slow for the leaves, in steps.
    pub penalty: f64,
    /// Its score is wanted even if it is not among the best.
    pub is_wanted: bool,
    /// From the latest round that gave it an exact one.
    pub score: Option<f64>,
    /// That round showed it to be no better than others.
    is_refuted: bool,
    /// The hashes of the positions that follow.
    pub line: Vec<u64>,
}

impl Root {
    pub fn new(task: &Task, played: &Move) -> Self {
        let position = task.game.after(task.playthrough.position(), played);
        Self {
            played: played.clone(),
            history: task.playthrough.history_after(played, &position),
            sum: task.evaluation.sum(&position),
            position,
            penalty: 0.0,
            is_wanted: false,
            score: None,
            is_refuted: false,
            line: Vec::new(),
        }
    }

    pub fn add_own_penalties(&mut self, task: &Task) {
        let game = task.game;
        self.penalty += REPETITION * self.history.times_seen as f64;
        if task.playthrough.legal().len() < MOST_ASSIGNED {
            let distance = game.distances().total(&game.variant, &self.position, task.player);
            self.penalty += ASSIGNMENT * f64::from(distance.unwrap_or(0));
            self.penalty += obstruction(game, &self.position, task.player);
        }
    }

    /// No scale says what a draw is worth to a script's evaluation, so it is chosen over nothing but a loss.
    pub fn shun_repetition(&mut self, task: &Task) -> Result<(), RulesError> {
        if self.history.times_seen > 0 {
            let outcome = task.playthrough.onward_from(self.position.clone(), self.history)?.outcome();
            if outcome.is_some_and(|outcome| outcome.reason == Reason::Repetition) {
                self.penalty = 2.0 * LARGEST_EVALUATION;
            }
        }
        Ok(())
    }

    /// What the moves are ranked by.
    pub fn total(&self) -> f64 {
        match self.score {
            Some(score) if is_forced(score) => score,
            Some(score) => score - self.penalty,
            None => f64::NEG_INFINITY,
        }
    }

    /// The score above which its total beats another.
    fn score_to_beat(&self, total: f64) -> f64 {
        if is_forced(total) { total } else { total + self.penalty }
    }
}

#[derive(Default)]
pub struct Progress {
    /// Of the last round that tried every move.
    pub depth: usize,
    /// The best score one round earlier.
    pub earlier_score: Option<f64>,
}

/// Searches ever deeper, and keeps the `lines` best moves first.
pub fn deepen(
    search: &mut Search,
    task: &Task,
    roots: &mut [Root],
    depths: std::ops::RangeInclusive<usize>,
    lines: usize,
) -> Result<Progress, RulesError> {
    let mut progress = Progress::default();
    for depth in depths {
        search.least_visits = if depth == 1 && task.game.script().is_none() { FIRST_ROUND } else { 0 };
        search.met_horizon = false;
        let mut next = roots.to_vec();
        next.iter_mut().for_each(|root| root.score = None);
        let is_whole = match round(search, &mut next, depth, lines) {
            Ok(()) => true,
            Err(Interruption::Stopped) => false,
            Err(Interruption::Rules(error)) => return Err(error),
        };
        // A round cut short has tried the best move so far first, and so improves on the last one. But it has not
        // tried every way out of a loss, nor scored all that is wanted.
        let is_useful = next[0].score.is_some_and(|score| !is_loss(score))
            && (depth == 1 || (lines == 1 && !next.iter().any(|root| root.is_wanted)));
        if is_whole || is_useful {
            progress = Progress { depth: if is_whole { depth } else { depth - 1 }, earlier_score: roots[0].score };
            roots.swap_with_slice(&mut next);
        } else if next[0].score.is_some_and(is_loss) && lines == 1 {
            drop_lost_moves(roots, &next);
        }
        let mut shown = roots.iter().enumerate().filter(|(place, root)| *place < lines || root.is_wanted);
        let is_settled = shown.all(|(_, root)| root.score.and_then(plies_to_end).is_some_and(|plies| plies <= depth));
        if !is_whole || is_settled || !search.met_horizon {
            break;
        }
    }
    Ok(progress)
}

/// The round that ran out of time showed that the best move loses, so one that it did not reach is played.
fn drop_lost_moves(roots: &mut [Root], cut_short: &[Root]) {
    let Some(untried) = cut_short.iter().find(|root| root.score.is_none() && !root.is_refuted) else { return };
    if let Some(place) =
        roots.iter().position(|root| root.played == untried.played).filter(|_| !roots[0].score.is_some_and(is_forced))
    {
        roots[place].score = roots[0].score;
        roots[place].line.clear();
        roots[..=place].rotate_right(1);
    }
}

fn round(search: &mut Search, roots: &mut [Root], depth: usize, lines: usize) -> Result<(), Interruption> {
    roots.iter_mut().for_each(|root| root.is_refuted = false);
    let may_reduce = search.may_reduce_roots(depth);
    for place in 0..roots.len() {
        let to_beat =
            if place < lines || roots[place].is_wanted { f64::NEG_INFINITY } else { roots[lines - 1].total() };
        let root = &mut roots[place];
        let alpha = root.score_to_beat(to_beat);
        let node = Node {
            ply: 1,
            depth: depth as isize - 1,
            sum: root.sum,
            hash: root.position.zobrist(),
            history: root.history,
        };
        if may_reduce && place >= UNREDUCED && !is_forced(alpha) {
            let shallow = Node { depth: node.depth - REDUCTION, ..node };
            if search.after_root_move(&root.position, shallow, Window::null(alpha))? <= alpha {
                root.is_refuted = true;
                continue;
            }
        }
        let is_promising = !alpha.is_finite()
            || depth == 1
            || search.after_root_move(&root.position, node, Window::null(alpha))? > alpha;
        let score =
            if is_promising { search.after_root_move(&root.position, node, Window::above(alpha))? } else { alpha };
        root.is_refuted = score <= alpha;
        if score > alpha {
            root.score = Some(score);
            root.line = search.line().to_vec();
            let total = root.total();
            let rank = roots[..place].iter().position(|other| other.total() < total).unwrap_or(place);
            roots[rank..=place].rotate_right(1);
        }
    }
    Ok(())
}
