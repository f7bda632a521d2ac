//! Whom a term or an action refers to. All that depends on the kind of a subject is here.

use crate::error::{Result, ensure};
use crate::world::{AgentId, Among, ClassId, FeatureId, Perception, Roster, Schema, Slot, UNSEEN, look_up};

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

    fn words(self, roster: &Roster) -> String {
        let mut group = String::from(match self.among {
            Among::Enemies => "enemy",
            Among::Allies => "ally",
            Among::Team => "team member",
            Among::Others => "other agent",
        });
        if let Some(class) = self.class {
            group += &format!(" ({})", roster.class_name(class));
        }
        if let Some(distance) = self.within {
            group += &format!(" within {distance}");
        }
        match self.rank {
            Rank::Nearest => format!("the nearest {group}"),
            Rank::Farthest => format!("the farthest {group}"),
            Rank::Lowest(feature) if Some(feature) == roster.schema().health() => format!("the weakest {group}"),
            Rank::Lowest(feature) => format!("the {group} of lowest {}", roster.feature_name(feature)),
            Rank::Highest(feature) => format!("the {group} of highest {}", roster.feature_name(feature)),
        }
    }

    /// Frozen, as [`Subject::key`] is.
    fn key(self, roster: &Roster) -> String {
        const GROUPS: [&str; 4] = ["enemy", "ally", "team member", "other agent"];
        let (prefix, suffix) = match self.rank {
            Rank::Nearest => ("the nearest ", String::new()),
            Rank::Farthest => ("the farthest ", String::new()),
            Rank::Lowest(feature) if Some(feature) == roster.schema().health() => ("the weakest ", String::new()),
            Rank::Lowest(feature) => ("the ", format!(" of lowest {}", roster.feature_name(feature))),
            Rank::Highest(feature) => ("the ", format!(" of highest {}", roster.feature_name(feature))),
        };
        let class = self.class.map(|class| format!(" ({})", roster.class_name(class))).unwrap_or_default();
        let reach = self.within.map(|distance| format!(" within {distance}")).unwrap_or_default();
        [prefix, GROUPS[self.among as usize], &class, &reach, &suffix].concat()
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

    /// The subject with its fixed agent replaced, unless that has no replacement.
    pub(crate) fn remap(self, replace: &dyn Fn(AgentId) -> Option<AgentId>) -> Option<Self> {
        match self {
            Self::Agent(agent) => replace(agent).map(Self::Agent),
            Self::Me | Self::Target | Self::Select(_) => Some(self),
        }
    }

    pub(crate) fn words(self, roster: &Roster) -> String {
        match self {
            Self::Me => "myself".to_owned(),
            Self::Target => "my target".to_owned(),
            Self::Agent(agent) => roster.agent_name(agent).to_owned(),
            Self::Select(selector) => selector.words(roster),
        }
    }

    /// What stands for it in a strategy's hash. Users store hashes, so a key never changes.
    pub(crate) fn key(self, roster: &Roster) -> String {
        match self {
            Self::Me => "myself".to_owned(),
            Self::Target => "my target".to_owned(),
            Self::Agent(agent) => roster.agent_name(agent).to_owned(),
            Self::Select(selector) => selector.key(roster),
        }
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

impl Perception<'_> {
    #[inline]
    pub fn resolve(&self, subject: Subject) -> Option<AgentId> {
        match subject {
            Subject::Me => Some(self.me),
            Subject::Target => self.target.filter(|&target| self.state.status(target).is_active()),
            Subject::Agent(agent) => Some(agent),
            Subject::Select(selector) => self.select(selector),
        }
    }

    /// What a rank orders agents by: the lowest comes first.
    #[inline]
    pub fn key(&self, rank: Rank, agent: AgentId) -> Option<f32> {
        let number =
            |feature: FeatureId| Some(self.value(agent, self.roster.layout.columns[feature.index()]).seen()?[0]);
        match rank {
            Rank::Nearest => self.squared_distance(agent),
            Rank::Farthest => self.squared_distance(agent).map(|key| -key),
            Rank::Lowest(feature) => number(feature),
            Rank::Highest(feature) => number(feature).map(|key| -key),
        }
    }

    fn select(&self, selector: Selector) -> Option<AgentId> {
        let number = |feature: FeatureId, sign: f32| {
            let column = self.roster.layout.columns[feature.index()];
            move |row: usize, _| match self.state.values[row + usize::from(column.offset)] {
                UNSEEN => f32::INFINITY,
                number => sign * number,
            }
        };
        match selector.rank {
            Rank::Nearest => self.least::<true>(selector, |_, squared| squared),
            Rank::Farthest => self.least::<true>(selector, |_, squared| -squared),
            Rank::Lowest(feature) | Rank::Highest(feature) => {
                let key = number(feature, if matches!(selector.rank, Rank::Lowest(_)) { 1.0 } else { -1.0 });
                if selector.within.is_some() {
                    self.least::<true>(selector, key)
                } else {
                    self.least::<false>(selector, key)
                }
            }
        }
    }

    /// The candidate with the least key, which is given its row and, if `SPATIAL`, its squared
    /// distance. Every agent runs this over every other, so it reads the frame directly.
    #[inline(always)]
    fn least<const SPATIAL: bool>(&self, selector: Selector, key: impl Fn(usize, f32) -> f32) -> Option<AgentId> {
        let layout = &self.roster.layout;
        let values = &self.state.values;
        let here = if SPATIAL { self.position(self.me)? } else { [0.0; 3] };
        let place = usize::from(layout.place.offset);
        let is_flat = layout.place.width == 2;
        // The distance to an unseen place overflows, and so is out of any reach.
        let reach = selector.within.map_or(f32::MAX, |reach| (reach * reach).min(f32::MAX));
        let left_out = (selector.among != Among::Team).then_some(self.me);
        let mut least_key = f32::INFINITY;
        let mut best = None;
        for &agent in self.roster.candidates(self.me, selector.among) {
            let row = layout.row(agent);
            let mut squared = 0.0;
            if SPATIAL {
                let x = values[row + place] - here[0];
                let y = values[row + place + 1] - here[1];
                let z = if is_flat { 0.0 } else { values[row + place + 2] - here[2] };
                squared = x * x + y * y + z * z;
            }
            let key = key(row, squared);
            if (key < least_key) & (squared <= reach)
                && self.state.status(agent).is_active()
                && Some(agent) != left_out
                && selector.class.is_none_or(|class| class == self.roster.slots[agent.index()].class)
            {
                least_key = key;
                best = Some(agent);
            }
        }
        best
    }
}
