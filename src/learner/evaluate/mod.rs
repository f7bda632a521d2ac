//! Judging a candidate: the rollouts that are asked for, the playing of one, and what they add up to.

mod batch;
mod handicap;
mod job;
mod sample;
mod tally;

pub(super) use batch::Batch;
pub(super) use handicap::Handicap;
pub(super) use job::{Job, Purpose, Stream};
pub(super) use sample::{Moment, Sample};
pub(super) use tally::{MeritScale, Tally};

use self::sample::Sampler;
use super::candidate::Candidate;
use super::setup::Setup;
use crate::error::Result;
use crate::opponent::{OpponentModel, Opponents};
use crate::pilot::Pilot;
use crate::portable::derive_seed;
use crate::sap::{Choice, Origin, Rule, SapSet};
use crate::simulation::{Outcome, Rollout};
use crate::view::FrameLog;
use crate::world::{Frame, Order, Perception};

/// Plays one job after another, and notes what each job's purpose asks for.
pub(super) struct Evaluator {
    rollout: Rollout,
    purpose: Purpose,
    handicap: Handicap,
    sampler: Sampler,
    /// By hint: the decisions that it would have made, but for a learned SAP.
    shadowed: Vec<u32>,
    nothing_learned: Candidate,
}

impl Evaluator {
    pub fn new(setup: &Setup) -> Self {
        let mut pilot = Pilot::new(&setup.hints);
        pilot.sap_sets = setup.empty_sap_sets();
        pilot.fires = vec![0; setup.hint_count() + setup.max_learned()];
        Self {
            rollout: Rollout::new(&setup.scenario, pilot),
            purpose: Purpose::Score,
            handicap: Handicap::default(),
            sampler: Sampler::new(setup),
            shadowed: vec![0; setup.hint_count()],
            nothing_learned: Candidate::default(),
        }
    }

    /// Only the first call allocates.
    pub fn start(&mut self, setup: &Setup, model: Option<&OpponentModel>, job: &Job, candidate: &Candidate) {
        let pilot = &mut self.rollout.pilot;
        if pilot.opponents.is_none() {
            pilot.opponents = model.map(Opponents::new);
        }
        for ((agent, _), sap_set) in setup.roster().agents().zip(&mut pilot.sap_sets) {
            if let Some(sap_set) = sap_set {
                let candidate = if job.is_hints_alone { &self.nothing_learned } else { candidate };
                candidate.load(setup, agent, job.without, sap_set);
            }
        }
        self.rollout.start(&setup.scenario, job.fight(), job.purpose == Purpose::Record);
        self.purpose = job.purpose;
        let handicap =
            model.filter(|_| job.is_handicapped).map(|model| Handicap::against(model, derive_seed(job.seed, 1)));
        self.handicap = handicap.unwrap_or_default();
        self.sampler.start(!job.seed);
        self.shadowed.fill(0);
    }

    /// Takes the next frame. Returns the outcome at the end, and until then has [`orders`](Self::orders).
    #[inline]
    pub fn advance(&mut self, setup: &Setup, frame: &mut Frame) -> Result<Option<Outcome>> {
        let step = self.rollout.steps();
        let outcome = self.rollout.advance(&setup.scenario, frame, |perception, sap_set, choice| match self.purpose {
            Purpose::Sample => self.sampler.offer(setup, step, perception, sap_set, choice),
            Purpose::Inspect => {
                if let Some(hint) = shadowed_hint(setup.options.rule, perception, sap_set, choice) {
                    self.shadowed[hint] += 1;
                }
            }
            Purpose::Score | Purpose::Record => {}
        });
        if !self.handicap.is_none() {
            self.handicap.apply(setup.roster(), step, &mut self.rollout.pilot.orders);
        }
        outcome
    }

    #[inline]
    pub fn orders(&self) -> &[Option<Order>] {
        &self.rollout.pilot.orders
    }

    /// By the index of a SAP in the candidate's strategy.
    pub fn fires(&self) -> &[u32] {
        &self.rollout.pilot.fires
    }

    pub fn shadowed(&self) -> &[u32] {
        &self.shadowed
    }

    pub fn sample_mut(&mut self) -> &mut Sample {
        &mut self.sampler.sample
    }

    /// It has no room for frames of its own, and is lent a log for a job that records.
    pub fn log_mut(&mut self) -> &mut FrameLog {
        &mut self.rollout.log
    }

    pub fn memory(&self) -> usize {
        self.rollout.pilot.memory() + self.sampler.sample.memory()
    }
}

/// The hint that would have decided, if a learned SAP did.
fn shadowed_hint(rule: Rule, perception: &Perception<'_>, sap_set: &SapSet, choice: Option<Choice>) -> Option<usize> {
    let is_hint = |row: usize| sap_set.rows[row].origin == Origin::Player;
    if is_hint(choice?.row) {
        return None;
    }
    let hint = sap_set.choose(perception, rule, is_hint)?;
    Some(sap_set.rows[hint.row].id as usize)
}
