//! The binary form of the words that SAPs are made of: aims, measures, subjects and values.
//!
//! A new kind needs a variant of its record, marked `since` the format that adds it, and an arm in
//! each of the two conversions below that record.

use super::loader::Loader;
use super::record::{ActionIndex, AgentIndex, ClassIndex, Decode, Encode, FeatureIndex, Since, record};
use super::wire::{Reader, Writer, ensure_intact};
use crate::error::Result;
use crate::sap::{Aim, Place};
use crate::world::{Among, Anchor, Measure, Range, Rank, Selector, Subject, Value};

record! {
    pub(super) enum SavedAim as "aim" {
        0 => None,
        1 => On { subject: SavedSubject },
        2 => Point { point: [f32; 3] },
        3 => Toward { subject: SavedSubject },
        4 => Away { subject: SavedSubject },
        5 since 2 => Line { from: SavedSubject, toward: SavedSubject, distance: f32 },
        6 since 2 => Offset { subject: SavedSubject, offset: [f32; 3] },
        7 since 2 => Middle { group: SavedSelector },
        8 since 2 => OutOf { group: SavedSelector, radius: f32 },
    }
}

impl From<Aim> for SavedAim {
    fn from(aim: Aim) -> Self {
        match aim {
            Aim::None => Self::None,
            Aim::On(subject) => Self::On { subject: subject.into() },
            Aim::Point(point) => Self::Point { point },
            Aim::Toward(subject) => Self::Toward { subject: subject.into() },
            Aim::Away(subject) => Self::Away { subject: subject.into() },
            Aim::Place(Place::Line { from, toward, distance }) => {
                Self::Line { from: from.into(), toward: toward.into(), distance }
            }
            Aim::Place(Place::Offset(subject, offset)) => Self::Offset { subject: subject.into(), offset },
            Aim::Place(Place::Middle(group)) => Self::Middle { group: group.into() },
            Aim::Place(Place::OutOf(group, radius)) => Self::OutOf { group: group.into(), radius },
        }
    }
}

impl SavedAim {
    pub fn resolve(&self, loader: &Loader<'_>) -> Result<Aim> {
        Ok(match self {
            Self::None => Aim::None,
            Self::On { subject } => Aim::On(subject.resolve(loader)?),
            Self::Point { point } => Aim::Point(*point),
            Self::Toward { subject } => Aim::Toward(subject.resolve(loader)?),
            Self::Away { subject } => Aim::Away(subject.resolve(loader)?),
            Self::Line { from, toward, distance } => Aim::Place(Place::Line {
                from: from.resolve(loader)?,
                toward: toward.resolve(loader)?,
                distance: *distance,
            }),
            Self::Offset { subject, offset } => Aim::Place(Place::Offset(subject.resolve(loader)?, *offset)),
            Self::Middle { group } => Aim::Place(Place::Middle(group.resolve(loader)?)),
            Self::OutOf { group, radius } => Aim::Place(Place::OutOf(group.resolve(loader)?, *radius)),
        })
    }
}

record! {
    pub(super) enum SavedMeasure as "measure" {
        0 => World { feature: FeatureIndex },
        1 => Feature { subject: SavedSubject, feature: FeatureIndex },
        2 => Offset { subject: SavedSubject },
        3 => Distance { from: SavedSubject, to: SavedSubject },
        4 since 2 => DistanceToPoint { subject: SavedSubject, point: [f32; 3] },
        5 since 2 => Count { subject: SavedSubject },
        6 since 2 => Same { one: SavedSubject, other: SavedSubject },
        7 since 2 => Time,
        8 since 2 => Since { subject: SavedSubject, action: ActionIndex },
    }
}

impl From<Measure> for SavedMeasure {
    fn from(measure: Measure) -> Self {
        match measure {
            Measure::World(feature) => Self::World { feature: feature.into() },
            Measure::Feature(subject, feature) => Self::Feature { subject: subject.into(), feature: feature.into() },
            Measure::Offset(subject) => Self::Offset { subject: subject.into() },
            Measure::Distance(from, to) => Self::Distance { from: from.into(), to: to.into() },
            Measure::DistanceToPoint(subject, point) => Self::DistanceToPoint { subject: subject.into(), point },
            Measure::Count(subject) => Self::Count { subject: subject.into() },
            Measure::Same(one, other) => Self::Same { one: one.into(), other: other.into() },
            Measure::Time => Self::Time,
            Measure::Since(subject, action) => Self::Since { subject: subject.into(), action: action.into() },
        }
    }
}

