//! The controls for what a hint does, and at whom or where.

use dungeon::{Action, UnitId};
use eframe::egui::{Rect, Ui};
use huddle::{Aim, Among, Place, Sap};

use super::range::FARTHEST;
use super::subject::Cast;
use crate::game::{AimKind, Palette};
use crate::ui::form::Form;
use crate::ui::icons::Icon;
use crate::ui::widgets::{Button, Cut};

pub fn show(ui: &mut Ui, room: &mut Rect, palette: Palette<'_>, me: UnitId, sap: &mut Sap) {
    let encounter = palette.encounter;
    let current = sap.action.kind.and_then(|kind| encounter.action(kind));
    let actions = encounter.scenario().rules().unit(me).class.actions();
    let choices = actions.iter().skip(1).chain([Action::Move]).map(Some).chain([None]);
    let mut chosen = None;
    for (choice, slot) in choices.zip(room.cut_top(30.0).columns(2).chain(room.cut_top(30.0).columns(2))) {
        let button = Button::new(choice.map_or("Wait", Action::title)).icon(choice.map_or(Icon::Pause, Icon::Action));
        if button.selected(choice == current).show(ui, slot) && choice != current {
            chosen = Some(choice.map_or(huddle::Action::WAIT, |action| palette.action(me, action, sap.action.aim)));
        }
    }
    let mut form = Form::new(ui, room);
    match (current, &mut sap.action.aim) {
        (Some(Action::Move), aim) => place(&mut form, palette, AimKind::OF_MOVES, aim),
        (Some(Action::Rain), aim) => place(&mut form, palette, AimKind::OF_AREAS, aim),
        (Some(action), Aim::On(subject)) => {
            let has_me = action.targets_ally();
            let groups: &[Among] = if has_me { &[Among::Team, Among::Allies] } else { &[Among::Enemies] };
            let cast = Cast { palette, units: palette.targets(action), groups, has_me, has_candidate: false };
            form.words("on");
            cast.subject(&mut form, "Target", subject);
        }
        _ => form.words("It needs no aim."),
    }
    sap.action = chosen.unwrap_or(sap.action);
}

fn place(form: &mut Form<'_>, palette: Palette<'_>, kinds: &[AimKind], aim: &mut Aim) {
    let current = AimKind::of(*aim).map_or("as the sentence says", AimKind::words);
    if let Some(kind) = form.menu("Where", current, kinds.iter().map(|&kind| (kind.words(), kind))) {
        *aim = kind.first_guess(palette);
    }
    let cast = Cast { has_me: false, ..Cast::everyone(palette, false) };
    let kind = AimKind::of(*aim);
    match aim {
        Aim::Point(point) => spot(form, "Spot", palette, point),
        Aim::On(subject) | Aim::Toward(subject) | Aim::Away(subject) => cast.subject(form, "Target", subject),
        Aim::Place(Place::Line { from, toward, distance }) => {
            cast.subject(form, "Target", from);
            if kind != Some(AimKind::Distance) {
                form.words(if kind == Some(AimKind::Behind) { "as seen from" } else { "and" });
                cast.subject(form, "Other", toward);
            }
            let mut length = distance.abs();
            form.words(if kind == Some(AimKind::Between) { "leaving the first by" } else { "by" });
            form.number("Distance", &mut length, 0.5..=FARTHEST, " m");
            *distance = length.copysign(*distance);
        }
        Aim::Place(Place::Offset(subject, [east, north, _])) => {
            cast.subject(form, "Target", subject);
            form.number("East", east, -FARTHEST..=FARTHEST, " m east");
            form.number("North", north, -FARTHEST..=FARTHEST, " m north");
        }
        Aim::Place(Place::Middle(group)) => cast.group(form, "Target", group, true),
        Aim::Place(Place::OutOf(group, radius)) => {
            cast.group(form, "Target", group, true);
            form.words("by");
            form.number("Distance", radius, 0.5..=FARTHEST, " m");
        }
        _ => {}
    }
}

/// A fixed place in the cavern.
pub fn spot(form: &mut Form<'_>, name: &str, palette: Palette<'_>, [east, north, _]: &mut huddle::Point) {
    let size = palette.encounter.scenario().rules().arena().size();
    form.number(&format!("{name} east"), east, 0.0..=size.x, "");
    form.number(&format!("{name} north"), north, 0.0..=size.y, "");
}
