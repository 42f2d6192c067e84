//! The generalised sequential probability ratio test (Li, Liu and Ying, 2014) on wins, draws and losses, as Michel Van den
//! Bergh applied it to chess engines.

use super::Standing;

/// The chance of either wrong verdict, where the true lead is at one of the two bounds.
const ERROR: f64 = 0.05;
const BISECTIONS: usize = 60;

/// A test of "`elo1` Elo ahead" against "`elo0` Elo ahead", which is less.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

/// What a test has shown of a bot's lead. It rules out one bound, and does not show that the other is reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lead {
    Above(f64),
    Below(f64),
}

impl Lead {
    pub fn sentence(self, bot: &str) -> String {
        match self {
            Self::Above(elo) if elo >= 0.0 => format!("{bot} is stronger: its lead is above {elo} Elo."),
            Self::Below(elo) if elo <= 0.0 => format!("{bot} is weaker: its lead is below {elo} Elo."),
            Self::Above(elo) => format!("{bot} is not {} Elo weaker: its lead is above {elo} Elo.", -elo),
            Self::Below(elo) => format!("{bot} is not {elo} Elo ahead: its lead is below {elo} Elo."),
        }
    }
}

impl Sprt {
    /// The test ends when the log-likelihood ratio leaves these.
    pub fn bounds() -> [f64; 2] {
        let upper = ((1.0 - ERROR) / ERROR).ln();
        [-upper, upper]
    }

    pub fn log_likelihood_ratio(self, standing: Standing) -> f64 {
        misfit(standing, self.elo0) - misfit(standing, self.elo1)
    }

    pub fn verdict(self, standing: Standing) -> Option<Lead> {
        let [lower, upper] = Self::bounds();
        match self.log_likelihood_ratio(standing) {
            ratio if ratio >= upper => Some(Lead::Above(self.elo0)),
            ratio if ratio <= lower => Some(Lead::Below(self.elo1)),
            _ => None,
        }
    }
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The log-likelihood that is lost by holding the chances of a win, a draw and a loss to a lead of `elo`.
///
/// The best such chances are the observed shares, each divided by `1 + tilt * (points - score)`. At the ends of the
/// tilt's range a result that has not come up yet gets a chance too. So, unlike the usual approximation by the
/// variance, it is not carried away by a few games that all ended alike.
fn misfit(standing: Standing, elo: f64) -> f64 {
    let score = expected_score(elo);
    let results = [(standing.wins, 1.0), (standing.draws, 0.5), (standing.losses, 0.0)];
    let seen = results.iter().filter(|&&(games, _)| games > 0).map(|&(games, points)| (games as f64, points - score));
    let slope = |tilt: f64| seen.clone().map(|(games, gain)| games * gain / (1.0 + tilt * gain)).sum::<f64>();
    let mut tilts = -1.0 / (1.0 - score)..1.0 / score;
    for _ in 0..BISECTIONS {
        let middle = tilts.start.midpoint(tilts.end);
        if slope(middle) > 0.0 {
            tilts.start = middle;
        } else {
            tilts.end = middle;
        }
    }
    seen.map(|(games, gain)| games * (tilts.start * gain).ln_1p()).sum()
}
