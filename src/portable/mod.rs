//! Randomness, hashing, logarithms and sorting that give the same result on every platform.

mod dice;
mod hash;
mod math;
mod repeats;
mod sort;

pub(crate) use dice::Dice;
pub(crate) use hash::{Fnv, derive_seed};
pub(crate) use math::{exp, ln};
pub(crate) use repeats::{distinct, first_equals};
pub(crate) use sort::sort_short;
