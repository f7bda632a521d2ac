//! The dungeon in a window, with the coach's drawing board.
//!
//! [`game`] is everything that a host's own editor needs, on the library's public API alone, and
//! knows nothing of windows. [`App`] draws it with egui.

pub mod game;
mod ui;

pub use ui::{App, DESIGN_SIZE};
