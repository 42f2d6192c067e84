//! What a rules script makes of the rules of the YAML, found by playing. It may drop any of them, and has moves of its own.

use std::time::{Duration, Instant};

use super::Example;
use crate::{Capture, Game, Motion, Move, MoveRule, Piece, Player, Playthrough, Random, RulesError};

const GAMES: usize = 3;
const PLIES: usize = 60;
/// A slow script must not hold up the rules.
const MOST_TIME: Duration = Duration::from_secs(3);

/// A legal move that a rule of the YAML is behind.
struct Sighting {
    kind: usize,
    /// The rule's, in its kind's list.
    place: usize,
    mover: Player,
    puts_captures_back: bool,
    example: Example,
}

pub(super) struct Evidence<'a> {
    game: &'a Game,
    /// Without a script that gives moves, or with one that fails at once, the YAML is taken at its word.
    trusts_yaml: bool,
    sightings: Vec<Sighting>,
    /// A script's own moves, with their notation: one that captures and one that does not, where there are such.
    pub own_moves: Vec<(String, Example)>,
    deadline: Instant,
}

/// A rule as it is played, and its place in the piece's list.
pub(super) type RuleInForce = (usize, MoveRule);

impl<'a> Evidence<'a> {
    pub fn gather(game: &'a Game) -> Self {
        let deadline = Instant::now() + MOST_TIME;
        let mut this = Self { game, trusts_yaml: true, sightings: Vec::new(), own_moves: Vec::new(), deadline };
        if game.script().is_some_and(|script| script.has_moves()) {
            this.trusts_yaml = this.play().is_err() && this.sightings.is_empty() && this.own_moves.is_empty();
        }
        this
    }

    fn is_late(&self) -> bool {
        self.game.has_scripts() && Instant::now() > self.deadline
    }

    fn play(&mut self) -> Result<(), RulesError> {
        let mut random = Random::new(0);
        for _ in 0..GAMES {
            let mut playthrough = Playthrough::new(self.game.shared())?;
            for _ in 0..PLIES {
                playthrough.legal().iter().for_each(|legal| self.note(&playthrough, legal));
                let Some(played) = random.pick(playthrough.legal()).cloned() else { break };
                if self.is_late() {
                    return Ok(());
                }
                playthrough.play_legal(&played)?;
            }
        }
        Ok(())
    }

    fn note(&mut self, playthrough: &Playthrough, legal: &Move) {
        let game = self.game;
        let position = playthrough.position();
        let example = || Example::of_played(position, legal);
        if matches!(legal.base(), Move::Scripted(_))
            && self.own_moves.iter().all(|(_, known)| known.taken.is_empty() != legal.captures().is_empty())
        {
            self.own_moves.push((legal.notation(&game.variant), example()));
        }
        let Some(piece) = legal.base().piece() else { return };
        let Some(mover) = game.variant.mover_of(piece, game.movers(position.to_move)) else { return };
        let kind = game.variant.info(piece).kind;
        let puts_captures_back = legal.captures().len() < legal.base().captures().len();
        for place in game.rules_behind(position, legal) {
            let is_alike = |seen: &Sighting| seen.mover == mover && seen.puts_captures_back == puts_captures_back;
            if !self.sightings_of(piece, place).any(is_alike) {
                self.sightings.push(Sighting { kind, place, mover, puts_captures_back, example: example() });
            }
        }
    }

    fn sightings_of(&self, piece: Piece, place: usize) -> impl Iterator<Item = &Sighting> {
        let kind = self.game.variant.info(piece).kind;
        self.sightings.iter().filter(move |seen| seen.kind == kind && seen.place == place)
    }

    /// Those of a piece's rules that are known to give legal moves.
    pub fn rules_in_force(&self, piece: Piece, mover: Player) -> Vec<RuleInForce> {
        let mut in_force = Vec::new();
        for (place, rule) in self.game.variant.rules(piece, mover).iter().enumerate() {
            let is_seen = || self.sightings_of(piece, place).next().is_some();
            if rule.goes_nowhere() || !(self.trusts_yaml || is_seen() || self.example_of(piece, mover, place).is_some())
            {
                continue;
            }
            let mut rule = rule.clone();
            if let Motion::Jump(jump) = &mut rule.motion
                && self.sightings_of(piece, place).any(|seen| seen.puts_captures_back)
            {
                jump.capture = Capture::Never;
            }
            in_force.push((place, rule));
        }
        in_force
    }

    /// A small position if the move is legal in one, and else a position from play.
    pub fn example_of(&self, piece: Piece, mover: Player, place: usize) -> Option<Example> {
        let rule = &self.game.variant.rules(piece, mover)[place];
        let seen = || self.sightings_of(piece, place).find(|seen| seen.mover == mover).map(|seen| seen.example.clone());
        self.game.example_of(piece, mover, rule, &|| self.is_late()).or_else(seen)
    }
}
