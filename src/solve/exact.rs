//! The exact search. Round L decides whether there is a solution of L moves, given that there is no shorter one.
//!
//! **From both ends** (the rule of BAE*; Sadhukhan 2013). A position at `depth` has the priority
//! `2 * depth + ahead - behind`, which never falls along a path. On a solution of L moves, its priorities from the
//! two ends add up to 2L, and so do twice its depths. Each end keeps the positions whose pair (priority, twice the
//! depth) is at most (reach, reach), and the two reaches add up to 2L. So each position of the solution is kept by one
//! end, and the ends meet across one move, or in the one position whose pair equals the reach.
//!
//! **Forward only.** A position is kept while `depth + ahead` is at most L. That needs no consistent bound.
//!
//! Tables carry over from round to round, and only positions that had a move turned away are expanded again.

use parking_lot::Mutex;

use super::bound::{Estimate, NEVER};
use super::seen::{Batches, Entry, SHARDS, Seen, shard_of};
use super::session::{Halt, Lease};
use super::trace::{self, Meeting};
use super::walker::{Space, Walker};
use super::{Impossible, Key, in_parallel};
use crate::rules::Player;
use crate::rules::fast::FastMove;

/// Moves wait in a queue for each shard until there are this many, to share a lock and overlap their cache misses.
const QUEUE_BYTES: usize = 1536;

#[derive(Default)]
struct Layer<const WORDS: usize> {
    /// Not yet expanded.
    fresh: Batches<WORDS>,
    /// Expanded in an earlier round, when some move was turned away.
    waiting: Batches<WORDS>,
    /// The same for the round under way.
    still_waiting: Batches<WORDS>,
}

#[derive(Default)]
pub struct End<const WORDS: usize> {
    pub seen: Seen<WORDS>,
    layers: Vec<Layer<WORDS>>,
    reach: i32,
    earlier_reach: i32,
}

impl<const WORDS: usize> End<WORDS> {
    fn open_batches(&self) -> usize {
        self.layers.iter().map(|layer| layer.fresh.0.len() + layer.waiting.0.len()).sum()
    }
}

pub struct Exact<'a, const WORDS: usize> {
    pub space: &'a Space<'a>,
    pub both_ends: bool,
    /// The start's end, then the goal's unless it is the same one turned round.
    pub ends: Vec<End<WORDS>>,
    /// The length under test.
    pub length: i32,
    /// The ends that this round has yet to grow, the one under way last, and the depth it has got to.
    growing: Vec<usize>,
    depth: usize,
    lease: Lease<'a>,
    /// Seconds spent by the end of each round, and so far.
    round_ends: Vec<f64>,
    seconds: f64,
    stride: i32,
    stored_before_round: usize,
}

impl<'a, const WORDS: usize> Exact<'a, WORDS> {
    pub fn new(space: &'a Space<'a>, both_ends: bool) -> Result<Self, Halt> {
        let (session, problem) = (space.session, space.problem);
        let mut walker = Walker::<WORDS>::new(space);
        let mut roots = vec![vec![walker.key(None)]];
        if both_ends && !space.codec.is_time_symmetric() {
            let mut keys = Vec::new();
            for (mut target, turn) in problem
                .targets
                .iter()
                .flatten()
                .flat_map(|target| (0..problem.turns()).map(|turn| (target.clone(), turn)))
            {
                target.to_move = target.to_move.map(|_| Player::new(turn));
                walker.set(&target);
                keys.push(walker.key(None));
            }
            roots.push(keys);
        }
        let (lease, length) = (session.lease(), session.lower_bound() as i32);
        let mut ends = Vec::new();
        for keys in roots {
            let mut end =
                End { layers: vec![Layer::default()], reach: length, earlier_reach: -1, seen: Seen::default() };
            for key in keys {
                let mut shard = end.seen.shard(shard_of(key.scrambled()));
                shard.reserve(1, &lease)?;
                if shard.insert(Entry { key, depth: 0, parent_shard: 0 }, key.scrambled()) {
                    end.layers[0].fresh.push(key, space.batch(), &lease)?;
                }
            }
            ends.push(end);
        }
        let growing = (0..ends.len()).collect();
        Ok(Self {
            space,
            both_ends,
            ends,
            length,
            growing,
            depth: 0,
            lease,
            round_ends: Vec::new(),
            seconds: 0.0,
            stride: 1,
            stored_before_round: 0,
        })
    }

    /// The end whose table the search from `end` looks into.
    pub fn far_end(&self, end: usize) -> &End<WORDS> {
        &self.ends[(end + 1) % self.ends.len()]
    }

