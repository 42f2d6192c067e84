//! A plan for a race: a beam search over the mover's own next moves, while the others each play their longest.
//!
//! Alpha-beta sees three or four of a player's moves, and a ladder takes more to build. The beam sees a dozen, but
//! trusts its guess at the others. So it only ranks the root's moves, and proves nothing.

use rustc_hash::FxHashMap;

use super::root::Root;
use super::{Judge, Query, Task};
use budget::in_parallel;
use rules::fast::{FastMove, MoveList, Stepper};
use rules::{Cell, History, Position, RulesError};

/// The planner's own moves.
const HORIZON: usize = 12;
/// The plan's share of the time, and its weight against the search: with two players, and with more, of whose turns
/// the search sees hardly a round.
const DUEL_SHARE: f64 = 0.7;
const DUEL_WEIGHT: f64 = 4.0;
const CROWD_SHARE: f64 = 0.85;
const CROWD_WEIGHT: f64 = 30.0;
/// The way is clear while at most this share of the foes is within so many cells ahead of a piece.
const CONTACT: f64 = 0.15;
const NEAR: f64 = 6.0;
/// Among foes, each later gain counts for this share of the one before, since the replies may turn out otherwise.
const DISCOUNT: f64 = 0.75;
const WIDEST: usize = 50_000;
/// The positions that a plan may take in a search to a fixed depth.
const SHALLOW_WORK: u64 = 1500;
/// In steps: the penalty for finishing a move later, and the largest.
const LATER_FINISH: f64 = 3.0;
const LARGEST_PENALTY: f64 = 12.0;
/// In steps: the most that a script's `bonus` adds to a penalty.
const LARGEST_PLANNED_BONUS: f64 = 1000.0;

/// What a look far ahead makes of the root's moves.
#[derive(Default)]
pub(super) struct Advice {
    /// In steps, for each move; none if it has no view.
    pub penalties: Vec<f64>,
    /// How much it counts, where the search counts 1.
    pub weight: f64,
    pub positions: u64,
}

/// A bit for each of the root's first moves.
type Roots = u128;

/// A position with the planner to move.
struct Stage {
    position: Position,
    history: History,
    sum: f64,
    /// The root's moves that lead to it.
    roots: Roots,
}

/// A move from a stage.
#[derive(Clone, Copy)]
struct Step {
    stage: usize,
    fast: FastMove,
    /// Its place among the stage's moves.
    place: usize,
    sum: f64,
    roots: Roots,
}

/// The best steps so far, by the hashes of their positions.
struct Beam {
    steps: FxHashMap<u64, Step>,
    width: usize,
    /// No step below this can stay.
    floor: f64,
}

impl Beam {
    fn new(width: usize) -> Self {
        Self { steps: FxHashMap::default(), width, floor: f64::NEG_INFINITY }
    }

    fn add(&mut self, hash: u64, step: Step) {
        let known = self.steps.entry(hash).or_insert(step);
        if step.sum > known.sum {
            *known = step;
        } else if step.sum == known.sum {
            known.roots |= step.roots;
        }
        if self.steps.len() > 2 * self.width {
            let mut sums: Vec<_> = self.steps.values().map(|step| step.sum).collect();
            let floor = *sums.select_nth_unstable_by(self.width, |a, b| b.total_cmp(a)).1;
            // Among equals at the floor, only as many stay as there is room for.
            let mut room = 0..sums[..self.width].iter().filter(|&&sum| sum == floor).count();
            self.steps.retain(|_, step| step.sum > floor || (step.sum == floor && room.next().is_some()));
            self.floor = floor;
        }
    }

    fn best(self) -> Vec<Step> {
        let mut steps: Vec<_> = self.steps.into_iter().collect();
        steps.sort_unstable_by(|a, b| b.1.sum.total_cmp(&a.1.sum).then(a.0.cmp(&b.0)));
        steps.into_iter().take(self.width).map(|(_, step)| step).collect()
    }
}

/// Where a move and the replies to it lead.
enum Arrival {
    Stage(Stage),
    Won(Roots),
    Ended,
}

struct Planner<'a> {
    task: &'a Task<'a>,
    stepper: Stepper,
    list: MoveList,
    positions: u64,
}

impl<'a> Planner<'a> {
    fn new(task: &'a Task<'a>) -> Self {
        Self { task, stepper: Stepper::new(task.tables), list: MoveList::default(), positions: 0 }
    }

    fn take(&mut self, stage: &Stage, step: &Step) -> Result<Arrival, RulesError> {
        self.stepper.set(&stage.position);
        // Any other move keeps its edits in the list that it came from.
        let is_bare = matches!(step.fast, FastMove::Pass | FastMove::Travel { capture_count: 0, .. });
        if !is_bare {
            self.stepper.moves(&mut self.list)?;
        }
        let fast = if is_bare { step.fast } else { self.list.moves[step.place] };
        self.stepper.make(&fast, &self.list);
        let progress = self.list.progress(self.stepper.game(), &fast);
        self.reply(stage.history.after(stage.position.to_move, progress), step.sum, step.roots)
    }

