//! Saves come back exactly, outlive patches, and cannot hurt.

mod damage;
mod game;
mod golden;
mod json;
mod meaning;
mod memory;
mod old_learners;
mod patches;
mod proportion;
mod release_2;
mod renames;
mod resuming;
mod samples;
mod uses;
