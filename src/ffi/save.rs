//! Saving and loading.

use super::huddle::HuddleHuddle;
use super::learner::HuddleLearner;
use super::pilot::HuddlePilot;
use super::prelude::*;
use super::roster::HuddleRoster;
use super::strategy::HuddleStrategy;
use super::trace::HuddleTrace;
use super::view::HuddleView;
use crate::error::check_room;
use crate::huddle::Huddle;
use crate::learner::Learner;
use crate::pilot::Pilot;
use crate::sap::Strategy;
use crate::save::{Loaded, OnMissing};
use crate::view::{Trace, View};
use crate::world::Roster;

/// What loading does when a save names something that the game no longer has: one of `HUDDLE_MISSING_*`.
/// With either, `dropped` ends with a line for each change to the game that bears on what was kept.
pub type HuddleOnMissing = u32;
/// `HuddleOnMissing`: fail with `HUDDLE_ERROR_MISSING`.
pub const HUDDLE_MISSING_REFUSE: HuddleOnMissing = 0;
/// `HuddleOnMissing`: leave out what depends on it, and say so in `dropped`.
pub const HUDDLE_MISSING_DROP: HuddleOnMissing = 1;

const ON_MISSING: Constants<OnMissing> = Constants {
    type_name: "HuddleOnMissing",
    meanings: &[(HUDDLE_MISSING_REFUSE, OnMissing::Refuse), (HUDDLE_MISSING_DROP, OnMissing::Drop)],
};

unsafe fn input_bytes<'a>(bytes: *const u8, length: u64, name: &str) -> Outcome<&'a [u8]> {
    items(bytes, length.try_into().unwrap_or(usize::MAX), name)
}

pub(super) unsafe fn input_json<'a>(json: *const c_char, length: u64) -> Outcome<&'a str> {
    let json = input_bytes(json.cast(), length, "json")?;
    str::from_utf8(json).map_err(|cause| Failure::invalid(format_args!("`json` is not UTF-8: {cause}")))
}

/// Parses a save, and gives the caller its handle and, if it asks, the list of what was dropped or changed.
unsafe fn load<H: Handle, Save, T: Into<H::Value>>(
    parse: fn(&Roster, Save, OnMissing) -> crate::error::Result<Loaded<T>>,
    roster: *const HuddleRoster,
    save: Save,
    missing: HuddleOnMissing,
    handle: Output<'_, *mut H>,
    dropped: *mut HuddleBuffer,
) -> Outcome {
    let dropped = (!dropped.is_null()).then(|| output(dropped, "dropped")).transpose()?;
    let loaded = parse(&*read(roster, "roster")?, save, ON_MISSING.decode(missing)?)?;
    let tell =
        |dropped: Output<'_, HuddleBuffer>| dropped.put_buffer([loaded.dropped, loaded.changed].concat().join("\n"));
    handle.put_handle_after(loaded.value.into(), |_| dropped.map_or(Ok(()), tell))
}

/// Gives the caller the save of a handle, which is no longer than the `size` of its value.
unsafe fn save<H: Handle>(
    handle: *const H,
    file: Output<'_, HuddleBuffer>,
    size: fn(&H::Value) -> u64,
    encode: fn(&H::Value) -> Vec<u8>,
) -> Outcome {
    let value = read(handle, H::NAME)?;
    // A file doubles as it grows, and both copies are held meanwhile.
    check_room(3 * size(&value), "a save")?;
    file.put_buffer(encode(&value))
}

/// A strategy as JSON, by names. It loads back exactly.
///
/// Free `json` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_to_json(
    strategy: *const HuddleStrategy,
    json: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || save(strategy, output(json, "json")?, |it| 4 * it.bytes(), |it| it.to_json().into()))
}

/// Loads `length` bytes of JSON, which need no NUL, matching everything to the roster by name.
/// `dropped` may be NULL; it gets a line for each thing that was left out.
///
/// Free `strategy` with `huddle_strategy_free`. Free `dropped` with `huddle_buffer_free`. Thread-safe.
/// Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_from_json(
    roster: *const HuddleRoster,
    json: *const c_char,
    length: u64,
    missing: HuddleOnMissing,
    strategy: *mut *mut HuddleStrategy,
    dropped: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let json = input_json(json, length)?;
        load(Strategy::from_json, roster, json, missing, output(strategy, "strategy")?, dropped)
    })
}

/// The label in a strategy's binary or JSON save, read without a roster.
///
/// Free `label` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_read_label(
    bytes: *const u8,
    length: u64,
    label: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(label, "label")?.put_buffer(Strategy::read_label(input_bytes(bytes, length, "bytes")?)?))
}

/// The host's own text, which is saved with a strategy and changes no decision.
///
/// Free `label` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_label(
    strategy: *const HuddleStrategy,
    label: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(label, "label")?.put_buffer(read(strategy, "strategy")?.label()))
}

/// Changes a strategy's label.
///
/// Needs `strategy` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_set_label(
    strategy: *mut HuddleStrategy,
    label: *const c_char,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || Ok(write(strategy, "strategy")?.set_label(text(label, "label")?)?))
}

/// A strategy's binary save.
///
/// Free `bytes` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_to_bytes(
    strategy: *const HuddleStrategy,
    bytes: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || save(strategy, output(bytes, "bytes")?, Strategy::bytes, Strategy::to_bytes))
}

