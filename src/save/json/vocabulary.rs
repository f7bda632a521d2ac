//! The JSON form of aims and measures, each with its writing and its reading side by side.

use super::layout::{entry, object, quoted};
use super::lookup::{Lookup, find_feature};
use super::subject::{
    WORLD, quote_if, read_selector, read_subject, unlike_names, whole_name, write_selector, write_subject,
};
use super::tree::Node;
use super::value::{read_number, read_point, write_number, write_point};
use crate::error::{Result, error};
use crate::sap::{Action, Aim, Place};
use crate::world::{FeatureId, FeatureKind, Measure, Point, Roster, Subject};

/// The keys of a SAP that give its aim. It may have one of them.
pub(super) const AIM_KEYS: &[&str] = &["on", "at", "to", "toward", "away"];

/// The entry for an action's aim, if it has one.
pub(super) fn write_aim(roster: &Roster, action: Action) -> Option<String> {
    let place_key = if action.kind.is_some_and(|kind| roster.schema().is_move(kind)) { "to" } else { "at" };
    let subject = |subject| quoted(&write_subject(roster, subject));
    Some(match action.aim {
        Aim::None => return None,
        Aim::On(whom) => entry("on", subject(whom)),
        Aim::Toward(whom) => entry("toward", subject(whom)),
        Aim::Away(whom) => entry("away", subject(whom)),
        Aim::Point(point) => entry(place_key, write_position(roster, point)),
        Aim::Place(place) => entry(place_key, write_place(roster, place)),
    })
}

/// Reads the value of one of the [`AIM_KEYS`].
pub(super) fn read_aim(lookup: Lookup<'_>, key: &str, node: &Node) -> Result<Aim> {
    let subject = || read_subject(lookup, node.text()?);
    match (key, node) {
        ("on", _) => subject().map(Aim::On),
        ("toward", _) => subject().map(Aim::Toward),
        ("away", _) => subject().map(Aim::Away),
        // What is left is "at" and "to".
        (_, Node::Object(_)) => read_place(lookup, node).map(Aim::Place),
        (_, Node::Text(_)) => {
            Err(error!(Format, "{}; an agent goes under 'on', 'toward' or 'away'", node.is_not("a point")))
        }
        _ => read_position(lookup.roster, node).map(Aim::Point),
    }
}

pub(super) fn write_position(roster: &Roster, point: Point) -> String {
    write_point(&point[..roster.schema().space().map_or(3, FeatureKind::width)])
}

fn read_position(roster: &Roster, node: &Node) -> Result<Point> {
    Ok(read_point(node, roster.schema().space()?.width())?.point())
}

fn write_place(roster: &Roster, place: Place) -> String {
    let subject = |key, subject| entry(key, quoted(&write_subject(roster, subject)));
    let group = |key, group| entry(key, quoted(&write_selector(roster, group)));
    let distance = |distance| entry("distance", write_number(distance));
    let entries = match place {
        Place::Line { from, toward, distance: length } => {
            vec![subject("from", from), subject("toward", toward), distance(length)]
        }
        Place::Offset(from, offset) => vec![subject("from", from), entry("offset", write_position(roster, offset))],
        Place::Middle(members) => vec![group("middle_of", members)],
        Place::OutOf(members, radius) => vec![group("out_of", members), distance(radius)],
    };
    object(&entries, ", ")
}

fn read_place(lookup: Lookup<'_>, node: &Node) -> Result<Place> {
    node.check_keys(&["from", "toward", "distance", "offset", "middle_of", "out_of"])?;
    let subject = |key| node.get(key, |subject| read_subject(lookup, subject.text()?));
    let group = |key| node.get(key, |group| read_selector(lookup, group.text()?));
    let from = subject("from")?;
    let distance = node.get("distance", read_number)?;
    let offset = node.get("offset", |offset| read_position(lookup.roster, offset))?;
    let place = match node.entries()?.len() {
        1 => group("middle_of")?.map(Place::Middle),
        2 => (from.zip(offset).map(|(from, offset)| Place::Offset(from, offset)))
            .or(from.zip(distance).map(|(from, distance)| Place::Line { from, toward: Subject::Me, distance }))
            .or(group("out_of")?.zip(distance).map(|(group, radius)| Place::OutOf(group, radius))),
        3 => (from.zip(subject("toward")?).zip(distance)).map(|((from, toward), distance)| Place::Line {
            from,
            toward,
            distance,
        }),
        _ => None,
    };
    place.ok_or_else(|| {
        error!(
            Format,
            "a place has 'from' and 'distance', with or without 'toward'; 'from' and 'offset'; \
             'middle_of'; or 'out_of' and 'distance'"
        )
    })
}

