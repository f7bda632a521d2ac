//! Many lanes served in two calls a step.

use super::flat::{FlatFrames, HuddleFrames};
use super::lane::{HuddleRequest, next_request};
use super::learner::HuddleLearner;
use super::prelude::*;
use crate::learner::LaneBatch;

/// Lanes that are served together through flat arrays, as a vectorised simulator wants.
pub struct HuddleBatch;
handle!(HuddleBatch, Batch, 18, "batch");

pub struct Batch {
    lanes: LaneBatch,
    agents: usize,
}

/// The most lanes in a batch.
pub const HUDDLE_BATCH_LANES: u32 = 65536;
const _: () = assert!(HUDDLE_BATCH_LANES as usize == LaneBatch::MOST_LANES);

/// A batch of from 1 to `HUDDLE_BATCH_LANES` new lanes.
///
/// Free `batch` with `huddle_batch_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_batch_new(
    learner: *const HuddleLearner,
    lane_count: u32,
    batch: *mut *mut HuddleBatch,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let learner = read(learner, "learner")?;
        let lanes = LaneBatch::new(&learner, lane_count as usize)?;
        let agents = learner.roster().slots().len();
        output(batch, "batch")?.put_handle(Batch { lanes, agents })
    })
}

/// Frees a batch. Its rollouts are abandoned.
///
/// Needs `batch` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_batch_free(batch: *mut HuddleBatch, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(batch, "batch"))
}

/// As `huddle_lane_request`, for every lane. `requests` and `seeds` have `lane_count` items.
/// `orders` is `[lane][agent]`, and `order_count` its whole length. While no lane has anything to
/// play, it first does up to `budget` units of the learner's own work; if the batch has all of the
/// learner's lanes, `UINT64_MAX` makes sure that some lane has a request, or that all are done.
///
/// Needs `batch` to itself. Allocates only in a lane's first rollout and to model the enemies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_batch_request(
    batch: *mut HuddleBatch,
    budget: u64,
    requests: *mut HuddleRequest,
    seeds: *mut u64,
    lane_count: u32,
    orders: *mut HuddleOrder,
    order_count: u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut batch = write(batch, "batch")?;
        let Batch { lanes, agents } = &mut *batch;
        let count = lanes.lanes.len();
        let requests = outputs(requests, lane_count, count, "requests")?;
        let seeds = outputs(seeds, lane_count, count, "seeds")?;
        let orders = outputs(orders, order_count, count * *agents, "orders")?;
        for (index, request) in lanes.requests(budget)?.enumerate() {
            let next = next_request(request, &mut orders[index * *agents..][..*agents]);
            requests[index].write(next.kind);
            seeds[index].write(next.seed);
        }
        Ok(())
    })
}

/// Answers each lane that was given a reset or a step with its row of `frames`; other rows are not
/// read. A lane whose row is wrong abandons its rollout, the rest go on, and the first is reported.
///
/// Needs `batch` to itself. Allocates only in a lane's first rollout and to model the enemies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_batch_submit(
    batch: *mut HuddleBatch,
    frames: *const HuddleFrames,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut batch = write(batch, "batch")?;
        let flat = FlatFrames::new(frames)?;
        let batch = &mut batch.lanes;
        same_length(flat.rows(), batch.lanes.len(), "frames")?;
        flat.fits(batch.lanes[0].frame_mut())?;
        let submitted = batch.submit_each(|row, frame| flat.fill(row, frame));
        submitted.map_err(|(lane, failure)| failure.at(format_args!("lane {lane}")))
    })
}

/// Gives up every rollout in hand. They will be played again, so the result does not change.
///
/// Needs `batch` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_batch_abandon(batch: *mut HuddleBatch, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || {
        write(batch, "batch")?.lanes.abandon();
        Ok(())
    })
}

/// The bytes that a batch's lanes hold.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_batch_memory(
    batch: *const HuddleBatch,
    bytes: *mut u64,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(bytes, "bytes")?.put(read(batch, "batch")?.lanes.memory() as u64))
}
