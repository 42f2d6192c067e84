//! What a study's games say, in numbers.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use super::study::{Probes, Study};
use super::warnings::{Warning, warnings};
use crate::files::Diagnostic;
use crate::play::{GameResult, Standing, wilson};
use crate::rules::{Game, Player, Playthrough};

/// With fewer games, a 95% interval is wider than about 15 points either way.
const ENOUGH_GAMES: usize = 40;

/// A mean over games, with its standard error.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Mean {
    pub mean: f64,
    pub error: f64,
}

impl Mean {
    fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        let count = values.clone().count().max(1) as f64;
        let mean = values.clone().sum::<f64>() / count;
        Self {
            mean,
            error: (values.map(|value| (value - mean).powi(2)).sum::<f64>() / count / (count - 1.0).max(1.0)).sqrt(),
        }
    }

    /// At about 99%, since a report makes many such comparisons.
    pub fn differs_from(self, other: Self) -> bool {
        (self.mean - other.mean).abs() > 2.6 * self.error.hypot(other.error)
    }
}

pub struct Analysis {
    pub game: Arc<Game>,
    pub study: Study,
    pub wins: Vec<usize>,
    pub draws: BTreeMap<String, usize>,
    /// How often each number of plies, legal moves and hops occurs.
    pub lengths: BTreeMap<usize, usize>,
    pub choices: BTreeMap<usize, usize>,
    pub chains: BTreeMap<usize, usize>,
    /// How many moves end on each cell.
    pub heat: Vec<usize>,
    /// The rows on which variants are compared.
    pub measures: Vec<(&'static str, Mean)>,
    pub deeper: Standing,
    /// The moves of a decided game of middling length, and those up to the longest chain.
    pub typical: Vec<String>,
    pub longest_chain: Vec<String>,
    pub warnings: Vec<Warning>,
}

pub fn replay(
    game: &Arc<Game>,
    moves: &[String],
    mut before_each: impl FnMut(&Playthrough),
) -> Result<Playthrough, Diagnostic> {
    let mut playthrough = Playthrough::new(game.clone())?;
    for text in moves {
        before_each(&playthrough);
        playthrough
            .play_text(text)
            .map_err(|refusal| Diagnostic::new(format_args!("the move {text} does not replay: {refusal}")))?;
    }
    Ok(playthrough)
}

/// The side nearest to its camp, if there is just one.
fn leader(playthrough: &Playthrough) -> Option<Player> {
    let game = playthrough.game();
    let distance = |player| game.distances().total(&game.variant, playthrough.position(), player).unwrap_or(1 << 20);
    let captains = game.variant.all_players().filter(|&player| game.side(player).iter().next() == Some(player));
    let mut sides: Vec<_> =
        captains.map(|player| (game.side(player).iter().map(distance).sum::<u32>(), player)).collect();
    sides.sort_unstable();
    sides.get(1).filter(|second| second.0 > sides[0].0).map(|_| sides[0].1)
}

impl Analysis {
    pub fn new(game: Arc<Game>, study: Study) -> Result<Self, Diagnostic> {
        let (players, results) = (game.variant.players.len(), &study.games);
        let (mut draws, mut lengths, mut choices, mut chains) =
            (BTreeMap::new(), BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        let (mut heat, mut longest, mut by_game) = (vec![0; game.variant.board.len()], (0, Vec::new()), Vec::new());
        for result in results {
            let (mut leaders, mut legal) = (Vec::new(), 0);
            let playthrough = replay(&game, &result.moves, |playthrough| {
                *choices.entry(playthrough.legal().len()).or_default() += 1;
                legal += playthrough.legal().len();
                // Judged after whole rounds, or the lead would swing with every move.
                leaders
                    .extend(playthrough.played().len().is_multiple_of(players).then(|| leader(playthrough)).flatten());
            })?;
            for (ply, played) in playthrough.played().iter().enumerate() {
                *chains.entry(played.hops()).or_default() += 1;
                played.ends().into_iter().for_each(|(_, to)| heat[to.index()] += 1);
                if played.hops() > longest.0 {
                    longest = (played.hops(), result.moves[..=ply].to_vec());
                }
            }
            *lengths.entry(result.moves.len()).or_default() += 1;
            if result.winner.is_none() {
                *draws.entry(result.reason.clone()).or_default() += 1;
            }
            leaders.dedup();
            let (plies, hops) =
                (result.moves.len() as f64, playthrough.played().iter().map(|played| played.hops()).sum::<usize>());
            let percent = |is: bool| 100.0 * f64::from(u8::from(is));
            let per_turn = |total: usize| total as f64 / plies.max(1.0);
            let changes = leaders.len().saturating_sub(1) as f64;
            by_game.push([
                percent(result.winning_seats.contains(&0)),
                percent(result.winner.is_none()),
                plies,
                per_turn(legal),
                per_turn(hops),
                changes,
            ]);
        }
        let names = [
            "First seat wins, %",
            "Draws, %",
            "Plies in a game",
            "Choices in a turn",
            "Hops in a move",
            "Lead changes in a game",
        ];
        let measures = names
            .into_iter()
            .enumerate()
            .map(|(row, name)| (name, Mean::of(by_game.iter().map(|game| game[row]))))
            .collect();
        let mut by_length: Vec<_> = results
            .iter()
            .filter(|result| result.winner.is_some() || draws.values().sum::<usize>() == results.len())
            .collect();
        by_length.sort_by_key(|result| result.moves.len());
        let mut this = Self {
            wins: (0..players)
                .map(|seat| results.iter().filter(|result| result.winning_seats.contains(&seat)).count())
                .collect(),
            typical: by_length.get(by_length.len() / 2).map(|result| result.moves.clone()).unwrap_or_default(),
            deeper: GameResult::standing(&study.deeper, 0),
            longest_chain: longest.1,
            warnings: Vec::new(),
            draws,
            lengths,
            choices,
            chains,
            heat,
            measures,
            game,
            study,
        };
        this.warnings = warnings(&this);
        Ok(this)
    }

    pub fn games(&self) -> usize {
        self.study.games.len()
    }

    pub fn probes(&self) -> Option<&Probes> {
        self.study.probes.as_ref()
    }

    pub fn win_interval(&self, seat: usize) -> [f64; 2] {
        wilson(self.wins[seat] as f64, self.games())
    }

    pub fn caution(&self) -> Option<String> {
        let text = || {
            format!(
                "With {} played, there are too few games to tell whether a seat is favoured or games drag on; play at least {ENOUGH_GAMES}.",
                self.games()
            )
        };
        (self.games() < ENOUGH_GAMES).then(text)
    }

    /// Whether a row differs from another variant's by more than chance explains.
    pub fn differs(&self, row: usize, other: &Self) -> bool {
        self.games().min(other.games()) >= 10 && self.measures[row].1.differs_from(other.measures[row].1)
    }

    /// `first` is the variant that the others are compared with.
    pub fn to_json(&self, first: &Self) -> serde_json::Value {
        let measure = |(row, (name, mean)): (usize, &(&str, Mean))| json!({ "name": name, "mean": mean.mean, "error": mean.error, "differs": self.differs(row, first) });
        json!({
            "name": self.study.name,
            "games": self.games(),
            "wins": self.wins,
            "win_intervals": (0..self.wins.len()).map(|seat| self.win_interval(seat)).collect::<Vec<_>>(),
            "draws": self.draws.values().sum::<usize>(),
            "draws_by_cause": self.draws,
            "warnings": self.warnings.iter().map(|warning| &warning.message).collect::<Vec<_>>(),
            "findings": self.warnings,
            "caution": self.caution(),
            "measures": self.measures.iter().enumerate().map(measure).collect::<Vec<_>>(),
            "deeper_search_score": self.deeper.score(0.5),
            "shortest_game": self.probes().map(|probes| &probes.shortest_game),
            "army_alone": self.probes().and_then(|probes| probes.army_alone.as_ref()),
        })
    }
}
