//! One encounter's agents.

use super::prelude::*;
use super::schema::HuddleSchema;
use super::similarity::HuddleSimilarity;
use crate::world::{AgentId, Controller, Owner, Roster, RosterBuilder, Side};

/// Collects an encounter's slots. Agents' ids count from 0 in the order they are added.
pub struct HuddleRosterBuilder;
handle!(HuddleRosterBuilder, RosterBuilder, 4, "roster builder");

/// One encounter's agent slots. It is immutable. What belongs to it also works with any other
/// roster that has an equal schema and the same names, classes and sides.
pub struct HuddleRoster;
handle!(HuddleRoster, Roster, 5, "roster");

/// Whose side an agent is on: one of `HUDDLE_SIDE_*`.
pub type HuddleSide = u32;
/// `HuddleSide`: the player's.
pub const HUDDLE_SIDE_PARTY: HuddleSide = 0;
/// `HuddleSide`: the party's enemies.
pub const HUDDLE_SIDE_ENEMY: HuddleSide = 1;
/// `HuddleSide`: nobody's enemy, such as a door.
pub const HUDDLE_SIDE_NEUTRAL: HuddleSide = 2;

pub(super) const SIDES: Constants<Side> = Constants {
    type_name: "HuddleSide",
    meanings: &[
        (HUDDLE_SIDE_PARTY, Side::Party),
        (HUDDLE_SIDE_ENEMY, Side::Enemy),
        (HUDDLE_SIDE_NEUTRAL, Side::Neutral),
    ],
};

/// Who decides for an agent in the simulation: one of `HUDDLE_CONTROLLER_*`.
pub type HuddleController = u32;
/// `HuddleController`: the strategy.
pub const HUDDLE_CONTROLLER_STRATEGY: HuddleController = 0;
/// `HuddleController`: the opponent model.
pub const HUDDLE_CONTROLLER_MODEL: HuddleController = 1;
/// `HuddleController`: the host's own logic. The library gives it no orders.
pub const HUDDLE_CONTROLLER_HOST: HuddleController = 2;

const CONTROLLERS: Constants<Controller> = Constants {
    type_name: "HuddleController",
    meanings: &[
        (HUDDLE_CONTROLLER_STRATEGY, Controller::Strategy),
        (HUDDLE_CONTROLLER_MODEL, Controller::Model),
        (HUDDLE_CONTROLLER_HOST, Controller::Host),
    ],
};

/// What an owner's `id` is: one of `HUDDLE_OWNER_*`.
pub type HuddleOwnerKind = u32;
/// `HuddleOwnerKind`: one agent.
pub const HUDDLE_OWNER_AGENT: HuddleOwnerKind = 0;
/// `HuddleOwnerKind`: every agent of a class.
pub const HUDDLE_OWNER_CLASS: HuddleOwnerKind = 1;

/// Whom a SAP or a similarity belongs to.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleOwner {
    /// An agent or a class.
    pub kind: HuddleOwnerKind,
    /// Which.
    pub id: u32,
}

impl HuddleOwner {
    pub fn decode(&self) -> Outcome<Owner> {
        match self.kind {
            HUDDLE_OWNER_AGENT => id(self.id).map(Owner::Agent),
            HUDDLE_OWNER_CLASS => id(self.id).map(Owner::Class),
            other => Err(no_such("HuddleOwnerKind", other)),
        }
    }
}

impl From<Owner> for HuddleOwner {
    fn from(owner: Owner) -> Self {
        match owner {
            Owner::Agent(agent) => Self { kind: HUDDLE_OWNER_AGENT, id: agent.number() },
            Owner::Class(class) => Self { kind: HUDDLE_OWNER_CLASS, id: class.number() },
        }
    }
}

unsafe fn owner_or_everyone(owner: *const HuddleOwner) -> Outcome<Option<Owner>> {
    (!owner.is_null()).then(|| input(owner, "owner")?.decode()).transpose()
}

/// One agent of an encounter.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleSlot {
    /// Its class.
    pub class_id: u32,
    /// Its side.
    pub side: HuddleSide,
    /// Who decides for it.
    pub controller: HuddleController,
}

/// The sizes of a roster's frames.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleRosterInfo {
    /// Its slots, and so the orders of a step.
    pub agent_count: u32,
    /// The flat values of one frame.
    pub value_count: u32,
}

/// Starts an empty roster. Mistakes in its declarations are reported when it is built.
///
/// Free `builder` with `huddle_roster_builder_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_builder_new(
    schema: *const HuddleSchema,
    builder: *mut *mut HuddleRosterBuilder,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(builder, "builder")?.put_handle(Roster::builder(&*read(schema, "schema")?)))
}

/// Frees a roster builder.
///
/// Needs `builder` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_builder_free(
    builder: *mut HuddleRosterBuilder,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || free(builder, "builder"))
}

/// Adds a slot.
///
/// Needs `builder` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_builder_add_agent(
    builder: *mut HuddleRosterBuilder,
    name: *const c_char,
    class_id: u32,
    side: HuddleSide,
    controller: HuddleController,
    agent: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let class = id(class_id)?;
        let side = SIDES.decode(side)?;
        let controller = CONTROLLERS.decode(controller)?;
        let agent = output(agent, "agent")?;
        let mut builder = write(builder, "builder")?;
        agent.put(builder.agent(text(name, "name")?, class, side, controller).number())
    })
}

