//! The moves at the root, and iterative deepening over them.

use super::Task;
use super::score::{is_forced, is_loss, is_win, plies_to_end};
use super::search::{Interruption, Node, Search, Window};
use crate::evaluation::{LARGEST_EVALUATION, Sums, obstruction};
use rules::{History, Move, Position, Reason, RulesError};

pub const MAX_DEPTH: usize = 64;
/// Of the time, for the plain rounds with which a search begins.
const PLAIN_SHARE: f64 = 0.05;
/// In steps: the first move's score is looked for so near to its last one.
const ASPIRATION: f64 = 1.0;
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
    pub estimate: f64,
    /// Judgement that is too slow for the leaves, in steps.
    pub penalty: f64,
    /// Its score is wanted even if it is not among the best.
    pub is_wanted: bool,
    /// The score that a decided endgame gives it.
    pub verdict: Option<f64>,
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
        let mut sums = Sums::default();
        task.evaluation.start(&position, &mut sums);
        Self {
            played: played.clone(),
            history: task.playthrough.history_after(played, &position),
            estimate: task.evaluation.estimate(&sums, position.to_move.unwrap_or_default()),
            position,
            penalty: 0.0,
            is_wanted: false,
            verdict: None,
            score: None,
            is_refuted: false,
            line: Vec::new(),
        }
    }

    pub fn add_own_penalties(&mut self, task: &Task) {
        let game = task.game;
        self.penalty += REPETITION * self.history.times_seen as f64;
        if task.style.has_destinations && task.playthrough.legal().len() < MOST_ASSIGNED {
            self.penalty += obstruction(game, &self.position, task.player);
            if !task.evaluation.is_learned() {
                let distance = game.distances().total(&game.variant, &self.position, task.player);
                self.penalty += ASSIGNMENT * f64::from(distance.unwrap_or(0));
            }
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

    /// What the moves are ranked by before any search.
    pub fn promise(&self) -> f64 {
        self.proof().unwrap_or(self.estimate - self.penalty)
    }

    fn proof(&self) -> Option<f64> {
        self.verdict.filter(|&verdict| is_forced(verdict))
    }

    /// What they are ranked by afterwards.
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

/// How far the rounds have come.
#[derive(Default)]
pub struct Progress {
    /// Of the last round that tried every move and left nothing out.
    pub plain_depth: usize,
    /// Of the last round that tried every move.
    pub depth: usize,
    /// The best score one round earlier.
    pub earlier_score: Option<f64>,
    /// A deeper search would change nothing.
    pub is_final: bool,
}

/// What one thread is to search.
#[derive(Clone)]
pub struct Rounds {
    pub depths: std::ops::RangeInclusive<usize>,
    /// So many of the best moves are kept first.
    pub lines: usize,
}

/// Plain rounds for a share of the time, so that some depth is certain; and then selective ones.
pub fn deepen_selectively(
    search: &mut Search,
    task: &Task,
    roots: &mut [Root],
    rounds: Rounds,
    progress: &mut Progress,
) -> Result<(), RulesError> {
    deepen(search, task, roots, Rounds { depths: 1..=1, ..rounds }, progress)?;
    search.clock = task.clock.within(PLAIN_SHARE * task.clock.left());
    for is_selective in [false, true] {
        search.is_selective = is_selective;
        if progress.depth > 0 && !progress.is_final {
            deepen(
                search,
                task,
                roots,
                Rounds { depths: progress.depth + 1..=*rounds.depths.end(), ..rounds },
                progress,
            )?;
        }
        search.clock = task.clock.clone();
    }
    Ok(())
}

/// Searches ever deeper, until the time is up.
pub fn deepen(
    search: &mut Search,
    task: &Task,
    roots: &mut [Root],
    rounds: Rounds,
    progress: &mut Progress,
) -> Result<(), RulesError> {
    let Rounds { depths, lines } = rounds;
    for depth in depths {
        search.least_visits = if depth == 1 && task.game.script().is_none() { FIRST_ROUND } else { 0 };
        search.met_horizon = false;
        let mut next = roots.to_vec();
        next.iter_mut().for_each(|root| root.score = None);
        let is_whole = match round(search, &mut next, depth, lines, roots[0].score) {
            Ok(()) => true,
            Err(Interruption::Stopped) => false,
            Err(Interruption::Rules(error)) => return Err(error),
        };
        // A round cut short has tried the best move so far first, and so improves on the last one. But it has not
        // tried every way out of a loss, nor scored all that is wanted.
        let is_useful = next[0].score.is_some_and(|score| !is_loss(score))
            && (depth == 1 || (lines == 1 && !next.iter().any(|root| root.is_wanted)));
        // A deeper round may leave out the moves that proved a win.
        let loses_proof = roots[0].score.is_some_and(is_win) && next[0].score < roots[0].score;
        if (is_whole || is_useful) && !loses_proof {
            progress.earlier_score = roots[0].score;
            roots.swap_with_slice(&mut next);
        } else if next[0].score.is_some_and(is_loss) && lines == 1 {
            drop_lost_moves(roots, &next);
        }
        if !is_whole {
            break;
        }
        progress.depth = depth;
        if !search.is_selective || !search.met_horizon {
            progress.plain_depth = depth;
        }
        let mut shown = roots.iter().enumerate().filter(|(place, root)| *place < lines || root.is_wanted);
        let is_within = |root: &Root| root.score.and_then(plies_to_end).is_some_and(|plies| plies <= depth);
        let is_settled = shown.all(|(_, root)| root.proof().is_some() || is_within(root));
        progress.is_final = is_settled || !search.met_horizon;
        if progress.is_final {
            break;
        }
    }
    Ok(())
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

/// The first move's exact score, from a narrow window around its `last` one that widens as far as it must.
fn aspire(search: &mut Search, root: &Root, node: Node, last: Option<f64>) -> Result<f64, Interruption> {
    let last = last.filter(|&last| search.is_selective && !is_forced(last));
    let mut width = ASPIRATION;
    let mut window =
        last.map_or(Window::above(f64::NEG_INFINITY), |last| Window { alpha: last - width, beta: last + width });
    loop {
        let score = search.after_root_move(&root.position, node, window)?;
        width = if is_forced(score) || width > 8.0 * ASPIRATION { f64::INFINITY } else { 3.0 * width };
        if score <= window.alpha {
            window.alpha = score - width;
        } else if score >= window.beta {
            window.beta = score + width;
        } else {
            return Ok(score);
        }
    }
}

/// The score of the move at a place in the order. If that is above `alpha` it is exact, and the move has its line.
fn score_of(
    search: &mut Search,
    root: &mut Root,
    (depth, place): (usize, usize),
    alpha: f64,
    last: Option<f64>,
) -> Result<f64, Interruption> {
    let depth = depth as isize - 1;
    let node = Node { ply: 1, depth, estimate: root.estimate, hash: root.position.zobrist(), history: root.history };
    let reduction = if is_loss(alpha) { 0 } else { search.reduction(depth, place, Window::above(alpha)) };
    let mut is_refuted_at = |depth| {
        Ok::<_, Interruption>(
            search.after_root_move(&root.position, Node { depth, ..node }, Window::null(alpha))? <= alpha,
        )
    };
    if (reduction > 0 && is_refuted_at(depth - reduction)?) || (alpha.is_finite() && depth > 0 && is_refuted_at(depth)?)
    {
        return Ok(alpha);
    }
    let score = match place {
        0 => aspire(search, root, node, last)?,
        _ => search.after_root_move(&root.position, node, Window::above(alpha))?,
    };
    if score > alpha {
        root.line = search.line().to_vec();
    }
    Ok(score)
}

fn round(
    search: &mut Search,
    roots: &mut [Root],
    depth: usize,
    lines: usize,
    last: Option<f64>,
) -> Result<(), Interruption> {
    roots.iter_mut().for_each(|root| root.is_refuted = false);
    for place in 0..roots.len() {
        let to_beat =
            if place < lines || roots[place].is_wanted { f64::NEG_INFINITY } else { roots[lines - 1].total() };
        let root = &mut roots[place];
        let alpha = root.score_to_beat(to_beat);
        let score = match root.proof() {
            Some(proof) => proof,
            None => score_of(search, root, (depth, place), alpha, last)?,
        };
        root.is_refuted = score <= alpha;
        if score > alpha {
            root.score = Some(score);
            let total = root.total();
            let rank = roots[..place].iter().position(|other| other.total() < total).unwrap_or(place);
            roots[rank..=place].rotate_right(1);
        }
    }
    Ok(())
}
