//! Making an evaluation: from weights, or from the worths of a game's terms.

use std::sync::Arc;

use super::camp::{self, Camp};
use super::terms::{self, PIECE, Term, Terms, Worths};
use super::{Evaluation, Rest, STEPS_PER_LOGIT, Style, Viewpoint, WholeBoard};
use crate::learning::Network;
use rules::{Cell, Counted, Game, History, Motion, Piece, Player, Position};

/// The share by which a lead would grow if every piece were traded. It makes the leader trade.
const TRADING: f64 = 0.5;
/// Weights learn from shallow play, in which a lead decides less than in the engine's. Fitted by `.bench/chances`.
const SHARPNESS: f64 = 1.8;
/// Weights have learned to leave home, and need only this share of the push.
const LATENESS_WITH_WEIGHTS: f64 = 0.3;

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
            for area in terms::goal_zones(game, piece, owner).filter(|_| style.has_destinations) {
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
