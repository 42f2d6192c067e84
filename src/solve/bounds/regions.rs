//! A lower bound for games with captures (Merson regions, after Beasley, "The Ins and Outs of Peg Solitaire").
//!
//! No piece can be captured out of a full region by a move that starts elsewhere, because every hop over one of
//! its cells starts or lands in it. So each of several disjoint full regions that must not stay full costs a move.

use crate::Problem;
use rules::fast::{FastMove, MoveList};
use rules::{Cell, Piece, Span, Wanted};

const MAX_SIZE: u32 = 7;
const MAX_REGIONS: usize = 64;
const MAX_STEPS: usize = 200_000;

pub struct Regions {
    /// Smallest first.
    regions: Vec<u128>,
    /// The most pieces that a solved position has.
    most_left: Option<usize>,
    /// The most pieces that one move captures.
    most_captured: usize,
}

#[derive(Default)]
pub struct RegionState {
    held: u128,
    /// The fixed ones too.
    pieces: usize,
    /// The regions that can be full after one move.
    nearly_full: Vec<u128>,
}

fn bit(cell: Cell) -> u128 {
    1u128.unbounded_shl(cell.index() as u32)
}

impl Regions {
    pub fn new(problem: &Problem) -> Option<Self> {
        let jumps: Vec<_> =
            problem.live.iter().flat_map(|&piece| problem.jumps(piece)).filter(|jump| jump.captures()).collect();
        let per_move = |jump: &&rules::Jump| match jump.span {
            _ if problem.chains(jump) => problem.cells(),
            Span::UpTo(most) => most,
            Span::Mirror | Span::Flying => 1,
        };
        let most_captured = jumps.iter().map(per_move).max()?;
        let room = |aim: &rules::Pattern| aim.0.iter().filter(|&&wanted| wanted != Wanted::Empty).count();
        let most_left = problem.pieces_left().or_else(|| problem.aims.as_ref()?.iter().map(room).max());
        let mut regions = if problem.cells() <= 128 { closed_regions(problem) } else { Vec::new() };
        regions.retain(|&region| match (problem.pieces_left(), &problem.aims) {
            (Some(left), _) => region.count_ones() as usize > left,
            (_, Some(aims)) => aims
                .iter()
                .all(|aim| aim.0.iter().enumerate().any(|(i, &w)| w == Wanted::Empty && region >> i & 1 == 1)),
            _ => false,
        });
        regions.truncate(MAX_REGIONS);
        Some(Self { regions, most_left, most_captured })
    }

    #[inline]
    pub fn prepare(&self, live: impl Iterator<Item = (Cell, Piece)>, pieces: usize, state: &mut RegionState) {
        (state.held, state.pieces) = (live.fold(0, |held, (cell, _)| held | bit(cell)), pieces);
        let lacks_one_at_most = |region: &&u128| (*region & !state.held) & (*region & !state.held).wrapping_sub(1) == 0;
        state.nearly_full.clear();
        state.nearly_full.extend(self.regions.iter().filter(lacks_one_at_most));
    }

    #[inline]
    pub fn after(&self, state: &RegionState, made: Option<(&FastMove, &MoveList)>) -> i32 {
        let (mut held, mut pieces) = (state.held, state.pieces);
        if let Some((found, list)) = made
            && let Some((_, from, to)) = found.travel()
        {
            held = list.captures(found).iter().fold(held & !bit(from), |held, &(cell, _)| held & !bit(cell)) | bit(to);
            pieces -= list.captures(found).len();
        }
        let mut full = 0;
        for &region in &state.nearly_full {
            let is_full = held & region == region;
            full += i32::from(is_full);
            held &= if is_full { !region } else { u128::MAX };
        }
        full.max(self.most_left.map_or(0, |left| {
            if pieces <= left + self.most_captured {
                usize::from(pieces > left)
            } else {
                (pieces - left).div_ceil(self.most_captured)
            }
        }) as i32)
    }
}

/// The small regions that no capture reaches from outside, none holding another.
pub fn closed_regions(problem: &Problem) -> Vec<u128> {
    let board = &problem.game.variant.board;
    // For each cell, the two ends of each capturing hop over it.
    let mut threats = vec![Vec::new(); board.len()];
    let rules: rustc_hash::FxHashSet<_> = problem.live.iter().flat_map(|&piece| problem.rules(piece)).collect();
    for rule in rules.into_iter().filter(|rule| rule.captures_by_hops()) {
        for from in board.cells() {
            problem.each_possible(rule, from, |passed, to| {
                passed.iter().for_each(|cell| threats[cell.index()].push(bit(from) | bit(to)))
            });
        }
    }
    for ends in &mut threats {
        ends.sort_unstable();
        ends.dedup();
    }
    let (mut found, mut steps) = (Vec::<u128>::new(), 0);
    let mut layer: Vec<u128> = board.cells().map(bit).collect();
    for _ in 0..MAX_SIZE {
        let mut next = Vec::new();
        for region in layer {
            steps += 1;
            if steps > MAX_STEPS || found.iter().any(|&known| known & !region == 0) {
                continue;
            }
            let members = (0..board.len()).filter(|&index| region >> index & 1 == 1);
            match members.flat_map(|index| &threats[index]).find(|&&ends| ends & region == 0) {
                None => found.push(region),
                Some(&ends) => next.extend([region | ends & ends.wrapping_neg(), region | ends & (ends - 1)]),
            }
        }
        next.sort_unstable();
        next.dedup();
        layer = next;
    }
    found
}
