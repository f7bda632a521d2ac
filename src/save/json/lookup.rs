//! Finding the names of a JSON file in today's game, through the designer's renames.

use crate::error::Result;
use crate::save::matcher::{Matcher, NameList};
use crate::world::{ActionId, AgentId, ClassId, FeatureId, FeatureKind, Roster};

#[derive(Clone, Copy)]
pub(super) struct Lookup<'a> {
    pub roster: &'a Roster,
    pub matcher: &'a Matcher,
    /// The format that the file states.
    pub format: Option<u16>,
}

pub(super) fn find_agent(roster: &Roster, name: &str) -> Option<AgentId> {
    roster.find_agent(NameList::Agents.current(roster, name))
}

pub(super) fn find_feature(roster: &Roster, name: &str) -> Option<FeatureId> {
    roster.schema().find_feature(NameList::Features.current(roster, name))
}

impl Lookup<'_> {
    pub fn agent(self, name: &str) -> Result<AgentId> {
        self.matcher.agent(self.roster, NameList::Agents.current(self.roster, name))
    }

    pub fn class(self, name: &str) -> Result<ClassId> {
        self.matcher.class(self.roster, NameList::Classes.current(self.roster, name))
    }

    pub fn feature(self, name: &str, of_world: bool) -> Result<FeatureId> {
        self.matcher.feature(self.roster, NameList::Features.current(self.roster, name), of_world)
    }

    pub fn value(self, kind: &FeatureKind, name: &str) -> Result<u8> {
        let name = NameList::Values(kind).current(self.roster, name);
        self.matcher.find("value", name, kind.values().iter().map(String::as_str)).map(|index| index as u8)
    }

    pub fn action(self, name: &str) -> Result<ActionId> {
        let actions = self.roster.schema().actions().iter().map(|action| &*action.name);
        self.matcher.find("action kind", NameList::Actions.current(self.roster, name), actions).map(ActionId::new)
    }

    pub fn action_of(self, class: ClassId, name: &str) -> Result<ActionId> {
        self.matcher.action_of(self.roster, class, NameList::Actions.current(self.roster, name))
    }

    /// Whether a word that format 2 added is that word even if the game has a name like it. A file
    /// of format 2 has such a name in quotes, so a name that a patch adds cannot take the word's place.
    pub fn words_win(self) -> bool {
        self.format >= Some(2)
    }
}
