//! The engine's own judgement of a position, in steps: from weights if the game has some, and else from its goal and
//! from trial games.

mod build;
mod camp;
mod regression;
mod style;
mod terms;
mod trials;
mod viewpoint;

use std::sync::Arc;

pub use camp::obstruction;
pub use regression::sigmoid;
pub use style::Style;
pub use terms::Terms;
pub use trials::TrialRunner;
pub use viewpoint::{Viewpoint, share_of};

use crate::learning::{Lanes, Network};
use rules::fast::{FastMove, MoveList, Stepper};
use rules::{Cell, Edit, Game, Piece, Player, Position, RulesError};

/// Scores beyond this are forced results.
pub const LARGEST_EVALUATION: f64 = 1e11;
/// The lead that makes a win e times as likely as a loss, where it was learned what a lead is.
pub const STEPS_PER_LOGIT: f64 = 5.0;
/// Without weights, a chance lies only this share as far from an equal share as the score says.
const TRUST_WITHOUT_WEIGHTS: f64 = 0.8;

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
