//! The engine: one search for bots, hints, analysis and the lab. `docs/engine.md` tells how it works.

mod order;
mod plan;
mod root;
mod sampling;
mod score;
mod search;
mod table;
mod waiting;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub use score::{WIN, is_forced, plies_to_end, score_words};

use super::blockade;
use super::evaluation::{Evaluation, Style};
use budget::{Clock, spawn_scoped};
use root::{MAX_DEPTH, Progress, Root, deepen};
use rules::fast::Tables;
use rules::{Game, Goal, Move, Player, PlayerSet, Playthrough, Position, RulesError};
use search::Search;
use table::Table;
use waiting::WaitingSteps;

/// About how many positions a core stores in a second.
const STORED_PER_SECOND: f64 = 600_000.0;
const TABLE_SLOTS: (f64, f64) = (1024.0, (1 << 21) as f64);

/// A script's view of a position, for the player at the root. `None` stops the search.
pub type Term<'a> = &'a mut dyn FnMut(&Position) -> Option<f64>;

/// Who evaluates the positions.
#[derive(Default)]
pub enum Judge<'a> {
    #[default]
    Own,
    /// The engine, plus this.
    Added(Term<'a>),
    /// This alone, at exactly the depth.
    Replaced(Term<'a>),
}

#[derive(Default)]
pub struct Query<'a> {
    /// The legal moves to choose among, if not all. Of equal ones the first is taken.
    pub moves: Option<&'a [Move]>,
    /// Every line is searched so far, instead of until the time is up.
    pub depth: Option<usize>,
    /// How many of the best moves are wanted; at least one is given.
    pub lines: usize,
    /// A move whose line is wanted too, however bad it is.
    pub also: Option<&'a Move>,
    /// Only a move is wanted, so no time is spent where there is no choice.
    pub is_to_play: bool,
    pub judge: Judge<'a>,
}

pub struct Line {
    pub first: Move,
    /// For the side to move.
    pub score: f64,
    pub chance: f64,
    /// The hashes of the positions that follow.
    rest: Vec<u64>,
}

impl Line {
    /// With the first. `game` is what was analysed.
    pub fn moves(&self, game: &Playthrough) -> Result<Vec<Move>, RulesError> {
        let (mut position, game) = (game.game().after(game.position(), &self.first), game.game());
        let mut moves = vec![self.first.clone()];
        for &hash in &self.rest {
            let mut children =
                game.moves_or_pass(&position)?.into_iter().map(|played| (game.after(&position, &played), played));
            let Some((next, played)) = children.find(|(next, _)| next.zobrist() == hash) else { break };
            position = next;
            moves.push(played);
        }
        Ok(moves)
    }
}

#[derive(Default)]
pub struct Analysis {
    /// Best first; none once the game has ended.
    pub lines: Vec<Line>,
    /// No win within so many plies was missed.
    pub depth: usize,
    pub positions: u64,
}

/// All that one analysis's threads share.
struct Task<'a> {
    playthrough: &'a Playthrough,
    game: &'a Game,
    tables: &'a Arc<Tables>,
    style: Style,
    waiting_steps: &'a WaitingSteps,
    player: Player,
    side: PlayerSet,
    evaluation: Evaluation,
    clock: &'a Clock,
    /// Whether moves that advance little may be skipped.
    is_selective: bool,
    /// Whether a foe's win is only a setback. The search lets all foes work together, which in a crowd they do not.
    doubts_losses: bool,
}

/// What a look far ahead makes of the root's moves.
#[derive(Default)]
struct Advice {
    /// In steps, for each move; none if it has no view.
    penalties: Vec<f64>,
    /// How much it counts, where the search counts 1.
    weight: f64,
    /// What it adds to every score.
    outlook: f64,
    positions: u64,
}

/// For one game's rules. What it learns in one search orders the moves of the next.
pub struct Engine {
    game: Arc<Game>,
    tables: Arc<Tables>,
    style: Style,
    waiting_steps: WaitingSteps,
    table: Table,
}

