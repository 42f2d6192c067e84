//! One file of the library: its picture, its title, a tick, and a menu.

use egui::{
    Align2, Popup, Rect, Response, RichText, Role, Sense, TextStyle, TextWrapMode, Ui, WidgetInfo, WidgetText, pos2,
    vec2,
};

use crate::canvas::Canvas;
use crate::style;
use desk::{Card, Item};
use files::Shelf;

const PICTURE_SIDE: f32 = 38.0;
/// For the tick, and for the menu's button.
const MARK_WIDTH: f32 = 20.0;

#[derive(Clone, Copy)]
pub enum Wish {
    Open,
    Rename,
    Duplicate,
    Delete,
}

pub struct Row<'a> {
    pub item: &'a Item,
    pub card: Option<&'a Card>,
    pub is_open: bool,
    pub must_be_seen: bool,
}

impl Row<'_> {
    fn has_picture(&self) -> bool {
        Shelf::GAMES.contains(&self.item.entry.shelf)
    }

    /// If it is solved: whether on par.
    fn tick(&self) -> Option<bool> {
        let card = self.card?;
        card.best.map(|best| card.par.is_none_or(|par| best <= par))
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Wish> {
        let height = if self.has_picture() { PICTURE_SIDE + 4.0 } else { 23.0 };
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
        let state = self.tick().map(|is_on_par| if is_on_par { "solved on par" } else { "solved" });
        response.widget_info(|| WidgetInfo {
            current_text_value: state.map(String::from),
            ..WidgetInfo::labeled(Role::Button, true, &self.item.title)
        });
        if self.must_be_seen || response.gained_focus() {
            response.scroll_to_me(None);
        }
        let mut wish = response.clicked().then_some(Wish::Open);
        if !ui.is_rect_visible(rect) {
            return wish;
        }
        let is_lit = response.contains_pointer() || response.has_focus();
        if self.is_open {
            ui.painter().rect_filled(rect, 5.0, ui.visuals().selection.bg_fill);
        } else if is_lit {
            ui.painter().rect_filled(rect, 5.0, ui.visuals().widgets.inactive.weak_bg_fill);
        }
        let mut room = rect.shrink2(vec2(4.0, 2.0));
        let mut take_from_right = || {
            room.max.x -= MARK_WIDTH;
            Rect::from_min_size(room.right_top(), vec2(MARK_WIDTH, room.height()))
        };
        if let Some(is_on_par) = self.tick() {
            style::tick(ui, take_from_right().center(), is_on_par);
        }
        let id = response.id.with("menu");
        let popup = id.with("popup");
        if is_lit || self.is_open || Popup::is_id_open(ui.ctx(), popup) {
            let button = self.menu_button(ui, take_from_right(), id);
            Popup::menu(&button).id(popup).show(|ui| wish = self.menu(ui).or(wish));
        }
        self.paint(ui, room);
        response.context_menu(|ui| wish = self.menu(ui).or(wish));
        response.on_hover_text(format!("{}\n{}", self.item.title, self.item.entry.location));
        wish
    }

    fn paint(&self, ui: &Ui, mut room: Rect) {
        if self.has_picture() {
            let frame = Rect::from_min_size(room.min, vec2(PICTURE_SIDE, PICTURE_SIDE));
            if let Some(picture) = self.card.and_then(|card| card.picture.as_ref()) {
                Canvas::show_picture(ui, frame, picture);
            }
            room.min.x += PICTURE_SIDE + 6.0;
        }
        let ink = if self.is_open { ui.visuals().selection.stroke.color } else { ui.visuals().text_color() };
        let write = |text: RichText, y: f32, color| {
            let galley =
                WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Truncate), room.width(), TextStyle::Body);
            let place = Align2::LEFT_CENTER.anchor_size(pos2(room.left(), room.center().y + y), galley.size());
            ui.painter().galley(place.min, galley, color);
        };
        match self.card.filter(|_| self.has_picture()) {
            Some(card) => {
                write(RichText::new(&self.item.title), -8.0, ink);
                write(RichText::new(&card.summary).size(11.5), 9.0, ink.gamma_multiply(0.75));
            }
            None => write(RichText::new(&self.item.title), 0.0, ink),
        }
    }

    fn menu_button(&self, ui: &Ui, rect: Rect, id: egui::Id) -> Response {
        let response = ui.interact(rect, id, Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("More for {}", self.item.title)));
        let radius = if response.hovered() || response.has_focus() { 2.0 } else { 1.4 };
        for y in [-5.0, 0.0, 5.0] {
            ui.painter().circle_filled(rect.center() + vec2(0.0, y), radius, ui.visuals().text_color());
        }
        response
    }

    fn menu(&self, ui: &mut Ui) -> Option<Wish> {
        let is_own = self.item.is_own;
        let mut chosen = None;
        for (text, wish, is_enabled) in [
            ("Rename...", Wish::Rename, is_own),
            ("Duplicate", Wish::Duplicate, true),
            ("Move to the bin", Wish::Delete, is_own),
        ] {
            let button = ui.add_enabled(is_enabled, egui::Button::new(text));
            if button.on_disabled_hover_text("This file is built in. Duplicate it to have your own.").clicked() {
                chosen = Some(wish);
            }
        }
        chosen
    }
}
