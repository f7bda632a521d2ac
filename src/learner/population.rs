//! The genetic algorithm's population: who breeds, who is tested again, and who survives.

use serde::{Deserialize, Serialize};

use super::LearnerOptions;
use super::breeding::{Breeder, Workbench};
use super::genome::{Genome, Individual, Outcome, Tally};
use super::setup::Setup;
use crate::portable::{Dice, sort_short};

/// No strategy is played more often than this, or than it takes to confirm it.
const MOST_GAMES: u32 = 64;

/// One rollout is never taken as the whole truth, however steady the population has been.
const LEAST_NOISE: f32 = 0.1;

/// The rollouts of each generation that go to the best strategy, while it mostly wins.
const LEADER_RETESTS: u32 = 2;

/// The most rollouts of each generation that go to any other. Below that, its games can double.
const MOST_RETESTS: u32 = 8;

/// Standard errors taken off a strategy's merit, for what it has proven.
const DOUBT: f32 = 2.0;

/// A challenger is measured against the mean of this many of the best.
const STANDARD_BEARERS: usize = 5;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Population {
    pub slots: Vec<Individual>,
    /// Every slot: the `living` best first, then the `newborn`, then the free.
    pub order: Vec<usize>,
    pub living: usize,
    pub newborn: usize,
    /// What the search started from: nothing, or an earlier strategy.
    pub base: Genome,
    dice: Dice,
    /// The least and greatest fitness of any rollout, which put it on a scale of 0 to 1.
    fitness_range: Option<(f32, f32)>,
    /// The spread of one rollout's merit about its strategy's mean.
    noise: f32,
    /// By slot: the rollouts planned for it in this generation.
    pub planned: Vec<u32>,
}

impl Population {
    pub fn new(setup: &Setup, base: Genome, dice: Dice) -> Self {
        let LearnerOptions { population, children, .. } = setup.options;
        let count = (population + children) as usize;
        let slots = (0..count).map(|_| Individual::new(setup)).collect();
        Self {
            slots,
            order: (0..count).collect(),
            living: 0,
            newborn: 0,
            base,
            dice,
            fitness_range: None,
            noise: 0.0,
            planned: vec![0; count],
        }
    }

    /// How many are born in this generation. The base comes first, and alone.
    pub fn litter(&self, options: &LearnerOptions) -> usize {
        match self.living {
            0 => 1,
            1 => options.population as usize - 1,
            _ => options.children as usize,
        }
    }

    pub fn is_founded(&self) -> bool {
        self.living > 1
    }

    pub fn newborn(&self) -> &[usize] {
        &self.order[self.living..self.living + self.newborn]
    }

    fn living(&self) -> impl Iterator<Item = &Individual> + Clone {
        self.order[..self.living].iter().map(|&slot| &self.slots[slot])
    }

    pub fn breed_one(&mut self, setup: &Setup, bench: &mut Workbench) {
        let slot = self.order[self.living + self.newborn];
        self.newborn += 1;
        if self.living == 0 {
            self.slots[slot].genome.copy_from(&self.base);
        } else {
            let is_random = !self.is_founded() || !setup.options.evolve;
            let (parent, mate) = (self.parent(), self.parent());
            // The child's genome leaves its slot while the parents' are borrowed.
            let mut child = std::mem::take(&mut self.slots[slot].genome);
            let mut breeder =
                Breeder { setup, dice: &mut self.dice, bench, parent: &self.slots[parent], child: &mut child };
            if is_random {
                breeder.improvise(&self.base)
            } else {
                breeder.breed(&self.slots[mate].genome)
            }
            self.slots[slot].genome = child;
        }
        let child = &mut self.slots[slot];
        (child.tally, child.refused) = (Tally::default(), false);
    }

    /// Picks a parent in proportion to its fitness.
    fn parent(&mut self) -> usize {
        // Fitness can be negative, so it is measured from the worst, which keeps a small chance.
        let (worst, best) = self
            .living()
            .map(|one| one.tally.fitness())
            .fold((f32::MAX, f32::MIN), |(low, high), fitness| (low.min(fitness), high.max(fitness)));
        let floor = if best > worst { (best - worst) / 100.0 } else { 1.0 };
        let share = |one: &Individual| one.tally.fitness() - worst + floor;
        let total: f32 = self.living().map(share).sum();
        let mut ball = self.dice.fraction() * total;
        let rank = self.living().position(|one| {
            ball -= share(one);
            ball < 0.0
        });
        self.order[rank.unwrap_or(0)]
    }

