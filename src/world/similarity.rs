//! How alike two situations are.

use crate::error::{Result, ensure};
use crate::world::{ClassId, FeatureId, FeatureKind, Schema, Slot, Subject};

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
                let [x, y, z] = crate::world::Value::offset(min, max);
                Ok(match schema.space()?.width() {
                    2 => FeatureKind::Position2([-x, -y], [x, y]),
                    _ => FeatureKind::Position3([-x, -y, -z], [x, y, z]),
                })
            }
            Self::Distance(..) => {
                let (min, max) = schema.space()?.bounds();
                Ok(FeatureKind::Scalar(0.0, crate::world::Value::squared_distance(min, max).sqrt()))
            }
        }
    }
}

/// One summand of a [`Similarity`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Term {
    /// What is compared.
    pub measure: Measure,
    /// What a whole difference costs: 0, or from 0.000001 to 1,000,000.
    pub weight: f32,
    /// The difference that counts as whole. By default it is a scalar's range, or the longest
    /// side of the bounds for a position, an offset or a distance.
    pub span: Option<f32>,
}

/// Weighted terms that give the distance between a SAP's situation and the present one:
///
/// ```text
/// distance = (total weight / set weight) × Σ weight × min(1, difference / span)
/// ```
///
/// - The sum is over the terms that the SAP sets. Each coordinate of a position is a term of its
///   own, unless the similarity is [`euclidean`](Self::euclidean).
/// - Categories and flags differ wholly or not at all. Values outside their bounds count as the
///   nearest bound.
/// - An unseen value, or that of a subject who is nobody, equals another such, and differs wholly
///   from every real value.
/// - A SAP that sets no term is as far as can be, the total weight, which makes it a fallback.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Similarity {
    pub(super) terms: Vec<Term>,
    pub(super) euclidean: bool,
}

impl Similarity {
    /// A similarity with no terms.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a term with the default span.
    pub fn term(mut self, measure: Measure, weight: f32) -> Self {
        self.terms.push(Term { measure, weight, span: None });
        self
    }

    /// Adds a term for which a difference of `span` is whole.
    pub fn term_with_span(mut self, measure: Measure, weight: f32, span: f32) -> Self {
        self.terms.push(Term { measure, weight, span: Some(span) });
        self
    }

    /// Compares positions and offsets by straight-line distance.
    pub fn euclidean(self) -> Self {
        Self { euclidean: true, ..self }
    }

    /// The terms, in the order they were added.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// An agent's own state, the world's, and how far off `other` is and how well. It names no
    /// slot and no absolute place, so it suits any encounter.
    pub(crate) fn self_centred(schema: &Schema, class: ClassId, other: Subject) -> Self {
        let own = &schema.classes()[class.index()].features;
        let mut measures: Vec<Measure> = (schema.features().iter().enumerate())
            .map(|(index, feature)| (FeatureId::new(index), feature.of_world))
            .filter(|&(id, of_world)| of_world || (own.contains(&id) && Some(id) != schema.position()))
            .map(|(id, of_world)| if of_world { Measure::World(id) } else { Measure::Feature(Subject::Me, id) })
            .collect();
        if schema.position().is_some() {
            measures.push(Measure::distance_to(other));
            measures.extend(schema.health().map(|health| Measure::Feature(other, health)));
        }
        measures.into_iter().fold(Self::new(), |similarity, measure| similarity.term(measure, 1.0))
    }
}
