//! Subjects, measures, and how alike two situations are.

use super::prelude::*;
use super::schema::{AMONG, HuddleAmong};
use crate::world::{Anchor, Measure, Rank, Selector, Similarity, Subject};

/// Weighted terms that give the distance between a SAP's situation and the present. It is immutable.
pub struct HuddleSimilarity;
handle!(HuddleSimilarity, Similarity, 3, "similarity");

/// Whom a subject refers to: one of `HUDDLE_SUBJECT_*`. The last four are selectors, which pick
/// one of their group who is in sight, or nobody. The lowest slot wins a tie.
pub type HuddleSubjectKind = u32;
/// `HuddleSubjectKind`: the agent that decides.
pub const HUDDLE_SUBJECT_ME: HuddleSubjectKind = 0;
/// `HuddleSubjectKind`: whoever it last aimed an action at, while alive and in sight.
pub const HUDDLE_SUBJECT_TARGET: HuddleSubjectKind = 1;
/// `HuddleSubjectKind`: the fixed slot `id`.
pub const HUDDLE_SUBJECT_AGENT: HuddleSubjectKind = 2;
/// `HuddleSubjectKind`: the nearest candidate.
pub const HUDDLE_SUBJECT_NEAREST: HuddleSubjectKind = 3;
/// `HuddleSubjectKind`: the farthest candidate.
pub const HUDDLE_SUBJECT_FARTHEST: HuddleSubjectKind = 4;
/// `HuddleSubjectKind`: the candidate with the lowest value of the feature `id`.
pub const HUDDLE_SUBJECT_LOWEST: HuddleSubjectKind = 5;
/// `HuddleSubjectKind`: the candidate with the highest value of the feature `id`.
pub const HUDDLE_SUBJECT_HIGHEST: HuddleSubjectKind = 6;

/// What narrows a selector's candidates: any of `HUDDLE_FILTER_*`, or'ed.
pub type HuddleFilters = u32;
/// `HuddleFilters`: only agents of the class `class_id`.
pub const HUDDLE_FILTER_CLASS: HuddleFilters = 1;
/// `HuddleFilters`: only agents at most `within` away.
pub const HUDDLE_FILTER_WITHIN: HuddleFilters = 2;

/// Whom a term or an action refers to. Zeroed, it is the agent that decides.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleSubject {
    /// Who.
    pub kind: HuddleSubjectKind,
    /// The agent, or the feature to rank by, where the kind has one.
    pub id: u32,
    /// A selector's candidates.
    pub among: HuddleAmong,
    /// Which of the next two fields narrow them.
    pub filters: HuddleFilters,
    /// Their class.
    pub class_id: u32,
    /// Their greatest distance.
    pub within: f32,
}

impl HuddleSubject {
    pub fn decode(&self) -> Outcome<Subject> {
        let rank = match self.kind {
            HUDDLE_SUBJECT_ME => return Ok(Subject::Me),
            HUDDLE_SUBJECT_TARGET => return Ok(Subject::Target),
            HUDDLE_SUBJECT_AGENT => return id(self.id).map(Subject::Agent),
            HUDDLE_SUBJECT_NEAREST => Rank::Nearest,
            HUDDLE_SUBJECT_FARTHEST => Rank::Farthest,
            HUDDLE_SUBJECT_LOWEST => Rank::Lowest(id(self.id)?),
            HUDDLE_SUBJECT_HIGHEST => Rank::Highest(id(self.id)?),
            other => return Err(no_such("HuddleSubjectKind", other)),
        };
        if self.filters & !(HUDDLE_FILTER_CLASS | HUDDLE_FILTER_WITHIN) != 0 {
            return Err(no_such("HuddleFilters", self.filters));
        }
        let class = (self.filters & HUDDLE_FILTER_CLASS != 0).then(|| id(self.class_id)).transpose()?;
        let within = (self.filters & HUDDLE_FILTER_WITHIN != 0).then_some(self.within);
        Ok(Selector { class, within, ..Selector::new(rank, AMONG.decode(self.among)?) }.into())
    }

    /// `None` for a subject that only JSON can hold.
    pub fn encode(subject: Subject) -> Option<Self> {
        let plain = |kind, id| Self { kind, id, ..Self::default() };
        Some(match subject {
            Subject::Me => plain(HUDDLE_SUBJECT_ME, 0),
            Subject::Target => plain(HUDDLE_SUBJECT_TARGET, 0),
            Subject::Agent(agent) => plain(HUDDLE_SUBJECT_AGENT, agent.number()),
            Subject::Select(Selector { among, rank, class, within, having: None, from: Anchor::Me }) => Self {
                among: AMONG.encode(among),
                filters: class.map_or(0, |_| HUDDLE_FILTER_CLASS) | within.map_or(0, |_| HUDDLE_FILTER_WITHIN),
                class_id: class.map_or(0, Id::number),
                within: within.unwrap_or(0.0),
                ..match rank {
                    Rank::Nearest => plain(HUDDLE_SUBJECT_NEAREST, 0),
                    Rank::Farthest => plain(HUDDLE_SUBJECT_FARTHEST, 0),
                    Rank::Lowest(feature) => plain(HUDDLE_SUBJECT_LOWEST, feature.number()),
                    Rank::Highest(feature) => plain(HUDDLE_SUBJECT_HIGHEST, feature.number()),
                    Rank::Any => return None,
                }
            },
            _ => return None,
        })
    }
}

