//! Colours and small widgets that several panels share.

use egui::{Align, Color32, Layout as Flow, Response, RichText, Stroke, Theme, Ui, vec2};
use egui_plot::{GridInput, GridMark};

use draw::{Color, Palette};
use play::Fault;

pub const BUTTON_ON_LIGHT_TABLE: Color32 = Color32::from_rgb(0xD8, 0xD1, 0xC1);

pub fn install(context: &egui::Context) {
    for theme in [Theme::Light, Theme::Dark] {
        context.style_mut_of(theme, |style| {
            let (visuals, is_dark) = (&mut style.visuals, theme == Theme::Dark);
            let pick = |light: u32, dark: u32| color(Color::rgb(if is_dark { dark } else { light }));
            (visuals.panel_fill, visuals.window_fill) = (pick(0xF7_F4EE, 0x23_2427), pick(0xFB_F9F5, 0x2A_2B2F));
            visuals.widgets.noninteractive.fg_stroke.color = pick(0x2A_2620, 0xD6_D3CC);
            visuals.widgets.inactive.fg_stroke.color = pick(0x22_1F1A, 0xE2_DFD8);
            (visuals.widgets.inactive.weak_bg_fill, visuals.widgets.inactive.bg_fill) =
                (pick(0xE6_E1D6, 0x3A_3C41), pick(0xDD_D7CA, 0x44_464C));
            (visuals.selection.bg_fill, visuals.selection.stroke.color) =
                (pick(0xA9_DCCB, 0x1C_6653), pick(0x06_3B2E, 0xE4_FFF6));
            (visuals.warn_fg_color, visuals.error_fg_color) = (pick(0xA8_4A08, 0xF2_A65A), pick(0xB8_1F1F, 0xFF_8A80));
            (style.spacing.item_spacing, style.spacing.button_padding) = (vec2(7.0, 5.0), vec2(7.0, 3.0));
            style.spacing.interact_size.y = 21.0;
            style.text_styles.values_mut().for_each(|font| font.size += if font.size < 12.0 { 2.0 } else { 0.5 });
        });
    }
}

pub fn color(Color([red, green, blue, opacity]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

pub fn palette(ui: &Ui) -> Palette {
    if ui.visuals().dark_mode { Palette::DARK } else { Palette::LIGHT }
}

/// Behind the board.
pub fn table_color(ui: &Ui) -> Color32 {
    color(Color::rgb(if ui.visuals().dark_mode { 0x18_191B } else { 0xEA_E5DA }))
}

pub fn good_color(ui: &Ui) -> Color32 {
    color(Color::rgb(if ui.visuals().dark_mode { 0x5C_CFAE } else { 0x0B_7459 }))
}

pub fn fault_color(ui: &Ui, fault: Fault) -> Color32 {
    let [light, dark] = match fault {
        Fault::Inaccuracy => [0x1F_66B8, 0x6C_B4F5],
        Fault::Mistake => [0xB0_5F00, 0xF2_B04E],
        Fault::Blunder => [0xC0_2020, 0xFF_7B72],
    };
    color(Color::rgb(if ui.visuals().dark_mode { dark } else { light }))
}

pub fn percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance)
}

/// The button for what the user most likely wants next.
pub fn main_button(text: &str) -> egui::Button<'static> {
    egui::Button::new(RichText::new(text).strong()).selected(true)
}

/// On a disc if the puzzle was solved on par.
pub fn tick(ui: &Ui, centre: egui::Pos2, is_on_par: bool) {
    let mut ink = good_color(ui);
    if is_on_par {
        ui.painter().circle_filled(centre, 8.5, ink);
        ink = ui.visuals().panel_fill;
    }
    let points = vec![centre + vec2(-4.5, 0.0), centre + vec2(-1.5, 3.5), centre + vec2(4.5, -3.5)];
    ui.painter().add(egui::Shape::line(points, Stroke::new(2.0, ink)));
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).strong().size(15.0));
}

pub fn small(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(
        egui::Label::new(RichText::new(text).size(12.0).color(ui.visuals().text_color().gamma_multiply(0.75))).wrap(),
    )
}

pub fn warning(ui: &mut Ui, text: impl Into<RichText>) -> Response {
    ui.colored_label(ui.visuals().warn_fg_color, text)
}

/// It takes all of `size`, so that what follows it lines up from row to row.
pub fn column_label(ui: &mut Ui, text: &str, size: egui::Vec2) {
    ui.allocate_ui_with_layout(size, Flow::left_to_right(Align::Center), |ui| {
        ui.set_min_width(size.x);
        ui.add(egui::Label::new(text).truncate());
    });
}

pub fn labelled_number(ui: &mut Ui, label: &str, number: egui::DragValue) -> Response {
    let label = ui.label(label);
    ui.add(number).labelled_by(label.id)
}

/// At the right end of its row. Returns whether it was clicked.
pub fn close_button(ui: &mut Ui, name: &str) -> bool {
    ui.with_layout(Flow::right_to_left(Align::Center), |ui| ui.button("Close").accessible_name(name).clicked()).inner
}

