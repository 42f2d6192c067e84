//! Self-play and learning side by side, in rounds.
//!
//! While one round's games are played, the weights learn from those of the round before. What a round does depends on
//! its number alone, so threads change nothing.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

use super::descent::{Learner, first_network};
use super::layout::{Layout, live_cells};
use super::network::Network;
use super::self_play::{Sample, SelfPlay};
use super::symmetry::{random_positions, symmetries};
use super::weights::Weights;
use crate::evaluation::{Evaluation, Style, Terms};
use budget::{Clock, in_parallel};
use rules::fast::Tables;
use rules::{Game, Random, RulesError, Setup, Variant};

/// The games of the first rounds. They grow with those played so far, to the most.
const ROUND: (u64, u64) = (12, 96);
/// The latest so many samples are used again.
const REMEMBERED: usize = 100_000;

/// One part of a round.
enum Work {
    Learn,
    Play(u64),
}

/// What the learning thread has to itself.
struct Learning {
    learner: Learner,
    fresh: Vec<Sample>,
    remembered: VecDeque<Sample>,
    random: Random,
}

/// A training's self-play so far.
pub struct Course {
    tables: Arc<Tables>,
    /// How often a sample is learned from, on average.
    uses: usize,
    seed: u64,
    learning: Mutex<Learning>,
    network: Arc<Network>,
    /// Those that the weights had learned from before.
    pub earlier_games: u64,
    pub games: u64,
}

/// A piece that sits in the foe's camp would make a draw of every lost race, and nothing would be learned of racing.
fn without_blockades(game: &Game) -> Arc<Game> {
    let mut variant = Variant::clone(&game.variant);
    variant.options.blocked_goal_counts |= Style::of(game).is_race && variant.options.leave_home_by.is_none();
    Game::new(Setup { variant: Arc::new(variant), ..Setup::clone(game) })
}

fn untrained(tables: &Arc<Tables>, random: &mut Random, clock: &Clock) -> Result<Network, RulesError> {
    let (game, style) = (tables.game(), Style::of(tables.game()));
    let terms = Arc::new(Terms::of(game, style));
    let of_player = |player| Evaluation::by_terms(game, style, &terms, &terms.first_worths, &game.start, player);
    let evaluations: Vec<_> = game.variant.all_players().map(of_player).collect();
    let live = live_cells(game);
    let symmetries = symmetries(game, &live, &evaluations, &random_positions(tables, clock)?);
    let layout = Layout::new(game, &live, symmetries);
    Ok(first_network(game, layout, &evaluations, random))
}

/// A sample that is slow to play is used twice. More uses would teach the luck of single games.
fn uses_of_sample(game: &Game) -> usize {
    let style = Style::of(game);
    if game.has_scripts() || style.is_race || style.is_hunt { 2 } else { 1 }
}

impl Course {
    pub fn new(game: &Game, earlier: Option<&Weights>, seed: u64, clock: &Clock) -> Result<Self, RulesError> {
        let tables = Tables::new(&without_blockades(game));
        let earlier_games = earlier.as_ref().map_or(0, |weights| weights.games);
        let mut random = Random::stream(!seed, earlier_games);
        let network = match earlier {
            Some(weights) => weights.network.clone(),
            None => Arc::new(untrained(&tables, &mut random, clock)?),
        };
        let uses = uses_of_sample(game);
        let learner = Learner::new(game, &network, uses);
        let learning = Learning { learner, fresh: Vec::new(), remembered: VecDeque::new(), random };
        Ok(Self { tables, uses, seed, learning: learning.into(), network, earlier_games, games: 0 })
    }

    /// Plays up to `most` games. `pace` is the share of the full learning rate.
    pub fn round(&mut self, most: u64, pace: f64, clock: &Clock) -> Result<(), RulesError> {
        let first = self.earlier_games.wrapping_add(self.games);
        let count = most.min((self.games / 32).clamp(ROUND.0, ROUND.1));
        let work = std::iter::once(Work::Learn).chain((0..count).map(|game| Work::Play(first.wrapping_add(game))));
        let learned = Mutex::new(None);
        let parts = in_parallel(clock.cores(), work, |work| {
            let (mut player, mut games) = (SelfPlay::new(&self.tables, &self.network), Vec::new());
            for part in work {
                match part {
                    Work::Learn => *learned.lock() = Some(self.learn(pace as f32)),
                    Work::Play(number) => {
                        games.push((number, player.play(&mut Random::stream(self.seed, number), clock)?))
                    }
                }
            }
            Ok::<_, RulesError>(games)
        })?;
        let mut games: Vec<_> = parts.into_iter().flatten().collect();
        games.sort_unstable_by_key(|(number, _)| *number);
        self.games +=
            if clock.is_up() { games.iter().filter(|(_, samples)| !samples.is_empty()).count() as u64 } else { count };
        self.learning.get_mut().fresh = games.into_iter().flat_map(|(_, samples)| samples).collect();
        self.network = learned.into_inner().map_or(self.network.clone(), Arc::new);
        Ok(())
    }

    fn learn(&self, pace: f32) -> Network {
        let Learning { learner, fresh, remembered, random } = &mut *self.learning.lock();
        let uses = self.uses;
        random.shuffle(fresh);
        for sample in fresh.drain(..) {
            learner.learn(&sample, pace);
            if uses > 1 {
                remembered.push_back(sample);
                (1..uses).for_each(|_| learner.learn(&remembered[random.below(remembered.len())], pace));
            }
        }
        remembered.drain(..remembered.len().saturating_sub(REMEMBERED));
        learner.network()
    }

    pub fn weights(&self) -> Weights {
        let games = self.earlier_games.saturating_add(self.games);
        Weights { games, is_proven: false, checksum: String::new(), network: self.network.clone() }
    }
}
