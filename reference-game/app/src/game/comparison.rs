//! A range of values as a player says it: "is at most 30".

use huddle::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Is,
    AtMost,
    AtLeast,
    Between,
}

impl Comparison {
    pub const ALL: [Self; 4] = [Self::AtMost, Self::AtLeast, Self::Between, Self::Is];

    pub fn of(range: Range) -> Self {
        match (range.min.is_finite(), range.max.is_finite()) {
            (false, _) => Self::AtMost,
            (_, false) => Self::AtLeast,
            _ if range.min == range.max => Self::Is,
            _ => Self::Between,
        }
    }

    /// The range of this kind that keeps the number of another.
    pub fn applied_to(self, range: Range) -> Range {
        let number = if range.min.is_finite() { range.min } else { range.max };
        match self {
            _ if self == Self::of(range) => range,
            Self::Is => Range::exactly(number),
            Self::AtMost => Range::at_most(number),
            Self::AtLeast => Range::at_least(number),
            Self::Between if number > 0.0 => Range::between(number / 2.0, number),
            Self::Between => Range::between(number, number + 1.0),
        }
    }

    pub fn words(self, negated: bool) -> String {
        let verb = if negated { "is not" } else { "is" };
        match self {
            Self::Is => verb.to_owned(),
            Self::AtMost => format!("{verb} at most"),
            Self::AtLeast => format!("{verb} at least"),
            Self::Between => format!("{verb} between"),
        }
    }
}
