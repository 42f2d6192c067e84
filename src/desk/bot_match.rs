//! A match between bots, in the background. It leaves the game on the board alone.

use std::sync::Arc;

use super::seats::Seat;
use super::{Desk, Occupant};
use files::{Diagnostic, Location};
use play::{GameResult, Match, Pace, Shard, Tally, USUAL_OPENING};
use rules::{Player, Playthrough, RulesError, mix};
use script::{self, LuaBot, Script};

#[derive(Clone, Copy, PartialEq)]
pub enum Pairing {
    SeatedBots,
    /// A seat's bot as it is now, against the version that was saved before.
    Versions(Player),
}

#[derive(Clone)]
pub struct BotMatch {
    /// Each bot's name and its results so far.
    pub tallies: Vec<(String, Tally)>,
    /// The first forfeit: whose it was, and why.
    pub fault: Option<String>,
    pub games: usize,
    pub played: usize,
}

type Entrants = Vec<(String, Arc<Script>)>;

impl Desk {
    /// The editor's text of a seat's bot, if it differs from the file.
    pub(super) fn unsaved_code(&self, seat: &Seat) -> Option<Arc<str>> {
        let file = &seat.script.as_ref()?.main.file;
        let (location, _) =
            self.unsaved_texts().find(|(location, _)| location.is_same_file(&Location::from_shown(file)))?;
        self.text_of(location)
    }

    fn seated_bots(&self) -> Result<Entrants, Diagnostic> {
        let loaded = |seat: &Seat| Some((seat.occupant.name(), seat.script.clone()?));
        let bots: Entrants = self.seats.iter().filter_map(loaded).collect();
        if bots.len() < 2 { Err(Diagnostic::new("a match needs two bots").help("seat another")) } else { Ok(bots) }
    }

    fn versions(&self, player: Player) -> Result<Entrants, Diagnostic> {
        let lacking = || Diagnostic::new("this bot has only one version").help("edit it first");
        let seat = self.seats.get(player.index()).ok_or_else(lacking)?;
        let (Occupant::Bot(choice), Some(saved)) = (&seat.occupant, seat.script.clone()) else { return Err(lacking()) };
        let name = &choice.reference;
        Ok(match self.unsaved_code(seat) {
            Some(code) => vec![
                (format!("{name}, edited"), self.loader().bot_with_code(choice, code)?),
                (format!("{name}, saved"), saved),
            ],
            None => vec![
                (format!("{name}, saved"), saved),
                (format!("{name}, before"), seat.earlier_script.clone().ok_or_else(lacking)?),
            ],
        })
    }

    pub fn start_match(&mut self, pairing: Pairing, games: usize, move_time: f64) {
        let Some(game) = self.open_game.as_ref().map(|open| open.loaded.game.clone()) else { return };
        let entrants = match pairing {
            Pairing::SeatedBots => self.seated_bots(),
            Pairing::Versions(player) => self.versions(player),
        };
        let Some(entrants) = self.concerning(super::Concern::LastAction, entrants) else { return };
        let tallies = entrants.iter().enumerate().map(|(place, (name, _))| (name.clone(), Tally::new(place))).collect();
        self.bot_match = Some(BotMatch { tallies, fault: None, games, played: 0 });
        self.match_count += 1;
        let (seed, threads) = (mix(self.settings.seed) ^ self.match_count, self.settings.threads);
        self.jobs.bot_match = self.spawn(move |link| {
            let play = || {
                entrants.iter().try_for_each(|(_, script)| script::check_entrant(script))?;
                let contest = Match {
                    start: Playthrough::new(game)?,
                    entrants: entrants.iter().map(|(_, script)| LuaBot::entrant(script.without_printing())).collect(),
                    games,
                    seed,
                    pace: Pace { move_time, nodes: None },
                    opening: USUAL_OPENING,
                    shard: Shard::WHOLE,
                    sprt: None,
                    threads,
                    cancel: link.stop.clone(),
                };
                contest.run(&|result| {
                    let result = result.clone();
                    link.send(move |desk| desk.match_game_ended(&result));
                })
            };
            let result: Result<_, RulesError> = play();
            link.send(|desk| {
                desk.stop_match();
                if let Err(error) = result {
                    desk.announce(Err(error.into()));
                }
            });
        });
        self.prompt_bot();
    }

    pub fn stop_match(&mut self) {
        self.jobs.bot_match = None;
        self.prompt_bot();
    }

    fn match_game_ended(&mut self, result: &GameResult) {
        let Some(bot_match) = &mut self.bot_match else { return };
        bot_match.played += 1;
        for (entrant, (name, tally)) in bot_match.tallies.iter_mut().enumerate() {
            tally.add(result);
            if result.forfeit == Some(entrant) {
                let words = format!("{name} forfeited game {}: {}", result.number + 1, result.reason);
                self.console.print(&words);
                bot_match.fault.get_or_insert(words);
            }
        }
    }
}
