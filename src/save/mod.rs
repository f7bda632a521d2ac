//! Saving and loading, by name, so that a save outlives patches to the game. `docs/saves.md`
//! describes both forms, and [`record`] how the binary one is defined and extended.

mod changes;
mod codes;
mod frames;
mod goal;
mod huddle;
mod json;
mod learner;
mod loader;
mod manner;
mod matcher;
mod names;
mod options;
mod patch;
mod pilot;
mod ranges;
mod record;
mod strategy;
mod trace;
mod view;
mod vocabulary;
mod wire;

pub use json::GameDescription;
pub use matcher::{Loaded, OnMissing};
