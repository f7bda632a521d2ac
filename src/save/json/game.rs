//! A file's `game`: as much of the game that it was written in as shows what a patch has changed.
//! A name in it that the game no longer has is passed over, since the SAPs that use it say so.

use super::layout::{entry, object, quoted, separator};
use super::lookup::{find_agent, find_feature};
use super::tree::Node;
use super::value::{read_point, write_number};
use super::vocabulary::write_position;
use crate::error::{Error, Result, ensure, error};
use crate::limits;
use crate::sap::Strategy;
use crate::save::matcher::{NameList, Quoted};
use crate::save::patch::{Patch, depends_on_slots, feature_uses, map_of};
use crate::save::strategy::class_of;
use crate::world::{ClassId, FeatureId, Point, Roster, Scale, Span};

const SPAN_KEYS: [(&str, Scale); 2] = [("distance_span", Scale::Distance), ("count_span", Scale::Count)];

/// Returns `None` if the strategy depends on none of it.
pub(super) fn write_game(strategy: &Strategy) -> Option<String> {
    let roster = strategy.roster();
    let schema = roster.schema();
    let spans = strategy.spans();
    let span =
        |key, scale| spans.iter().find(|span| span.scale == scale).map(|span| entry(key, write_number(span.whole)));
    let mut entries: Vec<String> = SPAN_KEYS.into_iter().filter_map(|(key, scale)| span(key, scale)).collect();
    let corners = map_of(strategy).map(|corners| corners.map(|corner| write_position(roster, corner)));
    entries.extend(corners.map(|[least, greatest]| entry("map", format_args!("[{least}, {greatest}]"))));

    let uses: Vec<_> = strategy.saps().iter().flat_map(feature_uses).collect();
    let mut features = Vec::new();
    for (index, feature) in schema.features().iter().enumerate() {
        let id = FeatureId::new(index);
        let mut own_uses = uses.iter().filter(|each| each.feature == id);
        let mut parts = Vec::from_iter(span("span", Scale::Feature(id)));
        if !feature.of_world && own_uses.clone().next().is_some() {
            let classes = schema.classes().iter().filter(|class| class.features.contains(&id));
            parts.push(entry("classes", write_names(&mut classes.map(|class| &class.name))));
        }
        if !feature.kind.values().is_empty() && own_uses.any(|each| each.depends_on_order()) {
            parts.push(entry("values", write_names(&mut feature.kind.values().iter())));
        }
        features.extend((!parts.is_empty()).then(|| entry(&feature.name, object(&parts, ", "))));
    }
    entries.extend((!features.is_empty()).then(|| entry("features", object(&features, &separator(&features, 26)))));

    if strategy.saps().iter().any(depends_on_slots) {
        entries.push(entry("agents", write_names(&mut roster.slots().iter().map(|slot| &slot.name))));
    }
    let first_move = |class: ClassId| {
        strategy.saps().iter().find(|sap| sap.manner.approach && class_of(roster, sap.owner) == class)?;
        Some(entry(roster.class_name(class), quoted(roster.action_name(schema.first_move(class)?))))
    };
    let moves: Vec<String> = (0..schema.classes().len()).map(ClassId::new).filter_map(first_move).collect();
    entries.extend((!moves.is_empty()).then(|| entry("approach", object(&moves, ", "))));
    (!entries.is_empty()).then(|| object(&entries, &separator(&entries, 12)))
}

fn write_names(names: &mut dyn Iterator<Item = &String>) -> String {
    format!("[{}]", Vec::from_iter(names.map(|name| quoted(name))).join(", "))
}

/// The patch since the file was written, and the roster with the file's spans.
pub(super) fn read_game(roster: &Roster, game: &Node) -> Result<(Patch, Roster)> {
    game.check_keys(&["distance_span", "count_span", "map", "features", "agents", "approach"])?;
    let schema = roster.schema();
    let find_class = |name: &str| schema.find_class(NameList::Classes.current(roster, name));
    let mut patch = Patch::none(roster);
    patch.map = game.get("map", read_map)?;
    let mut spans = Vec::new();
    for (key, scale) in SPAN_KEYS {
        spans.extend(game.get(key, Node::number)?.map(|whole| Span { scale, whole: whole as f32 }));
    }
    for (name, node) in game.get("features", Node::entries)?.unwrap_or_default() {
        let Some(feature) = find_feature(roster, name) else { continue };
        let mut read = || {
            node.check_keys(&["span", "classes", "values"])?;
            let span = Scale::of_feature(feature, schema).zip(node.get("span", Node::number)?);
            spans.extend(span.map(|(scale, whole)| Span { scale, whole: whole as f32 }));
            let classes = node.get("classes", |classes| read_names(classes, limits::CLASSES))?.unwrap_or_default();
            classes.into_iter().filter_map(find_class).for_each(|class| patch.class_had(roster, class, feature));
            if let Some(mut values) = node.get("values", |values| read_names(values, limits::CATEGORY_VALUES))? {
                let kind = &schema.features()[feature.index()].kind;
                values.iter_mut().for_each(|value| *value = NameList::Values(kind).current(roster, value));
                patch.features[feature.index()].set_values(kind, &values);
            }
            Ok(())
        };
        read().map_err(|error: Error| error.at(Quoted(name)))?;
    }
    let agents = game.get("agents", |agents| read_names(agents, limits::AGENTS))?.unwrap_or_default();
    patch.reorders_agents = !agents.into_iter().filter_map(|name| find_agent(roster, name)).is_sorted();
    for (name, first_move) in game.get("approach", Node::entries)?.unwrap_or_default() {
        let first_move = schema.find_action(NameList::Actions.current(roster, first_move.text()?));
        patch.new_first_moves.extend(find_class(name).filter(|&class| schema.first_move(class) != first_move));
    }
    Ok((patch, roster.with_spans(&spans)?))
}

/// The corners have the axes of the map as it was.
fn read_map(node: &Node) -> Result<[Point; 2]> {
    let corner = |node: &Node| Ok(read_point(node, node.list()?.len().clamp(2, 3))?.point());
    match node.list()? {
        [least, greatest] => Ok([corner(least)?, corner(greatest)?]),
        _ => Err(error!(Format, "{}", node.is_not("two corners"))),
    }
}

fn read_names(node: &Node, most: usize) -> Result<Vec<&str>> {
    let names = node.list()?;
    ensure!(names.len() <= most, Limit, "it has {} names; the limit is {most}", names.len());
    names.iter().map(Node::text).collect()
}
