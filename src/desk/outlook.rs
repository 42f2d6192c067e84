//! The engine's view of the position shown, for the bar and the arrows.

use std::sync::Arc;

use super::Desk;
use budget::Clock;
use play::{Chances, Engine, Query};
use rules::{Move, Playthrough, RulesError};

/// One search after another, and then it rests, so that an idle window costs nothing.
const SECONDS: [f64; 3] = [0.15, 0.6, 2.4];
const LINES: usize = 3;

#[derive(Clone, Default)]
pub struct Outlook {
    /// Those of the last position stay until new ones come, so that the bar does not flicker.
    pub chances: Chances,
    /// Best first.
    pub lines: Arc<[BestLine]>,
}

pub struct BestLine {
    pub moves: Vec<Move>,
    /// The mover's.
    pub chance: f64,
}

fn best_lines(engine: &mut Engine, playthrough: &Playthrough, clock: &Clock) -> Result<Vec<BestLine>, RulesError> {
    let analysis = engine.analyse(playthrough, Query { lines: LINES, ..Query::default() }, clock)?;
    analysis.lines.iter().map(|line| Ok(BestLine { moves: line.moves(playthrough)?, chance: line.chance })).collect()
}

impl Desk {
    pub fn set_analysing(&mut self, is_wanted: bool) {
        self.is_analysis_wanted = is_wanted;
        self.outlook = Outlook::default();
        self.analyse();
    }

    pub(super) fn analyse(&mut self) {
        self.jobs.analysis = None;
        self.outlook.lines = Arc::default();
        let playthrough = match &self.open_game {
            Some(open_game) if self.is_analysis_wanted && open_game.loaded.game.is_contest() => &open_game.playthrough,
            _ => return,
        };
        if let Some(outcome) = playthrough.outcome() {
            self.outlook.chances = Chances::at_end(playthrough.game(), &outcome);
            return;
        }
        // A bot that is thinking needs the cores.
        let searches = if self.jobs.bot.is_some() { &SECONDS[..1] } else { &SECONDS[..] };
        // With its moves, which tell whether a piece in a foe's camp is there to block.
        let playthrough = playthrough.clone();
        self.jobs.analysis = self.spawn(move |link| {
            let mut engine = Engine::new(playthrough.game());
            for &seconds in searches {
                let clock = Clock::wall(seconds).cancelled_by(&link.stop);
                match best_lines(&mut engine, &playthrough, &clock) {
                    _ if clock.is_cancelled() => return,
                    Ok(lines) => link.send(|desk| desk.analysed(lines)),
                    Err(error) => return link.send(|desk| desk.analysis_ended(Err(error))),
                }
            }
            link.send(|desk| desk.analysis_ended(Ok(())));
        });
    }

    fn analysed(&mut self, lines: Vec<BestLine>) {
        if let Some((table, best)) = self.table.as_ref().zip(lines.first()) {
            self.outlook.chances.learn(&table.game, table.position.to_move.unwrap_or_default(), best.chance);
        }
        self.outlook.lines = lines.into();
    }

    fn analysis_ended(&mut self, result: Result<(), RulesError>) {
        self.jobs.analysis = None;
        if let Err(error) = result {
            self.announce(Err(error.into()));
        }
    }
}
