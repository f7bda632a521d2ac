//! A heist. A thief and a lookout must bring a jewel out of a museum, past three guards.

mod brains;
mod integration;
mod map;
mod players;
mod rules;
#[cfg(test)]
mod tests;

pub use integration::Heist;
