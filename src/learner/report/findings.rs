//! The rollouts that a report rests on: an estimate on fresh seeds, a review of the hints, and a preview.

use serde::{Deserialize, Serialize};

use super::Estimate;
use crate::learner::budget::{Budget, COMPARISON_SEEDS};
use crate::learner::evaluate::{Batch, Job, MeritScale, Purpose, Stream, Tally};
use crate::learner::polish::Winner;
use crate::learner::setup::Setup;
use crate::opponent::{Novelty, REPORT_THEORIES};
use crate::simulation::Outcome;
use crate::world::AgentId;

/// How one of the player's SAPs did: the counts of its [`SapReport`](super::SapReport).
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct HintCounts {
    pub fires: u32,
    pub shadowed: u32,
    pub wins_without: Option<u32>,
}

/// What the estimate and the review found. The figures are those of an [`Estimate`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Findings {
    pub games: u32,
    pub wins: u32,
    pub unfamiliar: f32,
    pub review_games: u32,
    pub review_wins: u32,
    pub hints: Vec<HintCounts>,
    /// How much of the spread in wins is between theories and not luck, from 0 to 1.
    pub disagreement: f32,
    /// What was never seen, and comes up first in most of the games.
    pub novelty: Option<(AgentId, Novelty)>,
    /// Whether what was learned was set aside, since it did not clearly beat the hints.
    pub lost_to_hints: bool,
    /// The place among the estimate's games of the one that is the preview.
    pub preview: u32,
}

impl Findings {
    pub(in crate::learner) fn new(setup: &Setup) -> Self {
        Self { hints: vec![HintCounts::default(); setup.hint_count()], ..Self::default() }
    }

    /// Adds the counts of one rollout of the estimate. Each list begins with the hints.
    pub(in crate::learner) fn add_hint_counts(&mut self, fires: &[u32], shadowed: &[u32]) {
        for (index, hint) in self.hints.iter_mut().enumerate() {
            hint.fires = hint.fires.saturating_add(fires[index]);
            hint.shadowed = hint.shadowed.saturating_add(shadowed[index]);
        }
    }

    pub(super) fn estimate(&self) -> Estimate {
        let Self { games, wins, unfamiliar, review_games, review_wins, .. } = *self;
        Estimate { games, wins, unfamiliar, review_games, review_wins }
    }

    /// Whether those that were read from a save can be reported.
    pub(in crate::learner) fn are_possible(&self, setup: &Setup) -> bool {
        self.hints.len() == setup.hint_count()
            && self.wins <= self.games
            && self.review_wins <= self.review_games
            && (0.0..=1.0).contains(&self.unfamiliar)
            && (0.0..=1.0).contains(&self.disagreement)
            && self.novelty.is_none_or(|(agent, _)| agent.index() < setup.roster().slots().len())
    }

    fn take_estimate(&mut self, batch: &Batch) {
        let all = Tally::of(batch.outcomes());
        self.games = all.games;
        self.wins = all.wins;

        let reviewed = Tally::of(batch.outcomes().take(COMPARISON_SEEDS as usize));
        self.review_games = reviewed.games;
        self.review_wins = reviewed.wins;

        let decisions: u64 = batch.outcomes().map(|outcome| u64::from(outcome.decisions)).sum();
        let unfamiliar: u64 = batch.outcomes().map(|outcome| u64::from(outcome.unfamiliar)).sum();
        self.unfamiliar = unfamiliar as f32 / decisions.max(1) as f32;
        self.disagreement = disagreement(batch, self.wins as f32 / self.games.max(1) as f32);

        let count =
            |novelty| batch.outcomes().filter(|outcome| outcome.novelty.map(|(_, how)| how) == Some(novelty)).count();
        let candidates = batch.outcomes().take(COMPARISON_SEEDS as usize).filter_map(|outcome| outcome.novelty);
        self.novelty = candidates
            .max_by_key(|&(_, novelty)| count(novelty))
            .filter(|&(_, novelty)| 2 * count(novelty) >= self.games as usize);
    }
}

/// The correlation between two games against one theory.
fn disagreement(estimate: &Batch, win_rate: f32) -> f32 {
    let deviation = |outcome: &Outcome| f32::from(outcome.won) - win_rate;
    let pairs = || estimate.outcomes().zip(estimate.outcomes().skip(REPORT_THEORIES));
    let covariance: f32 = pairs().map(|(one, other)| deviation(one) * deviation(other)).sum();
    (covariance / (pairs().count() as f32 * win_rate * (1.0 - win_rate)).max(1e-6)).clamp(0.0, 1.0)
}

/// The next batch of a report.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::learner) enum Reporting {
    Estimate,
    /// The winner less one hint, on the estimate's first seeds.
    Review {
        hint: usize,
    },
    Preview,
}

impl Reporting {
    pub fn plan(self, setup: &Setup, winner: &mut Winner, findings: &mut Findings, batch: &mut Batch) {
        let jobs = |games: u32| (0..games).map(|place| Stream::Estimate.job(&setup.options, place.into()));
        match self {
            Self::Estimate => {
                winner.clear_fires();
                findings.hints.fill(HintCounts::default());
                jobs(setup.options.estimate_seeds).for_each(|job| batch.push(Job { purpose: Purpose::Inspect, ..job }));
            }
            Self::Review { hint } => {
                jobs(findings.review_games).for_each(|job| batch.push(Job { without: Some(hint), ..job }));
            }
            Self::Preview => batch.push(Job {
                purpose: Purpose::Record,
                ..Stream::Estimate.job(&setup.options, findings.preview.into())
            }),
        }
    }

    /// Takes in its finished batch, and returns the next batch if there is one.
    pub fn absorb(
        self,
        setup: &Setup,
        budget: &Budget,
        scale: MeritScale,
        batch: &Batch,
        findings: &mut Findings,
    ) -> Option<Self> {
        match self {
            Self::Estimate => {
                findings.take_estimate(batch);
                findings.preview = best_game(setup, scale, batch);
                Some(Self::review_from(setup, budget, findings, 0))
            }
            Self::Review { hint } => {
                findings.hints[hint].wins_without = Some(Tally::of(batch.outcomes()).wins);
                Some(Self::review_from(setup, budget, findings, hint + 1))
            }
            Self::Preview => None,
        }
    }

    /// A hint that never fired changed nothing, so it is not played without.
    fn review_from(setup: &Setup, budget: &Budget, findings: &Findings, first: usize) -> Self {
        let can_review = setup.options.review_hints && budget.left > findings.review_games.into();
        match (first..findings.hints.len()).find(|&hint| findings.hints[hint].fires > 0) {
            Some(hint) if can_review => Self::Review { hint },
            _ => Self::Preview,
        }
    }
}

/// The place of the estimate's best rollout. One that was won in its first frame shows nothing, and is the last resort.
fn best_game(setup: &Setup, scale: MeritScale, estimate: &Batch) -> u32 {
    let merit = |outcome: &Outcome| scale.merit(&setup.options, &Tally::of([outcome]));
    let rank = |outcome: &Outcome| (outcome.steps > 0, outcome.won);
    let games = (0..).zip(estimate.outcomes());
    let best =
        games.max_by(|(_, one), (_, other)| rank(one).cmp(&rank(other)).then(merit(one).total_cmp(&merit(other))));
    best.map_or(0, |(place, _)| place)
}
