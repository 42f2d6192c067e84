//! Retrograde analysis over any numbering of positions: from the ended games back, one ply at a time.

use std::sync::atomic::{AtomicBool, AtomicU16, Ordering::Relaxed};

use super::DecideError;
use budget::{Control, in_parallel};
use rules::fast::{MoveList, Stepper};
use rules::{History, Player, RulesError};

pub const BLOCK: usize = 1 << 13;
const DECIDED: u16 = 1 << 15;
const SECOND_PLAYER: u16 = 1 << 14;
const NUMBER: u16 = SECOND_PLAYER - 1;

/// Who wins with best play, and in how many plies. A team goes by its first player.
pub type Win = (Player, usize);

/// A position's state: its winner and plies, or until it has those, how many of its moves are not yet known to lose.
#[derive(Default)]
pub struct Slot(AtomicU16);

fn decided((winner, plies): Win) -> u16 {
    DECIDED | if winner.index() == 1 { SECOND_PLAYER } else { 0 } | plies as u16
}

impl Slot {
    /// Starts the slot of the stepper's position, and leaves its moves in `list`.
    #[inline]
    pub fn start(
        &self,
        stepper: &mut Stepper,
        history: Option<&mut History>,
        list: &mut MoveList,
    ) -> Result<(), DecideError> {
        let outcome = match history {
            Some(history) => stepper.ending_or_moves(history, list)?,
            None => match stepper.ending(None)? {
                None => stepper.moves(list).map(|()| None)?,
                outcome => outcome,
            },
        };
        if outcome.is_some() {
            list.clear();
        }
        if list.moves.len() > NUMBER.into() {
            return Err(DecideError::TooManyMoves(NUMBER));
        }
        let winner = outcome.and_then(|outcome| outcome.winner).map(|winner| stepper.game().side_leader(winner));
        self.0.store(winner.map_or(list.moves.len() as u16, |winner| decided((winner, 0))), Relaxed);
        Ok(())
    }

    #[inline]
    pub fn win(&self) -> Option<Win> {
        let state = self.0.load(Relaxed);
        (state & DECIDED != 0)
            .then(|| (Player::new(usize::from(state & SECOND_PLAYER != 0)), usize::from(state & NUMBER)))
    }
}

pub trait Numbering: Sync {
    /// One thread's buffers.
    type Scratch;

    fn scratch(&self) -> Self::Scratch;

    /// Lists the positions with a move to this one, once for each move, and returns the first player of the side
    /// that makes it.
    fn parents(
        &self,
        index: usize,
        scratch: &mut Self::Scratch,
        parents: &mut Vec<usize>,
    ) -> Result<Player, RulesError>;
}

/// Decides every position that can be; or, given `until`, stops once that one is. Returns how many each ply decided.
pub fn propagate<N: Numbering>(
    numbering: &N,
    slots: &[Slot],
    until: Option<usize>,
    control: Control,
) -> Result<Vec<usize>, DecideError> {
    let flags = |value: bool| (0..slots.len().div_ceil(BLOCK)).map(|_| AtomicBool::new(value)).collect::<Vec<_>>();
    let (mut has_news, mut counts) = (flags(true), Vec::new());
    while until.is_none_or(|index| slots[index].win().is_none()) {
        let (plies, will_have_news) = (counts.len(), flags(false));
        if plies >= NUMBER.into() {
            return Err(DecideError::TooManyPlies(NUMBER));
        }
        let done = counts.iter().sum::<usize>() as f32 / slots.len() as f32;
        (control.progress)(&format!("positions won in {plies} plies"), done);
        let blocks = (0..has_news.len()).filter(|&block| has_news[block].load(Relaxed));
        let parts = in_parallel(if slots.len() > 4 * BLOCK { control.threads } else { 1 }, blocks, |blocks| {
            let (mut scratch, mut parents, mut count) = (numbering.scratch(), Vec::new(), 0);
            for first in blocks.map(|block| block * BLOCK) {
                control.check()?;
                for (index, slot) in slots[first..].iter().take(BLOCK).enumerate() {
                    let state = slot.0.load(Relaxed);
                    if state & !SECOND_PLAYER != DECIDED | plies as u16 {
                        continue;
                    }
                    count += 1;
                    parents.clear();
                    let mover = numbering.parents(first + index, &mut scratch, &mut parents)?;
                    let is_winning = (state & SECOND_PLAYER != 0) == (mover.index() == 1);
                    // Plain reads first, so that the cache misses overlap.
                    std::hint::black_box(parents.iter().fold(0, |all, &parent| all ^ slots[parent].0.load(Relaxed)));
                    let step = |old: u16| {
                        (old & DECIDED == 0).then(|| if is_winning || old == 1 { state + 1 } else { old - 1 })
                    };
                    for &parent in &parents {
                        if slots[parent].0.fetch_update(Relaxed, Relaxed, step).is_ok_and(|old| is_winning || old == 1)
                            && !will_have_news[parent / BLOCK].load(Relaxed)
                        {
                            will_have_news[parent / BLOCK].store(true, Relaxed);
                        }
                    }
                }
            }
            Ok::<_, DecideError>(count)
        })?;
        match parts.into_iter().sum() {
            0 => break,
            count => counts.push(count),
        }
        has_news = will_have_news;
    }
    Ok(counts)
}
