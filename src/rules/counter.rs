//! The numbers that are part of a position, beside its cells.

use super::{Game, Piece, Player, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Counter(u8);

impl Counter {
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Counted {
    Reserve(Piece),
    Score(Player),
    /// One of a rules script's `vars`.
    Var(String),
    /// 1 if the last move left the turn with its mover. It tells who that was, and is not shown.
    Again,
}

impl Counted {
    pub fn owner(&self, variant: &Variant) -> Option<Player> {
        match *self {
            Self::Reserve(piece) => variant.owner(piece),
            Self::Score(player) => Some(player),
            Self::Var(_) | Self::Again => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CounterInfo {
    pub counted: Counted,
    pub start: u32,
}

impl Variant {
    pub fn all_counters(&self) -> impl Iterator<Item = (Counter, &Counted)> {
        self.counters.iter().enumerate().map(|(index, info)| (Counter::new(index), &info.counted))
    }

    pub fn add_counter(&mut self, counted: Counted, start: u32) -> Counter {
        self.counters.push(CounterInfo { counted, start });
        Counter::new(self.counters.len() - 1)
    }

    pub fn var(&self, name: &str) -> Option<Counter> {
        let is_named = |counted: &Counted| matches!(counted, Counted::Var(known) if known == name);
        self.all_counters().find(|(_, counted)| is_named(counted)).map(|(counter, _)| counter)
    }

    /// What people call it, as in "white man in reserve".
    pub fn counter_name(&self, counted: &Counted) -> String {
        match counted {
            Counted::Reserve(piece) => format!("{} in reserve", self.piece_name(*piece)),
            Counted::Var(name) => name.clone(),
            Counted::Again => "again".into(),
            Counted::Score(player) => format!("score of {}", self.player_name(*player)),
        }
    }
}

impl Game {
    /// No play from the start raises the counter above this.
    pub fn largest_value(&self, counter: Counter) -> u32 {
        match self.variant.counters[counter.index()].counted {
            Counted::Reserve(_) => self.start.counter(counter),
            Counted::Var(_) => u16::MAX.into(),
            Counted::Again => 1,
            // A script can bring captured pieces back.
            Counted::Score(_) if self.script().is_some() => u32::MAX,
            Counted::Score(_) => {
                let variant = &self.variant;
                let reserves: u32 = variant.all_pieces().map(|piece| self.start.reserve(variant, piece)).sum();
                let dearest = variant.kinds.iter().map(|kind| kind.value).max().unwrap_or(0);
                self.start.counter(counter).saturating_add((self.start.pieces().count() as u32 + reserves) * dearest)
            }
        }
    }
}
