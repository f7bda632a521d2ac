//! What the player has seen and knows.

use super::prelude::*;
use super::roster::HuddleRoster;
use super::trace::HuddleTrace;
use crate::view::{Fact, Sighting, View};
use crate::world::Roster;

/// The traces that enemies are modelled from, and what the player knows by them.
pub struct HuddleView;
handle!(HuddleView, View, 12, "view");

/// What a fact says: one of `HUDDLE_FACT_*`.
pub type HuddleFactKind = u32;
/// `HuddleFactKind`: the agent `id` takes part in the encounter.
pub const HUDDLE_FACT_AGENT: HuddleFactKind = 0;
/// `HuddleFactKind`: the class `of`, or with `HUDDLE_NONE` the world, has the feature `id`.
pub const HUDDLE_FACT_FEATURE: HuddleFactKind = 1;
/// `HuddleFactKind`: the category feature `of` can take the value of index `id`.
pub const HUDDLE_FACT_VALUE: HuddleFactKind = 2;
/// `HuddleFactKind`: the class `of` can take the action kind `id`.
pub const HUDDLE_FACT_ACTION: HuddleFactKind = 3;

/// One thing that a player can know.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleFact {
    /// What it says.
    pub kind: HuddleFactKind,
    /// The agent, feature, value or action kind.
    pub id: u32,
    /// The class or category that has it.
    pub of: u32,
}

impl HuddleFact {
    pub fn decode(&self, roster: &Roster) -> Outcome<Fact> {
        let fact = match self.kind {
            HUDDLE_FACT_AGENT => Fact::Agent(id(self.id)?),
            HUDDLE_FACT_FEATURE => Fact::Feature(optional_id(self.of)?, id(self.id)?),
            HUDDLE_FACT_VALUE => Fact::Value(id(self.of)?, self.id.try_into().map_err(|_| no_such("value", self.id))?),
            HUDDLE_FACT_ACTION => Fact::Action(id(self.of)?, id(self.id)?),
            other => return Err(no_such("HuddleFactKind", other)),
        };
        fact.check(roster)?;
        Ok(fact)
    }
}

/// One agent at one step of one of a view's traces.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleSighting {
    /// The trace's index in the view.
    pub trace: u32,
    /// The step in that trace.
    pub step: u32,
    /// The agent, in that trace's roster.
    pub agent: u32,
}

impl From<Sighting> for HuddleSighting {
    fn from(Sighting { trace, step, agent }: Sighting) -> Self {
        Self { trace: trace as u32, step: step as u32, agent: agent.number() }
    }
}

/// The size of a view.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleViewInfo {
    /// Its traces.
    pub trace_count: u64,
    /// The bytes that they hold.
    pub memory: u64,
}

/// An empty view that keeps the latest `trace_count` traces.
///
/// Free `view` with `huddle_view_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_view_new(
    roster: *const HuddleRoster,
    trace_count: u32,
    view: *mut *mut HuddleView,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(view, "view")?.put_handle(View::new(&*read(roster, "roster")?, trace_count as usize)?))
}

/// A copy of a view, which shares its traces.
///
/// Free `copy` with `huddle_view_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_view_clone(
    view: *const HuddleView,
    copy: *mut *mut HuddleView,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(copy, "copy")?.put_handle(read(view, "view")?.try_clone()?))
}

/// Frees a view.
///
/// Needs `view` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_view_free(view: *mut HuddleView, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(view, "view"))
}

/// The size of a view.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_view_info(
    view: *const HuddleView,
    info: *mut HuddleViewInfo,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let view = read(view, "view")?;
        output(info, "info")?
            .put(HuddleViewInfo { trace_count: view.traces().len() as u64, memory: view.memory() as u64 })
    })
}

/// Adds a trace, which may be of another encounter of the same schema. A full view lets go of its
/// oldest; what that showed stays known, but no longer shapes the opponent model. To keep that trace,
/// take trace 0 first.
///
/// Needs `view` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_view_add(
    view: *mut HuddleView,
    trace: *const HuddleTrace,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        write(view, "view")?.add(read(trace, "trace")?.clone())?;
        Ok(())
    })
}

/// One of a view's traces. The oldest has index 0.
///
/// Free `trace` with `huddle_trace_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_view_trace(
    view: *const HuddleView,
    index: u32,
    trace: *mut *mut HuddleTrace,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(trace, "trace")?.put_handle(item(read(view, "view")?.traces(), index, "trace")?.clone()))
}

/// Tells the player something that no trace has shown.
///
/// Needs `view` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_view_reveal(
    view: *mut HuddleView,
    fact: *const HuddleFact,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut view = write(view, "view")?;
        let fact = input(fact, "fact")?.decode(view.roster())?;
        Ok(view.reveal(fact)?)
    })
}

/// Whether the player knows a fact: 1 or 0. An editor should offer nothing else.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_view_knows(
    view: *const HuddleView,
    fact: *const HuddleFact,
    known: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let view = read(view, "view")?;
        output(known, "known")?.put(view.knowledge().knows(input(fact, "fact")?.decode(view.roster())?).into())
    })
}

/// Settles a conflict in favour of this observation, in place of the latest. Take it from
/// `huddle_model_conflicts_in`, which follows traces that have moved up.
///
/// Needs `view` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_view_prefer(
    view: *mut HuddleView,
    sighting: *const HuddleSighting,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let HuddleSighting { trace, step, agent } = input(sighting, "sighting")?;
        Ok(write(view, "view")?.prefer(Sighting { trace: trace as usize, step: step as usize, agent: id(agent)? })?)
    })
}

/// The view for another encounter of the same schema. The traces and what is known of classes carry
/// over; its enemies are unknown until seen or revealed.
///
/// Free `carried` with `huddle_view_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_view_carry_over(
    view: *const HuddleView,
    roster: *const HuddleRoster,
    carried: *mut *mut HuddleView,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        output(carried, "carried")?.put_handle(read(view, "view")?.carry_over(&*read(roster, "roster")?)?)
    })
}
