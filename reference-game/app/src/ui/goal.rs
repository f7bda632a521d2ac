//! The goal, drawn as a hint's situation is.

use eframe::egui::{Align2, Stroke, Ui, vec2};
use huddle::Goal;

use super::arena::{Arena, Look};
use super::hints::owner_heading;
use super::icons::Icon;
use super::markers::{Markers, form};
use super::theme::{GOLD, Layout, MUTED, RED};
use super::widgets::{Button, Cut, line, panel, paragraph, scroll, section, slider, title};
use crate::game::sketch::{Fate, GoalSketch};
use crate::game::{Cavern, words};

/// Metres.
const WIDEST_REACH: f32 = 10.0;

pub fn show(ui: &mut Ui, layout: Layout, cavern: &mut Cavern) {
    let (palette, encounter) = (cavern.palette(), &cavern.encounter);
    let before = GoalSketch::new(encounter, cavern.board.goal());
    let mut sketch = before.clone();

    let mut room = panel(ui, layout.left);
    let is_victory = *cavern.board.goal() == Goal::victory();
    let reset = Button::new("Back to plain victory").enabled(!is_victory).show(ui, room.cut_bottom(36.0));
    title(ui, &mut room, "The goal", 22.0, GOLD);
    let about =
        "What the learner aims for. Ask for less, to learn a fight in stages, or for more, such as health to spare.";
    paragraph(ui, &mut room, about, MUTED);
    section(ui, &mut room, "Who is left standing");
    for unit in palette.units() {
        let mut row = room.cut_top(30.0);
        owner_heading(ui, row.cut_left(112.0), encounter, unit);
        let fates = [("Alive", Some(Fate::Alive)), ("Dead", Some(Fate::Dead)), ("Either", None)];
        for ((text, fate), slot) in fates.into_iter().zip(row.columns(3)) {
            let name = format!("{}: {text}", words::name(encounter, unit));
            if Button::new(text).name(&name).selected(sketch.fates[unit.index()] == fate).show(ui, slot) {
                sketch.fates[unit.index()] = fate;
            }
        }
    }
    if cavern.board.goal().conditions.is_empty() {
        paragraph(ui, &mut room, "The goal is empty. Set something for the learner to aim for.", RED);
    }

    let arena = Arena::new(ui, layout.arena, encounter.scenario().rules(), Look::Board);
    arena.obstacles();
    for place in sketch.marks.iter().filter_map(|mark| mark.place) {
        arena.painter.circle(
            arena.screen(place),
            sketch.reach * arena.scale,
            GOLD.gamma_multiply(0.1),
            Stroke::new(1.5, GOLD),
        );
    }
    let mut markers = Markers { arena: &arena, palette, marks: &mut sketch.marks, me: None };
    markers.drag(ui);
    markers.paint();
    for unit in palette.units().into_iter().filter(|unit| sketch.fates[unit.index()] == Some(Fate::Dead)) {
        let corner = markers.at(unit) + vec2(0.75, -0.75) * markers.radius(unit);
        arena.painter.circle_filled(corner, 9.0, RED);
        Icon::Cross.paint(&arena.painter, corner, 8.0, super::theme::NIGHT);
    }

    scroll(ui, panel(ui, layout.right), "Goal", |ui, room| {
        title(ui, room, "And at that moment", 18.0, GOLD);
        paragraph(ui, room, "A friend has at least this much health, and an enemy at most this much.", MUTED);
        palette.units().into_iter().for_each(|unit| form(ui, room, palette, unit, &mut sketch.marks[unit.index()]));
        if sketch.marks.iter().any(|mark| mark.place.is_some()) {
            section(ui, room, "How near to its marker");
            let mut row = room.cut_top(26.0);
            line(ui.painter(), row.cut_right(50.0), Align2::RIGHT_CENTER, &format!("{} m", sketch.reach), 13.5, MUTED);
            if let Some(share) = slider(ui, row, "Reach", Some(sketch.reach / WIDEST_REACH), GOLD) {
                sketch.reach = (share * WIDEST_REACH).round().max(1.0);
            }
        }
    });
    if reset {
        cavern.board.set_goal(Goal::victory());
    } else if sketch != before {
        cavern.board.set_goal(sketch.goal(encounter));
    }
}
