//! What the gauntlet asks of a game.

use huddle::{AgentId, Controller, Frame, Goal, Knowledge, Result, Roster, Strategy};

use crate::kit::{BrainSeed, Checksum, Outcome, Vec2};

/// One game: its rules, its enemies' brains, two scripted players, and its integration with the library.
///
/// The value holds only settings, such as the step rate of a variant. Every slice of orders has one entry for each
/// slot of the roster, and is all `None` at the start of a step. One step of a real fight goes:
///
/// 1. [`observe`](Self::observe) fills in a frame;
/// 2. a [`Player`] gives the party's orders, or a pilot does through [`translate`](Self::translate);
/// 3. [`think`](Self::think) gives the enemies' orders;
/// 4. [`step`](Self::step) carries them all out.
///
/// In the huddle's simulation there is no brain, and the modelled enemies' orders come through `translate` too.
///
/// Rules and brains use only `+ - * /`, `sqrt` and exact operations such as `abs`, `min` and `floor`, so that a fight
/// is the same on every platform.
pub trait Game: Send + Sync + Sized + 'static {
    /// The mechanics' state. It decides nothing, and holds nothing of a brain.
    type Fight;
    /// What the rules let one unit be told.
    type Order: Copy;
    /// The real logic of all the enemies, with its timers, dice and memory.
    type Brain;

    // The rules.

    /// The seconds of game time in one step.
    fn step_seconds(&self) -> f32;

    /// The steps after which a fight that has no outcome is lost.
    fn step_limit(&self) -> u32;

    /// A fight at its start, with all its luck drawn from `seed`.
    fn start(&self, seed: u64) -> Self::Fight;

    /// Advances one step. It must bear any order for any unit, and refuse those that the rules forbid.
    fn step(&self, fight: &mut Self::Fight, orders: &[Option<Self::Order>]);

    /// The result by the game's own rules, once it is certain. The library's goal has no say in it.
    fn outcome(&self, fight: &Self::Fight) -> Option<Outcome>;

    /// Whether play has stopped. Only a game that plays on after its result is certain needs its own.
    fn is_over(&self, fight: &Self::Fight) -> bool {
        self.outcome(fight).is_some()
    }

    /// Adds the fight's own state (places, health, timers) to the checksum that freezes the game.
    fn checksum(&self, fight: &Self::Fight, checksum: &mut Checksum);

    // The enemies.

    /// A brain at the start of a fight. Its structure and numbers come from `brain` alone, and its luck from `seed`.
    fn brain(&self, brain: BrainSeed, seed: u64) -> Self::Brain;

    /// Writes the enemies' orders, and leaves the party's alone. It is called once before every step.
    fn think(&self, brain: &mut Self::Brain, fight: &Self::Fight, orders: &mut [Option<Self::Order>]);

    // The players.

    /// A beginner, whose failed attempts are the first traces. It plays differently for each seed.
    fn clumsy(&self, seed: u64) -> Player<Self>;

    /// A good player.
    fn script(&self) -> Player<Self>;

    // The integration.

    /// The roster, with `enemies` as the controller of every unit that a brain commands. The replay draws each agent
    /// at the schema's first position feature.
    fn roster(&self, enemies: Controller) -> Result<Roster>;

    /// What the player asks the huddle for.
    fn goal(&self) -> Goal;

    /// The 3 to 8 hints that a player would think of after watching the clumsy attempts.
    fn hints(&self, roster: &Roster) -> Result<Strategy>;

    /// Fills in a cleared frame with what a player could see. The harness calls `set_over`.
    fn observe(&self, fight: &Self::Fight, frame: &mut Frame);

    /// One of the library's orders, for a party member or a modelled enemy, as the game's own.
    fn translate(&self, fight: &Self::Fight, agent: AgentId, order: huddle::Order) -> Option<Self::Order>;

    /// Takes the enemies that are not `known` out of a simulated fight that has just started.
    fn keep_out(&self, fight: &mut Self::Fight, known: &Knowledge);

    /// What the replay draws under the agents.
    fn scenery(&self) -> Vec<Scenery> {
        Vec::new()
    }
}

/// Looks at a `T`, and writes the party's orders.
type Decide<T, Order> = Box<dyn FnMut(&T, &mut [Option<Order>])>;

/// A scripted party.
pub enum Player<G: Game> {
    /// Sees only frames, as a strategy does. It may also know the map and the rules.
    OfFrames(Decide<Frame, G::Order>),
    /// Sees the fight. This is for the dungeon, whose fight shows only what is on screen.
    OfFight(Decide<G::Fight, G::Order>),
}

impl<G: Game> Player<G> {
    /// A player who is given each frame once, and writes the party's orders.
    pub fn new(decide: impl FnMut(&Frame, &mut [Option<G::Order>]) + 'static) -> Self {
        Self::OfFrames(Box::new(decide))
    }
}

/// A fixed thing on the ground, seen from above. In a 3D game, which has y up, its coordinates are x and z.
#[derive(Clone, Copy, Debug)]
pub enum Scenery {
    /// A wall, a crate or another box between two corners.
    Block { low: Vec2, high: Vec2 },
    /// A round place that matters, such as an exit.
    Zone { name: &'static str, centre: Vec2, radius: f32 },
    /// A road or a marking.
    Line { from: Vec2, to: Vec2 },
}