/// The failure for a stand-in that is given where nothing can say what it stands for.
pub(super) fn only_in_json(constant: &str) -> Failure {
    Failure::invalid(format_args!(
        "{constant} stands for what only JSON can hold; \
         use huddle_strategy_sap_json and huddle_strategy_insert_json"
    ))
}

/// What a measure reads: one of `HUDDLE_MEASURE_*`.
pub type HuddleMeasureKind = u32;
/// `HuddleMeasureKind`: the `feature` of `subject`. A position is absolute.
pub const HUDDLE_MEASURE_FEATURE: HuddleMeasureKind = 0;
/// `HuddleMeasureKind`: the `feature` of the world.
pub const HUDDLE_MEASURE_WORLD: HuddleMeasureKind = 1;
/// `HuddleMeasureKind`: the position of `subject`, relative to the agent that decides.
pub const HUDDLE_MEASURE_OFFSET: HuddleMeasureKind = 2;
/// `HuddleMeasureKind`: the distance from `other` to `subject`.
pub const HUDDLE_MEASURE_DISTANCE: HuddleMeasureKind = 3;
/// `HuddleMeasureKind`: stands in for a measure that only JSON can hold, such as a count or a time.
/// In a situation, `feature` is the fact's index. Only `huddle_strategy_replace` takes it back.
pub const HUDDLE_MEASURE_OTHER: HuddleMeasureKind = 4;

/// Something that can be read off a frame. Fields that its kind does not name are ignored.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleMeasure {
    /// What is read.
    pub kind: HuddleMeasureKind,
    /// The feature.
    pub feature: u32,
    /// Of whom.
    pub subject: HuddleSubject,
    /// Where a distance starts. Zeroed, that is the agent that decides.
    pub other: HuddleSubject,
}

impl HuddleMeasure {
    pub fn decode(&self) -> Outcome<Measure> {
        Ok(match self.kind {
            HUDDLE_MEASURE_FEATURE => Measure::Feature(self.subject.decode()?, id(self.feature)?),
            HUDDLE_MEASURE_WORLD => Measure::World(id(self.feature)?),
            HUDDLE_MEASURE_OFFSET => Measure::Offset(self.subject.decode()?),
            HUDDLE_MEASURE_DISTANCE => Measure::Distance(self.other.decode()?, self.subject.decode()?),
            HUDDLE_MEASURE_OTHER => return Err(only_in_json("HUDDLE_MEASURE_OTHER")),
            other => return Err(no_such("HuddleMeasureKind", other)),
        })
    }

    /// `index` is the measure's place in its list.
    pub fn encode(measure: Measure, index: usize) -> Self {
        Self::exactly(measure).unwrap_or(Self { kind: HUDDLE_MEASURE_OTHER, feature: index as u32, ..Self::default() })
    }

    /// `None` for a measure that only JSON can hold.
    pub fn exactly(measure: Measure) -> Option<Self> {
        let about =
            |kind, subject| HuddleSubject::encode(subject).map(|subject| Self { kind, subject, ..Self::default() });
        Some(match measure {
            Measure::Feature(subject, feature) => {
                Self { feature: feature.number(), ..about(HUDDLE_MEASURE_FEATURE, subject)? }
            }
            Measure::World(feature) => Self { feature: feature.number(), ..about(HUDDLE_MEASURE_WORLD, Subject::Me)? },
            Measure::Offset(subject) => about(HUDDLE_MEASURE_OFFSET, subject)?,
            Measure::Distance(from, to) => {
                Self { other: HuddleSubject::encode(from)?, ..about(HUDDLE_MEASURE_DISTANCE, to)? }
            }
            _ => return None,
        })
    }
}

/// One summand of a similarity: `weight * min(1, difference / span)`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleTerm {
    /// What is compared.
    pub measure: HuddleMeasure,
    /// What a whole difference costs: 0, or from 0.000001 to 1,000,000.
    pub weight: f32,
    /// The difference that counts as whole. 0 asks for the range of the measure's bounds.
    pub span: f32,
}

/// A similarity of these terms, which are checked when a roster is built. With `euclidean` 1,
/// positions are compared by straight-line distance, and with 0 coordinate by coordinate.
///
/// Free `similarity` with `huddle_similarity_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_similarity_new(
    terms: *const HuddleTerm,
    term_count: u32,
    euclidean: u32,
    similarity: *mut *mut HuddleSimilarity,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let mut made = if flag(euclidean, "euclidean")? { Similarity::new().euclidean() } else { Similarity::new() };
        for &HuddleTerm { measure, weight, span } in items(terms, term_count as usize, "terms")? {
            let measure = measure.decode()?;
            made = if span == 0.0 { made.term(measure, weight) } else { made.term_with_span(measure, weight, span) };
        }
        output(similarity, "similarity")?.put_handle(made)
    })
}

/// Frees a similarity.
///
/// Needs `similarity` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_similarity_free(
    similarity: *mut HuddleSimilarity,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || free(similarity, "similarity"))
}

/// Lists a similarity's terms.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_similarity_terms(
    similarity: *const HuddleSimilarity,
    terms: *mut HuddleTerm,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let encode = |(index, term): (usize, &crate::world::Term)| HuddleTerm {
            measure: HuddleMeasure::encode(term.measure, index),
            weight: term.weight,
            span: term.span.unwrap_or(0.0),
        };
        let similarity = read(similarity, "similarity")?;
        list(terms, capacity, count, "terms")?.put(similarity.terms().iter().enumerate().map(encode))
    })
}
