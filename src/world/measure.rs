//! What can be read off a frame. All that depends on the kind of a measure is here.

use crate::error::{Result, ensure};
use crate::world::{
    ActionId, AgentId, FeatureId, FeatureKind, Perception, Point, Remap, Roster, Scale, Schema, Slot, Span, Subject,
    Value,
};

/// The longest time that a similarity tells apart, and the difference that it counts as whole, in seconds.
const LONGEST_TIME: f32 = 86_400.0;
const TIME_SPAN: f32 = 60.0;

/// Something that can be read off a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Measure {
    /// A feature of the world.
    World(FeatureId),
    /// A subject's feature. A position is absolute.
    Feature(Subject, FeatureId),
    /// A subject's position relative to the agent that decides.
    Offset(Subject),
    /// The distance between two subjects.
    Distance(Subject, Subject),
    /// The distance from a subject to a point.
    DistanceToPoint(Subject, Point),
    /// How many agents are in a selector's group. Any other subject counts as 1 while it is alive
    /// and in sight.
    Count(Subject),
    /// Whether two subjects are one agent, as a flag.
    Same(Subject, Subject),
    /// The seconds since the fight began.
    Time,
    /// The seconds since a subject was last seen to begin an action kind; unseen if it never was.
    Since(Subject, ActionId),
}

impl Measure {
    /// A subject's feature.
    pub fn of(subject: impl Into<Subject>, feature: FeatureId) -> Self {
        Self::Feature(subject.into(), feature)
    }

    /// A subject's distance from the agent that decides.
    pub fn distance_to(subject: impl Into<Subject>) -> Self {
        Self::Distance(Subject::Me, subject.into())
    }

    pub(crate) fn subjects(self) -> impl Iterator<Item = Subject> {
        let subjects = match self {
            Self::World(_) | Self::Time => [None, None],
            Self::Feature(subject, _)
            | Self::Offset(subject)
            | Self::DistanceToPoint(subject, _)
            | Self::Count(subject)
            | Self::Since(subject, _) => [Some(subject), None],
            Self::Distance(from, to) | Self::Same(from, to) => [Some(from), Some(to)],
        };
        subjects.into_iter().flatten()
    }

    #[inline]
    pub(crate) fn needs_candidate(&self) -> bool {
        match self {
            Self::World(_) | Self::Time => false,
            Self::Feature(subject, _)
            | Self::Offset(subject)
            | Self::DistanceToPoint(subject, _)
            | Self::Count(subject)
            | Self::Since(subject, _) => subject.needs_candidate(),
            Self::Distance(from, to) | Self::Same(from, to) => from.needs_candidate() || to.needs_candidate(),
        }
    }

    /// Checks the measure, and says what values it takes.
    pub(crate) fn kind(self, schema: &Schema, slots: &[Slot]) -> Result<FeatureKind> {
        self.subjects().try_for_each(|subject| subject.check(schema, slots))?;
        match self {
            Self::World(id) => {
                let feature = schema.feature(id)?;
                ensure!(feature.of_world, Invalid, "'{}' is a feature of agents, not the world", feature.name);
                Ok(feature.kind.clone())
            }
            Self::Feature(subject, id) => {
                let feature = schema.feature(id)?;
                ensure!(!feature.of_world, Invalid, "'{}' is a feature of the world, not of agents", feature.name);
                if let Subject::Agent(agent) = subject {
                    let slot = &slots[agent.index()];
                    let has_it = schema.class(slot.class)?.features.contains(&id);
                    ensure!(has_it, Invalid, "'{}' has no feature '{}'", slot.name, feature.name);
                }
                Ok(feature.kind.clone())
            }
            Self::Offset(_) => {
                let (min, max) = schema.space()?.bounds();
                let [x, y, z] = Value::offset(min, max);
                Ok(match schema.space()?.width() {
                    2 => FeatureKind::Position2([-x, -y], [x, y]),
                    _ => FeatureKind::Position3([-x, -y, -z], [x, y, z]),
                })
            }
            Self::Distance(..) => {
                let (min, max) = schema.space()?.bounds();
                Ok(FeatureKind::Scalar(0.0, Value::squared_distance(min, max).sqrt()))
            }
            Self::DistanceToPoint(subject, point) => {
                schema.check_point(point)?;
                Self::distance_to(subject).kind(schema, slots)
            }
            Self::Count(_) => Ok(FeatureKind::Scalar(0.0, slots.len().max(1) as f32)),
            Self::Same(..) => Ok(FeatureKind::Flag),
            Self::Time => Ok(FeatureKind::Scalar(0.0, LONGEST_TIME)),
            Self::Since(_, action) => schema.action(action).and(Self::Time.kind(schema, slots)),
        }
    }

