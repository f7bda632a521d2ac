//! The course of one run: evolve, prune, estimate, review the hints, record a preview.

use serde::{Deserialize, Serialize};

use super::batch::{Batch, Job, Purpose};
use super::breeding::Workbench;
use super::genome::{Genome, Outcome, Tally};
use super::population::Population;
use super::setup::Setup;
use super::{Progress, Stage};
use crate::error::{Result, ensure};
use crate::opponent::THEORIES;
use crate::portable::{Dice, derive_seed};

/// The seeds on which a strategy is compared with itself less one SAP.
pub(super) const TRIAL_SEEDS: u32 = 16;

/// Pruning and the review of hints may each take this part of the budget.
const SIDE_SHARE: u64 = 10;

/// Separate streams of seeds, so that the estimate's are ones that the search never saw.
#[derive(Clone, Copy)]
enum Stream {
    Breeding,
    Search,
    Pruning,
    Estimate,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Phase {
    Evolve,
    /// The champion as it is, for its fire counts and a standard to hold.
    Baseline,
    /// The champion less one gene; those from `gene` up have been tried.
    Prune {
        gene: usize,
        standard: Tally,
    },
    Estimate,
    /// The champion less one hint.
    Review {
        hint: usize,
    },
    Preview,
    Done,
}

/// How one of the player's SAPs did: the counts of its [`SapReport`](super::SapReport).
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct HintCounts {
    pub fires: u32,
    pub shadowed: u32,
    pub wins_without: Option<u32>,
}

/// What the estimate and the review found.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Findings {
    pub tally: Tally,
    pub decisions: u64,
    pub unfamiliar: u64,
    pub hints: Vec<HintCounts>,
    /// The seed of the rollout to show.
    showcase: u64,
    /// Wins on the seeds that the review uses.
    pub review_wins: u32,
    pub review_games: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Search {
    pub phase: Phase,
    pub batch: Batch,
    pub population: Population,
    pub champion: Genome,
    pub champion_tally: Tally,
    pub findings: Findings,
    pub solved: bool,
    /// The rollouts that had been played when the first solution was confirmed.
    pub solved_after: Option<u32>,
    wrapping_up: bool,
    pub generations: u32,
    pub rollouts: u32,
    pub steps: u64,
    /// The search's own rollouts, which number its seeds.
    pub searched: u64,
}

impl Search {
    pub fn new(setup: &Setup, base: Genome) -> Result<Self> {
        let options = &setup.options;
        let mut champion = Genome::new(setup);
        champion.copy_from(&base);
        let jobs = (options.population.max(2 * options.children)).max(options.estimate_seeds).max(TRIAL_SEEDS);
        let search = Self {
            phase: Phase::Evolve,
            batch: Batch::with_capacity(jobs as usize),
            population: Population::new(setup, base, Dice::new(seed(setup, Stream::Breeding, 0))),
            champion,
            champion_tally: Tally::default(),
            findings: Findings { hints: vec![HintCounts::default(); setup.hints.saps().len()], ..Findings::default() },
            solved: false,
            solved_after: None,
            wrapping_up: false,
            generations: 0,
            rollouts: 0,
            steps: 0,
            searched: 0,
        };
        let (budget, least) = (search.rollouts_left(setup), u64::from(options.population + options.estimate_seeds + 1));
        ensure!(
            budget >= least,
            Invalid,
            "the budget allows {budget} whole rollouts; the first population and the report need {least}"
        );
        Ok(search)
    }

    pub fn is_done(&self) -> bool {
        self.phase == Phase::Done
    }

    pub fn wrap_up(&mut self) {
        self.wrapping_up = true;
    }

