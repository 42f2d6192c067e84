//! The bots that can take a seat, each with a name and a sentence.

use super::{Index, Library, catalogue};
use crate::Occupant;
use files::{BotChoice, Shelf, Workspace};

/// The built-in bot that has levels.
const LEVEL_BOT: &str = "level";
const LEVEL: &str = "level";
const MIDDLE_LEVEL: &str = "3";

/// A bot as a player sees it in a list.
#[derive(Clone)]
pub struct Opponent {
    pub choice: BotChoice,
    pub name: String,
    pub about: String,
}

impl Opponent {
    pub fn is_level(&self) -> bool {
        is_level(&self.choice)
    }

    pub fn stands_for(&self, choice: &BotChoice) -> bool {
        let level = |choice: &BotChoice| choice.param(LEVEL).unwrap_or(MIDDLE_LEVEL).to_string();
        self.choice.reference == choice.reference && (!self.is_level() || level(&self.choice) == level(choice))
    }
}

pub fn is_level(choice: &BotChoice) -> bool {
    choice.reference == LEVEL_BOT
}

pub fn middle_level() -> BotChoice {
    BotChoice { reference: LEVEL_BOT.into(), params: vec![(LEVEL.into(), MIDDLE_LEVEL.into())] }
}

/// Of the comment that a script opens with. Reading it runs no code.
fn first_sentence(code: &str) -> String {
    let comment = code.trim_start().lines().map_while(|line| line.strip_prefix("--"));
    let lines: Vec<_> = comment.map(|line| line.trim_matches(['-', '[', ']', ' '])).collect();
    let text = lines.into_iter().take_while(|line| !line.starts_with('@')).collect::<Vec<_>>().join(" ");
    format!("{:.160}", text.split_inclusive(". ").next().unwrap_or_default().trim())
}

/// The levels, the user's own bots, and the other built-in ones.
pub(super) fn list(workspace: &Workspace, index: &Index) -> Vec<Opponent> {
    let listed = |listing: catalogue::Listing| {
        let choice = listing.names.first()?.parse().ok()?;
        Some(Opponent { choice, name: listing.title.into(), about: listing.about.into() })
    };
    let (mut opponents, others): (Vec<_>, Vec<_>) =
        catalogue::opponents().into_iter().filter_map(listed).partition(Opponent::is_level);
    for entry in index.on(Shelf::Bots).map(|item| &item.entry) {
        let choice = BotChoice { reference: entry.name.clone(), params: Vec::new() };
        if !is_level(&choice) && !others.iter().any(|other| other.stands_for(&choice)) {
            let about = workspace.glance(&entry.location).map(|source| first_sentence(&source.text));
            let about = about.filter(|about| !about.is_empty()).unwrap_or_else(|| "One of your own bots.".into());
            opponents.push(Opponent { choice, name: entry.name.clone(), about });
        }
    }
    opponents.extend(others);
    opponents
}

impl Library {
    /// `seat` is as a record has it.
    pub fn name_of_seat(&self, seat: &str) -> String {
        let choice = seat.parse().ok();
        let opponent =
            self.opponents.iter().find(|opponent| choice.as_ref().is_some_and(|choice| opponent.stands_for(choice)));
        opponent.map_or(if seat == Occupant::Person.name() { "You" } else { seat }, |opponent| &opponent.name).into()
    }
}
