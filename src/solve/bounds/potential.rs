//! A lower bound from each piece by itself: a move moves one piece, so it fills one cell at most, and brings
//! one piece one move nearer at most.

use super::NEVER;
use crate::Problem;
use crate::session::{Halt, Session};
use rules::fast::{FastMove, MoveList};
use rules::{Cell, Pattern, Piece, Player, UNREACHABLE, Wanted, limits};

/// More aims than this are bounded together, by what they have in common.
const MAX_AIMS: usize = 8;
/// Stands for the moves of any player.
const ANYONE: usize = limits::PLAYERS;
/// The moves of a piece that cannot arrive: more than those of all the others together.
const STRANDED: i32 = (limits::CELLS * limits::CELLS) as i32;
const _: () = assert!(STRANDED * (limits::PLAYERS as i32) < NEVER / 2);

#[derive(Clone, Copy, Default)]
struct Share {
    /// 1 where the piece fills a wanted cell.
    fills: i32,
    /// The fewest moves to a cell where the piece may end.
    moves: i32,
}

/// The pieces of one symbol; with a lenient goal, all pieces.
#[derive(Clone, Copy, Default)]
struct Group {
    unfilled: i32,
    moves: i32,
    mover: usize,
}

impl Group {
    #[inline]
    fn needs(&self) -> i32 {
        self.unfilled.max(self.moves)
    }
}

struct Aim {
    /// By piece and cell.
    shares: Vec<Share>,
    /// As they are on an empty board.
    groups: Vec<Group>,
}

pub struct Potential {
    aims: Vec<Aim>,
    group_of: Vec<usize>,
    cells: usize,
    turns: usize,
    backward: bool,
}

/// A potential's sums for one position.
#[derive(Default)]
pub struct Tally {
    groups: Vec<Group>,
    /// For each aim, the moves that each player needs, and their sum.
    needs: Vec<([i32; ANYONE + 1], i32)>,
}

impl Potential {
    /// Bounds the moves to one of `aims`; with `backward`, the moves from one of them.
    pub fn new(
        problem: &Problem,
        aims: &[Pattern],
        is_lenient: bool,
        backward: bool,
        session: &Session,
    ) -> Result<Self, Halt> {
        let variant = &problem.game.variant;
        let slot = |piece| problem.live.iter().position(|&live| live == piece).filter(|_| !is_lenient).unwrap_or(0);
        let mut this = Self {
            aims: Vec::new(),
            group_of: variant.all_pieces().map(slot).collect(),
            cells: problem.cells(),
            turns: problem.turns(),
            backward,
        };
        for patterns in aims.chunks(if aims.len() <= MAX_AIMS { 1 } else { aims.len() }) {
            let shares = vec![Share::default(); variant.pieces.len() * problem.cells()];
            let mut aim = Aim { shares, groups: vec![Group::default(); problem.live.len().max(1)] };
            for &piece in &problem.live {
                session.tick(1)?;
                this.add_piece(&mut aim, problem, patterns, piece, is_lenient);
            }
            this.aims.push(aim);
        }
        Ok(this)
    }

    fn add_piece(&self, aim: &mut Aim, problem: &Problem, patterns: &[Pattern], piece: Piece, is_lenient: bool) {
        let (variant, held) = (&problem.game.variant, problem.game.start.count(piece));
        let shares = &mut aim.shares[piece.index() * self.cells..][..self.cells];
        let (mut least_wanted, mut may_end) = (usize::MAX, vec![false; self.cells]);
        for pattern in patterns {
            let wanted = || {
                pattern
                    .pieces()
                    .filter(|&(cell, wanted)| if is_lenient { !problem.is_fixed(cell) } else { wanted == piece })
            };
            least_wanted = least_wanted.min(wanted().count());
            for (cell, _) in
                wanted().filter(|&(_, wanted)| wanted == piece || variant.owner(wanted) != variant.owner(piece))
            {
                (shares[cell.index()].fills, may_end[cell.index()]) = (1, true);
            }
            if wanted().count() < held {
                may_end.iter_mut().zip(&pattern.0).for_each(|(may, &wanted)| *may |= wanted == Wanted::Anything);
            }
        }
        let mover = variant.owner(piece).filter(|_| !is_lenient).map_or(ANYONE, Player::index);
        aim.groups[self.group_of[piece.index()]] = Group { unfilled: least_wanted as i32, moves: 0, mover };
        // A piece that can be captured need not go anywhere.
        if !is_lenient && !problem.is_capturable(piece) {
            let ends = variant.board.cells().filter(|&cell| may_end[cell.index()] && !problem.is_fixed(cell));
            let moves = problem.lone_moves(piece, ends, !self.backward);
            for (share, moves) in shares.iter_mut().zip(moves) {
                share.moves = if moves == UNREACHABLE { STRANDED } else { moves.into() };
            }
        }
    }

