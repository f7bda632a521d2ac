//! Randomness, hashing and sorting that give the same result on every platform.

mod dice;
mod hash;
mod sort;

pub(crate) use dice::Dice;
pub(crate) use hash::{Fnv, derive_seed};
pub(crate) use sort::sort_short;
