//! The illustrated rules, which are made in the background while the window shows them.

use std::sync::Arc;

use super::Desk;
use budget::Clock;
use play::add_endings;
use rules::{Game, RuleSheet};

/// With the game that they are of, since the last ones stay while new ones are made.
pub type ShownRules = Arc<(Arc<Game>, RuleSheet)>;

impl Desk {
    pub fn set_showing_rules(&mut self, is_wanted: bool) {
        self.are_rules_wanted = is_wanted;
        self.illustrate_rules();
    }

    pub(super) fn illustrate_rules(&mut self) {
        let Some(open_game) = self.open_game.as_ref().filter(|_| self.are_rules_wanted) else {
            self.jobs.rule_sheet = None;
            self.rule_sheet = None;
            return;
        };
        let game = open_game.loaded.game.clone();
        self.jobs.rule_sheet = self.spawn(move |link| {
            let show = |sheet: RuleSheet| {
                let shown = Arc::new((game.clone(), sheet));
                link.send(|desk| desk.rule_sheet = Some(shown));
            };
            let clock = Clock::unlimited().cancelled_by(&link.stop);
            let _binding = clock.bind_to_thread();
            let mut sheet = game.rule_sheet();
            show(sheet.clone());
            add_endings(&mut sheet, &game, &clock);
            show(sheet);
        });
    }
}
