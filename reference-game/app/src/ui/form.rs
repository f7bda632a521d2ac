//! A phrase of words, menus and numbers, which wraps as text does.

use std::ops::RangeInclusive;

use eframe::egui::{Align2, DragValue, FontId, Popup, Rect, ScrollArea, Sense, Ui, vec2};

use super::icons::Icon;
use super::theme::{GOLD, MUTED, RAISED, TEXT};
use super::widgets::{Button, Cut, control, line};

const ROW: f32 = 24.0;
const TEXT_SIZE: f32 = 13.5;

/// Each control changes its own value and only when the player uses it, so what is merely shown stays exact.
pub struct Form<'a> {
    ui: &'a mut Ui,
    room: &'a mut Rect,
    /// What is left of the present line.
    row: Rect,
}

impl<'a> Form<'a> {
    pub fn new(ui: &'a mut Ui, room: &'a mut Rect) -> Self {
        let row = room.cut_top(ROW);
        Self { ui, room, row }
    }

    fn width_of(&self, text: &str) -> f32 {
        self.ui.painter().layout_no_wrap(text.to_owned(), FontId::proportional(TEXT_SIZE), TEXT).size().x + 1.0
    }

    fn take(&mut self, width: f32) -> Rect {
        let width = width.min(self.room.width());
        if width > self.row.width() {
            self.row = self.room.cut_top(ROW);
        }
        self.row.cut_left(width)
    }

    pub fn words(&mut self, text: &str) {
        for word in text.split(' ') {
            let place = self.take(self.width_of(word));
            self.row.min.x -= 2.0;
            line(self.ui.painter(), place, Align2::LEFT_CENTER, word, TEXT_SIZE, MUTED);
        }
    }

    /// A menu that shows `current`. Returns the option that the player chose, unless it was that one.
    pub fn menu<T>(
        &mut self,
        name: &str,
        current: &str,
        options: impl IntoIterator<Item = (impl AsRef<str>, T)>,
    ) -> Option<T> {
        let mut place = self.take(self.width_of(current) + 26.0);
        let response = control(self.ui, place, name, Sense::click(), false);
        let is_lit = response.hovered() || response.has_focus();
        let painter = self.ui.painter();
        painter.rect_filled(place, 6.0, RAISED.lerp_to_gamma(TEXT, if is_lit { 0.14 } else { 0.0 }));
        Icon::Down.paint(painter, place.right_center() - vec2(10.0, 0.0), 5.5, GOLD);
        place.min.x += 7.0;
        line(painter, place, Align2::LEFT_CENTER, current, TEXT_SIZE, TEXT);
        let mut chosen = None;
        let list = |ui: &mut Ui| {
            for (text, option) in options {
                let text = text.as_ref();
                let place = ui.allocate_space(vec2(176.0, ROW)).1;
                let is_current = text == current;
                if Button::new(text).name(&format!("{name}: {text}")).selected(is_current).show(ui, place) {
                    chosen = (!is_current).then_some(option);
                }
            }
        };
        Popup::menu(&response).show(|ui| ScrollArea::vertical().max_height(560.0).show(ui, list));
        chosen
    }

    /// A menu that sets a value. The value need not be among the options.
    pub fn choose<T: Copy>(
        &mut self,
        name: &str,
        value: &mut T,
        options: impl IntoIterator<Item = T>,
        words: impl Fn(T) -> String,
    ) -> bool {
        let options = options.into_iter().map(|option| (words(option), option));
        self.menu(name, &words(*value), options).map(|chosen| *value = chosen).is_some()
    }

    /// A number to drag or to type.
    pub fn number(&mut self, name: &str, value: &mut f32, bounds: RangeInclusive<f32>, unit: &str) {
        let place = self.take(self.width_of(&format!("{value}{unit}")).max(36.0) + 14.0);
        let mut edited = *value;
        let field = DragValue::new(&mut edited)
            .range(bounds)
            .clamp_existing_to_range(false)
            .update_while_editing(false)
            .speed(0.2)
            .suffix(unit)
            .custom_formatter(|number, _| (number as f32).to_string());
        let response = self.ui.place(place, field);
        self.ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(name));
        if response.changed() && edited.is_finite() {
            *value = edited;
        }
    }

    /// A cross. Returns whether it was clicked.
    pub fn remove(&mut self, name: &str) -> bool {
        let place = self.take(22.0);
        Button::symbol(Icon::Cross, &format!("Remove {}", name.to_lowercase())).show(self.ui, place)
    }

    /// A switch, which is greyed out while it is off and would not suit.
    pub fn switch(&mut self, text: &str, is_on: bool, suits: bool) -> bool {
        let place = self.take(self.width_of(text) + 20.0);
        Button::new(text).selected(is_on).enabled(is_on || suits).show(self.ui, place)
    }
}
