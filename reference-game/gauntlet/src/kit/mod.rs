//! What the games' rules and brains share. Nothing here knows the library.

mod checksum;
mod dice;
mod family;
mod vector;

pub use checksum::Checksum;
pub use dice::{Dice, Stream, mix};
pub use family::{BrainSeed, Family};
pub use vector::{Vec2, Vec3};

/// How a fight ended for the party.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
}

/// The first of the items with the least cost.
pub fn least<T: Copy>(items: impl IntoIterator<Item = T>, mut cost: impl FnMut(T) -> f32) -> Option<T> {
    let costed = items.into_iter().map(|item| (item, cost(item)));
    costed.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(item, _)| item)
}
