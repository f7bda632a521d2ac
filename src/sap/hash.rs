//! A strategy's hash. Users store it, so it is made of frozen keys, never of the sentences that
//! describe a SAP. Whatever joins the vocabulary must leave the hash of a SAP without it as it is.
//! A name has no control character, so a key that starts with a tab is never taken for one.

use super::{Action, Aim, Sap, Strategy};
use crate::portable::{Fnv, sort_short};
use crate::world::{FeatureKind, Measure, Owner, Point, Roster, Value};

impl Strategy {
    /// A hash of everything that decides, by name: the same on every platform and in every release.
    pub fn hash(&self) -> u64 {
        let rule = self.rule();
        let start = Fnv::START.word(rule.nearest_legal.into()).word(rule.guards.into());
        self.saps().iter().fold(start, |hash, sap| add_sap(hash, sap, self.roster())).0
    }
}

fn add_sap(mut hash: Fnv, sap: &Sap, roster: &Roster) -> Fnv {
    hash = match sap.owner {
        Owner::Agent(agent) => hash.text(roster.agent_name(agent)),
        Owner::Class(class) => hash.text(&["every ", roster.class_name(class)].concat()),
    };
    hash = hash.word(sap.origin as u32).floats(&[sap.guard.unwrap_or(-1.0)]);
    hash = add_action(hash, sap.action, roster);
    // A sum, since the order of a file's keys must not matter.
    let facts = sap.situation.readings().iter().map(|&(measure, value)| fact_hash(measure, value, roster));
    let sum = facts.fold(0, u64::wrapping_add);
    hash = hash.word(sum as u32).word((sum >> 32) as u32);
    let mut keys: Vec<String> = sap.tests.iter().map(|test| test.key(roster)).collect();
    sort_short(&mut keys, |key| Fnv::START.text(key).0);
    let key = keys.concat() + &sap.manner.key(roster);
    if key.is_empty() { hash } else { hash.text(&key) }
}

fn add_action(hash: Fnv, action: Action, roster: &Roster) -> Fnv {
    let Some(kind) = action.kind else { return hash.text("wait") };
    let kind = &roster.schema().actions()[kind.index()];
    let hash = hash.text(&(kind.name.clone() + &action.aim.key(kind.targeting, roster)));
    if let Aim::Point(point) = action.aim { add_point(hash, point) } else { hash }
}

fn fact_hash(measure: Measure, value: Value, roster: &Roster) -> u64 {
    let hash = Fnv::START.text(&measure.key(roster));
    let hash = match measure.kind(roster.schema(), roster.slots()) {
        Ok(FeatureKind::Category(_)) if !value.is_seen() => hash.text("unseen"),
        Ok(FeatureKind::Category(names)) => hash.text(names.get(value.number() as usize).map_or("?", |name| name)),
        _ => add_point(hash, value.point()),
    };
    hash.0
}

fn add_point(hash: Fnv, point: Point) -> Fnv {
    // -0 equals 0, so the two must hash alike.
    hash.floats(&point.map(|number| number + 0.0))
}

/// A point's rounded coordinates, as a part of a key.
pub(super) fn point_key(point: Point, roster: &Roster) -> String {
    let width = roster.schema().space().map_or(3, FeatureKind::width);
    let rounded = point.map(|number| {
        let scale = match number.abs() {
            20.0.. => 1.0,
            1.0.. => 10.0,
            _ => 100.0,
        };
        ((number * scale).round() / scale + 0.0).to_string()
    });
    format!("({})", rounded[..width].join(", "))
}
