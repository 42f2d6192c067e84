//! Depth-first search through the rules themselves, so that every way to end a game has its say.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use rules::{Move, Playthrough, RulesError};

/// A look for any win gives up after so many positions, beside those of one whole line.
const PATIENCE: usize = 2000;
/// It tries no longer line.
const LONGEST: usize = 10_000;

/// Tries the `choices` of each position, the last one first, and shows each win to `won`. If that ends the walk,
/// `line` is left at the win.
pub fn each_win<E: From<RulesError>>(
    line: &mut Playthrough,
    mut choices: impl FnMut(&Playthrough) -> Result<Vec<Move>, E>,
    mut won: impl FnMut(&Playthrough) -> Result<ControlFlow<()>, E>,
) -> Result<ControlFlow<()>, E> {
    let first = line.played().len();
    let mut untried: Vec<Vec<Move>> = Vec::new();
    loop {
        match line.outcome() {
            Some(outcome) if outcome.winner.is_some() && won(line)?.is_break() => return Ok(ControlFlow::Break(())),
            Some(_) => {}
            None => untried.push(choices(line)?),
        }
        while untried.last().is_some_and(Vec::is_empty) {
            untried.pop();
        }
        let Some(next) = untried.last_mut().and_then(Vec::pop) else { return Ok(ControlFlow::Continue(())) };
        line.rewind(first + untried.len() - 1)?;
        line.play_legal(&next)?;
    }
}

/// A way on to a win within so many plies, if one is soon found. It avoids repetitions, and keeps pieces at home.
/// `tick` is told of the moves that are looked at.
pub fn first_win<E: From<RulesError>>(
    mut line: Playthrough,
    plies: usize,
    tick: impl Fn(usize) -> Result<(), E>,
) -> Result<Option<Playthrough>, E> {
    let plies = plies.min(LONGEST);
    let last = line.played().len() + plies;
    let mut positions_left = PATIENCE + plies;
    let choices = |line: &Playthrough| {
        if positions_left == 0 || line.played().len() == last {
            return Ok::<_, E>(Vec::new());
        }
        positions_left -= 1;
        tick(line.legal().len())?;
        let mut moves = line.legal().to_vec();
        moves.sort_by_cached_key(|played| promise(line, played));
        Ok(moves)
    };
    let ended = each_win(&mut line, choices, |_| Ok(ControlFlow::Break(())))?;
    Ok(ended.is_break().then_some(line))
}

/// Greater is better.
fn promise(line: &Playthrough, played: &Move) -> (bool, Reverse<usize>, usize) {
    let (game, mover) = (line.game(), line.position().to_move.unwrap_or_default());
    let after = game.after(line.position(), played);
    let at_home = game.home_of(mover).filter(|&(cell, _)| game.variant.owner_on(&after, cell) == Some(mover)).count();
    (at_home > 0, Reverse(line.times_seen(&after)), at_home)
}
