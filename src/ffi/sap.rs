//! Actions, situations and SAPs as plain structs.

use super::prelude::*;
use super::roster::HuddleOwner;
use super::similarity::{HUDDLE_MEASURE_OTHER, HuddleMeasure, HuddleMeasureKind, HuddleSubject, only_in_json};
use crate::sap::{Action, Aim, Keep, Manner, Origin, Place, Sap, Situation, Test};
use crate::world::{Measure, Range, Subject, Value};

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
/// `HuddleAim`: marks a SAP that says more than these structs can hold, such as a preference.
/// `huddle_strategy_sap_json` gives all of it. Only `huddle_strategy_replace` takes it back.
pub const HUDDLE_AIM_OTHER: HuddleAim = 5;
/// `HuddleAim`: the place `point[0]` from `subject`, on the line toward the agent that decides.
pub const HUDDLE_AIM_LINE_TO_ME: HuddleAim = 6;
/// `HuddleAim`: the place `point[0]` from `subject`, on the line toward the nearest enemy.
pub const HUDDLE_AIM_LINE_TO_ENEMY: HuddleAim = 7;
/// `HuddleAim`: the middle of the group of the selector `subject`.
pub const HUDDLE_AIM_MIDDLE: HuddleAim = 8;
/// `HuddleAim`: the nearest place over `point[0]` from all the group of the selector `subject`.
pub const HUDDLE_AIM_OUT_OF: HuddleAim = 9;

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
        let length = self.point[0];
        let line = |toward| self.subject.decode().map(|from| Place::Line { from, toward, distance: length });
        let group = || match self.subject.decode()? {
            Subject::Select(group) => Ok(group),
            _ => Err(Failure::invalid(format_args!("the subject of HuddleAim {} must be a selector", self.aim))),
        };
        let aim = match self.aim {
            HUDDLE_AIM_NONE => Aim::None,
            HUDDLE_AIM_ON => Aim::On(self.subject.decode()?),
            HUDDLE_AIM_POINT => Aim::Point(self.point),
            HUDDLE_AIM_TOWARD => Aim::Toward(self.subject.decode()?),
            HUDDLE_AIM_AWAY => Aim::Away(self.subject.decode()?),
            HUDDLE_AIM_LINE_TO_ME => Aim::Place(line(Subject::Me)?),
            HUDDLE_AIM_LINE_TO_ENEMY => Aim::Place(line(Subject::NEAREST_ENEMY)?),
            HUDDLE_AIM_MIDDLE => Aim::Place(Place::Middle(group()?)),
            HUDDLE_AIM_OUT_OF => Aim::Place(Place::OutOf(group()?, length)),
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
        let at_length = |aim, subject, length| Self { point: [length, 0.0, 0.0], ..aimed_by(aim, subject) };
        match action.aim {
            Aim::None => aimed(HUDDLE_AIM_NONE),
            Aim::On(subject) => aimed_by(HUDDLE_AIM_ON, subject),
            Aim::Point(point) => Self { point, ..aimed(HUDDLE_AIM_POINT) },
            Aim::Toward(subject) => aimed_by(HUDDLE_AIM_TOWARD, subject),
            Aim::Away(subject) => aimed_by(HUDDLE_AIM_AWAY, subject),
            Aim::Place(Place::Line { from, toward: Subject::Me, distance }) => {
                at_length(HUDDLE_AIM_LINE_TO_ME, from, distance)
            }
            Aim::Place(Place::Line { from, toward, distance }) if toward == Subject::NEAREST_ENEMY => {
                at_length(HUDDLE_AIM_LINE_TO_ENEMY, from, distance)
            }
            Aim::Place(Place::Middle(group)) => aimed_by(HUDDLE_AIM_MIDDLE, group.into()),
            Aim::Place(Place::OutOf(group, radius)) => at_length(HUDDLE_AIM_OUT_OF, group.into(), radius),
            Aim::Place(_) => aimed(HUDDLE_AIM_OTHER),
        }
    }

    fn with_aim(action: Action, aim: HuddleAim) -> Self {
        Self { kind: id_or_none(action.kind), aim, ..Self::default() }
    }
}

/// `HuddleMeasureKind`: makes a reading the SAP's manner. Its value is 1 if the SAP is taken in order,
/// 1 if the agent walks into range, and the seconds that it keeps at it; each is 0 otherwise.
pub const HUDDLE_MEASURE_MANNER: HuddleMeasureKind = 9;
/// `HuddleMeasureKind`: or'ed with another kind, makes a reading a test that must hold for the SAP to
/// fire. Its value is the least and the greatest, which may be infinite, and 1 to negate the test or else 0.
pub const HUDDLE_MEASURE_TEST: HuddleMeasureKind = 256;

/// One fact of a situation. A situation is an array of these; what it leaves out does not matter.
/// A SAP's array also holds its tests and its manner: see `HUDDLE_MEASURE_TEST` and `HUDDLE_MEASURE_MANNER`.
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

impl HuddleMeasure {
    /// The measure of a fact or of a test.
    pub(super) fn decode_in_reading(self) -> Outcome<Measure> {
        Self { kind: self.kind & !HUDDLE_MEASURE_TEST, ..self }.decode()
    }
}

impl HuddleReading {
    fn of_fact(situation: &Situation, index: usize) -> Self {
        let (measure, value) = situation.readings()[index];
        Self { measure: HuddleMeasure::encode(measure, index), value: value.point() }
    }

