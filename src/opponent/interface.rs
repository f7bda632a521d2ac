//! What every opponent model implements, and the two handles through which the pilot and the learner use one.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::{Conflict, ModelOptions, OpponentModel, default, paper};
use crate::error::Result;
use crate::view::View;
use crate::world::{AgentId, FrameData, History, Order, Roster};

/// Learns a model from a view.
pub(super) trait Build: Send {
    /// Does one slice of the work, and returns the model when it is whole.
    fn advance(&mut self) -> Option<Arc<dyn Model>>;

    /// Gets as far ahead as rayon's threads can take it, to the result that slices give.
    #[cfg(feature = "parallel")]
    fn hurry(&mut self) {}
}

/// What was learned. It is immutable, and every lane shares it.
pub(super) trait Model: Debug + Send + Sync + RefUnwindSafe {
    fn player(self: Arc<Self>) -> Box<dyn Play>;
    fn observed_saps(&self) -> usize;
    fn conflicts(&self) -> &[Conflict];
    fn memory(&self) -> usize;
}

/// Plays the modelled enemies through one fight after another, without allocating.
pub(super) trait Play: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn start(&mut self, fight: Fight);

    /// The order of a ready agent.
    fn decide(&mut self, state: &FrameData, history: &History, agent: AgentId) -> Option<Order>;

    /// What an agent that gives no order now would do once it had hesitated long enough.
    fn decide_after_waiting(&mut self, state: &FrameData, history: &History, agent: AgentId) -> Option<Order> {
        self.decide(state, history, agent)
    }

    fn familiarity(&self) -> Familiarity;
    fn memory(&self) -> usize;
    fn boxed_clone(&self) -> Box<dyn Play>;
}

/// How the modelled enemies are to play one fight.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fight {
    /// Which of the [`THEORIES`](super::THEORIES) they follow.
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

/// Builds the model that the options ask for, in slices short enough for a frame budget.
pub(crate) struct ModelBuilder {
    roster: Roster,
    builder: Box<dyn Build>,
}

impl ModelBuilder {
    pub fn new(roster: &Roster, view: &View, options: ModelOptions) -> Result<Self> {
        roster.check_same_slots(view.roster(), "the view")?;
        let builder: Box<dyn Build> = if options.is_paper() {
            Box::new(paper::Builder::new(roster, view, options))
        } else {
            Box::new(default::Builder::new(roster, view, options)?)
        };
        Ok(Self { roster: roster.clone(), builder })
    }

    /// Does one slice, and returns the model when it is whole.
    pub fn advance(&mut self) -> Option<OpponentModel> {
        let model = self.builder.advance()?;
        Some(OpponentModel { roster: self.roster.clone(), model })
    }

    /// Gets as far ahead as rayon's threads can take it.
    #[cfg(feature = "parallel")]
    pub fn hurry(&mut self) {
        self.builder.hurry();
    }
}

/// The modelled enemies of one pilot.
#[derive(Debug)]
pub(crate) struct Opponents(pub(super) Box<dyn Play>);

impl Opponents {
    pub fn new(model: &OpponentModel) -> Self {
        Self(model.model.clone().player())
    }

    /// Begins a fight.
    pub fn start(&mut self, fight: Fight) {
        self.0.start(fight);
    }

    /// The order of a ready agent.
    #[inline]
    pub fn decide(&mut self, state: &FrameData, history: &History, agent: AgentId) -> Option<Order> {
        self.0.decide(state, history, agent)
    }

    pub fn familiarity(&self) -> Familiarity {
        self.0.familiarity()
    }

    pub fn memory(&self) -> usize {
        self.0.memory()
    }
}

impl Clone for Opponents {
    fn clone(&self) -> Self {
        Self(self.0.boxed_clone())
    }
}
