//! Why a pilot decides as it does.

use super::frame::HuddleFrame;
use super::pilot::HuddlePilot;
use super::prelude::*;
use super::sap::{HuddleReading, encode_situation};
use super::similarity::{HuddleMeasure, encode_all};
use crate::pilot::{Decision, Match};

/// One agent's decision, explained. It is immutable.
pub struct HuddleDecision;
handle!(HuddleDecision, Decision, 9, "decision");

/// Which SAP of a decision: one of `HUDDLE_PLACE_*`.
pub type HuddlePlace = u32;
/// `HuddlePlace`: the SAP that fires.
pub const HUDDLE_PLACE_FIRED: HuddlePlace = 0;
/// `HuddlePlace`: the SAP that would fire without that one.
pub const HUDDLE_PLACE_RUNNER_UP: HuddlePlace = 1;

/// How near one SAP is to a moment.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleMatch {
    /// Its index in the strategy, or `HUDDLE_NONE` if no SAP is legal for this place.
    pub sap: u32,
    /// The order that it gives.
    pub order: HuddleOrder,
    /// 1 if it comes first as a guard.
    pub by_guard: u32,
    /// From 0, the very situation, to 1, different in every way.
    pub distance: f32,
}

/// What one term adds to a match's distance.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleShare {
    /// The term's measure.
    pub measure: HuddleMeasure,
    /// What it adds.
    pub distance: f32,
}

fn match_in_place(decision: &Decision, place: HuddlePlace) -> Outcome<Option<&Match>> {
    match place {
        HUDDLE_PLACE_FIRED => Ok(decision.fired.as_ref()),
        HUDDLE_PLACE_RUNNER_UP => Ok(decision.runner_up.as_ref()),
        other => Err(no_such("HuddlePlace", other)),
    }
}

/// Explains what an agent decides in the frame that the pilot saw last, or for an agent that is not
/// ready, what it would decide.
///
/// Free `decision` with `huddle_decision_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_explain(
    pilot: *const HuddlePilot,
    frame: *const HuddleFrame,
    agent: u32,
    decision: *mut *mut HuddleDecision,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let decision = output(decision, "decision")?;
        let state = read(pilot, "pilot")?;
        decision.put_handle(state.pilot.explain(&*read(frame, "frame")?, id(agent)?)?)
    })
}

/// Frees a decision.
///
/// Needs `decision` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_decision_free(decision: *mut HuddleDecision, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(decision, "decision"))
}

/// The SAP that fires, or the runner-up.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_decision_match(
    decision: *const HuddleDecision,
    place: HuddlePlace,
    found: *mut HuddleMatch,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        output(found, "found")?.put(match match_in_place(&*read(decision, "decision")?, place)? {
            Some(&Match { sap, order, by_guard, distance, .. }) => {
                HuddleMatch { sap: sap as u32, order: order.into(), by_guard: by_guard.into(), distance }
            }
            None => HuddleMatch { sap: HUDDLE_NONE, order: None.into(), by_guard: 0, distance: 1.0 },
        })
    })
}

/// Lists what each term that a match's SAP sets adds to its distance, the largest first.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_decision_shares(
    decision: *const HuddleDecision,
    place: HuddlePlace,
    shares: *mut HuddleShare,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let decision = read(decision, "decision")?;
        let found = match_in_place(&decision, place)?.map_or(&[][..], |found| &found.shares);
        list(shares, capacity, count, "shares")?.put(encode_all(found, |share| {
            Ok(HuddleShare { measure: HuddleMeasure::encode(share.measure)?, distance: share.distance })
        })?)
    })
}

/// Lists the moment, in the terms of the agent's similarity. With an action it makes a SAP.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_decision_situation(
    decision: *const HuddleDecision,
    readings: *mut HuddleReading,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        list(readings, capacity, count, "readings")?.put(encode_situation(&read(decision, "decision")?.situation)?)
    })
}
