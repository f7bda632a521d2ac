//! What can be read off a frame. All that depends on the kind of a measure is here.

use crate::error::{Result, ensure};
use crate::world::{AgentId, FeatureId, FeatureKind, Perception, Point, Roster, Schema, Slot, Subject, Value};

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
            Self::World(_) => [None, None],
            Self::Feature(subject, _) | Self::Offset(subject) => [Some(subject), None],
            Self::Distance(from, to) => [Some(from), Some(to)],
        };
        subjects.into_iter().flatten()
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
        }
    }

    /// The difference that counts as whole in a similarity, unless a term says otherwise.
    pub(crate) fn default_span(self, kind: &FeatureKind, schema: &Schema) -> Result<f32> {
        match self {
            Self::World(_) | Self::Feature(..) => Ok(kind.extent()),
            Self::Offset(_) | Self::Distance(..) => Ok(schema.space()?.extent()),
        }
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
            Self::World(_) => None,
            Self::Feature(subject, id) => feature(subject, id),
            Self::Offset(subject) => offset(subject).map(Value),
            Self::Distance(from, to) => stated(Self::Distance(to, from)).or_else(|| {
                let (from, to) = position(from).zip(position(to)).or_else(|| offset(from).zip(offset(to)))?;
                Some(Value::squared_distance(from, to).sqrt().into())
            }),
        }
    }

    /// The measure with each fixed agent replaced, unless one has no replacement.
    pub(crate) fn remap(self, replace: &dyn Fn(AgentId) -> Option<AgentId>) -> Option<Self> {
        Some(match self {
            Self::World(_) => self,
            Self::Feature(subject, feature) => Self::Feature(subject.remap(replace)?, feature),
            Self::Offset(subject) => Self::Offset(subject.remap(replace)?),
            Self::Distance(from, to) => Self::Distance(from.remap(replace)?, to.remap(replace)?),
        })
    }

    pub(crate) fn words(self, roster: &Roster) -> String {
        match self {
            Self::World(feature) => roster.feature_name(feature).to_owned(),
            Self::Feature(Subject::Me, feature) => format!("my {}", roster.feature_name(feature)),
            Self::Feature(subject, feature) => format!("{}'s {}", subject.words(roster), roster.feature_name(feature)),
            Self::Offset(subject) => format!("the offset to {}", subject.words(roster)),
            Self::Distance(Subject::Me, to) => format!("the distance to {}", to.words(roster)),
            Self::Distance(from, to) => format!("the distance from {} to {}", from.words(roster), to.words(roster)),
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
        }
    }
}
