//! What the player has seen or been told.

use std::collections::BTreeSet;

use crate::error::Result;
use crate::world::{ActionId, AgentId, ClassId, FeatureId, FeatureKind, Roster, Side};

/// One thing that a player can know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fact {
    /// That this agent takes part in the encounter.
    Agent(AgentId),
    /// That a class has a feature, or with `None` that the world does.
    Feature(Option<ClassId>, FeatureId),
    /// That a category can take the value of this index.
    Value(FeatureId, u8),
    /// That a class can take an action kind.
    Action(ClassId, ActionId),
}

impl Fact {
    pub(crate) fn check(self, roster: &Roster) -> Result<()> {
        let schema = roster.schema();
        match self {
            Self::Agent(agent) => roster.slot(agent).map(drop),
            Self::Feature(class, feature) => {
                class.map_or(Ok(()), |class| schema.class(class).map(drop)).and(schema.feature(feature).map(drop))
            }
            Self::Value(feature, value) => {
                let feature = schema.feature(feature)?;
                let names = if let FeatureKind::Category(names) = &feature.kind { &names[..] } else { &[] };
                crate::world::look_up(names, value.into(), "value").map(drop).map_err(|error| error.at(&feature.name))
            }
            Self::Action(class, action) => schema.class(class).and(schema.action(action)).map(drop),
        }
    }
}

/// What the player knows. An editor offers nothing else, and a simulation leaves out the agents
/// that are not known. The party, with its features and action kinds, is always known.
#[derive(Clone, Debug, PartialEq)]
pub struct Knowledge {
    pub(crate) facts: BTreeSet<Fact>,
}

impl Knowledge {
    /// Whether the player knows a fact.
    pub fn knows(&self, fact: Fact) -> bool {
        self.facts.contains(&fact)
    }

    /// Whether the player knows that an agent takes part.
    pub fn knows_agent(&self, agent: AgentId) -> bool {
        self.knows(Fact::Agent(agent))
    }

    /// What is known before any fight.
    pub(crate) fn of_party(roster: &Roster) -> Self {
        let mut facts = BTreeSet::new();
        for (agent, slot) in roster.agents().filter(|(_, slot)| slot.side == Side::Party) {
            let class = &roster.schema().classes()[slot.class.index()];
            facts.insert(Fact::Agent(agent));
            facts.extend(class.features.iter().map(|&feature| Fact::Feature(Some(slot.class), feature)));
            facts.extend(class.actions.iter().map(|&action| Fact::Action(slot.class, action)));
        }
        Self { facts }
    }

    /// Adds what is known of another encounter: all of it if `same_slots`, else all but its agents.
    pub(crate) fn absorb(&mut self, other: &Self, same_slots: bool) {
        self.facts.extend(other.facts.iter().filter(|fact| same_slots || !matches!(fact, Fact::Agent(_))));
    }
}
