//! Statuses, messages, and the one place where a panic stops.

use std::any::Any;
use std::ffi::c_char;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::error::{Error, ErrorKind};

/// The ABI that this header describes. It rises only when old programs would break.
pub const HUDDLE_ABI_VERSION: u32 = 1;
/// The bytes of a message, with its NUL.
pub const HUDDLE_MESSAGE_BYTES: usize = 512;

/// How a call went: `HUDDLE_OK`, or one of `HUDDLE_ERROR_*`.
pub type HuddleStatus = u32;
/// `HuddleStatus`: the call succeeded.
pub const HUDDLE_OK: HuddleStatus = 0;
/// `HuddleStatus`: an argument makes no sense, such as an id, length, constant, number or text.
pub const HUDDLE_ERROR_INVALID: HuddleStatus = 1;
/// `HuddleStatus`: two handles that must belong to one schema or roster do not.
pub const HUDDLE_ERROR_MISMATCH: HuddleStatus = 2;
/// `HuddleStatus`: a capacity is used up, a limit is passed, or memory ran out.
pub const HUDDLE_ERROR_LIMIT: HuddleStatus = 3;
/// `HuddleStatus`: a callback failed, or a frame is wrongly filled in.
pub const HUDDLE_ERROR_HOST: HuddleStatus = 4;
/// `HuddleStatus`: bytes or text are not a save that this version can read.
pub const HUDDLE_ERROR_FORMAT: HuddleStatus = 5;
/// `HuddleStatus`: a save names something that the game does not have.
pub const HUDDLE_ERROR_MISSING: HuddleStatus = 6;
/// `HuddleStatus`: a pointer that is needed is NULL.
pub const HUDDLE_ERROR_NULL: HuddleStatus = 7;
/// `HuddleStatus`: another call is using a handle, further up the stack or on another thread.
pub const HUDDLE_ERROR_BUSY: HuddleStatus = 8;
/// `HuddleStatus`: this build of the library lacks the feature.
#[cfg_attr(feature = "host-allocator", allow(dead_code))]
pub const HUDDLE_ERROR_UNSUPPORTED: HuddleStatus = 9;
/// `HuddleStatus`: a bug in the library. Free the handles that the call was given.
pub const HUDDLE_ERROR_PANIC: HuddleStatus = 10;

/// The caller's buffer for the cause of a failure. A call that succeeds leaves it alone.
#[repr(C)]
pub struct HuddleError {
    /// UTF-8 that ends in a NUL. A longer message is cut between characters.
    pub message: [c_char; HUDDLE_MESSAGE_BYTES],
}

/// Text for a `message` field.
pub fn encode_message(text: &str) -> [c_char; HUDDLE_MESSAGE_BYTES] {
    let kept = &text.as_bytes()[..text.floor_char_boundary(HUDDLE_MESSAGE_BYTES - 1)];
    std::array::from_fn(|index| kept.get(index).map_or(0, |&byte| byte as c_char))
}

/// Boxed, so that the path without one returns in registers.
pub struct Failure(Box<Cause>);

struct Cause {
    status: HuddleStatus,
    message: String,
}

pub type Outcome<T = ()> = Result<T, Failure>;

impl Failure {
    #[cold]
    pub fn new(status: HuddleStatus, message: impl fmt::Display) -> Self {
        Self(Box::new(Cause { status, message: message.to_string() }))
    }

    pub fn invalid(message: impl fmt::Display) -> Self {
        Self::new(HUDDLE_ERROR_INVALID, message)
    }

    /// Puts the place in front of the cause.
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self::new(self.0.status, format_args!("{place}: {}", self.0.message))
    }

    #[cold]
    fn of_panic(payload: Box<dyn Any + Send>) -> Self {
        let owned = payload.downcast_ref::<String>().map(String::as_str);
        let cause = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Self::new(HUDDLE_ERROR_PANIC, format_args!("the library panicked: {cause}"))
    }

    #[cold]
    unsafe fn report(self, error: *mut HuddleError) -> HuddleStatus {
        let Cause { status, message } = *self.0;
        if !error.is_null() {
            // SAFETY: `error` is the caller's `HuddleError`, which needs no alignment.
            unsafe { error.write(HuddleError { message: encode_message(&message) }) };
        }
        status
    }
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Invalid => HUDDLE_ERROR_INVALID,
            ErrorKind::Mismatch => HUDDLE_ERROR_MISMATCH,
            ErrorKind::Limit => HUDDLE_ERROR_LIMIT,
            ErrorKind::Host => HUDDLE_ERROR_HOST,
            ErrorKind::Format => HUDDLE_ERROR_FORMAT,
            ErrorKind::Missing => HUDDLE_ERROR_MISSING,
        };
        Self::new(status, error)
    }
}

/// Runs the body of an exported function. `error` is null or the caller's buffer.
#[inline(always)]
pub unsafe fn boundary(error: *mut HuddleError, body: impl FnOnce() -> Outcome) -> HuddleStatus {
    // A callback may call the library, and each call answers for its own allocations.
    #[cfg(feature = "host-allocator")]
    let was_refused = crate::error::WAS_REFUSED.replace(false);
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| Err(Failure::of_panic(payload)));
    #[cfg(feature = "host-allocator")]
    crate::error::WAS_REFUSED.set(was_refused);
    match outcome {
        Ok(()) => HUDDLE_OK,
        Err(failure) => failure.report(error),
    }
}

/// The `HUDDLE_ABI_VERSION` that the library was built with. Compare it with the header's.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub extern "C" fn huddle_abi_version() -> u32 {
    HUDDLE_ABI_VERSION
}

/// The library's release, such as "0.2.0". The text is static.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub extern "C" fn huddle_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(body: impl FnOnce() -> Outcome) -> (HuddleStatus, String) {
        let mut error = HuddleError { message: [1; HUDDLE_MESSAGE_BYTES] };
        // SAFETY: `error` is a live buffer, which a failure ends with a NUL.
        unsafe {
            let status = boundary(&mut error, body);
            (status, std::ffi::CStr::from_ptr(error.message.as_ptr()).to_str().unwrap().to_owned())
        }
    }

    #[test]
    fn a_panic_becomes_a_status_with_its_message() {
        let step = std::hint::black_box(7);
        assert_eq!(run(|| panic!("at {step}")), (HUDDLE_ERROR_PANIC, "the library panicked: at 7".to_owned()));
        assert_eq!(run(|| panic!("plain")), (HUDDLE_ERROR_PANIC, "the library panicked: plain".to_owned()));
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        assert_eq!(run(|| Err(Failure::invalid("é".repeat(400)))), (HUDDLE_ERROR_INVALID, "é".repeat(255)));
    }
}
