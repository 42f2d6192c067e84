//! A match between bots, with the score as it grows.

use egui::{Button, CollapsingHeader, DragValue, Grid, ProgressBar, Ui};

use super::{App, style};
use desk::{BotMatch, Command, Occupant, Pairing, Table};
use rules::count_of;

pub struct MatchState {
    games: usize,
    move_time: f64,
}

impl Default for MatchState {
    fn default() -> Self {
        Self { games: 20, move_time: 0.05 }
    }
}

/// The score is of the games that were played out.
fn standings(ui: &mut Ui, bot_match: &BotMatch) {
    let even = 1.0 / bot_match.tallies.len() as f64;
    Grid::new("standings").min_col_width(0.0).striped(true).show(ui, |ui| {
        for heading in ["", "won", "drawn", "lost", "score"] {
            ui.weak(heading);
        }
        ui.end_row();
        for (name, tally) in &bot_match.tallies {
            let standing = tally.played_out;
            ui.label(format!("{name:.18}")).on_hover_text(name);
            for count in [standing.wins, standing.draws, standing.losses] {
                ui.label(count.to_string());
            }
            ui.strong(if standing.games() > 0 { style::percent(standing.score(even)) } else { "-".into() });
            ui.end_row();
        }
    });
    for (name, tally) in bot_match.tallies.iter().filter(|(_, tally)| tally.forfeits > 0) {
        let words = format!("{name} failed, and forfeited {}.", count_of(tally.forfeits, "game"));
        style::warning(ui, words);
    }
    let (name, first) = &bot_match.tallies[0];
    style::small(ui, first.verdict(name, even));
    if let Some(fault) = &bot_match.fault {
        style::small(ui, format!("{fault:.300}"));
    }
}

impl App {
    pub(super) fn match_section(&mut self, ui: &mut Ui, table: &Table) {
        CollapsingHeader::new("Match between bots").show_unindented(ui, |ui| {
            if self.view.is_match_running {
                self.match_progress(ui);
            } else {
                self.match_controls(ui, table);
            }
            if let Some(bot_match) = &self.view.bot_match {
                standings(ui, bot_match);
            }
        });
    }

    fn match_progress(&self, ui: &mut Ui) {
        let Some(BotMatch { played, games, .. }) = self.view.bot_match else { return };
        ui.horizontal(|ui| {
            if ui.button("Stop the match").clicked() {
                self.desk.send(Command::StopMatch);
            }
            ui.add(ProgressBar::new(played as f32 / games as f32).text(format!("{played} of {games}")));
        });
    }

    fn match_controls(&mut self, ui: &mut Ui, table: &Table) {
        let MatchState { games, move_time } = &mut self.bot_match;
        ui.horizontal(|ui| {
            style::labelled_number(ui, "Games", DragValue::new(games).range(1..=10_000));
            let seconds = DragValue::new(move_time).range(0.001..=60.0).speed(0.005).suffix(" s");
            style::labelled_number(ui, "Each move", seconds);
        });
        let start = |pairing| self.desk.send(Command::StartMatch { pairing, games: *games, move_time: *move_time });
        let seats = &self.view.seats;
        let has_two_bots =
            seats.iter().filter(|seat| matches!(seat, Occupant::Bot(_) | Occupant::Outside(_))).count() > 1;
        let button = ui.add_enabled(has_two_bots, Button::new("Play the seated bots"));
        if button.on_disabled_hover_text("Seat two bots first").clicked() {
            start(Pairing::SeatedBots);
        }
        let mut listed = Vec::new();
        for (player, seat) in table.game.variant.all_players().zip(seats) {
            let Occupant::Bot(choice) = seat else { continue };
            if listed.contains(&&choice.reference) {
                continue;
            }
            listed.push(&choice.reference);
            let text = format!("Play {:.18} against its last version", choice.reference);
            let button = ui.add_enabled(self.view.has_versions[player.index()], Button::new(text));
            let button = button.on_hover_text(
                "Unsaved edits against the saved file; or the file against what it was before it was saved",
            );
            if button.on_disabled_hover_text("Edit the bot first").clicked() {
                start(Pairing::Versions(player));
            }
        }
    }
}
