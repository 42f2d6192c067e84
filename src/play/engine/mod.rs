//! The engine: one search for bots, hints, analysis and the lab. `docs/engine.md` tells how it works.

mod answers;
mod endgame;
mod order;
mod plan;
mod query;
mod root;
mod score;
mod search;
mod table;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub use query::{Analysis, Judge, Line, Query, Term, TermCopier};
pub use score::{WIN, is_forced, plies_to_end, score_words};

use super::blockade;
use super::evaluation::{Evaluation, Style, Terms, TrialRunner};
use super::learning::Weights;
use answers::Answers;
use budget::{Clock, spawn_scoped};
use endgame::Endgame;
use root::{MAX_DEPTH, Progress, Root, Rounds, deepen, deepen_selectively};
use rules::fast::Tables;
use rules::{Game, Goal, Guarantees, Move, Player, PlayerSet, Playthrough, RulesError};
use search::Search;
use table::Table;

/// About how many positions a core stores in a second.
const STORED_PER_SECOND: f64 = 1_000_000.0;
const TABLE_SLOTS: (f64, f64) = (1024.0, (1 << 21) as f64);
/// In steps.
const LARGEST_PLANNED_BONUS: f64 = 1000.0;

/// All that one analysis's threads share.
struct Task<'a> {
    playthrough: &'a Playthrough,
    game: &'a Game,
    tables: &'a Arc<Tables>,
    style: Style,
    table: &'a Table,
    answers: &'a Answers,
    player: Player,
    side: PlayerSet,
    evaluation: Evaluation,
    /// A script's tables alone, where its term replaces the evaluation.
    beside_term: Option<Evaluation>,
    clock: &'a Clock,
    /// Whether a foe's win is only a setback. The search lets all foes work together, which in a crowd they do not.
    doubts_losses: bool,
    /// Raised once a script's term has changed a score. Such scores are of no use to another search.
    is_swayed: AtomicBool,
}

/// What a look far ahead makes of the root's moves.
#[derive(Default)]
struct Advice {
    /// In steps, for each move; none if it has no view.
    penalties: Vec<f64>,
    /// How much it counts, where the search counts 1.
    weight: f64,
    positions: u64,
}

/// For one game's rules. What it learns in one search speeds up the next.
pub struct Engine {
    game: Arc<Game>,
    tables: Arc<Tables>,
    style: Style,
    weights: Option<Arc<Weights>>,
    trial_runner: TrialRunner,
    endgame: Endgame,
    table: Table,
    answers: Answers,
    /// That of the scores in the table.
    last_evaluation: Option<Evaluation>,
}

impl Engine {
    /// With the game's own weights, if it has any.
    pub fn new(game: &Arc<Game>) -> Self {
        Self::with_weights(game, Weights::of(game))
    }

    pub fn with_weights(game: &Arc<Game>, weights: Option<Arc<Weights>>) -> Self {
        let style = Style::of(game);
        Self {
            game: game.clone(),
            tables: Tables::new(game),
            style,
            weights,
            trial_runner: TrialRunner::new(Terms::of(game, style), style),
            endgame: Endgame::of(game),
            table: Table::default(),
            answers: Answers::default(),
            last_evaluation: None,
        }
    }

