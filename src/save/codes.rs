//! The numbers and words that stand for enums in saves. They never change, whatever the order in
//! which the enums are declared, and a new variant does not compile until it has its own.

use super::record::{Decode, Encode};
use super::wire::{Kind, OLDEST_FORMAT, Reader, Writer};
use crate::error::Result;
use crate::sap::Origin;
use crate::world::{Among, Controller, FeatureKind, Side, Status, Targeting};

pub(super) trait Code: Copy + 'static {
    const WHAT: &str;
    const ALL: &[Self];

    fn code(self) -> u8;
    fn word(self) -> &'static str;
    /// The format that added this code.
    fn since(self) -> u16;

    #[inline]
    fn from_code(code: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|item| item.code() == code)
    }
}

/// Each line is a code, its variant and its word. One that a later format adds reads `5 since 2 => ..`.
macro_rules! codes {
    ($type:ty as $what:literal { $($code:literal $(since $format:literal)? => $variant:ident $word:literal,)+ }) => {
        impl Code for $type {
            const WHAT: &str = $what;
            const ALL: &[Self] = &[$(Self::$variant),+];

            fn code(self) -> u8 {
                match self { $(Self::$variant => $code),+ }
            }

            fn word(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }

            fn since(self) -> u16 {
                match self { $(Self::$variant => OLDEST_FORMAT$(.max($format))?),+ }
            }
        }

        impl Encode for $type {
            fn encode(&self, out: &mut Writer) {
                out.code(*self);
            }
        }

        impl Decode<'_> for $type {
            fn decode(input: &mut Reader<'_>) -> Result<Self> {
                input.code()
            }
        }
    };
}

codes! {
    Kind as "kind of save" {
        1 => Strategy "strategy",
        2 => Trace "trace",
        3 => View "view",
        4 => Huddle "huddle",
        5 => Pilot "pilot",
        6 => Learner "learner",
    }
}

codes! {
    Among as "group" {
        0 => Enemies "enemy",
        1 => Allies "ally",
        2 => Team "teammate",
        3 => Others "other",
        4 since 2 => Neutrals "neutral",
        5 since 2 => FallenAllies "fallen-ally",
        6 since 2 => FallenEnemies "fallen-enemy",
    }
}

codes! {
    Side as "side" {
        0 => Party "party",
        1 => Enemy "enemy",
        2 => Neutral "neutral",
    }
}

codes! {
    Controller as "controller" {
        0 => Strategy "strategy",
        1 => Model "model",
        2 => Host "host",
    }
}

codes! {
    Origin as "origin" {
        0 => Player "player",
        1 => Learned "learned",
    }
}

codes! {
    Status as "status" {
        0 => Absent "absent",
        1 => Dead "dead",
        2 => Unseen "unseen",
        3 => Busy "busy",
        4 => Ready "ready",
    }
}

codes! {
    Shape as "kind of feature" {
        0 => Position2 "2D position",
        1 => Position3 "3D position",
        2 => Scalar "scalar",
        3 => Category "category",
        4 => Flag "flag",
    }
}

codes! {
    Aimed as "targeting" {
        0 => Nothing "nothing",
        1 => Agent "an agent",
        2 => Point "a point",
        3 => Move "a destination",
    }
}

/// A [`FeatureKind`] without its bounds, which a patch may change.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    Position2,
    Position3,
    Scalar,
    Category,
    Flag,
}

impl Shape {
    pub fn of(kind: &FeatureKind) -> Self {
        match kind {
            FeatureKind::Position2(..) => Self::Position2,
            FeatureKind::Position3(..) => Self::Position3,
            FeatureKind::Scalar(..) => Self::Scalar,
            FeatureKind::Category(_) => Self::Category,
            FeatureKind::Flag => Self::Flag,
        }
    }

    pub fn width(self) -> usize {
        match self {
            Self::Position2 => 2,
            Self::Position3 => 3,
            Self::Scalar | Self::Category | Self::Flag => 1,
        }
    }
}

/// A [`Targeting`] without its reach.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Aimed {
    Nothing,
    Agent,
    Point,
    Move,
}

impl Aimed {
    pub fn of(targeting: Targeting) -> Self {
        match targeting {
            Targeting::None => Self::Nothing,
            Targeting::Agent { .. } => Self::Agent,
            Targeting::Point { .. } => Self::Point,
            Targeting::Move { .. } => Self::Move,
        }
    }
}
