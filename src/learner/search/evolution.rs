//! A search by generations, which the methods that keep a population share.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};

use super::operators::Breeder;
use super::population::Population;
use super::{Leader, Search, SearchStatus};
use crate::error::{Result, ensure};
use crate::learner::LearnerOptions;
use crate::learner::candidate::Candidate;
use crate::learner::evaluate::{Batch, Job, Purpose, Sample, Stream};
use crate::learner::setup::Setup;
use crate::opponent::SEARCH_THEORIES;
use crate::portable::Dice;
use crate::sap::SapSet;

/// It is coprime with their number, so a candidate meets each theory in turn, unlike ones first.
const THEORY_STRIDE: usize = 5;

/// What sets one search by generations apart from another.
pub(super) trait Method {
    /// Makes a child of any generation after the first population, which is random.
    fn make_child(breeder: &mut Breeder<'_>);

    /// Moves those who survive, as many as the population's size, to the front of `ids`. It holds
    /// the last generation, best first, and then the children.
    fn choose_survivors(population: &Population, options: &LearnerOptions, ids: &mut [usize]);
}

#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub(in crate::learner) struct Evolution<M> {
    population: Population,
    dice: Dice,
    /// The place of the next job in the search's stream of seeds.
    next_seed: u64,
    /// What the search started from: nothing, or an earlier strategy.
    #[serde(skip)]
    base: Candidate,
    /// By agent: room to try a child's decisions in.
    #[serde(skip)]
    sap_sets: Vec<Option<SapSet>>,
    method: PhantomData<M>,
}

impl<M> Evolution<M> {
    pub(super) fn new(setup: &Setup, base: Candidate, played: u64) -> Self {
        Self {
            population: Population::new(setup),
            dice: Dice::new(Stream::Breeding.seed(&setup.options, played)),
            next_seed: played,
            base,
            sap_sets: setup.empty_sap_sets(),
            method: PhantomData,
        }
    }

    fn add_child(&mut self, setup: &Setup, make_child: fn(&mut Breeder<'_>)) {
        let population = &mut self.population;
        let id = population.add_child();
        // The child leaves its place while its parents are borrowed.
        let mut child = std::mem::take(&mut population.members[id].candidate);
        if population.is_empty() {
            child.copy_from(&self.base);
        } else {
            let parent = &population.members[population.pick_parent(&mut self.dice)];
            let mate = &population.members[population.pick_parent(&mut self.dice)];
            let mut breeder = Breeder {
                setup,
                dice: &mut self.dice,
                sap_sets: &mut self.sap_sets,
                base: &self.base,
                parent: &parent.candidate,
                parent_sample: &parent.sample,
                mate: &mate.candidate,
                child: &mut child,
            };
            if population.is_complete() { make_child(&mut breeder) } else { breeder.randomise() }
        }
        population.members[id].candidate = child;
    }

    fn plan_generation(&mut self, options: &LearnerOptions, batch: &mut Batch) {
        let purpose = if options.skip_lookalikes { Purpose::Sample } else { Purpose::Score };
        for child in 0..self.population.child_count() {
            let id = self.population.children()[child];
            let job = Job { purpose, ..self.next_job(options, id) };
            self.population.members[id].last_theory = job.theory;
            batch.push(job);
        }
        self.population.clear_retests();
        for _ in 0..self.population.retest_count(options) {
            let Some(id) = self.population.pick_retest(options) else { break };
            let member = &mut self.population.members[id];
            let theory = (member.last_theory % SEARCH_THEORIES + THEORY_STRIDE) % SEARCH_THEORIES;
            member.last_theory = theory;
            batch.push(Job { theory, ..self.next_job(options, id) });
        }
    }

    fn next_job(&mut self, options: &LearnerOptions, id: usize) -> Job {
        let job = Stream::Search.job(options, self.next_seed);
        self.next_seed = self.next_seed.wrapping_add(1);
        Job { candidate: Some(id), ..job }
    }
}

impl<M: Method> Search for Evolution<M> {
    fn propose(&mut self, setup: &Setup, batch: &mut Batch) {
        if self.population.child_count() < self.population.offspring_count(&setup.options) {
            self.add_child(setup, M::make_child);
        } else {
            self.plan_generation(&setup.options, batch);
        }
    }

    fn candidate(&self, id: usize) -> &Candidate {
        &self.population.members[id].candidate
    }

    fn absorb_sample(&mut self, id: usize, sample: &mut Sample) {
        std::mem::swap(&mut self.population.members[id].sample, sample);
    }

    fn absorb(&mut self, setup: &Setup, batch: &Batch) {
        for (job, outcome) in batch.results() {
            if let Some(id) = job.candidate {
                self.population.record(id, outcome);
            }
        }
        self.population.end_generation(&setup.options, M::choose_survivors);
    }

    fn best(&self, options: &LearnerOptions) -> Option<Leader> {
        self.population.leader(options)
    }

    fn set_rejected(&mut self, id: usize, is_rejected: bool) {
        self.population.members[id].is_rejected = is_rejected;
    }

    fn status(&self, options: &LearnerOptions) -> SearchStatus {
        let population = &self.population;
        SearchStatus {
            next_rollouts: (population.offspring_count(options) + population.retest_count(options)) as u64,
            has_population: population.is_complete(),
            mean_fitness: population.mean_fitness(),
            scale: population.scale,
        }
    }

    fn candidates(&self) -> Vec<&Candidate> {
        self.population.members.iter().map(|member| &member.candidate).chain([&self.base]).collect()
    }

    fn restore(&mut self, setup: &Setup, candidates: Vec<Candidate>, batch: &Batch) -> Result<()> {
        self.population.check(setup)?;
        let members = &mut self.population.members;
        let fits = candidates.len() == members.len() + 1
            && batch.jobs().all(|job| job.candidate.is_none_or(|id| id < members.len()));
        ensure!(fits, Format, "its strategies do not fit its population");
        let places = members.iter_mut().map(|member| &mut member.candidate).chain([&mut self.base]);
        for (place, candidate) in places.zip(candidates) {
            *place = candidate;
        }
        self.sap_sets = setup.empty_sap_sets();
        Ok(())
    }

    fn memory(&self) -> usize {
        self.population.members.iter().map(|member| member.candidate.memory() + member.sample.memory()).sum()
    }
}
