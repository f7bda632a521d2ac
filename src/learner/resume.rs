//! Stopping a run and taking it up again.
//!
//! A save holds a run twice. Its [`LiveState`] lets the same release go on exactly. Its
//! [`Checkpoint`] holds what means the same in every release, and another goes on from that.
//! Either may hold anything, so every invariant that the learner relies on is checked before it runs.

use std::sync::Arc;

use super::budget::{COMPARISON_SEEDS, SEEDS_AGAINST_HINTS, Spent};
use super::candidate::Candidate;
use super::evaluate::{Purpose, Sample};
use super::polish::{Pruning, Winner};
use super::report::{Findings, Reporting};
use super::run::{Phase, Run, Schedule, Score};
use super::search::AnySearch;
use super::setup::Setup;
use super::{Learner, LearnerOptions};
use crate::error::{Result, check_room, ensure};
use crate::sap::Strategy;
use crate::simulation::Goal;
use crate::view::{Trace, View};
use crate::world::{FrameData, History};

/// The version of [`LiveState`]. Raise it in any release that changes what a [`Schedule`] holds,
/// or what its parts mean. Nothing needs migrating: a save of another version uses its checkpoint.
pub(crate) const LIVE_STATE_VERSION: u32 = 2;

/// What a run was given.
pub(crate) struct Given<'a> {
    pub hints: &'a Strategy,
    pub view: &'a View,
    pub goal: &'a Goal,
    pub options: &'a LearnerOptions,
    pub history: &'a History,
}

/// How far a run has come, in terms that do not depend on how it searches.
pub(crate) struct Checkpoint {
    /// The learned SAPs of the best strategy so far.
    pub learned: Strategy,
    pub score: Score,
    pub spent: Spent,
    /// The rollouts that had been played when the first solution was confirmed.
    pub solved_after: Option<u32>,
    pub milestone: Milestone,
}

pub(crate) enum Milestone {
    Searching,
    /// The search is over, or the host has asked it to wrap up.
    Searched,
    Finished {
        findings: Findings,
        /// By learned SAP.
        fires: Vec<u32>,
    },
}

/// Everything that a run holds. `S` is a [`Schedule`], or a reference to one.
pub(crate) struct LiveState<S> {
    pub has_model: bool,
    pub schedule: S,
    /// The learned SAPs of the search's candidates, which serde leaves out of the schedule.
    pub candidates: Vec<Strategy>,
}

/// One moment of a run, for saving.
pub(crate) struct Snapshot<'a> {
    pub given: Given<'a>,
    pub preview: Trace,
    pub checkpoint: Checkpoint,
    pub live: LiveState<&'a Schedule>,
    /// The bytes that resuming it keeps free to grow into.
    pub reserved_bytes: usize,
}