    /// Whether the round for the best solution's length is complete, as counting needs.
    pub fn is_finished(&self) -> bool {
        self.growing.is_empty()
    }

    /// A guess at the seconds and bytes still needed to rule out everything shorter than `length`.
    pub fn forecast(&self, length: usize) -> (f64, f64) {
        let [.., before, _, last] = self.round_ends[..] else { return (0.0, 0.0) };
        let growth = (last / before.max(1e-6)).sqrt().clamp(1.2, 20.0);
        // Each round grows by a little less than the one before.
        let seconds = (last * growth.powf(f64::from((length as i32 - self.length).max(0)).powf(0.8))).max(self.seconds);
        (seconds - self.seconds, self.lease.bytes() as f64 * seconds / self.seconds.max(1e-6))
    }

    /// Searches for about `seconds`, and tells the session what it proves.
    pub fn advance(&mut self, seconds: f64) -> Result<(), Halt> {
        let session = self.space.session;
        let (began, spent) = (session.clock().elapsed(), self.seconds);
        while let Some(&end) = self.growing.last() {
            self.seconds = spent + session.clock().elapsed() - began;
            if (session.is_settled() && !session.request.count) || self.seconds >= spent + seconds {
                break;
            } else if self.depth == self.ends[end].layers.len() {
                self.growing.pop();
                self.depth = 0;
                if self.growing.is_empty() {
                    self.end_round();
                }
            } else if self.expand_layer(end, began + seconds)? {
                let layer = &mut self.ends[end].layers[self.depth];
                layer.waiting = std::mem::take(&mut layer.still_waiting);
                self.depth += 1;
            }
        }
        Ok(())
    }

    fn end_round(&mut self) {
        let (session, length) = (self.space.session, self.length);
        self.round_ends.push(self.seconds);
        session.raise(length as usize + 1);
        let best = session.best_length().map(|best| best as i32);
        if best.is_none_or(|best| best > length) && self.ends.iter().any(|end| end.open_batches() == 0) {
            session.exhaust(Impossible::Exhausted);
            if best.is_none() {
                return;
            }
        }
        if best.is_some_and(|best| best <= length) || length + 1 >= NEVER - 1 {
            return;
        }
        let stored = self.ends.iter().map(|end| end.seen.len()).sum::<usize>();
        // Forward, rounds may skip lengths. That pays where a round adds little to the one before.
        self.stride =
            if !self.both_ends && stored < 4 * self.stored_before_round { (2 * self.stride).min(64) } else { 1 };
        self.stored_before_round = stored;
        self.length = (length + self.stride).min(self.space.useless_length() - 1).min(NEVER - 2).max(length + 1);
        let grown = (0..self.ends.len()).min_by_key(|&end| self.ends[end].open_batches()).unwrap_or(0);
        let step = (self.length - length) * self.ends.len() as i32;
        let end = &mut self.ends[grown];
        (end.earlier_reach, end.reach) = (end.reach, end.reach + step);
        self.growing = vec![grown];
    }

    /// Works on the current layer until the clock shows `until`. Returns whether the layer is done.
    fn expand_layer(&mut self, end: usize, until: f64) -> Result<bool, Halt> {
        let (session, depth) = (self.space.session, self.depth);
        let layer = &mut self.ends[end].layers[depth];
        let (mut fresh, mut waiting) = (std::mem::take(&mut layer.fresh), std::mem::take(&mut layer.waiting));
        let batches = fresh.0.len() + waiting.0.len();
        if batches == 0 {
            return Ok(true);
        }
        let meeting = Mutex::new(None::<Meeting<WORDS>>);
        let is_decided =
            || !session.request.count && meeting.lock().is_some_and(|met| met.length() as i32 <= self.length);
        let mut taken = 0;
        let tasks = std::iter::from_fn(|| {
            taken += 1;
            let goes_on = taken == 1 || (session.clock().elapsed() < until && !is_decided());
            goes_on.then(|| fresh.0.pop().map(|batch| (batch, true)).or_else(|| Some((waiting.0.pop()?, false))))?
        });
        let made = in_parallel(session.request.threads.min(batches.div_ceil(2)), tasks, |tasks| {
            let mut expander = Expander::new(self, end, &meeting);
            for (batch, is_fresh) in tasks {
                batch.iter().try_for_each(|&key| expander.visit(key, is_fresh))?;
                self.lease.give_back(Batches::<WORDS>::bytes(self.space.batch()));
                session.tick(batch.len())?;
            }
            expander.finish()
        });
        if let Some(met) =
            meeting.into_inner().filter(|met| session.best_length().is_none_or(|best| met.length() < best))
        {
            let is_sound = session.offer(&trace::through(self, end, met)?)?;
            assert!(is_sound, "the exact search met itself on a path that the rules refuse");
            // Layers are searched in order, so nothing shorter is left within this round's length.
            if met.length() as i32 <= self.length {
                session.raise(met.length());
            }
        }
        let layers = &mut self.ends[end].layers;
        for (mut children, mut still_waiting) in made? {
            if !children.0.is_empty() && layers.len() == depth + 1 {
                layers.push(Layer::default());
            }
            layers.get_mut(depth + 1).into_iter().for_each(|next| next.fresh.0.append(&mut children.0));
            layers[depth].still_waiting.0.append(&mut still_waiting.0);
        }
        let is_done = fresh.0.is_empty() && waiting.0.is_empty();
        (layers[depth].fresh, layers[depth].waiting) = (fresh, waiting);
        Ok(is_done)
    }
}

