//! What a game's scripts have said of positions. A search comes back to most of them, and a script is slow.

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use rules::fast::{MoveList, Stepper};
use rules::{History, Outcome, RulesError, mix};

/// For each of the two generations.
const MOST_BYTES: usize = 16 << 20;
/// A hash table may be half empty.
const ENTRY_BYTES: usize = 2 * size_of::<(u64, Answer)>();

/// As much as was asked of one position.
#[derive(Default)]
struct Answer {
    /// `Some(None)` if the game goes on.
    ending: Option<Option<Outcome>>,
    moves: Option<MoveList>,
    hint: Option<f64>,
}

/// When the newer generation is full, the older one is dropped.
#[derive(Default)]
struct Generations {
    newer: FxHashMap<u64, Answer>,
    older: FxHashMap<u64, Answer>,
    bytes: usize,
}

impl Generations {
    fn get(&self, key: u64) -> Option<&Answer> {
        self.newer.get(&key).or_else(|| self.older.get(&key))
    }

    fn entry(&mut self, key: u64, more_bytes: usize) -> &mut Answer {
        self.bytes += ENTRY_BYTES + more_bytes;
        if self.bytes > MOST_BYTES {
            self.older = std::mem::take(&mut self.newer);
            self.bytes = ENTRY_BYTES + more_bytes;
        }
        self.newer.entry(key).or_default()
    }
}

/// The answers for one engine's threads.
#[derive(Default)]
pub struct Answers(Mutex<Generations>);

/// How much a search needs to know of a position in which the game goes on.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Nothing,
    CompulsoryMoves,
    AllMoves,
}

#[inline]
fn ask(
    stepper: &mut Stepper,
    history: &mut History,
    need: Need,
    list: &mut MoveList,
) -> Result<Option<Outcome>, RulesError> {
    match need {
        Need::Nothing => stepper.ending(Some(history)),
        Need::CompulsoryMoves => stepper.ending_or_compulsory_moves(history, list),
        Need::AllMoves => stepper.ending_or_moves(history, list),
    }
}

impl Answers {
    /// How the game ends in the stepper's position, which has that `hash`; or else the moves that are needed.
    #[inline]
    pub fn ending(
        &self,
        stepper: &mut Stepper,
        (hash, history): (u64, &mut History),
        need: Need,
        list: &mut MoveList,
    ) -> Result<Option<Outcome>, RulesError> {
        let game = stepper.game();
        // Under `equal_turns`, asking also changes the history.
        if !game.has_scripts() || game.variant.options.equal_turns {
            return ask(stepper, history, need, list);
        }
        let repeats = history.times_seen + 1 >= game.variant.options.repetitions;
        let key = hash ^ mix(game.hash_of_history(history, 0) ^ u64::from(repeats));
        // Whether a player is stuck takes all the moves to find, so they are kept.
        let finds_moves = game.scripts_decide_moves() && (need != Need::Nothing || game.stuck_decides());
        match self.0.lock().get(key) {
            Some(Answer { ending: Some(Some(outcome)), .. }) => return Ok(Some(outcome.clone())),
            Some(Answer { ending: Some(None), .. }) if need == Need::Nothing => return Ok(None),
            Some(Answer { moves: Some(moves), .. }) => {
                list.copy_from(moves);
                return Ok(None);
            }
            _ => {}
        }
        let need = if finds_moves { Need::AllMoves } else { need };
        let outcome = ask(stepper, history, need, list)?;
        let moves = (need == Need::AllMoves && outcome.is_none()).then(|| list.clone());
        // That nobody can move is a draw which only the moves show, and it must not be known sooner on a second visit.
        if outcome.as_ref().is_none_or(|outcome| outcome.reason != rules::Reason::NoMoves) {
            let mut generations = self.0.lock();
            let answer = generations.entry(key, moves.as_ref().map_or(0, MoveList::bytes));
            answer.ending = Some(outcome.clone());
            answer.moves = moves;
        }
        Ok(outcome)
    }

    /// What a rules script's `evaluate` gives. The `key` tells the position and the player.
    pub fn hint(&self, key: u64, ask: impl FnOnce() -> Result<f64, RulesError>) -> Result<f64, RulesError> {
        if let Some(hint) = self.0.lock().get(key).and_then(|answer| answer.hint) {
            return Ok(hint);
        }
        let hint = ask()?;
        self.0.lock().entry(key, 0).hint = Some(hint);
        Ok(hint)
    }
}
