//! Turn-based tactics. Four soldiers must clear a yard of five aliens, by cover and hit chances, one unit at a time.

mod brains;
mod integration;
mod map;
mod players;
mod rules;
mod shelter;
#[cfg(test)]
mod tests;

pub use integration::Tactics;
