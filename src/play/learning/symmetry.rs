//! The turns and reflections of the board under which a game stays the same, with or without a change of players.
//!
//! They are tried on sample positions and not derived, so scripts have them too. Nothing is proved by them: a false
//! one could only make worse weights.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::evaluation::Evaluation;
use budget::Clock;
use rules::fast::{MoveList, Stepper, Tables};
use rules::{Board, Cell, Counted, Counter, Game, History, Piece, Player, Position, Random, RulesError};

/// Every turn of a square or a hexagonal board is a multiple of this part of a full one.
const TURNS: usize = 12;
/// In steps, and in cells.
const VALUE_TOLERANCE: f64 = 0.3;
const PLACE_TOLERANCE: f64 = 0.05;

/// The image of each cell, piece, player and counter.
#[derive(Clone, Serialize, Deserialize)]
pub struct Symmetry {
    pub cells: Vec<usize>,
    pub pieces: Vec<usize>,
    pub players: Vec<usize>,
    pub counters: Vec<usize>,
}

impl Symmetry {
    /// Each player becomes the one who moves `shift` turns later.
    fn new(game: &Game, cells: Vec<usize>, shift: usize) -> Option<Self> {
        let variant = &game.variant;
        let player = |player: Player| Player::new((player.index() + shift) % variant.players.len());
        let piece = |piece: Piece| {
            let wanted = (variant.info(piece).kind, variant.owner(piece).map(player));
            variant.all_pieces().find(|&other| (variant.info(other).kind, variant.owner(other)) == wanted)
        };
        let counter = |(_, counted): (_, &Counted)| {
            let wanted = match *counted {
                Counted::Reserve(held) => Counted::Reserve(piece(held)?),
                Counted::Score(scorer) => Counted::Score(player(scorer)),
                Counted::Var(_) | Counted::Again => counted.clone(),
            };
            variant.all_counters().position(|(_, other)| *other == wanted)
        };
        let keeps_team = |one| game.side(one).iter().all(|mate| game.side(player(one)).contains(player(mate)));
        variant.all_players().all(keeps_team).then_some(())?;
        Some(Self {
            cells,
            pieces: variant.all_pieces().map(|one| piece(one).map(Piece::index)).collect::<Option<_>>()?,
            players: variant.all_players().map(|one| player(one).index()).collect(),
            counters: variant.all_counters().map(counter).collect::<Option<_>>()?,
        })
    }

    pub fn player(&self, player: Player) -> Player {
        Player::new(self.players[player.index()])
    }

    fn piece(&self, (cell, piece): (Cell, Piece)) -> (Cell, Piece) {
        (Cell::new(self.cells[cell.index()]), Piece::new(self.pieces[piece.index()]))
    }

    fn position(&self, game: &Game, position: &Position) -> Position {
        let pieces = position.pieces().map(|placed| self.piece(placed));
        let mut image =
            Position::from_pieces(self.cells.len(), pieces, position.to_move.map(|mover| self.player(mover)));
        image.start_counters(&game.variant);
        for (&counter, &value) in self.counters.iter().zip(position.counters()) {
            image.set_counter(Counter::new(counter), value);
        }
        image
    }

    /// Random games never reach a race's goal, but the evaluation shows where it lies.
    fn keeps_values(&self, game: &Game, evaluations: &[Evaluation]) -> bool {
        let value = |(cell, piece): (Cell, Piece)| {
            game.variant.owner(piece).map_or(0.0, |owner| evaluations[owner.index()].value(cell, piece))
        };
        let mut all =
            game.variant.all_pieces().flat_map(|piece| game.variant.board.cells().map(move |cell| (cell, piece)));
        all.all(|placed| (value(placed) - value(self.piece(placed))).abs() < VALUE_TOLERANCE)
    }

    /// Whether the image has the images of the position's winner and moves. A script that fails on it says no.
    fn keeps_play(&self, game: &Game, position: &Position, play: Option<&Play>) -> bool {
        let Some((play, other)) = play.zip(Play::of(game, &self.position(game, position))) else { return false };
        let images: FxHashSet<_> = play.next.iter().map(|after| self.position(game, after)).collect();
        let side = |winner: Option<Player>| winner.map(|winner| game.side(winner));
        side(play.winner.map(|winner| self.player(winner))) == side(other.winner) && images == other.next
    }

