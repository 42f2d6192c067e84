//! The bitboard generator's moves as a script is offered them: by their ends, since paths are slow to find.

use super::{FastMove, MoveList};
use crate::{Cell, Edit, Game, Move, Piece, Position, RulesError};

/// A move of the YAML whose ends tell it from all the others.
#[derive(Clone, Copy)]
pub struct Offer {
    /// A placing's are the same cell.
    pub ends: (Cell, Cell),
    pub piece: Option<Piece>,
    /// It takes a piece to an empty cell, and does nothing else.
    pub is_quiet: bool,
    fast: FastMove,
}

/// What a rules script makes of the moves that it is offered.
pub enum Answer {
    /// Some of them as they are, by their places in the list.
    Kept(Vec<usize>),
    Moves(Vec<Move>),
}

/// In the plain generator's order. `None` if that generator might give some move other ends.
fn offers(game: &Game, position: &Position, list: &MoveList) -> Option<Vec<Offer>> {
    let movers = game.movers(position.to_move);
    let mut offers = Vec::with_capacity(list.moves.len());
    for &fast in &list.moves {
        let (from, to) = fast.ends();
        // The same effect could come from another piece only if that moves too, or is captured.
        let mut involves_own = false;
        let mut piece = position.at(from);
        list.each_edit(&fast, |edit| match edit {
            Edit::Take(cell, piece) => involves_own |= cell != from && game.variant.mover_of(piece, movers).is_some(),
            Edit::Put(cell, put) => {
                involves_own |= cell != to;
                piece = piece.or(Some(put));
            }
            Edit::Count { .. } => {}
        });
        let is_placing = position.at(from).is_none();
        if involves_own || (from == to) != is_placing {
            return None;
        }
        let is_quiet = matches!(fast, FastMove::Travel { capture_count: 0, .. });
        offers.push(Offer { ends: (from, to), piece, is_quiet, fast });
    }
    offers.sort_unstable_by_key(|offer| offer.ends);
    offers.is_sorted_by(|a, b| a.ends < b.ends).then_some(offers)
}

/// Turns the YAML's moves in `list` into those that the scripts allow. False if the plain generator must do it.
pub(super) fn ask_scripts(game: &Game, position: &Position, list: &mut MoveList) -> Result<bool, RulesError> {
    let Some(mut offers) = offers(game, position, list) else { return Ok(false) };
    if let Some(filter) = &game.variant.options.filter {
        filter.retain_offers(game, position, &mut offers)?;
    }
    list.moves.clear();
    let Some(script) = game.script().filter(|script| script.has_moves()) else {
        list.moves.extend(offers.iter().map(|offer| offer.fast));
        return Ok(true);
    };
    match script.answer(game, position, &offers)? {
        Answer::Kept(places) => {
            let mut unused: Vec<_> = offers.iter().map(|offer| Some(offer.fast)).collect();
            list.moves.extend(places.into_iter().filter_map(|place| unused[place].take()));
        }
        Answer::Moves(moves) => {
            list.clear();
            for played in game.distinct_moves(script, position, moves)? {
                list.push_plain(game, position, &played);
            }
        }
    }
    Ok(true)
}
