//! Saving and loading, by name, so that a save outlives patches to the game. `docs/saves.md`
//! describes both forms.

mod codes;
mod huddle;
mod json;
mod learner;
mod loader;
mod losses;
mod names;
mod options;
mod pilot;
mod strategy;
mod trace;
mod view;
mod wire;

pub use losses::{Loaded, OnMissing};
