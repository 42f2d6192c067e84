//! Beam search: keep only the most promising positions of each stage. It finds solutions early and proves nothing,
//! so it may know positions by their hashes; what it finds is replayed before it counts.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::score::Scorer;
use crate::Key;
use crate::exact::trace::{self, Waypoint};
use crate::session::Halt;
use crate::walker::{Space, Walker};
use budget::in_parallel;

const NO_PARENT: u32 = u32::MAX;
const COSTLY_CELLS_PER_BATCH: usize = 1 << 17;

#[derive(Clone, Copy)]
struct Candidate<const WORDS: usize> {
    key: Key<WORDS>,
    /// With the hash, it breaks ties without favouring any part of the board.
    score: f32,
    hash: u32,
    parent: u32,
    depth: u32,
}

/// The best candidates offered so far.
struct Pool<const WORDS: usize> {
    candidates: Vec<Candidate<WORDS>>,
    room: usize,
    /// No worse score can get in any more.
    cut: f32,
}

impl<const WORDS: usize> Pool<WORDS> {
    fn new(room: usize) -> Self {
        Self { candidates: Vec::new(), room, cut: f32::INFINITY }
    }

    #[inline]
    fn offer(&mut self, candidate: Candidate<WORDS>) {
        self.candidates.push(candidate);
        if self.candidates.len() >= 2 * self.room + 64 {
            self.trim();
        }
    }

    fn trim(&mut self) {
        let order = |a: &Candidate<WORDS>, b: &Candidate<WORDS>| a.score.total_cmp(&b.score).then(a.hash.cmp(&b.hash));
        if self.candidates.len() > self.room {
            self.cut = self.candidates.select_nth_unstable_by(self.room - 1, order).1.score;
            self.candidates.truncate(self.room);
        }
    }
}

/// Remembers recent hashes, so that most repeats never enter a pool.
struct Recent(Vec<u64>);

impl Recent {
    #[inline]
    fn is_new(&mut self, hash: u64) -> bool {
        let slot = ((u128::from(hash) * self.0.len() as u128) >> 64) as usize;
        std::mem::replace(&mut self.0[slot], hash) != hash
    }
}

pub struct Beam<'a, const WORDS: usize> {
    space: &'a Space<'a>,
    scorer: &'a Scorer,
    /// Which of the potential's aims the beam heads for.
    aim: Option<usize>,
    width: usize,
    salt: u64,
    /// Every position that was kept, with its parent's index and its depth.
    kept: Vec<(Key<WORDS>, u32, u32)>,
    index_of: FxHashMap<u64, u32>,
    /// Stages go by pieces captured where every move captures, and by depth otherwise.
    by_captures: bool,
}

impl<'a, const WORDS: usize> Beam<'a, WORDS> {
    const KEPT_BYTES: usize = size_of::<Key<WORDS>>() * 3 / 2 + 64;

    /// The memory for each unit of width, in a beam of so many stages.
    pub fn bytes_per_width(space: &Space, scorer: &Scorer, stages: usize) -> usize {
        let pools = if space.problem.only_captures() { 8 } else { 1 }
            * scorer.style.shortlist
            * (space.session.request.threads + 1);
        stages * Self::KEPT_BYTES + pools * (4 * size_of::<Candidate<WORDS>>() + 32)
    }

    pub fn new(space: &'a Space<'a>, scorer: &'a Scorer, aim: Option<usize>, width: usize, salt: u64) -> Self {
        Self {
            space,
            scorer,
            aim,
            width,
            salt,
            kept: Vec::new(),
            index_of: FxHashMap::default(),
            by_captures: space.problem.only_captures(),
        }
    }

