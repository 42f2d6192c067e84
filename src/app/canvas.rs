//! Puts figures on the screen, and gives each cell a name and the keyboard.

use egui::{Align2, FontId, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};

use super::style::color;
use draw::{Figure, Layout, Picture, Point, cell_outline};
use rules::Cell;

const LARGEST_CELL: f32 = 110.0;

pub struct Canvas {
    painter: Painter,
    origin: Pos2,
    /// Points to a cell.
    pub scale: f32,
}

impl Canvas {
    /// Fits a picture of `size` cells into the middle of `rect`.
    pub fn new(ui: &Ui, rect: Rect, size: Point) -> Self {
        let scale = (rect.width() / size[0]).min(rect.height() / size[1]).clamp(0.01, LARGEST_CELL);
        Self { painter: ui.painter_at(rect.expand(4.0)), origin: rect.center() - Vec2::from(size) * scale / 2.0, scale }
    }

    pub fn show_picture(ui: &Ui, rect: Rect, picture: &Picture) {
        let whole = Self::new(ui, rect, picture.size);
        for (offset, figures) in &picture.groups {
            let group = Self { painter: whole.painter.clone(), origin: whole.on_screen(*offset), scale: whole.scale };
            group.paint(figures.iter().cloned());
        }
    }

    fn on_screen(&self, point: Point) -> Pos2 {
        self.origin + Vec2::from(point) * self.scale
    }

    pub fn in_cells(&self, position: Pos2) -> Point {
        ((position - self.origin) / self.scale).into()
    }

    pub fn paint(&self, figures: impl IntoIterator<Item = Figure>) {
        let placed = |points: Vec<Point>| points.into_iter().map(|point| self.on_screen(point)).collect();
        let stroke = |width: f32, ink| Stroke::new(width * self.scale, color(ink));
        for figure in figures {
            match figure {
                Figure::Polygon { points, fill } => {
                    self.painter.add(Shape::convex_polygon(placed(points), color(fill), Stroke::NONE))
                }
                Figure::Disc { centre, radius, fill } => {
                    self.painter.circle_filled(self.on_screen(centre), radius * self.scale, color(fill))
                }
                // egui draws the stroke outside the radius.
                Figure::Circle { centre, radius, width, color } => self.painter.circle_stroke(
                    self.on_screen(centre),
                    (radius - width / 2.0) * self.scale,
                    stroke(width, color),
                ),
                Figure::Line { points, is_closed: true, width, color } => {
                    self.painter.add(Shape::closed_line(placed(points), stroke(width, color)))
                }
                Figure::Line { points, width, color, .. } => {
                    self.painter.add(Shape::line(placed(points), stroke(width, color)))
                }
                Figure::Text { at, size, text, color: ink } => {
                    // Whole sizes, or resizing the window would fill the font cache.
                    let font = FontId::proportional((size * self.scale).round().max(4.0));
                    self.painter.text(self.on_screen(at), Align2::CENTER_CENTER, text, font, color(ink));
                    continue;
                }
            };
        }
    }

    /// Makes a cell a button. Paint it first: this adds the keyboard's focus ring.
    pub fn cell(&self, ui: &Ui, layout: &Layout, cell: Cell, name: &str, content: impl Fn() -> String) -> Response {
        let rect = Rect::from_center_size(self.on_screen(layout.at(cell)), vec2(0.68, 0.68) * self.scale);
        let response = ui.interact(rect, ui.scope_id().with(("cell", cell.index())), Sense::click());
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(content()),
            ..WidgetInfo::labeled(egui::Role::Button, true, name)
        });
        if response.has_focus() {
            let points = cell_outline(layout.lattice, layout.at(cell), 0.9);
            self.paint([Figure::Line { points, is_closed: true, width: 0.07, color: draw::Color::BLUE }]);
        }
        response
    }
}