impl Learner {
    /// Shows one moment of the run. Lanes wait meanwhile.
    pub(crate) fn with_snapshot<T>(&self, show: impl FnOnce(Snapshot<'_>) -> T) -> T {
        let Run { setup, view, goal, .. } = &*self.0;
        let state = self.0.state();
        let schedule = &state.schedule;
        let candidates = schedule.search.candidates().iter().map(|candidate| candidate.learned(setup)).collect();
        show(Snapshot {
            given: Given { hints: &setup.hints, view, goal, options: &setup.options, history: &setup.scenario.history },
            preview: Trace::new(setup.roster(), state.preview.clone()),
            checkpoint: checkpoint_of(setup, schedule),
            live: LiveState { has_model: state.model.is_some(), schedule, candidates },
            reserved_bytes: reserved_bytes(setup),
        })
    }

    /// Takes up a run: exactly if its live state could be read, and otherwise from its checkpoint.
    /// `afford` may refuse the bytes that this reserves.
    pub(crate) fn resume(
        given: Given<'_>,
        preview: &Trace,
        checkpoint: Checkpoint,
        live: Option<LiveState<Schedule>>,
        mut afford: impl FnMut(usize) -> Result<()>,
    ) -> Result<Self> {
        let setup = Setup::new(given.hints, given.view, given.goal, given.options, Some(given.history))?;
        afford(reserved_bytes(&setup))?;
        check_room(setup.schedule_bytes(), "the search")?;
        let best = Candidate::from_learned(&setup, &checkpoint.learned)?;
        let had_model = live.as_ref().is_some_and(|live| live.has_model);
        let schedule = match live {
            Some(live) => restore(&setup, live, &best)?,
            None => {
                afford(Sample::reserved_bytes(&setup).saturating_mul(AnySearch::most_samples(&setup.options)))?;
                restart(&setup, checkpoint, &best)?
            }
        };
        check(&setup, &schedule, preview.frame_count())?;
        // Lanes take waiting jobs without asking whether there is a model, and a report holds one.
        let needs_model = had_model || !schedule.batch.is_empty() || schedule.is_done();

        let run = Run::new(setup, given.view, given.goal, schedule)?;
        let mut state = run.state();
        let mut frame = FrameData::new(run.setup.roster());
        for step in 0..preview.frame_count() {
            preview.0.log.read(step, &mut frame);
            state.preview.push(run.setup.roster(), &frame);
        }
        drop(state);
        while needs_model && run.state().model.is_none() {
            run.advance_model()?;
        }
        Ok(Self(Arc::new(run)))
    }
}

fn checkpoint_of(setup: &Setup, schedule: &Schedule) -> Checkpoint {
    let milestone = match schedule.phase {
        Phase::Search if !schedule.is_wrapping_up => Milestone::Searching,
        Phase::Search | Phase::Prune(_) | Phase::AgainstHints(_) | Phase::Report(_) => Milestone::Searched,
        Phase::Done => {
            Milestone::Finished { findings: schedule.findings.clone(), fires: schedule.winner.fires().to_vec() }
        }
    };
    Checkpoint {
        learned: schedule.winner.candidate().learned(setup),
        score: schedule.score,
        spent: schedule.spent,
        solved_after: schedule.solved_after,
        milestone,
    }
}

/// The bytes that a run keeps free for its preview and its candidates to grow into.
fn reserved_bytes(setup: &Setup) -> usize {
    let preview = FrameData::new(setup.roster()).memory().saturating_mul(setup.options.max_steps as usize + 1);
    let candidates = AnySearch::most_candidates(&setup.options) + 1;
    preview.saturating_add(Candidate::reserved_bytes(setup).saturating_mul(candidates))
}

/// The schedule as it was, with the room that it has in a new run.
fn restore(setup: &Setup, live: LiveState<Schedule>, best: &Candidate) -> Result<Schedule> {
    let mut schedule = live.schedule;
    let fits = live.candidates.len() <= AnySearch::most_candidates(&setup.options);
    ensure!(fits, Format, "it has more strategies than its options allow");
    let candidates = live.candidates.iter().map(|learned| Candidate::from_learned(setup, learned));
    schedule.batch.restore(&setup.options)?;
    schedule.search.restore(setup, candidates.collect::<Result<_>>()?, &schedule.batch)?;
    schedule.winner = winner_with_fires(setup, best, schedule.winner.fires())?;
    Ok(schedule)
}

/// A new schedule that begins where the checkpoint stands.
fn restart(setup: &Setup, checkpoint: Checkpoint, best: &Candidate) -> Result<Schedule> {
    let is_searching = matches!(checkpoint.milestone, Milestone::Searching);
    // A search that is over goes on only if its result is turned down, so it must not start from that.
    let mut base = Candidate::new(setup);
    if is_searching {
        base.copy_from(best);
    }
    let mut schedule = Schedule::new(setup, base, checkpoint.spent)?;
    schedule.winner.replace(best);
    schedule.score = checkpoint.score;
    schedule.is_winner_inherited = checkpoint.score.is_solution || !is_searching;
    schedule.solved_after = checkpoint.solved_after;
    check_counts(&schedule)?;
    schedule.phase = match checkpoint.milestone {
        Milestone::Searching => schedule.phase_after_round(setup),
        Milestone::Searched => schedule.phase_after_search(setup),
        Milestone::Finished { findings, fires } => {
            schedule.findings = findings;
            schedule.winner = winner_with_fires(setup, best, &fires)?;
            Phase::Done
        }
    };
    Ok(schedule)
}

fn winner_with_fires(setup: &Setup, best: &Candidate, fires: &[u32]) -> Result<Winner> {
    ensure!(fires.len() == best.len(), Format, "its fire counts do not fit its best strategy");
    let mut winner = Winner::new(setup, best);
    winner.add_fires(fires);
    Ok(winner)
}

fn check_counts(schedule: &Schedule) -> Result<()> {
    let add_up = schedule.solved_after.is_none_or(|then| then <= schedule.spent.rollouts)
        && schedule.score.wins <= schedule.score.games
        && (0.0..=1.0).contains(&schedule.share_reached);
    ensure!(add_up, Format, "its counts of rollouts do not add up");
    Ok(())
}

fn check(setup: &Setup, schedule: &Schedule, preview_frames: usize) -> Result<()> {
    let Schedule { phase, batch, winner, findings, .. } = schedule;
    check_counts(schedule)?;
    ensure!(findings.are_possible(setup), Format, "its findings do not fit its hints");
    ensure!(preview_frames <= setup.options.max_steps as usize + 1, Format, "its preview is longer than a rollout");

    let is_previewing = matches!(phase, Phase::Report(Reporting::Preview));
    let jobs_fit = batch.jobs().all(|job| (job.purpose == Purpose::Record) == is_previewing);
    ensure!(jobs_fit, Format, "it has a rollout that it cannot have planned");
    let phase_fits = match *phase {
        Phase::Search | Phase::Prune(Pruning::Baseline) | Phase::Report(Reporting::Estimate) => true,
        Phase::AgainstHints(seeds) => (1..=SEEDS_AGAINST_HINTS).contains(&seeds),
        Phase::Prune(Pruning::Without { index, baseline, so_far }) => {
            index < winner.candidate().len() && baseline.is_possible() && so_far.is_possible()
        }
        Phase::Report(Reporting::Review { hint }) => {
            hint < findings.hints.len() && (1..=COMPARISON_SEEDS).contains(&findings.review_games)
        }
        Phase::Report(Reporting::Preview) => {
            batch.jobs().count() <= 1 && (preview_frames > 0 || batch.outcomes().next().is_none())
        }
        Phase::Done => batch.is_empty() && preview_frames > 0,
    };
    ensure!(phase_fits, Format, "it is at a stage that it cannot have reached");
    Ok(())
}