impl<const WORDS: usize> Drop for Exact<'_, WORDS> {
    /// Freeing gigabytes takes seconds, and an answer to Cancel must not wait for it.
    fn drop(&mut self) {
        if self.lease.bytes() > 256 << 20 && (self.space.session.clock().is_up() || self.space.session.is_settled()) {
            let ends = std::mem::take(&mut self.ends);
            std::thread::Builder::new().spawn(move || drop(ends)).ok();
        }
    }
}

#[derive(Clone, Copy)]
struct Queued<const WORDS: usize> {
    key: Key<WORDS>,
    hash: u64,
    parent_shard: u8,
}

/// One thread's work on one layer.
struct Expander<'a, const WORDS: usize> {
    exact: &'a Exact<'a, WORDS>,
    end: &'a End<WORDS>,
    far: &'a Seen<WORDS>,
    backward: bool,
    depth: i32,
    useless: i32,
    batch: usize,
    walker: Walker<'a, WORDS>,
    survivors: Vec<FastMove>,
    /// For each shard, the positions to keep; then for each shard, those to look for at the far end.
    queues: Vec<Vec<Queued<WORDS>>>,
    meeting: &'a Mutex<Option<Meeting<WORDS>>>,
    children: Batches<WORDS>,
    still_waiting: Batches<WORDS>,
}

impl<'a, const WORDS: usize> Expander<'a, WORDS> {
    fn new(exact: &'a Exact<'a, WORDS>, end: usize, meeting: &'a Mutex<Option<Meeting<WORDS>>>) -> Self {
        Self {
            exact,
            end: &exact.ends[end],
            far: &exact.far_end(end).seen,
            backward: end == 1,
            depth: exact.depth as i32,
            useless: exact.space.useless_length(),
            batch: exact.space.batch(),
            walker: Walker::new(exact.space),
            survivors: Vec::new(),
            queues: vec![Vec::new(); 2 * SHARDS],
            meeting,
            children: Batches::default(),
            still_waiting: Batches::default(),
        }
    }

    /// The least reach at which a position is kept.
    #[inline]
    fn threshold(&self, depth: i32, estimate: Estimate) -> i32 {
        if !self.exact.both_ends {
            return depth + estimate.ahead;
        }
        let priority = 2 * depth + estimate.ahead - estimate.behind;
        priority + i32::from(2 * depth > priority)
    }

    fn meet(&self, met: Meeting<WORDS>) {
        let mut best = self.meeting.lock();
        *best = best.filter(|best| best.length() <= met.length()).or(Some(met));
    }

    /// Whether the position is dealt with for this round without looking at its moves, and if so whether it waits.
    #[inline]
    fn settle(&mut self, key: Key<WORDS>, is_fresh: bool) -> Result<Option<bool>, Halt> {
        let (depth, reach) = (self.depth, self.end.reach);
        let own = self.walker.estimate(None)?.facing(self.backward);
        if depth + own.ahead >= self.useless {
            return Ok(Some(false));
        }
        if !self.exact.both_ends {
            let may_be_solved = own.ahead == 0 || self.exact.space.estimator().is_some();
            if is_fresh && may_be_solved && self.walker.stepper.is_solved()? {
                self.meet(Meeting::Solved { key, depth: depth as usize });
                return Ok(Some(false));
            }
            return Ok((depth >= reach).then_some(true));
        }
        let is_centre = 2 * depth == reach && own.ahead == own.behind;
        if is_centre && let Some(far) = self.far.get(self.walker.far_key(None)) {
            self.meet(Meeting::In { key, depth: depth as usize, far });
        }
        Ok(is_centre.then_some(true))
    }

