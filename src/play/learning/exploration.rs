//! The moves that self-play makes in place of the best ones.

use crate::evaluation::{STEPS_PER_LOGIT, Style, sigmoid};
use rules::Random;
use rules::fast::FastMove;

const USUAL_EXPLORATION: Exploration = Exploration { share: 0.12, lenience: 0.6, among: usize::MAX };
/// Most of a race's moves only lose time, and teach nothing.
const RACE_EXPLORATION: Exploration = Exploration { share: 0.18, lenience: 0.0, among: 8 };

/// Which moves are made to see what comes of them.
#[derive(Clone, Copy)]
pub struct Exploration {
    /// Of all moves.
    share: f64,
    /// In every other game the side that is ahead makes more, up to this share. That leads back to positions whose
    /// result is open, which teach most.
    lenience: f64,
    /// They are taken from so many of the best.
    among: usize,
}

impl Exploration {
    pub fn for_one_game(style: Style, random: &mut Random) -> Self {
        let usual = if style.is_race { RACE_EXPLORATION } else { USUAL_EXPLORATION };
        if random.below(2) == 0 { usual } else { Self { lenience: 0.0, ..usual } }
    }

    /// A move to make in place of the best, whose `score` that is; or none.
    pub fn pick(self, ranked: &mut [(f64, FastMove)], score: f64, random: &mut Random) -> Option<FastMove> {
        let lead = (2.0 * sigmoid(score / STEPS_PER_LOGIT) - 1.0).max(0.0);
        if random.below(1000) as f64 >= 1000.0 * (self.share + self.lenience * lead) {
            return None;
        }
        // Mostly one of the better moves, since the worst teach little.
        let among = 1 + random.below(ranked.len().min(self.among));
        let (_, &mut (_, fast), _) = ranked.select_nth_unstable_by(random.below(among), |a, b| b.0.total_cmp(&a.0));
        Some(fast)
    }
}
