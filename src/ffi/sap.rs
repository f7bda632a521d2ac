//! Actions, situations and SAPs as plain structs.

use super::prelude::*;
use super::roster::HuddleOwner;
use super::similarity::{HuddleMeasure, HuddleSubject, cannot_hold, encode_all};
use crate::sap::{Action, Aim, Manner, Origin, Sap, Situation};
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
            other => return Err(no_such("HuddleAim", other)),
        };
        Ok(Action { kind: optional_id(self.kind)?, aim })
    }

    pub fn encode(action: Action) -> Outcome<Self> {
        let kind = id_or_none(action.kind);
        let aimed = |aim| Self { kind, aim, ..Self::default() };
        let aimed_by = |aim, subject| HuddleSubject::encode(subject).map(|subject| Self { subject, ..aimed(aim) });
        match action.aim {
            Aim::None => Ok(aimed(HUDDLE_AIM_NONE)),
            Aim::On(subject) => aimed_by(HUDDLE_AIM_ON, subject),
            Aim::Point(point) => Ok(Self { point, ..aimed(HUDDLE_AIM_POINT) }),
            Aim::Toward(subject) => aimed_by(HUDDLE_AIM_TOWARD, subject),
            Aim::Away(subject) => aimed_by(HUDDLE_AIM_AWAY, subject),
            Aim::Place(_) => Err(cannot_hold("HuddleAction", "a place")),
        }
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

pub(super) unsafe fn decode_situation(readings: *const HuddleReading, count: u32) -> Outcome<Situation> {
    if count as usize > crate::limits::TERMS {
        return Err(Failure::new(
            HUDDLE_ERROR_LIMIT,
            format_args!("a situation has over {} facts", crate::limits::TERMS),
        ));
    }
    let mut situation = Situation::new();
    for reading in items(readings, count as usize, "readings")? {
        situation.set(reading.measure.decode()?, Value::read(&reading.value));
    }
    Ok(situation)
}

pub(super) fn encode_situation(situation: &Situation) -> Outcome<impl ExactSizeIterator<Item = HuddleReading>> {
    encode_all(situation.readings(), |&(measure, value)| {
        Ok(HuddleReading { measure: HuddleMeasure::encode(measure)?, value: value.point() })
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

pub(super) unsafe fn decode_sap(
    sap: *const HuddleSap,
    readings: *const HuddleReading,
    count: u32,
    note: *const c_char,
) -> Outcome<Sap> {
    let sap = input(sap, "sap")?;
    Ok(Sap {
        owner: sap.owner.decode()?,
        situation: decode_situation(readings, count)?,
        tests: Vec::new(),
        manner: Manner::default(),
        action: sap.action.decode()?,
        origin: ORIGINS.decode(sap.origin)?,
        guard: flag(sap.is_guard, "is_guard")?.then_some(sap.tolerance),
        note: if note.is_null() { "" } else { text(note, "note")? }.to_owned(),
    })
}

impl HuddleSap {
    pub fn encode(sap: &Sap) -> Outcome<Self> {
        if sap.is_qualified() {
            return Err(cannot_hold("HuddleSap", "tests or a manner"));
        }
        Ok(Self {
            owner: sap.owner.into(),
            action: HuddleAction::encode(sap.action)?,
            origin: ORIGINS.encode(sap.origin),
            is_guard: sap.guard.is_some().into(),
            tolerance: sap.guard.unwrap_or(0.0),
        })
    }
}
