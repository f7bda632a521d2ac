//! What a run of the learner tells the player.

mod findings;
mod forecast;
mod shortfall;

pub(super) use findings::Reporting;
pub(crate) use findings::{Findings, HintCounts};
pub(super) use forecast::BlindSpot;
pub use forecast::{Forecast, Verdict};

use super::budget::Spent;
use super::evaluate::Stream;
use super::polish::Winner;
use super::setup::Setup;
use crate::error::{Result, check_room};
use crate::opponent::OpponentModel;
use crate::sap::{Situation, Strategy};
use crate::view::{FrameLog, Trace};
use crate::world::AgentId;

/// What is wrong with one of the player's SAPs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Concern {
    /// It was never the nearest legal one, even of the player's SAPs.
    NeverFires,
    /// Learned SAPs took over nine in ten of the decisions that it would have made.
    Shadowed,
    /// Without it, the strategy won a fifth or more of the games besides.
    CostsWins,
}

/// How one SAP did in the rollouts of the estimate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SapReport {
    /// How often it decided.
    pub fires: u32,
    /// For a SAP of the player's: how often it would have decided, but for a learned one.
    pub shadowed: u32,
    /// For a SAP of the player's that was reviewed: the wins without it, to set against
    /// [`Estimate::review_wins`].
    pub wins_without: Option<u32>,
    /// For a SAP of the player's: what is wrong with it, if anything.
    pub concern: Option<Concern>,
}

/// How the result did in simulation, on seeds that the search never used. The real game may differ.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The rollouts played.
    pub games: u32,
    /// Those that reached the goal.
    pub wins: u32,
    /// The share of the modelled enemies' decisions that lay far from anything observed, from 0
    /// to 1. The higher it is, the less the wins are to be trusted.
    pub unfamiliar: f32,
    /// How many of the games were played again without each of the player's SAPs.
    pub review_games: u32,
    /// The whole strategy's wins in those.
    pub review_wins: u32,
}

/// How a failed attempt ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// No party member could act.
    PartyLost,
    /// Someone whom the goal needs alive died, and the learner gave up.
    Fallen,
    /// The steps ran out.
    OutOfSteps,
    /// The host said that the fight was over.
    Over,
}

/// A condition of the goal that does not hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unmet {
    /// Its index in the goal.
    pub condition: usize,
    /// The agent for whom it does not hold, or `None` for the world.
    pub agent: Option<AgentId>,
}

/// When and how the best attempt fell short. Its steps are those of [`Report::preview`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shortfall {
    /// How it ended.
    pub ending: Ending,
    /// What was not met at the end.
    pub unmet: Vec<Unmet>,
    /// The first of those that had held at the start, such as a party member's life.
    pub broken: Option<Unmet>,
    /// The step at which that broke, or else the one after which the goal came no nearer.
    pub turning_step: usize,
    /// The party member who most needs a hint.
    pub agent: AgentId,
    /// A step shortly before the turn at which that member could decide.
    pub hint_step: usize,
    /// Its situation at that step. With a better action, it makes a hint.
    pub situation: Situation,
}

/// The result of a run.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tutorial/doctests.rs"));
/// # fn main() -> Result<()> {
/// let report = huddle_after_losing()?.learn(&mut Cave::default())?;
/// println!("Expect to win {:.0}% for real. {}", 100.0 * report.forecast.win_rate, report.forecast.advice);
/// for (sap, result) in report.strategy.saps().iter().zip(&report.saps) {
///     println!("{} ({} times)", report.strategy.roster().describe_sap(sap), result.fires);
/// }
/// assert_eq!(report.strategy.saps()[0].origin, Origin::Player);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// The player's SAPs, untouched and first, and then the learned.
    pub strategy: Strategy,
    /// Whether the search confirmed it as a win in simulation.
    pub solved: bool,
    /// The generations bred after the first population.
    pub generations: u32,
    /// The rollouts played in all.
    pub rollouts: u32,
    /// The steps in them.
    pub steps: u64,
    /// How it did on fresh simulated seeds.
    pub estimate: Estimate,
    /// How it should do for real, and whether to rely on it.
    pub forecast: Forecast,
    /// Whether the strategy has no learned SAP, since none was found that clearly beat the hints alone.
    pub is_hints_alone: bool,
    /// One for each SAP of the strategy.
    pub saps: Vec<SapReport>,
    /// The frames of its best attempt against the modelled enemies.
    pub preview: Trace,
    /// How that attempt fell short, if it did.
    pub shortfall: Option<Shortfall>,
    /// The model it was learned against. [Compare](OpponentModel::compare) it with the real fight.
    pub model: OpponentModel,
}

/// What a report is made from.
pub(super) struct FinishedRun<'a> {
    pub winner: &'a Winner,
    pub solved: bool,
    pub spent: Spent,
    pub findings: &'a Findings,
    pub preview: &'a FrameLog,
    pub model: &'a OpponentModel,
}

impl Report {
    pub(super) fn new(setup: &Setup, run: FinishedRun<'_>) -> Result<Self> {
        let preview = run.preview.to_trace(setup.roster())?;
        // The shortfall has a copy of the goal, and a growing list of its checks.
        check_room(setup.strategy_bytes(run.winner.candidate()) + 4 * setup.goal_bytes, "the report")?;
        let estimate = run.findings.estimate();
        let hints = run.findings.hints.iter().map(|hint| SapReport {
            fires: hint.fires,
            shadowed: hint.shadowed,
            wins_without: hint.wins_without,
            concern: concern(hint, &estimate),
        });
        let learned = run.winner.fires().iter().map(|&fires| SapReport { fires, ..SapReport::default() });
        let saps: Vec<_> = hints.chain(learned).collect();
        let strategy = run.winner.candidate().strategy(setup);
        let shortfall = Shortfall::of(&setup.scenario, run.preview);
        let mut forecast = Forecast::new(&strategy, saps.iter().map(|sap| sap.fires), run.findings, run.model);
        if shortfall.is_none() && preview.frame_count() == 1 {
            forecast.doubt_the_goal();
        }
        Ok(Self {
            forecast,
            is_hints_alone: run.winner.fires().is_empty(),
            strategy,
            solved: run.solved,
            generations: run.spent.generations,
            rollouts: run.spent.rollouts,
            steps: run.spent.steps,
            estimate,
            saps,
            preview,
            shortfall,
            model: run.model.playing(Stream::Estimate.job(&setup.options, run.findings.preview.into()).fight()),
        })
    }
}

fn concern(hint: &HintCounts, estimate: &Estimate) -> Option<Concern> {
    let gain = hint.wins_without.map_or(0, |wins| wins.saturating_sub(estimate.review_wins));
    if gain > 0 && gain >= estimate.review_games.div_ceil(5) {
        Some(Concern::CostsWins)
    } else if u64::from(hint.shadowed) > 9 * u64::from(hint.fires) {
        Some(Concern::Shadowed)
    } else {
        (hint.fires == 0).then_some(Concern::NeverFires)
    }
}
