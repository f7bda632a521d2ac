//! The real game: the mechanics and the real enemies together.

use crate::players::Player;
use crate::{Enemies, Fight, MAX_UNITS, Orders, Outcome, Scenario};

/// A fight against the real enemy logic. A copy is a save point.
#[derive(Clone, Debug)]
pub struct RealGame {
    fight: Fight,
    enemies: Enemies,
}

impl RealGame {
    /// A game at its start.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        Self { fight: Fight::new(scenario, seed), enemies: Enemies::new(scenario, seed) }
    }

    /// Starts again.
    pub fn reset(&mut self, seed: u64) {
        self.fight.reset(seed);
        self.enemies.reset(seed);
    }

    /// Changes the luck from here on, and nothing else.
    pub fn reseed(&mut self, seed: u64) {
        self.fight.reseed(seed);
        self.enemies.reseed(seed);
    }

    /// What is on screen.
    #[inline]
    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    /// Advances one tick with the party's orders. Orders for enemies are ignored.
    pub fn step(&mut self, party: &Orders) {
        let mut orders = *party;
        self.enemies.orders(&self.fight, &mut orders);
        self.fight.step(&orders);
        self.enemies.watch(&self.fight);
    }

    /// Advances one tick with a player's orders.
    pub fn step_with(&mut self, player: &mut (impl Player + ?Sized)) {
        let mut orders = [None; MAX_UNITS];
        player.orders(&self.fight, &mut orders);
        self.step(&orders);
    }

    /// Plays until the result is certain.
    pub fn play(&mut self, player: &mut (impl Player + ?Sized)) -> Outcome {
        loop {
            if let Some(outcome) = self.fight.outcome() {
                return outcome;
            }
            self.step_with(player);
        }
    }
}
