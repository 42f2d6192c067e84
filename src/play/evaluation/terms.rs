//! Measures that any game has, for the evaluation without weights. `trials.rs` finds out what each is worth.

use super::{Style, Viewpoint};
use rules::fast::{MoveList, Stepper};
use rules::{
    Area, Cell, Condition, Counted, Distances, Game, Guarantees, Motion, MoveRule, Over, Piece, Player, Position,
    RulesError, Stuck,
};

/// In steps, until trial games say otherwise: the weakest piece or a point of score, where the goal calls for them; and
/// having e times as many moves, where being stuck loses.
pub const PIECE: f64 = 10.0;
const MOBILITY: f64 = 6.0;
/// The same for a piece's way to its promotion, and to a zone that wins; for standing in the middle; and for guarding.
const TO_PROMOTION: f64 = 0.8;
const TO_GOAL: f64 = 3.0;
const MIDDLE: f64 = 0.4;
const GUARD: f64 = 1.5;

/// What is measured of each kind: how many there are; how near they are to a zone that matters to them, and the
/// square of that; how central they stand; and how many guard a zone that matters to a foe.
const PER_KIND: usize = 5;

/// The measures that belong to no kind, in their order after those.
#[derive(Clone, Copy)]
pub enum Term {
    Score,
    /// Neighbours that have the same owner.
    Contact,
    /// The logarithm of the number of moves, since the last few matter most.
    Mobility,
    /// Being the one to move.
    Turn,
    /// Being the first player; the others follow it.
    Seat,
}

/// What each measure is worth, in steps.
pub type Worths = Vec<f64>;

/// A game's measures.
pub struct Terms {
    /// By piece and cell.
    measures: Vec<Vec<[f64; PER_KIND]>>,
    /// For each cell, its neighbours that come later.
    later_neighbors: Vec<Vec<Cell>>,
    kinds: usize,
    /// Whether the number of moves is quick to find, and may say something.
    counts_moves: bool,
    /// As far as the goal tells them.
    pub first_worths: Worths,
}

impl Terms {
    pub fn of(game: &Game, style: Style) -> Self {
        let (variant, board) = (&game.variant, &game.variant.board);
        let centrality = centrality(game);
        let progress_of = |piece| match variant.owner(piece) {
            Some(owner) if !style.has_destinations => progress(game, piece, owner),
            _ => vec![0.0; board.len()],
        };
        let progress: Vec<_> = variant.all_pieces().map(progress_of).collect();
        let of_piece = |piece: Piece| {
            let nearness = |cell: Cell| progress[piece.index()][cell.index()];
            let guards = |cell: Cell| {
                let is_foes = |other: &Piece| {
                    variant
                        .owner(*other)
                        .zip(variant.owner(piece))
                        .is_some_and(|(foe, owner)| !game.side(owner).contains(foe))
                };
                let is_wanted =
                    variant.all_pieces().filter(is_foes).any(|foe| progress[foe.index()][cell.index()] >= 1.0);
                f64::from(u8::from(is_wanted))
            };
            board
                .cells()
                .map(|cell| [1.0, nearness(cell), nearness(cell).powi(2), centrality[cell.index()], guards(cell)])
                .collect()
        };
        let later = |cell| board.neighbors(cell).into_iter().filter(|&other| other > cell).collect();
        let mut this = Self {
            measures: variant.all_pieces().map(of_piece).collect(),
            later_neighbors: board.cells().map(later).collect(),
            kinds: variant.kinds.len(),
            counts_moves: game.stuck_decides()
                && !style.forces_captures
                && !style.has_destinations
                && !game.scripts_decide_moves(),
            first_worths: Vec::new(),
        };
        this.first_worths = this.worths_by_goal(game);
        this
    }

    pub fn index(&self, term: Term) -> usize {
        PER_KIND * self.kinds + term as usize
    }

