//! Declaring the game's vocabulary.

use super::prelude::*;
use super::schema::*;
use crate::world::{FeatureKind, Schema, SchemaBuilder};

/// Collects a schema's declarations. Ids count from 0 in the order of declaration.
pub struct HuddleSchemaBuilder;
handle!(HuddleSchemaBuilder, SchemaBuilder, 1, "schema builder");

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

/// Declares the feature by which an agent changes sides: a category that is set to a `HuddleSide`.
/// Wherever it is unseen, the agent is on its slot's side. The strategy gives no orders to an agent
/// who has left its slot's side.
///
/// Needs `builder` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_builder_add_side_feature(
    builder: *mut HuddleSchemaBuilder,
    name: *const c_char,
    feature_id: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        output(feature_id, "feature_id")?.put(write(builder, "builder")?.side_feature(text(name, "name")?).number())
    })
}

/// Says how many seconds of play one step stands for, from 0.000001 to 1,000,000. It is 0.1 unless
/// declared. The times in hints and the opponent model go by it.
///
/// Needs `builder` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_builder_set_step_seconds(
    builder: *mut HuddleSchemaBuilder,
    seconds: f32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || write(builder, "builder").map(|mut builder| builder.step_seconds(seconds)))
}

/// Says which axis of a position points up: 0, 1 or 2. Fleeing and places then keep to the agent's
/// height. Without it every axis is alike, as in flight.
///
/// Needs `builder` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_builder_set_up_axis(
    builder: *mut HuddleSchemaBuilder,
    axis: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || write(builder, "builder").map(|mut builder| builder.up_axis(axis as usize)))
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

/// Says that the feature, category value, action kind or class that is now called `new_name` was
/// once called `old_name`, so that older saves find it. Declare each of its earlier names.
///
/// Needs `builder` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_schema_builder_add_rename(
    builder: *mut HuddleSchemaBuilder,
    old_name: *const c_char,
    new_name: *const c_char,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        write(builder, "builder")?.renamed(text(old_name, "old_name")?, text(new_name, "new_name")?);
        Ok(())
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