    /// The engine in `slot`, made anew if that is for another game.
    pub fn kept_in<'a>(slot: &'a mut Option<Self>, game: &Arc<Game>) -> &'a mut Self {
        slot.take_if(|engine| !Arc::ptr_eq(&engine.game, game));
        slot.get_or_insert_with(|| Self::new(game))
    }

    pub fn tables(&self) -> &Arc<Tables> {
        &self.tables
    }

    /// Without weights, it may spend a share of the time on trial games.
    pub fn evaluation(&mut self, playthrough: &Playthrough, player: Player, clock: &Clock) -> Evaluation {
        let (game, root) = (&*self.game, playthrough.position());
        let mut evaluation = match &self.weights {
            Some(weights) => Evaluation::learned(game, &weights.network, player),
            None => {
                let worths = self.trial_runner.worths(&self.tables, clock);
                Evaluation::by_terms(game, self.style, &self.trial_runner.terms, &worths, root, player)
            }
        };
        evaluation.heed_deadline(game, root, &playthrough.history());
        evaluation
    }

    pub fn analyse(
        &mut self,
        playthrough: &Playthrough,
        mut query: Query,
        clock: &Clock,
    ) -> Result<Analysis, RulesError> {
        let moves = query.moves.unwrap_or(playthrough.legal());
        if moves.is_empty() {
            return Ok(Analysis::default());
        }
        let is_hurried = query.is_to_play && playthrough.legal().len() == 1;
        let is_replaced = matches!(query.judge, Judge::Replaced(_));
        query.depth = if is_hurried { Some(1) } else { query.depth };
        let player = playthrough.position().to_move.unwrap_or_default();
        let no_time = clock.within(0.0);
        let mut evaluation =
            self.evaluation(playthrough, player, if is_hurried || is_replaced { &no_time } else { clock });
        let mut beside_term = (is_replaced && !query.tables.is_empty()).then(|| evaluation.blank(&self.game));
        for evaluation in beside_term.iter_mut().chain([&mut evaluation]) {
            query
                .tables
                .iter()
                .for_each(|&(piece, cell, steps)| evaluation.add_on_cell(&self.game, piece, cell, steps));
        }
        let is_comparable = self.last_evaluation.take().is_some_and(|last| last.is_same_as(&evaluation));
        self.table.begin_search(table_slots(clock, query.depth), is_comparable);
        let decides = query.depth.is_none() && !is_replaced;
        if decides {
            self.endgame.follow(playthrough, clock)?;
        }
        let task = Task {
            playthrough,
            game: &self.game,
            tables: &self.tables,
            style: self.style,
            table: &self.table,
            answers: &self.answers,
            player,
            side: self.game.side(player),
            evaluation,
            beside_term,
            clock,
            doubts_losses: query.is_to_play && !is_replaced && self.style.is_race && has_rival_foes(&self.game, player),
            is_swayed: is_replaced.into(),
        };
        let mut roots = roots(&task, moves, &query)?;
        if decides {
            roots.iter_mut().try_for_each(|root| self.endgame.judge(playthrough, root))?;
        }
        let advice = if is_replaced || is_hurried { Advice::default() } else { advise(&task, &roots, &mut query)? };
        for (root, penalty) in roots.iter_mut().zip(&advice.penalties) {
            root.penalty += advice.weight * penalty;
        }
        roots.sort_by(|a, b| b.promise().total_cmp(&a.promise()));
        let lines = query.lines.clamp(1, roots.len());
        let (progress, positions) = search(&task, &mut roots, Query { lines, ..query })?;
        // In a race whoever moves last seems ahead, unless the evaluation has learned what the turn is worth.
        let alternates = !is_replaced && self.style.is_race && !task.evaluation.is_learned();
        let analysis = Analysis {
            lines: report(&task, roots, lines, &advice, progress.earlier_score.filter(|_| alternates)),
            depth: progress.plain_depth.max(progress.depth.min(plies_without_win(&task))),
            selective_depth: progress.depth,
            positions: positions + advice.positions,
        };
        self.last_evaluation = (!task.is_swayed.into_inner() && !task.doubts_losses).then_some(task.evaluation);
        Ok(analysis)
    }
}

