//! The search from one end: its hops, and its pagoda functions.

use super::estimator::Estimator;
use super::pattern::LOST;
use super::puzzle::{Cells, Pegs, cells_of};
use super::walk::{Heading, Walk};
use super::word::{ByteMap, Entry, STOPPED, Word};
use crate::bounds::Pagoda;
use crate::layer::Sink;
use crate::session::{Halt, Session};

pub const LANES: usize = 32;
/// The children of so many entries are looked up together, so that their cache misses overlap.
const BATCH: usize = 128;

/// By how much a board outweighs the other end, for each pagoda function.
type Slack = [i16; LANES];

#[inline]
fn add(slack: Slack, more: &Slack) -> Slack {
    std::array::from_fn(|lane| slack[lane].wrapping_add(more[lane]))
}

#[inline]
fn is_short(slack: &Slack) -> bool {
    slack.iter().fold(0, |signs, lane| signs | lane) < 0
}

pub struct Side<W> {
    pub walk: Walk<W>,
    pub roots: Vec<Cells>,
    heading: Heading,
    pub pagodas: Vec<Pagoda>,
    slack_when_empty: Slack,
    weights: ByteMap<Slack>,
    /// What each step adds.
    changes: Vec<Slack>,
}

impl<W: Word> Side<W> {
    pub fn new(pegs: &Pegs, heading: Heading, maps: &[Vec<u8>], roots: Vec<Cells>) -> Self {
        let walk = Walk::new(pegs, heading, maps);
        Self {
            changes: vec![[0; LANES]; walk.steps.len()],
            walk,
            roots,
            heading,
            pagodas: Vec::new(),
            slack_when_empty: [0; LANES],
            weights: ByteMap::new(0, [0; LANES], |slack, _| slack),
        }
    }

    pub fn set_pagodas(&mut self, cells: usize, pagodas: Vec<Pagoda>) {
        let lanes = |value: &dyn Fn(&Pagoda) -> i16| -> Slack {
            std::array::from_fn(|lane| pagodas.get(lane).map_or(0, value))
        };
        let weight = |pagoda: &Pagoda, cells: W| {
            cells_of(cells.into()).map(|cell| pagoda.weights[usize::from(cell)]).sum::<i16>()
        };
        let by_cell: Vec<_> = (0..cells).map(|cell| lanes(&|pagoda| pagoda.weights[cell])).collect();
        self.slack_when_empty = lanes(&|pagoda| -pagoda.goal);
        self.weights = ByteMap::new(cells, [0; LANES], |slack, cell| add(slack, &by_cell[cell]));
        let steps = self.walk.steps.iter();
        self.changes = steps
            .map(|step| lanes(&|pagoda| weight(pagoda, step.flips ^ step.held) - weight(pagoda, step.held)))
            .collect();
        self.pagodas = pagodas;
    }

    /// Adds the children of one board's entries that no pagoda function refutes.
    #[inline]
    pub fn add_children(&self, entries: &[Entry<W>], children: &mut Vec<Entry<W>>) {
        let (board, cost) = (entries[0].board(), entries[0].cost());
        let slack = self.weights.fold(board, self.slack_when_empty, add);
        let mut add_child = |number: usize, cost| {
            if !is_short(&add(slack, &self.changes[number])) {
                let step = &self.walk.steps[number];
                let board = board ^ step.flips;
                children.push(Entry::new(board, cost, self.walk.if_onward(board, step.ends)));
            }
        };
        if entries[0].is_passing() {
            for entry in entries {
                self.walk.each_step_from(board, entry.cell(), |number| add_child(number, cost));
            }
            return;
        }
        let mut moving = W::default();
        for entry in entries.iter().filter(|entry| entry.cell() != STOPPED) {
            moving = moving | W::from(1) << entry.cell().into();
        }
        self.walk
            .each_step(board, |number| add_child(number, cost + u8::from(!moving.has(self.walk.steps[number].begins))));
    }

    /// Gives the sink those children of a layer's shard that may be on a solution of at most `limit` moves, by a quick
    /// look at the tables. Returns whether a higher limit would give more.
    pub fn expand(
        &self,
        entries: &[Entry<W>],
        estimator: &Estimator,
        limit: u8,
        sink: &mut Sink<Entry<W>>,
        session: &Session,
    ) -> Result<bool, Halt> {
        let (mut children, mut boards, mut is_limited) = (Vec::new(), Vec::new(), false);
        let mut parents = entries.chunk_by(Entry::is_same_board).peekable();
        while parents.peek().is_some() {
            let mut count = 0;
            for entries in parents.by_ref().take(BATCH) {
                self.add_children(entries, &mut children);
                count += 1;
            }
            boards.clear();
            boards.extend(children.iter().map(|child| child.board()));
            for (child, moves) in children.drain(..).zip(estimator.of_all(1, &boards)) {
                let left = moves[self.heading as usize];
                if child.least_length(left) <= limit.into() {
                    sink.push(self.walk.entry(child.board(), child.cost(), child.cell()))?;
                } else {
                    is_limited |= left < LOST.into();
                }
            }
            session.tick(count)?;
        }
        Ok(is_limited)
    }
}
