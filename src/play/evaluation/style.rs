//! What the rules say of a game for certain. It decides which terms the evaluation has, and where the search goes on.

use rules::fast::MoveList;
use rules::{Condition, Game, MoveRule, Onto, Over, Quorum, Span};

/// Where more pieces can capture, that is no passing exchange but the game itself.
const MOST_CAPTURERS: usize = 4;

/// The traits of a game that the engine goes by.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Some move of the YAML may take a piece from a player.
    pub has_captures: bool,
    /// A player who can capture must.
    pub forces_captures: bool,
    /// Each army must get somewhere, so the goal itself tells how far it has to go.
    pub has_destinations: bool,
    /// It has those, and no rule of the YAML takes pieces.
    pub is_race: bool,
    /// Some piece can hop over its friends; and over more than one cell.
    pub has_hops: bool,
    pub has_long_hops: bool,
    /// Some players can capture, and others cannot.
    pub is_hunt: bool,
}

impl Style {
    pub fn of(game: &Game) -> Self {
        let variant = &game.variant;
        let rules = || variant.all_pieces().flat_map(|piece| variant.all_rules(piece));
        let captures = |rule: &MoveRule| rule.captures_by_hops() || (rule.onto != Onto::EMPTY && !rule.onto.swaps);
        let can_capture = |player| {
            let own = variant.all_pieces().filter(|&piece| variant.owns(player, piece));
            own.flat_map(|piece| variant.all_rules(piece)).any(captures)
        };
        let hops = || rules().filter_map(MoveRule::jump).filter(|jump| jump.over != Over::Enemy);
        let must_all_arrive =
            variant.wins.iter().any(|rule| matches!(rule.condition, Condition::Reach(_, Quorum::All)));
        let has_destinations = must_all_arrive || variant.all_players().all(|player| !game.camp(player).is_empty());
        Self {
            has_captures: rules().any(captures),
            forces_captures: variant.options.most_captures || rules().any(|rule| rule.is_required && captures(rule)),
            has_destinations,
            is_race: has_destinations && !rules().any(captures),
            has_hops: hops().next().is_some(),
            has_long_hops: hops().any(|jump| jump.span != Span::UpTo(1)),
            is_hunt: variant.all_players().any(can_capture) && !variant.all_players().all(can_capture),
        }
    }

    /// Whether the list has all of a position's moves, and they are the compulsory captures of an exchange.
    #[inline]
    pub fn is_exchange(self, list: &MoveList) -> bool {
        let capturers = || list.moves.chunk_by(|a, b| a.ends().0 == b.ends().0).count();
        self.forces_captures
            && !list.is_partial
            && list.moves.iter().all(|fast| list.takes_pieces(fast))
            && capturers() <= MOST_CAPTURERS
    }
}