impl Engine {
    pub fn new(game: &Arc<Game>) -> Self {
        Self {
            game: game.clone(),
            tables: Tables::new(game),
            style: Style::of(game),
            waiting_steps: WaitingSteps::of(game),
            table: Table::default(),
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

    pub fn evaluation(&self, playthrough: &Playthrough, player: Player) -> Evaluation {
        Evaluation::new(&self.game, self.style, playthrough.position(), &playthrough.history(), player)
    }

    pub fn analyse(&mut self, playthrough: &Playthrough, query: Query, clock: &Clock) -> Result<Analysis, RulesError> {
        let moves = query.moves.unwrap_or(playthrough.legal());
        if moves.is_empty() {
            return Ok(Analysis::default());
        }
        let is_hurried = query.is_to_play && playthrough.legal().len() == 1;
        let depth = if is_hurried { Some(1) } else { query.depth };
        self.table.begin_search(table_slots(clock, depth));
        let player = playthrough.position().to_move.unwrap_or_default();
        let is_own = matches!(query.judge, Judge::Own);
        let task = Task {
            playthrough,
            game: &self.game,
            tables: &self.tables,
            style: self.style,
            waiting_steps: &self.waiting_steps,
            player,
            side: self.game.side(player),
            evaluation: self.evaluation(playthrough, player),
            clock,
            is_selective: is_own && depth.is_none() && self.style.is_plain_race,
            doubts_losses: query.is_to_play && is_own && self.style.is_race && has_rival_foes(&self.game, player),
        };
        let mut roots = roots(&task, moves, &query)?;
        let advice = if is_own && !is_hurried { advise(&task, &roots, depth.is_some())? } else { Advice::default() };
        for (root, penalty) in roots.iter_mut().zip(&advice.penalties) {
            root.penalty += advice.weight * penalty;
        }
        roots.sort_by(|a, b| (b.sum - b.penalty).total_cmp(&(a.sum - a.penalty)));
        let lines = query.lines.clamp(1, roots.len());
        let last_depth = depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH);
        let helpers = if is_own && depth.is_none() { clock.cores() - 1 } else { 0 };
        let is_replaced = matches!(query.judge, Judge::Replaced(_));
        let (progress, positions) = self.search(&task, &mut roots, query.judge, (last_depth, lines), helpers)?;
        // In a race, and where every move scores, whoever moves last seems ahead.
        let alternates = !is_replaced && (self.style.is_race || self.style.is_all_captures);
        let lines = report(&task, roots, lines, &advice, progress.earlier_score.filter(|_| alternates));
        Ok(Analysis { lines, depth: progress.depth, positions: positions + advice.positions })
    }

    /// Helpers search the same moves, and help by what they leave in the table ("lazy SMP").
    fn search(
        &self,
        task: &Task,
        roots: &mut [Root],
        judge: Judge,
        (last_depth, lines): (usize, usize),
        helpers: usize,
    ) -> Result<(Progress, u64), RulesError> {
        let (is_done, positions) = (AtomicBool::new(false), AtomicU64::new(0));
        let run = |roots: &mut [Root], judge, first_depth| {
            let mut search = Search::new(task, &self.table, judge, &is_done);
            let progress = deepen(&mut search, task, roots, first_depth..=last_depth, lines);
            positions.fetch_add(search.positions, Relaxed);
            progress
        };
        let progress = std::thread::scope(|scope| {
            for helper in 0..helpers {
                let (mut roots, run) = (roots.to_vec(), &run);
                let turn = (helper + 1) % roots.len();
                roots.rotate_left(turn);
                // A helper that fails or cannot start only helps less.
                let help = move || drop(run(&mut roots, Judge::Own, 2 + helper % 2));
                spawn_scoped(scope, "helper", Box::new(help)).ok();
            }
            let progress = run(roots, judge, 1);
            is_done.store(true, Relaxed);
            progress
        })?;
        Ok((progress, positions.into_inner()))
    }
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
    roots.sort_by(|a, b| b.sum.total_cmp(&a.sum));
    Ok(roots)
}

/// A race with room to run gets a plan, and a game that the evaluation cannot judge gets playouts. A search to a fixed
/// depth gets only a plan for its last moves, over which it would dither.
fn advise(task: &Task, roots: &[Root], is_shallow: bool) -> Result<Advice, RulesError> {
    let game = task.game;
    let distance = game.distances().total(&game.variant, task.playthrough.position(), task.player);
    let is_near = distance.is_some_and(|steps| steps > 0 && steps as usize <= game.camp(task.player).len());
    let has_hint =
        || game.script().map_or(Ok(None), |script| script.evaluate(game, task.playthrough.position(), task.player));
    let is_obscure = matches!(game.goal, Goal::Script(_) | Goal::PiecesLeft(_))
        || (task.evaluation.is_flat() && !task.style.counts_mobility);
    let suits_plan = || game.variant.players.len() > 2 || plan::is_way_clear(task);
    if task.style.is_race && (is_near || !is_shallow) && suits_plan() {
        plan::advise(task, roots, is_shallow)
    } else if is_obscure && !is_shallow && has_hint()?.is_none() {
        sampling::advise(task, roots)
    } else {
        Ok(Advice::default())
    }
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
            None => shown_best,
            Some(score) if is_forced(score) || is_forced(best) => score,
            Some(_) => shown_best + advice.outlook - (best_total - root.total()) / (1.0 + advice.weight),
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
