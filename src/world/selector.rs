//! A group of agents, and the first of it by some rank. Things and spots are agents too.

use crate::error::{Result, ensure};
use crate::world::{
    AgentId, Among, Anchor, ClassId, FeatureId, Measure, Perception, Range, Remap, Roster, Schema, Subject, UNSEEN,
    Value,
};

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
    /// The roster's order, for a group of which any member will do.
    Any,
}

/// A group of agents in sight, of which it picks one, or nobody. The lowest slot wins a tie.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// let weakest_in_reach = Selector::new(Rank::Lowest(HEALTH), Among::Enemies).within(5.0);
/// let throw = Action::on(THROW, weakest_in_reach);
/// assert_eq!(roster()?.describe_action(&throw), "throw on the weakest enemy within 5");
/// # Ok(()) }
/// ```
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
    /// Only agents with a one-number feature in this range.
    pub having: Option<(FeatureId, Range)>,
    /// Whom distances are measured from. Nobody else is the nearest to itself.
    pub from: Anchor,
}

impl Selector {
    /// The first of `among` by `rank`.
    pub const fn new(rank: Rank, among: Among) -> Self {
        Self { among, rank, class: None, within: None, having: None, from: Anchor::Me }
    }

    /// A group in no order of interest, as a count needs.
    pub const fn any(among: Among) -> Self {
        Self::new(Rank::Any, among)
    }

    /// Leaves out the agents of other classes.
    pub const fn of_class(self, class: ClassId) -> Self {
        Self { class: Some(class), ..self }
    }

    /// Leaves out the agents farther away than `distance`.
    pub const fn within(self, distance: f32) -> Self {
        Self { within: Some(distance), ..self }
    }

    /// Leaves out the agents whose feature is unseen or outside a range.
    pub const fn having(self, feature: FeatureId, range: Range) -> Self {
        Self { having: Some((feature, range)), ..self }
    }

    /// Measures distances from someone other than the agent that decides.
    pub fn measured_from(self, anchor: impl Into<Anchor>) -> Self {
        Self { from: anchor.into(), ..self }
    }

    pub(super) fn check(self, schema: &Schema) -> Result<()> {
        if let Some(class) = self.class {
            schema.class(class)?;
        }
        if let Some(distance) = self.within {
            schema.space()?;
            ensure!(distance.is_finite() && distance >= 0.0, Invalid, "a selector's reach is {distance}");
        }
        let one_number = |feature: FeatureId, use_of_it: &str| {
            let feature = schema.feature(feature)?;
            let fits = !feature.of_world && feature.kind.width() == 1;
            ensure!(fits, Invalid, "agents cannot be {use_of_it} by '{}'", feature.name);
            Ok(feature)
        };
        if let Some((feature, range)) = self.having {
            let feature = one_number(feature, "chosen")?;
            range.check(&feature.kind).map_err(|error| error.at(format_args!("'{}'", feature.name)))?;
        }
        match self.rank {
            Rank::Nearest | Rank::Farthest => schema.space().map(drop),
            Rank::Lowest(feature) | Rank::Highest(feature) => one_number(feature, "ranked").map(drop),
            Rank::Any => Ok(()),
        }
    }

    pub(crate) fn remap(self, replace: Remap<'_>) -> Option<Self> {
        Some(Self { from: self.from.remap(replace)?, ..self })
    }

    pub(super) fn words(self, roster: &Roster) -> String {
        let group = self.group_words(roster, false);
        let is_anchored = self.from != Anchor::Me && self.within.is_none();
        let anchor = || Subject::from(self.from).words(roster);
        match self.rank {
            Rank::Nearest if is_anchored => format!("the {group} nearest to {}", anchor()),
            Rank::Farthest if is_anchored => format!("the {group} farthest from {}", anchor()),
            Rank::Nearest => format!("the nearest {group}"),
            Rank::Farthest => format!("the farthest {group}"),
            Rank::Lowest(feature) if Some(feature) == roster.schema().health() => format!("the weakest {group}"),
            Rank::Lowest(feature) => format!("the {group} of lowest {}", roster.feature_name(feature)),
            Rank::Highest(feature) => format!("the {group} of highest {}", roster.feature_name(feature)),
            Rank::Any => format!("any {group}"),
        }
    }

    /// The group without its rank: "enemies (imp) within 6".
    pub(crate) fn group_words(self, roster: &Roster, plural: bool) -> String {
        let (one, many) = match self.among {
            Among::Enemies => ("enemy", "enemies"),
            Among::Allies => ("ally", "allies"),
            Among::Team => ("team member", "team members"),
            Among::Others => ("other agent", "other agents"),
            Among::Neutrals => ("neutral", "neutrals"),
            Among::FallenAllies => ("fallen ally", "fallen allies"),
            Among::FallenEnemies => ("fallen enemy", "fallen enemies"),
        };
        let mut words = String::from(if plural { many } else { one });
        if let Some(class) = self.class {
            words += &format!(" ({})", roster.class_name(class));
        }
        if let Some((feature, range)) = self.having {
            let range = range.words(Measure::of(Subject::Me, feature), roster);
            words += &format!(" with {} {range}", roster.feature_name(feature));
        }
        if let Some(distance) = self.within {
            words += &format!(" within {distance}");
            if self.from != Anchor::Me {
                words += &format!(" of {}", Subject::from(self.from).words(roster));
            }
        }
        words
    }

