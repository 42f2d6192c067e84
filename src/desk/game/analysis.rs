//! The engine's view of the position shown, for the bar and the arrows.

use std::sync::Arc;

use super::OpenGame;
use crate::context::Context;
use crate::task::{Link, Status, Task};
use budget::Clock;
use play::{Chances, Engine, Query};
use rules::{Move, Playthrough, RulesError};

/// One search after another, and then it rests, so that an idle window costs nothing.
const SECONDS: [f64; 3] = [0.15, 0.6, 2.4];
const LINES: usize = 3;

/// Each player's chance, and the best moves.
#[derive(Clone, Default)]
pub struct LiveAnalysis {
    /// Those of the last position stay until new ones come, so that the bar does not flicker.
    pub chances: Chances,
    /// Best first.
    pub lines: Arc<[BestLine]>,
}

/// A move with the play that the engine expects after it.
pub struct BestLine {
    pub moves: Vec<Move>,
    /// The mover's.
    pub chance: f64,
}

fn best_lines(engine: &mut Engine, playthrough: &Playthrough, clock: &Clock) -> Result<Vec<BestLine>, RulesError> {
    let analysis = engine.analyse(playthrough, Query { lines: LINES, ..Query::default() }, clock)?;
    analysis.lines.iter().map(|line| Ok(BestLine { moves: line.moves(playthrough)?, chance: line.chance })).collect()
}

impl OpenGame {
    pub fn forget_analysis(&mut self) {
        self.results.analysis = LiveAnalysis::default();
        self.tasks.analysis = Task::default();
    }

    pub(super) fn settle_analysis(&mut self, context: &Context) {
        let is_due = context.preferences.wants_analysis && self.tasks.analysis.status() == Status::Idle;
        if !is_due || !self.rules().is_contest() {
            return;
        } else if let Some(outcome) = &self.table.outcome {
            self.results.analysis.chances = Chances::at_end(self.rules(), outcome);
            return;
        }
        // A bot that is thinking needs the cores.
        let searches = if self.tasks.bot.is_running() { &SECONDS[..1] } else { &SECONDS[..] };
        // With its moves, which tell whether a piece in a foe's camp is there to block.
        let playthrough = self.played.playthrough.clone();
        let analyse = move |link: &Link| {
            let mut engine = Engine::new(playthrough.game());
            for &seconds in searches {
                let clock = link.clock(seconds);
                let lines = best_lines(&mut engine, &playthrough, &clock)?;
                if clock.is_cancelled() {
                    break;
                }
                link.send_to_game(|game| game.analysed(lines));
            }
            Ok(())
        };
        self.tasks.analysis = context.runner.start(analyse, |_, ()| {});
    }

    fn analysed(&mut self, lines: Vec<BestLine>) {
        let mover = self.table.position.to_move.unwrap_or_default();
        if let Some(best) = lines.first() {
            self.results.analysis.chances.learn(&self.table.game, mover, best.chance);
        }
        self.results.analysis.lines = lines.into();
    }
}