    /// Turns down the result, and takes up the search where it left off. Returns false if there is
    /// neither another solution nor the budget to look for one.
    pub fn resume(&mut self, setup: &Setup) -> bool {
        let options = &setup.options;
        let Some((slot, _)) = self.population.champion(options).filter(|_| self.is_done()) else { return false };
        self.population.slots[slot].refused = true;
        let has_another = self.population.champion(options).is_some_and(|(_, solved)| solved);
        if !(self.can_evolve(setup) || (has_another && self.rollouts_left(setup) > options.estimate_seeds.into())) {
            self.population.slots[slot].refused = false;
            return false;
        }
        (self.solved_after, self.wrapping_up) = (None, false);
        self.crown(setup);
        true
    }

    /// One unit of planning. Every job of the batch is done.
    pub fn advance(&mut self, setup: &Setup, bench: &mut Workbench) {
        if self.batch.is_empty() {
            return self.plan(setup, bench);
        }
        for outcome in self.batch.outcomes() {
            self.rollouts = self.rollouts.saturating_add(1);
            self.steps += u64::from(outcome.steps);
        }
        self.commit(setup);
        self.batch.clear();
    }

    fn plan(&mut self, setup: &Setup, bench: &mut Workbench) {
        let hints = setup.hints.saps().len();
        let (stream, games, without, purpose) = match self.phase {
            Phase::Evolve => return self.plan_generation(setup, bench),
            Phase::Baseline => (Stream::Pruning, TRIAL_SEEDS, None, Purpose::Score),
            Phase::Prune { gene, .. } => (Stream::Pruning, TRIAL_SEEDS, Some(hints + gene), Purpose::Score),
            Phase::Estimate => (Stream::Estimate, setup.options.estimate_seeds, None, Purpose::Inspect),
            Phase::Review { hint } => (Stream::Estimate, self.findings.review_games, Some(hint), Purpose::Score),
            Phase::Preview => {
                return self.batch.push(Job {
                    slot: None,
                    seed: self.findings.showcase,
                    without: None,
                    purpose: Purpose::Record,
                });
            }
            Phase::Done => return,
        };
        if without.is_none() {
            self.champion.clear_fires();
            self.findings.hints.fill(HintCounts::default());
        }
        (0..games).for_each(|game| {
            self.batch.push(Job { slot: None, seed: seed(setup, stream, game.into()), without, purpose })
        });
    }

    fn plan_generation(&mut self, setup: &Setup, bench: &mut Workbench) {
        let options = &setup.options;
        if self.population.newborn().len() < self.population.litter(options) {
            return self.population.breed_one(setup, bench);
        }
        let sampling = if options.skip_lookalikes { Purpose::Sample } else { Purpose::Score };
        for child in 0..self.population.newborn().len() {
            let (slot, fresh) = (self.population.newborn()[child], self.next_seed(setup));
            let child = &mut self.population.slots[slot];
            let job = Job { slot: Some(slot), seed: fresh, without: None, purpose: sampling };
            child.theory = job.theory() as u8;
            self.batch.push(job);
        }
        self.population.planned.fill(0);
        for _ in 0..self.retests(setup) {
            let Some(slot) = self.population.retest(options) else { break };
            let (fresh, theory) = (self.next_seed(setup), &mut self.population.slots[slot].theory);
            // Three is coprime with their number, so a strategy meets each theory in turn, unlike ones first.
            *theory = (*theory % THEORIES as u8 + 3) % THEORIES as u8;
            let seed = with_theory(fresh, (*theory).into());
            self.batch.push(Job { slot: Some(slot), seed, without: None, purpose: Purpose::Score });
        }
    }

    fn next_seed(&mut self, setup: &Setup) -> u64 {
        self.searched += 1;
        seed(setup, Stream::Search, self.searched - 1)
    }

    /// Until something wins there is little luck to rule out, so most rollouts go to children.
    fn retests(&self, setup: &Setup) -> usize {
        match setup.options.children as usize {
            _ if setup.options.confirm_seeds == 1 || !self.population.is_founded() => 0,
            children if self.population.has_won() => children,
            children => children / 4,
        }
    }

