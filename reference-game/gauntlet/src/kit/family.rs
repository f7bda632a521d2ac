//! The split of every game's brains into those for tuning and those for testing.

use super::{Dice, Stream, mix};

/// Two sets of brain seeds that have none in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Family {
    /// For work on the library.
    Tuning,
    /// Only for figures that are published.
    Test,
}

impl Family {
    /// The family's brain of this number. Tuning seeds are even, and test seeds odd.
    pub fn brain(self, number: u64) -> BrainSeed {
        // 32 bits are short to print, and exact in every reader of JSON.
        BrainSeed(mix(&[number]) >> 33 << 1 | self as u64)
    }
}

/// Names one brain of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct BrainSeed(pub u64);

impl BrainSeed {
    /// The dice that choose the brain's structure and numbers.
    pub fn dice(self) -> Dice {
        Dice::new(self.0, Stream::Design)
    }
}
