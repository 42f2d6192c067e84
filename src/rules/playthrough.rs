//! A game in progress. Clicks, bots, the solver and replays all enter a game through here.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Game, Goal, Move, Player, PlayerSet, Position, Refusal, RulesError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Reason {
    Goal,
    Stuck,
    StayedHome,
    SharedWin,
    Repetition,
    TooLong,
    NoMoves,
}

impl Reason {
    pub fn words(self) -> &'static str {
        match self {
            Self::Goal => "goal",
            Self::Stuck => "stuck",
            Self::StayedHome => "stayed at home",
            Self::SharedWin => "shared win",
            Self::Repetition => "repetition",
            Self::TooLong => "move limit",
            Self::NoMoves => "no moves",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw, and for a puzzle whose goal is nobody's win.
    pub winner: Option<Player>,
    pub reason: Reason,
}

impl Outcome {
    pub fn sentence(self, game: &Game) -> String {
        let winner = self.winner.map_or("", |player| game.variant.side_name(player));
        let loser = self.winner.map_or("", |player| game.variant.player_name(game.variant.player_after(player)));
        match self.reason {
            Reason::Goal | Reason::Stuck if !game.is_contest() => "Solved".into(),
            Reason::NoMoves if !game.is_contest() => "No move is left".into(),
            Reason::Goal => format!("{winner} wins"),
            Reason::Stuck => format!("{winner} wins: {loser} cannot move"),
            Reason::StayedHome => format!("{winner} wins: {loser} stayed at home too long"),
            Reason::SharedWin => "Draw: more than one side finished in the same round".into(),
            Reason::Repetition => "Draw by repetition".into(),
            Reason::TooLong => "Draw: the move limit is reached".into(),
            Reason::NoMoves => "Draw: nobody can move".into(),
        }
    }
}

#[derive(Clone)]
struct Stage {
    position: Position,
    /// Under `equal_turns`: who has finished while the round is played out.
    finished: PlayerSet,
    outcome: Option<Outcome>,
}

#[derive(Clone)]
pub struct Playthrough {
    game: Arc<Game>,
    /// Never empty: the start, then one for each move.
    stages: Vec<Stage>,
    played: Vec<Move>,
    seen: FxHashMap<Position, usize>,
    legal: Vec<Move>,
}

impl Playthrough {
    pub fn new(game: Arc<Game>) -> Result<Self, RulesError> {
        let start = game.start.clone();
        let mut this =
            Self { game, stages: Vec::new(), played: Vec::new(), seen: FxHashMap::default(), legal: Vec::new() };
        this.enter(start, None)?;
        Ok(this)
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    fn stage(&self) -> &Stage {
        &self.stages[self.played.len()]
    }

    pub fn position(&self) -> &Position {
        &self.stage().position
    }

    /// The start, then the position after each move.
    pub fn positions(&self) -> impl DoubleEndedIterator<Item = &Position> {
        self.stages.iter().map(|stage| &stage.position)
    }

    pub fn played(&self) -> &[Move] {
        &self.played
    }

    pub fn notation(&self) -> Vec<String> {
        self.played.iter().map(|played| played.notation(&self.game.variant.board)).collect()
    }

    /// None once the game has ended.
    pub fn legal(&self) -> &[Move] {
        &self.legal
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.stage().outcome
    }

    pub fn is_solved(&self) -> bool {
        let is_win =
            |outcome: Outcome| outcome.winner.is_some() || matches!(outcome.reason, Reason::Goal | Reason::SharedWin);
        self.outcome().is_some_and(is_win) || !self.stage().finished.is_empty()
    }

    pub fn times_seen(&self, position: &Position) -> usize {
        self.seen.get(position).copied().unwrap_or(0)
    }

    pub fn play(&mut self, chosen: &Move) -> Result<(), Refusal> {
        if self.outcome().is_none() && self.legal.contains(chosen) {
            return Ok(self.enter(self.game.after(self.position(), chosen), Some(chosen))?);
        }
        self.play_text(&chosen.notation(&self.game.variant.board))
    }

    /// Plays one written move, or nothing of it. Where hops count, a chain becomes several moves.
    pub fn play_text(&mut self, text: &str) -> Result<(), Refusal> {
        let before = self.played.len();
        let hops = self.game.split_chain(self.position(), text)?;
        let result = hops.iter().try_for_each(|hop| {
            let chosen = self.read(hop)?;
            Ok(self.enter(self.game.after(self.position(), &chosen), Some(&chosen))?)
        });
        if result.is_err() {
            self.rewind(before)?;
        }
        result
    }

    /// The legal move that the text names.
    pub fn read(&self, text: &str) -> Result<Move, Refusal> {
        if let Some(outcome) = self.outcome() {
            return Err(Refusal::Ended(outcome.reason));
        }
        self.game.read_move(self.position(), &self.legal, text)
    }

    /// Takes back all but the first `plies` moves.
    pub fn rewind(&mut self, plies: usize) -> Result<(), RulesError> {
        if plies >= self.played.len() {
            return Ok(());
        }
        self.legal = self.game.moves_ignoring_goal(&self.stages[plies].position)?;
        self.played.truncate(plies);
        for stage in self.stages.drain(plies + 1..) {
            self.seen.entry(stage.position).and_modify(|times| *times -= 1);
        }
        Ok(())
    }

    /// Changes nothing if a script fails.
    fn enter(&mut self, position: Position, by: Option<&Move>) -> Result<(), RulesError> {
        let game = &self.game;
        let mut stage = Stage { position, finished: PlayerSet::default(), outcome: None };
        stage.outcome = match by {
            Some(by) if game.is_contest() && game.variant.options.equal_turns => {
                self.outcome_of_round(&mut stage, by)?
            }
            _ if game.is_contest() => game.goal_winner(&stage.position)?.map(|p| won(p, Reason::Goal)),
            _ if game.is_solved(&stage.position)? => {
                Some(Outcome { winner: game.winner(&stage.position)?, reason: Reason::Goal })
            }
            _ => None,
        };
        let mut legal = Vec::new();
        if stage.outcome.is_none() {
            legal = game.moves_ignoring_goal(&stage.position)?;
            stage.outcome = self.outcome_without_goal(&stage, by.is_some(), legal.is_empty());
        }
        if stage.outcome.is_some() {
            legal.clear();
        }
        *self.seen.entry(stage.position.clone()).or_default() += 1;
        self.played.extend(by.cloned());
        self.stages.push(stage);
        self.legal = legal;
        Ok(())
    }

    fn outcome_of_round(&self, stage: &mut Stage, by: &Move) -> Result<Option<Outcome>, RulesError> {
        let game = &self.game;
        stage.finished = self.stage().finished;
        for player in game.variant.all_players() {
            let counts = !matches!(game.goal, Goal::PiecesLeft(_))
                || (self.position().to_move == Some(player) && !by.captures.is_empty());
            if counts && game.has_won(&stage.position, player)? {
                stage.finished.insert(player);
            }
        }
        Ok(self.result_of_round(stage.finished).filter(|_| stage.position.to_move == game.start.to_move))
    }

    fn result_of_round(&self, finished: PlayerSet) -> Option<Outcome> {
        let first = finished.iter().next()?;
        let is_alone = finished.iter().all(|player| self.game.side(first).contains(player));
        Some(if is_alone { won(first, Reason::Goal) } else { Outcome { winner: None, reason: Reason::SharedWin } })
    }

    fn outcome_without_goal(&self, stage: &Stage, has_moved: bool, is_stuck: bool) -> Option<Outcome> {
        let (game, position) = (&self.game, &stage.position);
        let options = &game.variant.options;
        let drawn = |reason| Some(Outcome { winner: None, reason });
        if !stage.finished.is_empty() {
            return self.result_of_round(stage.finished).filter(|_| is_stuck);
        }
        let Some(to_move) = position.to_move.filter(|_| game.is_contest()) else {
            return drawn(Reason::NoMoves).filter(|_| is_stuck);
        };
        let (mover, plies) = (game.variant.player_before(to_move), self.stages.len());
        if has_moved && game.overstays(position, mover, plies) {
            Some(won(to_move, Reason::StayedHome))
        } else if is_stuck && options.stuck_loses {
            Some(won(mover, Reason::Stuck))
        } else if is_stuck {
            drawn(Reason::NoMoves)
        } else if has_moved && options.repetitions > 0 && self.times_seen(position) + 1 >= options.repetitions {
            drawn(Reason::Repetition)
        } else {
            drawn(Reason::TooLong).filter(|_| plies >= options.max_plies)
        }
    }
}

fn won(winner: Player, reason: Reason) -> Outcome {
    Outcome { winner: Some(winner), reason }
}

impl Game {
    /// Whether `mover`, who has just made ply number `plies` of the game, loses by `leave_home_by`.
    pub fn overstays(&self, position: &Position, mover: Player, plies: usize) -> bool {
        self.variant.options.leave_home_by.is_some_and(|limit| plies.div_ceil(2) >= limit)
            && self.home_of(mover).any(|(cell, _)| position.at(cell).is_some_and(|p| self.variant.owner(p) == mover))
    }
}
