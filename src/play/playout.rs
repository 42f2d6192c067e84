use budget::Clock;
use rules::fast::{MoveList, Stepper};
use rules::{History, Outcome, Random, RulesError};

/// Plies between looks at the clock, where no script makes them slow.
const BETWEEN_LOOKS: u64 = 256;

/// Plays random moves until the game ends, and counts them in `history`; `None` if the time is up first.
/// It does not look for repetitions.
pub fn playout(
    stepper: &mut Stepper,
    history: &mut History,
    list: &mut MoveList,
    random: &mut Random,
    clock: &Clock,
) -> Result<Option<Outcome>, RulesError> {
    let between_looks = if stepper.game().has_scripts() { 1 } else { BETWEEN_LOOKS };
    loop {
        for plies in 0..between_looks {
            if let Some(outcome) = stepper.ending_or_moves(history, list)? {
                clock.add_work(plies + 1);
                return Ok(Some(outcome));
            }
            let chosen = &list.moves[random.below(list.moves.len())];
            *history = history.after(stepper.position().to_move, list.progress(stepper.game(), chosen));
            stepper.make(chosen, list);
        }
        clock.add_work(between_looks);
        if clock.is_up() {
            return Ok(None);
        }
    }
}
