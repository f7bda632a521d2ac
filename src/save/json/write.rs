//! From a strategy to JSON, laid out for reading.

use super::phrase::{write_measure, write_subject};
use crate::sap::{Aim, Origin, Rule, Sap, Strategy};
use crate::save::wire::OLDEST_FORMAT;
use crate::world::{FeatureKind, Measure, Owner, Roster, Targeting, Value};

/// The columns that a SAP or a situation may take before it is broken into lines.
const WIDTH: usize = 100;

pub(super) fn strategy(strategy: &Strategy) -> String {
    let mut entries = vec![entry("version", OLDEST_FORMAT)];
    if !strategy.label().is_empty() {
        entries.push(entry("label", text(strategy.label())));
    }
    if strategy.rule() != Rule::default() {
        let Rule { nearest_legal, guards } = strategy.rule();
        entries.push(entry("rule", object(&[entry("nearest_legal", nearest_legal), entry("guards", guards)], ", ")));
    }
    let saps: Vec<String> = strategy.saps().iter().map(|each| sap(strategy.roster(), each)).collect();
    let saps = if saps.is_empty() { "[]".to_owned() } else { format!("[\n    {}\n  ]", saps.join(",\n    ")) };
    entries.push(entry("saps", saps));
    format!("{{\n  {}\n}}\n", entries.join(",\n  "))
}

fn sap(roster: &Roster, sap: &Sap) -> String {
    let schema = roster.schema();
    let mut lines = Vec::from_iter((!sap.note.is_empty()).then(|| entry("note", text(&sap.note))));
    let mut action_count = vec![match sap.owner {
        Owner::Agent(agent) => entry("agent", text(roster.agent_name(agent))),
        Owner::Class(class) => entry("class", text(&schema.classes()[class.index()].name)),
    }];
    let kind = sap.action.kind.map(|kind| &schema.actions()[kind.index()]);
    action_count.push(entry("do", kind.map_or("null".to_owned(), |kind| text(&kind.name))));
    let subject = |key: &str, subject| Some(entry(key, text(&write_subject(roster, subject))));
    action_count.extend(match sap.action.aim {
        Aim::None => None,
        Aim::On(whom) => subject("on", whom),
        Aim::Toward(whom) => subject("toward", whom),
        Aim::Away(whom) => subject("away", whom),
        Aim::Point(place) => {
            let is_move = kind.is_some_and(|kind| matches!(kind.targeting, Targeting::Move { .. }));
            let width = schema.space().map_or(3, FeatureKind::width);
            Some(entry(if is_move { "to" } else { "at" }, point(&place[..width])))
        }
    });
    action_count.extend(sap.guard.map(|tolerance| entry("guard", number(tolerance))));
    action_count.extend((sap.origin == Origin::Learned).then(|| entry("learned", true)));
    lines.push(action_count.join(", "));
    if !sap.situation.readings().is_empty() {
        lines.push(entry("when", situation(roster, sap.situation.readings())));
    }
    object(&lines, &separator(&lines, 6))
}

/// One object of subjects. Facts keep their order, so where a subject comes up again, a list of them.
fn situation(roster: &Roster, facts: &[(Measure, Value)]) -> String {
    let keyed = facts.iter().map(|&(measure, seen)| {
        let (holder, key) = write_measure(roster, measure);
        (holder, entry(&key, value(roster, measure, seen)))
    });
    let keyed: Vec<(String, String)> = keyed.collect();
    let (mut parts, mut holders) = (vec![Vec::new()], Vec::new());
    for run in keyed.chunk_by(|a, b| a.0 == b.0) {
        let holder = &run[0].0;
        if holders.contains(&holder) {
            holders.clear();
            parts.push(Vec::new());
        }
        holders.push(holder);
        let (last, entries) = (parts.len() - 1, Vec::from_iter(run.iter().map(|fact| fact.1.clone())));
        parts[last].push(entry(holder, object(&entries, ", ")));
    }
    if let [only] = &parts[..] {
        return object(only, &separator(only, 16));
    }
    let parts: Vec<String> = parts.iter().map(|part| object(part, &separator(part, 18))).collect();
    format!("[ {} ]", parts.join(&separator(&parts, 16)))
}

fn value(roster: &Roster, measure: Measure, value: Value) -> String {
    match measure.kind(roster.schema(), roster.slots()) {
        _ if !value.is_seen() => "null".to_owned(),
        Ok(FeatureKind::Category(names)) => text(&names[value.number() as usize]),
        Ok(FeatureKind::Flag) => (value.number() != 0.0).to_string(),
        Ok(kind) if kind.width() > 1 => point(&value.0[..kind.width()]),
        _ => number(value.number()),
    }
}

/// What goes between items: a space if they fit one line, else a new line.
fn separator(items: &[String], indent: usize) -> String {
    let fits = indent + items.iter().map(|item| item.len() + 2).sum::<usize>() <= WIDTH;
    if fits { ", ".to_owned() } else { format!(",\n{:indent$}", "") }
}

fn object(entries: &[String], separator: &str) -> String {
    format!("{{ {} }}", entries.join(separator))
}

fn entry(key: &str, value: impl std::fmt::Display) -> String {
    format!("{}: {value}", text(key))
}

fn text(text: &str) -> String {
    serde_json::to_string(text).expect("text encodes into memory")
}

fn point(numbers: &[f32]) -> String {
    format!("[{}]", Vec::from_iter(numbers.iter().copied().map(number)).join(", "))
}

/// The fewest digits that come back as `value`. JSON is read as f64, and rounding twice can land
/// on a neighbour, as it does for 7.038531e-26.
fn number(value: f32) -> String {
    let short = value.to_string();
    if short.parse::<f64>().is_ok_and(|read| read as f32 == value) { short } else { f64::from(value).to_string() }
}
