//! SAPs and their parts in English.

use super::prelude::*;
use super::roster::{HuddleOwner, HuddleRoster};
use super::sap::{HuddleAction, HuddleReading, HuddleSap, decode_sap, decode_situation};
use super::similarity::HuddleMeasure;
use crate::world::Roster;

/// Gives the caller what `wording` says with the roster's names.
unsafe fn describe(
    roster: *const HuddleRoster,
    words: *mut HuddleBuffer,
    wording: impl FnOnce(&Roster) -> Outcome<String>,
) -> Outcome {
    output(words, "words")?.put_buffer(wording(&*read(roster, "roster")?)?)
}

/// A SAP in one line, without its owner: "heal warrior when warrior's health is 40". Here and in
/// the other descriptions, an id that the roster does not have reads as "?".
///
/// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_describe_sap(
    roster: *const HuddleRoster,
    sap: *const HuddleSap,
    readings: *const HuddleReading,
    reading_count: u32,
    words: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let sap = decode_sap(sap, readings, reading_count, std::ptr::null())?;
        describe(roster, words, |roster| Ok(roster.describe_sap(&sap)))
    })
}

/// A situation in one line.
///
/// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_describe_situation(
    roster: *const HuddleRoster,
    readings: *const HuddleReading,
    reading_count: u32,
    words: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let situation = decode_situation(readings, reading_count)?;
        describe(roster, words, |roster| Ok(roster.describe_situation(&situation)))
    })
}

/// An action in words: "fireball the nearest enemy".
///
/// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_describe_action(
    roster: *const HuddleRoster,
    action: *const HuddleAction,
    words: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        describe(roster, words, |roster| Ok(roster.describe_action(&input(action, "action")?.decode()?)))
    })
}

/// An order, or the lack of one, in words.
///
/// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_describe_order(
    roster: *const HuddleRoster,
    order: *const HuddleOrder,
    words: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || describe(roster, words, |roster| Ok(roster.describe_order(input(order, "order")?.decode()?))))
}

/// A measure in words: "my health".
///
/// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_describe_measure(
    roster: *const HuddleRoster,
    measure: *const HuddleMeasure,
    words: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        describe(roster, words, |roster| Ok(roster.describe_measure(input(measure, "measure")?.decode()?)))
    })
}

/// An agent's name, or "every" and a class's.
///
/// Free `words` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_roster_describe_owner(
    roster: *const HuddleRoster,
    owner: *const HuddleOwner,
    words: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || describe(roster, words, |roster| Ok(roster.describe_owner(input(owner, "owner")?.decode()?))))
}
