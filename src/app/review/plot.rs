//! The chance of winning through a game. A click goes to that move.

use egui::{Align2, FontId, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use crate::{App, style};
use desk::{GameCommand, Review, Table};
use play::Chances;
use rules::{MoveTree, Player};

const AXIS_WIDTH: f32 = 32.0;

struct Axes {
    rect: Rect,
    plies: usize,
}

impl Axes {
    fn at(&self, ply: usize, chance: f64) -> Pos2 {
        self.rect.lerp_inside([ply as f32 / self.plies as f32, 1.0 - chance as f32])
    }

    fn ply_at(&self, x: f32) -> usize {
        (((x - self.rect.left()) / self.rect.width()).clamp(0.0, 1.0) * self.plies as f32).round() as usize
    }

    fn curve(&self, chances: &[Chances], player: Player) -> Vec<Pos2> {
        chances.iter().enumerate().filter_map(|(ply, chances)| Some(self.at(ply, chances.of(player)?))).collect()
    }

    fn paint(&self, ui: &Ui) {
        let (painter, ink) = (ui.painter(), ui.visuals().text_color());
        painter.rect_filled(self.rect, 0.0, ui.visuals().extreme_bg_color);
        for chance in [0.0, 0.5, 1.0] {
            let left = self.at(0, chance);
            painter.hline(self.rect.x_range(), left.y, Stroke::new(1.0, ink.gamma_multiply(0.2)));
            let (text, font) = (style::percent(chance), FontId::proportional(10.5));
            painter.text(left - vec2(4.0, 0.0), Align2::RIGHT_CENTER, text, font, ink.gamma_multiply(0.75));
        }
    }
}

impl App {
    pub(super) fn chance_plot(&mut self, ui: &mut Ui, table: &Table, review: &Review) {
        let height = (0.2 * ui.ctx().content_rect().height() - 30.0).clamp(64.0, 130.0);
        let (whole, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The chance through the game"));
        let rect = Rect::from_min_max(whole.min + vec2(AXIS_WIDTH, 6.0), whole.max - vec2(5.0, 6.0));
        let axes = Axes { rect, plies: review.moves.len() };
        axes.paint(ui);

        let (painter, chances, color) = (ui.painter(), review.chances(&table.game), style::good_color(ui));
        let curve = axes.curve(&chances, self.viewpoint());
        // A mesh, since shapes side by side would show their seams.
        let mut area = egui::Mesh::default();
        for (place, &point) in (0..).zip(&curve) {
            area.colored_vertex(point, color.gamma_multiply(0.25));
            area.colored_vertex(pos2(point.x, rect.bottom()), color.gamma_multiply(0.25));
            if place > 0 {
                area.add_triangle(2 * place - 2, 2 * place - 1, 2 * place);
                area.add_triangle(2 * place - 1, 2 * place, 2 * place + 1);
            }
        }
        painter.add(area);
        painter.add(Shape::line(curve, Stroke::new(1.6, color)));
        if table.current == MoveTree::ROOT || review.of(&table.tree, table.current).is_some() {
            let x = axes.at(table.tree.ply(table.current), 0.0).x;
            painter.vline(x, rect.y_range(), Stroke::new(1.2, ui.visuals().text_color()));
        }
        for (ply, reviewed) in (1..).zip(&review.moves) {
            let chance = chances.get(ply).and_then(|chances| chances.of(self.viewpoint()));
            if let Some((fault, chance)) = reviewed.fault().zip(chance) {
                painter.circle_filled(axes.at(ply, chance), 3.5, style::fault_color(ui, fault));
            }
        }

        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
        let node = axes.ply_at(pointer.x).checked_sub(1).map_or(MoveTree::ROOT, |place| review.moves[place].node);
        if (response.clicked() || response.dragged()) && node != table.current {
            self.desk.send(GameCommand::GoTo(node));
        }
        if node != MoveTree::ROOT {
            response.on_hover_text_at_pointer(format!("{}. {}", table.tree.ply(node), table.tree.text(node)));
        }
    }
}
