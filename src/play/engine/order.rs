//! Which move the search tries next.

use rules::Cell;
use rules::fast::FastMove;

const SLOTS: usize = 1 << 12;
/// After so many moves a cutoff is unlikely, and the rest are taken as they come.
const SORTED: usize = 32;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub fast: FastMove,
    /// What it adds to the evaluation's sum.
    pub change: f64,
    pub rank: f64,
}

/// Brings the best of the moves from `place` on to that place.
#[inline]
pub fn select(candidates: &mut [Candidate], place: usize) -> Candidate {
    if place < SORTED {
        let mut top = place;
        for other in place + 1..candidates.len() {
            if candidates[other].rank > candidates[top].rank {
                top = other;
            }
        }
        candidates.swap(place, top);
    }
    candidates[place]
}

/// The history heuristic: how often each move has lately refuted others, from -1 to 1.
pub struct Cutoffs(Vec<f32>);

impl Cutoffs {
    pub fn new() -> Self {
        Self(vec![0.0; SLOTS])
    }

    #[inline]
    fn slot((from, to): (Cell, Cell)) -> usize {
        (from.index() * 67 + to.index()) % SLOTS
    }

    #[inline]
    pub fn of(&self, fast: &FastMove) -> f64 {
        self.0[Self::slot(fast.ends())].into()
    }

    /// The last of the moves `tried` refuted the position, and the others did not.
    pub fn note(&mut self, tried: &[Candidate], depth: usize) {
        let rate = (0.02 * (depth * depth) as f32).min(0.5);
        for (place, candidate) in tried.iter().enumerate() {
            let target = if place + 1 == tried.len() { 1.0 } else { -1.0 };
            let count = &mut self.0[Self::slot(candidate.fast.ends())];
            *count += rate * (target - *count);
        }
    }
}
