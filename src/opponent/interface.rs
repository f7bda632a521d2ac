//! What every opponent model implements, and the two handles through which the pilot and the learner use one.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::coverage::Coverage;
use super::{Conflict, ModelOptions, OpponentModel, default, paper};
use crate::error::{Result, check_room, with_room};
use crate::view::{Trace, View};
use crate::world::{AgentId, Order, Roster, Scene};

/// Learns a model from a view.
pub(super) trait Build: Send {
    /// Does one slice of the work, and returns the model when it is whole.
    fn advance(&mut self) -> Option<Arc<dyn Model>>;
}

/// What was learned. It is immutable, and every lane shares it.
pub(super) trait Model: Debug + Send + Sync + RefUnwindSafe {
    fn player(self: Arc<Self>) -> Box<dyn Play>;
    fn observed_saps(&self) -> usize;
    fn conflicts(&self) -> &[Conflict];

    /// What it knows that it has hardly seen, if it keeps track of that.
    fn coverage(&self) -> Option<&Coverage> {
        None
    }

    fn memory(&self) -> usize;
}

/// Plays the modelled enemies through one fight after another, without allocating.
pub(super) trait Play: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    fn start(&mut self, fight: Fight);

    /// Takes in the next frame, which the history has seen.
    fn watch(&mut self, _scene: Scene<'_>) {}

    /// The order of an agent that is ready or out of sight.
    fn decide(&mut self, scene: Scene<'_>, agent: AgentId) -> Option<Order>;

    /// Decides for a ready agent of a real fight, which then goes on with the order that it really gave.
    fn predict(&mut self, scene: Scene<'_>, agent: AgentId, _actual: Option<Order>) -> Prediction {
        Prediction { order: self.decide(scene, agent), allows_actual: false }
    }

    fn familiarity(&self) -> Familiarity;
    fn memory(&self) -> usize;
    fn boxed_clone(&self) -> Box<dyn Play>;
}

pub(super) struct Prediction {
    pub order: Option<Order>,
    /// Whether the model's dice could well have given the real order.
    pub allows_actual: bool,
}

/// How the modelled enemies are to play one fight.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Fight {
    /// Which of the [`THEORIES`](super::THEORIES) they follow.
    pub theory: usize,
    /// Where their dice come from.
    pub seed: u64,
    /// Whether their [`Familiarity`] is wanted, which takes more work.
    pub counts_unfamiliar: bool,
}

/// The modelled enemies' decisions in one fight, and those of them that were far from anything seen.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Familiarity {
    pub decisions: u32,
    pub unfamiliar: u32,
    /// The first of those: whose it was, and what was new about it.
    pub first: Option<(AgentId, Novelty)>,
}

impl Familiarity {
    pub(super) fn count(&mut self, agent: AgentId, novelty: Option<Novelty>) {
        self.decisions += 1;
        self.unfamiliar += u32::from(novelty.is_some());
        self.first = self.first.or(novelty.map(|novelty| (agent, novelty)));
    }
}

/// A kind of situation that an enemy was never seen in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Novelty {
    Anything,
    TargetOutOfReach,
    NobodyNear,
    LowHealth,
    FewAllies,
    LongFight,
}

const MODEL: &str = "the opponent model";

/// The room that a slice is given to allocate in, beside some for each agent. The default model
/// learns from samples of bounded size, so its slices do not grow with the view.
const SLICE_BYTES: u64 = 2 << 20;

/// Builds the model that the options ask for, in slices short enough for a frame budget.
pub(crate) struct ModelBuilder {
    roster: Roster,
    traces: Vec<Trace>,
    builder: Box<dyn Build>,
}

impl ModelBuilder {
    pub fn new(roster: &Roster, view: &View, options: ModelOptions) -> Result<Self> {
        roster.check_same_slots(view.roster(), "the view")?;
        check_room(4 * view.bytes() + roster.fight_bytes(), MODEL)?;
        let builder: Box<dyn Build> = if options.is_paper() {
            check_room(paper::most_bytes(roster, view), MODEL)?;
            Box::new(paper::Builder::new(roster, view, options))
        } else {
            Box::new(default::Builder::new(roster, view, options))
        };
        Ok(Self { roster: roster.clone(), traces: view.traces().to_vec(), builder })
    }

    /// Does one slice, and returns the model when it is whole. After an error it must be dropped.
    pub fn advance(&mut self) -> Result<Option<OpponentModel>> {
        with_room(SLICE_BYTES + 8 * self.roster.fight_bytes(), MODEL, || self.do_slice())
    }

    fn do_slice(&mut self) -> Option<OpponentModel> {
        let model = self.builder.advance()?;
        let mut traces = vec![None; self.traces.len()];
        for sighting in model.conflicts().iter().flat_map(|conflict| [conflict.kept, conflict.dropped]) {
            traces[sighting.trace] = Some(self.traces[sighting.trace].clone());
        }
        let conflicting_traces = traces.into();
        Some(OpponentModel { roster: self.roster.clone(), model, fight: Fight::default(), conflicting_traces })
    }
}

/// The modelled enemies of one pilot.
#[derive(Debug)]
pub(crate) struct Opponents {
    pub(super) player: Box<dyn Play>,
    fight: Fight,
}

impl Opponents {
    pub fn new(model: &OpponentModel) -> Self {
        let mut opponents = Self { player: model.model.clone().player(), fight: model.fight };
        opponents.restart();
        opponents
    }

    /// Begins a fight.
    pub fn start(&mut self, fight: Fight) {
        self.fight = fight;
        self.restart();
    }

    /// Begins the same fight again.
    pub fn restart(&mut self) {
        self.player.start(self.fight);
    }

    /// Takes in the next frame, which the history has seen.
    #[inline]
    pub fn watch(&mut self, scene: Scene<'_>) {
        self.player.watch(scene);
    }

    /// The order of an agent that is ready or out of sight.
    #[inline]
    pub fn decide(&mut self, scene: Scene<'_>, agent: AgentId) -> Option<Order> {
        self.player.decide(scene, agent)
    }

    pub fn familiarity(&self) -> Familiarity {
        self.player.familiarity()
    }

    pub fn memory(&self) -> usize {
        self.player.memory()
    }
}

impl Clone for Opponents {
    fn clone(&self) -> Self {
        Self { player: self.player.boxed_clone(), fight: self.fight }
    }
}
