//! The page of how a hint is carried out: range, preference, commitment and teamwork.

use dungeon::Side;
use eframe::egui::{Rect, Ui};
use huddle::{Keep, Measure, Prefer, Sap, Subject};

use super::conditions;
use super::range::LONGEST;
use super::subject::Cast;
use crate::game::fit::suits;
use crate::ui::form::Form;
use crate::ui::widgets::section;

pub fn page(ui: &mut Ui, room: &mut Rect, cast: &Cast<'_>, sap: &mut Sap) {
    let roster = cast.palette.encounter.roster();
    section(ui, room, "Targets");
    let can_approach = suits(roster, sap, |bare| bare.manner.approach = true);
    sap.manner.approach ^= Form::new(ui, room).switch("Walk into range", sap.manner.approach, can_approach);
    preference(ui, room, cast, sap);

    section(ui, room, "Commitment");
    commitment(&mut Form::new(ui, room), cast, sap);

    section(ui, room, "Teamwork");
    let party = cast.palette.side(Side::Party).len() as u16;
    let can_share = suits(roster, sap, |bare| bare.manner.share = Some(1));
    for (text, after, limit, is_offered) in [
        ("Share targets out", "to each", &mut sap.manner.share, can_share),
        ("Only some of us", "at a time", &mut sap.manner.only, true),
    ] {
        let mut form = Form::new(ui, room);
        if form.switch(text, limit.is_some(), is_offered) {
            *limit = limit.is_none().then_some(1);
        }
        if let Some(agents) = limit {
            form.choose(&format!("How many {after}"), agents, 1..=party, |agents| agents.to_string());
            form.words(after);
        }
    }
}

fn preference(ui: &mut Ui, room: &mut Rect, cast: &Cast<'_>, sap: &mut Sap) {
    let encounter = cast.palette.encounter;
    let health = Measure::of(Subject::Candidate, encounter.features().health);
    let can_prefer = suits(encounter.roster(), sap, |bare| bare.manner.prefer = Some(Prefer::Least(health)));
    let prefer = &mut sap.manner.prefer;
    let mut form = Form::new(ui, room);
    if form.switch("Prefer a target", prefer.is_some(), can_prefer) {
        *prefer = prefer.is_none().then_some(Prefer::Least(health));
    }
    let (current, mut measure) = match *prefer {
        Some(Prefer::Least(measure)) => ("by lowest", measure),
        Some(Prefer::Most(measure)) => ("by highest", measure),
        _ => return,
    };
    let is_least = form.menu("Preference end", current, [("by lowest", true), ("by highest", false)]);
    conditions::measure(&mut form, "Preference", cast, &mut measure);
    let others = [("health", health), ("distance", Measure::Distance(Subject::Candidate, Subject::NEAREST_ENEMY))];
    let measure = form.menu("Preference by", "…", others).unwrap_or(measure);
    let is_least = is_least.unwrap_or(matches!(prefer, Some(Prefer::Least(_))));
    *prefer = Some(if is_least { Prefer::Least(measure) } else { Prefer::Most(measure) });
}

fn commitment(form: &mut Form<'_>, cast: &Cast<'_>, sap: &mut Sap) {
    let encounter = cast.palette.encounter;
    let healed = Measure::of(Subject::Me, encounter.features().health).at_least(80.0);
    let offers: Vec<Option<Keep>> = [None, Some(Keep::UntilDone), Some(Keep::For(3.0)), Some(Keep::Until(healed))]
        .into_iter()
        .filter(|&keep| suits(encounter.roster(), sap, |bare| bare.manner.keep = keep))
        .collect();
    let keep_words = |keep| match keep {
        None => "while it applies",
        Some(Keep::UntilDone) => "until it is done",
        Some(Keep::For(_)) => "for a time",
        Some(Keep::Until(_)) => "until a condition",
        Some(_) => "as the sentence says",
    };
    form.words("Keep at it");
    form.choose("Keep at it", &mut sap.manner.keep, offers, |keep| keep_words(keep).to_owned());
    match &mut sap.manner.keep {
        Some(Keep::For(seconds)) => form.number("Seconds", seconds, 0.1..=LONGEST, " s"),
        Some(Keep::Until(test)) => {
            conditions::condition(form, "Until", cast, test);
            *test = form.menu("Until another condition", "Another", cast.palette.conditions()).unwrap_or(*test);
        }
        _ => {}
    }
}