    /// What the default span of a checked measure is taken from, if a patch can change that.
    pub(crate) fn scale(self, schema: &Schema) -> Option<Scale> {
        match self {
            Self::World(feature) | Self::Feature(_, feature) => Scale::of_feature(feature, schema),
            Self::Offset(_) | Self::Distance(..) | Self::DistanceToPoint(..) => Some(Scale::Distance),
            Self::Count(_) => Some(Scale::Count),
            Self::Same(..) | Self::Time | Self::Since(..) => None,
        }
    }

    /// The difference in a number that counts as whole in a similarity, unless a term says otherwise.
    pub(crate) fn default_span(self, kept: &[Span], schema: &Schema, slots: &[Slot]) -> f32 {
        self.scale(schema).map_or(TIME_SPAN, |scale| scale.span(kept, schema, slots))
    }

    /// Its value now, or `None` if a subject is nobody. `resolve` is given each of its
    /// [`subjects`](Self::subjects) with that subject's place among them.
    #[inline(always)]
    pub(crate) fn read(
        &self,
        perception: &Perception<'_>,
        resolve: impl Fn(usize, &Subject) -> Option<AgentId>,
    ) -> Option<Value> {
        let column = |feature: &FeatureId| perception.roster.layout.columns[feature.index()];
        let position = |place, subject| perception.position(resolve(place, subject)?);
        Some(match self {
            Self::World(feature) => perception.world(column(feature)),
            Self::Feature(subject, feature) => perception.value(resolve(0, subject)?, column(feature)),
            Self::Offset(subject) => Value::offset(perception.position(perception.me)?, position(0, subject)?).into(),
            Self::Distance(from, to) => Value::squared_distance(position(0, from)?, position(1, to)?).sqrt().into(),
            Self::DistanceToPoint(subject, point) => {
                Value::squared_distance(position(0, subject)?, *point).sqrt().into()
            }
            Self::Count(subject) => (perception.count(*subject) as f32).into(),
            Self::Same(one, other) => (resolve(0, one)? == resolve(1, other)?).into(),
            Self::Time => perception.seconds_since(1)?.into(),
            Self::Since(subject, action) => {
                let step = perception.history?.began_at(perception.roster, resolve(0, subject)?, *action)?;
                perception.seconds_since(step)?.into()
            }
        })
    }

    /// The value that follows from what is `stated`, and from the features `drawn` on fixed agents.
    pub(crate) fn implied(self, stated: &dyn Fn(Self) -> Option<Value>, drawn: &Perception<'_>) -> Option<Value> {
        let feature = |subject, feature| {
            let measure = Self::Feature(subject, feature);
            let as_drawn = || measure.read(drawn, |_, &subject| drawn.resolve(subject));
            stated(measure).or_else(|| as_drawn().filter(|value| value.is_seen()))
        };
        let position = |subject| feature(subject, drawn.roster.layout.position?)?.seen();
        let offset = |subject| -> Option<Point> {
            match stated(Self::Offset(subject)) {
                _ if subject == Subject::Me => Some([0.0; 3]),
                Some(offset) => offset.seen(),
                None => Some(Value::offset(position(Subject::Me)?, position(subject)?)),
            }
        };
        match self {
            Self::World(_) | Self::Count(_) | Self::Same(..) | Self::Time | Self::Since(..) => None,
            Self::DistanceToPoint(subject, point) => {
                Some(Value::squared_distance(position(subject)?, point).sqrt().into())
            }
            Self::Feature(subject, id) => feature(subject, id),
            Self::Offset(subject) => offset(subject).map(Value),
            Self::Distance(from, to) => stated(Self::Distance(to, from)).or_else(|| {
                let (from, to) = position(from).zip(position(to)).or_else(|| offset(from).zip(offset(to)))?;
                Some(Value::squared_distance(from, to).sqrt().into())
            }),
        }
    }

