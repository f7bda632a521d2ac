//! The games, and their names on the command line.

mod dungeon;
mod escort;
mod football;
mod heist;
mod raid;
pub mod skirmish;
mod tactics;

use crate::{AnyGame, Game};

/// A game under its name.
pub struct Entry {
    pub name: &'static str,
    /// Whether it is another way to report a game of the study, and is played only when asked for.
    pub is_variant: bool,
    pub game: Box<dyn AnyGame>,
}

impl Entry {
    pub fn game(name: &'static str, game: impl Game) -> Self {
        Self { name, is_variant: false, game: Box::new(game) }
    }

    pub fn variant(name: &'static str, game: impl Game) -> Self {
        Self { name, is_variant: true, game: Box::new(game) }
    }
}

/// Every game and variant, in the order of the study's table.
pub fn all() -> Vec<Entry> {
    vec![
        Entry::game("minions", dungeon::Dungeon::minions()),
        Entry::game("boss", dungeon::Dungeon::boss()),
        Entry::game("raid", raid::Raid),
        Entry::game("tactics", tactics::Tactics),
        Entry::game("skirmish", skirmish::Skirmish::new(12, skirmish::Reporting::Orders)),
        Entry::variant("skirmish-moves", skirmish::Skirmish::new(12, skirmish::Reporting::Moves)),
        Entry::game("heist", heist::Heist),
        Entry::game("football", football::Football { ticks_per_step: 1 }),
        Entry::variant("football-15", football::Football { ticks_per_step: 4 }),
        Entry::game("escort", escort::Escort),
    ]
}