    /// Whether it is the one of those two, and then the other.
    fn is_product(&self, first: &Self, second: &Self) -> bool {
        let agrees = |own: &[usize], first: &[usize], second: &[usize]| {
            own.iter().zip(first).all(|(&image, &between)| image == second[between])
        };
        agrees(&self.players, &first.players, &second.players) && agrees(&self.cells, &first.cells, &second.cells)
    }
}

/// What the rules make of a position.
struct Play {
    winner: Option<Player>,
    next: FxHashSet<Position>,
}

impl Play {
    fn of(game: &Game, position: &Position) -> Option<Self> {
        let next = game.moves(position).ok()?.iter().map(|played| game.after(position, played)).collect();
        Some(Self { winner: game.winner(position).ok()?, next })
    }
}

/// The identity comes first. `evaluations` has one for each player.
pub fn symmetries(game: &Game, live: &[bool], evaluations: &[Evaluation], samples: &[Position]) -> Vec<Symmetry> {
    let keeps_live = |cells: &Vec<usize>| cells.iter().zip(live).all(|(&image, &is_live)| live[image] == is_live);
    let plays: Vec<_> = samples.iter().map(|position| Play::of(game, position)).collect();
    let mut all: Vec<Symmetry> = Vec::new();
    for cells in cell_maps(&game.variant.board).into_iter().filter(keeps_live) {
        for symmetry in (0..game.variant.players.len()).filter_map(|shift| Symmetry::new(game, cells.clone(), shift)) {
            let follows = || all.iter().any(|first| all.iter().any(|second| symmetry.is_product(first, second)));
            let keeps_play =
                || samples.iter().zip(&plays).all(|(one, play)| symmetry.keeps_play(game, one, play.as_ref()));
            if all.is_empty() || follows() || (symmetry.keeps_values(game, evaluations) && keeps_play()) {
                all.push(symmetry);
            }
        }
    }
    all
}

/// Those that take the drawn board onto itself.
fn cell_maps(board: &Board) -> Vec<Vec<usize>> {
    let middle = [0, 1].map(|axis| board.cells().map(|cell| board.point(cell)[axis]).sum::<f64>() / board.len() as f64);
    let mut maps: Vec<Vec<usize>> = vec![(0..board.len()).collect()];
    for (turn, mirror) in (0..TURNS).flat_map(|turn| [(turn, 1.0), (turn, -1.0)]) {
        let (sin, cos) = (std::f64::consts::TAU * turn as f64 / TURNS as f64).sin_cos();
        let image = |cell| {
            let (x, y) = (mirror * (board.point(cell)[0] - middle[0]), board.point(cell)[1] - middle[1]);
            let point = [middle[0] + cos * x - sin * y, middle[1] + sin * x + cos * y];
            board.cells().position(|other| board.apart(other, point) < PLACE_TOLERANCE)
        };
        let map: Option<Vec<_>> = board.cells().map(image).collect();
        let is_one_to_one = |map: &Vec<usize>| map.iter().collect::<FxHashSet<_>>().len() == map.len();
        maps.extend(map.filter(|map| is_one_to_one(map) && !maps.contains(map)));
    }
    maps
}

/// Positions of random games, with those that end them.
pub fn random_positions(tables: &Arc<Tables>, clock: &Clock) -> Result<Vec<Position>, RulesError> {
    /// Without scripts, and with them.
    const GAMES: [usize; 2] = [6, 3];
    const PLIES: usize = 250;
    const BETWEEN: usize = 23;
    let (mut random, mut list, mut positions) = (Random::new(0), MoveList::default(), Vec::new());
    for game in 0..GAMES[usize::from(tables.game().has_scripts())] {
        let (mut stepper, mut history) = (Stepper::new(tables), History::default());
        while history.plies < PLIES && !clock.is_up() && stepper.ending_or_moves(&mut history, &mut list)?.is_none() {
            if history.plies % BETWEEN == game {
                positions.push(stepper.position().clone());
            }
            let chosen = list.moves[random.below(list.moves.len())];
            history = history.after(stepper.position().to_move, list.progress(tables.game(), &chosen));
            stepper.make(&chosen, &list);
        }
        positions.push(stepper.position().clone());
    }
    Ok(positions)
}
