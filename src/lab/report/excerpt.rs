//! The last few moves of a game, to show what a warning means.

use std::sync::Arc;

use super::analysis::replay;
use files::Diagnostic;
use rules::{Game, Move, Position, count_of};

const LONGEST: usize = 12;

pub struct Excerpt {
    pub game: Arc<Game>,
    /// How many moves came before.
    pub skipped: usize,
    pub moves: Vec<Move>,
    /// Before each move, and after the last.
    pub positions: Vec<Position>,
    pub ending: String,
}

impl Excerpt {
    pub fn of(game: &Arc<Game>, moves: &[String]) -> Result<Self, Diagnostic> {
        // A stored study may have a shortest game that was found without the draws.
        let whole = replay(game, moves, |_| {}).or_else(|_| replay(&game.as_puzzle(), moves, |_| {}))?;
        let skipped = whole.played().len().saturating_sub(LONGEST);
        let ending = whole.outcome().map_or("It stops".into(), |outcome| outcome.sentence(whole.game()));
        Ok(Self {
            game: game.clone(),
            skipped,
            moves: whole.played()[skipped..].to_vec(),
            positions: whole.positions().skip(skipped).cloned().collect(),
            ending: format!("{ending}, after {}.", count_of(whole.played().len(), "move")),
        })
    }
}