const COUNT: &str = "count";
const TIME: &str = "seconds";
const SINCE: &str = "seconds since ";
const SAME: &str = "same as ";
const DISTANCE_TO: &str = "distance to ";
const OFFSET: &str = "offset from me";
const DISTANCE: &str = "distance from ";

/// Whether a key reads as one of the measures that format 2 added.
pub(super) fn is_later_key(key: &str) -> bool {
    [COUNT, TIME].contains(&key.trim_end_matches(' '))
        || [SINCE, SAME, DISTANCE_TO].iter().any(|start| key.starts_with(start))
}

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
        quote_if(name == OFFSET || name.starts_with(DISTANCE) || is_later_key(name), name)
    };
    let subject = |subject: Subject| write_subject(roster, subject);
    let later_kind = |holder: String, key: String| MeasureKeys {
        holder,
        key: unlike_names(key, |key| find_feature(roster, key).is_some()),
    };
    // A name that ends with a space keeps it by its quotes.
    let last = |name: &str| quote_if(name.ends_with(' '), name);
    match measure {
        Measure::DistanceToPoint(of, point) => {
            later_kind(subject(of), format!("{DISTANCE_TO}{}", write_position(roster, point)))
        }
        Measure::Count(of) => later_kind(subject(of), COUNT.to_owned()),
        Measure::Same(one, other) => later_kind(subject(one), format!("{SAME}{}", subject(other))),
        Measure::Time => later_kind(WORLD.to_owned(), TIME.to_owned()),
        Measure::Since(of, action) => later_kind(subject(of), format!("{SINCE}{}", last(roster.action_name(action)))),
        Measure::World(id) => MeasureKeys { holder: WORLD.to_owned(), key: feature(id) },
        Measure::Feature(of, id) => MeasureKeys { holder: subject(of), key: feature(id) },
        Measure::Offset(of) => MeasureKeys { holder: subject(of), key: OFFSET.to_owned() },
        Measure::Distance(from, to) => MeasureKeys { holder: subject(to), key: format!("{DISTANCE}{}", subject(from)) },
    }
}

/// The measure that `key` stands for under a subject, or with `None` under the world.
pub(super) fn read_measure(lookup: Lookup<'_>, holder: Option<Subject>, key: &str) -> Result<Measure> {
    let roster = lookup.roster;
    if (lookup.words_win() || find_feature(roster, key).is_none())
        && let Some(measure) = read_later_measure(lookup, holder, key)
    {
        return measure;
    }
    let Some(subject) = holder else { return lookup.feature(&whole_name(key)?, true).map(Measure::World) };
    if key == OFFSET {
        return Ok(Measure::Offset(subject));
    }
    if let Some(from) = key.strip_prefix(DISTANCE) {
        return Ok(Measure::Distance(read_subject(lookup, from)?, subject));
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
    let feature =
        find_feature(roster, &name).filter(has).ok_or_else(|| lookup.matcher.unknown("feature", &name, choices))?;
    Ok(Measure::Feature(subject, feature))
}

fn read_later_measure(lookup: Lookup<'_>, holder: Option<Subject>, key: &str) -> Option<Result<Measure>> {
    let trimmed = key.trim_end_matches(' ');
    let Some(subject) = holder else { return (trimmed == TIME).then_some(Ok(Measure::Time)) };
    if let Some(name) = trimmed.strip_prefix(SINCE) {
        Some(whole_name(name).and_then(|name| lookup.action(&name)).map(|action| Measure::Since(subject, action)))
    } else if let Some(other) = key.strip_prefix(SAME) {
        Some(read_subject(lookup, other).map(|other| Measure::Same(subject, other)))
    } else if let Some(point) = key.strip_prefix(DISTANCE_TO).filter(|point| point.starts_with('[')) {
        let point = Node::parse(point).and_then(|point| read_position(lookup.roster, &point));
        Some(point.map(|point| Measure::DistanceToPoint(subject, point)))
    } else {
        (trimmed == COUNT).then_some(Ok(Measure::Count(subject)))
    }
}
