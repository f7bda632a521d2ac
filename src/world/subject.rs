//! Whom a term or an action refers to. All that depends on the kind of a subject is here.

use crate::error::Result;
use crate::world::{AgentId, Among, Perception, Rank, Roster, Schema, Selector, Slot, look_up};

/// Whom a term or an action refers to, from the point of view of the agent that decides.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Subject {
    /// The agent that decides.
    Me,
    /// Whoever it last aimed an action at, while that agent is alive and in sight.
    Target,
    /// A fixed slot of the roster.
    Agent(AgentId),
    /// Whoever a selector picks now.
    Select(Selector),
    /// Whoever the SAP would aim at: "it". A SAP that aims by a selector considers each member of
    /// the group in turn, so a [test](crate::Test) about the candidate narrows the group.
    Candidate,
    /// Whoever another agent last aimed an action at, while the target is alive and in sight.
    TargetOf(Anchor),
}

/// A subject that another subject is relative to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Anchor {
    /// [`Subject::Me`].
    Me,
    /// [`Subject::Target`].
    Target,
    /// [`Subject::Agent`].
    Agent(AgentId),
    /// [`Subject::Candidate`].
    Candidate,
}

/// Gives each fixed agent its counterpart in another roster, if it has one.
pub(crate) type Remap<'a> = &'a dyn Fn(AgentId) -> Option<AgentId>;

impl Subject {
    /// The nearest living enemy in sight.
    pub const NEAREST_ENEMY: Self = Self::Select(Selector::new(Rank::Nearest, Among::Enemies));
    /// The nearest living ally.
    pub const NEAREST_ALLY: Self = Self::Select(Selector::new(Rank::Nearest, Among::Allies));

    /// The subject that this one is relative to, or else itself.
    pub(crate) fn base(self) -> Self {
        match self {
            Self::Select(Selector { from: anchor, .. }) | Self::TargetOf(anchor) => anchor.into(),
            Self::Me | Self::Target | Self::Agent(_) | Self::Candidate => self,
        }
    }

    #[inline]
    pub(crate) fn needs_candidate(self) -> bool {
        matches!(self.base(), Self::Candidate)
    }

    pub(crate) fn check(self, schema: &Schema, slots: &[Slot]) -> Result<()> {
        if let Self::Agent(agent) = self.base() {
            look_up(slots, agent.index(), "agent")?;
        }
        if let Self::Select(selector) = self { selector.check(schema) } else { Ok(()) }
    }

    /// The subject with its fixed agent replaced, unless that has no replacement.
    pub(crate) fn remap(self, replace: Remap<'_>) -> Option<Self> {
        Some(match self {
            Self::Me | Self::Target | Self::Candidate => self,
            Self::Agent(agent) => Self::Agent(replace(agent)?),
            Self::Select(selector) => Self::Select(selector.remap(replace)?),
            Self::TargetOf(anchor) => Self::TargetOf(anchor.remap(replace)?),
        })
    }

    pub(crate) fn words(self, roster: &Roster) -> String {
        match self {
            Self::Me => "myself".to_owned(),
            Self::Target => "my target".to_owned(),
            Self::Agent(agent) => roster.agent_name(agent).to_owned(),
            Self::Select(selector) => selector.words(roster),
            Self::Candidate => "it".to_owned(),
            Self::TargetOf(anchor) => format!("{} target", Self::from(anchor).possessive(roster)),
        }
    }

    pub(crate) fn possessive(self, roster: &Roster) -> String {
        match self {
            Self::Me => "my".to_owned(),
            Self::Candidate => "its".to_owned(),
            _ => format!("{}'s", self.words(roster)),
        }
    }

    /// What stands for it in a strategy's hash. Users store hashes, so a key never changes.
    pub(crate) fn key(self, roster: &Roster) -> String {
        match self {
            Self::Me => "myself".to_owned(),
            Self::Target => "my target".to_owned(),
            Self::Agent(agent) => roster.agent_name(agent).to_owned(),
            Self::Select(selector) => selector.key(roster),
            Self::Candidate => "\tcandidate".to_owned(),
            Self::TargetOf(anchor) => ["\ttarget\t", &Self::from(anchor).key(roster)].concat(),
        }
    }
}

impl Anchor {
    pub(super) fn remap(self, replace: Remap<'_>) -> Option<Self> {
        if let Self::Agent(agent) = self { replace(agent).map(Self::Agent) } else { Some(self) }
    }
}

impl Perception<'_> {
    #[inline]
    pub fn resolve(&self, subject: Subject) -> Option<AgentId> {
        match subject {
            Subject::Me => Some(self.me),
            Subject::Target => self.if_active(self.target),
            Subject::Agent(agent) => Some(agent),
            Subject::Select(selector) => self.select(&selector, |_| true),
            Subject::Candidate => self.candidate,
            Subject::TargetOf(anchor) => {
                let other = self.if_active(self.resolve_anchor(anchor))?;
                self.if_active(self.history?.target(other))
            }
        }
    }

    pub(super) fn resolve_anchor(&self, anchor: Anchor) -> Option<AgentId> {
        match anchor {
            Anchor::Me => Some(self.me),
            Anchor::Target => self.if_active(self.target),
            Anchor::Agent(agent) => Some(agent),
            Anchor::Candidate => self.candidate,
        }
    }

    /// How many a subject stands for: a selector's whole group, or one who is alive and in sight.
    pub(super) fn count(&self, subject: Subject) -> usize {
        match subject {
            Subject::Select(selector) => self.count_members(&selector),
            _ => self.if_active(self.resolve(subject)).iter().count(),
        }
    }

    #[inline]
    fn if_active(&self, agent: Option<AgentId>) -> Option<AgentId> {
        agent.filter(|&agent| self.state.status(agent).is_active())
    }
}

impl From<AgentId> for Subject {
    fn from(agent: AgentId) -> Self {
        Self::Agent(agent)
    }
}

impl From<Selector> for Subject {
    fn from(selector: Selector) -> Self {
        Self::Select(selector)
    }
}

impl From<Anchor> for Subject {
    fn from(anchor: Anchor) -> Self {
        match anchor {
            Anchor::Me => Self::Me,
            Anchor::Target => Self::Target,
            Anchor::Agent(agent) => Self::Agent(agent),
            Anchor::Candidate => Self::Candidate,
        }
    }
}

impl From<AgentId> for Anchor {
    fn from(agent: AgentId) -> Self {
        Self::Agent(agent)
    }
}
