//! A set play in small-sided football: three attackers have six seconds to beat three defenders and a keeper.

mod brains;
mod geometry;
mod integration;
mod players;
mod rules;
#[cfg(test)]
mod tests;

pub use integration::Football;
