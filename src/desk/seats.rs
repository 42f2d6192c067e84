//! Who sits where, and the bots' turns.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use super::{Concern, Desk, opponents};
use budget::Clock;
use files::{BotChoice, Diagnostic, Location, Shelf};
use play::{Bot, Choice, score_words};
use rules::{Player, ScriptError, mix};
use script::{self, LuaBot, Memory, Parameter, Script};

const PERSON: &str = "person";
/// About how long the window takes to show a hop.
const HOP_SECONDS: f64 = 0.17;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Occupant {
    #[default]
    Person,
    Bot(BotChoice),
    /// Plays from the lab's decision of the game.
    Perfect,
}

impl Occupant {
    fn is_same_bot(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Bot(one), Self::Bot(other)) if one.reference == other.reference)
    }

    /// In a record's `seats`.
    pub(super) fn name(&self) -> String {
        match self {
            Self::Person => PERSON.into(),
            Self::Bot(choice) => choice.to_string(),
            Self::Perfect => "perfect play".into(),
        }
    }
}

#[derive(Default)]
pub struct Seat {
    pub occupant: Occupant,
    /// The last version that loaded.
    pub script: Option<Arc<Script>>,
    /// The version that loaded before it.
    pub earlier_script: Option<Arc<Script>>,
    pub parameters: Arc<[Parameter]>,
    /// The last that did not, so that it is not run again for nothing.
    broken: Option<Arc<Script>>,
    /// Away while it thinks.
    bot: Option<LuaBot>,
    memory: Memory,
    saved_at: Option<SystemTime>,
}

impl Desk {
    /// Makes the seats fit the game's players.
    pub(super) fn fill_seats(&mut self) {
        let Some(open_game) = &self.open_game else { return };
        let game = &open_game.loaded.game;
        let count = if game.is_contest() { game.variant.players.len() } else { 0 };
        let named = |name: &String| {
            let choice: BotChoice = name.parse().ok().filter(|_| name != PERSON)?;
            self.workspace.find(&choice.reference, None, &[Shelf::Bots]).ok().map(|_| Occupant::Bot(choice))
        };
        let usual = |seat: usize| match (open_game.seats.get(seat), &open_game.loaded.record) {
            (Some(name), _) => named(name).unwrap_or_default(),
            (None, None) if seat > 0 => Occupant::Bot(self.usual_opponent.clone()),
            _ => Occupant::Person,
        };
        self.seats.truncate(count);
        for place in 0..count {
            match self.seats.get_mut(place) {
                // Perfect play was for the rules as they were.
                Some(seat) if seat.occupant == Occupant::Perfect => seat.occupant = usual(place),
                Some(_) => {}
                None => self.seats.push(Seat { occupant: usual(place), ..Seat::default() }),
            }
        }
        // A puzzle has no seats, but its record may still name who solved it.
        if let Some(open_game) = self.open_game.as_mut().filter(|_| count > 0) {
            open_game.seats.truncate(count);
            open_game.seats.extend(self.seats[open_game.seats.len()..].iter().map(|seat| seat.occupant.name()));
        }
        self.problems.retain(|concern, _| match concern {
            Concern::BotFile(player) => player.index() < count,
            other => !matches!(other, Concern::BotTurn(_)),
        });
        (0..count).map(Player::new).for_each(|player| self.reload_bot(player));
    }

    /// Seats everyone afresh, as the open game names them.
    pub(super) fn seat_as_named(&mut self) {
        self.jobs.bot = None;
        self.seats.clear();
        self.problems.retain(|concern, _| !matches!(concern, Concern::BotFile(_)));
        self.fill_seats();
        self.remember_what_is_open();
        self.watch();
    }

    pub fn seat(&mut self, player: Player, occupant: Occupant) {
        let Some(seat) = self.seats.get_mut(player.index()) else { return };
        if let Occupant::Bot(choice) = &occupant
            && opponents::is_level(choice)
        {
            self.usual_opponent = choice.clone();
        }
        if let Some(name) = self.open_game.as_mut().and_then(|open_game| open_game.seats.get_mut(player.index())) {
            *name = occupant.name();
        }
        // A value that the bot refuses must leave its controls there, to mend it.
        let parameters = if seat.occupant.is_same_bot(&occupant) { seat.parameters.clone() } else { Arc::default() };
        *seat = Seat { occupant, parameters, ..Seat::default() };
        self.jobs.bot = None;
        self.problems.retain(|concern, _| ![Concern::BotFile(player), Concern::BotTurn(player)].contains(concern));
        self.reload_bot(player);
        self.remember_what_is_open();
        self.watch();
        self.prompt_bot();
    }

    pub(super) fn forget_memories(&mut self) {
        self.seats.iter_mut().for_each(|seat| (seat.memory, seat.bot) = Default::default());
    }

    pub(super) fn reload_bots(&mut self) {
        (0..self.seats.len()).map(Player::new).for_each(|player| self.reload_bot(player));
        self.prompt_bot();
    }

