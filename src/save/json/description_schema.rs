//! The vocabulary in a game's description: features, actions and classes.

use super::tree::Node;
use super::value::{read_number, read_point};
use crate::error::{Result, ensure, error};
use crate::save::codes::Code;
use crate::save::matcher::{Matcher, Quoted};
use crate::world::{ActionId, Among, FeatureId, FeatureKind, Schema, SchemaBuilder, Targeting};

const FEATURE_TYPES: [&str; 5] = ["position", "scalar", "category", "flag", "side"];
const CLASS_KEYS: &[&str] = &["name", "note", "features", "actions", "share", "similarity", "model_similarity"];

pub(super) fn read_schema(matcher: &Matcher, file: &Node) -> Result<Schema> {
    let mut builder = Schema::builder();
    let features =
        named(file, "features", "feature", &mut |_, name, node| declare_feature(matcher, &mut builder, name, node))?;
    let actions = named(file, "actions", "action", &mut |_, name, node| {
        builder.action(name, read_targeting(matcher, node)?);
        Ok(())
    })?;
    let feature = |name: &Node| matcher.find("feature", name.text()?, features.iter().copied()).map(FeatureId::new);
    let action = |name: &Node| matcher.find("action", name.text()?, actions.iter().copied()).map(ActionId::new);
    named(file, "classes", "class", &mut |_, name, class| {
        class.check_keys(CLASS_KEYS)?;
        let features: Option<Vec<_>> = class.get("features", |names| names.list()?.iter().map(feature).collect())?;
        let actions: Option<Vec<_>> = class.get("actions", |names| names.list()?.iter().map(action).collect())?;
        builder.class(name, &features.unwrap_or_default(), &actions.unwrap_or_default());
        Ok(())
    })?;
    if let Some(health) = file.get("health", feature)? {
        builder.health(health);
    }
    if let Some(seconds) = file.get("step_seconds", read_number)? {
        builder.step_seconds(seconds);
    }
    if let Some(axis) = file.get("up_axis", |axis| matcher.find("axis", axis.text()?, ["x", "y", "z"].into_iter()))? {
        builder.up_axis(axis);
    }
    read_renames(file, "renamed", &mut |old, new| builder.renamed(old, new))?;
    builder.build()
}

/// Reads an object that gives the present name of each earlier one.
pub(super) fn read_renames(file: &Node, key: &str, declare: &mut dyn FnMut(&str, &str)) -> Result<()> {
    for (old, new) in file.get(key, Node::entries)?.unwrap_or_default() {
        declare(old, new.text().map_err(|error| error.at(format_args!("'{key}': {}", Quoted(old))))?);
    }
    Ok(())
}

/// Reads each item of the list under `key` with its index and name, and returns the names. An error says which item.
pub(super) fn named<'a>(
    file: &'a Node,
    key: &str,
    what: &str,
    read: &mut dyn FnMut(usize, &str, &Node) -> Result<()>,
) -> Result<Vec<&'a str>> {
    let mut names = Vec::new();
    for (index, item) in file.get(key, Node::list)?.unwrap_or_default().iter().enumerate() {
        let name =
            required(item, "name", Node::text).map_err(|error| error.at(format_args!("{what} {}", index + 1)))?;
        read(index, name, item).map_err(|error| error.at(format_args!("{what} {}", Quoted(name))))?;
        names.push(name);
    }
    Ok(names)
}

pub(super) fn required<'a, T>(node: &'a Node, key: &str, read: impl FnOnce(&'a Node) -> Result<T>) -> Result<T> {
    node.get(key, read)?.ok_or_else(|| error!(Format, "it needs '{key}'"))
}

pub(super) fn read_code<T: Code>(matcher: &Matcher, node: &Node) -> Result<T> {
    matcher.find(T::WHAT, node.text()?, T::ALL.iter().map(|item| item.word())).map(|index| T::ALL[index])
}

fn declare_feature(matcher: &Matcher, builder: &mut SchemaBuilder, name: &str, node: &Node) -> Result<()> {
    let allow = |keys: &[&str]| node.check_keys(&[&["name", "note", "type"], keys].concat());
    let type_index = required(node, "type", |word| matcher.find("type", word.text()?, FEATURE_TYPES.into_iter()))?;
    let kind = match FEATURE_TYPES[type_index] {
        "position" => {
            allow(&["world", "min", "max"])?;
            let width = if required(node, "min", Node::list)?.len() > 2 { 3 } else { 2 };
            let min = required(node, "min", |corner| read_point(corner, width))?.point();
            let max = required(node, "max", |corner| read_point(corner, width))?.point();
            match width {
                2 => FeatureKind::Position2([min[0], min[1]], [max[0], max[1]]),
                _ => FeatureKind::Position3(min, max),
            }
        }
        "scalar" => {
            allow(&["world", "min", "max"])?;
            FeatureKind::Scalar(required(node, "min", read_number)?, required(node, "max", read_number)?)
        }
        "category" => {
            allow(&["world", "values"])?;
            let names = |values: &Node| values.list()?.iter().map(|value| Ok(value.text()?.to_owned())).collect();
            FeatureKind::Category(required(node, "values", names)?)
        }
        "flag" => allow(&["world"]).map(|()| FeatureKind::Flag)?,
        _ => {
            allow(&[])?;
            builder.side_feature(name);
            return Ok(());
        }
    };
    match node.get("world", Node::flag)? {
        Some(true) => builder.world_feature(name, kind),
        _ => builder.feature(name, kind),
    };
    Ok(())
}

fn read_targeting(matcher: &Matcher, node: &Node) -> Result<Targeting> {
    node.check_keys(&["name", "note", "aim", "range", "stride", "coach_only"])?;
    let aim = node.get("aim", Node::text)?.unwrap_or("nothing");
    let range = node.get("range", read_number)?;
    let stride = node.get("stride", read_number)?;
    ensure!(stride.is_none() || aim == "move", Format, r#"only an action with "aim": "move" has a 'stride'"#);
    let is_ranged = !matches!(aim, "move" | "nothing");
    ensure!(range.is_none() || is_ranged, Format, "only an action with an 'aim' at a point or a group has a 'range'");
    let range = range.unwrap_or(f32::INFINITY);
    match aim {
        "nothing" => Ok(Targeting::None),
        "point" => Ok(Targeting::Point { range }),
        "move" => Ok(Targeting::Move { stride: required(node, "stride", read_number)? }),
        _ => {
            let groups = Among::ALL.iter().map(|among| among.word());
            let index = matcher.find("aim", aim, groups.chain(["point", "move", "nothing"]))?;
            Ok(Targeting::Agent { among: Among::ALL[index], range })
        }
    }
}
