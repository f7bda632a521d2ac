//! The binary form of the words that SAPs are made of: aims, measures, subjects and values.
//!
//! A new kind needs a variant of its record, marked `since` the format that adds it, and an arm in
//! each of the two conversions below that record.

use super::loader::Loader;
use super::record::{AgentIndex, ClassIndex, Decode, Encode, FeatureIndex, record};
use super::wire::{Reader, Writer, ensure_intact};
use crate::error::Result;
use crate::sap::Aim;
use crate::world::{Among, Measure, Rank, Selector, Subject, Value};

record! {
    pub(super) enum SavedAim as "aim" {
        0 => None,
        1 => On { subject: SavedSubject },
        2 => Point { point: [f32; 3] },
        3 => Toward { subject: SavedSubject },
        4 => Away { subject: SavedSubject },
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
        })
    }
}

record! {
    pub(super) enum SavedMeasure as "measure" {
        0 => World { feature: FeatureIndex },
        1 => Feature { subject: SavedSubject, feature: FeatureIndex },
        2 => Offset { subject: SavedSubject },
        3 => Distance { from: SavedSubject, to: SavedSubject },
    }
}

impl From<Measure> for SavedMeasure {
    fn from(measure: Measure) -> Self {
        match measure {
            Measure::World(feature) => Self::World { feature: feature.into() },
            Measure::Feature(subject, feature) => Self::Feature { subject: subject.into(), feature: feature.into() },
            Measure::Offset(subject) => Self::Offset { subject: subject.into() },
            Measure::Distance(from, to) => Self::Distance { from: from.into(), to: to.into() },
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
        })
    }

    /// Today's value for one that was saved of this measure.
    pub fn resolve_value(&self, loader: &Loader<'_>, value: SavedValue) -> Result<Value> {
        match self {
            Self::World { feature } | Self::Feature { feature, .. } => loader.value_at(*feature, value.into()),
            Self::Offset { .. } | Self::Distance { .. } => Ok(value.into()),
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
        3 => Select { among: Among, rank: SavedRank, class: Option<ClassIndex>, within: Option<f32> },
    }
}

impl From<Subject> for SavedSubject {
    fn from(subject: Subject) -> Self {
        match subject {
            Subject::Me => Self::Me,
            Subject::Target => Self::Target,
            Subject::Agent(agent) => Self::Agent { agent: agent.into() },
            Subject::Select(Selector { among, rank, class, within }) => {
                Self::Select { among, rank: rank.into(), class: class.map(Into::into), within }
            }
        }
    }
}

impl SavedSubject {
    pub fn resolve(&self, loader: &Loader<'_>) -> Result<Subject> {
        Ok(match self {
            Self::Me => Subject::Me,
            Self::Target => Subject::Target,
            Self::Agent { agent } => Subject::Agent(loader.agent_at(*agent)?),
            Self::Select { among, rank, class, within } => Subject::Select(Selector {
                among: *among,
                rank: rank.resolve(loader)?,
                class: class.map(|class| loader.class_at(class)).transpose()?,
                within: *within,
            }),
        })
    }
}

record! {
    pub(super) enum SavedRank as "rank" {
        0 => Nearest,
        1 => Farthest,
        2 => Lowest { feature: FeatureIndex },
        3 => Highest { feature: FeatureIndex },
    }
}

impl From<Rank> for SavedRank {
    fn from(rank: Rank) -> Self {
        match rank {
            Rank::Nearest => Self::Nearest,
            Rank::Farthest => Self::Farthest,
            Rank::Lowest(feature) => Self::Lowest { feature: feature.into() },
            Rank::Highest(feature) => Self::Highest { feature: feature.into() },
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