    /// Searches for `stages` at most, and offers what it finds to the session.
    pub fn run(mut self, stages: usize) -> Result<(), Halt> {
        let session = self.space.session;
        let lease = session.lease();
        lease.take(self.width * Self::bytes_per_width(self.space, self.scorer, 0))?;
        let root =
            Candidate { key: Walker::new(self.space).key(None), score: 0.0, hash: 0, parent: NO_PARENT, depth: 0 };
        let mut pools = BTreeMap::from([(0, vec![root])]);
        let mut foreseen = lease.bytes();
        while let Some((stage, candidates)) = pools.pop_first().filter(|(stage, _)| *stage <= stages) {
            let (first, chosen) = (self.kept.len(), self.choose(candidates)?);
            lease.take(chosen.len() * Self::KEPT_BYTES)?;
            chosen.iter().for_each(|candidate| self.keep(candidate));
            for (step, mut pool) in self.expand(first)? {
                pools.entry(stage + step).or_default().append(&mut pool.candidates);
            }
            if session.is_settled() {
                break;
            }
            // Where a move can capture many pieces, there are more pools than was foreseen.
            let pooled = pools.values().map(Vec::capacity).sum::<usize>() * size_of::<Candidate<WORDS>>();
            lease.take(pooled.saturating_sub(foreseen))?;
            foreseen = foreseen.max(pooled);
        }
        Ok(())
    }

    fn keep(&mut self, candidate: &Candidate<WORDS>) {
        self.index_of.insert(candidate.key.scrambled(), self.kept.len() as u32);
        self.kept.push((candidate.key, candidate.parent, candidate.depth));
    }

    /// The best `width` different new positions, by the costly score if there is one.
    fn choose(&self, mut candidates: Vec<Candidate<WORDS>>) -> Result<Vec<Candidate<WORDS>>, Halt> {
        let (session, mut place_of) = (self.space.session, FxHashMap::default());
        place_of.reserve(candidates.len());
        let mut pool =
            Pool::new(self.width * if self.scorer.has_costly_part() { self.scorer.style.shortlist } else { 1 });
        for batch in candidates.chunks(1 << 16) {
            for candidate in batch.iter().filter(|candidate| !self.index_of.contains_key(&candidate.key.scrambled())) {
                let place = *place_of.entry(candidate.key.scrambled()).or_insert(pool.candidates.len());
                match pool.candidates.get_mut(place) {
                    None => pool.candidates.push(*candidate),
                    Some(twin) if (candidate.depth, candidate.score) < (twin.depth, twin.score) => *twin = *candidate,
                    Some(_) => {}
                }
            }
            session.tick(0)?;
        }
        pool.trim();
        candidates = pool.candidates;
        if self.scorer.has_costly_part() && candidates.len() > self.width {
            // The costly score grows with the square of the pieces.
            let batch = (COSTLY_CELLS_PER_BATCH / self.space.problem.cells()).min(1024);
            in_parallel(session.request.threads, candidates.chunks_mut(batch), |batches| {
                let (mut stepper, mut live) = (rules::fast::Stepper::new(&self.space.problem.tables), Vec::new());
                for batch in batches {
                    for candidate in batch.iter_mut() {
                        self.space.codec.unpack(candidate.key, &mut stepper);
                        live.clear();
                        live.extend(stepper.pieces().skip(self.space.problem.fixed.len()));
                        candidate.score += self.scorer.costly_part(&live);
                    }
                    session.tick(batch.len() / 2)?;
                }
                Ok::<_, Halt>(())
            })?;
        }
        let mut pool = Pool { candidates, ..Pool::new(self.width) };
        pool.trim();
        Ok(pool.candidates)
    }

    /// The children of the positions kept from `first` on, in pools by how many stages further they are.
    fn expand(&self, first: usize) -> Result<Vec<(usize, Pool<WORDS>)>, Halt> {
        let (session, batch) = (self.space.session, self.space.batch().min(64));
        let room = self.width * if self.scorer.has_costly_part() { self.scorer.style.shortlist } else { 1 };
        let threads = session.request.threads.min(1 + (self.kept.len() - first) / 128);
        let pools = in_parallel(threads, (first..self.kept.len()).step_by(batch), |starts| {
            let _binding = session.clock().bind_to_thread();
            let (mut walker, mut pools, mut recent) = (Walker::new(self.space), Vec::new(), Recent(vec![0; 4 * room]));
            for start in starts {
                let useless = session.best_length().map_or(crate::bounds::NEVER, |best| best as i32);
                let indexes = start..(start + batch).min(self.kept.len());
                indexes
                    .clone()
                    .try_for_each(|index| self.visit(index, useless, &mut walker, (&mut pools, room), &mut recent))?;
                session.tick(indexes.len())?;
            }
            pools.iter_mut().for_each(Pool::trim);
            Ok::<_, Halt>(pools)
        })?;
        Ok(pools
            .into_iter()
            .flat_map(|pools| pools.into_iter().enumerate())
            .filter(|(_, pool)| !pool.candidates.is_empty())
            .collect())
    }

