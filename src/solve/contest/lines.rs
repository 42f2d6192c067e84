//! Whether a draw by repetition lies on any of very many lines of play, without trying them one by one.

use std::ops::Range;

use rustc_hash::FxHashMap;

use rules::Playthrough;

/// So many positions are counted in one sweep.
const LANES: usize = 16;

/// A point that lines of play pass.
#[derive(Clone, Copy)]
pub struct LineId(u32);

struct Point {
    /// The position's hash and the plies played; `None` where no repetition is counted.
    visit: Option<(u64, usize)>,
    next: Range<usize>,
}

/// Lines of play that part and meet again. Each point is added after those that follow it.
#[derive(Default)]
pub struct Lines {
    points: Vec<Point>,
    next: Vec<LineId>,
}

impl Lines {
    /// About what one point takes, with a few moves.
    pub const BYTES_PER_POINT: usize = 200;

    /// Where a line ends with a win.
    pub fn add_end(&mut self) -> LineId {
        self.push(None, &[])
    }

    /// A position, by its hash, that is reached after so many plies.
    pub fn add(&mut self, zobrist: u64, plies: usize, next: &[LineId]) -> LineId {
        self.push(Some((zobrist, plies)), next)
    }

    fn push(&mut self, visit: Option<(u64, usize)>, next: &[LineId]) -> LineId {
        self.points.push(Point { visit, next: self.next.len()..self.next.len() + next.len() });
        self.next.extend(next);
        LineId(self.points.len() as u32 - 1)
    }

    /// Whether some line from `start`, which is the game's position, makes a position arise often enough for a draw.
    /// `tick` is told of each sweep's work.
    pub fn may_repeat<E>(
        &self,
        start: LineId,
        game: &Playthrough,
        tick: impl Fn(usize) -> Result<(), E>,
    ) -> Result<bool, E> {
        let draws_at = game.game().variant.options.repetitions;
        if draws_at == 0 {
            return Ok(false);
        }
        // The game has counted the start's position already.
        let points = &self.points[..start.0 as usize];
        let mut visits: Vec<_> = points.iter().filter_map(|point| point.visit).collect();
        visits.sort_unstable();
        visits.dedup();
        let is_suspect = |same: &&[(u64, usize)]| game.times_hash_seen(same[0].0) + same.len() >= draws_at;
        let suspects: Vec<_> = visits.chunk_by(|a, b| a.0 == b.0).filter(is_suspect).map(|same| same[0].0).collect();
        let places: FxHashMap<_, _> = suspects.iter().zip(0..).collect();
        let place_of = |point: &Point| places.get(&point.visit?.0).copied();
        let places: Vec<Option<usize>> = points.iter().map(place_of).collect();

        // For each point and lane: how often that lane's position arises on a line from there, at most.
        let mut most = vec![[0u16; LANES]; points.len()];
        for (sweep, suspects) in suspects.chunks(LANES).enumerate() {
            tick(points.len() / LANES)?;
            for (index, point) in points.iter().enumerate() {
                most[index] = self.most_after(point, &most);
                if let Some(place) = places[index].filter(|place| place / LANES == sweep) {
                    most[index][place % LANES] = most[index][place % LANES].saturating_add(1);
                }
            }
            let times = self.most_after(&self.points[start.0 as usize], &most);
            let draws = |(&zobrist, times): (&u64, u16)| {
                times > 0 && game.times_hash_seen(zobrist) + usize::from(times) >= draws_at
            };
            if suspects.iter().zip(times).any(draws) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn most_after(&self, point: &Point, most: &[[u16; LANES]]) -> [u16; LANES] {
        let after = self.next[point.next.clone()].iter().map(|next| most[next.0 as usize]);
        after.fold([0; LANES], |a, b| std::array::from_fn(|lane| a[lane].max(b[lane])))
    }
}
