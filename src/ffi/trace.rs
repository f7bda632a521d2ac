//! Recordings of what the party saw.

use super::frame::HuddleFrame;
use super::prelude::*;
use super::roster::HuddleRoster;
use crate::view::{Recorder, Trace};

/// Stores a fight's frames as they come, in memory reserved up front.
pub struct HuddleRecorder;
handle!(HuddleRecorder, Recorder, 10, "recorder");

/// One recorded fight. It is immutable.
pub struct HuddleTrace;
handle!(HuddleTrace, Trace, 11, "trace");

/// The size of a recording.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleRecordingInfo {
    /// The frames stored.
    pub frame_count: u64,
    /// The bytes held.
    pub memory: u64,
}

/// A recorder with room for `frame_count` frames.
///
/// Free `recorder` with `huddle_recorder_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_recorder_new(
    roster: *const HuddleRoster,
    frame_count: u32,
    recorder: *mut *mut HuddleRecorder,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        output(recorder, "recorder")?.put_handle(Recorder::new(&*read(roster, "roster")?, frame_count as usize)?)
    })
}

/// Frees a recorder.
///
/// Needs `recorder` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_recorder_free(recorder: *mut HuddleRecorder, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(recorder, "recorder"))
}

/// Stores the frame of the next step. A full recorder gives `HUDDLE_ERROR_LIMIT`, and keeps what it has.
///
/// Needs `recorder` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_recorder_record(
    recorder: *mut HuddleRecorder,
    frame: *const HuddleFrame,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || Ok(write(recorder, "recorder")?.record(&*read(frame, "frame")?)?))
}

/// How much a recorder holds.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_recorder_info(
    recorder: *const HuddleRecorder,
    info: *mut HuddleRecordingInfo,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let recorder = read(recorder, "recorder")?;
        output(info, "info")?
            .put(HuddleRecordingInfo { frame_count: recorder.frame_count() as u64, memory: recorder.memory() as u64 })
    })
}

/// Makes a trace of what is stored, and empties the recorder for the next fight.
///
/// Free `trace` with `huddle_trace_free`. Needs `recorder` to itself. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_recorder_finish(
    recorder: *mut HuddleRecorder,
    trace: *mut *mut HuddleTrace,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let trace = output(trace, "trace")?;
        let mut recorder = write(recorder, "recorder")?;
        let (made, spare) = recorder.prepare()?;
        trace.put_handle_after(made, |made| {
            recorder.hand_over(made, spare);
            Ok(())
        })
    })
}

/// Frees a trace.
///
/// Needs `trace` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_trace_free(trace: *mut HuddleTrace, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(trace, "trace"))
}

/// How much a trace holds.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_trace_info(
    trace: *const HuddleTrace,
    info: *mut HuddleRecordingInfo,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let trace = read(trace, "trace")?;
        output(info, "info")?
            .put(HuddleRecordingInfo { frame_count: trace.frame_count() as u64, memory: trace.memory() as u64 })
    })
}

/// The roster that a trace was recorded with.
///
/// Free `roster` with `huddle_roster_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_trace_roster(
    trace: *const HuddleTrace,
    roster: *mut *mut HuddleRoster,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(roster, "roster")?.put_handle(read(trace, "trace")?.roster().clone()))
}

/// Copies the frame of one step into `frame`.
///
/// Needs `frame` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_trace_read(
    trace: *const HuddleTrace,
    step: u32,
    frame: *mut HuddleFrame,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || Ok(read(trace, "trace")?.read(step as usize, &mut *write(frame, "frame")?)?))
}

/// Whether two traces have the same agents and frames: 1 or 0.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_trace_equals(
    trace: *const HuddleTrace,
    other: *const HuddleTrace,
    equal: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(equal, "equal")?.put((*read(trace, "trace")? == *read(other, "other")?).into()))
}