    #[inline]
    fn visit(&mut self, key: Key<WORDS>, is_fresh: bool) -> Result<(), Halt> {
        self.walker.load(key);
        let waits = match self.settle(key, is_fresh)? {
            Some(waits) => waits,
            None => self.expand(shard_of(key.scrambled()), is_fresh)?,
        };
        if waits { self.still_waiting.push(key, self.batch, &self.exact.lease) } else { Ok(()) }
    }

    /// Returns whether a later round must expand the position again.
    #[inline]
    fn expand(&mut self, parent_shard: u8, is_fresh: bool) -> Result<bool, Halt> {
        let (exact, depth) = (self.exact, self.depth + 1);
        let rest = exact.length - depth;
        // With one table for both ends, the deeper side of a move looks for the other: its layer is complete.
        let (is_single, earlier_reach) = (exact.ends.len() == 1, if is_fresh { -1 } else { self.end.earlier_reach });
        let probes = exact.both_ends && (!is_single || rest < depth);
        // Past this bound a move is neither kept nor looked for, which the table alone settles for most moves.
        let farthest =
            (if is_single { rest } else { (self.end.reach - depth).max(rest) }).min(self.useless - 1 - depth);
        let count = self.walker.generate(self.backward)?;
        self.survivors.clear();
        self.survivors.extend_from_slice(&self.walker.list.moves);
        let (mut kept, mut waits) = (0, false);
        for index in 0..count {
            let found = self.survivors[index];
            let ahead = exact.space.bounds.by_table(&self.walker.prepared, Some(&found)).facing(self.backward).ahead;
            self.survivors[kept] = found;
            kept += usize::from(ahead <= farthest);
            waits |= (ahead > farthest) & (depth + ahead < self.useless);
        }
        for index in 0..kept {
            let found = self.survivors[index];
            let estimate = self.walker.estimate(Some(&found))?.facing(self.backward);
            if depth + estimate.ahead >= self.useless {
                continue;
            }
            let threshold = self.threshold(depth, estimate);
            let is_kept = threshold <= self.end.reach;
            waits |= !is_kept;
            if is_kept && threshold > earlier_reach {
                let key = self.walker.key(Some(&found));
                self.enqueue(key, parent_shard, false)?;
            }
            // An end that reaches further than the other can run all the way into the other's root.
            if probes && ((!is_kept && estimate.ahead <= rest) || (!is_single && estimate.ahead == 0)) {
                let key = self.walker.far_key(Some(&found));
                self.enqueue(key, parent_shard, true)?;
            }
        }
        Ok(waits)
    }

    #[inline]
    fn enqueue(&mut self, key: Key<WORDS>, parent_shard: u8, is_probe: bool) -> Result<(), Halt> {
        let hash = key.scrambled();
        let queue = usize::from(shard_of(hash)) + SHARDS * usize::from(is_probe);
        self.queues[queue].push(Queued { key, hash, parent_shard });
        if self.queues[queue].len() * size_of::<Queued<WORDS>>() >= QUEUE_BYTES { self.flush(queue) } else { Ok(()) }
    }

    fn flush(&mut self, index: usize) -> Result<(), Halt> {
        let (mut queue, is_probe) = (std::mem::take(&mut self.queues[index]), index >= SHARDS);
        let mut shard = if is_probe { self.far } else { &self.end.seen }.shard(index as u8);
        if !is_probe {
            shard.reserve(queue.len(), &self.exact.lease)?;
        }
        shard.warm(queue.iter().map(|queued| queued.hash));
        for Queued { key, hash, parent_shard } in queue.drain(..) {
            if is_probe {
                shard
                    .get(key, hash)
                    .inspect(|&far| self.meet(Meeting::Across { depth: self.depth as usize, parent_shard, far }));
            } else if shard.insert(Entry { key, depth: self.depth as u16 + 1, parent_shard }, hash) {
                self.children.push(key, self.batch, &self.exact.lease)?;
            }
        }
        self.queues[index] = queue;
        Ok(())
    }

    fn finish(mut self) -> Result<(Batches<WORDS>, Batches<WORDS>), Halt> {
        for index in 0..self.queues.len() {
            if !self.queues[index].is_empty() {
                self.flush(index)?;
            }
        }
        Ok((self.children, self.still_waiting))
    }
}