    /// Plays on until the planner is to move. The replies stay out of the sum, or the plan would be to trap a poor
    /// player.
    fn reply(&mut self, mut history: History, sum: f64, roots: Roots) -> Result<Arrival, RulesError> {
        let Task { player, side, evaluation, .. } = self.task;
        loop {
            self.positions += 1;
            let mover = self.stepper.position().to_move;
            let is_done = mover == Some(*player);
            let outcome = if is_done {
                self.stepper.ending(Some(&mut history))?
            } else {
                self.stepper.ending_or_moves(&mut history, &mut self.list)?
            };
            if side.has(outcome.as_ref().and_then(|outcome| outcome.winner)) || history.finished.contains(*player) {
                return Ok(Arrival::Won(roots));
            } else if outcome.is_some() {
                return Ok(Arrival::Ended);
            } else if is_done {
                return Ok(Arrival::Stage(Stage { position: self.stepper.position().clone(), history, sum, roots }));
            }
            let sign = if side.has(mover) { 1.0 } else { -1.0 };
            let gains = self.list.moves.iter().map(|fast| (sign * evaluation.change(fast, &self.list), fast));
            let Some((_, fast)) = gains.max_by(|a, b| a.0.total_cmp(&b.0)) else { return Ok(Arrival::Ended) };

            history = history.after(mover, self.list.progress(self.stepper.game(), fast));
            self.stepper.make(fast, &self.list);
        }
    }

    fn expand(&mut self, index: usize, stage: &Stage, trust: f64, beam: &mut Beam) -> Result<(), RulesError> {
        self.stepper.set(&stage.position);
        self.stepper.moves(&mut self.list)?;
        let hash = stage.position.zobrist();
        for (place, &fast) in self.list.moves.iter().enumerate() {
            let sum = stage.sum + trust * self.task.evaluation.change(&fast, &self.list);
            if sum >= beam.floor {
                beam.add(hash ^ self.list.zobrist(&fast), Step { stage: index, fast, place, sum, roots: stage.roots });
            }
        }
        Ok(())
    }
}

/// Each stage's best moves, whose gains count by `trust`, with the replies to them; `None` if the time ran out.
fn next_layer(
    task: &Task,
    stages: &[Stage],
    width: usize,
    trust: f64,
) -> Result<Option<(Vec<Arrival>, u64)>, RulesError> {
    let clock = task.clock;
    let chunk = if task.game.has_scripts() { 1 } else { 32 };
    let beams = in_parallel(clock.cores(), stages.chunks(chunk).enumerate(), |parts| {
        let (mut planner, mut beam) = (Planner::new(task), Beam::new(width));
        for (number, part) in parts.take_while(|_| !clock.is_up()) {
            for (index, stage) in (number * chunk..).zip(part) {
                planner.expand(index, stage, trust, &mut beam)?;
            }
        }
        Ok::<_, RulesError>(beam)
    })?;
    let merge = |mut all: Beam, part: Beam| {
        part.steps.into_iter().for_each(|(hash, step)| all.add(hash, step));
        all
    };
    let steps = beams.into_iter().reduce(merge).map_or_else(Vec::new, Beam::best);
    let parts = in_parallel(clock.cores(), steps.chunks(chunk), |parts| {
        let mut planner = Planner::new(task);
        let own = parts.take_while(|_| !clock.is_up()).flatten();
        let arrivals = own.map(|step| planner.take(&stages[step.stage], step)).collect::<Result<Vec<_>, _>>()?;
        Ok::<_, RulesError>((arrivals, planner.positions))
    })?;
    let positions = parts.iter().map(|part| part.1).sum();
    let arrivals = parts.into_iter().flat_map(|part| part.0).collect();
    Ok((!clock.is_up()).then_some((arrivals, positions)))
}

/// A move's penalty is how far its best stage lagged, in the last layer that had one.
fn note_lags(stages: &[Stage], penalties: &mut [f64]) {
    let Some(best) = stages.first() else { return };
    let mut noted: Roots = 0;
    for stage in stages {
        let new_roots = stage.roots & !noted;
        if new_roots == 0 {
            continue;
        }
        for (place, penalty) in penalties.iter_mut().enumerate().take(Roots::BITS as usize) {
            if new_roots >> place & 1 == 1 {
                *penalty = (best.sum - stage.sum).min(LARGEST_PENALTY);
            }
        }
        noted |= stage.roots;
    }
}

