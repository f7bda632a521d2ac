//! One observation, filled in a call at a time.

use super::prelude::*;
use super::roster::{HuddleRoster, holder_and_feature};
use crate::world::{AgentWriter, Frame, Status, Value};

/// What the party can see at one step. Cleared, it has every agent absent and every value unseen.
/// A setter given an id that does not fit spoils it: calls that use it fail until it is cleared.
pub struct HuddleFrame;
handle!(HuddleFrame, Frame, 6, "frame");

/// An agent's part in a frame: one of `HUDDLE_AGENT_*`.
pub type HuddleAgentStatus = u32;
/// `HuddleAgentStatus`: the slot is empty.
pub const HUDDLE_AGENT_ABSENT: HuddleAgentStatus = 0;
/// `HuddleAgentStatus`: out of the fight. Its features can still be read.
pub const HUDDLE_AGENT_DEAD: HuddleAgentStatus = 1;
/// `HuddleAgentStatus`: in the fight, but hidden. Whatever else is said of it is ignored. A
/// modelled enemy may still be told where to walk.
pub const HUDDLE_AGENT_UNSEEN: HuddleAgentStatus = 2;
/// `HuddleAgentStatus`: doing something that it cannot break off.
pub const HUDDLE_AGENT_BUSY: HuddleAgentStatus = 3;
/// `HuddleAgentStatus`: able to take an order, even if that interrupts another.
pub const HUDDLE_AGENT_READY: HuddleAgentStatus = 4;

pub(super) const STATUSES: Constants<Status> = Constants {
    type_name: "HuddleAgentStatus",
    meanings: &[
        (HUDDLE_AGENT_ABSENT, Status::Absent),
        (HUDDLE_AGENT_DEAD, Status::Dead),
        (HUDDLE_AGENT_UNSEEN, Status::Unseen),
        (HUDDLE_AGENT_BUSY, Status::Busy),
        (HUDDLE_AGENT_READY, Status::Ready),
    ],
};

/// Changes what a frame says of an agent, its status aside.
#[inline]
unsafe fn edit_agent(frame: *mut HuddleFrame, agent: u32, change: impl FnOnce(&mut AgentWriter<'_>)) -> Outcome {
    let mut frame = write(frame, "frame")?;
    let agent = id(agent)?;
    let status = frame.status(agent);
    change(&mut frame.agent(agent, status));
    Ok(frame.check_setters()?)
}

/// A cleared frame.
///
/// Free `frame` with `huddle_frame_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_new(
    roster: *const HuddleRoster,
    frame: *mut *mut HuddleFrame,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(frame, "frame")?.put_handle(Frame::new(&*read(roster, "roster")?)))
}

/// A copy of a frame.
///
/// Free `copy` with `huddle_frame_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_clone(
    frame: *const HuddleFrame,
    copy: *mut *mut HuddleFrame,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(copy, "copy")?.put_handle(read(frame, "frame")?.clone()))
}

/// Frees a frame.
///
/// Needs `frame` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_free(frame: *mut HuddleFrame, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(frame, "frame"))
}

/// Makes every agent absent and every value unseen.
///
/// Needs `frame` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_clear(frame: *mut HuddleFrame, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || {
        write(frame, "frame")?.clear();
        Ok(())
    })
}

/// Sets an agent's status.
///
/// Needs `frame` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_set_status(
    frame: *mut HuddleFrame,
    agent: u32,
    status: HuddleAgentStatus,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut frame = write(frame, "frame")?;
        frame.agent(id(agent)?, STATUSES.decode(status)?);
        Ok(frame.check_setters()?)
    })
}

