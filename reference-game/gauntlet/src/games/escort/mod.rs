//! An escort. Four guards must bring a merchant through a ravine and three ambushes, and one of the four will turn.

mod brains;
mod integration;
mod players;
mod ravine;
mod rules;
#[cfg(test)]
mod tests;

pub use integration::Escort;