    fn commit(&mut self, setup: &Setup) {
        let (options, tally) = (&setup.options, Tally::of(self.batch.outcomes()));
        match self.phase {
            Phase::Evolve => {
                for (job, outcome) in self.batch.results() {
                    job.slot.into_iter().for_each(|slot| self.population.record(slot, outcome));
                }
                self.generations += u32::from(self.population.is_founded());
                self.population.select(options);
                self.crown(setup);
            }
            Phase::Baseline => {
                // Under the other rule, a SAP that never fires can still make an agent idle.
                if options.rule.nearest_legal {
                    self.champion.remove_unfired();
                }
                self.prune_below(setup, self.champion.genes.len(), tally);
            }
            Phase::Prune { gene, standard } => {
                let merit = |tally| self.population.merit(options, tally);
                if tally.wins >= standard.wins && merit(&tally) >= merit(&standard) - 0.01 {
                    self.champion.remove(gene);
                }
                self.prune_below(setup, gene, standard);
            }
            Phase::Estimate => {
                if options.prune && options.rule.nearest_legal {
                    self.champion.remove_unfired();
                }
                self.take_estimate(setup, tally);
                self.review_from(setup, 0);
            }
            Phase::Review { hint } => {
                self.findings.hints[hint].wins_without = Some(tally.wins);
                self.review_from(setup, hint + 1);
            }
            Phase::Preview | Phase::Done => self.phase = Phase::Done,
        }
    }

    /// Notes the best strategy, and decides whether to breed another generation.
    fn crown(&mut self, setup: &Setup) {
        let options = &setup.options;
        self.solved = false;
        if let Some((slot, solved)) = self.population.champion(options) {
            self.champion.copy_from(&self.population.slots[slot].genome);
            (self.champion_tally, self.solved) = (self.population.slots[slot].tally, solved);
        }
        if self.solved {
            self.solved_after.get_or_insert(self.rollouts);
        }
        let is_polished =
            self.solved && self.solved_after.is_some_and(|then| self.rollouts - then >= options.improve_rollouts);
        self.phase = if !is_polished && !self.wrapping_up && self.can_evolve(setup) {
            Phase::Evolve
        } else if options.prune && self.can_try(setup, self.review_allowance(setup)) {
            Phase::Baseline
        } else {
            Phase::Estimate
        };
    }

    fn can_evolve(&self, setup: &Setup) -> bool {
        let options = &setup.options;
        let pruning = if options.prune { self.side_allowance(setup, setup.genes() + 1) } else { 0 };
        let reserve = self.report_cost(setup) + pruning + self.review_allowance(setup);
        let cost = (self.population.litter(options) + self.retests(setup)) as u64;
        match self.population.is_founded() {
            true => self.generations < options.max_generations && self.rollouts_left(setup) >= cost + reserve,
            false => self.rollouts_left(setup) >= cost + self.report_cost(setup),
        }
    }

    fn prune_below(&mut self, setup: &Setup, tried: usize, standard: Tally) {
        self.phase = match tried.checked_sub(1) {
            Some(gene) if self.can_try(setup, self.review_allowance(setup)) => Phase::Prune { gene, standard },
            _ => Phase::Estimate,
        };
    }

    fn take_estimate(&mut self, setup: &Setup, tally: Tally) {
        let merit = |outcome: &Outcome| self.population.merit(&setup.options, &Tally::of([outcome].into_iter()));
        // A pilot given the model follows its first theory, so the preview does too.
        let shown = self.batch.results().filter(|(job, _)| job.theory() == 0);
        let best = shown.max_by(|a, b| a.1.won.cmp(&b.1.won).then(merit(a.1).total_cmp(&merit(b.1))));
        let reviewed = Tally::of(self.batch.outcomes().take(TRIAL_SEEDS as usize));
        self.findings.showcase = best.map_or(0, |(job, _)| job.seed);
        self.findings.tally = tally;
        (self.findings.review_wins, self.findings.review_games) = (reviewed.wins, reviewed.games);
        self.findings.decisions = self.batch.outcomes().map(|outcome| u64::from(outcome.decisions)).sum();
        self.findings.unfamiliar = self.batch.outcomes().map(|outcome| u64::from(outcome.unfamiliar)).sum();
    }

