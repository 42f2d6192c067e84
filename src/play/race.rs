//! One army's way into its camp while the others stand still.

use std::sync::Arc;

use budget::Clock;
use rules::{Game, Move, Player, PlayerSet, Playthrough, Position, RulesError, Setup, Turns};
use solve::{Request, Status, solve};

/// The puzzle in which only `player` moves, from `start` to its camp.
pub fn solo_game(game: &Game, start: Position, player: Player) -> Arc<Game> {
    let puzzle = Some(game.puzzle.clone().unwrap_or_default());
    Game::new(Setup { start, turns: Turns::Free(PlayerSet::only(player)), puzzle, ..Setup::clone(game) })
}

/// The shortest way found for the player to move, and whether it is proved shortest.
pub fn race(playthrough: &Playthrough, clock: &Clock) -> Result<Option<(Vec<Move>, bool)>, RulesError> {
    let (game, position) = (playthrough.game(), playthrough.position());
    // A rules script expects the players to take turns.
    if game.script().is_some() {
        return Ok(None);
    }
    let has_pieces = |player: &Player| position.pieces().any(|(_, piece)| game.variant.owns(*player, piece));
    let Some(player) = position.to_move.filter(|&player| !game.camp(player).is_empty()).filter(has_pieces) else {
        return Ok(None);
    };
    let report = solve(&solo_game(game, position.clone(), player), &Request::modest(clock.clone()), &|_| {})?;
    let is_proved = report.status() == Status::Optimal;
    Ok(report.moves.map(|moves| (moves, is_proved)))
}
