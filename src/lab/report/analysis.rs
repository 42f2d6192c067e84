//! What a study's games say, in numbers.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::json;

use super::measures::{Measure, Tally, leader};
use super::study::{Probes, Study};
use super::usage::Usage;
use super::warnings::{Fault, Warning, warnings};
use crate::Figures;
use files::Diagnostic;
use play::{GameResult, Standing, wilson};
use rules::{Game, Player, Playthrough};

/// With fewer games, a 95% interval is wider than about 15 points either way.
const ENOUGH_GAMES: usize = 40;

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
    pub measures: Vec<Measure>,
    /// How many games ended in each way, in words.
    pub endings: BTreeMap<String, usize>,
    /// The rules, pieces and ways to win that no game used, in sentences.
    pub unused: Vec<String>,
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

impl Analysis {
    pub fn new(game: Arc<Game>, study: Study) -> Result<Self, Diagnostic> {
        let (players, results) = (game.variant.players.len(), &study.games);
        let (mut draws, mut lengths, mut choices, mut chains) =
            (BTreeMap::new(), BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
        let (mut heat, mut longest) = (vec![0; game.variant.board.len()], (0, Vec::new()));
        let (mut tally, mut usage, mut endings) = (Tally::default(), Usage::default(), BTreeMap::new());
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
            tally.add(result, &playthrough, legal, leaders.len().saturating_sub(1));
            usage.add(&playthrough);
            let ending = playthrough.outcome().map_or_else(|| result.reason.clone(), |outcome| outcome.sentence(&game));
            *endings.entry(ending).or_default() += 1;
        }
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
            measures: tally.measures(),
            unused: usage.unused(&game),
            endings,
            game,
            study,
        };
        this.warnings = warnings(&this);
        Ok(this)
    }

    pub fn games(&self) -> usize {
        self.study.games.len()
    }

    pub fn figures(&self) -> Figures {
        Figures::of(&self.game, &self.study.games, &self.study.deeper)
    }

    pub fn probes(&self) -> Option<&Probes> {
        self.study.probes.as_ref()
    }

    pub(crate) fn has(&self, fault: Fault) -> bool {
        self.warnings.iter().any(|warning| warning.kind == fault)
    }

    /// Of the decided games, for a player's side.
    pub(crate) fn fair_share(&self, player: Player) -> f64 {
        self.game.side(player).iter().count() as f64 / self.wins.len() as f64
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
        self.games().min(other.games()) >= 10 && self.measures[row].value.differs_from(other.measures[row].value)
    }

    /// `first` is the variant that the others are compared with.
    pub fn to_json(&self, first: &Self) -> serde_json::Value {
        let measure = |(row, Measure { name, value, .. }): (usize, &Measure)| json!({ "name": name, "mean": value.mean, "error": value.error, "differs": self.differs(row, first) });
        json!({
            "name": self.study.name,
            "weights": self.study.weights,
            "games": self.games(),
            "wins": self.wins,
            "win_intervals": (0..self.wins.len()).map(|seat| self.win_interval(seat)).collect::<Vec<_>>(),
            "draws": self.draws.values().sum::<usize>(),
            "draws_by_cause": self.draws,
            "warnings": self.warnings.iter().map(|warning| &warning.message).collect::<Vec<_>>(),
            "findings": self.warnings.iter().map(Warning::to_json).collect::<Vec<_>>(),
            "endings": self.endings,
            "unused": self.unused,
            "caution": self.caution(),
            "measures": self.measures.iter().enumerate().map(measure).collect::<Vec<_>>(),
            "deeper_search_score": self.deeper.score(0.5),
            "shortest_game": self.probes().map(|probes| &probes.shortest_game),
            "army_alone": self.probes().and_then(|probes| probes.army_alone.as_ref()),
        })
    }
}
