//! The form by which an outside engine takes a seat.

use egui::{Button, TextEdit, Ui};

use super::{App, style};
use desk::{Command, Occupant};
use play::OutsideEngine;
use rules::Player;

/// What was last typed, and the seat that it is being typed for.
#[derive(Default)]
pub struct OutsideForm {
    pub seat: Option<Player>,
    speaks_uci: bool,
    command: String,
    options: String,
}

impl App {
    pub(super) fn outside_form(&mut self, ui: &mut Ui, player: Player) {
        let form = &mut self.outside;
        let mut chosen = None;
        style::card(ui, 8.0, |ui| {
            ui.horizontal(|ui| {
                ui.label("It speaks");
                ui.selectable_value(&mut form.speaks_uci, false, "UGI");
                ui.selectable_value(&mut form.speaks_uci, true, "UCI");
            });
            let command = TextEdit::singleline(&mut form.command).hint_text("The program, with its arguments");
            ui.add(command.desired_width(f32::INFINITY)).accessible_name("The engine's command");
            let options = TextEdit::multiline(&mut form.options).hint_text("Options: NAME=VALUE, one to a line");
            ui.add(options.desired_rows(2).desired_width(f32::INFINITY)).accessible_name("The engine's options");
            let options: Vec<_> =
                form.options.lines().filter(|line| !line.trim().is_empty()).map(String::from).collect();
            let engine = OutsideEngine::new(
                &format!("{}:{}", if form.speaks_uci { "uci" } else { "ugi" }, form.command),
                &options,
            );
            if let Some(error) = engine.as_ref().err().filter(|_| !form.command.trim().is_empty()) {
                style::warning(ui, rules::capitalised(&format!("{error}.")));
            }
            ui.horizontal(|ui| {
                if ui.add_enabled(engine.is_ok(), Button::new("Seat it")).clicked() {
                    chosen = engine.ok();
                    form.seat = None;
                }
                if ui.button("Cancel").clicked() {
                    form.seat = None;
                }
            });
        });
        if let Some(engine) = chosen {
            self.desk.send(Command::Seat(player, Occupant::Outside(engine)));
        }
    }
}