    fn of_test(test: &Test) -> Self {
        let mut measure = HuddleMeasure::encode(test.measure, 0);
        measure.kind |= HUDDLE_MEASURE_TEST;
        Self { measure, value: [test.range.min, test.range.max, test.negated.into()] }
    }

    fn of_manner(manner: &Manner) -> Self {
        let seconds = if let Some(Keep::For(seconds)) = manner.keep { seconds } else { 0.0 };
        Self {
            measure: HuddleMeasure { kind: HUDDLE_MEASURE_MANNER, ..HuddleMeasure::default() },
            value: [manner.in_order.into(), manner.approach.into(), seconds],
        }
    }

    fn test(&self) -> Outcome<Test> {
        let [min, max, negated] = self.value;
        Ok(Test {
            measure: self.measure.decode_in_reading()?,
            range: Range::between(min, max),
            negated: negated != 0.0,
        })
    }

    fn manner(&self) -> Manner {
        let [in_order, approach, seconds] = self.value;
        Manner {
            in_order: in_order != 0.0,
            approach: approach != 0.0,
            keep: (seconds != 0.0).then_some(Keep::For(seconds)),
            ..Manner::default()
        }
    }
}

/// What an array of readings says.
#[derive(Default)]
pub(super) struct Readings {
    pub situation: Situation,
    pub tests: Vec<Test>,
    pub manner: Option<Manner>,
}

impl Readings {
    /// `replaced` has the measures that `HUDDLE_MEASURE_OTHER` stands for.
    pub fn decode(readings: &[HuddleReading], replaced: Option<&Sap>) -> Outcome<Self> {
        let mut decoded = Self::default();
        for reading @ HuddleReading { measure, value } in readings {
            match (measure.kind, replaced) {
                (HUDDLE_MEASURE_MANNER, _) => decoded.manner = Some(reading.manner()),
                (kind, _) if kind & HUDDLE_MEASURE_TEST != 0 => decoded.tests.push(reading.test()?),
                (HUDDLE_MEASURE_OTHER, Some(sap)) => {
                    let fact = item(sap.situation.readings(), measure.feature, "fact")?;
                    decoded.situation.set(fact.0, Value::read(value));
                }
                _ => decoded.situation.set(measure.decode()?, Value::read(value)),
            }
        }
        Ok(decoded)
    }
}

pub(super) fn encode_situation(situation: &Situation) -> impl ExactSizeIterator<Item = HuddleReading> {
    (0..situation.readings().len()).map(|index| HuddleReading::of_fact(situation, index))
}

/// A SAP's facts, tests and manner, or only its facts if its aim is `HUDDLE_AIM_OTHER`.
pub(super) fn encode_readings(sap: &Sap) -> impl ExactSizeIterator<Item = HuddleReading> {
    let facts = sap.situation.readings().len();
    let count = if fits_structs(sap) { reading_count(sap) } else { facts };
    (0..count).map(move |index| match index.checked_sub(facts).map(|test| sap.tests.get(test)) {
        None => HuddleReading::of_fact(&sap.situation, index),
        Some(Some(test)) => HuddleReading::of_test(test),
        Some(None) => HuddleReading::of_manner(&sap.manner),
    })
}

fn reading_count(sap: &Sap) -> usize {
    sap.situation.readings().len() + sap.tests.len() + usize::from(sap.manner != Manner::default())
}

/// Whether a `HuddleSap` and its readings can hold all of a SAP. They must for whatever the search
/// invents, since a program of the first release has no other way to copy or describe it.
fn fits_structs(sap: &Sap) -> bool {
    HuddleAction::encode(sap.action).aim != HUDDLE_AIM_OTHER
        && sap.measures().all(|measure| HuddleMeasure::exactly(measure).is_some())
        && HuddleReading::of_manner(&sap.manner).manner() == sap.manner
        && reading_count(sap) <= crate::limits::TERMS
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
    /// 1 if it fires before all but ordered hints whenever it is legal and within `tolerance`. The player's only.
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
    let replaced = replaced.filter(|&replaced| !fits_structs(replaced));
    let readings = Readings::decode(input_readings(readings, count)?, replaced)?;
    let mut rest = match replaced {
        Some(replaced) if sap.action.aim == HUDDLE_AIM_OTHER => {
            Sap { action: Action { kind: optional_id(sap.action.kind)?, ..replaced.action }, ..replaced.clone() }
        }
        _ => Sap::new(owner, sap.action.decode()?),
    };
    rest.tests.extend(readings.tests);
    Ok(Sap {
        owner,
        situation: readings.situation,
        manner: readings.manner.unwrap_or(rest.manner),
        origin: ORIGINS.decode(sap.origin)?,
        guard: flag(sap.is_guard, "is_guard")?.then_some(sap.tolerance),
        note: if note.is_null() { "" } else { text(note, "note")? }.to_owned(),
        ..rest
    })
}

impl HuddleSap {
    pub fn encode(sap: &Sap) -> Self {
        Self {
            owner: sap.owner.into(),
            action: match fits_structs(sap) {
                true => HuddleAction::encode(sap.action),
                false => HuddleAction::with_aim(sap.action, HUDDLE_AIM_OTHER),
            },
            origin: ORIGINS.encode(sap.origin),
            is_guard: sap.guard.is_some().into(),
            tolerance: sap.guard.unwrap_or(0.0),
        }
    }
}
