//! What a number of games does and does not show.

/// Standard deviations for 95%.
const Z: f64 = 1.959_964;

/// The 95% Wilson interval of a share, which stays sound at none and at all.
pub fn wilson(points: f64, games: usize) -> [f64; 2] {
    if games == 0 {
        return [0.0, 1.0];
    }
    let n = games as f64;
    let (centre, spread) = (points + Z * Z / 2.0, Z * (points * (n - points) / n + Z * Z / 4.0).sqrt());
    [
        if points > 0.0 { (centre - spread) / (n + Z * Z) } else { 0.0 },
        if points < n { (centre + spread) / (n + Z * Z) } else { 1.0 },
    ]
}

/// One bot's results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

impl Standing {
    pub fn games(self) -> usize {
        self.wins + self.draws + self.losses
    }

    /// A draw is worth `even`, the share that equal bots would get.
    fn points(self, even: f64) -> f64 {
        self.wins as f64 + even * self.draws as f64
    }

    pub fn score(self, even: f64) -> f64 {
        self.points(even) / self.games().max(1) as f64
    }

    /// Draws make the true interval narrower, so this errs on the safe side.
    pub fn interval(self, even: f64) -> [f64; 2] {
        self.interval_of(self.games(), even)
    }

    /// The same where only so many of the games differ.
    pub fn interval_of(self, distinct: usize, even: f64) -> [f64; 2] {
        wilson(self.score(even) * distinct as f64, distinct)
    }

    /// Against the field; infinite at 0% and 100%.
    pub fn elo(score: f64, even: f64) -> f64 {
        let odds = |share: f64| (share / (1.0 - share)).log10();
        400.0 * (odds(score) - odds(even))
    }
}
