//! Actions, situations and SAPs as plain structs.

use super::prelude::*;
use super::roster::HuddleOwner;
use super::similarity::{HUDDLE_MEASURE_OTHER, HuddleMeasure, HuddleSubject, only_in_json};
use crate::sap::{Action, Aim, Origin, Sap, Situation};
use crate::world::Value;

/// What an action is aimed at: one of `HUDDLE_AIM_*`.
pub type HuddleAim = u32;
/// `HuddleAim`: nothing.
pub const HUDDLE_AIM_NONE: HuddleAim = 0;
/// `HuddleAim`: `subject`, or for a kind aimed at a point, where it stands.
pub const HUDDLE_AIM_ON: HuddleAim = 1;
/// `HuddleAim`: `point`.
pub const HUDDLE_AIM_POINT: HuddleAim = 2;
/// `HuddleAim`: a move of one stride toward `subject`.
pub const HUDDLE_AIM_TOWARD: HuddleAim = 3;
/// `HuddleAim`: a move of one stride away from `subject`.
pub const HUDDLE_AIM_AWAY: HuddleAim = 4;
/// `HuddleAim`: marks a SAP that says more than these structs can hold, such as a test or a place.
/// `huddle_strategy_sap_json` gives all of it. Only `huddle_strategy_replace` takes it back.
pub const HUDDLE_AIM_OTHER: HuddleAim = 5;

/// What a SAP does. The library resolves it to an order when the SAP fires.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleAction {
    /// The action kind, or `HUDDLE_NONE` to wait.
    pub kind: u32,
    /// What it is aimed at.
    pub aim: HuddleAim,
    /// Whom, if the aim names one.
    pub subject: HuddleSubject,
    /// Where, if the aim names it. In a flat game the third number is 0.
    pub point: [f32; 3],
}

impl HuddleAction {
    pub fn decode(&self) -> Outcome<Action> {
        let aim = match self.aim {
            HUDDLE_AIM_NONE => Aim::None,
            HUDDLE_AIM_ON => Aim::On(self.subject.decode()?),
            HUDDLE_AIM_POINT => Aim::Point(self.point),
            HUDDLE_AIM_TOWARD => Aim::Toward(self.subject.decode()?),
            HUDDLE_AIM_AWAY => Aim::Away(self.subject.decode()?),
            HUDDLE_AIM_OTHER => return Err(only_in_json("HUDDLE_AIM_OTHER")),
            other => return Err(no_such("HuddleAim", other)),
        };
        Ok(Action { kind: optional_id(self.kind)?, aim })
    }

    pub fn encode(action: Action) -> Self {
        let aimed = |aim| Self::with_aim(action, aim);
        let aimed_by = |aim, subject| match HuddleSubject::encode(subject) {
            Some(subject) => Self { subject, ..aimed(aim) },
            None => aimed(HUDDLE_AIM_OTHER),
        };
        match action.aim {
            Aim::None => aimed(HUDDLE_AIM_NONE),
            Aim::On(subject) => aimed_by(HUDDLE_AIM_ON, subject),
            Aim::Point(point) => Self { point, ..aimed(HUDDLE_AIM_POINT) },
            Aim::Toward(subject) => aimed_by(HUDDLE_AIM_TOWARD, subject),
            Aim::Away(subject) => aimed_by(HUDDLE_AIM_AWAY, subject),
            Aim::Place(_) => aimed(HUDDLE_AIM_OTHER),
        }
    }

    fn with_aim(action: Action, aim: HuddleAim) -> Self {
        Self { kind: id_or_none(action.kind), aim, ..Self::default() }
    }
}

/// One fact of a situation. A situation is an array of these; what it leaves out does not matter.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleReading {
    /// What is read.
    pub measure: HuddleMeasure,
    /// Its value, with 0 for the numbers that it lacks. `HUDDLE_UNSEEN` first means not seen.
    pub value: [f32; 3],
}

pub(super) unsafe fn input_readings<'a>(readings: *const HuddleReading, count: u32) -> Outcome<&'a [HuddleReading]> {
    if count as usize > crate::limits::TERMS {
        return Err(Failure::new(
            HUDDLE_ERROR_LIMIT,
            format_args!("a situation has over {} facts", crate::limits::TERMS),
        ));
    }
    items(readings, count as usize, "readings")
}

