//! Buttons, sliders and text in the game's style. Each has a name, by which tests find it.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align2, Color32, CursorIcon, FontId, Frame, Id, Key, Modal, Modifiers, Painter, Pos2, Rect, Response, Role,
    ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, pos2, vec2,
};

use super::icons::Icon;
use super::theme::{CARD, GOLD, LINE, MUTED, NIGHT, PANEL, RAISED, TEXT};

/// Cuts pieces off a rectangle, which keeps the rest.
pub trait Cut {
    fn cut_top(&mut self, height: f32) -> Rect;
    fn cut_bottom(&mut self, height: f32) -> Rect;
    fn cut_left(&mut self, width: f32) -> Rect;
    fn cut_right(&mut self, width: f32) -> Rect;
    /// Equal columns.
    fn columns(self, count: usize) -> impl Iterator<Item = Rect>;
}

/// Between one piece and the next.
const SPACING: f32 = 6.0;

impl Cut for Rect {
    fn cut_top(&mut self, height: f32) -> Rect {
        let piece = self.with_max_y(self.top() + height);
        self.min.y += height + SPACING;
        piece
    }

    fn cut_bottom(&mut self, height: f32) -> Rect {
        let piece = self.with_min_y(self.bottom() - height);
        self.max.y -= height + SPACING;
        piece
    }

    fn cut_left(&mut self, width: f32) -> Rect {
        let piece = self.with_max_x(self.left() + width);
        self.min.x += width + SPACING;
        piece
    }

    fn cut_right(&mut self, width: f32) -> Rect {
        let piece = self.with_min_x(self.right() - width);
        self.max.x -= width + SPACING;
        piece
    }

    fn columns(mut self, count: usize) -> impl Iterator<Item = Rect> {
        let width = (self.width() + SPACING) / count as f32 - SPACING;
        (0..count).map(move |_| self.cut_left(width))
    }
}

/// Paints a panel, and returns the room inside it.
pub fn panel(ui: &Ui, rect: Rect) -> Rect {
    ui.painter().rect(rect, 10.0, PANEL, Stroke::new(1.0, CARD), StrokeKind::Inside);
    rect.shrink(if rect.height() < 100.0 { 10.0 } else { 14.0 })
}

/// One line, cut short with an ellipsis if it must be.
pub fn line(painter: &Painter, rect: Rect, align: Align2, text: &str, size: f32, colour: Color32) -> Rect {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), FontId::proportional(size), colour);
    job.wrap = TextWrapping::truncate_at_width(rect.width());
    let galley = painter.layout_job(job);
    let place = align.align_size_within_rect(galley.size(), rect);
    // The one typeface is light. Large or dark text is struck twice, for weight.
    if size >= 16.0 || colour == NIGHT {
        painter.galley(place.min + vec2(1.0 / painter.pixels_per_point(), 0.0), galley.clone(), colour);
    }
    painter.galley(place.min, galley, colour);
    place
}

/// Text over the arena, on a dark tag.
pub fn tag(painter: &Painter, at: Pos2, align: Align2, text: &str, size: f32, colour: Color32) {
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), colour);
    let place = align.anchor_size(at, galley.size() + vec2(size * 0.8, size * 0.3));
    let room = painter.clip_rect().shrink(3.0);
    let place = place.translate((room.min - place.min).max(Vec2::ZERO) + (room.max - place.max).min(Vec2::ZERO));
    painter.rect_filled(place, 5.0, NIGHT.gamma_multiply(0.82));
    painter.galley(place.center() - galley.size() / 2.0, galley, colour);
}

/// Text that wraps at the foot of `room`, on a dark ground.
pub fn caption(ui: &Ui, room: Rect, text: &str, colour: Color32) {
    let margin = vec2(7.0, 4.0);
    let galley =
        ui.painter().layout(text.to_owned(), FontId::proportional(15.0), colour, room.width() - 2.0 * margin.x);
    let place = Align2::LEFT_BOTTOM.align_size_within_rect(galley.size() + 2.0 * margin, room);
    ui.painter().rect_filled(place, 5.0, NIGHT.gamma_multiply(0.82));
    ui.painter().galley(place.min + margin, galley, colour);
    announce(ui, place, text);
}

