//! The engine's own judgement of a position, in steps: from weights if the game has some, and else from its goal and
//! from trial games.

mod camp;
mod regression;
mod style;
mod terms;
mod trials;

use std::sync::Arc;

pub use camp::obstruction;
pub use regression::sigmoid;
pub use style::Style;
pub use terms::{Terms, Worths};
pub use trials::TrialRunner;

use crate::learning::{Lanes, Network};
use camp::Camp;
use rules::fast::{FastMove, MoveList, Stepper};
use rules::{Cell, Counted, Edit, Game, History, Motion, Piece, Player, PlayerSet, Position, RulesError};
use terms::{PIECE, Term};

/// Scores beyond this are forced results.
pub const LARGEST_EVALUATION: f64 = 1e11;
/// The lead that makes a win e times as likely as a loss, where it was learned what a lead is.
pub const STEPS_PER_LOGIT: f64 = 5.0;
/// The share by which a lead would grow if every piece were traded. It makes the leader trade.
const TRADING: f64 = 0.5;
/// Weights learn from shallow play, in which a lead decides less than in the engine's. Fitted by `.bench/chances`.
const SHARPNESS: f64 = 1.8;
/// Weights have learned to leave home, and need only this share of the push.
const LATENESS_WITH_WEIGHTS: f64 = 0.3;
/// Without weights, a chance lies only this share as far from an equal share as the score says.
const TRUST_WITHOUT_WEIGHTS: f64 = 0.8;

/// One side's interest in each player.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    side: PlayerSet,
    /// Makes all the foes together count as much as the friends.
    foe_weight: f64,
}

impl Viewpoint {
    pub fn of(game: &Game, player: Player) -> Self {
        let side = game.side(player);
        let friends = side.iter().count() as f64;
        Self { side, foe_weight: friends / (game.variant.players.len() as f64 - friends).max(1.0) }
    }

    #[inline]
    pub fn weight(self, owner: Player) -> f64 {
        if self.side.contains(owner) { 1.0 } else { -self.foe_weight }
    }

    /// Of an equal share.
    pub fn even_logit(self) -> f64 {
        self.foe_weight.ln()
    }
}

/// What a player gets of a game. A draw is an equal share.
pub fn share_of(game: &Game, winner: Option<Player>, player: Player) -> f64 {
    match winner {
        Some(winner) => f64::from(u8::from(game.side(winner).contains(player))),
        None => sigmoid(Viewpoint::of(game, player).even_logit()),
    }
}

/// Higher is better for one player's side.
pub struct Evaluation {
    /// By piece and cell.
    values: Vec<f64>,
    /// For each unit of each counter.
    counters: Vec<f64>,
    cells: usize,
    player: Player,
    view: Viewpoint,
    rest: Rest,
    /// The lead that makes a win e times as likely as a loss.
    spread: f64,
}

/// What an evaluation has beside its sum over the pieces.
#[derive(Clone)]
enum Rest {
    Learned(Arc<Network>),
    Terms(WholeBoard),
}

/// The worths of the measures that belong to no piece.
#[derive(Clone)]
struct WholeBoard {
    terms: Arc<Terms>,
    seat: f64,
    turn: f64,
    contact: f64,
    mobility: f64,
    /// The share by which a lead grows with each piece that leaves the board.
    trading: f64,
    root_pieces: usize,
    has_hint: bool,
}

/// What a search updates move by move, so that it need not look at the whole board.
#[derive(Clone, Default)]
pub struct Sums {
    pub of_pieces: f64,
    pub lanes: Lanes,
}

impl Evaluation {
    fn empty(game: &Game, player: Player, rest: Rest) -> Self {
        let variant = &game.variant;
        Self {
            values: vec![0.0; variant.pieces.len() * variant.board.len()],
            counters: vec![0.0; variant.counters.len()],
            cells: variant.board.len(),
            player,
            view: Viewpoint::of(game, player),
            rest,
            spread: STEPS_PER_LOGIT,
        }
    }

    /// For the same player, with a sum of 0 for every position.
    pub(crate) fn blank(&self, game: &Game) -> Self {
        Self::empty(game, self.player, self.rest.clone())
    }

