//! A SAP on the board: its sentence, its markers, the distances that it names, and its action's arrow.

use dungeon::{Action, Side, UnitId};
use eframe::egui::{Rect, Sense, Stroke, Ui, Vec2, vec2};
use huddle::{Aim, Measure, Origin, Place, Sap, Subject};

use crate::game::{self, Example, words};
use crate::ui::arena::Arena;
use crate::ui::icons::Icon;
use crate::ui::markers::Markers;
use crate::ui::theme::{FIRE, GOLD, NIGHT, TEAL, TEXT};
use crate::ui::widgets::{caption, control};

/// The tip of a hint's arrow can be dragged, where that leaves the kind of its aim as it is.
pub fn show(ui: &Ui, markers: &Markers<'_>, me: UnitId, sap: &mut Sap) {
    let arena = markers.arena;
    let palette = markers.palette;
    let example = Example { palette, marks: markers.marks, me };
    let ink = if sap.origin == Origin::Player { GOLD } else { TEAL };
    // Shadows show where to hide from the first enemy that has a place.
    let eye = palette.side(Side::Enemy).into_iter().find(|unit| markers.marks[unit.index()].place.is_some());
    eye.into_iter().for_each(|unit| arena.shadows(markers.at(unit), 0.35));
    arena.obstacles();
    rings(arena, &example, sap, Stroke::new(1.5, ink.gamma_multiply(0.6)));
    caption(ui, arena.floor.shrink(6.0), &words::sentence(palette.encounter, sap), ink);
    let Some(action) = sap.action.kind.and_then(|kind| palette.encounter.action(kind)) else { return markers.paint() };

    let aim = sap.action.aim;
    let from = markers.at(me);
    let target = match aim {
        Aim::On(subject) | Aim::Toward(subject) => example.unit(subject),
        _ => None,
    };
    let destination = example.destination(aim).filter(|_| target != Some(me));
    let beside_me = from + vec2(markers.radius(me) + 16.0, 0.0);
    let to = destination.map_or(beside_me, |place| arena.floor.clamp(arena.screen(place)));
    let clearance = target.filter(|&unit| unit != me).map_or(0.0, |unit| markers.radius(unit) + 15.0);
    let mut tip = to - (to - from).normalized() * clearance;
    let mut is_hovered = false;
    let targets = palette.targets(action);
    if sap.origin == Origin::Player && example.dragged(aim, arena.place(tip), &targets).is_some() {
        let response = control(ui, Rect::from_center_size(tip, Vec2::splat(26.0)), "Arrow tip", Sense::drag(), false);
        is_hovered = response.hovered();
        let has_moved = ui.input(|input| input.pointer.is_decidedly_dragging());
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| has_moved) {
            sap.action.aim = example.dragged(aim, arena.place(pointer), &targets).unwrap_or(aim);
            tip = pointer;
        }
    }
    if action == Action::Rain && destination.is_some() {
        let radius = arena.rules.unit(me).ability(action).radius * arena.scale;
        arena.painter.circle(to, radius, FIRE.gamma_multiply(0.14), Stroke::new(1.5, FIRE));
    }
    let is_fixed = matches!(aim, Aim::Point(_) | Aim::On(Subject::Agent(_)) | Aim::Toward(Subject::Agent(_)));
    arena.arrow(from, tip, [markers.radius(me) + 5.0, 14.0], Stroke::new(4.0, ink), !is_fixed);
    markers.paint();
    arena.painter.circle(tip, if is_hovered { 15.0 } else { 13.0 }, NIGHT, Stroke::new(2.0, ink));
    Icon::Action(action).paint(&arena.painter, tip, 8.0, TEXT);
}

fn rings(arena: &Arena<'_>, example: &Example<'_>, sap: &Sap, stroke: Stroke) {
    let ring = |centre: Option<dungeon::Point>, metres: f32| {
        // A ring that is wider than the cavern would be all dashes and out of sight.
        if let Some(centre) = centre.filter(|_| metres > 0.0 && metres <= super::range::FARTHEST) {
            arena.dashed_ring(arena.screen(centre), metres * arena.scale, stroke);
        }
    };
    for test in &sap.tests {
        let centre = match test.measure {
            Measure::Distance(_, other) => example.locate(other),
            Measure::DistanceToPoint(_, spot) => Some(game::point(spot)),
            Measure::Count(Subject::Select(group)) => {
                ring(example.locate(group.from.into()), group.within.unwrap_or(0.0));
                None
            }
            _ => None,
        };
        ring(centre, test.range.min);
        ring(centre, test.range.max);
    }
    if let Aim::Place(Place::OutOf(group, radius)) = sap.action.aim {
        let others = example.members(group).into_iter().filter(|&unit| unit != example.me);
        others.for_each(|unit| ring(Some(example.position(unit)), radius));
    }
}
