//! Subjects, measures, and how alike two situations are.

use super::prelude::*;
use super::schema::{AMONG, HuddleAmong};
use crate::error::check_room;
use crate::world::{Anchor, Measure, Range, Rank, Selector, Similarity, Subject, Term};

/// Weighted terms that give the distance between a SAP's situation and the present. It is immutable.
pub struct HuddleSimilarity;
handle!(HuddleSimilarity, Similarity, 3, "similarity");

/// Whom a subject refers to: one of `HUDDLE_SUBJECT_*`. Those from `NEAREST` to `ANY` are selectors,
/// which pick one of their group who is in sight, or nobody. The lowest slot wins a tie.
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
/// `HuddleSubjectKind`: the first candidate in the roster's order.
pub const HUDDLE_SUBJECT_ANY: HuddleSubjectKind = 7;
/// `HuddleSubjectKind`: whoever the SAP would aim at. It is `it` in JSON.
pub const HUDDLE_SUBJECT_IT: HuddleSubjectKind = 8;
/// `HuddleSubjectKind`: the target of whoever the SAP would aim at.
pub const HUDDLE_SUBJECT_ITS_TARGET: HuddleSubjectKind = 9;
/// `HuddleSubjectKind`: the target of the fixed slot `id`.
pub const HUDDLE_SUBJECT_TARGET_OF: HuddleSubjectKind = 10;

/// What narrows a selector's candidates: any of `HUDDLE_FILTER_*`, or'ed.
pub type HuddleFilters = u32;
/// `HuddleFilters`: only agents of the class `class_id`.
pub const HUDDLE_FILTER_CLASS: HuddleFilters = 1;
/// `HuddleFilters`: only agents at most `within` away.
pub const HUDDLE_FILTER_WITHIN: HuddleFilters = 2;
/// `HuddleFilters`: only agents whose flag `id` is set. Not for a kind that ranks by `id`.
pub const HUDDLE_FILTER_FLAG_SET: HuddleFilters = 4;
/// `HuddleFilters`: only agents whose flag `id` is clear. Not with `HUDDLE_FILTER_FLAG_SET`.
pub const HUDDLE_FILTER_FLAG_CLEAR: HuddleFilters = 8;
/// `HuddleFilters`: distances are measured from the fixed slot in the upper 16 bits of `filters`.
pub const HUDDLE_FILTER_FROM_AGENT: HuddleFilters = 16;

const FROM_AGENT_SHIFT: u32 = 16;