    pub fn learned(game: &Game, network: &Arc<Network>, player: Player) -> Self {
        let mut this = Self::empty(game, player, Rest::Learned(network.clone()));
        this.spread /= SHARPNESS;
        for piece in game.variant.all_pieces() {
            this.add(game, piece, game.variant.board.cells().map(|cell| network.value(cell, piece)));
        }
        for (counter, counted) in game.variant.all_counters() {
            this.counters[counter.index()] = this.weight_of(game, counted) * network.value_of_counter(counter);
        }
        this
    }

    /// It suits the positions near `root`, whose open camp cells it steers for.
    pub fn by_terms(
        game: &Game,
        style: Style,
        terms: &Arc<Terms>,
        worths: &Worths,
        root: &Position,
        player: Player,
    ) -> Self {
        let (variant, view) = (&game.variant, Viewpoint::of(game, player));
        let worth_of = |term| worths[terms.index(term)];
        let seat = |player: Player| view.weight(player) * worths[terms.index(Term::Seat) + player.index()];
        let root_pieces = root.pieces().count();
        let rest = WholeBoard {
            terms: terms.clone(),
            seat: if style.has_destinations { 0.0 } else { variant.all_players().map(seat).sum() },
            turn: worth_of(Term::Turn),
            contact: worth_of(Term::Contact),
            mobility: worth_of(Term::Mobility),
            trading: if style.is_race { 0.0 } else { TRADING / root_pieces.max(4) as f64 },
            root_pieces,
            has_hint: game.script().is_some_and(|script| script.has_evaluate()),
        };
        let mut this = Self::empty(game, player, Rest::Terms(rest));
        for (piece, owner) in variant.all_pieces().filter_map(|piece| Some((piece, variant.owner(piece)?))) {
            let camp = Camp::new(game, root, piece, owner);
            let worth = camp.worth(game, owner).unwrap_or_else(|| terms.worth(game, worths, piece));
            let worth = if style.is_race && camp.fields.is_empty() { 0.0 } else { worth };
            this.add(game, piece, terms.placement(game, worths, piece).into_iter().map(|value| value + worth));
            this.add(game, piece, camp.costs(game, style, root, piece, owner).into_iter().map(|cost| -cost));
            for (area, _) in terms::goal_zones(game, piece, owner).filter(|_| style.has_destinations) {
                let nearness = terms::nearness(game, root, piece, owner, area);
                this.add(game, piece, nearness.into_iter().map(|nearness| PIECE * nearness));
            }
        }
        for (counter, counted) in variant.all_counters() {
            this.counters[counter.index()] = rounded(match *counted {
                Counted::Reserve(piece) => this.value_in_reserve(game, piece),
                _ => this.weight_of(game, counted) * worth_of(Term::Score),
            });
        }
        if style.is_race {
            this.spread = race_spread(game, root);
        }
        this
    }

    /// Adds what the piece is worth to its owner on each cell.
    fn add(&mut self, game: &Game, piece: Piece, worths: impl IntoIterator<Item = f64>) {
        game.variant.board.cells().zip(worths).for_each(|(cell, worth)| self.add_on_cell(game, piece, cell, worth));
    }

    pub(crate) fn add_on_cell(&mut self, game: &Game, piece: Piece, cell: Cell, worth: f64) {
        let weight = game.variant.owner(piece).map_or(0.0, |owner| self.view.weight(owner));
        self.values[piece.index() * self.cells + cell.index()] += rounded(weight * worth);
    }

    /// Adds what `leave_home_by` makes urgent. It goes by the count of moves, which weights do not see.
    pub fn heed_deadline(&mut self, game: &Game, root: &Position, history: &History) {
        let variant = &game.variant;
        let owned = variant.all_pieces().filter_map(|piece| Some((piece, variant.owner(piece)?)));
        for (piece, owner) in owned.filter(|_| variant.options.leave_home_by.is_some()) {
            let lateness = camp::lateness(game, root, history, piece, owner);
            let haste = camp::haste(game, root, history, self.player, owner);
            let share = if self.is_learned() { LATENESS_WITH_WEIGHTS } else { 1.0 };
            self.add(game, piece, lateness.into_iter().zip(haste).map(|(lateness, haste)| -share * lateness - haste));
        }
    }