/// Names a place, for those who cannot see what is painted there.
pub fn announce(ui: &Ui, rect: Rect, text: &str) {
    let id = Id::unique((text, rect.left() as i32, rect.top() as i32));
    ui.interact(rect, id, Sense::hover()).widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
}

pub fn title(ui: &Ui, room: &mut Rect, text: &str, size: f32, colour: Color32) {
    announce(ui, line(ui.painter(), room.cut_top(size * 1.25), Align2::LEFT_CENTER, text, size, colour), text);
}

/// A small heading with a rule after it.
pub fn section(ui: &Ui, room: &mut Rect, text: &str) {
    let row = room.cut_top(20.0);
    let words = line(ui.painter(), row, Align2::LEFT_BOTTOM, &text.to_uppercase(), 12.0, MUTED);
    ui.painter().hline(words.right() + 8.0..=row.right(), words.center().y, Stroke::new(1.0, RAISED));
}

pub fn paragraph(ui: &Ui, room: &mut Rect, text: &str, colour: Color32) {
    let mut job = LayoutJob::simple(text.to_owned(), FontId::proportional(14.0), colour, room.width());
    job.sections.iter_mut().for_each(|section| section.format.line_height = Some(19.0));
    let galley = ui.painter().layout_job(job);
    let place = room.cut_top(galley.size().y);
    ui.painter().galley(place.min, galley, colour);
    announce(ui, place, text);
}

pub fn bar(painter: &Painter, rect: Rect, share: f32, colour: Color32) {
    let radius = (rect.height() / 2.0).min(4.0);
    painter.rect_filled(rect, radius, NIGHT);
    if share > 0.0 {
        painter.rect_filled(rect.with_max_x(rect.left() + rect.width() * share.min(1.0)), radius, colour);
    }
}

/// A list that scrolls if what `rows` cuts from the top of its room does not fit.
pub fn scroll(ui: &mut Ui, rect: Rect, name: &str, rows: impl FnOnce(&mut Ui, &mut Rect)) {
    let mut child = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect.with_max_x(rect.right() + 10.0)));
    ScrollArea::vertical().id_salt(name).auto_shrink(false).animated(false).show(&mut child, |ui| {
        let start = Rect::from_min_size(ui.cursor().min, rect.size());
        let mut room = start;
        rows(ui, &mut room);
        ui.expand_to_include_rect(start.with_max_y(room.top() - SPACING));
    });
}

/// A box over the dimmed screen. Returns whether the player dismissed it.
pub fn dialog(ui: &Ui, name: &str, size: Vec2, contents: impl FnOnce(&mut Ui, Rect)) -> bool {
    let frame = Frame::new().fill(PANEL).stroke(Stroke::new(1.0, LINE)).corner_radius(14).inner_margin(24);
    let modal = Modal::new(Id::unique(("dialog", name))).frame(frame).backdrop_color(NIGHT.gamma_multiply(0.75));
    let shown = modal.show(ui.ctx(), |ui| {
        let room = ui.allocate_space(size).1;
        contents(ui, room);
    });
    shown.should_close()
}

/// Whether a key went down, other than for a text field or a dialog.
pub fn pressed(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    let is_taken = ui.ctx().egui_wants_keyboard_input() || ui.memory(|memory| memory.top_modal_layer().is_some());
    !is_taken && ui.input_mut(|input| input.consume_key(modifiers, key))
}

/// Something to click or drag. Its name must be the only such on screen.
pub fn control(ui: &Ui, rect: Rect, name: &str, sense: Sense, selected: bool) -> Response {
    let response = ui.interact(rect, Id::unique(name), sense);
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, selected, name));
    response.on_hover_cursor(if sense.senses_drag() { CursorIcon::Grab } else { CursorIcon::PointingHand })
}