/// Loads a strategy's binary save, matching everything to the roster by name. `dropped` may be NULL;
/// it gets a line for each thing that was left out.
///
/// Free `strategy` with `huddle_strategy_free`. Free `dropped` with `huddle_buffer_free`. Thread-safe.
/// Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_strategy_from_bytes(
    roster: *const HuddleRoster,
    bytes: *const u8,
    length: u64,
    missing: HuddleOnMissing,
    strategy: *mut *mut HuddleStrategy,
    dropped: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let bytes = input_bytes(bytes, length, "bytes")?;
        load(Strategy::from_bytes, roster, bytes, missing, output(strategy, "strategy")?, dropped)
    })
}

/// A trace's binary save.
///
/// Free `bytes` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_trace_to_bytes(
    trace: *const HuddleTrace,
    bytes: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || save(trace, output(bytes, "bytes")?, |it| it.memory() as u64, Trace::to_bytes))
}

/// Loads a trace's binary save, matching everything to the roster by name. `dropped` may be NULL;
/// it gets a line for each thing that was left out.
///
/// Free `trace` with `huddle_trace_free`. Free `dropped` with `huddle_buffer_free`. Thread-safe.
/// Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_trace_from_bytes(
    roster: *const HuddleRoster,
    bytes: *const u8,
    length: u64,
    missing: HuddleOnMissing,
    trace: *mut *mut HuddleTrace,
    dropped: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let bytes = input_bytes(bytes, length, "bytes")?;
        load(Trace::from_bytes, roster, bytes, missing, output(trace, "trace")?, dropped)
    })
}

/// A view's binary save.
///
/// Free `bytes` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_view_to_bytes(
    view: *const HuddleView,
    bytes: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || save(view, output(bytes, "bytes")?, |it| it.bytes() + it.memory() as u64, View::to_bytes))
}

/// Loads a view's binary save, matching everything to the roster by name. `dropped` may be NULL;
/// it gets a line for each thing that was left out.
///
/// Free `view` with `huddle_view_free`. Free `dropped` with `huddle_buffer_free`. Thread-safe.
/// Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_view_from_bytes(
    roster: *const HuddleRoster,
    bytes: *const u8,
    length: u64,
    missing: HuddleOnMissing,
    view: *mut *mut HuddleView,
    dropped: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let bytes = input_bytes(bytes, length, "bytes")?;
        load(View::from_bytes, roster, bytes, missing, output(view, "view")?, dropped)
    })
}

/// A huddle's binary save.
///
/// Free `bytes` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_to_bytes(
    huddle: *const HuddleHuddle,
    bytes: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || save(huddle, output(bytes, "bytes")?, |it| it.bytes() + it.memory() as u64, Huddle::to_bytes))
}

/// Loads a huddle's binary save, matching everything to the roster by name. `dropped` may be NULL;
/// it gets a line for each thing that was left out.
///
/// Free `huddle` with `huddle_huddle_free`. Free `dropped` with `huddle_buffer_free`. Thread-safe.
/// Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_huddle_from_bytes(
    roster: *const HuddleRoster,
    bytes: *const u8,
    length: u64,
    missing: HuddleOnMissing,
    huddle: *mut *mut HuddleHuddle,
    dropped: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let bytes = input_bytes(bytes, length, "bytes")?;
        load(Huddle::from_bytes, roster, bytes, missing, output(huddle, "huddle")?, dropped)
    })
}

/// A pilot's binary save.
///
/// Free `bytes` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_to_bytes(
    pilot: *const HuddlePilot,
    bytes: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || save(pilot, output(bytes, "bytes")?, |it| it.pilot.strategy().bytes(), |it| it.pilot.to_bytes()))
}

/// Loads a pilot's binary save, matching everything to the roster by name. `dropped` may be NULL;
/// it gets a line for each thing that was left out.
///
/// Free `pilot` with `huddle_pilot_free`. Free `dropped` with `huddle_buffer_free`. Thread-safe.
/// Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_pilot_from_bytes(
    roster: *const HuddleRoster,
    bytes: *const u8,
    length: u64,
    missing: HuddleOnMissing,
    pilot: *mut *mut HuddlePilot,
    dropped: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let bytes = input_bytes(bytes, length, "bytes")?;
        load(Pilot::from_bytes, roster, bytes, missing, output(pilot, "pilot")?, dropped)
    })
}

/// The binary save of a run so far, with everything that it was given. Lanes may be running; their
/// rollouts in hand are played again after loading.
///
/// Free `bytes` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_learner_to_bytes(
    learner: *const HuddleLearner,
    bytes: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || save(learner, output(bytes, "bytes")?, Learner::saved_bytes, Learner::to_bytes))
}

/// Takes up a saved run, which ends exactly as it would have. It is `HUDDLE_ERROR_MISMATCH` if the
/// roster or the schema has changed in any way.
///
/// Free `learner` with `huddle_learner_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_learner_from_bytes(
    roster: *const HuddleRoster,
    bytes: *const u8,
    length: u64,
    learner: *mut *mut HuddleLearner,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let roster = read(roster, "roster")?;
        let bytes = input_bytes(bytes, length, "bytes")?;
        output(learner, "learner")?.put_handle(Learner::from_bytes(&roster, bytes)?)
    })
}
