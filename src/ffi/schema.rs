//! The game's vocabulary.

use super::prelude::*;
use crate::world::{Among, FeatureKind, Schema, Targeting};

/// The game's vocabulary: classes, features and action kinds. It is immutable.
pub struct HuddleSchema;
handle!(HuddleSchema, Schema, 2, "schema");

/// What values a feature takes: one of `HUDDLE_FEATURE_*`.
pub type HuddleFeatureKind = u32;
/// `HuddleFeatureKind`: a number.
pub const HUDDLE_FEATURE_SCALAR: HuddleFeatureKind = 0;
/// `HuddleFeatureKind`: a place on a plane.
pub const HUDDLE_FEATURE_POSITION2: HuddleFeatureKind = 1;
/// `HuddleFeatureKind`: a place in space.
pub const HUDDLE_FEATURE_POSITION3: HuddleFeatureKind = 2;
/// `HuddleFeatureKind`: one of several named values, reported as its index.
pub const HUDDLE_FEATURE_CATEGORY: HuddleFeatureKind = 3;
/// `HuddleFeatureKind`: yes (1) or no (0).
pub const HUDDLE_FEATURE_FLAG: HuddleFeatureKind = 4;

/// A group of agents, as one of them sees it: one of `HUDDLE_AMONG_*`.
pub type HuddleAmong = u32;
/// `HuddleAmong`: those on the opposing side.
pub const HUDDLE_AMONG_ENEMIES: HuddleAmong = 0;
/// `HuddleAmong`: the others on its own side.
pub const HUDDLE_AMONG_ALLIES: HuddleAmong = 1;
/// `HuddleAmong`: its allies and itself.
pub const HUDDLE_AMONG_TEAM: HuddleAmong = 2;
/// `HuddleAmong`: everyone else, neutral agents too.
pub const HUDDLE_AMONG_OTHERS: HuddleAmong = 3;
/// `HuddleAmong`: the neutral agents: bystanders, things, and spots that the host offers.
pub const HUDDLE_AMONG_NEUTRALS: HuddleAmong = 4;
/// `HuddleAmong`: the dead of its own side. Every group above holds only the living.
pub const HUDDLE_AMONG_FALLEN_ALLIES: HuddleAmong = 5;
/// `HuddleAmong`: the dead of the opposing side.
pub const HUDDLE_AMONG_FALLEN_ENEMIES: HuddleAmong = 6;

pub(super) const AMONG: Constants<Among> = Constants {
    type_name: "HuddleAmong",
    meanings: &[
        (HUDDLE_AMONG_ENEMIES, Among::Enemies),
        (HUDDLE_AMONG_ALLIES, Among::Allies),
        (HUDDLE_AMONG_TEAM, Among::Team),
        (HUDDLE_AMONG_OTHERS, Among::Others),
        (HUDDLE_AMONG_NEUTRALS, Among::Neutrals),
        (HUDDLE_AMONG_FALLEN_ALLIES, Among::FallenAllies),
        (HUDDLE_AMONG_FALLEN_ENEMIES, Among::FallenEnemies),
    ],
};

/// What an action kind is aimed at: one of `HUDDLE_TARGETING_*`.
pub type HuddleTargetingKind = u32;
/// `HuddleTargetingKind`: nothing.
pub const HUDDLE_TARGETING_NONE: HuddleTargetingKind = 0;
/// `HuddleTargetingKind`: an agent.
pub const HUDDLE_TARGETING_AGENT: HuddleTargetingKind = 1;
/// `HuddleTargetingKind`: a point, such as the middle of an area attack.
pub const HUDDLE_TARGETING_POINT: HuddleTargetingKind = 2;
/// `HuddleTargetingKind`: a destination to move to.
pub const HUDDLE_TARGETING_MOVE: HuddleTargetingKind = 3;