/// A row of a list, outlined in `accent` when selected.
pub fn card(ui: &Ui, rect: Rect, name: &str, selected: bool, accent: Color32) -> Response {
    let response = control(ui, rect, name, Sense::click(), selected);
    let fill = if selected || response.hovered() || response.has_focus() { RAISED } else { CARD };
    ui.painter().rect(rect, 8.0, fill, Stroke::new(1.5, if selected { accent } else { fill }), StrokeKind::Inside);
    response
}

#[derive(Clone, Copy, Default)]
pub struct Button<'a> {
    text: &'a str,
    name: Option<&'a str>,
    tip: Option<&'a str>,
    icon: Option<Icon>,
    key: Option<Key>,
    fill: Option<Color32>,
    selected: bool,
    disabled: bool,
}

impl<'a> Button<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// A button with no words on it.
    pub fn symbol(icon: Icon, name: &'a str) -> Self {
        Self::new("").icon(icon).name(name).tip(name)
    }

    /// For when its text does not tell it from the others.
    pub fn name(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn tip(self, tip: &'a str) -> Self {
        Self { tip: Some(tip), ..self }
    }

    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    pub fn key(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    pub fn fill(self, fill: impl Into<Option<Color32>>) -> Self {
        Self { fill: fill.into(), ..self }
    }

    pub fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { disabled: !enabled, ..self }
    }

    /// Returns whether it was clicked, or its key pressed.
    pub fn show(self, ui: &Ui, rect: Rect) -> bool {
        let (name, mut painter) = (self.name.unwrap_or(self.text), ui.painter().clone());
        let response = ui.interact(rect, Id::unique(name), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, !self.disabled, self.selected, name));
        let fill = self.fill.filter(|_| !self.disabled);
        let mut ground = fill.unwrap_or(if self.selected { RAISED.lerp_to_gamma(GOLD, 0.16) } else { RAISED });
        if self.disabled {
            painter.multiply_opacity(0.38);
        } else if response.hovered() || response.has_focus() {
            ground = ground.lerp_to_gamma(TEXT, 0.14);
            ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        }
        let edge = Stroke::new(1.5, if self.selected { GOLD } else { ground });
        painter.rect(rect, 7.0, ground, edge, StrokeKind::Inside);
        let (ink, size) = (if fill.is_some() { NIGHT } else { TEXT }, if rect.height() >= 36.0 { 15.0 } else { 13.5 });
        let words = painter.layout_no_wrap(self.text.to_owned(), FontId::proportional(size), ink).size().x;
        let mut room = rect.shrink2(vec2(3.0, 0.0));
        if let Some(icon) = self.icon {
            let width = if self.text.is_empty() { 18.0 } else { 24.0 + words };
            room.min.x = (rect.center().x - width / 2.0).max(room.left());
            icon.paint(&painter, room.cut_left(18.0).center(), 8.5, ink);
        }
        let align = if self.icon.is_some() { Align2::LEFT_CENTER } else { Align2::CENTER_CENTER };
        line(&painter, room, align, self.text, size, ink);
        let is_clicked = response.clicked();
        if let Some(tip) = self.tip {
            response.on_hover_text(tip);
        }
        !self.disabled && (is_clicked || self.key.is_some_and(|key| pressed(ui, Modifiers::NONE, key)))
    }
}

/// A slider of a share from 0 to 1. Returns the share that the player moved it to.
pub fn slider(ui: &Ui, rect: Rect, name: &str, share: Option<f32>, colour: Color32) -> Option<f32> {
    let response =
        ui.interact(rect, Id::unique(name), Sense::click_and_drag()).on_hover_cursor(CursorIcon::PointingHand);
    response.widget_info(|| WidgetInfo::slider(true, share.unwrap_or(0.0).into(), name));
    let track = Rect::from_center_size(rect.center(), vec2(rect.width() - 14.0, 6.0));
    bar(ui.painter(), track, share.unwrap_or(0.0), colour);
    if let Some(share) = share {
        let knob = pos2(track.left() + track.width() * share.min(1.0), track.center().y);
        ui.painter().circle(knob, 7.0, TEXT, Stroke::new(1.5, NIGHT));
    }
    response.interact_pointer_pos().map(|at| ((at.x - track.left()) / track.width()).clamp(0.0, 1.0))
}
