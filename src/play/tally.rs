//! What the games of a match show of one bot. A forfeit tells nothing of anyone's strength, and nor does a game that was
//! played before.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{GameResult, Standing};
use rules::count_of;

/// One entrant's games.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    entrant: usize,
    /// With the games that a forfeit ended.
    pub standing: Standing,
    /// Without them.
    pub played_out: Standing,
    /// Without the repeats too.
    pub evidence: Standing,
    /// Its own.
    pub forfeits: usize,
    /// Hashes of the games in `evidence`.
    seen: FxHashSet<u64>,
}

impl Tally {
    pub fn new(entrant: usize) -> Self {
        Self { entrant, ..Self::default() }
    }

    pub fn of(entrant: usize, games: &[GameResult]) -> Self {
        let mut tally = Self::new(entrant);
        games.iter().for_each(|game| tally.add(game));
        tally
    }

    pub fn add(&mut self, game: &GameResult) {
        game.add_to(&mut self.standing, self.entrant);
        if let Some(failed) = game.forfeit {
            self.forfeits += usize::from(failed == self.entrant);
            return;
        }
        game.add_to(&mut self.played_out, self.entrant);
        if self.seen.insert(FxBuildHasher.hash_one((&game.seats, &game.moves))) {
            game.add_to(&mut self.evidence, self.entrant);
        }
    }

    /// Where its true score lies, at 95% confidence. Equal bots would score `even`.
    pub fn interval(&self, even: f64) -> [f64; 2] {
        self.played_out.interval_of(self.evidence.games(), even)
    }

    /// What may be said of its strength, and which games do not count. Empty before the first game.
    pub fn verdict(&self, name: &str, even: f64) -> String {
        let forfeited = self.standing.games() - self.played_out.games();
        let left_out = format!("{} ended by a forfeit, which is no evidence.", count_of(forfeited, "game"));
        let [low, high] = self.interval(even);
        let finding = if low > even {
            "It is the stronger."
        } else if high < even {
            "It is the weaker."
        } else {
            "That may be luck."
        };
        let shown = format!("{name}: {:.0}% to {:.0}%, at 95% confidence. {finding}", 100.0 * low, 100.0 * high);
        match (self.played_out.games(), forfeited) {
            (0, 0) => String::new(),
            (0, _) => format!("Nothing is shown yet. {left_out}"),
            (_, 0) => shown,
            _ => format!("{shown} {left_out}"),
        }
    }
}