/// Sets a feature of an agent, or with `HUDDLE_NONE` of the world. `numbers` has as many as the
/// feature: 2 or 3 for a position, and else 1. A feature that is not set stays unseen.
///
/// Needs `frame` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_set_value(
    frame: *mut HuddleFrame,
    agent: u32,
    feature: u32,
    numbers: *const f32,
    number_count: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut frame = write(frame, "frame")?;
        let feature = id(feature)?;
        if let Ok(declared) = frame.roster().schema().feature(feature) {
            same_length(number_count, declared.kind.width(), "numbers")?;
        }
        let value = Value::read(items(numbers, number_count as usize, "numbers")?);
        match optional_id(agent)? {
            None => frame.set_world(feature, value),
            Some(agent) => {
                let status = frame.status(agent);
                frame.agent(agent, status).set(feature, value);
            }
        }
        Ok(frame.check_setters()?)
    })
}

/// Says whether an action kind is legal now, its target aside: 1 or 0. All are, until this says no.
///
/// Needs `frame` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_set_legal(
    frame: *mut HuddleFrame,
    agent: u32,
    action: u32,
    legal: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let action = id(action)?;
        let legal = flag(legal, "legal")?;
        edit_agent(frame, agent, |agent| _ = agent.legal(action, legal))
    })
}

/// Sets all legal kinds at once: bit `i` is the `i`-th action kind that the agent's class lists.
///
/// Needs `frame` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_set_legal_mask(
    frame: *mut HuddleFrame,
    agent: u32,
    mask: u64,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || edit_agent(frame, agent, |agent| _ = agent.legal_mask(mask)))
}

/// Says that an agent cannot aim at `target` now, as when a wall is between them.
///
/// Needs `frame` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_block(
    frame: *mut HuddleFrame,
    agent: u32,
    target: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let target = id(target)?;
        edit_agent(frame, agent, |agent| _ = agent.block(target))
    })
}

/// Reports the order that an agent was seen to begin in the step that led to this frame. Leave out
/// one that the game refused. Enemies are modelled from these.
///
/// Needs `frame` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_set_began(
    frame: *mut HuddleFrame,
    agent: u32,
    order: *const HuddleOrder,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let order = input(order, "order")?.decode()?;
        edit_agent(frame, agent, |agent| _ = agent.began(order))
    })
}

/// Reports the host's own fitness of the fight so far, for `HUDDLE_FITNESS_HOST`.
///
/// Needs `frame` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_set_fitness(
    frame: *mut HuddleFrame,
    fitness: f32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        write(frame, "frame")?.set_fitness(fitness);
        Ok(())
    })
}

/// Says that the fight has ended by the game's own rules, which ends a rollout.
///
/// Needs `frame` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_set_over(frame: *mut HuddleFrame, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || {
        write(frame, "frame")?.set_over();
        Ok(())
    })
}

/// An agent's status.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_status(
    frame: *const HuddleFrame,
    agent: u32,
    status: *mut HuddleAgentStatus,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let frame = read(frame, "frame")?;
        let agent = id(agent)?;
        frame.roster().slot(agent)?;
        output(status, "status")?.put(STATUSES.encode(frame.status(agent)))
    })
}

/// A feature of an agent, or with `HUDDLE_NONE` of the world. `numbers` has as many as the feature,
/// and each is `HUDDLE_UNSEEN` if it is not seen.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_value(
    frame: *const HuddleFrame,
    agent: u32,
    feature: u32,
    numbers: *mut f32,
    number_count: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let frame = read(frame, "frame")?;
        let (agent, feature) = holder_and_feature(frame.roster(), agent, feature)?;
        let places = outputs(numbers, number_count, frame.roster().schema().feature(feature)?.kind.width(), "numbers")?;
        let value = frame.value(agent, feature).unwrap_or(Value::UNSEEN);
        fill(places, value.point());
        Ok(())
    })
}

/// The order that an agent was seen to begin in the step that led to this frame.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_frame_began(
    frame: *const HuddleFrame,
    agent: u32,
    order: *mut HuddleOrder,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let frame = read(frame, "frame")?;
        let agent = id(agent)?;
        frame.roster().slot(agent)?;
        output(order, "order")?.put(frame.began(agent).into())
    })
}
