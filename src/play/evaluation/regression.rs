//! Logistic regression by Newton's method: which worths best foretell the results of games.

use super::STEPS_PER_LOGIT;
use super::terms::Worths;

/// In steps: how far a worth is expected to lie from its first guess.
const DOUBT: f64 = 4.0;
const ROUNDS: usize = 6;

/// A position of a finished game.
pub struct Observation {
    pub measures: Vec<f64>,
    /// The logit of an equal share.
    pub even: f64,
    /// The share of the game that its side got.
    pub share: f64,
    /// How much it counts.
    pub weight: f64,
}

pub fn sigmoid(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

impl Observation {
    fn chance(&self, worths: &Worths) -> f64 {
        let steps: f64 = self.measures.iter().zip(worths).map(|(measure, worth)| measure * worth).sum();
        sigmoid(self.even + steps / STEPS_PER_LOGIT).clamp(1e-6, 1.0 - 1e-6)
    }
}

/// The mean cross-entropy.
pub fn loss(observations: &[Observation], worths: &Worths) -> f64 {
    let of_one = |one: &Observation| {
        let chance = one.chance(worths);
        -one.weight * (one.share * chance.ln() + (1.0 - one.share) * (1.0 - chance).ln())
    };
    observations.iter().map(of_one).sum::<f64>() / observations.iter().map(|one| one.weight).sum::<f64>()
}

/// Each worth is drawn toward its first guess, so that few games do not mislead. Those `left_out` are 0.
pub fn fit(observations: &[Observation], first: &Worths, left_out: &[usize]) -> Worths {
    let is_used = |&term: &usize| !left_out.contains(&term) && observations.iter().any(|one| one.measures[term] != 0.0);
    let used: Vec<_> = (0..first.len()).filter(is_used).collect();
    let mut worths = first.clone();
    // Newton's method overshoots where it starts from confident worths.
    used.iter().chain(left_out).for_each(|&term| worths[term] = 0.0);
    for _ in 0..ROUNDS {
        // Each row has the second derivatives, and then the slope.
        let mut rows = vec![vec![0.0; used.len() + 1]; used.len()];
        for (place, &term) in used.iter().enumerate() {
            rows[place][place] = DOUBT.powi(-2);
            rows[place][used.len()] = (first[term] - worths[term]) / DOUBT.powi(2);
        }
        for one in observations {
            let chance = one.chance(&worths);
            let bend = chance * (1.0 - chance) / STEPS_PER_LOGIT;
            for (row, &term) in rows.iter_mut().zip(&used) {
                let scale = one.weight * one.measures[term] / STEPS_PER_LOGIT;
                row.iter_mut().zip(&used).for_each(|(sum, &other)| *sum += scale * bend * one.measures[other]);
                row[used.len()] += scale * (one.share - chance);
            }
        }
        used.iter().zip(solved(rows)).for_each(|(&term, change)| worths[term] += change);
    }
    worths
}

/// Gauss-Jordan elimination. The matrix is positive definite, so no pivot is 0.
fn solved(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    for place in 0..rows.len() {
        let pivot: Vec<_> = rows[place].iter().map(|value| value / rows[place][place]).collect();
        for row in &mut rows {
            let factor = row[place];
            row.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= factor * pivot);
        }
        rows[place] = pivot;
    }
    rows.iter().map(|row| row[rows.len()]).collect()
}
