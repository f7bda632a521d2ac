//! The course of one run, a batch at a time: search, polish, report.

use serde::{Deserialize, Serialize};

use crate::error::{Result, ensure};
use crate::learner::against_hints;
use crate::learner::budget::{Budget, Spent};
use crate::learner::candidate::Candidate;
use crate::learner::evaluate::{Batch, Evaluator, Handicap, Job, Purpose, Tally};
use crate::learner::polish::{Pruning, Winner};
use crate::learner::report::{BlindSpot, Findings, Reporting};
use crate::learner::search::AnySearch;
use crate::learner::setup::Setup;
use crate::opponent::OpponentModel;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::learner) enum Phase {
    Search,
    Prune(Pruning),
    /// The winner and the hints alone, on this many seeds.
    AgainstHints(u32),
    Report(Reporting),
    Done,
}

/// How the best candidate did while it was searched for.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Score {
    pub games: u32,
    pub wins: u32,
    pub fitness: f32,
    pub is_solution: bool,
}

/// All of a run that changes as it goes, but for the opponent model and the preview's frames.
#[derive(Serialize, Deserialize)]
pub(crate) struct Schedule {
    pub(in crate::learner) phase: Phase,
    pub(in crate::learner) batch: Batch,
    pub(in crate::learner) search: AnySearch,
    pub(in crate::learner) winner: Winner,
    pub(in crate::learner) score: Score,
    /// Whether the winner is a result of another release's search, which this one has not matched yet.
    pub(in crate::learner) is_winner_inherited: bool,
    pub(in crate::learner) findings: Findings,
    pub(in crate::learner) spent: Spent,
    /// The rollouts that had been played when the first solution was confirmed.
    pub(in crate::learner) solved_after: Option<u32>,
    /// The share of the search that was behind it after the last round. A progress bar must not fall back when a
    /// solution turns out to have been luck.
    pub(in crate::learner) share_reached: f32,
    pub(in crate::learner) is_wrapping_up: bool,
}

impl Schedule {
    /// A run that searches from `base`, with `spent` behind it.
    pub(in crate::learner) fn new(setup: &Setup, base: Candidate, spent: Spent) -> Result<Self> {
        let whole = Budget::new(setup, Spent::default());
        let least = u64::from(setup.options.population) + whole.report;
        ensure!(
            whole.left >= least,
            Invalid,
            "the budget allows {} whole rollouts; the first population and the report need {least}",
            whole.left
        );
        Ok(Self {
            phase: Phase::Search,
            batch: Batch::new(&setup.options),
            winner: Winner::new(setup, &base),
            search: AnySearch::new(setup, base, spent.rollouts.into()),
            score: Score::default(),
            is_winner_inherited: false,
            findings: Findings::new(setup),
            spent,
            solved_after: None,
            share_reached: 0.0,
            is_wrapping_up: false,
        })
    }

    pub(in crate::learner) fn is_done(&self) -> bool {
        self.phase == Phase::Done
    }

    pub(super) fn candidate_of(&self, job: &Job) -> &Candidate {
        job.candidate.map_or(self.winner.candidate(), |id| self.search.candidate(id))
    }

    /// Takes what a finished job noted besides its outcome. Counts only add up, and one job alone
    /// samples for a candidate, so the order of lanes is immaterial.
    pub(super) fn take_notes(&mut self, setup: &Setup, job: &Job, evaluator: &mut Evaluator) {
        let played_whole_winner = job.candidate.is_none() && job.without.is_none() && !job.is_hints_alone;
        if played_whole_winner && job.purpose != Purpose::Record {
            self.winner.add_fires(&evaluator.fires()[setup.hint_count()..]);
        }
        match (job.purpose, job.candidate) {
            (Purpose::Sample, Some(id)) => self.search.absorb_sample(id, evaluator.sample_mut()),
            (Purpose::Inspect, _) => self.findings.add_hint_counts(evaluator.fires(), evaluator.shadowed()),
            _ => {}
        }
    }

    /// One unit of planning. Every job of the batch is done.
    pub(super) fn advance(&mut self, setup: &Setup, model: &OpponentModel) {
        if self.batch.is_empty() {
            self.plan(setup);
        } else {
            self.absorb(setup, model);
            self.batch.clear();
        }
    }

    /// Turns down the result, and takes up the search where it left off. Returns false if there is
    /// neither another solution nor the budget to look for one.
    pub(in crate::learner) fn keep_searching(&mut self, setup: &Setup) -> bool {
        let options = &setup.options;
        let rejected = self.search.best(options).filter(|_| !self.is_winner_inherited);
        if !self.is_done() || (rejected.is_none() && !self.is_winner_inherited) {
            return false;
        }
        rejected.inspect(|leader| self.search.set_rejected(leader.id, true));

        let budget = Budget::new(setup, self.spent);
        let has_another = self.search.best(options).is_some_and(|leader| leader.is_solution);
        let can_go_on = self.can_search(setup) || (has_another && budget.left >= budget.report);
        if !can_go_on {
            rejected.inspect(|leader| self.search.set_rejected(leader.id, false));
            return false;
        }
        self.solved_after = None;
        self.share_reached = 0.0;
        self.is_wrapping_up = false;
        self.findings.lost_to_hints = false;
        self.is_winner_inherited = false;
        self.update_winner(setup);
        self.phase = self.phase_after_round(setup);
        true
    }

