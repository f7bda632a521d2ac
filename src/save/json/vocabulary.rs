//! The JSON form of aims and measures, each with its writing and its reading side by side.

use super::layout::{entry, quoted};
use super::subject::{WORLD, quote_if, read_subject, whole_name, write_subject};
use super::tree::Node;
use super::value::{read_point, write_point};
use crate::error::{Result, error};
use crate::sap::{Action, Aim};
use crate::save::matcher::Matcher;
use crate::world::{FeatureId, FeatureKind, Measure, Roster, Subject, Targeting};

/// The keys of a SAP that give its aim. It may have one of them.
pub(super) const AIM_KEYS: &[&str] = &["on", "at", "to", "toward", "away"];

/// The entry for an action's aim, if it has one.
pub(super) fn write_aim(roster: &Roster, action: Action) -> Option<String> {
    let schema = roster.schema();
    let subject = |subject| quoted(&write_subject(roster, subject));
    Some(match action.aim {
        Aim::None => return None,
        Aim::On(whom) => entry("on", subject(whom)),
        Aim::Toward(whom) => entry("toward", subject(whom)),
        Aim::Away(whom) => entry("away", subject(whom)),
        Aim::Point(point) => {
            let targeting = action.kind.map(|kind| schema.actions()[kind.index()].targeting);
            let key = if matches!(targeting, Some(Targeting::Move { .. })) { "to" } else { "at" };
            let width = schema.space().map_or(3, FeatureKind::width);
            entry(key, write_point(&point[..width]))
        }
    })
}

/// Reads the value of one of the [`AIM_KEYS`].
pub(super) fn read_aim(roster: &Roster, matcher: &Matcher, key: &str, node: &Node) -> Result<Aim> {
    let subject = || read_subject(roster, matcher, node.text()?);
    match (key, node) {
        ("on", _) => subject().map(Aim::On),
        ("toward", _) => subject().map(Aim::Toward),
        ("away", _) => subject().map(Aim::Away),
        // What is left is "at" and "to".
        (_, Node::Text(_)) => {
            Err(error!(Format, "{}; an agent goes under 'on', 'toward' or 'away'", node.is_not("a point")))
        }
        _ => read_point(node, roster.schema().space()?.width()).map(|value| Aim::Point(value.point())),
    }
}

const OFFSET: &str = "offset from me";
const DISTANCE: &str = "distance from ";

/// Where a measure stands in a SAP's `when`.
pub(super) struct MeasureKeys {
    /// A subject, or the world.
    pub holder: String,
    /// The key within the holder's object.
    pub key: String,
}

pub(super) fn write_measure(roster: &Roster, measure: Measure) -> MeasureKeys {
    let feature = |feature: FeatureId| {
        let name = roster.feature_name(feature);
        quote_if(name == OFFSET || name.starts_with(DISTANCE), name)
    };
    let subject = |subject: Subject| write_subject(roster, subject);
    match measure {
        Measure::World(id) => MeasureKeys { holder: WORLD.to_owned(), key: feature(id) },
        Measure::Feature(of, id) => MeasureKeys { holder: subject(of), key: feature(id) },
        Measure::Offset(of) => MeasureKeys { holder: subject(of), key: OFFSET.to_owned() },
        Measure::Distance(from, to) => MeasureKeys { holder: subject(to), key: format!("{DISTANCE}{}", subject(from)) },
    }
}

/// The measure that `key` stands for under a subject, or with `None` under the world.
pub(super) fn read_measure(roster: &Roster, matcher: &Matcher, holder: Option<Subject>, key: &str) -> Result<Measure> {
    let Some(subject) = holder else { return matcher.feature(roster, &whole_name(key)?, true).map(Measure::World) };
    if key == OFFSET {
        return Ok(Measure::Offset(subject));
    }
    if let Some(from) = key.strip_prefix(DISTANCE) {
        return Ok(Measure::Distance(read_subject(roster, matcher, from)?, subject));
    }
    let name = whole_name(key)?;
    let schema = roster.schema();
    let has = |&feature: &FeatureId| match subject {
        Subject::Agent(agent) => roster.value_index(Some(agent), feature).is_some(),
        _ => !schema.features()[feature.index()].of_world,
    };
    let features = (0..schema.features().len()).map(FeatureId::new).filter(has);
    let spatial = [OFFSET, "distance from me"].into_iter().filter(|_| schema.position().is_some());
    let choices = features.map(|feature| roster.feature_name(feature)).chain(spatial);
    let feature = schema.find_feature(&name).filter(has).ok_or_else(|| matcher.unknown("feature", &name, choices))?;
    Ok(Measure::Feature(subject, feature))
}
