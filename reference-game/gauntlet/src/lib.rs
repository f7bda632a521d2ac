//! Measures Huddle in games of many genres, through its public API.
//!
//! Each of the [`games`] implements [`Game`], with the help of the [`kit`]. A [`Run`] takes one game and one of its
//! brains through the loop that a player goes through.

mod game;
pub mod games;
pub mod kit;
mod method;
mod play;
mod readable;
mod run;

pub use game::{Game, Player, Scenery};
pub use method::{Method, Part, Search};
pub use play::{AnyGame, Party, Played};
pub use run::{Column, Figures, REAL_FIGHTS, Run};
