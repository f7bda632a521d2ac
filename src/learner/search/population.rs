//! A population: how its members rank, who breeds, and who is played again.

use serde::{Deserialize, Serialize};

use super::Leader;
use crate::error::{Result, ensure};
use crate::learner::LearnerOptions;
use crate::learner::candidate::Candidate;
use crate::learner::evaluate::{MeritScale, Sample, Tally};
use crate::learner::setup::Setup;
use crate::portable::{Dice, sort_short};
use crate::simulation::Outcome;

/// No candidate is played more often than this, or than it takes to confirm it.
const MOST_GAMES: u32 = 64;

/// One rollout is never taken as the whole truth, however steady the population has been.
const LEAST_NOISE: f32 = 0.1;

/// The rollouts of each generation that go to the best candidate, while it mostly wins.
const LEADER_RETESTS: u32 = 2;

/// The most rollouts of each generation that go to any other. Below that, its games can double.
const MOST_RETESTS: u32 = 8;

/// The standard errors that are taken off a candidate's merit, to leave what it has proven.
const STANDARD_ERRORS: f32 = 2.0;

/// A challenger is measured against the mean of this many of the best.
const ELITE: usize = 5;

/// One candidate, and what is known of how it plays.
#[derive(Serialize, Deserialize)]
pub(super) struct Member {
    #[serde(skip)]
    pub candidate: Candidate,
    tally: Tally,
    /// Decisions of its first rollout.
    pub sample: Sample,
    /// The model's theory that it met last.
    pub last_theory: usize,
    /// Whether the host has turned it down as a result.
    pub is_rejected: bool,
    /// The further rollouts planned for it in this generation. It is counted afresh for each.
    #[serde(skip)]
    retests: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Population {
    /// By id.
    pub members: Vec<Member>,
    /// Every id: the survivors, best first, then the children, then those not in use.
    order: Vec<usize>,
    survivor_count: usize,
    child_count: usize,
    pub scale: MeritScale,
    /// The spread of one rollout's merit about its candidate's mean.
    noise: f32,
}

impl Population {
    pub fn new(setup: &Setup) -> Self {
        let count = (setup.options.population + setup.options.children) as usize;
        let member = |_| Member {
            candidate: Candidate::new(setup),
            tally: Tally::default(),
            sample: Sample::new(setup),
            last_theory: 0,
            is_rejected: false,
            retests: 0,
        };
        Self {
            members: (0..count).map(member).collect(),
            order: (0..count).collect(),
            survivor_count: 0,
            child_count: 0,
            scale: MeritScale::default(),
            noise: 0.0,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.survivor_count == 0
    }

    /// Whether the first population has been played.
    pub fn is_complete(&self) -> bool {
        self.survivor_count > 1
    }

    /// How many children this generation has. The search's base comes first, and alone.
    pub fn offspring_count(&self, options: &LearnerOptions) -> usize {
        match self.survivor_count {
            0 => 1,
            1 => options.population as usize - 1,
            _ => options.children as usize,
        }
    }

    pub fn children(&self) -> &[usize] {
        &self.order[self.survivor_count..][..self.child_count]
    }

    /// Returns the id of a new child, whose candidate is for the caller to fill in.
    pub fn add_child(&mut self) -> usize {
        let id = self.order[self.survivor_count + self.child_count];
        self.child_count += 1;
        self.members[id].tally = Tally::default();
        self.members[id].is_rejected = false;
        id
    }

    /// Picks a survivor in proportion to its fitness.
    pub fn pick_parent(&self, dice: &mut Dice) -> usize {
        let fitnesses = self.survivor_tallies().map(Tally::fitness);
        let worst = fitnesses.clone().fold(f32::MAX, f32::min);
        let best = fitnesses.clone().fold(f32::MIN, f32::max);
        // Fitness can be negative, so it is measured from the worst, which keeps a small chance.
        let least_share = if best > worst { (best - worst) / 100.0 } else { 1.0 };
        let mut shares = fitnesses.map(|fitness| fitness - worst + least_share);
        let mut remainder = dice.fraction() * shares.clone().sum::<f32>();
        let rank = shares.position(|share| {
            remainder -= share;
            remainder < 0.0
        });
        self.order[rank.unwrap_or(0)]
    }

    /// How many of this generation's rollouts go to survivors.
    pub fn retest_count(&self, options: &LearnerOptions) -> usize {
        if options.confirm_seeds == 1 || !self.is_complete() {
            return 0;
        }
        // Until something wins there is little luck to rule out, so most rollouts go to children.
        let has_won = self.survivor_tallies().any(|tally| tally.wins > 0);
        options.children as usize / if has_won { 1 } else { 4 }
    }

    pub fn clear_retests(&mut self) {
        self.members.iter_mut().for_each(|member| member.retests = 0);
    }

    /// Names a survivor that is worth another rollout: the leader, lest it was only lucky, or one
    /// that might yet prove the best.
    pub fn pick_retest(&mut self, options: &LearnerOptions) -> Option<usize> {
        let can_play = |&id: &usize| {
            let member = &self.members[id];
            member.tally.games + member.retests < MOST_GAMES.max(options.confirm_seeds)
        };
        let merit_to_beat = self.merit_to_beat(options, &self.order);
        let priority = |id: usize| {
            let member = &self.members[id];
            let promise = self.promise(options, &member.tally, merit_to_beat);
            let has_had_its_share = member.retests >= member.tally.games.clamp(1, MOST_RETESTS);
            if has_had_its_share { promise.min(0.0) - 100.0 * member.retests as f32 } else { promise }
        };
        let most_promising = || {
            let playable = self.survivors().iter().copied().filter(can_play);
            playable.max_by(|&one, &other| priority(one).total_cmp(&priority(other)))
        };
        let is_due = |leader: &Leader| leader.tally.wins_mostly() && self.members[leader.id].retests < LEADER_RETESTS;
        let leader = self.leader(options).filter(is_due).map(|leader| leader.id);
        let id = leader.filter(can_play).or_else(most_promising)?;
        self.members[id].retests += 1;
        Some(id)
    }

    pub fn record(&mut self, id: usize, outcome: &Outcome) {
        self.members[id].tally.add(outcome);
        self.scale.include(outcome);
    }

    /// The children join, and `choose_survivors` says who stays if there is no room for all.
    pub fn end_generation(
        &mut self,
        options: &LearnerOptions,
        choose_survivors: fn(&Self, &LearnerOptions, &mut [usize]),
    ) {
        let size = options.population as usize;
        let count = self.survivor_count + self.child_count;
        if options.confirm_seeds > 1 {
            self.noise = LEAST_NOISE + self.pooled_deviation(&self.order[..count]);
        }
        // The order is taken out, so that it can be sorted by what the members hold.
        let mut order = std::mem::take(&mut self.order);
        if count > size {
            choose_survivors(self, options, &mut order[..count]);
        }
        self.survivor_count = count.min(size);
        self.child_count = 0;
        self.sort_by_proven_merit(options, &mut order[..self.survivor_count]);
        self.order = order;
    }

    pub fn child_count(&self) -> usize {
        self.child_count
    }

    pub fn sort_best_first(&self, ids: &mut [usize], worth: &dyn Fn(&Tally) -> f32) {
        sort_short(ids, |&id| (-worth(&self.members[id].tally), id));
    }

    pub fn sort_by_proven_merit(&self, options: &LearnerOptions, ids: &mut [usize]) {
        self.sort_best_first(ids, &|tally| {
            self.scale.merit(options, tally) - STANDARD_ERRORS * self.noise / (tally.games as f32).sqrt()
        });
    }

    /// The mean merit of the best few, given ids with the most proven first.
    pub fn merit_to_beat(&self, options: &LearnerOptions, ids: &[usize]) -> f32 {
        let elite = &ids[..self.survivor_count.clamp(1, ELITE)];
        elite.iter().map(|&id| self.scale.merit(options, &self.members[id].tally)).sum::<f32>() / elite.len() as f32
    }

    /// The evidence that a candidate beats a merit. It grows with each win, so that where most
    /// games are won, a run of wins is not pushed out by every child that wins its first.
    pub fn promise(&self, options: &LearnerOptions, tally: &Tally, merit_to_beat: f32) -> f32 {
        (self.scale.merit(options, tally) - merit_to_beat) * (tally.games as f32).sqrt()
    }

    pub fn is_accepted_solution(&self, options: &LearnerOptions, id: usize) -> bool {
        self.members[id].tally.is_solution(options) && !self.members[id].is_rejected
    }

    /// The best solution that the host has not rejected, or else the best of the rest.
    pub fn leader(&self, options: &LearnerOptions) -> Option<Leader> {
        let survivors = || self.survivors().iter().copied();
        let solution = survivors().find(|&id| self.is_accepted_solution(options, id));
        let id = solution.or_else(|| survivors().find(|&id| !self.members[id].is_rejected))?;
        Some(Leader { id, tally: self.members[id].tally, is_solution: solution.is_some(), is_settled: false })
    }

    pub fn mean_fitness(&self) -> f32 {
        self.survivor_tallies().map(Tally::fitness).sum::<f32>() / self.survivor_count.max(1) as f32
    }

    /// Checks one that was read from a save.
    pub fn check(&self, setup: &Setup) -> Result<()> {
        let options = &setup.options;
        let count = (options.population + options.children) as usize;
        let fits = self.members.len() == count
            && self.order.len() == count
            && (0..count).all(|id| self.order.contains(&id))
            && self.survivor_count <= options.population as usize
            && self.child_count <= self.offspring_count(options);
        ensure!(fits, Format, "its population does not fit its options");
        for Member { tally, sample, .. } in &self.members {
            ensure!(tally.is_possible(), Format, "a strategy won {} of {} games", tally.wins, tally.games);
            sample.check(setup)?;
        }
        Ok(())
    }

    fn survivors(&self) -> &[usize] {
        &self.order[..self.survivor_count]
    }

    fn survivor_tallies(&self) -> impl Iterator<Item = &Tally> + Clone {
        self.survivors().iter().map(|&id| &self.members[id].tally)
    }

    /// The standard deviation of one rollout's success about its own candidate's mean.
    fn pooled_deviation(&self, ids: &[usize]) -> f32 {
        let tallies = ids.iter().map(|&id| &self.members[id].tally);
        let scatter: f64 = tallies.clone().map(Tally::scatter).sum();
        let degrees_of_freedom: u32 = tallies.map(|tally| tally.games.saturating_sub(1)).sum();
        (scatter / f64::from(degrees_of_freedom.max(1))).sqrt() as f32
    }
}
