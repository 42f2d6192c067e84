//! The exact search's tables, to and from a file.

use super::seen::{Entry, SHARDS, Seen};
use super::{End, Exact, Layer};
use crate::session::{Halt, Lease};
use crate::state::{Reader, StateError, Writer};

impl<const WORDS: usize> Exact<'_, WORDS> {
    pub fn write(&self, writer: &mut Writer) -> Result<(), StateError> {
        writer.value(self.length)?;
        writer.list(&self.growing)?;
        writer.value(self.depth)?;
        writer.list(&self.round_ends)?;
        writer.value(self.seconds)?;
        writer.value(self.stride)?;
        writer.value(self.stored_before_round)?;
        self.ends.iter().try_for_each(|end| end.write(writer))
    }

    /// In place of what it has. The bounds must be those that it was written with.
    pub fn read(&mut self, reader: &mut Reader) -> Result<(), Halt> {
        self.length = reader.value()?;
        self.growing = reader.value()?;
        self.depth = reader.value()?;
        self.round_ends = reader.value()?;
        self.seconds = reader.value()?;
        self.stride = reader.value()?;
        self.stored_before_round = reader.value()?;
        self.lease = self.space.session.lease();
        for end in &mut self.ends {
            *end = End::read(reader, self.space.batch(), &self.lease)?;
        }
        Ok(())
    }
}

impl<const WORDS: usize> End<WORDS> {
    fn write(&self, writer: &mut Writer) -> Result<(), StateError> {
        writer.value(self.reach)?;
        writer.value(self.earlier_reach)?;
        for number in 0..SHARDS {
            let shard = self.seen.shard(number as u8);
            writer.value(shard.len())?;
            for Entry { key, depth, parent_shard } in shard.entries() {
                writer.value(key)?;
                writer.value(depth)?;
                writer.value(parent_shard)?;
            }
        }
        writer.value(self.layers.len())?;
        for batches in self.layers.iter().flat_map(|layer| [&layer.fresh, &layer.waiting, &layer.still_waiting]) {
            writer.value(batches.0.iter().map(Vec::len).sum::<usize>())?;
            batches.0.iter().flatten().try_for_each(|&key| writer.value(key))?;
        }
        Ok(())
    }

    fn read(reader: &mut Reader, batch: usize, lease: &Lease) -> Result<Self, Halt> {
        let mut this =
            Self { reach: reader.value()?, earlier_reach: reader.value()?, seen: Seen::default(), layers: Vec::new() };
        for number in 0..SHARDS {
            let (mut shard, count) = (this.seen.shard(number as u8), reader.value()?);
            shard.reserve(count, lease)?;
            for _ in 0..count {
                let entry = Entry { key: reader.value()?, depth: reader.value()?, parent_shard: reader.value()? };
                shard.insert(entry, { entry.key }.scrambled());
            }
        }
        for _ in 0..reader.value::<usize>()? {
            let mut layer = Layer::default();
            for batches in [&mut layer.fresh, &mut layer.waiting, &mut layer.still_waiting] {
                for _ in 0..reader.value::<usize>()? {
                    batches.push(reader.value()?, batch, lease)?;
                }
            }
            this.layers.push(layer);
        }
        Ok(this)
    }
}
