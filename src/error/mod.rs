//! The one error type.

mod memory;

use std::fmt;

#[cfg(feature = "host-allocator")]
pub(crate) use memory::WAS_REFUSED;
pub(crate) use memory::{SENTENCE_BYTES, bytes_of, check_granted, check_room, make_room, reserve, with_room};

/// What went wrong, for a program to act on. [`Error`]'s message says it for a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument makes no sense: an id out of range, a NaN, a name used twice.
    Invalid,
    /// Two things that must belong to one schema or roster do not.
    Mismatch,
    /// A capacity is used up, one of the [`limits`](crate::limits) is passed, or memory ran out.
    Limit,
    /// The host's simulation failed, or filled in a frame that cannot be used.
    Host,
    /// Bytes or text are not a save that this version can read.
    Format,
    /// A save or a strategy names something that the game does not have.
    Missing,
}

/// An error whose message names the cause. The call that returned it changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: Box<str>,
}

/// The result of a call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// An error for a [`Simulation`](crate::Simulation) to return.
    pub fn host(message: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Host, message)
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    #[cold]
    pub(crate) fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string().into() }
    }

    /// Puts the place in front of the cause.
    pub(crate) fn at(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format_args!("{place}: {}", self.message))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns an error of the given kind unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $kind:ident, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::error::error!($kind, $($message)+));
        }
    };
}

macro_rules! error {
    ($kind:ident, $($message:tt)+) => {
        $crate::error::Error::new($crate::error::ErrorKind::$kind, format_args!($($message)+))
    };
}

pub(crate) use {ensure, error};
