//! SAPs and their parts in English.

use super::prelude::*;
use super::roster::{HuddleOwner, HuddleRoster};
use super::sap::{
    HUDDLE_AIM_OTHER, HUDDLE_MEASURE_MANNER, HuddleAction, HuddleReading, HuddleSap, Readings, decode_sap,
    input_readings,
};
use super::similarity::{HUDDLE_MEASURE_OTHER, HuddleMeasure};
use crate::world::Roster;

/// How a part reads that only JSON can hold.
const UNKNOWN: &str = "?";

/// Gives the caller what `wording` says with the roster's names.
unsafe fn describe(
    roster: *const HuddleRoster,
    words: *mut HuddleBuffer,
    wording: impl FnOnce(&Roster) -> Outcome<String>,
) -> Outcome {
    output(words, "words")?.put_buffer(wording(&*read(roster, "roster")?)?)
}

fn action_words(roster: &Roster, action: &HuddleAction) -> Outcome<String> {
    if action.aim != HUDDLE_AIM_OTHER {
        return Ok(roster.describe_action(&action.decode()?));
    }
    Ok(format!("{} {UNKNOWN}", optional_id(action.kind)?.map_or("wait", |kind| roster.action_name(kind))))
}

/// A SAP in one line, without its owner: "heal warrior when warrior's health is 40". Here and in
/// the other descriptions, an id that the roster does not have reads as "?". So does what only JSON
/// can hold; `huddle_strategy_describe_sap` says that too.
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
        let action = input(sap, "sap")?.action;
        if action.aim == HUDDLE_AIM_OTHER {
            return describe(roster, words, |roster| action_words(roster, &action));
        }
        let sap = decode_sap(sap, readings, reading_count, std::ptr::null(), None)?;
        describe(roster, words, |roster| Ok(roster.describe_sap(&sap)))
    })
}

/// A situation in one line, with any tests among the readings. A manner is left out.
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
        let (others, plain): (Vec<_>, Vec<_>) =
            input_readings(readings, reading_count)?.iter().partition(|fact| fact.measure.kind == HUDDLE_MEASURE_OTHER);
        let Readings { situation, tests, .. } = Readings::decode(&plain, None)?;
        describe(roster, words, |roster| {
            let facts = (!situation.readings().is_empty()).then(|| roster.describe_situation(&situation));
            let tests = tests.iter().map(|test| test.words(roster));
            let unknown = others.iter().map(|_| UNKNOWN.to_owned());
            Ok(Vec::from_iter(facts.into_iter().chain(tests).chain(unknown)).join(", "))
        })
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
    boundary(error, || describe(roster, words, |roster| action_words(roster, &input(action, "action")?)))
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
        describe(roster, words, |roster| match input(measure, "measure")? {
            HuddleMeasure { kind: HUDDLE_MEASURE_OTHER, .. } => Ok(UNKNOWN.to_owned()),
            HuddleMeasure { kind: HUDDLE_MEASURE_MANNER, .. } => Ok("my manner".to_owned()),
            measure => Ok(roster.describe_measure(measure.decode_in_reading()?)),
        })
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
