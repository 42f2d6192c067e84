use super::{Bot, Choice, search_natively};
use crate::rules::{Cell, Playthrough, Random, RulesError, ScriptError};
use crate::solve::Clock;

/// The engine's search as a player, without Lua.
#[derive(Clone, Copy, Default)]
pub struct NativeBot {
    pub depth: Option<usize>,
    /// It never moves one of its pieces out of another player's camp, unless it must.
    pub stays_home: bool,
}

impl NativeBot {
    fn sitter(playthrough: &Playthrough) -> Option<Cell> {
        let (game, position) = (playthrough.game(), playthrough.position());
        let me = position.to_move?;
        let is_foreign = |cell| {
            game.camp_picture()
                .at(cell)
                .piece()
                .is_some_and(|wanted| !game.side(me).contains(game.variant.owner(wanted)))
        };
        let guests = position.pieces().filter(|&(cell, piece)| game.variant.owner(piece) == me && is_foreign(cell));
        guests.map(|(cell, _)| cell).min_by_key(|&cell| game.variant.board.neighbors(cell).len())
    }
}

impl Bot for NativeBot {
    fn choose(&mut self, playthrough: &Playthrough, clock: &Clock, seed: u64) -> Result<Choice, ScriptError> {
        let sitter = Self::sitter(playthrough).filter(|_| self.stays_home);
        let mut moves: Vec<_> = playthrough
            .legal()
            .iter()
            .filter(|legal| legal.path.first() != sitter.as_ref() || sitter.is_none())
            .cloned()
            .collect();
        if moves.is_empty() {
            moves = playthrough.legal().to_vec();
        }
        // Among equal moves the first is chosen, which would make self-play lean to one side of the board.
        Random::new(seed).shuffle(&mut moves);
        let (played, thought) =
            search_natively(playthrough, &moves, self.depth, clock).map_err(|error| match error {
                RulesError::Script(error) => *error,
                other => {
                    ScriptError { file: playthrough.game().name.clone().into(), line: None, message: other.to_string() }
                }
            })?;
        Ok(Choice { played, thought })
    }
}
