//! Measures Huddle in games of many genres, through its public API.
//!
//! Each of the [`games`] implements [`Game`], with the help of the [`kit`].

mod game;
pub mod games;
pub mod kit;
mod play;

pub use game::{Game, Player, Scenery};
pub use play::{AnyGame, Party, RealFight};
