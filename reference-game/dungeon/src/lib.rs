//! Huddle's reference game: a warrior, a priest and a mage against four minions or a boss.
//!
//! A [`Scenario`] is read from a file. A [`Fight`] is its mechanics, and shows only what a player
//! could see. [`Enemies`] is the real enemy logic, which watches a fight from outside; a
//! [`RealGame`] joins the two. The [`players`] are scripted parties, and [`coach`] connects it
//! all to the huddle library.
//!
//! ```
//! use dungeon::{Outcome, RealGame, Scenario, players::Competent};
//!
//! let mut game = RealGame::new(&Scenario::boss(), 1);
//! assert_eq!(game.play(&mut Competent::default()), Outcome::Won);
//! ```

mod arena;
pub mod coach;
mod dice;
mod enemies;
mod fight;
pub mod files;
mod game;
mod order;
pub mod players;
mod rules;
mod scenario;

pub use arena::{Arena, Obstacle, ObstacleKind, Point};
pub use enemies::{Enemies, TargetRule};
pub use fight::{Area, Cast, Colour, Colours, Event, Fight, Outcome, State};
pub use game::RealGame;
pub use order::{Action, ActionSet, MAX_UNITS, Order, Orders, UnitId, UnitSet};
pub use rules::{Ability, Class, Rules, Side, TICKS_PER_SECOND, UnitRules};
pub use scenario::{Scenario, ScenarioError, UnitWeights, Weights};
