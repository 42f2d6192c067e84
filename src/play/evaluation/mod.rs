//! The engine's own judgement of a position, in steps. Every term comes from the rules.

mod camp;
mod material;
mod style;

pub use camp::obstruction;
pub use style::Style;

use camp::Camp;
use rules::fast::{FastMove, MoveList, Stepper};
use rules::{Cell, Counted, Edit, Game, Guarantees, History, Motion, Piece, Player, PlayerSet, Position, RulesError};

/// Scores beyond this are forced results.
pub const LARGEST_EVALUATION: f64 = 1e11;
/// The share by which a lead would grow if every piece were traded. It makes the leader trade.
const TRADING: f64 = 0.5;
/// In steps, for having e times as many moves.
const MOBILITY: f64 = 6.0;
/// The spread of a lead, fitted to self-play: for the root of the steps still to go in a race, and else of the pieces.
const RACE_SPREAD: f64 = 1.0;
const FIGHT_SPREAD: f64 = 1.8;
const MOBILITY_SPREAD: f64 = 0.33;
const SCORE_SPREAD: f64 = 1.0;
/// Between unlike sides, material says much less.
const ASYMMETRIC_SPREAD: f64 = 8.0;

/// Higher is better for one player's side. Most of it is a sum over the pieces, which a search updates move by move.
pub struct Evaluation {
    /// By piece and cell.
    values: Vec<f64>,
    /// For each unit of each counter.
    counters: Vec<f64>,
    cells: usize,
    style: Style,
    player: Player,
    side: PlayerSet,
    /// Makes all the foes together count as much as the friends.
    foe_weight: f64,
    /// What an even game would score otherwise.
    even: f64,
    /// The share by which a lead grows with each piece that leaves the board.
    trading: f64,
    mobility: f64,
    root_pieces: usize,
    /// The lead that makes a win e times as likely as a loss.
    spread: f64,
}

impl Evaluation {
    /// It suits the positions near `root`, whose open camp cells and enemies it steers for.
    pub fn new(game: &Game, style: Style, root: &Position, history: &History, player: Player) -> Self {
        let (variant, side) = (&game.variant, game.side(player));
        let friends = side.iter().count() as f64;
        let root_pieces = root.pieces().count();
        let is_fight = style.has_captures && !style.is_all_captures;
        let mut this = Self {
            values: Vec::new(),
            counters: Vec::new(),
            cells: variant.board.len(),
            style,
            player,
            side,
            foe_weight: friends / (variant.players.len() as f64 - friends).max(1.0),
            even: 0.0,
            trading: if is_fight && !style.is_asymmetric { TRADING / root_pieces.max(4) as f64 } else { 0.0 },
            mobility: if style.counts_mobility { MOBILITY } else { 0.0 },
            root_pieces,
            spread: spread(game, style, root),
        };
        this.value_pieces(game, root, history);
        if style.is_asymmetric && style.has_captures {
            let mut home = game.home.clone();
            home.start_counters(variant);
            this.even = this.sum(&home);
        }
        this
    }

    fn weight(&self, owner: Player) -> f64 {
        if self.side.contains(owner) { 1.0 } else { -self.foe_weight }
    }

    fn value_pieces(&mut self, game: &Game, root: &Position, history: &History) {
        let (variant, style) = (&game.variant, self.style);
        // Sums of these are exact, so the order of the moves changes no score.
        let rounded = |value: f64| (value * 256.0).round() / 256.0;
        let camp_of = |piece| variant.owner(piece).map(|owner| (owner, Camp::new(game, root, piece, owner)));
        let camps: Vec<_> = variant.all_pieces().map(camp_of).collect();
        let worth_of = |(piece, camp): (Piece, &Option<(Player, Camp)>)| {
            camp.as_ref().map_or(0.0, |(owner, camp)| self.weight(*owner) * worth(game, style, piece, *owner, camp))
        };
        let worths: Vec<_> = variant.all_pieces().zip(&camps).map(worth_of).collect();
        let lead: f64 = root.pieces().map(|(_, piece)| worths[piece.index()]).sum();
        for (piece, camp) in variant.all_pieces().zip(&camps) {
            let Some((owner, camp)) = camp else {
                self.values.extend(variant.board.cells().map(|_| 0.0));
                continue;
            };
            let (owner, weight) = (*owner, self.weight(*owner));
            let mut values = material::prospects(game, style, root, piece, owner);
            let mut add = |terms: Vec<f64>, sign: f64| {
                values.iter_mut().zip(terms).for_each(|(value, term)| *value += sign * term)
            };
            add(camp.costs(game, style, root, piece, owner), -1.0);
            add(camp::lateness(game, root, history, piece, owner), -1.0);
            add(camp::haste(game, root, history, self.player, owner), -1.0);
            if style.has_captures
                && !style.is_all_captures
                && camp.fields.is_empty()
                && weight * worths[piece.index()] > 0.0
            {
                let is_ahead = style.is_asymmetric || lead * weight.signum() > material::PIECE / 2.0;
                add(material::placement(game, root, piece, owner, is_ahead), 1.0);
            }
            self.values.extend(values.into_iter().map(|value| rounded(weight * value + worths[piece.index()])));
        }
        // Captures of owned pieces are valued already, and those of shared ones can only be for points.
        let heeds_scores =
            !game.variant.has_spare_scores() || game.variant.pieces.iter().any(|info| info.owner.is_none());
        let of_counter = |(_, counted): (_, &Counted)| match *counted {
            Counted::Reserve(piece) => {
                worths[piece.index()] + self.typical_prospect(game, piece, worths[piece.index()])
            }
            Counted::Score(_) if !heeds_scores => 0.0,
            Counted::Score(player) => self.weight(player) * material::POINT,
            Counted::Var(_) | Counted::Again => 0.0,
        };
        self.counters = variant.all_counters().map(of_counter).map(rounded).collect();
    }

