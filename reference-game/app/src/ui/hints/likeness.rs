//! The page of what the fight should look like: the facts that a hint is compared by.

use eframe::egui::{Align2, Rect, Ui};
use huddle::Sap;

use crate::game::sketch::{self, Mark};
use crate::game::{Palette, words};
use crate::ui::form::Form;
use crate::ui::icons::Icon;
use crate::ui::markers;
use crate::ui::theme::{GOLD, MUTED};
use crate::ui::widgets::{Button, Cut, line, section, slider};

/// The loosest guard on offer, as a share of the similarity's total weight.
const LOOSEST_GUARD: f32 = 0.25;

pub fn page(ui: &mut Ui, room: &mut Rect, palette: Palette<'_>, marks: &mut [Mark], sap: &mut Sap) {
    for unit in palette.units() {
        markers::form(ui, room, palette, unit, &mut marks[unit.index()]);
    }
    for (measure, value) in sketch::other_facts(palette.encounter, &sap.situation) {
        let mut form = Form::new(ui, room);
        form.words(&words::fact(palette.encounter, measure, value));
        if form.remove(&words::measure(palette.encounter, measure)) {
            sap.situation.unset(measure);
        }
    }
    section(ui, room, "Priority");
    let mut row = room.cut_top(28.0);
    let guard = Button::new("Comes first").icon(Icon::Lock).selected(sap.guard.is_some());
    let tip = "When the fight matches this hint, only a hint that is taken in order can take its place.";
    if guard.tip(tip).show(ui, row.cut_left(118.0)) {
        sap.guard = sap.guard.is_none().then_some(0.0);
    }
    match &mut sap.guard {
        Some(tolerance) => {
            let text =
                if *tolerance == 0.0 { "exact match".to_owned() } else { format!("within {:.0}%", *tolerance * 100.0) };
            line(ui.painter(), row.cut_right(74.0), Align2::RIGHT_CENTER, &text, 12.5, MUTED);
            if let Some(share) = slider(ui, row, "How near a match", Some(*tolerance / LOOSEST_GUARD), GOLD) {
                *tolerance = (share * LOOSEST_GUARD * 100.0).round() / 100.0;
            }
        }
        None => _ = line(ui.painter(), row, Align2::RIGHT_CENTER, "Off: the nearest rule fires", 12.5, MUTED),
    }
}
