//! The dungeon as a host of the huddle library, through its public API alone.

mod campaign;
mod encounter;
mod rehearsal;

pub use campaign::{Campaign, Enemy, RealFight};
pub use encounter::{Encounter, Features};
pub use rehearsal::Rehearsal;
