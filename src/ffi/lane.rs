//! One copy of the host's game, and the requests that the learner makes of it.

use std::mem::MaybeUninit;

use super::frame::HuddleFrame;
use super::learner::HuddleLearner;
use super::prelude::*;
use super::simulation::{CallbackBuffers, Callbacks, HuddleSimulation};
use crate::learner::{Lane, Request};

/// The learner's line to one copy of the game. A learner can have any number, served in any order
/// and from any threads, and its result is the same. A lane with a request open holds up the
/// generation until it is served, abandoned or freed.
pub struct HuddleLane;
handle!(HuddleLane, LaneState, 17, "lane");

pub struct LaneState {
    lane: Lane,
    buffers: CallbackBuffers,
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

pub(super) struct NextRequest {
    pub kind: HuddleRequest,
    /// 0 unless it is a reset.
    pub seed: u64,
}

/// Converts what a lane needs, and fills `places` with a step's orders, or else with no orders.
#[inline]
pub(super) fn next_request(request: Request<'_>, places: &mut [MaybeUninit<HuddleOrder>]) -> NextRequest {
    let next = match request {
        Request::Step(orders) => {
            HuddleOrder::encode_all(orders, places);
            return NextRequest { kind: HUDDLE_REQUEST_STEP, seed: 0 };
        }
        Request::Reset { seed, .. } => NextRequest { kind: HUDDLE_REQUEST_RESET, seed },
        Request::Done => NextRequest { kind: HUDDLE_REQUEST_DONE, seed: 0 },
        Request::Wait => NextRequest { kind: HUDDLE_REQUEST_WAIT, seed: 0 },
    };
    places.fill(MaybeUninit::new(None.into()));
    next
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
        let buffers = CallbackBuffers::new(learner.roster());
        let agents = learner.roster().slots().len();
        output(lane, "lane")?.put_handle(LaneState { lane: learner.lanes(1)?.remove(0), buffers, agents })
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
/// After a failure the rollout is abandoned, and a later call goes on. From inside another lane's
/// callback, a budget of `UINT64_MAX` is `HUDDLE_ERROR_INVALID` as soon as it would have to wait.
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
        let mut state = write(lane, "lane")?;
        let LaneState { lane, buffers, .. } = &mut *state;
        output(done, "done")?.put(lane.run(&mut Callbacks::new(simulation, buffers)?, budget)?.into())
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
        let mut state = write(lane, "lane")?;
        let request = output(request, "request")?;
        let seed = output(seed, "seed")?;
        let orders = outputs(orders, order_count, state.agents, "orders")?;
        let work = state.lane.find_work()?;
        let next = next_request(state.lane.request_after(work), orders);
        request.put(next.kind)?;
        seed.put(next.seed)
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
        let mut state = write(lane, "lane")?;
        let mut frame = write(frame, "frame")?;
        std::mem::swap(state.lane.frame_mut(), &mut frame);
        let submitted = state.lane.submit();
        std::mem::swap(state.lane.frame_mut(), &mut frame);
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
