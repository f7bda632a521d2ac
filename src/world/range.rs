//! The values that a condition accepts.

use crate::error::{Result, ensure};
use crate::limits;
use crate::world::{FeatureKind, Measure, Roster, Value};

/// The numbers from a least to a greatest, both included. A category counts as its index, and a
/// flag as 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    /// The least, or minus infinity.
    pub min: f32,
    /// The greatest, or infinity.
    pub max: f32,
}

impl Range {
    /// One number, category or flag.
    pub fn exactly(value: impl Into<Value>) -> Self {
        let number = value.into().number();
        Self::between(number, number)
    }

    /// `max` or less.
    pub const fn at_most(max: f32) -> Self {
        Self::between(f32::NEG_INFINITY, max)
    }

    /// `min` or more.
    pub const fn at_least(min: f32) -> Self {
        Self::between(min, f32::INFINITY)
    }

    /// From `min` to `max`.
    pub const fn between(min: f32, max: f32) -> Self {
        Self { min, max }
    }

    #[inline]
    pub(crate) fn contains(self, number: f32) -> bool {
        (self.min <= number) & (number <= self.max)
    }

    pub(crate) fn covers(self, other: Self) -> bool {
        self.min <= other.min && other.max <= self.max
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.min <= other.max && other.min <= self.max
    }

    /// Its finite ends.
    pub(crate) fn ends(self) -> impl Iterator<Item = f32> {
        [self.min, self.max].into_iter().filter(|end| end.is_finite())
    }

    pub(crate) fn check(self, kind: &FeatureKind) -> Result<()> {
        let Self { min, max } = self;
        ensure!(kind.width() == 1, Invalid, "a position has no range; test a distance");
        ensure!(min <= max, Invalid, "no value lies from {min} to {max}");
        ensure!(self.ends().count() > 0, Invalid, "a range needs a finite end");
        for end in self.ends() {
            ensure!(end.abs() <= limits::MAGNITUDE, Invalid, "a range cannot end at {end:e}");
            ensure!(!kind.is_discrete() || kind.allows(0, end), Invalid, "it has no value {end}");
        }
        Ok(())
    }

    /// "30 or less". Unlike those of a situation, the numbers are exact, since they decide exactly.
    pub(crate) fn words(self, measure: Measure, roster: &Roster) -> String {
        let is_discrete = measure.kind(roster.schema(), roster.slots()).is_ok_and(|kind| kind.is_discrete());
        let end = |end: f32| if is_discrete { roster.value_words(measure, end.into()) } else { end.to_string() };
        match (self.min.is_finite(), self.max.is_finite()) {
            _ if self.min == self.max => end(self.min),
            (false, _) => format!("{} or less", end(self.max)),
            (_, false) => format!("{} or more", end(self.min)),
            _ => format!("between {} and {}", end(self.min), end(self.max)),
        }
    }

    /// What stands for a measure in this range in a strategy's hash. A key never changes.
    pub(crate) fn key(self, measure: Measure, roster: &Roster) -> String {
        let kind = measure.kind(roster.schema(), roster.slots());
        let end = |end: f32| match &kind {
            Ok(FeatureKind::Category(names)) if end.is_finite() => names[end as usize].clone(),
            _ => (end + 0.0).to_bits().to_string(),
        };
        ["\trange", &measure.key(roster), &end(self.min), &end(self.max)].join("\t")
    }
}
