//! Enemies modelled from what the player has seen.

mod comparison;
mod default;
mod explain;
mod interface;
mod observed;
mod paper;
mod reader;

use std::sync::Arc;

pub use comparison::{Comparison, Surprise};
pub(crate) use interface::{Fight, ModelBuilder, Opponents};

use crate::error::Result;
use crate::sap::Action;
use crate::view::{Sighting, View};
use crate::world::Roster;

/// How many accounts of whom a class targets a model keeps. They differ where the view leaves it
/// open. The learner plays against each in turn, and everything else uses the first.
pub(crate) const THEORIES: usize = 8;

/// Hesitation of this many steps or more counts as the same.
const PATIENCE: u32 = 16;

/// A situation is unfamiliar when the nearest observed one is farther than this share of the
/// similarity's total weight.
const FAMILIAR: f32 = 0.1;

/// How enemies are modelled. Every part is off in [`paper`](Self::paper), and all but the first are on by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(test, derive(serde::Serialize, serde::Deserialize))]
pub struct ModelOptions {
    /// When the nearest observed SAP is illegal, the nearest legal one fires. Otherwise the enemy
    /// idles. With `context` it matters mostly where the view never showed the same kinds legal.
    pub nearest_legal: bool,
    /// Only the steps at which an enemy was ready to decide become SAPs. Otherwise every step
    /// does, with the action then under way.
    pub decision_points: bool,
    /// Situations also hold which action kinds are legal, whether hostilities have begun, and how
    /// long the enemy has hesitated. These never leave the model.
    pub context: bool,
    /// An enemy without a [model similarity](crate::RosterBuilder::model_similarity) compares its
    /// own state and its target's, the dead read as nobody, and a class pools its observations
    /// where that predicts better. Otherwise each enemy uses its own similarity and observations.
    pub self_centred: bool,
    /// Whom an enemy targets is learned as a rule or a ranking. Otherwise an observed SAP keeps
    /// the slot that it was aimed at.
    pub learned_targets: bool,
}

impl ModelOptions {
    /// The paper's model.
    pub const fn paper() -> Self {
        Self {
            nearest_legal: false,
            decision_points: false,
            context: false,
            self_centred: false,
            learned_targets: false,
        }
    }

    /// No switch names a model, so that the paper's stays within reach of any program or save that had it.
    fn is_paper(self) -> bool {
        Self { nearest_legal: false, ..self } == Self::paper()
    }
}

impl Default for ModelOptions {
    fn default() -> Self {
        Self { nearest_legal: false, decision_points: true, context: true, self_centred: true, learned_targets: true }
    }
}

/// Two observations of one situation with different actions. Settle one the other way with
/// [`View::prefer`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Conflict {
    /// The observation that the model follows.
    pub kept: Sighting,
    /// Its action.
    pub kept_action: Action,
    /// The observation that it set aside.
    pub dropped: Sighting,
    /// Its action.
    pub dropped_action: Action,
}

/// Observed SAPs for every agent that the roster leaves to the model. It never takes an action
/// that was not seen. It is immutable, and a clone shares it.
#[derive(Clone, Debug)]
pub struct OpponentModel {
    roster: Roster,
    model: Arc<dyn interface::Model>,
}

impl OpponentModel {
    /// Builds the model in one call. A [`Learner`](crate::Learner) builds its own, in slices.
    ///
    /// # Errors
    /// The schema's features do not form a similarity within the [`limits`](crate::limits).
    pub fn new(view: &View, options: ModelOptions) -> Result<Self> {
        let mut builder = ModelBuilder::new(view.roster(), view, options)?;
        loop {
            if let Some(model) = builder.advance() {
                return Ok(model);
            }
        }
    }

    /// The roster.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// How many distinct observed SAPs it holds.
    pub fn observed_saps(&self) -> usize {
        self.model.observed_saps()
    }

    /// The first 256 conflicts between observations.
    pub fn conflicts(&self) -> &[Conflict] {
        self.model.conflicts()
    }

    /// The bytes held.
    pub fn memory(&self) -> usize {
        self.model.memory()
    }
}
