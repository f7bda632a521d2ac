//! The statistics: trees, weights and formulas from examples. Without dice each gives its likeliest answer, and with
//! them one of the answers that the examples allow.

mod choices;
mod formulas;
mod linear;
mod sample;
mod trees;

pub(super) use choices::{Choice, Choices};
pub(super) use formulas::{Aimed, FormulaSearch, log_chance};
pub(super) use sample::Sample;
pub(super) use trees::{Example, SignalTable};
