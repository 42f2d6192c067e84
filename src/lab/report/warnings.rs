//! Faults of a variant that play and search have shown, each with a game that shows it.

use serde::Serialize;

use super::figures::is_endless;
use crate::{Analysis, Trial, in_words};
use play::wilson;
use rules::{Game, Player, count_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    StayingAtHome,
    FavouredSeat,
    QuickWin,
    EndlessGames,
    UnreachableGoal,
}

impl Fault {
    pub const ALL: [Self; 5] =
        [Self::StayingAtHome, Self::FavouredSeat, Self::QuickWin, Self::EndlessGames, Self::UnreachableGoal];
}

#[derive(Clone)]
pub struct Warning {
    pub kind: Fault,
    pub message: String,
    pub moves: Vec<String>,
    /// The remedies that were played. Only the last can be a cure.
    pub trials: Vec<Trial>,
}

impl Warning {
    fn new(kind: Fault, message: String, moves: Vec<String>) -> Self {
        Self { kind, message, moves, trials: Vec::new() }
    }

    pub fn cure(&self) -> Option<&Trial> {
        self.trials.last().filter(|trial| trial.cures)
    }

    /// With the cure's keys between backticks.
    pub fn advice(&self) -> String {
        let Some(cure) = self.cure() else {
            return match self.trials.len() {
                0 => "No cure was tried.".into(),
                tried => format!("No cure was shown in {}.", count_of(tried, "trial")),
            };
        };
        let keys: Vec<_> = cure.settings.iter().map(|setting| format!("`{}={}`", setting.key, setting.value)).collect();
        format!("A cure: {} ({}). {}", in_words(&cure.settings), keys.join(", "), cure.effect)
    }

    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!({ "kind": self.kind, "message": self.message, "cure": self.advice(), "moves": self.moves, "trials": self.trials })
    }
}

pub fn warnings(analysis: &Analysis) -> Vec<Warning> {
    let checks = [unreachable_goal, staying_at_home, quick_win, favoured_seat, endless_games];
    checks.iter().filter_map(|check| check(analysis)).collect()
}

fn unreachable_goal(analysis: &Analysis) -> Option<Warning> {
    let reason = analysis.probes()?.shortest_game.impossible.as_ref()?;
    Some(Warning::new(
        Fault::UnreachableGoal,
        format!("The goal cannot be reached: {reason}."),
        analysis.typical.clone(),
    ))
}

fn staying_at_home(analysis: &Analysis) -> Option<Warning> {
    let spoiled = &analysis.probes()?.spoiled;
    let denied: Vec<_> = analysis.probes()?.denied().collect();
    // If nobody wins anyway, staying at home is not what denies the win.
    if 4 * denied.len() < 3 * spoiled.len() || analysis.wins.iter().sum::<usize>() == 0 {
        return None;
    }
    let moves = denied.iter().min_by_key(|game| game.moves.len())?.moves.clone();
    let message = format!(
        "A player can deny the win by staying at home: with one piece left there, the opponent failed to win {} of {} games.",
        denied.len(),
        spoiled.len()
    );
    Some(Warning::new(Fault::StayingAtHome, message, moves))
}

/// In plies: three rounds, or fewer than the smallest camp has cells.
pub(crate) fn longest_quick_win(game: &Game) -> usize {
    let smallest_camp = game.variant.all_players().map(|player| game.camp(player).len()).min().unwrap_or(0);
    smallest_camp.saturating_sub(1).max(3) * game.variant.players.len()
}

fn quick_win(analysis: &Analysis) -> Option<Warning> {
    let moves = analysis.probes()?.shortest_game.best.clone()?;
    let message = format!("A quick win is possible: the game can be over in {}.", count_of(moves.len(), "ply"));
    (moves.len() <= longest_quick_win(&analysis.game)).then(|| Warning::new(Fault::QuickWin, message, moves))
}

fn favoured_seat(analysis: &Analysis) -> Option<Warning> {
    let (game, results) = (&analysis.game, &analysis.study.games);
    let (seat, &wins) = analysis.wins.iter().enumerate().max_by_key(|&(_, wins)| wins)?;
    let decided = results.iter().filter(|result| result.winner.is_some()).count();
    let fair = analysis.fair_share(Player::new(seat));
    let moves = results
        .iter()
        .filter(|result| result.winning_seats.contains(&seat))
        .min_by_key(|result| result.moves.len())?
        .moves
        .clone();
    let message = format!(
        "One seat is clearly favoured: {} won {wins} of the {decided} decided games.",
        game.variant.side_name(Player::new(seat))
    );
    let is_clear = analysis.caution().is_none() && wilson(wins as f64, decided)[0] > fair + 0.05;
    is_clear.then(|| Warning::new(Fault::FavouredSeat, message, moves))
}

fn endless_games(analysis: &Analysis) -> Option<Warning> {
    let endless: Vec<_> = analysis.study.games.iter().filter(|result| is_endless(result)).collect();
    let moves = endless.iter().min_by_key(|result| result.moves.len())?.moves.clone();
    let message = format!(
        "Games do not end: {} of {} were drawn by repetition or a limit on moves.",
        endless.len(),
        analysis.games()
    );
    (wilson(endless.len() as f64, analysis.games())[0] > 0.15)
        .then(|| Warning::new(Fault::EndlessGames, message, moves))
}
