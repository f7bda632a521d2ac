//! A real-time battle between two armies: footmen and archers against raiders and slingers.

mod brains;
mod integration;
mod players;
mod rules;
#[cfg(test)]
mod tests;

pub use integration::{Reporting, Skirmish};
