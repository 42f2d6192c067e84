//! Which move the search tries next.

use rules::fast::FastMove;
use rules::{Cell, Player};

const SLOTS: usize = 1 << 13;
/// After so many moves a cutoff is unlikely, and the rest are taken as they come.
const SORTED: usize = 32;

/// A move that the search may try.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub fast: FastMove,
    /// Of where it leads, for the engine's side.
    pub estimate: f64,
    pub rank: f32,
}

/// Brings the best of the moves from `place` on to that place.
#[inline]
pub fn select(candidates: &mut [Candidate], place: usize) -> Candidate {
    if place < SORTED {
        let mut top = (place, candidates[place].rank);
        for (other, candidate) in candidates.iter().enumerate().skip(place + 1) {
            if candidate.rank > top.1 {
                top = (other, candidate.rank);
            }
        }
        candidates.swap(place, top.0);
    }
    candidates[place]
}

/// The history heuristic: how often each move has lately refuted others, from -1 to 1.
pub struct Cutoffs(Box<[f32; SLOTS]>);

impl Cutoffs {
    pub fn new() -> Self {
        Self(Box::new([0.0; SLOTS]))
    }

    #[inline]
    fn slot(mover: Player, (from, to): (Cell, Cell)) -> usize {
        (mover.index() * 4099 + from.index() * 67 + to.index()) % SLOTS
    }

    #[inline]
    pub fn of(&self, mover: Player, fast: &FastMove) -> f32 {
        self.0[Self::slot(mover, fast.ends())]
    }

    /// The last of the moves `tried` refuted the position, and the others did not.
    pub fn note(&mut self, mover: Player, tried: &[Candidate], depth: isize) {
        let rate = (0.02 * (depth * depth) as f32).min(0.5);
        for (place, candidate) in tried.iter().enumerate() {
            let target = if place + 1 == tried.len() { 1.0 } else { -1.0 };
            let count = &mut self.0[Self::slot(mover, candidate.fast.ends())];
            *count += rate * (target - *count);
        }
    }
}
