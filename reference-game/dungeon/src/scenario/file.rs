//! A scenario as it is written. Each number is checked as it is read, so its error has a place.

use crate::{Action, Class, ObstacleKind, TICKS_PER_SECOND, TargetRule};
use serde::Deserialize;
use serde::de::{Deserializer, Error, Visitor};
use std::collections::BTreeMap;
use std::fmt;
use toml::Spanned;

struct Bounds {
    what: &'static str,
    low: f64,
    high: f64,
    /// The number must be a whole multiple of this, unless it is 0.
    grain: f64,
}

impl Visitor<'_> for &Bounds {
    type Value = f32;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} from {} to {}", self.what, self.low, self.high)?;
        if self.grain > 0.0 {
            write!(formatter, " in steps of {}", self.grain)?;
        }
        Ok(())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<f32, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<f32, E> {
        let is_on_grain = self.grain == 0.0 || (number - (number / self.grain).round() * self.grain).abs() < 1e-6;
        if (self.low..=self.high).contains(&number) && is_on_grain {
            // Whatever is this small counts as 0, so that no product of two is subnormal.
            Ok(if number < 1e-9 { 0.0 } else { number as f32 })
        } else {
            Err(E::invalid_value(serde::de::Unexpected::Other(&format!("{number:?}")), &self))
        }
    }
}

macro_rules! numbers {
    ($($name:ident: $what:literal, $low:literal to $high:literal by $grain:literal;)*) => {$(
        #[derive(Clone, Copy, Default)]
        pub(super) struct $name(pub(super) f32);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let bounds = Bounds { what: $what, low: $low, high: $high, grain: $grain };
                deserializer.deserialize_f64(&bounds).map(Self)
            }
        }
    )*};
}

numbers! {
    Delay: "seconds", 0.0 to 3600.0 by 0.1;
    Duration: "seconds", 0.1 to 3600.0 by 0.1;
    WholeSeconds: "seconds", 1.0 to 3600.0 by 1.0;
    Metres: "metres", 0.0 to 1000.0 by 0.0;
    Length: "metres", 0.5 to 1000.0 by 0.0;
    Speed: "metres a second", 0.0 to 50.0 by 0.0;
    Health: "hit points", 1.0 to 100000.0 by 0.0;
    Amount: "hit points", 0.0 to 100000.0 by 0.0;
    Share: "a share", 0.0 to 1.0 by 0.0;
    Threat: "threat", 0.0 to 100000.0 by 0.0;
    Weight: "a weight", 0.0 to 1000.0 by 0.0;
    Attempts: "attempts", 0.0 to 12.0 by 1.0;
}

pub(super) fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u32
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    pub name: String,
    pub time_limit: Duration,
    #[serde(default)]
    pub coach_only: Vec<Action>,
    #[serde(default)]
    pub deaths_allowed: bool,
    #[serde(default)]
    pub walk_into_range: bool,
    #[serde(default)]
    pub hint_attempts: Attempts,
    pub luck: Luck,
    pub arena: Arena,
    pub units: Spanned<Vec<Spanned<Unit>>>,
    pub classes: Classes,
    pub enemies: Enemies,
    #[serde(default)]
    pub weights: Weights,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Luck {
    pub damage: Share,
    pub start: Metres,
    pub reaction: Delay,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Arena {
    pub width: Length,
    pub depth: Length,
    #[serde(default)]
    pub obstacles: Vec<Spanned<Obstacle>>,
}

/// Kept as a list, because a fixed-size array would drop a third number without a word.
pub(super) type Place = Spanned<Vec<Metres>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Obstacle {
    pub kind: ObstacleKind,
    pub at: Place,
    pub width: Length,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Unit {
    pub name: Spanned<String>,
    pub class: Spanned<Class>,
    pub at: Place,
    pub arrives: Option<Spanned<Delay>>,
}

macro_rules! classes {
    ($($field:ident: $name:ident { $($ability:ident = $key:literal: $kind:ty),* })*) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct Classes {
            $(pub $field: Option<$name>,)*
        }
        $(
            #[derive(Deserialize)]
            #[serde(deny_unknown_fields)]
            pub(super) struct $name {
                pub health: Health,
                pub speed: Speed,
                pub damage_taken: Option<Share>,
                $(#[serde(rename = $key)] pub $ability: $kind,)*
            }
        )*
    };
}

classes! {
    warrior: Warrior { taunt = "taunt": Direct, sword = "sword": Direct }
    priest: Priest { heal = "heal": Direct, heal_over_time = "heal-over-time": HealOverTime }
    mage: Mage { fireball = "fireball": Direct, rain = "rain": Rain }
    minion: Minion { fireball = "fireball": Direct }
    boss: Boss { sword = "sword": Direct, buff = "buff": Buff }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Direct {
    pub amount: Amount,
    pub cast: Duration,
    #[serde(default)]
    pub cooldown: Delay,
    pub range: Length,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct HealOverTime {
    pub per_second: Amount,
    pub lasts: WholeSeconds,
    pub cast: Duration,
    #[serde(default)]
    pub cooldown: Delay,
    pub range: Length,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rain {
    pub per_second: Amount,
    pub radius: Length,
    pub cast: WholeSeconds,
    #[serde(default)]
    pub cooldown: Delay,
    pub range: Length,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Buff {
    pub at: Spanned<Vec<Share>>,
    pub cast: Duration,
    pub blow: Amount,
    pub blow_cast: Duration,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Enemies {
    #[serde(default)]
    pub targeting: TargetRule,
    pub decay: Share,
    pub threat: Threats,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct Threats {
    pub rousing: Threat,
    pub taunt: Threat,
    pub sword: Threat,
    pub heal: Threat,
    pub heal_over_time: Threat,
    pub fireball: Threat,
    pub rain: Threat,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Weights {
    pub body_colour: Weight,
    pub sword_colour: Weight,
    pub units: BTreeMap<Spanned<String>, UnitWeights>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct UnitWeights {
    pub position: Weight,
    pub health: Weight,
}
