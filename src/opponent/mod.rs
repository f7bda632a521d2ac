//! Enemies modelled from what the player has seen.

mod builder;
mod chain;
mod comparison;
mod fit;
mod habits;
mod mind;
mod observations;
mod ranking;
mod sampler;

use std::sync::Arc;

pub(crate) use builder::ModelBuilder;
pub use comparison::{Comparison, Surprise};
pub(crate) use mind::Opponents;

use crate::error::Result;
use crate::sap::Action;
use crate::view::{Sighting, View};
use crate::world::Roster;

/// How many accounts of whom a class targets a model keeps. They differ where the view leaves it
/// open. The learner plays against each in turn, and everything else uses the first.
pub(crate) const THEORIES: usize = 8;

/// How the modelled enemies are to play one fight.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fight {
    /// Which of the [`THEORIES`] they follow.
    pub theory: usize,
    /// Whether their [`Familiarity`] is wanted, which takes more work.
    pub counts_unfamiliar: bool,
}

/// The modelled enemies' decisions in one fight, and those of them that were far from anything seen.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Familiarity {
    pub decisions: u32,
    pub unfamiliar: u32,
}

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
pub struct OpponentModel(Arc<Model>);

#[derive(Debug)]
struct Model {
    roster: Roster,
    options: ModelOptions,
    /// One for each class and similarity.
    outlooks: Vec<mind::Outlook>,
    minds: Vec<mind::Mind>,
    /// By agent. An agent with no mind idles.
    mind_of: Vec<Option<usize>>,
    conflicts: Vec<Conflict>,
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
        &self.0.roster
    }

    /// How many distinct observed SAPs it holds.
    pub fn observed_saps(&self) -> usize {
        self.0.minds.iter().map(|mind| mind.actions.len()).sum()
    }

    /// The first 256 conflicts between observations.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.0.conflicts
    }

    /// The bytes held.
    pub fn memory(&self) -> usize {
        self.0.minds.iter().map(mind::Mind::memory).sum()
    }
}