/// A frame as wide as there is room.
pub fn card<T>(ui: &mut Ui, margin: f32, content: impl FnOnce(&mut Ui) -> T) -> T {
    let card = egui::Frame::group(ui.style()).inner_margin(margin).show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui)
    });
    card.inner
}

/// A panel that only keeps room for its content.
pub fn bare(panel: egui::Panel) -> egui::Panel {
    panel.frame(egui::Frame::NONE).show_separator_line(false).resizable(false)
}

pub fn swatch(ui: &mut Ui, fill: Color) {
    let (rect, _) = ui.allocate_exact_size(vec2(14.0, 14.0), egui::Sense::hover());
    ui.painter().circle(rect.center(), 6.5, color(fill), Stroke::new(1.0, Color32::GRAY));
}

/// A button with a painted triangle, since the font has no arrows. `to_end` adds a bar.
pub fn arrow_button(ui: &mut Ui, name: &str, points_right: bool, to_end: bool, is_enabled: bool) -> Response {
    let response = ui
        .add_enabled(is_enabled, egui::Button::new("").min_size(vec2(32.0, 22.0)))
        .accessible_name(name)
        .on_hover_text(name);
    let (centre, way) = (response.rect.center(), if points_right { 1.0 } else { -1.0 });
    let ink = ui.visuals().text_color().gamma_multiply(if is_enabled { 1.0 } else { 0.4 });
    let corners = vec![
        centre + vec2(4.0 * way, 0.0),
        centre + vec2(-4.0 * way, 5.0 * way),
        centre + vec2(-4.0 * way, -5.0 * way),
    ];
    ui.painter().add(egui::Shape::convex_polygon(corners, ink, Stroke::NONE));
    if to_end {
        ui.painter().vline(centre.x + 5.5 * way, centre.y - 5.0..=centre.y + 5.0, Stroke::new(1.6, ink));
    }
    response
}

/// A dialog's field, which takes the focus whenever nothing has it. Returns whether Enter was pressed in it.
pub fn dialog_field(ui: &mut Ui, name: &str, field: egui::TextEdit) -> bool {
    let field = ui.add(field).accessible_name(name);
    if ui.memory(|memory| memory.focused().is_none()) && !field.lost_focus() {
        field.request_focus();
    }
    field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))
}

/// A text field that gives its value once the user has finished with it.
pub fn committed_text(ui: &mut Ui, name: &str, current: &str, width: f32) -> Option<String> {
    let (response, text) = text_field(ui, name, current, width);
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(uncommitted_field(), response.id));
    }
    (response.lost_focus() && text != current).then_some(text)
}

fn uncommitted_field() -> egui::Id {
    egui::Id::unique("uncommitted field")
}

/// Makes a [`committed_text`] that has the focus give its value in this frame.
pub fn commit_typed_text(context: &egui::Context) {
    if let Some(field) = context.data(|data| data.get_temp(uncommitted_field())) {
        context.memory_mut(|memory| memory.surrender_focus(field));
    }
}

/// A text field that gives its value at each key, for what belongs to a document.
pub fn live_text(ui: &mut Ui, name: &str, current: &str, width: f32) -> Option<String> {
    let (response, text) = text_field(ui, name, current, width);
    response.changed().then_some(text)
}

/// It shows `current`, except while it has the focus.
fn text_field(ui: &mut Ui, name: &str, current: &str, width: f32) -> (Response, String) {
    let id = ui.scope_id().with(name);
    let mut text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| current.to_string());
    let response = ui
        .add(egui::TextEdit::singleline(&mut text).id(id.with("field")).desired_width(width).min_size(vec2(width, 0.0)))
        .accessible_name(name);
    // Asking inside `data_mut` would lock the context twice.
    let has_focus = response.has_focus();
    ui.data_mut(|data| {
        if has_focus {
            data.insert_temp(id, text.clone());
        } else {
            data.remove::<String>(id)
        }
    });
    (response, text)
}

/// A plot that only shows: it takes no zooming or dragging away from its panel.
pub fn plot(name: &str, height: f32) -> egui_plot::Plot<'static> {
    egui_plot::Plot::new(name)
        .height(height)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .x_grid_spacer(|input| round_marks(input, 9.0))
        .y_grid_spacer(|input| round_marks(input, 3.5))
}

/// Marks 1, 2 or 5 times a power of ten apart, and at least `spacing` times the finest step. With powers of ten alone, a
/// small plot often has no label but 0.
fn round_marks(input: GridInput, spacing: f64) -> Vec<GridMark> {
    let least = spacing * input.base_step_size.abs();
    let power = 10f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0, 10.0].map(|factor| factor * power);
    let Some(step_size) = steps.into_iter().find(|&step| step >= least && step.is_normal()) else { return Vec::new() };
    let (first, last) = ((input.bounds.0 / step_size).ceil() as i64, (input.bounds.1 / step_size).floor() as i64);
    (first..=last).map(|number| GridMark { value: number as f64 * step_size, step_size }).collect()
}
