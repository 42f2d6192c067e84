//! Shows that a win of a decided game's table survives the draws that the table leaves out.
//!
//! The winner tries the moves that win soon enough by the table, and the loser tries all, through the rules themselves.

use rustc_hash::FxHashMap;

use super::{DecideError, Decision};
use crate::contest::{LineId, Lines};
use budget::Control;
use rules::{History, Move, Player, Playthrough, Position};

/// No longer win is tried, so that the recursion fits on any stack.
const MOST_PLIES: usize = 1000;

pub enum Proved {
    /// In so many plies, and in no fewer.
    Win(usize),
    Draw,
    /// The work ran out.
    Nothing,
}

/// Why a proof ends early.
enum Stop {
    Spent,
    Failed(DecideError),
}

impl<E: Into<DecideError>> From<E> for Stop {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}

/// Whether a position that was won on one way to it counts as won on all. That is quick, but may hide a repetition.
#[derive(Clone, Copy, PartialEq)]
enum Ways {
    Joined,
    Apart,
}

pub struct Proof<'a> {
    decision: &'a Decision,
    line: Playthrough,
    winner: Player,
    positions_left: usize,
    control: Control<'a>,
    /// The winner's answers so far, and where they begin for each position.
    lines: Lines,
    won: FxHashMap<(Position, History), LineId>,
    /// Whether a longer win might succeed where this one has failed.
    was_cut: bool,
}

impl<'a> Proof<'a> {
    /// It visits `most` positions at most.
    pub fn new(decision: &'a Decision, line: &Playthrough, winner: Player, most: usize, control: Control<'a>) -> Self {
        let (lines, won) = Default::default();
        Self { decision, line: line.onward(), winner, positions_left: most, control, lines, won, was_cut: false }
    }

    /// No win takes fewer plies than `least`.
    pub fn find(mut self, least: usize) -> Result<Proved, DecideError> {
        for plies in least..=MOST_PLIES {
            match self.is_won_within(plies) {
                Ok(true) => return Ok(Proved::Win(plies)),
                Ok(false) if !self.was_cut => return Ok(Proved::Draw),
                Ok(false) => {}
                Err(Stop::Spent) => break,
                Err(Stop::Failed(error)) => return Err(error),
            }
        }
        Ok(Proved::Nothing)
    }

    fn is_won_within(&mut self, plies: usize) -> Result<bool, Stop> {
        self.lines = Lines::default();
        self.won.clear();
        self.was_cut = false;
        let Some(start) = self.win(plies, Ways::Joined)? else { return Ok(false) };
        if !self.lines.may_repeat(start, &self.line, |_| self.control.check().map_err(Stop::from))? {
            return Ok(true);
        }
        Ok(self.win(plies, Ways::Apart)?.is_some())
    }

    /// The winner's answers from the line's position, if it wins within so many plies whatever the other does.
    fn win(&mut self, plies: usize, ways: Ways) -> Result<Option<LineId>, Stop> {
        self.control.check()?;
        self.positions_left = self.positions_left.checked_sub(1).ok_or(Stop::Spent)?;
        let side = self.line.game().side(self.winner);
        if let Some(outcome) = self.line.outcome() {
            return Ok(side.has(outcome.winner).then(|| self.lines.add_end()));
        }
        let may_choose = side.has(self.line.position().to_move);
        let moves = self.moves_that_win_within(plies);
        if !may_choose && moves.len() < self.line.legal().len() {
            return Ok(None);
        }
        let mut next = Vec::new();
        for played in &moves {
            let answers = self.win_after(played, plies - 1, ways)?;
            next.extend(answers);
            // The winner needs one move that wins, and the loser one that does not.
            if answers.is_some() == may_choose {
                break;
            }
        }
        let is_won = if may_choose { !next.is_empty() } else { next.len() == moves.len() };
        let hash = || self.line.position().zobrist_without_spare_scores(&self.line.game().variant);
        Ok(is_won.then(|| self.lines.add(hash(), self.line.plies(), &next)))
    }

    fn win_after(&mut self, played: &Move, plies: usize, ways: Ways) -> Result<Option<LineId>, Stop> {
        let after = self.line.game().after(self.line.position(), played);
        let mut history = self.line.history_after(played, &after);
        history.times_seen = 0;
        let state = (after, history);
        if let Some(&known) = self.won.get(&state).filter(|_| ways == Ways::Joined) {
            return Ok(Some(known));
        }
        self.line.play_legal(played)?;
        let answers = self.win(plies, ways)?;
        self.line.rewind(self.line.played().len() - 1)?;
        self.won.extend(answers.map(|answers| (state, answers)));
        Ok(answers)
    }

    /// By the table. Those that repeat least come first, and of them the quickest.
    fn moves_that_win_within(&mut self, plies: usize) -> Vec<Move> {
        let (line, mut moves) = (&self.line, Vec::new());
        for played in line.legal() {
            match self.decision.win_by(line, played).filter(|&(winner, _)| winner == self.winner) {
                Some((_, needed)) if needed <= plies => {
                    moves.push((line.times_seen(&line.game().after(line.position(), played)), needed, played));
                }
                Some(_) => self.was_cut = true,
                None => {}
            }
        }
        moves.sort_by_key(|&(times_seen, needed, _)| (times_seen, needed));
        moves.into_iter().map(|(_, _, played)| played.clone()).collect()
    }
}
