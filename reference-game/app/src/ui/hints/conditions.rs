//! The page of a hint's own conditions, and the controls of one.

use eframe::egui::{Rect, Ui};
use huddle::{ActionId, FeatureId, Measure, Sap, Subject, Test};

use super::subject::Cast;
use super::{aim, range};
use crate::game::{fit, words};
use crate::ui::form::Form;
use crate::ui::theme::MUTED;
use crate::ui::widgets::{paragraph, section};

pub fn page(ui: &mut Ui, room: &mut Rect, cast: &Cast<'_>, sap: &mut Sap) {
    let mut removed = None;
    for (index, test) in sap.tests.iter_mut().enumerate() {
        let name = format!("Condition {}", index + 1);
        section(ui, room, if index == 0 { "If" } else { "And" });
        let mut form = Form::new(ui, room);
        condition(&mut form, &name, cast, test);
        removed = form.remove(&name).then_some(index).or(removed);
    }
    if let Some(index) = removed {
        sap.tests.remove(index);
    }
    sap.tests.extend(Form::new(ui, room).menu("Add a condition", "Add a condition", cast.palette.conditions()));

    section(ui, room, "Order");
    if sap.manner.in_order || !sap.is_ordered() {
        let suits = fit::suits(cast.palette.encounter.roster(), sap, |bare| bare.manner.in_order = true);
        sap.manner.in_order ^= Form::new(ui, room).switch("Take it in order", sap.manner.in_order, suits);
    }
    let about = if sap.is_ordered() {
        "It is taken in order: the first such hint in the list that applies is the one that fires. Move it up or down with the arrows under the list."
    } else if sap.situation.readings().is_empty() {
        "With no condition it fires when nothing else fits, unless it is taken in the order of the list."
    } else {
        "It has markers set, so it fires when it looks most like the moment and its conditions hold. Hints that are taken in order come before it."
    };
    paragraph(ui, room, about, MUTED);
}

pub fn condition(form: &mut Form<'_>, name: &str, cast: &Cast<'_>, test: &mut Test) {
    let is_plain_flag = test.range == huddle::Range::exactly(true);
    if let (Measure::Same(one, other), true) = (&mut test.measure, is_plain_flag) {
        cast.subject(form, &format!("{name} who"), one);
        let verb = |negated| if negated { "is not" } else { "is" }.to_owned();
        form.choose(&format!("{name} comparison"), &mut test.negated, [false, true], verb);
        return cast.subject(form, &format!("{name} other"), other);
    }
    if let Some(feature) = measure(form, name, cast, &mut test.measure) {
        test.range = cast.palette.first_range(feature);
    }
    range::show(form, name, cast.palette, test, &[false, true]);
}

/// Returns the feature that the measure now reads, if that has changed.
pub fn measure(form: &mut Form<'_>, name: &str, cast: &Cast<'_>, measure: &mut Measure) -> Option<FeatureId> {
    let palette = cast.palette;
    let who = format!("{name} who");
    match measure {
        Measure::Feature(subject, feature) => {
            let before = *feature;
            let feature_name = |feature: FeatureId| words::feature(palette.encounter, feature).to_owned();
            form.choose(&format!("{name} what"), feature, palette.features_of(Subject::Target), feature_name);
            form.words("of");
            let subject_before = *subject;
            cast.subject(form, &who, subject);
            // Whichever of the two the player has just chosen stays, and the other gives way.
            let has = |subject| palette.features_of(subject).contains(feature);
            if *feature != before && !has(*subject) {
                let mut units = palette.units().into_iter().map(|unit| crate::game::agent(unit).into());
                *subject = units.find(|&unit| has(unit)).unwrap_or(*subject);
            } else if *subject != subject_before && !has(*subject) {
                *feature = palette.encounter.features().health;
            }
            return (*feature != before).then_some(*feature);
        }
        Measure::Distance(from, to) => {
            form.words("distance from");
            cast.subject(form, &who, from);
            form.words("to");
            cast.subject(form, &format!("{name} other"), to);
        }
        Measure::DistanceToPoint(subject, spot) => {
            form.words("distance from");
            cast.subject(form, &who, subject);
            form.words("to");
            aim::spot(form, name, palette, spot);
        }
        Measure::Count(Subject::Select(group)) => {
            form.words("number of");
            cast.group(form, &who, group, true);
        }
        Measure::Since(subject, action) => {
            form.words("time since");
            cast.subject(form, &who, subject);
            form.words("began");
            let action_name = |action: ActionId| words::action_kind(palette.encounter, action);
            form.choose(&format!("{name} action"), action, palette.actions_of(*subject), action_name);
        }
        Measure::Time => form.words("time in the fight"),
        _ => form.words(&palette.encounter.roster().describe_measure(*measure)),
    }
    None
}