    /// Whether to search on, or else how to begin on the winner.
    pub(in crate::learner) fn phase_after_round(&self, setup: &Setup) -> Phase {
        let has_improved = |solved_after: u32| self.spent.rollouts - solved_after >= setup.options.improve_rollouts;
        let is_settled = self.search.best(&setup.options).is_some_and(|leader| leader.is_settled);
        let is_satisfied = self.score.is_solution && (is_settled || self.solved_after.is_some_and(has_improved));
        if !is_satisfied && !self.is_wrapping_up && self.can_search(setup) {
            Phase::Search
        } else {
            self.phase_after_search(setup)
        }
    }

    pub(in crate::learner) fn phase_after_search(&self, setup: &Setup) -> Phase {
        let budget = Budget::new(setup, self.spent);
        self.prune_or_go_on(Pruning::start(setup, &budget), &budget)
    }

    fn plan(&mut self, setup: &Setup) {
        match self.phase {
            Phase::Search => self.search.propose(setup, &mut self.batch),
            Phase::Prune(pruning) => pruning.plan(setup, &mut self.winner, &mut self.batch),
            Phase::AgainstHints(seeds) => against_hints::plan(setup, seeds, &mut self.batch),
            Phase::Report(reporting) => reporting.plan(setup, &mut self.winner, &mut self.findings, &mut self.batch),
            Phase::Done => {}
        }
    }

    fn absorb(&mut self, setup: &Setup, model: &OpponentModel) {
        for outcome in self.batch.outcomes() {
            self.spent.rollouts = self.spent.rollouts.saturating_add(1);
            self.spent.steps = self.spent.steps.saturating_add(outcome.steps.into());
        }
        let budget = Budget::new(setup, self.spent);
        let status = self.search.status(&setup.options);
        self.phase = match self.phase {
            Phase::Search => {
                self.spent.generations = self.spent.generations.saturating_add(status.has_population.into());
                self.search.absorb(setup, &self.batch);
                self.update_winner(setup);
                self.phase_after_round(setup)
            }
            Phase::Prune(pruning) => {
                let next = pruning.absorb(setup, &budget, status.scale, &self.batch, &mut self.winner);
                self.prune_or_go_on(next, &budget)
            }
            Phase::AgainstHints(_) => {
                let is_blind =
                    BlindSpot::of(model, setup.hints.saps().iter().filter_map(|sap| sap.action.kind)).is_some();
                if !against_hints::favours_winner(setup, status.scale, &self.batch, is_blind) {
                    self.winner.keep_hints_alone();
                    self.score.is_solution = against_hints::tally_of_hints(&self.batch).is_solution(&setup.options);
                    self.findings.lost_to_hints = true;
                }
                Phase::Report(Reporting::Estimate)
            }
            Phase::Report(reporting) => {
                if reporting == Reporting::Estimate {
                    self.winner.remove_unfired(setup);
                    // The search's games were harder than these, so they can miss a solution.
                    let was_handicapped = !Handicap::against(model, 0).is_none();
                    self.score.is_solution |=
                        was_handicapped && Tally::of(self.batch.outcomes()).is_solution(&setup.options);
                }
                let next = reporting.absorb(setup, &budget, status.scale, &self.batch, &mut self.findings);
                next.map_or(Phase::Done, Phase::Report)
            }
            Phase::Done => Phase::Done,
        };
    }

    fn update_winner(&mut self, setup: &Setup) {
        let leader = self.search.best(&setup.options);
        if self.is_winner_inherited && !leader.is_some_and(|leader| leader.is_solution) {
            return;
        }
        self.is_winner_inherited = false;
        self.score.is_solution = false;
        if let Some(leader) = leader {
            self.winner.replace(self.search.candidate(leader.id));
            self.score = Score {
                games: leader.tally.games,
                wins: leader.tally.wins,
                fitness: leader.tally.fitness(),
                is_solution: leader.is_solution,
            };
        }
        self.share_reached = self.share_of_search(&setup.options);
        // A solution that was only lucky does not count as the first.
        self.solved_after = self.solved_after.or(Some(self.spent.rollouts)).filter(|_| self.score.is_solution);
    }

    /// Whether another round leaves enough for what follows the search.
    fn can_search(&self, setup: &Setup) -> bool {
        let budget = Budget::new(setup, self.spent);
        let status = self.search.status(&setup.options);
        let least = status.next_rollouts + budget.report;
        if !status.has_population {
            return budget.left >= least;
        }
        self.spent.generations < setup.options.max_generations
            && budget.left >= least + budget.pruning + budget.against_hints + budget.review
    }

    fn prune_or_go_on(&self, pruning: Option<Pruning>, budget: &Budget) -> Phase {
        match (pruning, budget.seeds_against_hints()) {
            (Some(pruning), _) => Phase::Prune(pruning),
            (None, seeds @ 1..) if !self.winner.candidate().is_empty() => Phase::AgainstHints(seeds),
            (None, _) => Phase::Report(Reporting::Estimate),
        }
    }
}