impl SavedMeasure {
    pub fn resolve(&self, loader: &Loader<'_>) -> Result<Measure> {
        Ok(match self {
            Self::World { feature } => Measure::World(loader.feature_at(*feature)?),
            Self::Feature { subject, feature } => {
                Measure::Feature(subject.resolve(loader)?, loader.feature_at(*feature)?)
            }
            Self::Offset { subject } => Measure::Offset(subject.resolve(loader)?),
            Self::Distance { from, to } => Measure::Distance(from.resolve(loader)?, to.resolve(loader)?),
            Self::DistanceToPoint { subject, point } => Measure::DistanceToPoint(subject.resolve(loader)?, *point),
            Self::Count { subject } => Measure::Count(subject.resolve(loader)?),
            Self::Same { one, other } => Measure::Same(one.resolve(loader)?, other.resolve(loader)?),
            Self::Time => Measure::Time,
            Self::Since { subject, action } => Measure::Since(subject.resolve(loader)?, loader.action_at(*action)?),
        })
    }

    /// Today's value for one that was saved of this measure.
    pub fn resolve_value(&self, loader: &Loader<'_>, value: SavedValue) -> Result<Value> {
        match self {
            Self::World { feature } | Self::Feature { feature, .. } => loader.value_at(*feature, value.into()),
            _ => Ok(value.into()),
        }
    }
}

impl Writer {
    pub fn measure(&mut self, measure: Measure) {
        self.write(&SavedMeasure::from(measure));
    }
}

record! {
    pub(super) enum SavedSubject as "subject" {
        0 => Me,
        1 => Target,
        2 => Agent { agent: AgentIndex },
        3 => Select { selector: SavedSelector },
        4 since 2 => Candidate,
        5 since 2 => TargetOf { anchor: SavedAnchor },
    }
}

impl From<Subject> for SavedSubject {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Me => Self::Me,
            Subject::Target => Self::Target,
            Subject::Agent(agent) => Self::Agent { agent: agent.into() },
            Subject::Select(selector) => Self::Select { selector: selector.into() },
            Subject::Candidate => Self::Candidate,
            Subject::TargetOf(anchor) => Self::TargetOf { anchor: anchor.into() },
        }
    }
}

impl SavedSubject {
    pub fn resolve(&self, loader: &Loader<'_>) -> Result<Subject> {
        Ok(match self {
            Self::Me => Subject::Me,
            Self::Target => Subject::Target,
            Self::Agent { agent } => Subject::Agent(loader.agent_at(*agent)?),
            Self::Select { selector } => Subject::Select(selector.resolve(loader)?),
            Self::Candidate => Subject::Candidate,
            Self::TargetOf { anchor } => Subject::TargetOf(anchor.resolve(loader)?),
        })
    }
}

record! {
    pub(super) enum SavedAnchor as "anchor" {
        0 => Me,
        1 => Target,
        2 => Agent { agent: AgentIndex },
        3 => Candidate,
    }
}

impl From<Anchor> for SavedAnchor {
    fn from(anchor: Anchor) -> Self {
        match anchor {
            Anchor::Me => Self::Me,
            Anchor::Target => Self::Target,
            Anchor::Agent(agent) => Self::Agent { agent: agent.into() },
            Anchor::Candidate => Self::Candidate,
        }
    }
}

impl SavedAnchor {
    fn resolve(&self, loader: &Loader<'_>) -> Result<Anchor> {
        Ok(match *self {
            Self::Me => Anchor::Me,
            Self::Target => Anchor::Target,
            Self::Agent { agent } => Anchor::Agent(loader.agent_at(agent)?),
            Self::Candidate => Anchor::Candidate,
        })
    }
}

record! {
    pub(super) struct SavedSelector {
        among: Among,
        rank: SavedRank,
        class: Option<ClassIndex>,
        within: Option<f32>,
        having: Since<2, SavedFilter>,
        /// Left out for the agent that decides.
        from: Since<2, SavedAnchor>,
    }
}

