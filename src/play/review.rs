//! Judging a move that was played against the engine's best.

use std::sync::atomic::Ordering::Relaxed;

use serde::Serialize;

use super::{Engine, Query};
use crate::rules::{Move, Playthrough, RulesError};
use crate::solve::{Clock, in_parallel};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Fault {
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The chance that a move must lose to be called so.
    fn least_loss(self) -> f64 {
        match self {
            Self::Inaccuracy => 0.1,
            Self::Mistake => 0.2,
            Self::Blunder => 0.3,
        }
    }

    /// As in chess.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}

#[derive(Clone)]
pub struct Judgement {
    /// The move itself, if none is better.
    pub best: Move,
    /// How the engine expects the game to go on after a better move.
    pub sequel: Vec<Move>,
    /// The mover's, after the best move.
    pub chance: f64,
    /// How much of that the move gave away.
    pub loss: f64,
}

impl Judgement {
    pub fn fault(&self) -> Option<Fault> {
        Fault::ALL.into_iter().rfind(|fault| self.loss >= fault.least_loss())
    }
}

/// One search scores both moves, so they are compared at one depth. `played` must be legal.
pub fn judge_move(
    engine: &mut Engine,
    before: &Playthrough,
    played: &Move,
    clock: &Clock,
) -> Result<Judgement, RulesError> {
    let query = Query { also: Some(played), ..Query::default() };
    let lines = engine.analyse(before, query, clock)?.lines;
    let best = &lines[0];
    // Without a score for the move, nothing can be held against it.
    let own = lines.iter().find(|line| line.first == *played).unwrap_or(best);
    let mut line = if own.score < best.score { best.moves(before)? } else { vec![played.clone()] };
    let sequel = line.split_off(1);
    Ok(Judgement { best: line.remove(0), sequel, chance: best.chance, loss: (best.chance - own.chance).max(0.0) })
}

/// Judges each move by a new `clock`, and tells `judged` with its place in the game, in no set order. It ends early if
/// a clock is cancelled.
pub fn judge_game(
    whole: &Playthrough,
    threads: usize,
    clock: impl Fn() -> Clock + Sync,
    judged: impl Fn(usize, Judgement) + Sync,
) -> Result<(), RulesError> {
    let game = whole.game();
    in_parallel(threads, whole.played().iter().enumerate(), |moves| {
        let mut before = Playthrough::new(game.clone())?;
        for (ply, played) in moves {
            for earlier in &whole.played()[before.plies()..ply] {
                before.play_legal(earlier)?;
            }
            let clock = clock();
            // A fresh engine, so that the result does not depend on which thread took which move.
            let judgement = judge_move(&mut Engine::new(game), &before, played, &clock)?;
            if clock.cancel_flag().load(Relaxed) {
                break;
            }
            judged(ply, judgement);
        }
        Ok(())
    })
    .map(drop)
}