    fn worths_by_goal(&self, game: &Game) -> Worths {
        let variant = &game.variant;
        let mut worths = vec![0.0; self.index(Term::Seat) + variant.players.len()];
        let least_reach = variant.all_pieces().map(|piece| reach(game, piece)).fold(f64::INFINITY, f64::min);
        for (piece, owner) in variant.all_pieces().filter_map(|piece| Some((piece, variant.owner(piece)?))) {
            let promotes_to = |other| variant.info(other).promotion.as_ref().is_some_and(|rule| rule.to == piece);
            let is_promoted = variant.all_pieces().any(promotes_to);
            let worth = worth_by_goal(game, piece, owner);
            let strength = (reach(game, piece) / least_reach).sqrt();
            let to_goal = if goal_zones(game, piece, owner).next().is_some() || worth < 0.0 { TO_GOAL } else { 0.0 };
            let own = &mut worths[PER_KIND * variant.info(piece).kind..][..PER_KIND];
            own.copy_from_slice(&match worth > 0.0 {
                true if is_promoted => [strength * worth, to_goal, to_goal, MIDDLE, 0.0],
                true => [strength * worth, TO_PROMOTION + to_goal, to_goal, MIDDLE, GUARD],
                false => [worth, to_goal, 0.0, 0.0, 0.0],
            });
        }
        // Unlike armies are taken to begin on even terms.
        for (piece, owner) in variant.all_pieces().filter_map(|piece| Some((piece, variant.owner(piece)?))) {
            let reserve = variant.info(piece).reserve.map_or(0, |counter| variant.counters[counter.index()].start);
            let count = game.home.count(piece) as f64 + f64::from(reserve);
            worths[self.index(Term::Seat) + owner.index()] -= count * self.worth(game, &worths, piece);
        }
        if variant.options.stuck == Stuck::Scores {
            worths[self.index(Term::Score)] = PIECE;
        } else if variant.options.stuck == Stuck::Loses && self.counts_moves {
            worths[self.index(Term::Mobility)] = MOBILITY;
        }
        worths
    }

    /// To its owner, wherever it is.
    pub fn worth(&self, game: &Game, worths: &Worths, piece: Piece) -> f64 {
        worths[PER_KIND * game.variant.info(piece).kind]
    }

    /// What standing on each cell adds to that.
    pub fn placement(&self, game: &Game, worths: &Worths, piece: Piece) -> Vec<f64> {
        let worths = &worths[PER_KIND * game.variant.info(piece).kind..];
        let of_cell = |measures: &[f64; PER_KIND]| measures.iter().zip(worths).skip(1).map(|(a, b)| a * b).sum();
        self.measures[piece.index()].iter().map(of_cell).collect()
    }

    /// Every measure of the stepper's position.
    pub fn measure(&self, view: Viewpoint, stepper: &mut Stepper, list: &mut MoveList) -> Result<Vec<f64>, RulesError> {
        let mut all = vec![0.0; self.first_worths.len()];
        if self.counts_moves {
            all[self.index(Term::Mobility)] = mobility(view, stepper, list)?;
        }
        let (variant, position) = (&stepper.game().variant, stepper.position());
        let weight = |piece| variant.owner(piece).map_or(0.0, |owner| view.weight(owner));
        for (cell, piece) in stepper.pieces() {
            let of_kind = all[PER_KIND * variant.info(piece).kind..].iter_mut();
            of_kind.zip(self.measures[piece.index()][cell.index()]).for_each(|(sum, one)| *sum += weight(piece) * one);
        }
        for (counter, counted) in variant.all_counters() {
            let count = f64::from(position.counter(counter));
            match *counted {
                Counted::Reserve(piece) => all[PER_KIND * variant.info(piece).kind] += weight(piece) * count,
                Counted::Score(player) => all[self.index(Term::Score)] += view.weight(player) * count,
                Counted::Var(_) | Counted::Again => {}
            }
        }
        all[self.index(Term::Contact)] = self.contact(view, stepper);
        all[self.index(Term::Turn)] = view.weight(position.to_move.unwrap_or_default());
        for player in variant.all_players() {
            all[self.index(Term::Seat) + player.index()] = view.weight(player);
        }
        Ok(all)
    }

    pub fn contact(&self, view: Viewpoint, stepper: &Stepper) -> f64 {
        let (variant, position) = (&stepper.game().variant, stepper.position());
        let of_piece = |(cell, piece): (Cell, Piece)| {
            let owner = variant.owner(piece)?;
            let neighbors = self.later_neighbors[cell.index()].iter();
            let friends = neighbors.filter(|&&near| variant.owner_on(position, near) == Some(owner));
            Some(view.weight(owner) * friends.count() as f64)
        };
        stepper.pieces().filter_map(of_piece).sum()
    }
}

