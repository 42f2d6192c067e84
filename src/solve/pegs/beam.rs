//! The search from one end all the way to the other, keeping only the most promising boards of each layer. It proves
//! nothing.

use super::estimator::Moves;
use super::puzzle::cells_of;
use super::tables::Sides;
use super::trail::{Finger, Trail, offer};
use super::walk::Heading;
use super::word::{ByteMap, Entry, STOPPED, Word};
use crate::layer::{Growing, Layer, Sink};
use crate::session::Halt;
use rules::{Cell, Random, mix};

/// The unit of a score.
const MOVE: f64 = 1024.0;
/// In moves, for each cell between a peg and the middle.
const SCATTER: f64 = 0.3;
/// The cut is taken from a sample of about this size.
const SAMPLE: usize = 4096;

/// Lower is better.
struct Scorer {
    /// Outlying pegs are the hard ones to clear; and going backward, outlying holes the hard ones to fill.
    scatter: ByteMap<i32>,
    salt: u64,
    heading: Heading,
}

impl Scorer {
    fn new<W: Word>(sides: &Sides<W>, heading: Heading, random: &mut Random) -> Self {
        let (pegs, board) = (sides.pegs, &sides.pegs.problem.game.variant.board);
        let cells = || cells_of(pegs.open).map(|cell| Cell::new(cell.into()));
        let middle =
            [0, 1].map(|axis| cells().map(|cell| board.point(cell)[axis]).sum::<f64>() / cells().count() as f64);
        let sign = if heading == Heading::Forward { 1.0 } else { -1.0 };
        let weight = sign * MOVE * SCATTER * (0.5 + random.below(100) as f64 / 100.0);
        let add = |sum, cell| sum + (weight * board.apart(Cell::new(cell), middle)) as i32;
        Self { scatter: ByteMap::new(pegs.cells(), 0, add), heading, salt: random.word() }
    }

    fn score<W: Word>(&self, entry: Entry<W>, left: Moves) -> i32 {
        let board = entry.board();
        let moves = i32::from(entry.cost()) + i32::from(left[self.heading as usize]);
        let noise = mix(board.scrambled() ^ self.salt) % (MOVE as u64 / 8);
        let bonus = if entry.cell() == STOPPED { 0 } else { MOVE as i32 / 2 };
        moves * MOVE as i32 - bonus + self.scatter.fold(board, 0, |sum, more| sum + more) + noise as i32
    }

    fn scores<W: Word>(&self, entries: &[Entry<W>], sides: &Sides<W>) -> Vec<i32> {
        let boards: Vec<_> = entries.iter().map(|entry| entry.board()).collect();
        let left = sides.estimator.of_all(sides.estimator.views(), &boards);
        entries.iter().zip(left).map(|(&entry, left)| self.score(entry, left)).collect()
    }

    fn narrow<W: Word>(&self, layer: &mut Layer<Entry<W>>, width: usize, sides: &Sides<W>) {
        if layer.len() <= width {
            return;
        }
        let sample: Vec<_> = layer.items().step_by(layer.len().div_ceil(SAMPLE)).collect();
        let place = sample.len() * width / layer.len();
        let cut = *self.scores(&sample, sides).select_nth_unstable(place).1;
        layer.narrow(sides.session, |_, entries| {
            let mut scores = self.scores(entries, sides).into_iter();
            entries.retain(|_| scores.next() <= Some(cut));
        });
    }
}

/// Looks for a solution that is shorter than the best one, and gives it to the session.
pub fn run<'a, W: Word>(
    sides: &'a Sides<'a, W>,
    heading: Heading,
    width: usize,
    random: &mut Random,
) -> Result<(), Halt> {
    let session = sides.session;
    let limit = session.best_length().map_or(sides.hops(), |best| best - 1) as u8;
    let scorer = Scorer::new(sides, heading, random);
    let mut trails = [Trail::new(sides, Heading::Forward)?, Trail::new(sides, Heading::Backward)?];
    let trail = &mut trails[heading as usize];
    while trail.hops() < sides.hops() && trail.front().len() > 0 {
        let growing = Growing::new(session);
        let expander = || {
            |entries: &[Entry<W>], sink: &mut Sink<_>| {
                sides[heading].expand(entries, &sides.estimator, limit, sink, session).map(drop)
            }
        };
        growing.fill(trail.front(), f64::INFINITY, expander)?;
        let mut layer = growing.finish()?;
        if trail.hops() + 1 < sides.hops() {
            scorer.narrow(&mut layer, width, sides);
        }
        trail.push(layer, sides);
    }
    let mut meetings = Vec::new();
    for (entries, ends) in
        trails[heading as usize].front().shards().iter().zip(trails[heading.opposite() as usize].front().shards())
    {
        let mut ends = Finger(ends);
        meetings.extend(entries.iter().filter_map(|&entry| ends.meeting(entry, heading)));
    }
    meetings.into_iter().min().map_or(Ok(()), |meeting| offer(&trails, meeting, sides))
}
