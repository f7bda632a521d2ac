//! What a run of the learner tells the player.

use super::model::HuddleModel;
use super::prelude::*;
use super::sap::{HuddleReading, encode_situation};
use super::strategy::HuddleStrategy;
use super::trace::HuddleTrace;
use crate::learner::{Concern, Ending, Forecast, Report, SapReport, Unmet, Verdict};
use crate::sap::Situation;

/// The result of a run. It is immutable.
pub struct HuddleReport;
handle!(HuddleReport, Report, 19, "report");

/// A run's totals, and how its result did in simulation on fresh seeds. The real game may differ.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleReportInfo {
    /// The steps played in all.
    pub steps: u64,
    /// 1 if the search confirmed the result as a win in simulation.
    pub solved: u32,
    /// The generations bred after the first population.
    pub generations: u32,
    /// The rollouts played in all.
    pub rollouts: u32,
    /// The rollouts played on fresh seeds.
    pub games: u32,
    /// Those that reached the goal.
    pub wins: u32,
    /// The share of modelled decisions far from anything observed. The higher, the less wins say.
    pub unfamiliar: f32,
    /// How many of the games were played again without each of the player's SAPs.
    pub review_games: u32,
    /// The whole strategy's wins in those.
    pub review_wins: u32,
}

/// Whether a player should rely on a plan: one of `HUDDLE_VERDICT_*`.
pub type HuddleVerdict = u32;
/// `HuddleVerdict`: it should win most real fights.
pub const HUDDLE_VERDICT_TRUST: HuddleVerdict = 0;
/// `HuddleVerdict`: it may win. It rests on luck, or on something that the player has not seen.
pub const HUDDLE_VERDICT_DOUBT: HuddleVerdict = 1;
/// `HuddleVerdict`: it should lose most real fights.
pub const HUDDLE_VERDICT_UNLIKELY: HuddleVerdict = 2;

/// How a result is expected to do in the real game. No real fight was played for it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleForecast {
    /// The share of real fights that it should win, from 0 to 1.
    pub win_rate: f32,
    /// The least that this share is likely to be.
    pub low: f32,
    /// The most that it is likely to be.
    pub high: f32,
    /// Whether to rely on it. `huddle_report_advice` says why.
    pub verdict: HuddleVerdict,
    /// 1 if the strategy has no learned SAP, since none was found that clearly beat the hints alone.
    pub is_hints_alone: u32,
}

/// What is wrong with one of the player's SAPs: one of `HUDDLE_CONCERN_*`.
pub type HuddleConcern = u32;
/// `HuddleConcern`: nothing.
pub const HUDDLE_CONCERN_NONE: HuddleConcern = 0;
/// `HuddleConcern`: it was never the nearest legal one, even of the player's SAPs.
pub const HUDDLE_CONCERN_NEVER_FIRES: HuddleConcern = 1;
/// `HuddleConcern`: learned SAPs took over nine in ten of its decisions.
pub const HUDDLE_CONCERN_SHADOWED: HuddleConcern = 2;
/// `HuddleConcern`: without it, the strategy won a fifth or more of the games besides.
pub const HUDDLE_CONCERN_COSTS_WINS: HuddleConcern = 3;

/// How one SAP did on the fresh seeds.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleSapReport {
    /// How often it decided.
    pub fires: u32,
    /// For the player's: how often it would have decided, but for a learned one.
    pub shadowed: u32,
    /// The wins without it, to set against `review_wins`; `HUDDLE_NONE` if not reviewed.
    pub wins_without: u32,
    /// For the player's: what is wrong with it.
    pub concern: HuddleConcern,
}

/// How the best attempt ended: one of `HUDDLE_ENDING_*`.
pub type HuddleEnding = u32;
/// `HuddleEnding`: it reached the goal, so there is no shortfall.
pub const HUDDLE_ENDING_WON: HuddleEnding = 0;
/// `HuddleEnding`: no party member could act.
pub const HUDDLE_ENDING_PARTY_LOST: HuddleEnding = 1;
/// `HuddleEnding`: the steps ran out.
pub const HUDDLE_ENDING_OUT_OF_STEPS: HuddleEnding = 2;
/// `HuddleEnding`: the host said that the fight was over.
pub const HUDDLE_ENDING_OVER: HuddleEnding = 3;
/// `HuddleEnding`: someone whom the goal needs alive died, and the learner gave up.
pub const HUDDLE_ENDING_FALLEN: HuddleEnding = 4;

/// A condition of the goal that did not hold for one agent.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleUnmet {
    /// Its index in the goal.
    pub condition: u32,
    /// The agent, or `HUDDLE_NONE` for the world.
    pub agent: u32,
}

impl From<Unmet> for HuddleUnmet {
    fn from(Unmet { condition, agent }: Unmet) -> Self {
        Self { condition: condition as u32, agent: id_or_none(agent) }
    }
}

/// When and how the best attempt fell short. Steps are the preview's. After a win, every field but
/// the first is `HUDDLE_NONE`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct HuddleShortfall {
    /// How it ended.
    pub ending: HuddleEnding,
    /// The first unmet condition that had held at the start, or `HUDDLE_NONE` twice.
    pub broken: HuddleUnmet,
    /// The step at which that broke, or else the one after which the goal came no nearer.
    pub turning_step: u32,
    /// The party member who most needs a hint.
    pub agent: u32,
    /// A step shortly before the turn at which that member could decide.
    pub hint_step: u32,
}

/// Frees a report.
///
/// Needs `report` to itself. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_report_free(report: *mut HuddleReport, error: *mut HuddleError) -> HuddleStatus {
    boundary(error, || free(report, "report"))
}