    fn weight_of(&self, game: &Game, counted: &Counted) -> f64 {
        counted.owner(&game.variant).map_or(0.0, |owner| self.view.weight(owner))
    }

    /// A piece in reserve counts as one on an average cell where it may be placed, so that placing it gains nothing.
    fn value_in_reserve(&self, game: &Game, piece: Piece) -> f64 {
        let Some(owner) = game.variant.owner(piece) else { return 0.0 };
        let rules = game.variant.rules(piece, owner).iter().filter(|rule| rule.motion == Motion::Place);
        let mut cells: Vec<_> = rules.flat_map(|rule| game.cells_in(&rule.to.area, owner)).collect();
        if cells.is_empty() {
            cells.extend(game.variant.board.cells());
        }
        cells.iter().map(|&cell| self.value(cell, piece)).sum::<f64>() / cells.len() as f64
    }

    #[inline]
    pub fn value(&self, cell: Cell, piece: Piece) -> f64 {
        self.values[piece.index() * self.cells + cell.index()]
    }

    pub fn counter_values(&self) -> &[f64] {
        &self.counters
    }

    pub fn is_learned(&self) -> bool {
        matches!(self.rest, Rest::Learned(_))
    }

    /// Whether both come from one engine's weights, and give every position the same score.
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.is_learned() && self.player == other.player && self.values == other.values
    }

    /// Whether an estimate is the whole evaluation, or nearly so.
    pub fn has_close_estimates(&self) -> bool {
        match &self.rest {
            Rest::Learned(_) => true,
            Rest::Terms(rest) => rest.contact == 0.0 && rest.mobility == 0.0 && !rest.has_hint,
        }
    }

    pub fn sum(&self, position: &Position) -> f64 {
        let counters = self.counters.iter().zip(position.counters()).map(|(value, &count)| value * f64::from(count));
        position.pieces().map(|(cell, piece)| self.value(cell, piece)).chain(counters).sum()
    }

    /// What a move adds to the sum.
    #[inline]
    pub fn change(&self, fast: &FastMove, list: &MoveList) -> f64 {
        let mut change = 0.0;
        list.each_edit(fast, |edit| match edit {
            Edit::Take(cell, piece) => change -= self.value(cell, piece),
            Edit::Put(cell, piece) => change += self.value(cell, piece),
            Edit::Count { counter, before, after } => {
                change += self.counters[counter.index()] * (f64::from(after) - f64::from(before))
            }
        });
        change
    }

    /// What the pieces' neighbours add.
    #[inline]
    fn contact(&self, stepper: &Stepper) -> f64 {
        match &self.rest {
            Rest::Terms(rest) if rest.contact != 0.0 => rest.contact * rest.terms.contact(self.view, stepper),
            _ => 0.0,
        }
    }

    pub fn start(&self, position: &Position, sums: &mut Sums) {
        sums.of_pieces = self.sum(position);
        if let Rest::Learned(network) = &self.rest {
            network.start(position, &mut sums.lanes);
        }
    }

    #[inline]
    pub fn advance(&self, before: &Sums, fast: &FastMove, list: &MoveList, after: &mut Sums) {
        after.of_pieces = before.of_pieces + self.change(fast, list);
        if let Rest::Learned(network) = &self.rest {
            network.advance(&before.lanes, fast, list, &mut after.lanes);
        }
    }

    /// As much of the evaluation as the sums tell, with `mover` to move.
    #[inline]
    pub fn estimate(&self, sums: &Sums, mover: Player) -> f64 {
        sums.of_pieces
            + match &self.rest {
                Rest::Learned(network) => network.baseline(&sums.lanes, mover, self.player).judge(),
                Rest::Terms(rest) => rest.seat + rest.turn * self.view.weight(mover),
            }
    }

    /// Calls `visit` with each of some moves of the stepper's position, and the estimate of where it leads.
    #[inline]
    pub fn estimate_moves(
        &self,
        (stepper, sums): (&Stepper, &Sums),
        (list, moves): (&MoveList, impl Iterator<Item = FastMove>),
        scratch: &mut Sums,
        mut visit: impl FnMut(FastMove, f64),
    ) {
        let (game, position) = (stepper.game(), stepper.position());
        let mover = position.to_move.unwrap_or_default();
        let next = game.variant.player_after(mover);
        let baseline = match &self.rest {
            Rest::Learned(network) => Some(network.baseline(&sums.lanes, next, self.player)),
            Rest::Terms(_) => None,
        };
        for fast in moves {
            let is_again = list.is_again(game, position, &fast);
            let estimate = match (&baseline, fast) {
                (Some(baseline), FastMove::Travel { piece, from, to, capture_count: 0, .. }) if !is_again => {
                    sums.of_pieces + self.value(to, piece) - self.value(from, piece)
                        + baseline.judge_step(piece, from, to)
                }
                (baseline, _) => {
                    self.advance(sums, &fast, list, scratch);
                    match baseline {
                        Some(baseline) if !is_again => {
                            scratch.of_pieces + baseline.judge_move(&fast, list, &scratch.lanes)
                        }
                        _ => self.estimate(scratch, if is_again { mover } else { next }),
                    }
                }
            };
            visit(fast, estimate);
        }
    }

    /// The whole evaluation of the stepper's position, but for a rules script's `evaluate`.
    #[inline]
    pub fn whole(&self, estimate: f64, stepper: &mut Stepper, scratch: &mut MoveList) -> Result<f64, RulesError> {
        let Rest::Terms(rest) = &self.rest else { return Ok(estimate) };
        let mut score = estimate + self.contact(stepper);
        if rest.mobility != 0.0 {
            score += rest.mobility * terms::mobility(self.view, stepper, scratch)?;
        }
        Ok(score * (1.0 + rest.trading * rest.root_pieces.saturating_sub(stepper.piece_count()) as f64))
    }

    /// Whether a rules script's `evaluate` is to be added. Weights take its place.
    #[inline]
    pub fn has_hint(&self) -> bool {
        matches!(&self.rest, Rest::Terms(rest) if rest.has_hint)
    }

    pub fn hint(&self, game: &Game, position: &Position) -> Result<f64, RulesError> {
        let Some(script) = game.script().filter(|_| self.has_hint()) else { return Ok(0.0) };
        Ok(script.evaluate(game, position, self.player)?.clamp(-LARGEST_EVALUATION / 2.0, LARGEST_EVALUATION / 2.0))
    }

    /// All of it, without any sums to go on from.
    pub fn of(&self, stepper: &mut Stepper, scratch: &mut MoveList) -> Result<f64, RulesError> {
        let mut sums = Sums::default();
        self.start(stepper.position(), &mut sums);
        let estimate = self.estimate(&sums, stepper.position().to_move.unwrap_or_default());
        Ok(self.whole(estimate, stepper, scratch)? + self.hint(stepper.game(), stepper.position())?)
    }

    /// The side's expected share of the game, where a draw is an equal share.
    pub fn chance(&self, score: f64) -> f64 {
        let (even, chance) = (sigmoid(self.view.even_logit()), sigmoid(self.view.even_logit() + score / self.spread));
        let is_sure = self.is_learned() || score.abs() > LARGEST_EVALUATION;
        if is_sure { chance } else { even + TRUST_WITHOUT_WEIGHTS * (chance - even) }
    }
}

/// Sums of such values are exact, so the order of the moves changes no score.
fn rounded(value: f64) -> f64 {
    (value * 256.0).round() / 256.0
}

/// The more steps are left, the less a lead decides: as in a random walk, by the square root.
fn race_spread(game: &Game, root: &Position) -> f64 {
    let variant = &game.variant;
    let steps = variant.all_players().filter_map(|player| game.distances().total(variant, root, player)).min();
    let steps = steps.filter(|&steps| steps > 0).map_or(4.0 * root.pieces().count() as f64, f64::from);
    (steps + 1.0).sqrt()
}
