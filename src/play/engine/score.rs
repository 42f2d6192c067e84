//! Scores: an evaluation in steps, or a forced result with its distance.

use rules::count_of;

/// Less one for each ply until then.
pub const WIN: f64 = 1e12;

#[inline]
pub fn is_forced(score: f64) -> bool {
    score.abs() > WIN / 2.0
}

#[inline]
pub fn is_loss(score: f64) -> bool {
    score < -WIN / 2.0
}

pub fn is_win(score: f64) -> bool {
    score > WIN / 2.0
}

/// How far off a forced result is.
pub fn plies_to_end(score: f64) -> Option<usize> {
    is_forced(score).then(|| (WIN - score.abs()) as usize)
}

/// The same score, seen from so many plies earlier.
#[inline]
pub fn delayed(score: f64, plies: f64) -> f64 {
    if is_forced(score) { score - plies * score.signum() } else { score }
}

pub fn score_words(score: f64) -> String {
    match plies_to_end(score) {
        Some(plies) => format!("{} in {}", if score > 0.0 { "win" } else { "loss" }, count_of(plies, "ply")),
        // Adding zero turns -0.0 into 0.0.
        None => format!("{:+.1}", (score * 10.0).round() / 10.0 + 0.0),
    }
}
