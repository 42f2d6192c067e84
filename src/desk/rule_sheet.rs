//! The illustrated rules, which are made in the background while the window shows them.

use std::sync::Arc;

use crate::context::Context;
use crate::task::{Link, Task};
use play::add_endings;
use rules::{Game, RuleSheet};

/// With the game that they are of, since the last ones stay while new ones are made.
pub type ShownRules = Arc<(Arc<Game>, RuleSheet)>;

/// Keeps the sheet in step with the open game.
#[derive(Default)]
pub struct Illustrator {
    shown: Option<ShownRules>,
    /// With the game that it was started for.
    task: Option<(Arc<Game>, Task)>,
}

impl Illustrator {
    pub fn shown(&self) -> Option<ShownRules> {
        self.shown.clone()
    }

    pub fn settle(&mut self, context: &Context, game: Option<&Arc<Game>>) {
        let Some(game) = game.filter(|_| context.preferences.wants_rules) else { return *self = Self::default() };
        if self.task.as_ref().is_some_and(|(known, _)| Arc::ptr_eq(known, game)) {
            return;
        }
        let subject = game.clone();
        let task = context
            .runner
            .start(move |link| Ok(illustrate(&subject, link)), |desk, whole| desk.rule_sheet.shown = Some(whole));
        self.task = Some((game.clone(), task));
    }
}

/// The words are shown first, since the endings take a search.
fn illustrate(game: &Arc<Game>, link: &Link) -> ShownRules {
    let clock = link.clock(f64::INFINITY);
    let _binding = clock.bind_to_thread();
    let mut sheet = game.rule_sheet();
    let words = Arc::new((game.clone(), sheet.clone()));
    link.send(|desk| desk.rule_sheet.shown = Some(words));
    add_endings(&mut sheet, game, &clock);
    Arc::new((game.clone(), sheet))
}
