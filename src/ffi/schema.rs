//! The game's vocabulary.

use super::prelude::*;
use crate::world::{Among, FeatureKind, Schema, SchemaBuilder, Targeting};

/// Collects a schema's declarations. Ids count from 0 in the order of declaration.
pub struct HuddleSchemaBuilder;
handle!(HuddleSchemaBuilder, SchemaBuilder, 1, "schema builder");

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

pub(super) const AMONG: Constants<Among> = Constants {
    type_name: "HuddleAmong",
    meanings: &[
        (HUDDLE_AMONG_ENEMIES, Among::Enemies),
        (HUDDLE_AMONG_ALLIES, Among::Allies),
        (HUDDLE_AMONG_TEAM, Among::Team),
        (HUDDLE_AMONG_OTHERS, Among::Others),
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
    fn decode(&self) -> Outcome<Targeting> {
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

/// Starts an empty schema. Mistakes in its declarations are reported when it is built.
///
/// Free `builder` with `huddle_schema_builder_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_builder_new(
    builder: *mut *mut HuddleSchemaBuilder,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(builder, "builder")?.put_handle(Schema::builder()))
}

/// Frees a schema builder.
///
/// Needs `builder` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_builder_free(
    builder: *mut HuddleSchemaBuilder,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || free(builder, "builder"))
}

/// Declares a feature. `values` names a category's values, and is empty for other kinds. The first
/// position of agents is where they stand, and its bounds hold every point that the learner picks.
///
/// Needs `builder` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_builder_add_feature(
    builder: *mut HuddleSchemaBuilder,
    name: *const c_char,
    feature: *const HuddleFeature,
    values: *const *const c_char,
    value_count: u32,
    feature_id: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut builder = write(builder, "builder")?;
        let name = text(name, "name")?;
        let feature_id = output(feature_id, "feature_id")?;
        let HuddleFeature { kind, of_world, least, greatest } = input(feature, "feature")?;
        if kind != HUDDLE_FEATURE_CATEGORY {
            same_length(value_count, 0, "values")?;
        }
        let kind = match kind {
            HUDDLE_FEATURE_SCALAR => FeatureKind::Scalar(least[0], greatest[0]),
            HUDDLE_FEATURE_POSITION2 => FeatureKind::Position2([least[0], least[1]], [greatest[0], greatest[1]]),
            HUDDLE_FEATURE_POSITION3 => FeatureKind::Position3(least, greatest),
            HUDDLE_FEATURE_CATEGORY => {
                let names = items(values, value_count as usize, "values")?.iter().map(|&value| text(value, "values"));
                FeatureKind::category(names.collect::<Outcome<Vec<_>>>()?)
            }
            HUDDLE_FEATURE_FLAG => FeatureKind::Flag,
            other => return Err(no_such("HuddleFeatureKind", other)),
        };
        let added =
            if flag(of_world, "of_world")? { builder.world_feature(name, kind) } else { builder.feature(name, kind) };
        feature_id.put(added.number())
    })
}

/// Says which scalar tells how near an agent is to death. Goals then reward harm short of a kill,
/// and the learner can aim at the weakest.
///
/// Needs `builder` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_builder_set_health(
    builder: *mut HuddleSchemaBuilder,
    feature: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        write(builder, "builder")?.health(id(feature)?);
        Ok(())
    })
}

/// Declares an action kind that any class may have.
///
/// Needs `builder` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_builder_add_action(
    builder: *mut HuddleSchemaBuilder,
    name: *const c_char,
    kind: *const HuddleTargeting,
    action_id: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let targeting = input(kind, "kind")?.decode()?;
        output(action_id, "action_id")?.put(write(builder, "builder")?.action(text(name, "name")?, targeting).number())
    })
}

/// Declares a class. Bit `i` of an agent's mask of legal kinds is `actions[i]`.
///
/// Needs `builder` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_builder_add_class(
    builder: *mut HuddleSchemaBuilder,
    name: *const c_char,
    features: *const u32,
    feature_count: u32,
    actions: *const u32,
    action_count: u32,
    class_id: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let features = ids(features, feature_count, "features")?;
        let actions = ids(actions, action_count, "actions")?;
        let class_id = output(class_id, "class_id")?;
        let mut builder = write(builder, "builder")?;
        class_id.put(builder.class(text(name, "name")?, &features, &actions).number())
    })
}

/// Checks the declarations and makes the schema.
///
/// Free `schema` with `huddle_schema_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_new(
    builder: *const HuddleSchemaBuilder,
    schema: *mut *mut HuddleSchema,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(schema, "schema")?.put_handle(read(builder, "builder")?.build()?))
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
