//! The C ABI. It converts and guards, and holds no logic of the method.
//!
//! `include/huddle.h` is generated from these files, so their doc comments are written for C.

// An exported function is unsafe for one reason: its pointers must be as the header says. It only
// hands them to the helpers of `pointer` and `handle`, whose blocks each give their own reason.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn)]

mod allocator;
mod batch;
mod boundary;
mod decision;
mod description;
mod flat;
mod frame;
mod goal;
mod handle;
mod hints;
mod huddle;
mod lane;
mod learner;
mod model;
mod options;
mod pilot;
mod pointer;
mod report;
mod roster;
mod sap;
mod save;
mod schema;
mod schema_builder;
mod similarity;
mod simulation;
mod strategy;
mod trace;
mod values;
mod view;
mod words;

/// What every file of exported functions needs.
mod prelude {
    pub use std::ffi::c_char;

    pub use super::boundary::*;
    pub(crate) use super::handle::*;
    pub use super::pointer::*;
    pub use super::values::*;
}
