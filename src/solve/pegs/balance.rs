//! Looks for the hops of a solution without their order, where each hop is a move.
//!
//! Whatever the order, each cell ends with the start's peg, plus the hops into it, less those from and over it. A cell
//! that ends with too few needs one more hop into it, and one with too many another that empties it. So if no set of
//! so many hops balances every cell, no solution has that length.

use rustc_hash::FxHashSet;

use super::puzzle::{Cells, Demand, Hop, Pegs, cells_of};
use super::weights::Potential;
use crate::session::{Halt, Session};

const MOST_VISITS: usize = 300_000;

pub enum Finding {
    NoSolution,
    Solution(Vec<Hop>),
    /// The balanced sets could not be put in order, or there were too many.
    Undecided,
}

struct Balance<'a> {
    pegs: &'a Pegs<'a>,
    session: &'a Session<'a>,
    demand: Demand,
    /// For each cell, the hops that fill it and those that empty it, each with how far it falls short of the best gain.
    hops: Vec<[Vec<(i64, Hop)>; 2]>,
    counts: Vec<i32>,
    chosen: Vec<Hop>,
    visits: usize,
    is_undecided: bool,
}

/// For solutions of at most `length` hops.
pub fn search(
    pegs: &Pegs,
    demand: Demand,
    potential: &Potential,
    length: usize,
    session: &Session,
) -> Result<Finding, Halt> {
    let hops_where = |cells: fn(Hop) -> Cells, cell: usize| {
        let fitting = pegs.hops.iter().filter(|&&hop| cells(hop) >> cell & 1 == 1);
        let mut hops: Vec<_> = fitting.map(|&hop| (potential.per_hop - potential.gain(hop), hop)).collect();
        hops.sort_unstable();
        hops
    };
    let mut balance = Balance {
        pegs,
        session,
        demand,
        hops: (0..pegs.cells()).map(|cell| [hops_where(Hop::filled, cell), hops_where(Hop::emptied, cell)]).collect(),
        counts: (0..pegs.cells()).map(|cell| (pegs.start >> cell & 1) as i32).collect(),
        chosen: Vec::new(),
        visits: 0,
        is_undecided: false,
    };
    Ok(match balance.extend(length, length as i64 * potential.per_hop - potential.lack(demand))? {
        Some(hops) => Finding::Solution(hops),
        None if balance.is_undecided => Finding::Undecided,
        None => Finding::NoSolution,
    })
}

impl Balance<'_> {
    /// With so many more `hops`, which together may fall short of the best gain by `slack`.
    fn extend(&mut self, hops: usize, slack: i64) -> Result<Option<Vec<Hop>>, Halt> {
        if !self.may_visit()? {
            return Ok(None);
        }
        let (mut fewest, mut lacking) = (None::<&[(i64, Hop)]>, 0);
        for cell in cells_of(self.pegs.open).map(usize::from) {
            let (least, most) = ((self.demand.full >> cell & 1) as i32, (!self.demand.empty >> cell & 1) as i32);
            lacking += (least - self.counts[cell]).max(0) as usize;
            if !(least..=most).contains(&self.counts[cell]) {
                let mending = &self.hops[cell][usize::from(self.counts[cell] > most)];
                let affordable = &mending[..mending.partition_point(|&(cost, _)| cost <= slack)];
                fewest = fewest.filter(|fewest| fewest.len() <= affordable.len()).or(Some(affordable));
            }
        }
        let Some(options) = fewest.map(<[_]>::to_vec) else {
            self.is_undecided = true;
            return self.in_order(self.pegs.start, 0, &mut FxHashSet::default());
        };
        for (cost, hop) in options.into_iter().filter(|_| hops >= lacking.max(1)) {
            self.count(hop, 1);
            self.chosen.push(hop);
            if let Some(solution) = self.extend(hops - 1, slack - cost)? {
                return Ok(Some(solution));
            }
            self.chosen.pop();
            self.count(hop, -1);
        }
        Ok(None)
    }

    fn may_visit(&mut self) -> Result<bool, Halt> {
        self.visits += 1;
        self.is_undecided |= self.visits > MOST_VISITS;
        if self.visits.is_multiple_of(256) {
            self.session.tick(256)?;
        }
        Ok(self.visits <= MOST_VISITS)
    }

    fn count(&mut self, hop: Hop, times: i32) {
        self.counts[usize::from(hop.to)] += times;
        self.counts[usize::from(hop.from)] -= times;
        self.counts[usize::from(hop.over)] -= times;
    }

    /// The chosen hops but for those `made`, which has a bit for each.
    fn in_order(&mut self, board: Cells, made: u128, failed: &mut FxHashSet<u128>) -> Result<Option<Vec<Hop>>, Halt> {
        if made.count_ones() as usize == self.chosen.len() {
            return Ok(Some(Vec::new()));
        } else if !failed.insert(made) || !self.may_visit()? {
            return Ok(None);
        }
        for place in (0..self.chosen.len()).rev().filter(|place| made >> place & 1 == 0) {
            let hop = self.chosen[place];
            if board & hop.cells() == hop.emptied()
                && let Some(mut rest) = self.in_order(board ^ hop.cells(), made | 1 << place, failed)?
            {
                rest.insert(0, hop);
                return Ok(Some(rest));
            }
        }
        Ok(None)
    }
}