pub fn mobility(view: Viewpoint, stepper: &mut Stepper, list: &mut MoveList) -> Result<f64, RulesError> {
    let to_move = stepper.position().to_move;
    let mut lead = 0.0;
    for player in stepper.game().variant.all_players() {
        stepper.set_turn(Some(player));
        stepper.moves(list)?;
        lead += view.weight(player) * (list.moves.len() as f64 + 1.0).ln();
    }
    stepper.set_turn(to_move);
    Ok(lead)
}

/// How many cells a piece can go to on an empty board, on average; at least one.
fn reach(game: &Game, piece: Piece) -> f64 {
    let board = &game.variant.board;
    let of_rule = |rule: &MoveRule| board.cells().map(|cell| rule.walks(board, cell, |_| true).len()).sum::<usize>();
    (game.variant.all_rules(piece).map(of_rule).sum::<usize>() as f64 / board.len() as f64).max(1.0)
}

/// A piece counts where the goal needs it, and is a burden where the goal is to be rid of it.
fn worth_by_goal(game: &Game, piece: Piece, owner: Player) -> f64 {
    let variant = &game.variant;
    let mut own_wins =
        variant.wins.iter().filter(|rule| rule.is_for(owner) && game.counts(rule, piece, Over::Own, owner));
    let must_go = own_wins.any(|rule| matches!(rule.condition, Condition::OwnLeft(_)));
    let is_needed = variant.options.stuck == Stuck::Loses || !variant.wins.is_empty() || !game.camp(owner).is_empty();
    if game.guarantees(Guarantees::KEEPS_MATERIAL) {
        0.0
    } else if must_go || variant.options.stuck == Stuck::Wins {
        -PIECE
    } else if is_needed {
        PIECE
    } else {
        0.0
    }
}

/// From 0 at the rim to 1 in the middle, less its mean.
fn centrality(game: &Game) -> Vec<f64> {
    let board = &game.variant.board;
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let middle = [0, 1].map(|axis| mean(&board.cells().map(|cell| board.point(cell)[axis]).collect::<Vec<_>>()));
    let apart: Vec<_> = board.cells().map(|cell| board.apart(cell, middle)).collect();
    let (usual, farthest) = (mean(&apart), apart.iter().copied().fold(1e-9, f64::max));
    apart.iter().map(|apart| (usual - apart) / farthest).collect()
}

/// For each cell, how near it is to where the piece wins, is promoted or leaves the board.
fn progress(game: &Game, piece: Piece, owner: Player) -> Vec<f64> {
    let variant = &game.variant;
    let promotion = variant.info(piece).promotion.iter().map(|promotion| &promotion.zones[owner.index()].area);
    let exits = variant.rules(piece, owner).iter().filter(|rule| rule.motion == Motion::Remove);
    let areas = promotion.chain(goal_zones(game, piece, owner));
    let mut all = vec![0.0; variant.board.len()];
    for area in areas.chain(exits.map(|rule| &rule.from.area)) {
        let near = nearness(game, &Position::empty(all.len()), piece, owner, area);
        all.iter_mut().zip(near).for_each(|(sum, near)| *sum += near);
    }
    all
}

/// The zones that the piece can help to win by reaching.
pub fn goal_zones(game: &Game, piece: Piece, owner: Player) -> impl Iterator<Item = &Area> {
    let wins = game.variant.wins.iter();
    let own = wins.filter(move |rule| rule.is_for(owner) && game.counts(rule, piece, Over::Own, owner));
    own.filter_map(move |rule| match &rule.condition {
        Condition::Reach(zones, _) => Some(&zones[owner.index()].area),
        Condition::EnemiesLeft(_) | Condition::OwnLeft(_) => None,
    })
}

/// For each cell: 1 in the area, and most of that on the way to one of its empty cells.
pub fn nearness(game: &Game, root: &Position, piece: Piece, owner: Player, area: &Area) -> Vec<f64> {
    let board = &game.variant.board;
    let open = game.cells_in(area, owner).filter(|&cell| root.at(cell).is_none());
    let steps = Distances::spread(&game.variant.previous_cells(piece), open);
    let reachable = steps.iter().filter(|&&steps| usize::from(steps) < board.len());
    let farthest = reachable.max().map_or(1.0, |&most| f64::from(most) + 1.0);
    let on_the_way = |cell: Cell| 0.8 * (1.0 - f64::from(steps[cell.index()]) / farthest).max(0.0);
    board.cells().map(|cell| if game.is_in(area, owner, cell) { 1.0 } else { on_the_way(cell) }).collect()
}