/// A run's totals, and how its result did in simulation.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_report_info(
    report: *const HuddleReport,
    info: *mut HuddleReportInfo,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let Report { solved, generations, rollouts, steps, estimate, .. } = *read(report, "report")?;
        let crate::learner::Estimate { games, wins, unfamiliar, review_games, review_wins, .. } = estimate;
        output(info, "info")?.put(HuddleReportInfo {
            steps,
            solved: solved.into(),
            generations,
            rollouts,
            games,
            wins,
            unfamiliar,
            review_games,
            review_wins,
        })
    })
}

/// How the result should do for real, and whether to rely on it.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_report_forecast(
    report: *const HuddleReport,
    forecast: *mut HuddleForecast,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let report = read(report, "report")?;
        let Forecast { win_rate, low, high, verdict, .. } = report.forecast;
        let verdict = match verdict {
            Verdict::Trust => HUDDLE_VERDICT_TRUST,
            Verdict::Doubt => HUDDLE_VERDICT_DOUBT,
            Verdict::Unlikely => HUDDLE_VERDICT_UNLIKELY,
        };
        let is_hints_alone = report.is_hints_alone.into();
        output(forecast, "forecast")?.put(HuddleForecast { win_rate, low, high, verdict, is_hints_alone })
    })
}

/// The reason for the forecast's verdict, and what the player can do next, in a few English sentences.
///
/// Free `advice` with `huddle_buffer_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_report_advice(
    report: *const HuddleReport,
    advice: *mut HuddleBuffer,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(advice, "advice")?.put_buffer(read(report, "report")?.forecast.advice.as_str()))
}

/// The result: the player's SAPs, untouched and first, and then the learned.
///
/// Free `strategy` with `huddle_strategy_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_report_strategy(
    report: *const HuddleReport,
    strategy: *mut *mut HuddleStrategy,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(strategy, "strategy")?.put_handle(read(report, "report")?.strategy.try_clone()?))
}

/// Lists how each SAP of the result did.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_report_saps(
    report: *const HuddleReport,
    saps: *mut HuddleSapReport,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let encode = |sap: &SapReport| HuddleSapReport {
            fires: sap.fires,
            shadowed: sap.shadowed,
            wins_without: sap.wins_without.unwrap_or(HUDDLE_NONE),
            concern: match sap.concern {
                None => HUDDLE_CONCERN_NONE,
                Some(Concern::NeverFires) => HUDDLE_CONCERN_NEVER_FIRES,
                Some(Concern::Shadowed) => HUDDLE_CONCERN_SHADOWED,
                Some(Concern::CostsWins) => HUDDLE_CONCERN_COSTS_WINS,
            },
        };
        list(saps, capacity, count, "saps")?.put(read(report, "report")?.saps.iter().map(encode))
    })
}

/// The frames of the result's best attempt against the modelled enemies.
///
/// Free `preview` with `huddle_trace_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_report_preview(
    report: *const HuddleReport,
    preview: *mut *mut HuddleTrace,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(preview, "preview")?.put_handle(read(report, "report")?.preview.clone()))
}

/// The opponent model that the result was learned against. Compare it with the real fight.
///
/// Free `model` with `huddle_model_free`. Thread-safe. Allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_report_model(
    report: *const HuddleReport,
    model: *mut *mut HuddleModel,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || output(model, "model")?.put_handle(read(report, "report")?.model.clone()))
}

/// How the best attempt fell short, if it did.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_report_shortfall(
    report: *const HuddleReport,
    shortfall: *mut HuddleShortfall,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let report = read(report, "report")?;
        let found = report.shortfall.as_ref();
        let nothing = HuddleUnmet { condition: HUDDLE_NONE, agent: HUDDLE_NONE };
        output(shortfall, "shortfall")?.put(HuddleShortfall {
            ending: match found.map(|found| found.ending) {
                None => HUDDLE_ENDING_WON,
                Some(Ending::PartyLost) => HUDDLE_ENDING_PARTY_LOST,
                Some(Ending::OutOfSteps) => HUDDLE_ENDING_OUT_OF_STEPS,
                Some(Ending::Over) => HUDDLE_ENDING_OVER,
                Some(Ending::Fallen) => HUDDLE_ENDING_FALLEN,
            },
            broken: found.and_then(|found| found.broken).map_or(nothing, Into::into),
            turning_step: index_or_none(found.map(|found| found.turning_step)),
            agent: id_or_none(found.map(|found| found.agent)),
            hint_step: index_or_none(found.map(|found| found.hint_step)),
        })
    })
}

/// Lists what was not met at the end of the best attempt.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_report_unmet(
    report: *const HuddleReport,
    unmet: *mut HuddleUnmet,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let report = read(report, "report")?;
        let found = report.shortfall.as_ref().map_or(&[][..], |found| &found.unmet);
        list(unmet, capacity, count, "unmet")?.put(found.iter().copied().map(Into::into))
    })
}

/// Lists the situation of the shortfall's agent at its `hint_step`. With a better action it makes a hint.
///
/// Thread-safe. Does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn huddle_report_hint_situation(
    report: *const HuddleReport,
    readings: *mut HuddleReading,
    capacity: u32,
    count: *mut u32,
    error: *mut HuddleError,
) -> HuddleStatus {
    boundary(error, || {
        let report = read(report, "report")?;
        let empty = Situation::new();
        list(readings, capacity, count, "readings")?
            .put(encode_situation(report.shortfall.as_ref().map_or(&empty, |found| &found.situation)))
    })
}
