//! The dungeon in a window or a browser, with the coach's drawing board.
//!
//! [`game`] is everything that a host's own editor needs, on the library's public API alone, and
//! knows nothing of windows. [`App`] draws it with egui.

#[cfg(target_arch = "wasm32")]
mod browser;
pub mod game;
mod ui;

pub use ui::{App, DESIGN_SIZE};
