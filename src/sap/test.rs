//! A SAP's own conditions.

use crate::error::Result;
use crate::world::{Measure, Perception, Range, Remap, Roster, Subject, Value};

/// A condition of a SAP's own, whatever the similarity holds: a one-number measure and a range.
///
/// What is unseen, or belongs to a subject who is nobody, is in no range. `!test` holds whenever
/// `test` does not.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Test {
    /// What is read.
    pub measure: Measure,
    /// Where it must lie.
    pub range: Range,
    /// Whether it must not lie there.
    pub negated: bool,
}

impl Measure {
    /// The test that this is one number, category or flag.
    pub fn is(self, value: impl Into<Value>) -> Test {
        Test::new(self, Range::exactly(value))
    }

    /// The test that this is `max` or less.
    pub const fn at_most(self, max: f32) -> Test {
        Test::new(self, Range::at_most(max))
    }

    /// The test that this is `min` or more.
    pub const fn at_least(self, min: f32) -> Test {
        Test::new(self, Range::at_least(min))
    }

    /// The test that this lies from `min` to `max`.
    pub const fn between(self, min: f32, max: f32) -> Test {
        Test::new(self, Range::between(min, max))
    }
}

impl std::ops::Not for Test {
    type Output = Self;

    fn not(self) -> Self {
        Self { negated: !self.negated, ..self }
    }
}

impl Test {
    /// The test that a measure lies in a range.
    pub const fn new(measure: Measure, range: Range) -> Self {
        Self { measure, range, negated: false }
    }

    pub(crate) fn holds(&self, perception: &Perception<'_>) -> bool {
        perception.measure(&self.measure).is_some_and(|number| self.range.contains(number)) != self.negated
    }

    #[inline]
    pub(crate) fn needs_candidate(&self) -> bool {
        self.measure.needs_candidate()
    }

    /// Whether `other` holds whenever this does.
    pub(crate) fn implies(self, other: Self) -> bool {
        self.measure == other.measure
            && match (self.negated, other.negated) {
                (false, false) => other.range.covers(self.range),
                (false, true) => !other.range.overlaps(self.range),
                (true, true) => self.range.covers(other.range),
                (true, false) => false,
            }
    }

    pub(super) fn check(self, roster: &Roster) -> Result<()> {
        let kind = self.measure.kind(roster.schema(), roster.slots())?;
        self.range.check(&kind).map_err(|error| error.at(self.measure.words(roster)))
    }

    pub(super) fn remap(self, replace: Remap<'_>) -> Option<Self> {
        Some(Self { measure: self.measure.remap(replace)?, ..self })
    }

    pub(crate) fn words(self, roster: &Roster) -> String {
        let verb = |negated| if negated { "is not" } else { "is" };
        let says = |subject: Subject, negated: bool| match subject {
            Subject::Me => if negated { "I am not" } else { "I am" }.to_owned(),
            _ => format!("{} {}", subject.words(roster), verb(negated)),
        };
        let is_yes_or_no = self.range.contains(0.0) != self.range.contains(1.0);
        let is_no = self.negated != self.range.contains(0.0);
        match self.measure {
            Measure::Same(other, Subject::Me) if is_yes_or_no => {
                format!("{} {}", says(Subject::Me, is_no), other.words(roster))
            }
            Measure::Same(one, other) if is_yes_or_no => format!("{} {}", says(one, is_no), other.words(roster)),
            Measure::Count(one) if is_yes_or_no && !matches!(one, Subject::Select(_)) => {
                format!("{} alive and in sight", says(one, is_no))
            }
            Measure::Count(Subject::Select(group)) if self.range.max == 0.0 && self.range.contains(0.0) => {
                format!("there are {} {}", if self.negated { "some" } else { "no" }, group.group_words(roster, true))
            }
            measure => {
                format!("{} {} {}", measure.words(roster), verb(self.negated), self.range.words(measure, roster))
            }
        }
    }

    /// What stands for it in a strategy's hash. A key never changes.
    pub(super) fn key(self, roster: &Roster) -> String {
        [if self.negated { "\tnot" } else { "" }, &self.range.key(self.measure, roster)].concat()
    }
}