/// Helpers search the same moves, and help by what they leave in the table ("lazy SMP").
fn search(task: &Task, roots: &mut [Root], query: Query) -> Result<(Progress, u64), RulesError> {
    let Query { depth, lines, judge, copier, .. } = query;
    let (is_own, is_added) = (matches!(judge, Judge::Own), matches!(judge, Judge::Added(_)));
    let helpers = if depth.is_none() && (is_own || copier.is_some()) { task.clock.cores() - 1 } else { 0 };
    let rounds = |first| Rounds { depths: first..=depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH), lines };
    let (is_done, positions) = (AtomicBool::new(false), AtomicU64::new(0));
    // A helper that fails or cannot start only helps less.
    let help = |mut roots: Vec<Root>, judge: Judge, helper: usize| {
        let mut search = Search::new(task, judge, &is_done);
        let turn = (helper + 1) % roots.len();
        roots.rotate_left(turn);
        search.is_selective = true;
        deepen(&mut search, task, &mut roots, rounds(2 + helper % 2), &mut Progress::default()).ok();
        positions.fetch_add(search.positions, Relaxed);
    };
    let progress = std::thread::scope(|scope| {
        for helper in 0..helpers {
            let (roots, help) = (roots.to_vec(), &help);
            let work = move || match copier.filter(|_| !is_own) {
                None => help(roots, Judge::Own, helper),
                Some(copier) => copier(&mut |term| {
                    help(roots.clone(), if is_added { Judge::Added(term) } else { Judge::Replaced(term) }, helper)
                }),
            };
            spawn_scoped(scope, "helper", Box::new(work)).ok();
        }
        let (mut search, mut progress) = (Search::new(task, judge, &is_done), Progress::default());
        let deepen = if depth.is_none() { deepen_selectively } else { deepen };
        let result = deepen(&mut search, task, roots, rounds(1), &mut progress);
        is_done.store(true, Relaxed);
        positions.fetch_add(search.positions, Relaxed);
        result.map(|()| progress)
    })?;
    Ok((progress, positions.into_inner()))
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

fn has_rival_foes(game: &Game, player: Player) -> bool {
    let mut foes = game.variant.all_players().filter(|&other| !game.side(player).contains(other));
    foes.next().is_some_and(|first| foes.any(|other| !game.side(first).contains(other)))
}

fn table_slots(clock: &Clock, depth: Option<usize>) -> usize {
    let rate = clock.work_per_second().unwrap_or(STORED_PER_SECOND * clock.cores() as f64);
    let by_depth = depth.map_or(f64::INFINITY, |depth| 8f64.powi(depth.min(MAX_DEPTH) as i32));
    (rate * clock.left()).min(by_depth).clamp(TABLE_SLOTS.0, TABLE_SLOTS.1) as usize
}

/// The most advancing first.
fn roots(task: &Task, moves: &[Move], query: &Query) -> Result<Vec<Root>, RulesError> {
    let mut roots: Vec<_> = moves.iter().map(|played| Root::new(task, played)).collect();
    for root in &mut roots {
        root.is_wanted = query.also == Some(&root.played);
        match query.judge {
            Judge::Replaced(_) => root.shun_repetition(task)?,
            Judge::Own | Judge::Added(_) => root.add_own_penalties(task),
        }
    }
    roots.sort_by(|a, b| b.estimate.total_cmp(&a.estimate));
    Ok(roots)
}

/// Without weights, a race with room to run gets a plan. A search to a fixed depth gets one only for its last moves,
/// over which it would dither.
fn advise(task: &Task, roots: &[Root], query: &mut Query) -> Result<Advice, RulesError> {
    let (game, is_shallow) = (task.game, query.depth.is_some());
    if !task.style.is_race || task.evaluation.is_learned() {
        return Ok(Advice::default());
    }
    let distance = game.distances().total(&game.variant, task.playthrough.position(), task.player);
    let is_near = distance.is_some_and(|steps| steps > 0 && steps as usize <= game.camp(task.player).len());
    if (is_shallow && !is_near) || (game.variant.players.len() == 2 && !plan::is_way_clear(task)) {
        return Ok(Advice::default());
    }
    let mut advice = plan::advise(task, roots, is_shallow)?;
    // The plan knows nothing of a script's bonus, and would drown it.
    if let Judge::Added(bonus) = &mut query.judge {
        for (root, penalty) in roots.iter().zip(&mut advice.penalties) {
            let Some(bonus) = bonus(&root.position) else { break };
            *penalty -= bonus.clamp(-LARGEST_PLANNED_BONUS, LARGEST_PLANNED_BONUS);
        }
    }
    Ok(advice)
}

/// The best move keeps its score, and the others fall short of it as the search and the advice do on average.
fn report(task: &Task, roots: Vec<Root>, lines: usize, advice: &Advice, earlier_score: Option<f64>) -> Vec<Line> {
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