    /// Frozen, as [`Subject::key`] is.
    pub(crate) fn key(self, roster: &Roster) -> String {
        const GROUPS: [&str; 7] = ["enemy", "ally", "team member", "other agent", "\tneutral", "\tally", "\tenemy"];
        let (prefix, suffix) = match self.rank {
            Rank::Nearest => ("the nearest ", String::new()),
            Rank::Farthest => ("the farthest ", String::new()),
            Rank::Lowest(feature) if Some(feature) == roster.schema().health() => ("the weakest ", String::new()),
            Rank::Lowest(feature) => ("the ", format!(" of lowest {}", roster.feature_name(feature))),
            Rank::Highest(feature) => ("the ", format!(" of highest {}", roster.feature_name(feature))),
            Rank::Any => ("\tany", String::new()),
        };
        let class = self.class.map(|class| format!(" ({})", roster.class_name(class))).unwrap_or_default();
        let reach = self.within.map(|distance| format!(" within {distance}")).unwrap_or_default();
        let mut key = [prefix, GROUPS[self.among as usize], &class, &reach, &suffix].concat();
        if let Some((feature, range)) = self.having {
            key += &range.key(Measure::of(Subject::Me, feature), roster);
        }
        if self.from != Anchor::Me {
            key += &["\tfrom\t", &Subject::from(self.from).key(roster)].concat();
        }
        key
    }
}

impl Perception<'_> {
    /// The agents of a selector's group.
    pub fn members(&self, selector: &Selector) -> impl Iterator<Item = AgentId> + Clone {
        self.active(selector.among).filter(move |&agent| {
            let has = |(feature, range): (FeatureId, Range)| {
                self.number(agent, feature).is_some_and(|number| range.contains(number))
            };
            let is_within = |reach: f32| {
                self.squared_distance_from(selector.from, agent).is_some_and(|squared| squared <= reach * reach)
            };
            selector.class.is_none_or(|class| class == self.roster.slots[agent.index()].class)
                && selector.having.is_none_or(has)
                && selector.within.is_none_or(is_within)
        })
    }

    /// What a rank orders agents by: the lowest comes first.
    #[inline]
    pub fn key(&self, rank: Rank, agent: AgentId) -> Option<f32> {
        match rank {
            Rank::Nearest => self.squared_distance(agent),
            Rank::Farthest => self.squared_distance(agent).map(|key| -key),
            Rank::Lowest(feature) => self.number(agent, feature),
            Rank::Highest(feature) => self.number(agent, feature).map(|key| -key),
            Rank::Any => Some(0.0),
        }
    }

    /// As [`key`](Self::key), with distances from the selector's anchor.
    pub fn selector_key(&self, selector: &Selector, agent: AgentId) -> Option<f32> {
        match selector.rank {
            _ if selector.from == Anchor::Me => self.key(selector.rank, agent),
            Rank::Nearest if self.resolve_anchor(selector.from) == Some(agent) => None,
            Rank::Nearest => self.squared_distance_from(selector.from, agent),
            Rank::Farthest => self.squared_distance_from(selector.from, agent).map(|key| -key),
            rank => self.key(rank, agent),
        }
    }

    #[inline]
    fn number(&self, agent: AgentId, feature: FeatureId) -> Option<f32> {
        Some(self.value(agent, self.roster.layout.columns[feature.index()]).seen()?[0])
    }

    fn squared_distance_from(&self, anchor: Anchor, agent: AgentId) -> Option<f32> {
        Some(Value::squared_distance(self.position(self.resolve_anchor(anchor)?)?, self.position(agent)?))
    }

    /// The first by rank of the members that are `accepted`.
    #[inline(never)]
    pub fn select(&self, selector: &Selector, accepted: impl Fn(AgentId) -> bool) -> Option<AgentId> {
        let is_plain = selector.having.is_none()
            && selector.from == Anchor::Me
            && matches!(selector.among, Among::Enemies | Among::Allies | Among::Team | Among::Others)
            && self.roster.layout.side.is_none();
        match selector.rank {
            Rank::Nearest if is_plain => self.least::<true>(selector, |_, squared| squared, accepted),
            Rank::Farthest if is_plain => self.least::<true>(selector, |_, squared| -squared, accepted),
            Rank::Lowest(feature) | Rank::Highest(feature) if is_plain => {
                let sign = if matches!(selector.rank, Rank::Lowest(_)) { 1.0 } else { -1.0 };
                let offset = usize::from(self.roster.layout.columns[feature.index()].offset);
                let key = |row: usize, _| match self.state.values[row + offset] {
                    UNSEEN => f32::INFINITY,
                    number => sign * number,
                };
                if selector.within.is_some() {
                    self.least::<true>(selector, key, accepted)
                } else {
                    self.least::<false>(selector, key, accepted)
                }
            }
            _ => self.select_among_members(selector, &accepted),
        }
    }

    #[inline(never)]
    fn select_among_members(&self, selector: &Selector, accepted: &dyn Fn(AgentId) -> bool) -> Option<AgentId> {
        let members = self.members(selector).filter(|&agent| accepted(agent));
        let keyed = members.filter_map(|agent| Some((self.selector_key(selector, agent)?, agent)));
        keyed.reduce(|best, next| if next.0 < best.0 { next } else { best }).map(|(_, agent)| agent)
    }

    /// The candidate with the least key, which is given its row and, if `SPATIAL`, its squared
    /// distance. Every agent runs this over every other, so it reads the frame directly.
    #[inline(always)]
    fn least<const SPATIAL: bool>(
        &self,
        selector: &Selector,
        key: impl Fn(usize, f32) -> f32,
        accepted: impl Fn(AgentId) -> bool,
    ) -> Option<AgentId> {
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
                && accepted(agent)
            {
                least_key = key;
                best = Some(agent);
            }
        }
        best
    }
}
