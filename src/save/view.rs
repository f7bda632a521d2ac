//! Views in the binary form.

use super::loader::{Loader, load, save};
use super::matcher::{Loaded, OnMissing, Quoted};
use super::names::SavedSlot;
use super::record::{ActionIndex, AgentIndex, ClassIndex, FeatureIndex, record};
use super::trace::IdMap;
use super::wire::{Kind, Writer, check_index, damaged};
use crate::error::{Result, make_room};
use crate::limits;
use crate::view::{Fact, Sighting, View};
use crate::world::Roster;

record! {
    /// Something that the player knows.
    #[derive(Clone, Copy)]
    enum SavedKnownFact as "known fact" {
        0 => Agent { agent: AgentIndex },
        1 => WorldFeature { feature: FeatureIndex },
        2 => ClassFeature { class: ClassIndex, feature: FeatureIndex },
        3 => Value { feature: FeatureIndex, value: usize },
        4 => Action { class: ClassIndex, action: ActionIndex },
    }
}

record! {
    /// An observation that the player prefers.
    struct SavedSighting {
        trace: usize,
        step: usize,
        /// Among the slots of that trace.
        agent: usize,
    }
}

impl View {
    /// The binary save: its traces, what the player knows, and the player's choices.
    pub fn to_bytes(&self) -> Vec<u8> {
        save(Kind::View, &self.roster, |out| out.view(self))
    }

    /// Loads a binary save, as [`Trace::from_bytes`](crate::Trace::from_bytes) does each trace. A
    /// trace of another encounter keeps its own agents, in a roster with the default similarity.
    ///
    /// # Errors
    /// As [`Strategy::from_bytes`](crate::Strategy::from_bytes).
    pub fn from_bytes(roster: &Roster, bytes: &[u8], missing: OnMissing) -> Result<Loaded<Self>> {
        load(Kind::View, roster, bytes, missing, Loader::view)
    }
}

impl From<Fact> for SavedKnownFact {
    fn from(fact: Fact) -> Self {
        match fact {
            Fact::Agent(agent) => Self::Agent { agent: agent.into() },
            Fact::Feature(None, feature) => Self::WorldFeature { feature: feature.into() },
            Fact::Feature(Some(class), feature) => Self::ClassFeature { class: class.into(), feature: feature.into() },
            Fact::Value(feature, value) => Self::Value { feature: feature.into(), value: value.into() },
            Fact::Action(class, action) => Self::Action { class: class.into(), action: action.into() },
        }
    }
}

impl SavedKnownFact {
    fn check(self, loader: &Loader<'_>) -> Result<()> {
        let Self::Value { feature, value } = self else { return Ok(()) };
        check_index(value as u64, loader.names.features[feature.0].values.len(), "value")
    }

    fn resolve(self, loader: &Loader<'_>) -> Result<Fact> {
        Ok(match self {
            Self::Agent { agent } => Fact::Agent(loader.agent_at(agent)?),
            Self::WorldFeature { feature } => Fact::Feature(None, loader.feature_at(feature)?),
            Self::ClassFeature { class, feature } => {
                Fact::Feature(Some(loader.class_at(class)?), loader.feature_at(feature)?)
            }
            Self::Value { feature, value } => {
                let name = loader.names.features[feature.0].values[value];
                let feature = loader.feature_at(feature)?;
                Fact::Value(feature, loader.matcher.category_value(loader.roster, feature, name)?)
            }
            Self::Action { class, action } => Fact::Action(loader.class_at(class)?, loader.action_at(action)?),
        })
    }
}

impl Writer {
    pub fn view(&mut self, View { roster, traces, capacity, knowledge, preferred }: &View) {
        self.write::<usize>(capacity);
        self.list(traces, |out, trace| {
            let is_foreign = !trace.roster().has_same_slots(roster);
            out.write(&is_foreign);
            if is_foreign {
                out.slots(trace.roster());
            }
            out.frames(trace);
        });
        self.list(&knowledge.facts, |out, &fact| out.write(&SavedKnownFact::from(fact)));
        self.list(preferred, |out, &Sighting { trace, step, agent }| {
            out.write(&SavedSighting { trace, step, agent: agent.index() });
        });
    }
}

impl<'a> Loader<'a> {
    pub fn view(&mut self) -> Result<View> {
        let mut view = View::new(self.roster, self.input.read::<usize>()?)?;
        let foreign_slots = self.view_traces(&mut view)?;
        for _ in 0..self.input.count(usize::MAX, "known facts")? {
            let saved: SavedKnownFact = self.input.read()?;
            saved.check(self)?;
            if let Some(fact) = self.matcher.keep_or_drop(saved.resolve(self), "what the player knows", "the fact")? {
                view.reveal(fact).map_err(damaged)?;
            }
        }
        for _ in 0..self.input.count(limits::FRAMES, "preferred observations")? {
            let SavedSighting { trace, step, agent } = self.input.read()?;
            check_index(trace as u64, view.traces.len(), "trace")?;
            check_index(step as u64, view.traces[trace].frame_count(), "step")?;
            let slots = foreign_slots[trace].as_ref().unwrap_or(&self.names.slots);
            check_index(agent as u64, slots.len(), "agent")?;
            let agent = self.matcher.agent(view.traces[trace].roster(), slots[agent].name);
            let place = format_args!("trace {}, step {step}", trace + 1);
            if let Some(agent) = self.matcher.keep_or_drop(agent, place, "the player's preference for it")? {
                make_room(&mut view.preferred, "a preference")?;
                view.preferred.push(Sighting { trace, step, agent });
            }
        }
        Ok(view)
    }

    /// Adds the traces to the view. Gives for each its saved slots, if it is of another encounter.
    fn view_traces(&mut self, view: &mut View) -> Result<Vec<Option<Vec<SavedSlot<'a>>>>> {
        let ids = IdMap::new(self);
        let head_slots = self.names.slots.clone();
        let mut foreign_slots = Vec::new();
        for number in 1..=self.input.count(view.capacity, "traces")? {
            let place = format!("trace {number}");
            let is_foreign: bool = self.input.read()?;
            let own_slots = is_foreign.then(|| self.input.slots()).transpose()?;
            let roster = match &own_slots {
                Some(slots) => self.foreign_roster(slots, &place)?,
                None => self.roster.clone(),
            };
            view.add(self.frames(&ids, own_slots.as_ref().unwrap_or(&head_slots), &roster, &place)?)?;
            foreign_slots.push(own_slots);
        }
        Ok(foreign_slots)
    }

    /// Another encounter's roster in today's schema, less the agents whose class is gone.
    fn foreign_roster(&mut self, slots: &[SavedSlot<'a>], place: &str) -> Result<Roster> {
        let mut builder = Roster::builder(self.roster.schema());
        for slot in slots {
            let what = format!("the agent {}", Quoted(slot.name));
            if let Some(class) = self.matcher.keep_or_drop(self.class_at(slot.class), place, &what)? {
                builder.agent(slot.name, class, slot.side, slot.controller);
            }
        }
        builder.build().map_err(|error| error.at(place))
    }
}
