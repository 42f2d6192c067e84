//! Breadth-first search that keeps only the layers in which a position can come up again.

use std::collections::BinaryHeap;

use super::{Census, Scope};
use crate::layer::{Growing, Item, Layer, Sink};
use crate::session::{Halt, Session};
use rules::{Position, mix};

/// Positions between looks at the clock. A script can make each one slow.
const BATCH: [usize; 2] = [256, 4];

/// Which earlier layers a move can lead back to.
#[derive(Clone, Copy, PartialEq)]
pub enum Recurrence {
    /// Each move changes the number of pieces by one.
    Never,
    /// Each move can be undone by one, so only its own layer and the one before.
    Nearby,
    Anywhere,
}

pub struct Sweep<'a, 'c> {
    pub session: &'a Session<'a>,
    pub scope: Scope,
    pub census: &'c mut Census,
}

impl<'a> Sweep<'a, '_> {
    /// Each thread gets an `expander` of its own. Returns the positions that were kept.
    pub fn run<T: Item, E>(
        &mut self,
        mut layer: Layer<'a, T>,
        recurrence: Recurrence,
        expander: impl Fn() -> E + Sync + Copy,
        mut position: impl FnMut(T) -> Position,
    ) -> Result<Vec<Layer<'a, T>>, Halt>
    where
        E: FnMut(T, &mut Sink<T>) -> Result<(), Halt>,
    {
        let mut earlier: Vec<Layer<T>> = Vec::new();
        while self.enter(&layer, &mut position) {
            let mut next = self.children(&layer, expander)?;
            if recurrence != Recurrence::Never {
                earlier.push(layer);
            }
            for known in &earlier {
                next.remove_all_of(known, self.session);
                self.session.tick(0)?;
            }
            if recurrence == Recurrence::Nearby {
                earlier.drain(..earlier.len() - 1);
            }
            // Merging those of a like size leaves few to look through.
            while matches!(&earlier[..], [.., older, newer] if older.len() <= 2 * newer.len())
                && let (Some(newer), Some(older)) = (earlier.pop(), earlier.last_mut())
            {
                older.absorb(newer, self.session)?;
            }
            layer = next;
        }
        Ok(earlier)
    }

    pub fn children<T: Item, E>(
        &self,
        parents: &Layer<T>,
        expander: impl Fn() -> E + Sync,
    ) -> Result<Layer<'a, T>, Halt>
    where
        E: FnMut(T, &mut Sink<T>) -> Result<(), Halt>,
    {
        let session = self.session;
        let growing = Growing::new(session);
        growing.fill(parents, f64::INFINITY, || {
            let mut expand = expander();
            move |items: &[T], sink: &mut Sink<T>| {
                for batch in items.chunks(BATCH[usize::from(session.game.has_scripts())]) {
                    batch.iter().try_for_each(|&item| expand(item, sink))?;
                    session.tick(batch.len())?;
                }
                Ok(())
            }
        })?;
        growing.finish()
    }

    /// Counts the next layer. Returns whether to go on.
    pub fn enter<T: Item>(&mut self, layer: &Layer<T>, position: impl FnMut(T) -> Position) -> bool {
        if layer.len() == 0 {
            self.census.is_complete = true;
            return false;
        }
        let distance = self.census.counts.len();
        self.census.counts.push(layer.len());
        self.census.farthest = self.examples(layer).map(position).collect();
        self.session.update(|report| report.lower_bound = distance);
        distance < self.scope.last_distance
    }

    /// A random choice in a random order, which only the seed decides.
    fn examples<T: Item>(&self, layer: &Layer<T>) -> impl Iterator<Item = T> {
        let (salt, mut chosen) = (mix(self.scope.seed), BinaryHeap::new());
        for drawn in layer.items().map(|item| (mix(item.hash() ^ salt), item)) {
            if chosen.len() < self.scope.examples {
                chosen.push(drawn);
            } else if let Some(mut worst) = chosen.peek_mut().filter(|worst| drawn < **worst) {
                *worst = drawn;
            }
        }
        chosen.into_sorted_vec().into_iter().map(|(_, item)| item)
    }
}