    #[inline]
    fn visit(
        &self,
        index: usize,
        useless: i32,
        walker: &mut Walker<WORDS>,
        (pools, room): (&mut Vec<Pool<WORDS>>, usize),
        recent: &mut Recent,
    ) -> Result<(), Halt> {
        let ((key, _, depth), style) = (self.kept[index], self.scorer.style);
        walker.tick_by_moves()?;
        walker.load(key);
        let ahead = walker.estimate(None)?.ahead;
        if depth as i32 + ahead >= useless {
            return Ok(());
        } else if ahead == 0 && walker.stepper.is_solved()? {
            return self.offer(index as u32, NO_PARENT);
        } else if self.space.codec.is_time_symmetric()
            && let Some(&far) = self.index_of.get(&walker.far_key(None).scrambled())
            && ((depth + self.kept[far as usize].2) as i32) < useless
        {
            self.offer(index as u32, far)?;
        }
        let weight = self.scorer.weigh(walker.live()) + if self.by_captures { style.bound * depth as f32 } else { 0.0 };
        let least_bound = style.bound * (ahead - 1).max(0) as f32;
        for place in 0..walker.generate(false)? {
            let found = walker.list.moves[place];
            let step = if self.by_captures { walker.list.captures(&found).len() } else { 1 };
            if pools.len() <= step {
                pools.resize_with(step + 1, || Pool::new(room));
            }
            let change = self.scorer.change(&found, &walker.list);
            let (pool, mut score) = (&mut pools[step], weight + change);
            if score + least_bound > pool.cut || (self.scorer.only_advances() && change >= 0.0) {
                continue;
            }
            let mut ahead = walker.estimate(Some(&found))?.ahead;
            if let (Some(aim), Some(potential)) = (self.aim, &self.space.bounds.to_goal) {
                ahead = ahead.max(potential.for_aim(
                    aim,
                    &walker.prepared.to_goal,
                    Some((&found, &walker.list)),
                    walker.turn_after(Some(&found)),
                ));
            }
            score += style.bound * ahead as f32;
            if score <= pool.cut && style.asymmetry > 0.0 {
                score += style.asymmetry * walker.asymmetry(&found) as f32;
            }
            let most = useless - depth as i32 - 2;
            if score <= pool.cut && ahead <= most {
                let key = walker.key(Some(&found));
                let hash = key.scrambled();
                if recent.is_new(hash ^ u64::from(depth)) && walker.race_bound(&found, 0..=most) <= most {
                    pool.offer(Candidate {
                        key,
                        score,
                        hash: rules::mix(hash ^ self.salt) as u32,
                        parent: index as u32,
                        depth: depth + 1,
                    });
                }
            }
        }
        Ok(())
    }

    /// Offers the way to `near`, and on from there by the way to `far` run backward.
    fn offer(&self, near: u32, far: u32) -> Result<(), Halt> {
        let to_root = |index: u32| {
            std::iter::successors(self.kept.get(index as usize), |kept| self.kept.get(kept.1 as usize))
                .map(|kept| kept.0)
        };
        let mut chain: Vec<_> = to_root(near).map(Waypoint::Near).collect();
        chain.reverse();
        chain.extend(to_root(far).skip(1).map(Waypoint::Far));
        // A replay is slow where positions have many moves.
        if self.space.session.best_length().is_some_and(|best| best < chain.len()) {
            return Ok(());
        }
        self.space.session.offer_in_time(&trace::line(self.space, &chain[1..])?)?;
        self.space.session.tick(0)
    }
}