    /// Names a strategy that is worth another rollout: the leader, lest it was only lucky, or
    /// one that might yet prove the best.
    pub fn retest(&mut self, options: &LearnerOptions) -> Option<usize> {
        let games = |slot: usize| self.slots[slot].tally.games + self.planned[slot];
        let is_open = |&slot: &usize| games(slot) < MOST_GAMES.max(options.confirm_seeds);
        let standard = self.standard(options, &self.order);
        let hope = |slot: usize| {
            let (tally, planned) = (&self.slots[slot].tally, self.planned[slot]);
            let promise = self.promise(options, tally, standard);
            if planned < tally.games.clamp(1, MOST_RETESTS) {
                promise
            } else {
                promise.min(0.0) - 100.0 * planned as f32
            }
        };
        let is_owed = |&slot: &usize| self.slots[slot].tally.wins_mostly() && self.planned[slot] < LEADER_RETESTS;
        let leader = self.champion(options).map(|(slot, _)| slot).filter(is_owed);
        let hopeful =
            || self.order[..self.living].iter().copied().filter(is_open).max_by(|&a, &b| hope(a).total_cmp(&hope(b)));
        let slot = leader.filter(is_open).or_else(hopeful)?;
        self.planned[slot] += 1;
        Some(slot)
    }

    pub fn record(&mut self, slot: usize, outcome: &Outcome) {
        self.slots[slot].tally.add(outcome);
        let (low, high) = self.fitness_range.unwrap_or((outcome.fitness, outcome.fitness));
        self.fitness_range = Some((low.min(outcome.fitness), high.max(outcome.fitness)));
    }

    /// Ends a generation: the newborn join, and the worst make room for them.
    pub fn select(&mut self, options: &LearnerOptions) {
        let (size, all) = (options.population as usize, self.living + self.newborn);
        let mut order = std::mem::take(&mut self.order);
        if options.confirm_seeds > 1 {
            let tallies = order[..all].iter().map(|&slot| self.slots[slot].tally);
            let (scatter, freedom) =
                tallies.fold((0.0, 0), |sum, one| (sum.0 + one.scatter(), sum.1 + one.games.saturating_sub(1)));
            self.noise = LEAST_NOISE + (scatter / f64::from(freedom.max(1))).sqrt() as f32;
        }
        let sort = |slots: &mut [usize], key: &dyn Fn(&Tally) -> f32| {
            sort_short(slots, |&slot| (-key(&self.slots[slot].tally), slot));
        };
        let proven = |tally: &Tally| self.merit(options, tally) - DOUBT * self.noise / (tally.games as f32).sqrt();
        if all > size && options.rank_by_wins {
            // Half the places go to the proven, and half to the promising.
            sort(&mut order[..all], &proven);
            // A lucky newcomer must not push out the best solution.
            let is_solution = |&slot: &usize| self.slots[slot].tally.is_solution(options) && !self.slots[slot].refused;
            let solution = order[..all].iter().position(is_solution).unwrap_or(0);
            order[..=solution].rotate_right(1);
            let standard = self.standard(options, &order);
            sort(&mut order[size / 2..all], &|tally| self.promise(options, tally, standard));
        } else if all > size {
            // The newborn replace the worst of the last generation, however they did themselves.
            order[size.saturating_sub(self.newborn).max(1)..all].rotate_left(all - size);
        }
        sort(&mut order[..all.min(size)], &proven);
        (self.order, self.living, self.newborn) = (order, all.min(size), 0);
    }

    /// What a strategy is worth by its rollouts so far.
    pub fn merit(&self, options: &LearnerOptions, tally: &Tally) -> f32 {
        let (low, high) = self.fitness_range.unwrap_or_default();
        let fitness = if high > low { (tally.fitness() - low) / (high - low) } else { 0.0 };
        match options.rank_by_wins {
            true => tally.success() + 0.25 * fitness,
            false => fitness,
        }
    }

    /// The merit to beat, given the slots with the most proven first.
    fn standard(&self, options: &LearnerOptions, order: &[usize]) -> f32 {
        let best = &order[..self.living.clamp(1, STANDARD_BEARERS)];
        best.iter().map(|&slot| self.merit(options, &self.slots[slot].tally)).sum::<f32>() / best.len() as f32
    }

    /// The evidence that a strategy beats the standard. It grows with each win, so that where most
    /// games are won, a run of wins is not pushed out by every child that wins its first.
    fn promise(&self, options: &LearnerOptions, tally: &Tally, standard: f32) -> f32 {
        (self.merit(options, tally) - standard) * (tally.games as f32).sqrt()
    }

    /// The best strategy that the host has not refused, and whether it is a solution.
    pub fn champion(&self, options: &LearnerOptions) -> Option<(usize, bool)> {
        let mut eligible = self.order[..self.living].iter().copied().filter(|&slot| !self.slots[slot].refused);
        let solution = eligible.clone().find(|&slot| self.slots[slot].tally.is_solution(options));
        solution.map(|slot| (slot, true)).or_else(|| Some((eligible.next()?, false)))
    }

    pub fn has_won(&self) -> bool {
        self.living().any(|one| one.tally.wins > 0)
    }

    pub fn mean_fitness(&self) -> f32 {
        self.living().map(|one| one.tally.fitness()).sum::<f32>() / self.living.max(1) as f32
    }
}
