//! The exact search's memory: each position's depth, in a hash table that threads fill shard by shard.
//!
//! All of it is held in small pages of one size, so that growing never needs twice the memory or leaves holes.

use parking_lot::{Mutex, MutexGuard};

use crate::Key;
use crate::session::{Halt, Lease};

pub const SHARDS: usize = 256;
const PAGE: usize = 1024;
const VACANT: u16 = u16::MAX;

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub struct Entry<const WORDS: usize> {
    pub key: Key<WORDS>,
    pub depth: u16,
    /// Enough to find the parent again, at a 256th of the search's cost.
    pub parent_shard: u8,
}

#[inline]
pub fn shard_of(hash: u64) -> u8 {
    hash as u8
}

#[derive(Default)]
pub struct Shard<const WORDS: usize> {
    pages: Vec<Box<[Entry<WORDS>]>>,
    slots: usize,
    len: usize,
}

impl<const WORDS: usize> Shard<WORDS> {
    #[inline]
    fn home(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.slots as u128) >> 64) as usize
    }

    /// The slot that holds the key, or the vacant one where it belongs.
    #[inline]
    fn slot(&mut self, key: Key<WORDS>, hash: u64) -> &mut Entry<WORDS> {
        let mut slot = self.home(hash);
        loop {
            let entry = self.pages[slot / PAGE][slot % PAGE];
            if entry.depth == VACANT || { entry.key } == key {
                return &mut self.pages[slot / PAGE][slot % PAGE];
            }
            slot = if slot + 1 == self.slots { 0 } else { slot + 1 };
        }
    }

    /// Reads where the hashes belong, all at once, so that their cache misses overlap.
    #[inline]
    pub fn warm(&self, hashes: impl Iterator<Item = u64>) {
        if self.slots > 0 {
            let depths = hashes.map(|hash| self.home(hash)).map(|slot| self.pages[slot / PAGE][slot % PAGE].depth);
            std::hint::black_box(depths.fold(0, |all, depth| all ^ depth));
        }
    }

    #[inline]
    pub fn get(&mut self, key: Key<WORDS>, hash: u64) -> Option<Entry<WORDS>> {
        (self.slots > 0).then(|| *self.slot(key, hash)).filter(|entry| entry.depth != VACANT)
    }

    /// Whether the position is new, or nearer than it was. There must be room: see [`Self::reserve`].
    #[inline]
    pub fn insert(&mut self, entry: Entry<WORDS>, hash: u64) -> bool {
        let slot = self.slot(entry.key, hash);
        let depth = slot.depth;
        if entry.depth < depth {
            *slot = entry;
        }
        self.len += usize::from(depth == VACANT);
        entry.depth < depth
    }

    pub fn reserve(&mut self, more: usize, lease: &Lease) -> Result<(), Halt> {
        if (self.len + more) * 4 < self.slots * 3 {
            return Ok(());
        }
        let wanted = 2 * (self.len + more) + 2;
        let slots = if wanted < PAGE { wanted.next_power_of_two() } else { wanted.next_multiple_of(PAGE) };
        lease.take(slots * size_of::<Entry<WORDS>>())?;
        let page = |_| vec![Entry { key: Key::ZERO, depth: VACANT, parent_shard: 0 }; slots.min(PAGE)].into();
        let old = std::mem::replace(self, Self { pages: (0..slots.div_ceil(PAGE)).map(page).collect(), slots, len: 0 });
        for entry in old.entries() {
            self.insert(entry, { entry.key }.scrambled());
        }
        lease.give_back(old.slots * size_of::<Entry<WORDS>>());
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry<WORDS>> + '_ {
        self.pages.iter().flatten().copied().filter(|entry| entry.depth != VACANT)
    }
}

pub struct Seen<const WORDS: usize>(Vec<Mutex<Shard<WORDS>>>);

impl<const WORDS: usize> Default for Seen<WORDS> {
    fn default() -> Self {
        Self((0..SHARDS).map(|_| Mutex::default()).collect())
    }
}

impl<const WORDS: usize> Seen<WORDS> {
    pub fn shard(&self, index: u8) -> MutexGuard<'_, Shard<WORDS>> {
        self.0[usize::from(index)].lock()
    }

    pub fn get(&self, key: Key<WORDS>) -> Option<Entry<WORDS>> {
        let hash = key.scrambled();
        self.shard(shard_of(hash)).get(key, hash)
    }

    pub fn keys_at(&self, shard: u8, depth: usize) -> Vec<Key<WORDS>> {
        self.shard(shard).entries().filter(|entry| usize::from(entry.depth) == depth).map(|entry| entry.key).collect()
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|shard| shard.lock().len).sum()
    }
}

/// A list of keys in batches, each a thread's unit of work.
#[derive(Default)]
pub struct Batches<const WORDS: usize>(pub Vec<Vec<Key<WORDS>>>);

impl<const WORDS: usize> Batches<WORDS> {
    pub fn bytes(batch: usize) -> usize {
        batch * size_of::<Key<WORDS>>() + 64
    }

    #[inline]
    pub fn push(&mut self, key: Key<WORDS>, batch: usize, lease: &Lease) -> Result<(), Halt> {
        match self.0.last_mut().filter(|last| last.len() < batch) {
            Some(last) => last.push(key),
            None => {
                lease.take(Self::bytes(batch))?;
                self.0.push(Vec::with_capacity(batch));
                self.0.last_mut().into_iter().for_each(|last| last.push(key));
            }
        }
        Ok(())
    }
}