    /// Whether its value can depend on a stated fact: itself, or one that [`implied`](Self::implied) asks for.
    pub(crate) fn may_ask_for(self, fact: Self) -> bool {
        match fact {
            Self::Feature(subject, _) | Self::Offset(subject) => {
                subject == Subject::Me || self.subjects().any(|own| own == subject)
            }
            Self::Distance(from, to) => self == fact || self == Self::Distance(to, from),
            _ => self == fact,
        }
    }

    /// The measure with each fixed agent replaced, unless one has no replacement.
    pub(crate) fn remap(self, replace: Remap<'_>) -> Option<Self> {
        Some(match self {
            Self::World(_) | Self::Time => self,
            Self::Feature(subject, feature) => Self::Feature(subject.remap(replace)?, feature),
            Self::Offset(subject) => Self::Offset(subject.remap(replace)?),
            Self::Distance(from, to) => Self::Distance(from.remap(replace)?, to.remap(replace)?),
            Self::DistanceToPoint(subject, point) => Self::DistanceToPoint(subject.remap(replace)?, point),
            Self::Count(subject) => Self::Count(subject.remap(replace)?),
            Self::Same(one, other) => Self::Same(one.remap(replace)?, other.remap(replace)?),
            Self::Since(subject, action) => Self::Since(subject.remap(replace)?, action),
        })
    }

    pub(crate) fn words(self, roster: &Roster) -> String {
        match self {
            Self::World(feature) => roster.feature_name(feature).to_owned(),
            Self::Feature(subject, feature) => {
                format!("{} {}", subject.possessive(roster), roster.feature_name(feature))
            }
            Self::Offset(subject) => format!("the offset to {}", subject.words(roster)),
            Self::Distance(Subject::Me, to) => format!("the distance to {}", to.words(roster)),
            Self::Distance(from, to) => format!("the distance from {} to {}", from.words(roster), to.words(roster)),
            Self::DistanceToPoint(subject, point) => {
                format!("{} distance to {}", subject.possessive(roster), roster.point_words(point))
            }
            Self::Count(Subject::Select(group)) => format!("the number of {}", group.group_words(roster, true)),
            Self::Count(subject) => format!("the count of {} alive and in sight", subject.words(roster)),
            Self::Same(one, other) => format!("whether {} is {}", one.words(roster), other.words(roster)),
            Self::Time => "the time in seconds".to_owned(),
            Self::Since(subject, action) => {
                let who = if subject == Subject::Me { "I".to_owned() } else { subject.words(roster) };
                format!("the time since {who} began to {}", roster.action_name(action))
            }
        }
    }

    /// What stands for it in a strategy's hash. Users store hashes, so a key never changes.
    pub(crate) fn key(self, roster: &Roster) -> String {
        match self {
            Self::World(feature) => roster.feature_name(feature).to_owned(),
            Self::Feature(Subject::Me, feature) => ["my ", roster.feature_name(feature)].concat(),
            Self::Feature(subject, feature) => [&subject.key(roster), "'s ", roster.feature_name(feature)].concat(),
            Self::Offset(subject) => ["the offset to ", &subject.key(roster)].concat(),
            Self::Distance(Subject::Me, to) => ["the distance to ", &to.key(roster)].concat(),
            Self::Distance(from, to) => ["the distance from ", &from.key(roster), " to ", &to.key(roster)].concat(),
            Self::DistanceToPoint(subject, point) => {
                let [x, y, z] = point.map(|number| (number + 0.0).to_bits());
                format!("\tpoint\t{}\t{x}\t{y}\t{z}", subject.key(roster))
            }
            Self::Count(subject) => ["\tcount", &subject.key(roster)].join("\t"),
            Self::Same(one, other) => ["\tsame", &one.key(roster), &other.key(roster)].join("\t"),
            Self::Time => "\ttime".to_owned(),
            Self::Since(subject, action) => ["\tsince", &subject.key(roster), roster.action_name(action)].join("\t"),
        }
    }
}

impl Perception<'_> {
    /// A one-number measure's value, if it is seen.
    pub fn measure(&self, measure: &Measure) -> Option<f32> {
        Some(measure.read(self, |_, &subject| self.resolve(subject))?.seen()?[0])
    }
}
