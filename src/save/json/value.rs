//! The JSON form of values, each kind with its writing and its reading side by side.

use super::layout::quoted;
use super::lookup::Lookup;
use super::tree::Node;
use crate::error::{Result, ensure, error};
use crate::save::matcher::list_choices;
use crate::world::{FeatureKind, Measure, Roster, Value};

pub(super) fn write_value(roster: &Roster, measure: Measure, value: Value) -> String {
    match measure.kind(roster.schema(), roster.slots()) {
        _ if !value.is_seen() => "null".to_owned(),
        Ok(FeatureKind::Category(names)) => quoted(&names[value.number() as usize]),
        Ok(FeatureKind::Flag) => (value.number() != 0.0).to_string(),
        Ok(kind) if kind.width() > 1 => write_point(&value.0[..kind.width()]),
        _ => write_number(value.number()),
    }
}

pub(super) fn read_value(lookup: Lookup<'_>, kind: &FeatureKind, node: &Node) -> Result<Value> {
    let choices = || kind.values().iter().map(String::as_str);
    match (kind, node) {
        (_, Node::Null) => Ok(Value::UNSEEN),
        (FeatureKind::Position2(..) | FeatureKind::Position3(..), _) => read_point(node, kind.width()),
        (FeatureKind::Scalar(..), _) => read_number(node).map(Value::from),
        (FeatureKind::Flag, Node::Flag(flag)) => Ok(Value::from(*flag)),
        (FeatureKind::Flag, _) => Err(error!(Invalid, "{}", node.is_not("true or false"))),
        (FeatureKind::Category(_), Node::Text(name)) => lookup.value(kind, name).map(Value::from),
        (FeatureKind::Category(_), _) => Err(error!(Invalid, "{}; {}", node.is_not("a name"), list_choices(choices()))),
    }
}

pub(super) fn write_point(numbers: &[f32]) -> String {
    format!("[{}]", Vec::from_iter(numbers.iter().copied().map(write_number)).join(", "))
}

pub(super) fn read_point(node: &Node, width: usize) -> Result<Value> {
    match node {
        Node::List(items) if items.len() == width => {
            Ok(Value::read(&items.iter().map(read_number).collect::<Result<Vec<_>>>()?))
        }
        _ => Err(error!(Invalid, "{}", node.is_not(if width == 2 { "[x, y]" } else { "[x, y, z]" }))),
    }
}

/// The fewest digits that come back as `value`. JSON is read as f64, and rounding twice can land
/// on a neighbour, as it does for 7.038531e-26.
pub(super) fn write_number(value: f32) -> String {
    let short = value.to_string();
    if short.parse::<f64>().is_ok_and(|read| read as f32 == value) { short } else { f64::from(value).to_string() }
}

pub(super) fn read_number(node: &Node) -> Result<f32> {
    let Node::Number(number) = *node else { return Err(error!(Invalid, "{}", node.is_not("a number"))) };
    // The least f32 stands for the unseen, which is written as null.
    ensure!((number as f32).abs() < f32::MAX, Invalid, "{number:e} is too large");
    Ok(number as f32)
}
