//! What the other players count for to one side.

use rules::{Game, Player, PlayerSet};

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
        None => game.side(player).iter().count() as f64 / game.variant.players.len() as f64,
    }
}