/// `replaced` has the measures that `HUDDLE_MEASURE_OTHER` stands for.
pub(super) fn decode_situation(readings: &[HuddleReading], replaced: Option<&Sap>) -> Outcome<Situation> {
    let mut situation = Situation::new();
    for HuddleReading { measure, value } in readings {
        let measure = match replaced {
            Some(sap) if measure.kind == HUDDLE_MEASURE_OTHER => {
                item(sap.situation.readings(), measure.feature, "fact")?.0
            }
            _ => measure.decode()?,
        };
        situation.set(measure, Value::read(value));
    }
    Ok(situation)
}

pub(super) fn encode_situation(situation: &Situation) -> impl ExactSizeIterator<Item = HuddleReading> {
    situation.readings().iter().enumerate().map(|(index, &(measure, value))| HuddleReading {
        measure: HuddleMeasure::encode(measure, index),
        value: value.point(),
    })
}

/// Who wrote a SAP: one of `HUDDLE_ORIGIN_*`.
pub type HuddleOrigin = u32;
/// `HuddleOrigin`: the player. The learner never alters it.
pub const HUDDLE_ORIGIN_PLAYER: HuddleOrigin = 0;
/// `HuddleOrigin`: the learner.
pub const HUDDLE_ORIGIN_LEARNED: HuddleOrigin = 1;

const ORIGINS: Constants<Origin> = Constants {
    type_name: "HuddleOrigin",
    meanings: &[(HUDDLE_ORIGIN_PLAYER, Origin::Player), (HUDDLE_ORIGIN_LEARNED, Origin::Learned)],
};

/// A situation-action pair, less its situation and note, which are passed beside it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleSap {
    /// The agent whose set it is in, or the class that shares it.
    pub owner: HuddleOwner,
    /// What it does.
    pub action: HuddleAction,
    /// Who wrote it.
    pub origin: HuddleOrigin,
    /// 1 if it fires before any other whenever it is legal and within `tolerance`. The player's only.
    pub is_guard: u32,
    /// A guard's greatest distance, as a share of the similarity's total weight: 0 to 1.
    pub tolerance: f32,
}

/// `replaced` is the SAP whose place it takes. That supplies what the structs only stand in for.
pub(super) unsafe fn decode_sap(
    sap: *const HuddleSap,
    readings: *const HuddleReading,
    count: u32,
    note: *const c_char,
    replaced: Option<&Sap>,
) -> Outcome<Sap> {
    let sap = input(sap, "sap")?;
    let owner = sap.owner.decode()?;
    let replaced = replaced.filter(|&replaced| HuddleSap::encode(replaced).action.aim == HUDDLE_AIM_OTHER);
    let situation = decode_situation(input_readings(readings, count)?, replaced)?;
    let rest = match replaced {
        Some(replaced) if sap.action.aim == HUDDLE_AIM_OTHER => {
            Sap { action: Action { kind: optional_id(sap.action.kind)?, ..replaced.action }, ..replaced.clone() }
        }
        _ => Sap::new(owner, sap.action.decode()?),
    };
    Ok(Sap {
        owner,
        situation,
        origin: ORIGINS.decode(sap.origin)?,
        guard: flag(sap.is_guard, "is_guard")?.then_some(sap.tolerance),
        note: if note.is_null() { "" } else { text(note, "note")? }.to_owned(),
        ..rest
    })
}

impl HuddleSap {
    pub fn encode(sap: &Sap) -> Self {
        let says_more = sap.is_qualified() || sap.measures().any(|measure| HuddleMeasure::exactly(measure).is_none());
        Self {
            owner: sap.owner.into(),
            action: match says_more {
                true => HuddleAction::with_aim(sap.action, HUDDLE_AIM_OTHER),
                false => HuddleAction::encode(sap.action),
            },
            origin: ORIGINS.encode(sap.origin),
            is_guard: sap.guard.is_some().into(),
            tolerance: sap.guard.unwrap_or(0.0),
        }
    }
}