record! {
    pub(super) struct SavedFilter {
        feature: FeatureIndex,
        range: SavedRange,
    }
}

impl From<Selector> for SavedSelector {
    fn from(Selector { among, rank, class, within, having, from }: Selector) -> Self {
        let having = having.map(|(feature, range)| SavedFilter { feature: feature.into(), range: range.into() });
        let from = (from != Anchor::Me).then(|| from.into());
        Self {
            among,
            rank: rank.into(),
            class: class.map(Into::into),
            within,
            having: Since(having),
            from: Since(from),
        }
    }
}

impl SavedSelector {
    fn resolve(&self, loader: &Loader<'_>) -> Result<Selector> {
        let filter = |SavedFilter { feature, range }: &SavedFilter| -> Result<_> {
            Ok((loader.feature_at(*feature)?, range.resolve(&|end| loader.value_at(*feature, end))?))
        };
        Ok(Selector {
            among: self.among,
            rank: self.rank.resolve(loader)?,
            class: self.class.map(|class| loader.class_at(class)).transpose()?,
            within: self.within,
            having: self.having.0.as_ref().map(filter).transpose()?,
            from: self.from.0.as_ref().map_or(Ok(Anchor::Me), |anchor| anchor.resolve(loader))?,
        })
    }
}

record! {
    pub(super) struct SavedRange {
        min: f32,
        max: f32,
    }
}

impl From<Range> for SavedRange {
    fn from(Range { min, max }: Range) -> Self {
        Self { min, max }
    }
}

impl SavedRange {
    /// `today` gives today's value for a saved one, which for a category is its namesake.
    pub fn resolve(&self, today: &dyn Fn(Value) -> Result<Value>) -> Result<Range> {
        Ok(Range::between(today(self.min.into())?.number(), today(self.max.into())?.number()))
    }
}

record! {
    pub(super) enum SavedRank as "rank" {
        0 => Nearest,
        1 => Farthest,
        2 => Lowest { feature: FeatureIndex },
        3 => Highest { feature: FeatureIndex },
        4 since 2 => Any,
    }
}

impl From<Rank> for SavedRank {
    fn from(rank: Rank) -> Self {
        match rank {
            Rank::Nearest => Self::Nearest,
            Rank::Farthest => Self::Farthest,
            Rank::Lowest(feature) => Self::Lowest { feature: feature.into() },
            Rank::Highest(feature) => Self::Highest { feature: feature.into() },
            Rank::Any => Self::Any,
        }
    }
}

impl SavedRank {
    fn resolve(&self, loader: &Loader<'_>) -> Result<Rank> {
        Ok(match *self {
            Self::Nearest => Rank::Nearest,
            Self::Farthest => Rank::Farthest,
            Self::Lowest { feature } => Rank::Lowest(loader.feature_at(feature)?),
            Self::Highest { feature } => Rank::Highest(loader.feature_at(feature)?),
            Self::Any => Rank::Any,
        })
    }
}

/// A list of numbers: none if it is unseen, and otherwise the first and up to two more, less any
/// zeros at the end.
#[derive(Clone, Copy)]
pub(super) struct SavedValue(Option<[f32; 3]>);

impl Encode for SavedValue {
    fn encode(&self, out: &mut Writer) {
        let numbers = self.0.as_ref().map_or(&[][..], |numbers| {
            let last = numbers.iter().rposition(|number| number.to_bits() != 0).unwrap_or(0);
            &numbers[..=last]
        });
        out.list(numbers, Writer::write);
    }
}

impl Decode<'_> for SavedValue {
    fn decode(input: &mut Reader<'_>) -> Result<Self> {
        let width: u8 = input.read()?;
        ensure_intact!(width <= 3, "a value has {width} numbers");
        let mut numbers = [0.0; 3];
        for number in &mut numbers[..width.into()] {
            *number = input.read()?;
        }
        Ok(Self((width > 0).then_some(numbers)))
    }
}

impl From<Value> for SavedValue {
    fn from(value: Value) -> Self {
        Self((value != Value::UNSEEN).then_some(value.point()))
    }
}

impl From<SavedValue> for Value {
    fn from(saved: SavedValue) -> Self {
        saved.0.map_or(Self::UNSEEN, Self)
    }
}
