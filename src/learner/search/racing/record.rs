//! A candidate's scores on the latest seeds, and what they say of it beside the leader's.

use serde::{Deserialize, Serialize};

use crate::learner::LearnerOptions;
use crate::learner::evaluate::MeritScale;
use crate::simulation::{Fitness, Outcome};

/// The latest seeds, on which candidates are compared. A seed's slot is its place modulo this.
pub(super) const WINDOW: usize = 64;

/// A race is decided at this many games, at the latest.
const MOST_GAMES: usize = 48;

/// The standard errors by which a challenger must lead to win early, and at the last game.
const EARLY_LEAD: f32 = 2.3;
const FINAL_LEAD: f32 = 1.0;

/// A challenger that is no shorter than the leader is dropped unless it gains this many standard deviations a game.
const LEAST_EFFECT: f32 = 0.12;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Game {
    pub won: bool,
    success: f32,
    fitness: f32,
}

impl Game {
    /// How near a loss was and how safe a win both count, so that few games tell candidates apart.
    pub fn of(outcome: &Outcome) -> Self {
        let reward = if outcome.won { 0.7 + 0.25 * outcome.margin + 0.35 * outcome.party_health } else { 0.0 };
        Self { won: outcome.won, success: outcome.peak + reward, fitness: outcome.fitness }
    }

    pub fn score(self, fitness_weight: f32) -> f32 {
        self.success + fitness_weight * self.fitness
    }
}

/// What a unit of fitness adds to a score.
pub(super) fn fitness_weight(options: &LearnerOptions, scale: MeritScale) -> f32 {
    0.3 * if options.fitness == Fitness::Nearness { 1.0 } else { scale.per_fitness() }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Record {
    /// By slot.
    pub games: Vec<Option<Game>>,
    /// A bit for each slot that it plays in this round.
    pub planned: u64,
}

impl Record {
    pub fn new() -> Self {
        Self { games: vec![None; WINDOW], planned: 0 }
    }

    pub fn clear(&mut self) {
        self.games.fill(None);
        self.planned = 0;
    }

    pub fn count(&self) -> usize {
        self.games.iter().flatten().count()
    }

    /// Whether it has played a slot, or is about to.
    pub fn covers(&self, slot: usize) -> bool {
        self.games[slot].is_some() || self.planned >> slot & 1 == 1
    }

    /// How it stands against the leader on the seeds that both have played. `price` is what it must
    /// gain to pay for its length, and `chosen` is the slot of the game that it was bred to mend.
    pub fn against(&self, leader: &Self, chosen: usize, fitness_weight: f32, price: f32) -> Standing {
        let gain = |slot: usize| {
            Some(self.games[slot]?.score(fitness_weight) - leader.games[slot]?.score(fitness_weight) - price)
        };
        let gains = Spread::of((0..WINDOW).filter_map(gain));
        let fair = Spread::of((0..WINDOW).filter(|&slot| slot != chosen).filter_map(gain));
        // A few games understate the spread, so the leader's own stands in for it at first.
        let luck = Spread::of(leader.games.iter().flatten().map(|game| game.score(fitness_weight))).variance;
        let deviation = (gains.variance + luck * 6.0 / (gains.count * gains.count).max(1.0)).sqrt();
        Standing {
            games: gains.count as usize,
            gain: gains.mean,
            fair_gain: fair.mean,
            deviation,
            is_shorter: price < 0.0,
        }
    }
}

struct Spread {
    count: f32,
    mean: f32,
    variance: f32,
}

impl Spread {
    fn of(numbers: impl Iterator<Item = f32> + Clone) -> Self {
        let count = numbers.clone().count() as f32;
        let mean = numbers.clone().sum::<f32>() / count.max(1.0);
        let scatter: f32 = numbers.map(|number| (number - mean) * (number - mean)).sum();
        Self { count, mean, variance: scatter / (count - 1.0).max(1.0) }
    }
}

/// A challenger beside the leader.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub games: usize,
    gain: f32,
    /// The mean gain without the game that it was bred to mend, which flatters it.
    fair_gain: f32,
    deviation: f32,
    is_shorter: bool,
}

impl Standing {
    /// The gain that it has shown beyond luck.
    pub fn proven_gain(self) -> f32 {
        let errors = if self.games >= MOST_GAMES { FINAL_LEAD } else { EARLY_LEAD };
        self.fair_gain - errors * self.deviation / (self.games as f32).sqrt()
    }

    pub fn has_won(self) -> bool {
        self.games >= 4 && self.proven_gain() > 0.0
    }

    pub fn is_still_racing(self) -> bool {
        let least_gain = if self.is_shorter { 0.0 } else { LEAST_EFFECT * self.deviation };
        self.games < MOST_GAMES && self.gain > least_gain && (self.games < 8 || self.fair_gain > 0.0)
    }
}