    /// A piece in reserve counts as one on an average cell where it may be placed, so that placing it gains nothing.
    fn typical_prospect(&self, game: &Game, piece: Piece, worth: f64) -> f64 {
        let Some(owner) = game.variant.owner(piece) else { return 0.0 };
        let rules = game.variant.rules(piece, owner).iter().filter(|rule| rule.motion == Motion::Place);
        let values: Vec<_> = rules
            .flat_map(|rule| game.cells_in(&rule.to.area, owner))
            .map(|cell| self.value(cell, piece) - worth)
            .collect();
        values.iter().sum::<f64>() / values.len().max(1) as f64
    }

    #[inline]
    pub fn value(&self, cell: Cell, piece: Piece) -> f64 {
        self.values[piece.index() * self.cells + cell.index()]
    }

    pub fn sum(&self, position: &Position) -> f64 {
        let counters = self.counters.iter().zip(position.counters()).map(|(value, &count)| value * f64::from(count));
        position.pieces().map(|(cell, piece)| self.value(cell, piece)).chain(counters).sum::<f64>() - self.even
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

    /// Whether it cannot tell any two positions apart by their pieces.
    pub fn is_flat(&self) -> bool {
        let is_level = |values: &[f64]| values.iter().all(|&value| value == values[0]);
        !self.style.has_captures && self.values.chunks(self.cells).all(is_level)
    }

    /// The whole evaluation of the stepper's position, given its `sum` and, if it is known, the number of its moves.
    #[inline]
    pub fn whole(
        &self,
        sum: f64,
        move_count: Option<usize>,
        stepper: &mut Stepper,
        scratch: &mut MoveList,
    ) -> Result<f64, RulesError> {
        let traded = self.root_pieces.saturating_sub(stepper.piece_count());
        let mut score = sum * (1.0 + self.trading * traded as f64);
        if self.mobility > 0.0 {
            score += self.mobility * self.lead_in_moves(move_count, stepper, scratch)?;
        }
        let game = stepper.game();
        if let Some(script) = game.script() {
            let hint = script.evaluate(game, stepper.position(), self.player)?;
            score += hint.unwrap_or(0.0).clamp(-LARGEST_EVALUATION / 2.0, LARGEST_EVALUATION / 2.0);
        }
        Ok(score)
    }

    /// By logarithms, since the last few moves matter most.
    fn lead_in_moves(
        &self,
        move_count: Option<usize>,
        stepper: &mut Stepper,
        scratch: &mut MoveList,
    ) -> Result<f64, RulesError> {
        let to_move = stepper.position().to_move;
        let mut lead = 0.0;
        for player in stepper.game().variant.all_players() {
            let count = match move_count {
                Some(count) if to_move == Some(player) => count,
                _ => {
                    stepper.set_turn(Some(player));
                    stepper.moves(scratch)?;
                    scratch.moves.len()
                }
            };
            lead += self.weight(player) * (count as f64 + 1.0).ln();
        }
        stepper.set_turn(to_move);
        Ok(lead)
    }

    /// The side's expected share of the game, where a draw is an equal share.
    pub fn chance(&self, score: f64) -> f64 {
        1.0 / (1.0 + (-score / self.spread).exp() / self.foe_weight)
    }

    /// The score that gives a chance.
    pub fn score_for(&self, chance: f64) -> f64 {
        self.spread * (chance / (1.0 - chance) / self.foe_weight).ln()
    }
}

/// A piece that is gone costs nothing, so where one is needed in a camp, being there at all must outweigh any distance.
fn worth(game: &Game, style: Style, piece: Piece, owner: Player, camp: &Camp) -> f64 {
    if camp.fields.is_empty() || game.guarantees(Guarantees::KEEPS_MATERIAL) {
        return material::worth(game, style, piece, owner);
    }
    let steps = |(cell, _): (Cell, _)| camp.fields.iter().map(move |field| usize::from(field[cell.index()]));
    let farthest = game.home_of(owner).flat_map(steps).max().unwrap_or(1);
    4.0 * farthest.clamp(1, game.variant.board.len()) as f64
}

/// The more play is left, the less a lead decides: as in a random walk, by the square root.
fn spread(game: &Game, style: Style, root: &Position) -> f64 {
    let variant = &game.variant;
    if style.is_race {
        let steps = variant.all_players().filter_map(|player| game.distances().total(variant, root, player)).min();
        let steps = steps.filter(|&steps| steps > 0).map_or(4.0 * root.pieces().count() as f64, f64::from);
        return RACE_SPREAD * (steps + 1.0).sqrt();
    }
    let reserves: u32 = variant.all_pieces().map(|piece| root.reserve(variant, piece)).sum();
    let pieces = (root.pieces().count() as f64 + f64::from(reserves)).max(4.0);
    let per_piece = if style.is_asymmetric {
        ASYMMETRIC_SPREAD
    } else if !style.is_all_captures {
        FIGHT_SPREAD
    } else if style.counts_mobility {
        MOBILITY_SPREAD
    } else {
        SCORE_SPREAD
    };
    per_piece * pieces.sqrt()
}
