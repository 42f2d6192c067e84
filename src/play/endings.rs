//! A goal that has no picture is shown by positions in which it was reached.

use std::sync::Arc;

use super::playout;
use budget::Clock;
use rules::fast::{MoveList, Stepper, Tables};
use rules::{Example, Game, Goal, History, Outcome, Passage, Random, RuleSheet, RulesError};
use solve::{Request, solve};

const GAMES: usize = 200;
const MOST_SHOWN: usize = 3;
const SECONDS: f64 = 2.0;

/// Adds those that are found quickly. A script's fault is reported where the game meets it; here it only costs a diagram.
pub fn add_endings(sheet: &mut RuleSheet, game: &Arc<Game>, clock: &Clock) {
    sheet.add_to_goal(endings(game, &clock.within(SECONDS)).unwrap_or_default());
}

/// As many as it finds in the time.
pub fn endings(game: &Arc<Game>, clock: &Clock) -> Result<Vec<Passage>, RulesError> {
    let has_picture = matches!(game.goal, Goal::Pictures(_));
    match game.is_contest() {
        true if has_picture && game.variant.wins.is_empty() => Ok(Vec::new()),
        true => wins_by_chance(game, clock),
        false if has_picture => Ok(Vec::new()),
        false => solved_position(game, clock),
    }
}

/// One for each reason to win.
fn wins_by_chance(game: &Arc<Game>, clock: &Clock) -> Result<Vec<Passage>, RulesError> {
    let _binding = clock.bind_to_thread();
    let (tables, mut random, mut list) = (Tables::new(game), Random::new(0), MoveList::default());
    let mut shown: Vec<Outcome> = Vec::new();
    let mut passages = Vec::new();
    for _ in (0..GAMES).take_while(|_| !clock.is_up()) {
        let mut stepper = Stepper::new(&tables);
        let outcome = match playout(&mut stepper, &mut History::default(), &mut list, &mut random, clock) {
            Err(_) if clock.is_up() => break,
            ended => ended?,
        };
        let Some(outcome) = outcome.filter(|outcome| outcome.winner.is_some()) else { continue };
        if shown.len() < MOST_SHOWN && shown.iter().all(|known| known.reason != outcome.reason) {
            let text = format!("Here {}.", outcome.sentence(game).trim_end_matches('.'));
            passages.push(Passage::showing(text, Example::of_whole_board(stepper.position().clone())));
            shown.push(outcome);
        }
    }
    Ok(passages)
}

fn solved_position(game: &Arc<Game>, clock: &Clock) -> Result<Vec<Passage>, RulesError> {
    let moves = solve(game, &Request::modest(clock.clone()), &|_| {})?.moves.unwrap_or_default();
    let end = game.line_from(&game.start, &moves).pop();
    Ok(Vec::from_iter(end.map(|end| Passage::showing("One way to end:".into(), Example::of_whole_board(end)))))
}
