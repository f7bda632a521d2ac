//! A group of agents, and the first of it by some rank. Things and spots are agents too.

use crate::error::{Result, ensure};
use crate::world::{Among, Anchor, ClassId, FeatureId, Measure, Range, Remap, Roster, Schema, Subject};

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

    /// Leaves out those beyond an action's range, where the selector's own reach can say so. That is the cheapest way
    /// to pass over them.
    #[inline]
    pub(crate) fn in_range(self, range: f32) -> Self {
        match range.is_finite() && self.from == Anchor::Me {
            true => self.within(self.within.map_or(range, |reach| reach.min(range))),
            false => self,
        }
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
