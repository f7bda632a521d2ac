//! Turning frames into orders.

use super::flat::{FlatFrames, HuddleFrames};
use super::frame::HuddleFrame;
use super::model::HuddleModel;
use super::prelude::*;
use super::strategy::HuddleStrategy;
use super::trace::HuddleTrace;
use crate::error::with_room;
use crate::pilot::Pilot;
use crate::world::Frame;

/// Plays a strategy through one fight. Give it every step's frame once: it remembers who did what.
pub struct HuddlePilot;
handle!(HuddlePilot, PilotState, 8, "pilot");

/// A pilot, with the frame that its row of flat arrays is read into.
#[derive(Clone)]
pub struct PilotState {
    pub pilot: Pilot,
    row: Frame,
}

impl From<Pilot> for PilotState {
    fn from(pilot: Pilot) -> Self {
        Self { row: Frame::new(pilot.roster()), pilot }
    }
}

/// A pilot at the start of a fight, with its own copy of the strategy.
///
/// Free `pilot` with `huddle_pilot_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_new(
    strategy: *const HuddleStrategy,
    pilot: *mut *mut HuddlePilot,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(pilot, "pilot")?.put_handle(Pilot::try_new(&*read(strategy, "strategy")?)?.into()))
}

/// A copy of a pilot, with what it remembers.
///
/// Free `copy` with `huddle_pilot_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_clone(
    pilot: *const HuddlePilot,
    copy: *mut *mut HuddlePilot,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let copy = output(copy, "copy")?;
        let state = read(pilot, "pilot")?;
        copy.put_handle(with_room(Pilot::most_bytes(state.pilot.strategy()), "a pilot", || state.clone())?)
    })
}

/// Frees a pilot.
///
/// Needs `pilot` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_free(pilot: *mut HuddlePilot, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(pilot, "pilot"))
}

/// Takes in the next frame, and gives one order a slot. An agent gets none if it is not ready,
/// waits, has no legal SAP, is overridden, or is not this pilot's. The exception is a modelled
/// enemy that is unseen, which may be told where to walk.
///
/// Needs `pilot` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_decide(
    pilot: *mut HuddlePilot,
    frame: *const HuddleFrame,
    orders: *mut HuddleOrder,
    order_count: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut state = write(pilot, "pilot")?;
        let frame = read(frame, "frame")?;
        let orders = outputs(orders, order_count, state.pilot.orders.len(), "orders")?;
        HuddleOrder::encode_all(state.pilot.decide(&frame)?, orders);
        Ok(())
    })
}

/// Decides many fights at once: `pilots[i]` takes row `i` of `frames`. `orders` is
/// `[pilot][agent]`, and `order_count` its whole length. If any row is wrong, no pilot decides.
///
/// Needs `pilots` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_decide_many(
    pilots: *const *mut HuddlePilot,
    pilot_count: u32,
    frames: *const HuddleFrames,
    orders: *mut HuddleOrder,
    order_count: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut states = ExclusiveList::write(items(pilots, pilot_count as usize, "pilots")?, "pilots")?;
        let flat = FlatFrames::new(frames)?;
        same_length(flat.rows(), pilot_count as usize, "frames")?;
        for (index, PilotState { pilot, row }) in states.values().enumerate() {
            flat.fits(row)?;
            row.clear();
            let filled = flat.fill(index, row).and_then(|()| Ok(row.check(pilot.roster())?));
            filled.map_err(|failure| failure.at(format_args!("row {index}")))?;
        }
        let orders = outputs(orders, order_count, flat.agents().saturating_mul(pilot_count as usize), "orders")?;
        for (index, PilotState { pilot, row }) in states.values().enumerate() {
            HuddleOrder::encode_all(pilot.decide(row)?, &mut orders[index * flat.agents()..]);
        }
        Ok(())
    })
}

/// Forgets the fight so far, and zeroes the fire counts.
///
/// Needs `pilot` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_reset(pilot: *mut HuddlePilot, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || {
        write(pilot, "pilot")?.pilot.reset();
        Ok(())
    })
}

/// Resets, and decides on a trace's frames up to and including that of `step`, which is left in
/// `frame`. The pilot is then as it was at that moment.
///
/// Needs `pilot` and `frame` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_replay(
    pilot: *mut HuddlePilot,
    trace: *const HuddleTrace,
    step: u32,
    frame: *mut HuddleFrame,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        Ok(write(pilot, "pilot")?.pilot.replay(&*read(trace, "trace")?, step as usize, &mut *write(frame, "frame")?)?)
    })
}

/// Goes on with a copy of another strategy. What it remembers stays; commitments end, and fire
/// counts restart.
///
/// Needs `pilot` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_set_strategy(
    pilot: *mut HuddlePilot,
    strategy: *const HuddleStrategy,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || Ok(write(pilot, "pilot")?.pilot.set_strategy(&*read(strategy, "strategy")?)?))
}

/// Makes the pilot give orders to the modelled enemies too, or with NULL stop doing so. A report's
/// model plays the enemies of its preview, and any other model its likeliest ones.
///
/// Needs `pilot` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_set_model(
    pilot: *mut HuddlePilot,
    model: *const HuddleModel,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || Ok(write(pilot, "pilot")?.pilot.set_model(read_optional(model, "model")?.as_deref())?))
}

/// Hands an agent to the player (1), or takes it back (0). The pilot gives an overridden agent no
/// orders, and still watches what it does.
///
/// Needs `pilot` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_set_override(
    pilot: *mut HuddlePilot,
    agent: u32,
    overridden: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || Ok(write(pilot, "pilot")?.pilot.set_override(id(agent)?, flag(overridden, "overridden")?)?))
}

/// A copy of a pilot's strategy.
///
/// Free `strategy` with `huddle_strategy_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_strategy(
    pilot: *const HuddlePilot,
    strategy: *mut *mut HuddleStrategy,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(strategy, "strategy")?.put_handle(read(pilot, "pilot")?.pilot.strategy().try_clone()?))
}

/// Lists how often each of the strategy's SAPs has fired since the last reset.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_fires(
    pilot: *const HuddlePilot,
    fires: *mut u32,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || list(fires, capacity, count, "fires")?.put(read(pilot, "pilot")?.pilot.fires().iter().copied()))
}

/// Whom an agent last aimed an action at, or `HUDDLE_NONE`.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_target(
    pilot: *const HuddlePilot,
    agent: u32,
    target: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let state = read(pilot, "pilot")?;
        let agent = id(agent)?;
        state.pilot.roster().slot(agent)?;
        output(target, "target")?.put(id_or_none(state.pilot.target(agent)))
    })
}

/// The bytes that a pilot decides with.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_memory(
    pilot: *const HuddlePilot,
    bytes: *mut u64,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(bytes, "bytes")?.put(read(pilot, "pilot")?.pilot.memory() as u64))
}
