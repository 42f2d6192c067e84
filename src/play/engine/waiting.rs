//! Steps with which a player can wait outside its home, so that `leave_home_by` cannot catch it.

use smallvec::SmallVec;

use rules::{Cell, Game, Guarantees, Move, Piece, Player, Position};

/// By piece and cell: the neighbours outside its home to which it may step whenever they are empty.
#[derive(Default)]
pub struct WaitingSteps(Vec<Vec<Vec<Cell>>>);

impl WaitingSteps {
    /// There are none without a deadline, or where one piece's moves depend on the others'.
    pub fn of(game: &Game) -> Self {
        let variant = &game.variant;
        let are_independent = game.guarantees(Guarantees::PIECE_BY_PIECE | Guarantees::REVERSIBLE);
        if variant.options.leave_home_by.is_none() || !are_independent {
            return Self::default();
        }
        let of_piece = |piece| variant.board.cells().map(|cell| steps_from(game, piece, cell)).collect();
        Self(variant.all_pieces().map(of_piece).collect())
    }

    /// Whether the player can keep away from home for so many plies, whatever the other does.
    ///
    /// It can with that many steps of which no two share a piece or a cell: each ply uses or blocks one at most.
    pub fn last_for(&self, plies: usize, game: &Game, position: &Position, player: Player) -> bool {
        let mut targets = SmallVec::<[Cell; 16]>::new();
        for (cell, piece) in position.pieces().filter(|&(_, piece)| game.variant.owns(player, piece)) {
            let Some(steps) = self.0.get(piece.index()) else { return false };
            let is_free = |&&to: &&Cell| position.at(to).is_none() && !targets.contains(&to);
            targets.extend(steps[cell.index()].iter().find(is_free).copied());
            if targets.len() >= plies {
                return true;
            }
        }
        false
    }
}

fn steps_from(game: &Game, piece: Piece, from: Cell) -> Vec<Cell> {
    let (variant, board) = (&game.variant, &game.variant.board);
    let Some(owner) = variant.owner(piece) else { return Vec::new() };
    let alone = Position::from_pieces(board.len(), [(from, piece)], Some(owner));
    let moves = game.moves_of(&alone, from, piece, owner).unwrap_or_default();
    let is_away = |to: &Cell| variant.owner_on(&game.home, *to) != Some(owner);
    let is_next = |to: &Cell| board.neighbors(from).contains(to);
    moves.iter().filter_map(Move::ends).map(|(_, to)| to).filter(is_away).filter(is_next).collect()
}
