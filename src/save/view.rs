//! Views in the binary form.

use super::loader::{Fit, Loader, load, save};
use super::losses::{Loaded, OnMissing, Quoted};
use super::names::SavedSlot;
use super::trace::Dictionary;
use super::wire::{Kind, Writer, bad_tag, damaged, sound};
use crate::error::Result;
use crate::limits;
use crate::view::{Fact, Sighting, View};
use crate::world::Roster;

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

impl Writer {
    pub fn view(&mut self, View { roster, traces, capacity, knowledge, preferred }: &View) {
        self.put(capacity);
        self.list(traces, |out, trace| {
            let is_foreign = !trace.roster().has_same_slots(roster);
            out.put(is_foreign);
            if is_foreign {
                out.slots(trace.roster());
            }
            out.frames(trace);
        });
        self.known_facts(knowledge);
        self.list(preferred, |out, &Sighting { trace, step, agent }| out.put((trace, step, agent)));
    }

    pub fn known_facts(&mut self, knowledge: &crate::view::Knowledge) {
        let tagged = |&fact: &Fact| match fact {
            Fact::Agent(agent) => (0u8, agent.index(), None),
            Fact::Feature(None, feature) => (1, feature.index(), None),
            Fact::Feature(Some(class), feature) => (2, class.index(), Some(feature.index())),
            Fact::Value(feature, value) => (3, feature.index(), Some(value.into())),
            Fact::Action(class, action) => (4, class.index(), Some(action.index())),
        };
        self.list(knowledge.facts.iter().map(tagged), |out, (tag, first, second)| {
            out.put((tag, first));
            second.into_iter().for_each(|second| out.put(second));
        });
    }
}

impl<'a> Loader<'a> {
    pub fn view(&mut self) -> Result<View> {
        let mut view = View::new(self.roster, self.input.take()?)?;
        let (dictionary, mut foreign_slots) = (Dictionary::new(self), Vec::new());
        for number in 1..=self.input.count(view.capacity, "traces")? {
            let place = format!("trace {number}");
            let own_slots =
                self.input.take::<bool>()?.then(|| self.input.slots(self.names.classes.len())).transpose()?;
            let (slots, roster) = match &own_slots {
                Some(slots) => self.foreign_roster(slots, &place).map(|roster| (slots.clone(), roster))?,
                None => (self.names.slots.clone(), self.roster.clone()),
            };
            view.add(self.frames(&dictionary, &slots, &roster, &place)?)?;
            foreign_slots.push(own_slots);
        }
        for _ in 0..self.input.count(usize::MAX, "known facts")? {
            let fact = self.known_fact()?;
            if let Some(fact) = self.losses.keep(fact, "what the player knows", "the fact")? {
                view.reveal(fact).map_err(damaged)?;
            }
        }
        for _ in 0..self.input.count(limits::FRAMES, "preferred observations")? {
            let trace = self.input.index(view.traces.len(), "trace")?;
            let step = self.input.index(view.traces[trace].frame_count(), "step")?;
            let slots = foreign_slots[trace].as_ref().unwrap_or(&self.names.slots);
            let name = slots[self.input.index(slots.len(), "agent")?].name;
            let agent = self.losses.agent(view.traces[trace].roster(), name);
            let place = format_args!("trace {}, step {step}", trace + 1);
            if let Some(agent) = self.losses.keep(agent, place, "the player's preference for it")? {
                view.preferred.push(Sighting { trace, step, agent });
            }
        }
        Ok(view)
    }

    /// Another encounter's roster in today's schema, less the agents whose class is gone.
    fn foreign_roster(&mut self, slots: &[SavedSlot<'a>], place: &str) -> Result<Roster> {
        let mut builder = Roster::builder(self.roster.schema());
        for slot in slots {
            let what = format!("the agent {}", Quoted(slot.name));
            if let Some(class) = self.losses.keep(self.class_at(slot.class), place, &what)? {
                builder.agent(slot.name, class, slot.side, slot.controller);
            }
        }
        builder.build().map_err(|error| error.at(place))
    }

    fn known_fact(&mut self) -> Result<Fit<Fact>> {
        Ok(match self.input.take()? {
            0u8 => self.agent()?.map(Fact::Agent),
            1 => self.feature()?.map(|feature| Fact::Feature(None, feature)),
            2 => {
                let (class, feature) = (self.class()?, self.feature()?);
                class.and_then(|class| Ok(Fact::Feature(Some(class), feature?)))
            }
            3 => {
                let (saved, value): (_, usize) = (self.saved_feature()?, self.input.take()?);
                let values = &self.names.features[saved].values;
                sound!(value < values.len(), "it refers to value {value} of {}", values.len());
                self.feature_at(saved).and_then(|feature| {
                    Ok(Fact::Value(feature, self.losses.category_value(self.roster, feature, values[value])?))
                })
            }
            4 => {
                let (class, saved) = (self.class()?, self.input.index(self.names.actions.len(), "action kind")?);
                class.and_then(|class| Ok(Fact::Action(class, self.action_at(saved)?)))
            }
            tag => return Err(bad_tag(tag, "known fact")),
        })
    }
}