/// Whether few of the foes stand near a piece's way. Among more of them, a good opponent blocks or borrows any ladder.
fn is_way_clear(task: &Task) -> bool {
    let (variant, position) = (&task.game.variant, task.playthrough.position());
    let (own, foes): (Vec<_>, Vec<_>) = position.pieces().partition(|&(_, piece)| variant.owns(task.player, piece));

    let is_in_way = |foe: Cell| {
        own.iter().any(|&(cell, piece)| {
            task.evaluation.value(foe, piece) > task.evaluation.value(cell, piece) - 1.0
                && variant.board.apart(cell, variant.board.point(foe)) <= NEAR
        })
    };
    foes.iter().filter(|&&(cell, _)| is_in_way(cell)).count() as f64 <= CONTACT * foes.len() as f64
}

/// Without weights, a race with room to run gets a plan. A search to a fixed depth gets one only for its last moves,
/// over which it would dither.
pub(super) fn advise(task: &Task, roots: &[Root], query: &mut Query) -> Result<Advice, RulesError> {
    let (game, is_shallow) = (task.game, query.depth.is_some());
    if !task.style.is_race || task.is_replaced || task.evaluation.is_learned() {
        return Ok(Advice::default());
    }
    let distance = game.distances().total(&game.variant, task.playthrough.position(), task.player);
    let is_near = distance.is_some_and(|steps| steps > 0 && steps as usize <= game.camp(task.player).len());
    if (is_shallow && !is_near) || (game.variant.players.len() == 2 && !is_way_clear(task)) {
        return Ok(Advice::default());
    }
    let mut advice = plan(task, roots, is_shallow)?;
    // The plan knows nothing of a script's bonus, and would drown it.
    if let Judge::Added(bonus) = &mut query.judge {
        for (root, penalty) in roots.iter().zip(&mut advice.penalties) {
            let Some(bonus) = bonus(&root.position) else { break };
            *penalty -= bonus.clamp(-LARGEST_PLANNED_BONUS, LARGEST_PLANNED_BONUS);
        }
    }
    Ok(advice)
}

fn plan(task: &Task, roots: &[Root], is_shallow: bool) -> Result<Advice, RulesError> {
    let is_duel = task.game.variant.players.len() == 2;
    let clock = task.clock.within(task.clock.left() * if is_duel { DUEL_SHARE } else { CROWD_SHARE });

    let mut advice = Advice {
        penalties: vec![LARGEST_PENALTY; roots.len()],
        weight: if is_duel { DUEL_WEIGHT } else { CROWD_WEIGHT },
        positions: 0,
    };
    let discount = if is_way_clear(task) { 1.0 } else { DISCOUNT };
    let mut began = clock.elapsed();
    let mut planner = Planner::new(task);
    let mut arrivals = Vec::new();
    for (place, root) in roots.iter().enumerate().take(Roots::BITS as usize).take_while(|_| !clock.is_up()) {
        planner.stepper.set(&root.position);
        arrivals.push(planner.reply(root.history, task.evaluation.sum(&root.position), 1 << place)?);
    }
    let mut positions = planner.positions;
    for layer in 1..=HORIZON {
        clock.add_work(positions);
        advice.positions += positions;
        let count = arrivals.len().max(1) as f64;
        let (mut stages, winners) = sorted(arrivals);
        if winners != 0 {
            for (place, penalty) in advice.penalties.iter_mut().enumerate() {
                let wins = winners.checked_shr(place as u32).is_some_and(|bits| bits & 1 == 1);
                *penalty = if wins { 0.0 } else { *penalty + LATER_FINISH };
            }
            break;
        }
        note_lags(&stages, &mut advice.penalties);
        if layer == HORIZON || stages.is_empty() {
            break;
        }
        // A stage is paid for in two layers: when it is reached, and when it is expanded.
        let cost = (clock.elapsed() - began) / count * if layer == 1 { 2.0 } else { 1.0 };
        let by_time = clock.left() / (HORIZON - layer) as f64 / cost;
        let most = if is_shallow { SHALLOW_WORK as usize / HORIZON } else { WIDEST };
        let width = (by_time as usize).clamp(1, most);
        stages.truncate(4 * width);
        began = clock.elapsed();
        let Some(next) = next_layer(task, &stages, width, discount.powi(layer as i32))? else { break };
        (arrivals, positions) = next;
    }
    Ok(advice)
}

/// The stages, best first, and the root's moves that have led to a win.
fn sorted(arrivals: Vec<Arrival>) -> (Vec<Stage>, Roots) {
    let (mut stages, mut winners) = (Vec::new(), 0);
    for arrival in arrivals {
        match arrival {
            Arrival::Stage(stage) => stages.push(stage),
            Arrival::Won(roots) => winners |= roots,
            Arrival::Ended => {}
        }
    }
    stages.sort_by(|a, b| b.sum.total_cmp(&a.sum));
    (stages, winners)
}
