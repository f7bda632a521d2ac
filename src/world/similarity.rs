//! How alike two situations are.

use crate::world::{ClassId, FeatureId, Measure, Schema, Subject};

/// One summand of a [`Similarity`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Term {
    /// What is compared.
    pub measure: Measure,
    /// What a whole difference costs: 0, or from 0.000001 to 1,000,000.
    pub weight: f32,
    /// The difference that counts as whole. By default it is a scalar's range, or the longest
    /// side of the bounds for a position, an offset or a distance. A saved strategy keeps the
    /// default spans that it was made with.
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
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// // Being 6 m nearer to the enemy matters twice as much as losing all one's health.
/// let similarity = Similarity::new()
///     .term_with_span(Measure::distance_to(Subject::NEAREST_ENEMY), 2.0, 6.0)
///     .term(Measure::of(Subject::Me, HEALTH), 1.0);
///
/// let mut builder = Roster::builder(&schema()?);
/// let ann = builder.member("ann", SLINGER);
/// builder.similarity(Some(SLINGER.into()), similarity.clone());
/// assert_eq!(builder.build()?.similarity(ann), Some(&similarity));
/// # Ok(()) }
/// ```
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
