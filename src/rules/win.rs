//! The ways to win that a variant lists under `win`.

use super::{Area, Game, Over, Piece, Player, Position, Zone};

#[derive(Clone, Debug, PartialEq)]
pub struct WinRule {
    pub condition: Condition,
    /// Only for this player.
    pub player: Option<Player>,
    /// Only pieces of this kind count.
    pub kind: Option<usize>,
}

/// Pieces in reserve count as left.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// With a zone for each player.
    Reach(Vec<Zone>, Quorum),
    EnemiesLeft(usize),
    OwnLeft(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quorum {
    AtLeast(usize),
    /// All that are left, and at least one.
    All,
}

impl WinRule {
    #[inline]
    pub fn is_for(&self, player: Player) -> bool {
        self.player.is_none_or(|only| only == player)
    }
}

impl Game {
    /// Whether a rule counts this piece among those of one `side` of a player.
    #[inline]
    pub fn counts(&self, rule: &WinRule, piece: Piece, side: Over, player: Player) -> bool {
        let info = self.variant.info(piece);
        side.includes(info.owner, player) && rule.kind.is_none_or(|kind| kind == info.kind)
    }

    pub(super) fn meets(&self, rule: &WinRule, position: &Position, player: Player) -> bool {
        if !rule.is_for(player) {
            return false;
        }
        let on_board = |side| position.pieces().filter(move |&(_, piece)| self.counts(rule, piece, side, player));
        let in_reserve = |side| {
            let pieces = self.variant.all_pieces().filter(|&piece| self.counts(rule, piece, side, player));
            pieces.map(|piece| position.reserve(&self.variant, piece) as usize).sum::<usize>()
        };
        let are_at_most = |side, most: usize| {
            most.checked_sub(in_reserve(side)).is_some_and(|room| on_board(side).nth(room).is_none())
        };
        match &rule.condition {
            Condition::EnemiesLeft(most) => are_at_most(Over::Enemy, *most),
            Condition::OwnLeft(most) => are_at_most(Over::Own, *most),
            // A zone is mostly far smaller than the board.
            Condition::Reach(zones, quorum) if let Area::Cells(cells) = &zones[player.index()].area => {
                let pieces = cells.iter().filter_map(|&cell| position.at(cell));
                let arrived = pieces.filter(|&piece| self.counts(rule, piece, Over::Own, player)).count();
                match quorum {
                    Quorum::AtLeast(count) => arrived >= *count,
                    Quorum::All => arrived > 0 && in_reserve(Over::Own) == 0 && are_at_most(Over::Own, arrived),
                }
            }
            Condition::Reach(zones, quorum) => {
                let has_arrived = |&(cell, _): &_| self.is_in(&zones[player.index()].area, player, cell);
                let mut own = on_board(Over::Own).peekable();
                match quorum {
                    Quorum::AtLeast(count) => own.filter(has_arrived).count() >= *count,
                    Quorum::All => {
                        in_reserve(Over::Own) == 0 && own.peek().is_some() && own.all(|piece| has_arrived(&piece))
                    }
                }
            }
        }
    }
}