    #[inline]
    pub fn prepare(&self, pieces: impl Iterator<Item = (Cell, Piece)> + Clone, tally: &mut Tally) {
        tally.groups.clear();
        tally.needs.clear();
        for aim in &self.aims {
            let first = tally.groups.len();
            tally.groups.extend_from_slice(&aim.groups);
            let groups = &mut tally.groups[first..];
            for (cell, piece) in pieces.clone() {
                let (share, group) =
                    (aim.shares[piece.index() * self.cells + cell.index()], &mut groups[self.group_of[piece.index()]]);
                group.unfilled -= share.fills;
                group.moves += share.moves;
            }
            let mut needs = [0; ANYONE + 1];
            groups.iter().for_each(|group| needs[group.mover] += group.needs());
            tally.needs.push((needs, needs.iter().sum()));
        }
    }

    /// The bound after a move from the tallied position, or for that position itself. `to_move` is as it is then.
    #[inline]
    pub fn after(&self, tally: &Tally, made: Option<(&FastMove, &MoveList)>, to_move: Option<Player>) -> i32 {
        (0..self.aims.len()).map(|aim| self.for_aim(aim, tally, made, to_move)).min().unwrap_or(NEVER)
    }

    pub fn aims(&self) -> usize {
        self.aims.len()
    }

    #[inline]
    pub fn for_aim(
        &self,
        index: usize,
        tally: &Tally,
        made: Option<(&FastMove, &MoveList)>,
        to_move: Option<Player>,
    ) -> i32 {
        let (aim, (needs, total)) = (&self.aims[index], &tally.needs[index]);
        let (mut mover, mut change) = (ANYONE, 0);
        if let Some((found, list)) = made
            && let Some((piece, from, to)) = found.travel()
        {
            let share = |cell: Cell, piece: Piece| aim.shares[piece.index() * self.cells + cell.index()];
            let slot = self.group_of[piece.index()];
            let (before, from, to) =
                (tally.groups[index * aim.groups.len() + slot], share(from, piece), share(to, piece));
            let mut unfilled = before.unfilled + from.fills - to.fills;
            if list.changes_material(found) {
                // Captures from other groups can only raise the bound, so leaving them out is safe.
                let own = list.captures(found).iter().filter(|(_, captured)| self.group_of[captured.index()] == slot);
                unfilled += own.map(|&(cell, captured)| share(cell, captured).fills).sum::<i32>();
            }
            (mover, change) = (before.mover, unfilled.max(before.moves - from.moves + to.moves) - before.needs());
        }
        let mut bound = total + change;
        if bound >= STRANDED {
            return NEVER;
        }
        if let Some(to_move) = to_move.filter(|_| self.turns > 1) {
            for (player, &own) in needs[..self.turns].iter().enumerate() {
                let own = own + if player == mover { change } else { 0 };
                // The plies before the player's next move, or since its last one.
                let wait = if self.backward {
                    to_move.index() + self.turns - 1 - player
                } else {
                    player + self.turns - to_move.index()
                };
                let wait = if wait >= self.turns { wait - self.turns } else { wait };
                bound = bound.max((own - 1) * self.turns as i32 + wait as i32 + 1);
            }
        }
        bound
    }
}
