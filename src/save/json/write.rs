//! From a strategy to JSON, laid out for reading.

use super::game::write_game;
use super::layout::{entry, object, quoted, separator};
use super::manner::{write_manner, write_tests};
use super::value::{write_number, write_value};
use super::vocabulary::{MeasureKeys, write_aim, write_measure};
use crate::sap::{Origin, Rule, Sap, Strategy};
use crate::save::strategy::oldest_format;
use crate::world::{Measure, Owner, Roster, Value};

pub(super) fn strategy(strategy: &Strategy) -> String {
    let game = write_game(strategy);
    let mut entries = vec![entry("version", if game.is_some() { 2 } else { oldest_format(strategy) })];
    if !strategy.label().is_empty() {
        entries.push(entry("label", quoted(strategy.label())));
    }
    if strategy.rule() != Rule::default() {
        let Rule { nearest_legal, guards } = strategy.rule();
        entries.push(entry("rule", object(&[entry("nearest_legal", nearest_legal), entry("guards", guards)], ", ")));
    }
    let saps: Vec<String> = strategy.saps().iter().map(|each| sap(strategy.roster(), each)).collect();
    let saps = if saps.is_empty() { "[]".to_owned() } else { format!("[\n    {}\n  ]", saps.join(",\n    ")) };
    entries.push(entry("saps", saps));
    entries.extend(game.map(|game| entry("game", game)));
    format!("{{\n  {}\n}}\n", entries.join(",\n  "))
}

pub(super) fn sap(roster: &Roster, sap: &Sap) -> String {
    let schema = roster.schema();
    let mut lines = Vec::from_iter((!sap.note.is_empty()).then(|| entry("note", quoted(&sap.note))));
    let mut main_line = vec![match sap.owner {
        Owner::Agent(agent) => entry("agent", quoted(roster.agent_name(agent))),
        Owner::Class(class) => entry("class", quoted(&schema.classes()[class.index()].name)),
    }];
    let kind = sap.action.kind.map(|kind| quoted(&schema.actions()[kind.index()].name));
    main_line.push(entry("do", kind.as_deref().unwrap_or("null")));
    main_line.extend(write_aim(roster, sap.action));
    main_line.extend(write_manner(roster, sap.manner));
    main_line.extend(sap.guard.map(|tolerance| entry("guard", write_number(tolerance))));
    main_line.extend((sap.origin == Origin::Learned).then(|| entry("learned", true)));
    lines.push(main_line.join(", "));
    if !sap.situation.readings().is_empty() {
        lines.push(entry("when", situation(roster, sap.situation.readings())));
    }
    if !sap.tests.is_empty() {
        lines.push(entry("if", write_tests(roster, &sap.tests)));
    }
    object(&lines, &separator(&lines, 6))
}

/// Facts in a row that have one holder.
struct HolderFacts {
    holder: String,
    entries: Vec<String>,
}

/// One object of subjects. Facts keep their order, so where a subject comes up again, a list of them.
fn situation(roster: &Roster, facts: &[(Measure, Value)]) -> String {
    let mut holders: Vec<HolderFacts> = Vec::new();
    for &(measure, value) in facts {
        let MeasureKeys { holder, key } = write_measure(roster, measure);
        let fact = entry(&key, write_value(roster, measure, value));
        match holders.last_mut() {
            Some(last) if last.holder == holder => last.entries.push(fact),
            _ => holders.push(HolderFacts { holder, entries: vec![fact] }),
        }
    }
    let mut parts = Vec::new();
    let mut part = Vec::new();
    let mut in_part = Vec::new();
    for HolderFacts { holder, entries } in &holders {
        if in_part.contains(&holder) {
            parts.push(std::mem::take(&mut part));
            in_part.clear();
        }
        in_part.push(holder);
        part.push(entry(holder, object(entries, ", ")));
    }
    parts.push(part);
    if let [only] = &parts[..] {
        return object(only, &separator(only, 16));
    }
    let parts: Vec<String> = parts.iter().map(|part| object(part, &separator(part, 18))).collect();
    format!("[ {} ]", parts.join(&separator(&parts, 16)))
}
