//! One copy of the host's game, and the requests that the learner makes of it.

use std::mem::MaybeUninit;

use super::frame::HuddleFrame;
use super::learner::HuddleLearner;
use super::prelude::*;
use super::simulation::{Callbacks, HuddleSimulation, Scratch};
use crate::learner::{Lane, Request};

/// The learner's line to one copy of the game. A learner can have any number, served in any order
/// and from any threads, and its result is the same. A lane with a request open holds up the
/// generation until it is served, abandoned or freed.
pub struct HuddleLane;
handle!(HuddleLane, Line, 17, "lane");

pub struct Line {
    lane: Lane,
    scratch: Scratch,
    agents: usize,
}

/// What a lane needs next: one of `HUDDLE_REQUEST_*`.
pub type HuddleRequest = u32;
/// `HuddleRequest`: nothing for now. Ask again.
pub const HUDDLE_REQUEST_WAIT: HuddleRequest = 0;
/// `HuddleRequest`: put the game back to the save point with the seed, and submit a frame.
pub const HUDDLE_REQUEST_RESET: HuddleRequest = 1;
/// `HuddleRequest`: step the game with the orders, and submit a frame.
pub const HUDDLE_REQUEST_STEP: HuddleRequest = 2;
/// `HuddleRequest`: the learner has finished.
pub const HUDDLE_REQUEST_DONE: HuddleRequest = 3;

/// A lane's request and seed. The seed is 0 unless it is a reset, and the orders none unless a step.
#[inline]
pub(super) fn fetch(lane: &mut Lane, places: &mut [MaybeUninit<HuddleOrder>]) -> (HuddleRequest, u64) {
    let fetched = match lane.request() {
        Request::Step(orders) => {
            HuddleOrder::encode_all(orders, places);
            return (HUDDLE_REQUEST_STEP, 0);
        }
        Request::Reset { seed, .. } => (HUDDLE_REQUEST_RESET, seed),
        Request::Wait => (HUDDLE_REQUEST_WAIT, 0),
        Request::Done => (HUDDLE_REQUEST_DONE, 0),
    };
    places.fill(MaybeUninit::new(None.into()));
    fetched
}

/// A new lane, for one copy of the game.
///
/// Free `lane` with `huddle_lane_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_lane_new(
    learner: *const HuddleLearner,
    lane: *mut *mut HuddleLane,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let learner = read(learner, "learner")?;
        let (scratch, agents) = (Scratch::new(learner.roster()), learner.roster().slots().len());
        output(lane, "lane")?.put(create(Line { lane: learner.lane(), scratch, agents }))
    })
}

/// Frees a lane. Its rollout is abandoned.
///
/// Needs `lane` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_lane_free(lane: *mut HuddleLane, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(lane, "lane"))
}

/// Serves up to `budget` requests with a simulation, which must be left alone between calls. `done`
/// is 1 once the learner has finished. Waiting for other lanes uses up the budget and never blocks.
/// After a failure the rollout is abandoned, and a later call goes on.
///
/// Needs `lane` to itself. Allocates only in a lane's first rollout and to model the enemies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_lane_run(
    lane: *mut HuddleLane,
    simulation: *const HuddleSimulation,
    budget: u64,
    done: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut line = write(lane, "lane")?;
        let Line { lane, scratch, .. } = &mut *line;
        output(done, "done")?.put(lane.run(&mut Callbacks::new(simulation, scratch)?, budget)?.into())
    })
}

/// What the lane needs next, which stays the same until it is answered. `seed` is 0 unless that is a
/// reset, and `orders`, one a slot, are none unless it is a step. Each call is at most one unit of
/// the learner's work. `huddle_learner_knows` says which enemies a reset must leave out.
///
/// Needs `lane` to itself. Allocates only in a lane's first rollout and to model the enemies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_lane_request(
    lane: *mut HuddleLane,
    request: *mut HuddleRequest,
    seed: *mut u64,
    orders: *mut HuddleOrder,
    order_count: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let (mut line, request, seed) = (write(lane, "lane")?, output(request, "request")?, output(seed, "seed")?);
        let orders = outputs(orders, order_count, line.agents, "orders")?;
        let fetched = fetch(&mut line.lane, orders);
        request.put(fetched.0)?;
        seed.put(fetched.1)
    })
}

/// Answers the open request with a frame, and clears the frame for the next. A frame that is wrong,
/// or shows an enemy that is not known, is cleared too, and the rollout is abandoned.
///
/// Needs `lane` and `frame` to itself. Allocates only in a lane's first rollout and to model the
/// enemies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_lane_submit(
    lane: *mut HuddleLane,
    frame: *mut HuddleFrame,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let (mut line, mut frame) = (write(lane, "lane")?, write(frame, "frame")?);
        std::mem::swap(line.lane.frame_mut(), &mut frame);
        let submitted = line.lane.submit();
        std::mem::swap(line.lane.frame_mut(), &mut frame);
        Ok(submitted?)
    })
}

/// Gives up the rollout in hand. Some lane will play it again, so the result does not change.
///
/// Needs `lane` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_lane_abandon(lane: *mut HuddleLane, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || {
        write(lane, "lane")?.lane.abandon();
        Ok(())
    })
}

/// The bytes that a lane holds.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_lane_memory(
    lane: *const HuddleLane,
    bytes: *mut u64,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(bytes, "bytes")?.put(read(lane, "lane")?.lane.memory() as u64))
}