/// Which of a schema's lists an id is of: one of `HUDDLE_ITEM_*`.
pub type HuddleItem = u32;
/// `HuddleItem`: a class.
pub const HUDDLE_ITEM_CLASS: HuddleItem = 0;
/// `HuddleItem`: a feature.
pub const HUDDLE_ITEM_FEATURE: HuddleItem = 1;
/// `HuddleItem`: an action kind.
pub const HUDDLE_ITEM_ACTION: HuddleItem = 2;

/// Something observable about an agent or the world.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleFeature {
    /// Its values.
    pub kind: HuddleFeatureKind,
    /// 1 if it describes the world, and 0 if an agent.
    pub of_world: u32,
    /// The lower bound of a scalar, or of each coordinate. A category or a flag needs none.
    pub least: [f32; 3],
    /// The upper bound. For a category, the library reports its last index here.
    pub greatest: [f32; 3],
}

/// What an action kind is aimed at, and how far.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleTargeting {
    /// What it is aimed at.
    pub kind: HuddleTargetingKind,
    /// For a kind aimed at an agent: who can be its target.
    pub among: HuddleAmong,
    /// How far away the target may be, or `INFINITY`. For a move: its stride toward or away from someone.
    pub range: f32,
}

impl HuddleTargeting {
    pub fn decode(&self) -> Outcome<Targeting> {
        Ok(match self.kind {
            HUDDLE_TARGETING_NONE => Targeting::None,
            HUDDLE_TARGETING_AGENT => Targeting::Agent { among: AMONG.decode(self.among)?, range: self.range },
            HUDDLE_TARGETING_POINT => Targeting::Point { range: self.range },
            HUDDLE_TARGETING_MOVE => Targeting::Move { stride: self.range },
            other => return Err(no_such("HuddleTargetingKind", other)),
        })
    }
}

impl From<Targeting> for HuddleTargeting {
    fn from(targeting: Targeting) -> Self {
        match targeting {
            Targeting::None => Self { kind: HUDDLE_TARGETING_NONE, among: 0, range: 0.0 },
            Targeting::Agent { among, range } => {
                Self { kind: HUDDLE_TARGETING_AGENT, among: AMONG.encode(among), range }
            }
            Targeting::Point { range } => Self { kind: HUDDLE_TARGETING_POINT, among: 0, range },
            Targeting::Move { stride } => Self { kind: HUDDLE_TARGETING_MOVE, among: 0, range: stride },
        }
    }
}

/// A schema's sizes and special features.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleSchemaInfo {
    /// Its classes.
    pub class_count: u32,
    /// Its features, the world's included.
    pub feature_count: u32,
    /// Its action kinds.
    pub action_count: u32,
    /// The feature that ranges, distances and moves refer to, or `HUDDLE_NONE`.
    pub position: u32,
    /// The feature that tells how near an agent is to death, or `HUDDLE_NONE`.
    pub health: u32,
}

/// What a schema says of time, height and sides.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleSchemaSettings {
    /// The seconds of play that one step stands for.
    pub step_seconds: f32,
    /// The axis of a position that points up, or `HUDDLE_NONE`.
    pub up_axis: u32,
    /// The feature by which an agent changes sides, or `HUDDLE_NONE`.
    pub side_feature: u32,
}

/// Frees a schema.
///
/// Needs `schema` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_free(schema: *mut HuddleSchema, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(schema, "schema"))
}

/// A schema's sizes and special features.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_info(
    schema: *const HuddleSchema,
    info: *mut HuddleSchemaInfo,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let schema = read(schema, "schema")?;
        output(info, "info")?.put(HuddleSchemaInfo {
            class_count: schema.classes().len() as u32,
            feature_count: schema.features().len() as u32,
            action_count: schema.actions().len() as u32,
            position: id_or_none(schema.position()),
            health: id_or_none(schema.health()),
        })
    })
}

