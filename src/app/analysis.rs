//! The engine's view during a game: the bar for the chance of winning, and the best moves.

use egui::{Align2, Button, Color32, FontId, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::{App, style};
use desk::{GameCommand, Table};
use draw::{self, Color, Figure, Layout};
use rules::Player;

pub const BAR_ROOM: f32 = 36.0;

impl App {
    /// Whose chance is shown.
    pub(super) fn viewpoint(&self) -> Player {
        self.view.lone_person().unwrap_or_default()
    }

    pub(super) fn chance_title(&self, table: &Table) -> String {
        match self.view.lone_person() {
            Some(_) => "Your chance of winning".into(),
            None => format!("The chance that {} will win", table.game.variant.side_name(self.viewpoint())),
        }
    }

    pub(super) fn chance_bar(&self, ui: &mut Ui, table: &Table, room: Rect) {
        let (game, player) = (&table.game, self.viewpoint());
        let chance = self.view.analysis.chances.of(player);
        let text = chance.map_or("...".into(), style::percent);
        let response = ui.interact(room, ui.scope_id().with("chance"), Sense::hover());
        let title = self.chance_title(table);
        response.widget_info(|| WidgetInfo::labeled(Role::ProgressIndicator, true, format!("{title}: {text}")));
        let share = ui.ctx().animate_value_with_time(response.id, chance.unwrap_or(0.5) as f32, 0.3);
        response.on_hover_text(title);

        let foes: Vec<_> = game.side_leaders().filter(|&other| !game.side(player).contains(other)).collect();
        let fill = |player| style::color(draw::player_color(&game.variant, player));
        let bar = Rect::from_center_size(room.center() - vec2(0.0, 9.0), vec2(14.0, (room.height() - 22.0).max(0.0)));
        let own = Rect::from_min_max(bar.lerp_inside([0.0, 1.0 - share]), bar.max);
        let painter = ui.painter();
        painter.rect_filled(bar, 3.0, if let [foe] = foes[..] { fill(foe) } else { Color32::GRAY });
        painter.rect_filled(own, 3.0, fill(player));
        painter.rect_stroke(bar, 3.0, Stroke::new(1.0, Color32::GRAY), StrokeKind::Outside);
        painter.hline(bar.x_range(), bar.center().y, Stroke::new(1.0, Color32::GRAY));
        painter.text(
            room.center_bottom(),
            Align2::CENTER_BOTTOM,
            text,
            FontId::proportional(12.5),
            ui.visuals().text_color(),
        );
    }

    /// They would give a retry away.
    fn shows_best_moves(&self) -> bool {
        self.preferences.shows_best_moves && self.view.retry.is_none() && self.view.awaits_person()
    }

    /// The best is the boldest, and lies on top.
    pub(super) fn best_arrows(&self, layout: &Layout) -> Vec<Figure> {
        let lines = self.view.analysis.lines.iter().enumerate().rev().filter(|_| self.shows_best_moves());
        let color = |place| Color::BLUE.faded(if place == 0 { 0.9 } else { 0.4 });
        lines.flat_map(|(place, line)| draw::arrow(line.moves[0].path(), layout, color(place))).collect()
    }

    pub(super) fn analysis_section(&mut self, ui: &mut Ui, table: &Table) {
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.preferences.shows_chance, "Chance bar")
                .on_hover_text("A bar for the chance of winning");
            ui.checkbox(&mut self.preferences.shows_best_moves, "Best moves").on_hover_text("The engine's, as arrows");
            if self.view.is_analysing {
                style::small(ui, "thinking");
            }
        });
        if !self.preferences.shows_best_moves {
            return;
        }
        let (view, variant) = (self.view.clone(), &table.game.variant);
        // The room stays while the engine thinks, so that nothing jumps.
        let size = vec2(ui.available_width(), 3.0 * 22.0);
        ui.allocate_ui_with_layout(size, egui::Layout::top_down_justified(egui::Align::LEFT), |ui| {
            ui.set_min_size(size);
            ui.spacing_mut().item_spacing.y = 0.0;
            if !self.shows_best_moves() {
                style::small(ui, "They are shown when it is your move.");
                return;
            }
            for line in view.analysis.lines.iter() {
                let moves: Vec<_> = line.moves.iter().map(|played| played.notation(variant)).collect();
                let spelled: Vec<_> = moves.iter().map(|text| table.spelled(text)).collect();
                let text = format!("{}   {}", style::percent(line.chance), spelled.join("  "));
                let button = ui.add(Button::selectable(false, text).truncate());
                self.point_at(&button, table, &moves[0]);
                if button.clicked() {
                    self.desk.send(GameCommand::PlayAt { serial: table.serial, text: moves[0].clone() });
                }
            }
        });
    }
}
