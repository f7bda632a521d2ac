//! What the player wants.

use super::frame::HuddleFrame;
use super::prelude::*;
use super::roster::SIDES;
use crate::error::{reserve, with_room};
use crate::simulation::{Condition, Goal, Who};

/// Conditions that must all hold in one frame. It is immutable, and is checked where it is used.
pub struct HuddleGoal;
handle!(HuddleGoal, Goal, 15, "goal");

/// Whom a condition is about: one of `HUDDLE_WHO_*`.
pub type HuddleWho = u32;
/// `HuddleWho`: the world, for a condition on one of its features.
pub const HUDDLE_WHO_WORLD: HuddleWho = 0;
/// `HuddleWho`: the agent `id`.
pub const HUDDLE_WHO_AGENT: HuddleWho = 1;
/// `HuddleWho`: every agent of the class `id`.
pub const HUDDLE_WHO_CLASS: HuddleWho = 2;
/// `HuddleWho`: every agent on the `HuddleSide` `id`.
pub const HUDDLE_WHO_SIDE: HuddleWho = 3;

/// What a condition asks: one of `HUDDLE_CONDITION_*`.
pub type HuddleConditionKind = u32;
/// `HuddleConditionKind`: they are dead, or have left the fight.
pub const HUDDLE_CONDITION_DEAD: HuddleConditionKind = 0;
/// `HuddleConditionKind`: they are in the fight, and alive.
pub const HUDDLE_CONDITION_ALIVE: HuddleConditionKind = 1;
/// `HuddleConditionKind`: the one-number `feature` lies from `least` to `greatest`.
pub const HUDDLE_CONDITION_BETWEEN: HuddleConditionKind = 2;
/// `HuddleConditionKind`: `feature` lies within `tolerance` of `value`.
pub const HUDDLE_CONDITION_NEAR: HuddleConditionKind = 3;

/// One part of a goal. It must hold for each that it is about who has appeared, and one must have.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleCondition {
    /// What it asks. Fields that this does not name are ignored.
    pub kind: HuddleConditionKind,
    /// Whom it is about.
    pub who: HuddleWho,
    /// Which agent, class or side.
    pub id: u32,
    /// The feature.
    pub feature: u32,
    /// Its least value.
    pub least: f32,
    /// Its greatest value.
    pub greatest: f32,
    /// The value to be near, with 0 for the numbers that it lacks.
    pub value: [f32; 3],
    /// How near. 0 asks for the very value.
    pub tolerance: f32,
}

impl HuddleCondition {
    fn decode(&self) -> Outcome<Condition> {
        let who = match self.who {
            HUDDLE_WHO_WORLD => Who::World,
            HUDDLE_WHO_AGENT => Who::Agent(id(self.id)?),
            HUDDLE_WHO_CLASS => Who::Class(id(self.id)?),
            HUDDLE_WHO_SIDE => Who::Side(SIDES.decode(self.id)?),
            other => return Err(no_such("HuddleWho", other)),
        };
        Ok(match self.kind {
            HUDDLE_CONDITION_DEAD => Condition::Dead(who),
            HUDDLE_CONDITION_ALIVE => Condition::Alive(who),
            HUDDLE_CONDITION_BETWEEN => Condition::Between(who, id(self.feature)?, self.least, self.greatest),
            HUDDLE_CONDITION_NEAR => Condition::Near(who, id(self.feature)?, self.value.into(), self.tolerance),
            other => return Err(no_such("HuddleConditionKind", other)),
        })
    }

    fn encode(condition: &Condition) -> Self {
        let about = |kind, who| {
            let (who, id) = match who {
                Who::World => (HUDDLE_WHO_WORLD, 0),
                Who::Agent(agent) => (HUDDLE_WHO_AGENT, agent.number()),
                Who::Class(class) => (HUDDLE_WHO_CLASS, class.number()),
                Who::Side(side) => (HUDDLE_WHO_SIDE, SIDES.encode(side)),
            };
            Self { kind, who, id, ..Self::default() }
        };
        match *condition {
            Condition::Dead(who) => about(HUDDLE_CONDITION_DEAD, who),
            Condition::Alive(who) => about(HUDDLE_CONDITION_ALIVE, who),
            Condition::Between(who, feature, least, greatest) => {
                Self { feature: feature.number(), least, greatest, ..about(HUDDLE_CONDITION_BETWEEN, who) }
            }
            Condition::Near(who, feature, value, tolerance) => {
                Self { feature: feature.number(), value: value.point(), tolerance, ..about(HUDDLE_CONDITION_NEAR, who) }
            }
        }
    }
}

/// A goal of these conditions.
///
/// Free `goal` with `huddle_goal_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_goal_new(
    conditions: *const HuddleCondition,
    condition_count: u32,
    goal: *mut *mut HuddleGoal,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let given = items(conditions, condition_count as usize, "conditions")?;
        let mut conditions = reserve(given.len(), "a goal")?;
        for condition in given {
            conditions.push(condition.decode()?);
        }
        output(goal, "goal")?.put_handle(Goal { conditions })
    })
}

pub(super) fn copy_goal(goal: &Goal) -> Outcome<Goal> {
    Ok(with_room(size_of_val(&*goal.conditions) as u64, "a goal", || goal.clone())?)
}

/// The goal of every enemy dead and the whole party alive.
///
/// Free `goal` with `huddle_goal_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_goal_victory(goal: *mut *mut HuddleGoal, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || output(goal, "goal")?.put_handle(Goal::victory()))
}

/// Frees a goal.
///
/// Needs `goal` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_goal_free(goal: *mut HuddleGoal, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(goal, "goal"))
}

/// Lists a goal's conditions.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_goal_conditions(
    goal: *const HuddleGoal,
    conditions: *mut HuddleCondition,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        list(conditions, capacity, count, "conditions")?
            .put(read(goal, "goal")?.conditions.iter().map(HuddleCondition::encode))
    })
}

/// Whether a frame meets a goal, taking its absent agents as never having appeared: 1 or 0.
///
/// Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_goal_is_met(
    goal: *const HuddleGoal,
    frame: *const HuddleFrame,
    met: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(met, "met")?.put(read(goal, "goal")?.is_met(&*read(frame, "frame")?)?.into()))
}
