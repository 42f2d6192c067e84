//! The transposition table. Threads share it without locks: a slot that was torn fails its check (Hyatt and Mann,
//! 2002).

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rules::Cell;

const GENERATIONS: u64 = 1 << 14;

#[derive(Clone, Copy, PartialEq)]
pub enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub score: f64,
    /// `None` if the score does not hold for this search. The move is still worth trying first.
    pub bound: Option<Bound>,
    /// It is from this very search and history, as a proof needs.
    pub is_exact_match: bool,
    pub depth: usize,
    /// The ends of the best move.
    pub best: (Cell, Cell),
}

#[derive(Default)]
struct Slot {
    /// The position's hash, exclusive or the other two.
    check: AtomicU64,
    score: AtomicU64,
    /// From the lowest bit: 8 of depth, 2 of bound, 10 for each cell, 14 of generation and 20 of history.
    packed: AtomicU64,
}

#[derive(Default)]
pub struct Table {
    slots: Vec<Slot>,
    generation: u64,
    /// The scores of this generation and the later ones come from one evaluation.
    oldest_comparable: u64,
}

impl Table {
    /// Each search has its own repetitions, so older entries prove nothing.
    pub fn begin_search(&mut self, slots: usize, has_same_evaluation: bool) {
        self.generation = (self.generation + 1) % GENERATIONS;
        if !has_same_evaluation || self.generation == 0 {
            self.oldest_comparable = self.generation;
        }
        if slots > self.slots.len() || self.generation == 0 {
            self.slots = std::iter::repeat_with(Slot::default).take(slots.next_power_of_two()).collect();
        }
    }

    #[inline]
    fn slot(&self, hash: u64) -> &Slot {
        &self.slots[hash as usize & (self.slots.len() - 1)]
    }

    #[inline]
    fn stamp(&self, history: u64) -> u64 {
        history >> 44 << 14 | self.generation
    }

    #[inline]
    pub fn get(&self, hash: u64, history: u64) -> Option<Entry> {
        let slot = self.slot(hash);
        let (score, packed) = (slot.score.load(Relaxed), slot.packed.load(Relaxed));
        if slot.check.load(Relaxed) ^ score ^ packed != hash {
            return None;
        }
        let cell = |shift: u32| Cell::new((packed >> shift & 1023) as usize);
        let bound = [None, Some(Bound::Lower), Some(Bound::Upper), Some(Bound::Exact)][(packed >> 8 & 3) as usize];
        Some(Entry {
            score: f64::from_bits(score),
            bound: bound.filter(|_| (packed >> 30) % GENERATIONS >= self.oldest_comparable),
            is_exact_match: packed >> 30 == self.stamp(history),
            depth: (packed & 255) as usize,
            best: (cell(10), cell(20)),
        })
    }

    #[inline]
    pub fn put(&self, hash: u64, history: u64, entry: Entry) {
        let slot = self.slot(hash);
        let old = slot.packed.load(Relaxed);
        let is_current = (old >> 30) % GENERATIONS == self.generation;
        if is_current && (old & 255) as usize > entry.depth + 2 {
            return;
        }
        let cells = (entry.best.0.index() << 10 | entry.best.1.index() << 20) as u64;
        let bound = entry.bound.map_or(0, |bound| bound as u64);
        let packed = entry.depth as u64 | bound << 8 | cells | self.stamp(history) << 30;
        let score = entry.score.to_bits();
        slot.check.store(hash ^ score ^ packed, Relaxed);
        slot.score.store(score, Relaxed);
        slot.packed.store(packed, Relaxed);
    }
}
