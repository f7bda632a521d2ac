//! Randomness, drawn so that 32-bit and 64-bit targets agree.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// From 0 up to but not including `count`, or 0 if that is 0.
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.random::<u32>()) * count as u64) >> 32) as usize
    }

    /// From 0 up to but not including 1.
    pub fn fraction(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, min: f32, max: f32) -> f32 {
        (min + (max - min) * self.fraction()).min(max)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.fraction() < probability
    }

    /// About normally distributed, with a mean of 0 and a standard deviation of 1.
    pub fn normal(&mut self) -> f32 {
        2.0 * (self.fraction() + self.fraction() + self.fraction() - 1.5)
    }

    /// The time that `count` events take, if they come at random at a rate of 1.
    pub fn gamma(&mut self, count: u32) -> f32 {
        if count > 16 {
            return count as f32 + (count as f32).sqrt() * self.normal();
        }
        (0..count).map(|_| 1e-6 - super::ln(1.0 - self.fraction())).sum()
    }

    pub fn pick<T>(&mut self, mut items: impl Iterator<Item = T> + Clone) -> Option<T> {
        items.nth(self.below(items.clone().count()))
    }
}