/// What a schema says of time, height and sides.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_settings(
    schema: *const HuddleSchema,
    settings: *mut HuddleSchemaSettings,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let schema = read(schema, "schema")?;
        output(settings, "settings")?.put(HuddleSchemaSettings {
            step_seconds: schema.step_seconds(),
            up_axis: index_or_none(schema.up_axis()),
            side_feature: id_or_none(schema.side_feature()),
        })
    })
}

/// The id of the class, feature or action kind of this name, or `HUDDLE_NONE`.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_find(
    schema: *const HuddleSchema,
    kind: HuddleItem,
    name: *const c_char,
    item_id: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let schema = read(schema, "schema")?;
        let name = text(name, "name")?;
        output(item_id, "item_id")?.put(match kind {
            HUDDLE_ITEM_CLASS => id_or_none(schema.find_class(name)),
            HUDDLE_ITEM_FEATURE => id_or_none(schema.find_feature(name)),
            HUDDLE_ITEM_ACTION => id_or_none(schema.find_action(name)),
            other => return Err(no_such("HuddleItem", other)),
        })
    })
}

/// The name of a class, feature or action kind.
///
/// Free `name` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_name(
    schema: *const HuddleSchema,
    kind: HuddleItem,
    item_id: u32,
    name: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let schema = read(schema, "schema")?;
        let found: &str = match kind {
            HUDDLE_ITEM_CLASS => &schema.class(id(item_id)?)?.name,
            HUDDLE_ITEM_FEATURE => &schema.feature(id(item_id)?)?.name,
            HUDDLE_ITEM_ACTION => &schema.action(id(item_id)?)?.name,
            other => return Err(no_such("HuddleItem", other)),
        };
        output(name, "name")?.put_buffer(found)
    })
}

/// The name of one of a category's values.
///
/// Free `name` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_value_name(
    schema: *const HuddleSchema,
    feature: u32,
    value: u32,
    name: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let schema = read(schema, "schema")?;
        let names =
            if let FeatureKind::Category(names) = &schema.feature(id(feature)?)?.kind { &names[..] } else { &[] };
        output(name, "name")?.put_buffer(item(names, value, "value")?.as_str())
    })
}

/// A feature's declaration.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_feature(
    schema: *const HuddleSchema,
    feature_id: u32,
    feature: *mut HuddleFeature,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let schema = read(schema, "schema")?;
        let found = schema.feature(id(feature_id)?)?;
        let kind = match found.kind {
            FeatureKind::Scalar(..) => HUDDLE_FEATURE_SCALAR,
            FeatureKind::Position2(..) => HUDDLE_FEATURE_POSITION2,
            FeatureKind::Position3(..) => HUDDLE_FEATURE_POSITION3,
            FeatureKind::Category(_) => HUDDLE_FEATURE_CATEGORY,
            FeatureKind::Flag => HUDDLE_FEATURE_FLAG,
        };
        let (least, greatest) = found.kind.bounds();
        output(feature, "feature")?.put(HuddleFeature { kind, of_world: found.of_world.into(), least, greatest })
    })
}

/// An action kind's declaration.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_action(
    schema: *const HuddleSchema,
    action_id: u32,
    kind: *mut HuddleTargeting,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let targeting = read(schema, "schema")?.action(id(action_id)?)?.targeting;
        output(kind, "kind")?.put(targeting.into())
    })
}

/// Lists the features of a class.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_class_features(
    schema: *const HuddleSchema,
    class_id: u32,
    features: *mut u32,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let features = list(features, capacity, count, "features")?;
        let schema = read(schema, "schema")?;
        features.put(schema.class(id(class_id)?)?.features.iter().map(|id| id.number()))
    })
}

/// Lists the action kinds of a class.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_class_actions(
    schema: *const HuddleSchema,
    class_id: u32,
    actions: *mut u32,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let actions = list(actions, capacity, count, "actions")?;
        let schema = read(schema, "schema")?;
        actions.put(schema.class(id(class_id)?)?.actions.iter().map(|id| id.number()))
    })
}
