//! Each player's chance of winning, as far as the engine has told it.

use crate::evaluation::share_of;
use rules::{Game, Outcome, Player};

/// The engine speaks for the mover alone, so among three sides or more the others' stay as they last were.
#[derive(Clone, Default)]
pub struct Chances(Vec<Option<f64>>);

impl Chances {
    pub fn of(&self, player: Player) -> Option<f64> {
        *self.0.get(player.index())?
    }

    pub fn learn(&mut self, game: &Game, mover: Player, chance: f64) {
        self.0.resize(game.variant.players.len(), None);
        let has_two_sides = game.side_leaders().count() == 2;
        for player in game.variant.all_players() {
            if game.side(mover).contains(player) {
                self.0[player.index()] = Some(chance);
            } else if has_two_sides {
                self.0[player.index()] = Some(1.0 - chance);
            }
        }
    }

    pub fn at_end(game: &Game, outcome: &Outcome) -> Self {
        Self(game.variant.all_players().map(|player| Some(share_of(game, outcome.winner, player))).collect())
    }
}
