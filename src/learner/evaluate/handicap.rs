//! The party's handicap in the search's games.
//!
//! A real enemy moves for a reason. Where the model cannot tell what that is, its enemies wander, and are easier to
//! beat than the real ones. A search would then settle for a plan that only just beats them. So the party hesitates,
//! the more the less is explained, and needs a plan that wins with something to spare.

use crate::opponent::OpponentModel;
use crate::portable::{Dice, derive_seed};
use crate::world::{Order, Roster, Side};

/// The share of the time that is lost for each share of the enemies' orders that are unexplained moves, and the most.
const FOR_UNEXPLAINED_MOVES: f32 = 2.0;
const MOST: f32 = 0.3;

/// How long one hesitation lasts.
const SECONDS: f32 = 0.5;

#[derive(Clone, Copy, Default)]
pub(in crate::learner) struct Handicap {
    /// The share of the time in which a party member does nothing but move.
    share: f32,
    seed: u64,
}

impl Handicap {
    pub fn against(model: &OpponentModel, seed: u64) -> Self {
        let unexplained = model.coverage().map_or(0.0, |coverage| coverage.unexplained_moves);
        Self { share: (FOR_UNEXPLAINED_MOVES * unexplained).min(MOST), seed }
    }

    #[inline]
    pub fn is_none(self) -> bool {
        self.share == 0.0
    }

    /// Withholds the orders of those who hesitate at this step.
    pub fn apply(self, roster: &Roster, step: u32, orders: &mut [Option<Order>]) {
        let schema = roster.schema();
        let spell = step / ((SECONDS / schema.step_seconds()) as u32).max(1);
        let mut dice = Dice::new(derive_seed(self.seed, spell.into()));
        for (slot, order) in roster.slots().iter().zip(orders) {
            if slot.side == Side::Party && dice.chance(self.share) {
                order.take_if(|order| !schema.is_move(order.action));
            }
        }
    }
}
