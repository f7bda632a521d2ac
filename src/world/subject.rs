//! Whom a term or an action refers to.

use crate::error::{Result, ensure};
use crate::world::{AgentId, Among, ClassId, FeatureId, Schema, Slot, look_up};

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
}

/// How a [`Selector`] orders its candidates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Rank {
    /// The nearest first.
    Nearest,
    /// The farthest first.
    Farthest,
    /// The lowest value of a one-number feature first.
    Lowest(FeatureId),
    /// The highest value of a one-number feature first.
    Highest(FeatureId),
}

/// Picks one of the living agents in sight, or nobody. The lowest slot wins a tie.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Selector {
    /// The candidates.
    pub among: Among,
    /// Their order.
    pub rank: Rank,
    /// Only agents of this class.
    pub class: Option<ClassId>,
    /// Only agents at most this far away.
    pub within: Option<f32>,
}

impl Selector {
    /// The first of `among` by `rank`.
    pub const fn new(rank: Rank, among: Among) -> Self {
        Self { among, rank, class: None, within: None }
    }

    /// Leaves out the agents of other classes.
    pub const fn of_class(self, class: ClassId) -> Self {
        Self { class: Some(class), ..self }
    }

    /// Leaves out the agents farther away than `distance`.
    pub const fn within(self, distance: f32) -> Self {
        Self { within: Some(distance), ..self }
    }
}

impl Subject {
    /// The nearest living enemy in sight.
    pub const NEAREST_ENEMY: Self = Self::Select(Selector::new(Rank::Nearest, Among::Enemies));
    /// The nearest living ally.
    pub const NEAREST_ALLY: Self = Self::Select(Selector::new(Rank::Nearest, Among::Allies));

    pub(crate) fn check(self, schema: &Schema, slots: &[Slot]) -> Result<()> {
        match self {
            Self::Me | Self::Target => {}
            Self::Agent(agent) => _ = look_up(slots, agent.index(), "agent")?,
            Self::Select(Selector { rank, class, within, .. }) => {
                if let Some(class) = class {
                    schema.class(class)?;
                }
                if let Some(distance) = within {
                    schema.space()?;
                    ensure!(distance.is_finite() && distance >= 0.0, Invalid, "a selector's reach is {distance}");
                }
                match rank {
                    Rank::Nearest | Rank::Farthest => _ = schema.space()?,
                    Rank::Lowest(feature) | Rank::Highest(feature) => {
                        let feature = schema.feature(feature)?;
                        let fits = !feature.of_world && feature.kind.width() == 1;
                        ensure!(fits, Invalid, "agents cannot be ranked by '{}'", feature.name);
                    }
                }
            }
        }
        Ok(())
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
