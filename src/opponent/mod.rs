//! Enemies modelled from what the player has seen.

mod comparison;
mod coverage;
mod default;
mod explain;
mod interface;
mod observed;
mod paper;
mod reader;

use std::sync::Arc;

pub use comparison::{Comparison, Surprise};
pub(crate) use interface::{Fight, ModelBuilder, Novelty, Opponents};

use crate::error::Result;
use crate::sap::Action;
use crate::view::{Sighting, Trace, View};
use crate::world::Roster;

/// How many theories a model has. The first is the likeliest, and throws no dice.
pub(crate) const THEORIES: usize = SEARCH_THEORIES + REPORT_THEORIES;

/// The search meets the first so many. With few of them, it would learn the quirks of each.
pub(crate) const SEARCH_THEORIES: usize = 48;

/// The rest are kept for the report, so that it is made against enemies that the search never met.
pub(crate) const REPORT_THEORIES: usize = 16;

/// How enemies are modelled. With every part off, as in [`paper`](Self::paper), it is the paper's model. Otherwise it
/// is the default model less the parts that are off, which is for measuring what each is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(test, derive(serde::Serialize, serde::Deserialize))]
pub struct ModelOptions {
    /// In the paper's model: when the nearest observed SAP is illegal, the nearest legal one fires. Otherwise the
    /// enemy idles. The default model always goes on to something legal.
    pub nearest_legal: bool,
    /// Only the steps at which an enemy was ready count as its decisions. Otherwise every step does, with the
    /// action then under way.
    pub decision_points: bool,
    /// An enemy has clocks and cooldowns, and remembers what it did last. Otherwise it goes by the frame alone.
    pub context: bool,
    /// A class is modelled together, by all that its agents can see, unless it has a
    /// [model similarity](crate::RosterBuilder::model_similarity). Otherwise each enemy is modelled alone, by the
    /// terms of its own similarity.
    pub self_centred: bool,
    /// Whom an enemy picks is learned from how the candidates look and what they have done. Otherwise only a
    /// liking for certain slots is learned.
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

/// Two observations of one situation with different actions. The paper's model follows the later. The default model
/// takes both as throws of the enemy's dice. Either follows the one that the player picks with [`View::prefer`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Conflict {
    /// The latest observation of that situation, or the one that the player prefers.
    pub kept: Sighting,
    /// Its action.
    pub kept_action: Action,
    /// The other one.
    pub dropped: Sighting,
    /// Its action.
    pub dropped_action: Action,
}

/// What has been learned of every agent that the roster leaves to the model. It never takes an action that was not
/// seen. It is immutable, and a clone shares it.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// let huddle = huddle_after_losing()?;
/// let model = OpponentModel::new(&huddle.view, ModelOptions::default())?;
/// let (_, new_fight) = fight(&huddle.hints, 40)?;
/// let comparison = model.compare(&new_fight)?;
/// assert!(comparison.surprises.len() < comparison.decisions / 2);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
pub struct OpponentModel {
    roster: Roster,
    model: Arc<dyn interface::Model>,
    /// How it plays in a pilot.
    fight: Fight,
    /// By its index in the view that was modelled: each trace that a conflict names.
    conflicting_traces: Arc<[Option<Trace>]>,
}

impl OpponentModel {
    /// Builds the model in one call. A [`Learner`](crate::Learner) builds its own, in slices.
    ///
    /// # Errors
    /// The schema's features do not form a similarity within the [`limits`](crate::limits), or memory ran out.
    pub fn new(view: &View, options: ModelOptions) -> Result<Self> {
        let mut builder = ModelBuilder::new(view.roster(), view, options)?;
        loop {
            if let Some(model) = builder.advance()? {
                return Ok(model);
            }
        }
    }

    /// The roster.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// How many observed decisions it was learned from. The paper's model counts each situation once.
    pub fn observed_saps(&self) -> usize {
        self.model.observed_saps()
    }

    /// The first 256 conflicts between observations. They count traces as the view did when it was modelled.
    pub fn conflicts(&self) -> &[Conflict] {
        self.model.conflicts()
    }

    /// The [conflicts](Self::conflicts) for a view that may have given back traces since, ready for
    /// [`View::prefer`]. One is left out if the view lacks either of its traces.
    pub fn conflicts_in(&self, view: &View) -> Vec<Conflict> {
        // A view loses only its oldest traces, so none has moved to a later place.
        let place_now = |(place, trace): (usize, &Option<Trace>)| {
            let trace = trace.as_ref()?;
            view.traces().iter().take(place + 1).rposition(|held| held == trace)
        };
        let places: Vec<_> = self.conflicting_traces.iter().enumerate().map(place_now).collect();
        let moved = |sighting: Sighting| Some(Sighting { trace: places[sighting.trace]?, ..sighting });
        let conflicts = self.conflicts().iter();
        conflicts
            .filter_map(|old| Some(Conflict { kept: moved(old.kept)?, dropped: moved(old.dropped)?, ..*old }))
            .collect()
    }

    /// The same model, which a pilot then plays as in this fight.
    pub(crate) fn playing(&self, fight: Fight) -> Self {
        Self { fight, ..self.clone() }
    }

    pub(crate) fn coverage(&self) -> Option<&coverage::Coverage> {
        self.model.coverage()
    }

    /// The bytes held.
    pub fn memory(&self) -> usize {
        self.model.memory()
    }
}