/// Sets the similarity of an agent, a class, or with a NULL `owner` everyone. The most specific one
/// counts. An agent with none compares its own features but its position, the world's, and the
/// distance and health of the nearest enemy.
///
/// Needs `builder` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_builder_set_similarity(
    builder: *mut HuddleRosterBuilder,
    owner: *const HuddleOwner,
    similarity: *const HuddleSimilarity,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        write(builder, "builder")?.similarity(owner_or_everyone(owner)?, read(similarity, "similarity")?.clone());
        Ok(())
    })
}

/// Sets the similarity that the opponent model uses for an agent, a class, or with a NULL `owner`
/// everyone, in place of the one it would choose.
///
/// Needs `builder` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_builder_set_model_similarity(
    builder: *mut HuddleRosterBuilder,
    owner: *const HuddleOwner,
    similarity: *const HuddleSimilarity,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        write(builder, "builder")?.model_similarity(owner_or_everyone(owner)?, read(similarity, "similarity")?.clone());
        Ok(())
    })
}

/// Makes the learner find one set of SAPs for all party members of a class.
///
/// Needs `builder` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_builder_share(
    builder: *mut HuddleRosterBuilder,
    class_id: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        write(builder, "builder")?.share(id(class_id)?);
        Ok(())
    })
}

/// Keeps the learner from giving an agent this action kind until a hint for that agent uses it.
///
/// Needs `builder` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_builder_set_coach_only(
    builder: *mut HuddleRosterBuilder,
    action: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        write(builder, "builder")?.coach_only(id(action)?);
        Ok(())
    })
}

/// Says that the agent that is now called `new_name` was once called `old_name`, so that older
/// saves find it. Declare each of its earlier names.
///
/// Needs `builder` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_builder_add_rename(
    builder: *mut HuddleRosterBuilder,
    old_name: *const c_char,
    new_name: *const c_char,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        write(builder, "builder")?.renamed(text(old_name, "old_name")?, text(new_name, "new_name")?);
        Ok(())
    })
}

/// Checks the declarations and makes the roster.
///
/// Free `roster` with `huddle_roster_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_new(
    builder: *const HuddleRosterBuilder,
    roster: *mut *mut HuddleRoster,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(roster, "roster")?.put_handle(read(builder, "builder")?.build()?))
}

/// Frees a roster.
///
/// Needs `roster` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_free(roster: *mut HuddleRoster, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(roster, "roster"))
}

/// The sizes of a roster's frames.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_info(
    roster: *const HuddleRoster,
    info: *mut HuddleRosterInfo,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let roster = read(roster, "roster")?;
        let agents = roster.slots().len();
        let values = roster.0.layout.row(AgentId::new(agents));
        output(info, "info")?.put(HuddleRosterInfo { agent_count: agents as u32, value_count: values as u32 })
    })
}

/// A roster's schema.
///
/// Free `schema` with `huddle_schema_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_schema(
    roster: *const HuddleRoster,
    schema: *mut *mut HuddleSchema,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(schema, "schema")?.put_handle(read(roster, "roster")?.schema().clone()))
}

/// The agent of this name, or `HUDDLE_NONE`.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_find(
    roster: *const HuddleRoster,
    name: *const c_char,
    agent: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(agent, "agent")?.put(id_or_none(read(roster, "roster")?.find_agent(text(name, "name")?))))
}

/// An agent's name.
///
/// Free `name` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_name(
    roster: *const HuddleRoster,
    agent: u32,
    name: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(name, "name")?.put_buffer(read(roster, "roster")?.slot(id(agent)?)?.name.as_str()))
}

/// An agent's class, side and controller.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_slot(
    roster: *const HuddleRoster,
    agent: u32,
    slot: *mut HuddleSlot,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let crate::world::Slot { class, side, controller, .. } = *read(roster, "roster")?.slot(id(agent)?)?;
        output(slot, "slot")?.put(HuddleSlot {
            class_id: class.number(),
            side: SIDES.encode(side),
            controller: CONTROLLERS.encode(controller),
        })
    })
}

/// The similarity that an agent's SAPs are compared by.
///
/// Free `similarity` with `huddle_similarity_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_similarity(
    roster: *const HuddleRoster,
    agent: u32,
    similarity: *mut *mut HuddleSimilarity,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let roster = read(roster, "roster")?;
        let found = roster.similarity(id(agent)?).ok_or_else(|| no_such("agent", agent))?;
        output(similarity, "similarity")?.put_handle(found.clone())
    })
}

/// Whether an action kind is coach-only: 1 or 0.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_is_coach_only(
    roster: *const HuddleRoster,
    action: u32,
    coach_only: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let roster = read(roster, "roster")?;
        let action = id(action)?;
        roster.schema().action(action)?;
        output(coach_only, "coach_only")?.put(roster.is_coach_only(action).into())
    })
}

/// Where a feature starts among a frame's flat values: an agent's, or with `HUDDLE_NONE` the
/// world's. The index is `HUDDLE_NONE` if it has no such feature. The world's values come first,
/// and then a row of one length for each agent, with its features in the order of their ids.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_value_index(
    roster: *const HuddleRoster,
    agent: u32,
    feature: u32,
    index: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let roster = read(roster, "roster")?;
        let (agent, feature) = holder_and_feature(&roster, agent, feature)?;
        output(index, "index")?.put(index_or_none(roster.value_index(agent, feature)))
    })
}

/// An agent or the world, and a feature, that both exist.
pub(super) fn holder_and_feature(
    roster: &Roster,
    agent: u32,
    feature: u32,
) -> Outcome<(Option<AgentId>, crate::world::FeatureId)> {
    let agent = optional_id(agent)?;
    let feature = id(feature)?;
    agent.map(|agent| roster.slot(agent)).transpose()?;
    roster.schema().feature(feature)?;
    Ok((agent, feature))
}
