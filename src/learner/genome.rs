//! One candidate strategy, and what is known of how it plays.

use serde::{Deserialize, Serialize};

use super::LearnerOptions;
use super::setup::Setup;
use crate::error::bytes_of;
use crate::sap::Action;
use crate::world::{AgentId, FrameData, Order, Perception, UNSET};

/// A learned SAP, apart from its situation.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Gene {
    pub group: usize,
    #[serde(with = "crate::save::PinnedAction")]
    pub action: Action,
    pub fires: u32,
}

/// A strategy's learned SAPs. It never grows past the room that it was made with.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Genome {
    pub genes: Vec<Gene>,
    /// Each gene's raw numbers, `stride` apart.
    pub numbers: Vec<f32>,
    pub stride: usize,
}

impl Genome {
    pub fn new(setup: &Setup) -> Self {
        let stride = setup.groups.iter().map(|group| group.encoder.axes()).max().unwrap_or(0);
        Self { genes: Vec::with_capacity(setup.genes()), numbers: Vec::with_capacity(setup.genes() * stride), stride }
    }

    pub fn clear(&mut self) {
        self.genes.clear();
        self.numbers.clear();
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.clear();
        self.genes.extend_from_slice(&other.genes);
        self.numbers.extend_from_slice(&other.numbers);
    }

    pub fn numbers(&self, gene: usize) -> &[f32] {
        &self.numbers[gene * self.stride..][..self.stride]
    }

    pub fn numbers_mut(&mut self, gene: usize) -> &mut [f32] {
        &mut self.numbers[gene * self.stride..][..self.stride]
    }

    /// Adds a gene with an empty situation, and returns its numbers.
    pub fn push(&mut self, group: usize, action: Action) -> &mut [f32] {
        self.genes.push(Gene { group, action, fires: 0 });
        self.numbers.resize(self.genes.len() * self.stride, UNSET);
        self.numbers_mut(self.genes.len() - 1)
    }

    pub fn push_copy(&mut self, other: &Self, gene: usize) {
        self.push(other.genes[gene].group, other.genes[gene].action).copy_from_slice(other.numbers(gene));
    }

    pub fn remove(&mut self, gene: usize) {
        self.genes.remove(gene);
        self.numbers.drain(gene * self.stride..(gene + 1) * self.stride);
    }

    pub fn remove_unfired(&mut self) {
        while let Some(gene) = self.genes.iter().rposition(|gene| gene.fires == 0) {
            self.remove(gene);
        }
    }

    pub fn clear_fires(&mut self) {
        self.genes.iter_mut().for_each(|gene| gene.fires = 0);
    }

    /// The indexes of one group's genes.
    pub fn of(&self, group: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.genes.len()).filter(move |&gene| self.genes[gene].group == group)
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.genes) + bytes_of(&self.numbers)
    }
}

/// How one rollout went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Outcome {
    pub won: bool,
    pub steps: u32,
    pub fitness: f32,
    /// The greatest nearness to the goal at any step.
    pub peak: f32,
    /// The lowest health, at any step, of those who must live.
    pub margin: f32,
    /// The modelled enemies' decisions, and those far from anything observed.
    pub decisions: u32,
    pub unfamiliar: u32,
}

/// Sums over one strategy's rollouts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Tally {
    pub games: u32,
    pub wins: u32,
    fitness: f64,
    success: f64,
    squared_success: f64,
}

impl Tally {
    pub fn add(&mut self, outcome: &Outcome) {
        self.games += 1;
        self.wins += u32::from(outcome.won);
        self.fitness += f64::from(outcome.fitness);
        // Only a win has a margin: a strategy that keeps out of the fight is not the safer for it.
        let success = f64::from(outcome.peak + if outcome.won { 1.0 + outcome.margin } else { 0.0 });
        self.success += success;
        self.squared_success += success * success;
    }

    pub fn of<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Self {
        let mut tally = Self::default();
        outcomes.for_each(|outcome| tally.add(outcome));
        tally
    }

    fn mean(&self, sum: f64) -> f32 {
        (sum / f64::from(self.games.max(1))) as f32
    }

    pub fn fitness(&self) -> f32 {
        self.mean(self.fitness)
    }

    /// From 0 to 3: up to 1 for coming near the goal, 1 for reaching it, and up to 1 for the margin.
    pub fn success(&self) -> f32 {
        self.mean(self.success)
    }

    /// The sum of its rollouts' squared deviations from their mean success.
    pub fn scatter(&self) -> f64 {
        (self.squared_success - self.success * self.success / f64::from(self.games.max(1))).max(0.0)
    }

    pub fn wins_mostly(&self) -> bool {
        4 * self.wins >= 3 * self.games
    }

    pub fn is_solution(&self, options: &LearnerOptions) -> bool {
        self.games >= options.confirm_seeds && self.wins_mostly()
    }
}

/// A decision that a strategy faced.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Moment {
    pub state: FrameData,
    pub agent: AgentId,
    pub target: Option<AgentId>,
    pub order: Option<Order>,
}

impl Moment {
    pub fn perception<'a>(&'a self, setup: &'a Setup) -> Perception<'a> {
        Perception::new(&setup.roster().0, &self.state, self.agent, self.target)
    }
}

/// An even sample of one group's decisions in one rollout.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Sample {
    pub slots: Vec<Moment>,
    /// How many decisions it was drawn from.
    pub offered: usize,
}

impl Sample {
    /// One empty sample for each group.
    pub fn for_groups(setup: &Setup) -> Vec<Self> {
        let moment =
            || Moment { state: FrameData::new(setup.roster()), agent: AgentId::new(0), target: None, order: None };
        setup
            .groups
            .iter()
            .map(|_| Self { slots: (0..setup.moments).map(|_| moment()).collect(), offered: 0 })
            .collect()
    }

    pub fn moments(&self) -> &[Moment] {
        &self.slots[..self.offered.min(self.slots.len())]
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.slots) + self.slots.iter().map(|moment| moment.state.memory()).sum::<usize>()
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Individual {
    pub genome: Genome,
    pub tally: Tally,
    /// By group: decisions of its first rollout.
    pub samples: Vec<Sample>,
    /// The model's theory that it met last.
    pub theory: u8,
    /// Whether the host has turned it down as a result.
    pub refused: bool,
}

impl Individual {
    pub fn new(setup: &Setup) -> Self {
        let (genome, samples) = (Genome::new(setup), Sample::for_groups(setup));
        Self { genome, tally: Tally::default(), samples, theory: 0, refused: false }
    }

    pub fn memory(&self) -> usize {
        self.genome.memory() + self.samples.iter().map(Sample::memory).sum::<usize>()
    }
}
