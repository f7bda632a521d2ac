//! The markers on the drawing board and the form beside it. Hints and the goal share both.

use dungeon::{Colour, Colours, Side, UnitId};
use eframe::egui::{Align2, Color32, DragValue, Pos2, Rect, Sense, Stroke, Ui, Vec2, vec2};

use super::arena::Arena;
use super::figures::{figure, portrait, stature};
use super::icons::{Icon, Pen};
use super::scene::side_colour;
use super::theme::{BLUE, MUTED, NIGHT, RED, TEXT};
use super::widgets::{Button, Cut, bar, control, line, panel, paragraph, slider, tag};
use crate::game::sketch::{Mark, Palette};
use crate::game::words;

pub struct Markers<'a> {
    pub arena: &'a Arena<'a>,
    pub palette: Palette<'a>,
    pub marks: &'a mut [Mark],
    /// Whose hint it is.
    pub me: Option<UnitId>,
}

impl Markers<'_> {
    /// A marker with no place set waits where its unit starts.
    pub fn at(&self, unit: UnitId) -> Pos2 {
        self.arena.screen(self.marks[unit.index()].place.unwrap_or(self.arena.rules.unit(unit).start))
    }

    pub fn radius(&self, unit: UnitId) -> f32 {
        21.0 * stature(self.arena.rules.unit(unit).class).min(1.35)
    }

    /// Dragging a marker sets its place, a click pins it where it is, and a right click unsets it.
    pub fn drag(&mut self, ui: &Ui) {
        for unit in self.palette.units() {
            let (name, at) = (format!("{} marker", words::name(self.palette.encounter, unit)), self.at(unit));
            let rect = Rect::from_center_size(at, Vec2::splat(2.0 * self.radius(unit)));
            let (response, place) =
                (control(ui, rect, &name, Sense::click_and_drag(), false), &mut self.marks[unit.index()].place);
            if response.secondary_clicked() {
                *place = None;
            } else if response.clicked() {
                *place = place.or(Some(self.arena.place(at)));
            } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
                *place = Some(self.arena.place(pointer));
            }
        }
    }

    /// Blue for the character itself, white for friends and red for enemies, as in the paper.
    fn ring(&self, unit: UnitId) -> Color32 {
        match self.arena.rules.unit(unit).class.side() {
            _ if self.me == Some(unit) => BLUE,
            Side::Party => TEXT,
            Side::Enemy => RED,
        }
    }

    pub fn paint(&self) {
        let mut units = self.palette.units();
        units.sort_by_key(|unit| self.marks[unit.index()].place.is_some());
        for &unit in &units {
            let (mark, at, radius) = (self.marks[unit.index()], self.at(unit), self.radius(unit));
            let (class, mut painter, ring) =
                (self.arena.rules.unit(unit).class, self.arena.painter.clone(), self.ring(unit));
            if mark.place.is_some() {
                Pen { painter: &painter, origin: at, scale: radius }.glow([0.0, 0.0], 1.9, ring.gamma_multiply(0.5));
                painter.circle(at, radius, NIGHT.lerp_to_gamma(ring, 0.14), Stroke::new(3.0, ring));
            } else {
                painter.circle_filled(at, radius, NIGHT.gamma_multiply(0.4));
                self.arena.dashed_ring(at, radius, Stroke::new(1.5, ring.gamma_multiply(0.75)));
                painter.multiply_opacity(0.5);
            }
            let colours =
                Colours { body: mark.body.unwrap_or(Colour::Plain), sword: mark.sword.unwrap_or(Colour::Plain) };
            figure(Pen { painter: &painter, origin: at, scale: radius * 0.68 }, class, Some(colours));
        }
        for unit in units {
            let (mark, at, radius) = (self.marks[unit.index()], self.at(unit), self.radius(unit));
            let mut caption = vec![words::name(self.palette.encounter, unit)];
            caption.extend(mark.sword.map(|colour| format!("{} sword", colour.name())));
            caption.extend(mark.body.map(|colour| format!("{} body", colour.name())));
            let ink = if mark == Mark::default() { MUTED } else { TEXT };
            tag(&self.arena.painter, at + vec2(0.0, radius + 4.0), Align2::CENTER_TOP, &caption.join(" · "), 12.0, ink);
            if let Some(health) = mark.health {
                let track = Rect::from_center_size(at - vec2(0.0, radius + 8.0), vec2(2.0 * radius, 6.0));
                bar(&self.arena.painter, track, health / 100.0, side_colour(self.arena.rules.unit(unit).class.side()));
            }
        }
    }
}

pub fn help(ui: &Ui, strip: Rect) {
    let text = "Drag a marker to set its place, and right-click it to unset it. A dashed marker can be anywhere.";
    paragraph(ui, &mut panel(ui, strip).shrink2(vec2(70.0, 0.0)), text, MUTED);
}

/// The rows that set or unset each feature of one unit.
pub fn form(ui: &mut Ui, room: &mut Rect, palette: Palette<'_>, unit: UnitId, mark: &mut Mark) {
    let (name, rules) = (words::name(palette.encounter, unit), palette.encounter.scenario().rules().unit(unit));
    let mut row = room.cut_top(26.0);
    portrait(ui.painter(), row.cut_left(26.0), rules.class, None);
    line(ui.painter(), row.cut_left(58.0), Align2::LEFT_CENTER, &name, 13.5, TEXT);
    let label = format!("{name}'s place matters");
    if Button::symbol(Icon::Pin, &label).selected(mark.place.is_some()).show(ui, row.cut_left(28.0)) {
        mark.place = mark.place.is_none().then_some(rules.start);
    }
    let (unset, number) = (row.cut_right(22.0), row.cut_right(50.0));
    let (label, colour) = (format!("{name}'s health"), side_colour(rules.class.side()));
    if let Some(share) = slider(ui, row, &label, mark.health.map(|health| health / 100.0), colour) {
        mark.health = Some((share * 100.0).round());
    }
    if let Some(health) = mark.health {
        let mut typed = health;
        let field = DragValue::new(&mut typed).range(0.0..=100.0).speed(0.1).max_decimals(1).suffix("%");
        let field = field.custom_formatter(|percent, _| ((percent * 10.0).round() / 10.0).to_string());
        if ui.place(number, field).on_hover_text(format!("{label} in percent")).changed() {
            mark.health = Some(typed);
        }
        if Button::symbol(Icon::Cross, &format!("Unset {label}")).show(ui, unset.shrink2(vec2(0.0, 2.0))) {
            mark.health = None;
        }
    } else {
        line(ui.painter(), number.union(unset), Align2::CENTER_CENTER, "any health", 12.5, MUTED);
    }
    let features = palette.encounter.features();
    for (part, feature, chosen) in [("Body", features.body, &mut mark.body), ("Sword", features.sword, &mut mark.sword)]
    {
        let seen = palette.colours(unit, feature);
        if seen.is_empty() {
            continue;
        }
        let mut row = room.cut_top(26.0);
        row.cut_left(26.0);
        line(ui.painter(), row.cut_left(58.0), Align2::LEFT_CENTER, part, 13.5, MUTED);
        if Button::new("any")
            .name(&format!("{name}: any {part}"))
            .selected(chosen.is_none())
            .show(ui, row.cut_left(40.0))
        {
            *chosen = None;
        }
        for (colour, slot) in seen.into_iter().zip(row.columns(Colour::ALL.len())) {
            let label = format!("{name}: {} {}", colour.name(), part.to_lowercase());
            if Button::symbol(Icon::Colour(colour), &label).selected(*chosen == Some(colour)).show(ui, slot) {
                *chosen = Some(colour);
            }
        }
    }
}