    /// A hint that never fired changed nothing, so it is not played without.
    fn review_from(&mut self, setup: &Setup, first: usize) {
        let can_review = setup.options.review_hints && self.rollouts_left(setup) > self.findings.review_games.into();
        let hint = (first..self.findings.hints.len()).find(|&hint| can_review && self.findings.hints[hint].fires > 0);
        self.phase = hint.map_or(Phase::Preview, |hint| Phase::Review { hint });
    }

    /// Whether one more trial of the champion leaves enough for the report and `reserve`.
    fn can_try(&self, setup: &Setup, reserve: u64) -> bool {
        self.rollouts_left(setup) >= u64::from(TRIAL_SEEDS) + self.report_cost(setup) + reserve
    }

    fn report_cost(&self, setup: &Setup) -> u64 {
        u64::from(setup.options.estimate_seeds) + 1
    }

    fn review_allowance(&self, setup: &Setup) -> u64 {
        if setup.options.review_hints { self.side_allowance(setup, setup.hints.saps().len()) } else { 0 }
    }

    fn side_allowance(&self, setup: &Setup, trials: usize) -> u64 {
        let options = &setup.options;
        let budget = u64::from(options.max_rollouts).min(options.max_total_steps / u64::from(options.max_steps));
        (trials as u64 * u64::from(TRIAL_SEEDS)).min(budget / SIDE_SHARE)
    }

    /// How many rollouts both budgets still allow, were each to run to the step limit.
    fn rollouts_left(&self, setup: &Setup) -> u64 {
        let options = &setup.options;
        let by_steps = options.max_total_steps.saturating_sub(self.steps) / u64::from(options.max_steps);
        by_steps.min(options.max_rollouts.saturating_sub(self.rollouts).into())
    }

    pub fn progress(&self, setup: &Setup) -> Progress {
        let options = &setup.options;
        let stage = match self.phase {
            Phase::Evolve if self.solved => Stage::Improving,
            Phase::Evolve => Stage::Searching,
            Phase::Baseline | Phase::Prune { .. } => Stage::Pruning,
            Phase::Estimate | Phase::Review { .. } | Phase::Preview => Stage::Reporting,
            Phase::Done => Stage::Done,
        };
        let polished = self.solved_after.map_or(u32::MAX, |then| then.saturating_add(options.improve_rollouts));
        let spent = (self.rollouts as f32 / options.max_rollouts.min(polished).max(1) as f32)
            .max(self.steps as f32 / options.max_total_steps as f32)
            .max(self.generations as f32 / options.max_generations.max(1) as f32);
        let fraction = match stage {
            Stage::Modelling | Stage::Searching | Stage::Improving => 0.9 * spent.min(1.0),
            Stage::Pruning => 0.92,
            Stage::Reporting => 0.97,
            Stage::Done => 1.0,
        };
        Progress {
            stage,
            fraction,
            generations: self.generations,
            rollouts: self.rollouts,
            steps: self.steps,
            best_fitness: self.champion_tally.fitness(),
            mean_fitness: self.population.mean_fitness(),
            best_wins: self.champion_tally.wins,
            best_games: self.champion_tally.games,
        }
    }
}

/// Consecutive places take the model's theories in turn.
fn seed(setup: &Setup, stream: Stream, place: u64) -> u64 {
    with_theory(derive_seed(derive_seed(setup.options.seed, stream as u64), place), place)
}

fn with_theory(seed: u64, theory: u64) -> u64 {
    seed - seed % THEORIES as u64 + theory % THEORIES as u64
}