/// Whom a term or an action refers to. Zeroed, it is the agent that decides.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleSubject {
    /// Who.
    pub kind: HuddleSubjectKind,
    /// The agent, or the feature to rank or filter by, where the kind has one.
    pub id: u32,
    /// A selector's candidates.
    pub among: HuddleAmong,
    /// What narrows them.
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
            HUDDLE_SUBJECT_IT => return Ok(Subject::Candidate),
            HUDDLE_SUBJECT_ITS_TARGET => return Ok(Subject::TargetOf(Anchor::Candidate)),
            HUDDLE_SUBJECT_TARGET_OF => return Ok(Subject::TargetOf(Anchor::Agent(id(self.id)?))),
            HUDDLE_SUBJECT_ANY => Rank::Any,
            HUDDLE_SUBJECT_NEAREST => Rank::Nearest,
            HUDDLE_SUBJECT_FARTHEST => Rank::Farthest,
            HUDDLE_SUBJECT_LOWEST => Rank::Lowest(id(self.id)?),
            HUDDLE_SUBJECT_HIGHEST => Rank::Highest(id(self.id)?),
            other => return Err(no_such("HuddleSubjectKind", other)),
        };
        let has = |filter| self.filters & filter != 0;
        let mut selector = Selector::new(rank, AMONG.decode(self.among)?);
        selector.class = has(HUDDLE_FILTER_CLASS).then(|| id(self.class_id)).transpose()?;
        selector.within = has(HUDDLE_FILTER_WITHIN).then_some(self.within);
        if has(HUDDLE_FILTER_FLAG_SET | HUDDLE_FILTER_FLAG_CLEAR) {
            selector = selector.having(id(self.id)?, Range::exactly(has(HUDDLE_FILTER_FLAG_SET)));
        }
        if has(HUDDLE_FILTER_FROM_AGENT) {
            selector.from = Anchor::Agent(id(self.filters >> FROM_AGENT_SHIFT)?);
        }
        // Unknown bits, and filters that cannot go together, do not survive the way back.
        match Self::encode_selector(selector) {
            Some(encoded) if encoded.filters == self.filters => Ok(selector.into()),
            _ => Err(no_such("HuddleFilters", self.filters)),
        }
    }

    /// `None` for a subject that only JSON can hold.
    pub fn encode(subject: Subject) -> Option<Self> {
        Some(match subject {
            Subject::Me => Self::plain(HUDDLE_SUBJECT_ME, 0),
            Subject::Target => Self::plain(HUDDLE_SUBJECT_TARGET, 0),
            Subject::Agent(agent) => Self::plain(HUDDLE_SUBJECT_AGENT, agent.number()),
            Subject::Select(selector) => Self::encode_selector(selector)?,
            Subject::Candidate => Self::plain(HUDDLE_SUBJECT_IT, 0),
            Subject::TargetOf(Anchor::Candidate) => Self::plain(HUDDLE_SUBJECT_ITS_TARGET, 0),
            Subject::TargetOf(Anchor::Agent(agent)) => Self::plain(HUDDLE_SUBJECT_TARGET_OF, agent.number()),
            _ => return None,
        })
    }

    fn encode_selector(Selector { among, rank, class, within, having, from }: Selector) -> Option<Self> {
        let mut subject = match rank {
            Rank::Nearest => Self::plain(HUDDLE_SUBJECT_NEAREST, 0),
            Rank::Farthest => Self::plain(HUDDLE_SUBJECT_FARTHEST, 0),
            Rank::Any => Self::plain(HUDDLE_SUBJECT_ANY, 0),
            Rank::Lowest(feature) if having.is_none() => Self::plain(HUDDLE_SUBJECT_LOWEST, feature.number()),
            Rank::Highest(feature) if having.is_none() => Self::plain(HUDDLE_SUBJECT_HIGHEST, feature.number()),
            Rank::Lowest(_) | Rank::Highest(_) => return None,
        };
        subject.among = AMONG.encode(among);
        if let Some(class) = class {
            subject.filters |= HUDDLE_FILTER_CLASS;
            subject.class_id = class.number();
        }
        if let Some(within) = within {
            subject.filters |= HUDDLE_FILTER_WITHIN;
            subject.within = within;
        }
        if let Some((feature, range)) = having {
            let is_set = [true, false].into_iter().find(|&is_set| range == Range::exactly(is_set))?;
            subject.filters |= if is_set { HUDDLE_FILTER_FLAG_SET } else { HUDDLE_FILTER_FLAG_CLEAR };
            subject.id = feature.number();
        }
        subject.filters |= match from {
            Anchor::Me => 0,
            Anchor::Agent(agent) => HUDDLE_FILTER_FROM_AGENT | agent.number() << FROM_AGENT_SHIFT,
            Anchor::Target | Anchor::Candidate => return None,
        };
        Some(subject)
    }

    fn plain(kind: HuddleSubjectKind, id: u32) -> Self {
        Self { kind, id, ..Self::default() }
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
/// `HuddleMeasureKind`: stands in for a measure that only JSON can hold, such as a distance to a point.
/// In a situation, `feature` is the fact's index. Only `huddle_strategy_replace` takes it back.
pub const HUDDLE_MEASURE_OTHER: HuddleMeasureKind = 4;
/// `HuddleMeasureKind`: how many agents are in the group of `subject`.
pub const HUDDLE_MEASURE_COUNT: HuddleMeasureKind = 5;
/// `HuddleMeasureKind`: whether `subject` and `other` are one agent.
pub const HUDDLE_MEASURE_SAME: HuddleMeasureKind = 6;
/// `HuddleMeasureKind`: the seconds since the fight began.
pub const HUDDLE_MEASURE_TIME: HuddleMeasureKind = 7;
/// `HuddleMeasureKind`: the seconds since `subject` began the action kind that is in `feature`.
pub const HUDDLE_MEASURE_SINCE: HuddleMeasureKind = 8;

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
            HUDDLE_MEASURE_COUNT => Measure::Count(self.subject.decode()?),
            HUDDLE_MEASURE_SAME => Measure::Same(self.subject.decode()?, self.other.decode()?),
            HUDDLE_MEASURE_TIME => Measure::Time,
            HUDDLE_MEASURE_SINCE => Measure::Since(self.subject.decode()?, id(self.feature)?),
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
            Measure::Count(subject) => about(HUDDLE_MEASURE_COUNT, subject)?,
            Measure::Same(one, other) => {
                Self { other: HuddleSubject::encode(other)?, ..about(HUDDLE_MEASURE_SAME, one)? }
            }
            Measure::Time => about(HUDDLE_MEASURE_TIME, Subject::Me)?,
            Measure::Since(subject, action) => {
                Self { feature: action.number(), ..about(HUDDLE_MEASURE_SINCE, subject)? }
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
        let terms = items(terms, term_count as usize, "terms")?;
        // The list doubles as it grows, and both copies are held meanwhile.
        check_room(3 * u64::from(term_count) * size_of::<Term>() as u64, "a similarity")?;
        for &HuddleTerm { measure, weight, span } in terms {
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
