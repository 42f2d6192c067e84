//! Whether a puzzle can still be done on par, or at all; and if not, which move lost it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use budget::Clock;
use rules::{NodeId, OpenChain, Playthrough, Position, RulesError};
use solve::{Report, Request, solve};

const SECONDS_EACH: f64 = 10.0;
const MEMORY: usize = 1 << 30;

/// What a puzzler hopes to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Par(usize),
    AnySolution,
}

/// What is known of an [`Aim`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prospect {
    BeingChecked,
    /// A solution was found.
    Reachable,
    /// Proved, from the move after `before` on. Unless `is_first`, an earlier move may have lost it too.
    Lost {
        before: NodeId,
        is_first: bool,
    },
    /// Proved, from the start.
    NeverReachable,
    Unknown,
}

/// `nodes` has the start, and then each move of the line.
pub fn prospect(
    line: &Playthrough,
    nodes: &[NodeId],
    aim: Aim,
    threads: usize,
    stop: &AtomicBool,
) -> Result<Prospect, RulesError> {
    Checker { line, aim, threads, stop }.prospect(nodes)
}

/// A line of play, and the aim that it is held against.
struct Checker<'a> {
    line: &'a Playthrough,
    aim: Aim,
    threads: usize,
    stop: &'a AtomicBool,
}

impl Checker<'_> {
    /// After the first `plies` moves. `None` if the time ran out.
    fn is_reachable(&self, plies: usize) -> Result<Option<bool>, RulesError> {
        let left = match self.aim {
            Aim::Par(par) if par < plies => return Ok(Some(false)),
            Aim::Par(par) => par - plies,
            Aim::AnySolution => usize::MAX,
        };
        let mut starts = Vec::from_iter(self.line.positions().nth(plies).cloned());
        if plies == self.line.played().len() && self.aim != Aim::AnySolution {
            let sequels = OpenChain::sequels(self.line);
            starts.extend(sequels.iter().map(|sequel| self.line.game().after(self.line.position(), sequel)));
        }
        for start in &starts {
            match self.is_solved_within(left, start)? {
                Some(false) => {}
                answer => return Ok(answer),
            }
        }
        Ok(Some(false))
    }

    fn is_solved_within(&self, left: usize, position: &Position) -> Result<Option<bool>, RulesError> {
        if self.stop.load(Relaxed) {
            return Ok(None);
        }
        let answer = |report: &Report| match report.length() {
            Some(length) if length <= left => Some(true),
            _ if report.impossible.is_some() || report.lower_bound > left => Some(false),
            _ => None,
        };
        let is_over = Arc::<AtomicBool>::default();
        let usual = Request::new(Clock::wall(SECONDS_EACH).cancelled_by(&is_over));
        let request = Request { threads: self.threads, memory: usual.memory.min(MEMORY), ..usual };
        let watch =
            |report: &Report| _ = is_over.fetch_or(self.stop.load(Relaxed) || answer(report).is_some(), Relaxed);
        Ok(answer(&solve(&self.line.game().starting_from(position), &request, &watch)?))
    }

    /// What is lost stays lost, so the move is found by halving.
    fn prospect(&self, nodes: &[NodeId]) -> Result<Prospect, RulesError> {
        let mut lost = self.line.played().len();
        match self.is_reachable(lost)? {
            Some(true) => return Ok(Prospect::Reachable),
            None => return Ok(Prospect::Unknown),
            Some(false) => {}
        }
        let (mut earliest, mut is_first) = (0, false);
        while earliest < lost {
            let middle = (earliest + lost) / 2;
            match self.is_reachable(middle)? {
                Some(false) => lost = middle,
                answer => {
                    earliest = middle + 1;
                    is_first = answer.is_some();
                }
            }
        }
        Ok(lost.checked_sub(1).map_or(Prospect::NeverReachable, |ply| Prospect::Lost { before: nodes[ply], is_first }))
    }
}
