//! Why a pilot decides as it does.

use super::frame::HuddleFrame;
use super::pilot::HuddlePilot;
use super::prelude::*;
use super::sap::{HuddleReading, encode_situation};
use super::similarity::HuddleMeasure;
use crate::pilot::{Decision, Match, PassedOver};
use crate::sap::Reason;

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

/// Why a SAP comes before the others: one of `HUDDLE_REASON_*`.
pub type HuddleReason = u32;
/// `HuddleReason`: its situation is the nearest.
pub const HUDDLE_REASON_NEAREST: HuddleReason = 0;
/// `HuddleReason`: it is a guard, within its tolerance.
pub const HUDDLE_REASON_GUARD: HuddleReason = 1;
/// `HuddleReason`: it is the first that applies of those taken in order.
pub const HUDDLE_REASON_ORDER: HuddleReason = 2;
/// `HuddleReason`: the agent is committed to it.
pub const HUDDLE_REASON_COMMITMENT: HuddleReason = 3;

/// A hint that cannot fire now, however near its situation is.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct HuddlePassedOver {
    /// Its index in the strategy.
    pub sap: u32,
    /// Why not: "it fires only if my health is 30 or less, and my health is 80". It ends as a
    /// `HuddleError`'s does.
    pub why: [c_char; HUDDLE_MESSAGE_BYTES],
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
        list(shares, capacity, count, "shares")?.put(found.iter().enumerate().map(|(index, share)| HuddleShare {
            measure: HuddleMeasure::encode(share.measure, index),
            distance: share.distance,
        }))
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
        list(readings, capacity, count, "readings")?.put(encode_situation(&read(decision, "decision")?.situation))
    })
}

/// Why a match's SAP comes before the others, or `HUDDLE_NONE` if no SAP is legal for this place.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_decision_reason(
    decision: *const HuddleDecision,
    place: HuddlePlace,
    reason: *mut HuddleReason,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let found = match_in_place(&*read(decision, "decision")?, place)?.map(|found| found.reason);
        output(reason, "reason")?.put(match found {
            None => HUDDLE_NONE,
            Some(Reason::Nearest) => HUDDLE_REASON_NEAREST,
            Some(Reason::Guard) => HUDDLE_REASON_GUARD,
            Some(Reason::Order) => HUDDLE_REASON_ORDER,
            Some(Reason::Commitment) => HUDDLE_REASON_COMMITMENT,
        })
    })
}

/// Lists the agent's hints that cannot fire now.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_decision_passed_over(
    decision: *const HuddleDecision,
    hints: *mut HuddlePassedOver,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let encode = |hint: &PassedOver| HuddlePassedOver { sap: hint.sap as u32, why: encode_message(&hint.why) };
        list(hints, capacity, count, "hints")?.put(read(decision, "decision")?.passed_over.iter().map(encode))
    })
}
