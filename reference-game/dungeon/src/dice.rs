//! Seeded chance, the same on every CPU.

use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Keeps the users of one seed from rolling the same numbers.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Mechanics,
    Enemies,
    Player,
}

#[derive(Clone, Debug)]
pub(crate) struct Dice(Xoshiro128PlusPlus);

impl Dice {
    pub(crate) fn new(seed: u64, stream: Stream) -> Self {
        Self(Xoshiro128PlusPlus::seed_from_u64(seed ^ ((stream as u64) << 61)))
    }

    /// From `low` to `high`, both included.
    pub(crate) fn between(&mut self, low: u32, high: u32) -> u32 {
        low + ((u64::from(self.0.next_u32()) * u64::from(high - low + 1)) >> 32) as u32
    }

    /// From `-reach` to `reach`.
    pub(crate) fn spread(&mut self, reach: f32) -> f32 {
        ((self.0.next_u32() >> 8) as f32 / (1 << 23) as f32 - 1.0) * reach
    }

    pub(crate) fn chance(&mut self, percent: u32) -> bool {
        self.between(0, 99) < percent
    }

    pub(crate) fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        let last = items.clone().count().checked_sub(1)?;
        items.nth(self.between(0, last as u32) as usize)
    }
}
