//! Many lanes served in two calls a step.

use super::flat::{FlatFrames, HuddleFrames};
use super::lane::{HUDDLE_REQUEST_RESET, HUDDLE_REQUEST_STEP, HuddleRequest, next_request};
use super::learner::HuddleLearner;
use super::prelude::*;
use crate::learner::{Lane, Work};

/// Lanes that are served together through flat arrays, as a vectorised simulator wants.
pub struct HuddleBatch;
handle!(HuddleBatch, Batch, 18, "batch");

pub struct Batch {
    lanes: Vec<Lane>,
    /// By lane: whether the host has been given a request that it has not answered.
    asked: Vec<bool>,
    agents: usize,
}

/// The most lanes in a batch.
pub const HUDDLE_BATCH_LANES: u32 = 65536;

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
        if !(1..=HUDDLE_BATCH_LANES).contains(&lane_count) {
            return Err(Failure::new(
                HUDDLE_ERROR_LIMIT,
                format_args!("a batch has from 1 to {HUDDLE_BATCH_LANES} lanes, not {lane_count}"),
            ));
        }
        let lanes = (0..lane_count).map(|_| learner.lane()).collect();
        let asked = vec![false; lane_count as usize];
        let agents = learner.roster().slots().len();
        output(batch, "batch")?.put_handle(Batch { lanes, asked, agents })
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
        let Batch { lanes, asked, agents } = &mut *batch;
        let requests = outputs(requests, lane_count, lanes.len(), "requests")?;
        let seeds = outputs(seeds, lane_count, lanes.len(), "seeds")?;
        let orders = outputs(orders, order_count, lanes.len() * *agents, "orders")?;
        if lanes.iter().all(Lane::is_idle) {
            for _ in 0..budget {
                if lanes[0].find_work()? != Work::Own {
                    break;
                }
            }
        }
        for (index, lane) in lanes.iter_mut().enumerate() {
            let next = next_request(lane, &mut orders[index * *agents..][..*agents])?;
            asked[index] = matches!(next.kind, HUDDLE_REQUEST_RESET | HUDDLE_REQUEST_STEP);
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
        let Batch { lanes, asked, .. } = &mut *batch;
        same_length(flat.rows(), lanes.len(), "frames")?;
        flat.fits(lanes[0].frame_mut())?;
        let mut outcome = Ok(());
        for (index, lane) in lanes.iter_mut().enumerate() {
            if std::mem::take(&mut asked[index])
                && let Err(failure) = flat.fill(index, lane.frame_mut()).and_then(|()| Ok(lane.submit()?))
            {
                lane.abandon();
                outcome = outcome.and(Err(failure.at(format_args!("lane {index}"))));
            }
        }
        outcome
    })
}

/// Gives up every rollout in hand. They will be played again, so the result does not change.
///
/// Needs `batch` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_batch_abandon(batch: *mut HuddleBatch, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || {
        let mut batch = write(batch, "batch")?;
        batch.lanes.iter_mut().for_each(Lane::abandon);
        batch.asked.fill(false);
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
    boundary(error, || {
        output(bytes, "bytes")?.put(read(batch, "batch")?.lanes.iter().map(|lane| lane.memory() as u64).sum())
    })
}
