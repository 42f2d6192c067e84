//! What the engine says of a search that has ended.

use super::plan::Advice;
use super::root::{Progress, Root};
use super::score::is_forced;
use super::{Analysis, Line, Task};
use crate::blockade;
use rules::{Goal, Guarantees};

/// `positions` are those of the search itself.
pub(super) fn analysis(
    task: &Task,
    roots: Vec<Root>,
    lines: usize,
    advice: &Advice,
    (progress, positions): (Progress, u64),
) -> Analysis {
    // In a race whoever moves last seems ahead, unless the evaluation has learned what the turn is worth.
    let alternates = !task.is_replaced && task.style.is_race && !task.evaluation.is_learned();
    Analysis {
        lines: shown_lines(task, roots, lines, advice, progress.earlier_score.filter(|_| alternates)),
        depth: progress.plain_depth.max(progress.depth.min(plies_without_win(task))),
        selective_depth: progress.depth,
        positions: positions + advice.positions,
    }
}

/// In a plain race, the plies within which nobody can win: each move fills one camp cell at most.
fn plies_without_win(task: &Task) -> usize {
    let (game, position, history) = (task.game, task.playthrough.position(), task.playthrough.history());
    let is_plain = game.guarantees(Guarantees::PIECE_BY_PIECE | Guarantees::KEEPS_MATERIAL | Guarantees::ENDS_BY_GOAL)
        && matches!(&game.goal, Goal::Pictures(all) if all.len() == 1)
        && history.finished.is_empty();
    let is_open = |&&(cell, wanted): &&_| match position.at(cell) {
        Some(piece) => piece != wanted && !game.variant.options.blocked_goal_counts,
        None => true,
    };
    let open_cells = |player| game.camp(player).iter().filter(is_open).count();
    let open = game.variant.all_players().map(open_cells).min().unwrap_or(0).saturating_sub(1);
    // Where a foe's piece counts as a filled cell, every ply may fill one.
    let to_goal = if game.variant.options.blocked_goal_counts { open } else { open * game.variant.players.len() };
    let to_deadline = game.plies_to_deadline(position, &history).map_or(usize::MAX, |plies| plies - 1);
    if is_plain { to_goal.min(to_deadline) } else { 0 }
}

/// The best move keeps its score, and the others fall short of it as the search and the advice do on average.
fn shown_lines(task: &Task, roots: Vec<Root>, lines: usize, advice: &Advice, earlier_score: Option<f64>) -> Vec<Line> {
    let (best, best_total) = (roots[0].score.unwrap_or(0.0), roots[0].total());
    let shown_best = match earlier_score {
        Some(earlier) if !is_forced(earlier) => (best + earlier) / 2.0,
        _ => best,
    };
    let blockade = blockade(task.playthrough);
    let line = |root: Root| {
        let score = match root.score {
            Some(score) if is_forced(score) => score,
            _ if let Some(verdict) = root.verdict => verdict,
            None => shown_best,
            Some(score) if is_forced(best) => score,
            Some(_) => shown_best - (best_total - root.total()) / (1.0 + advice.weight),
        };
        let mut chance = task.evaluation.chance(score);
        if !is_forced(score) {
            // Only a proof is certain.
            chance = chance.clamp(0.001, 0.999);
            chance = blockade.as_ref().map_or(chance, |blockade| blockade.chance(task.game, task.player, chance));
        }
        Line { first: root.played, score, chance, rest: root.line }
    };
    let is_shown =
        |(place, root): &(usize, Root)| *place == 0 || (root.score.is_some() && (*place < lines || root.is_wanted));
    roots.into_iter().enumerate().filter(is_shown).map(|(_, root)| root).map(line).collect()
}
