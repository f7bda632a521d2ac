//! The vocabulary of hints, played in one small game.

mod changing_fights;
mod checks;
mod deciding;
mod files;
mod game;
mod instructions;
mod manual;