    fn reload_bot(&mut self, player: Player) {
        let Occupant::Bot(choice) = &self.seats[player.index()].occupant else { return };
        let (read, seat) = (self.loader().bot(choice), &mut self.seats[player.index()]);
        let is_known = |known: &Option<Arc<Script>>| {
            known.as_ref().zip(read.as_ref().ok()).is_some_and(|(known, read)| known.has_same_code(read))
        };
        // Saving a failed bot resumes it, even if nothing in the file changed.
        let saved_at = read.as_ref().ok().and_then(|script| script.main.file.metadata().ok()?.modified().ok());
        if std::mem::replace(&mut seat.saved_at, saved_at) != saved_at && is_known(&seat.script) {
            self.problems.remove(&Concern::BotTurn(player));
        }
        if is_known(&seat.script) {
            seat.broken = None;
            self.problems.remove(&Concern::BotFile(player));
        }
        if is_known(&seat.script) || is_known(&seat.broken) {
            return;
        }
        seat.broken = read.clone().ok();
        let checked = read.and_then(|script| Ok((script::check_bot(&script)?, script)));
        let Some((parameters, script)) = self.concerning(Concern::BotFile(player), checked) else { return };
        let (seat, name) = (&mut self.seats[player.index()], Location::from_shown(&script.main.file).file_name());
        (seat.bot, seat.broken) = (None, None);
        seat.parameters = parameters.into();
        seat.earlier_script = seat.script.replace(script);
        if seat.earlier_script.is_some() {
            self.console.print(&format!("{name} reloaded"));
        }
        self.problems.remove(&Concern::BotTurn(player));
        // A bot that is thinking starts again with the new code.
        self.jobs.bot.take_if(|_| self.table.as_ref().is_some_and(|table| table.position.to_move == Some(player)));
    }

    /// A built-in script is copied to the workspace only once it is changed.
    pub fn show_bot(&mut self, player: Player) {
        if let Some(Occupant::Bot(choice)) = self.seats.get(player.index()).map(|seat| &seat.occupant) {
            match self.workspace.find(&choice.reference, None, &[Shelf::Bots]) {
                Ok(location) => self.show_in_editor(&location),
                Err(error) => self.announce(Err(error)),
            }
        }
    }

    pub fn set_pace(&mut self, move_time: f64, tempo: f64) {
        (self.move_time, self.tempo) = (move_time, tempo);
    }

    /// Going on also gives a bot that failed another try.
    pub fn pause(&mut self, is_paused: bool) {
        (self.is_paused, self.is_looking_back) = (is_paused, false);
        self.problems.retain(|concern, _| is_paused || !matches!(concern, Concern::BotTurn(_)));
        self.prompt_bot();
    }

    /// Lets the bot to move make one move, and stays paused.
    pub fn step_bot(&mut self) {
        self.is_paused = true;
        self.start_bot(0.0);
    }

    pub(super) fn prompt_bot(&mut self) {
        // The game on the board would take a match's time.
        if self.is_paused || self.is_looking_back || self.jobs.bot_match.is_some() {
            self.jobs.bot = None;
        } else if self.jobs.bot.is_none() {
            let hops = self.table.as_ref().map_or(0, super::Table::last_move_duration);
            self.start_bot(self.tempo + HOP_SECONDS * hops as f64 * (2.0 * self.tempo).min(1.0) / 2.0);
        }
    }

    /// The move is played `least_seconds` from now at the earliest, so that the last one can be seen.
    fn start_bot(&mut self, least_seconds: f64) {
        let Some(playthrough) =
            self.open_game.as_ref().map(|open_game| &open_game.playthrough).filter(|game| game.outcome().is_none())
        else {
            return;
        };
        let Some(player) = playthrough.position().to_move.filter(|player| player.index() < self.seats.len()) else {
            return;
        };
        let wait = move |clock: &Clock| {
            std::thread::sleep(Duration::from_secs_f64((least_seconds - clock.wall_seconds()).max(0.0)))
        };
        let (seat, move_time) = (&mut self.seats[player.index()], self.move_time);
        self.jobs.bot = match (&seat.occupant, &seat.script) {
            _ if self.problems.contains_key(&Concern::BotTurn(player)) => None,
            (Occupant::Bot(_), Some(script)) => {
                let mut bot = seat.bot.take().unwrap_or_else(|| LuaBot::new(script.clone(), seat.memory.clone()));
                let game = playthrough.clone();
                let cores = self.settings.threads;
                // Each new game and each retry goes its own way.
                let seed = mix(self.settings.seed) ^ self.table.as_ref().map_or(0, |table| table.serial);
                self.spawn(move |link| {
                    let clock = Clock::wall(move_time).cancelled_by(&link.stop).on_cores(cores);
                    let (choice, seconds) = (bot.choose(&game, &clock, seed), clock.wall_seconds());
                    choice.iter().for_each(|_| wait(&clock));
                    link.send(move |desk| desk.bot_answered(player, bot, choice, seconds));
                })
            }
            (Occupant::Perfect, _) => {
                self.lab.decision.as_ref().and_then(|decision| decision.best_move(playthrough).cloned()).and_then(
                    |played| {
                        self.spawn(move |link| {
                            wait(&Clock::unlimited());
                            link.send(move |desk| desk.play(&played));
                        })
                    },
                )
            }
            _ => None,
        };
    }

    fn bot_answered(&mut self, player: Player, bot: LuaBot, choice: Result<Choice, ScriptError>, seconds: f64) {
        self.jobs.bot = None;
        let seat = &mut self.seats[player.index()];
        (seat.memory, seat.bot) = (bot.memory.clone(), Some(bot));
        let Some(Choice { played, search, marks }) =
            self.concerning(Concern::BotTurn(player), choice.map_err(Diagnostic::from))
        else {
            return;
        };
        if let (Some(table), Occupant::Bot(name)) = (&self.table, &self.seats[player.index()].occupant) {
            let search = search.map_or_else(String::new, |search| {
                let line: Vec<_> = search.line.iter().map(|played| played.notation(&table.game.variant)).collect();
                let (score, chance) = (score_words(search.score), 100.0 * search.chance);
                format!(", depth {}, score {score}, chance {chance:.0}%: {}", search.depth, line.join(" "))
            });
            let (who, text) = (table.game.variant.player_name(player), played.notation(&table.game.variant));
            self.console.print(&format!("{who} ({name}) played {text} in {seconds:.2} s{search}"));
        }
        self.play(&played);
        if let Some(table) = &mut self.table {
            table.marks = marks.into();
        }
    }
}
