//! Stopping a run and taking it up again. A saved search may hold anything, so every invariant
//! that the learner relies on is checked here before it runs.

use std::sync::{Arc, Mutex};

use super::batch::{Batch, Progress, Purpose};
use super::breeding::Workbench;
use super::genome::{Gene, Genome, Individual, Moment, Tally};
use super::population::Population;
use super::search::{Phase, Search, TRIAL_SEEDS};
use super::setup::{Group, Setup};
use super::{Board, Learner, LearnerOptions, Shared};
use crate::error::{Result, ensure};
use crate::opponent::ModelBuilder;
use crate::portable::sort_short;
use crate::sap::{Sap, Strategy};
use crate::simulation::Goal;
use crate::view::{FrameLog, Trace, View};
use crate::world::{AgentId, Frame, FrameData, History};

/// Far more games than any strategy is played, and few enough that no sum of them overflows.
const MOST_GAMES: u32 = 1 << 19;

/// What a run was given.
pub(crate) struct Given<'a> {
    pub hints: &'a Strategy,
    pub view: &'a View,
    pub goal: &'a Goal,
    pub options: &'a LearnerOptions,
    pub history: &'a History,
}

/// How far a run has come. What it holds is the learner's own business.
pub(crate) struct Paused<S> {
    pub search: S,
    pub has_model: bool,
    pub preview: Trace,
}

/// A search as it was read, not yet checked.
#[derive(serde::Deserialize)]
pub(crate) struct SavedSearch(Search);

#[derive(serde::Serialize)]
pub(crate) struct LiveSearch<'a>(&'a Search);

impl Learner {
    /// Shows one moment of the run, and the bytes that resuming it reserves. Lanes wait meanwhile.
    pub(crate) fn pause<T>(&self, show: impl FnOnce(Given<'_>, Paused<LiveSearch<'_>>, usize) -> T) -> T {
        let (Shared { setup, view, goal, .. }, board) = (&*self.0, self.0.board());
        let given = Given { hints: &setup.hints, view, goal, options: &setup.options, history: &setup.history };
        let preview = Trace::new(setup.roster(), board.preview.clone());
        show(
            given,
            Paused { search: LiveSearch(&board.search), has_model: board.model.is_some(), preview },
            room(setup),
        )
    }

    /// Takes up a run. `afford` may refuse the bytes that this reserves.
    pub(crate) fn resume(
        Given { hints, view, goal, options, history }: Given<'_>,
        Paused { search: SavedSearch(mut search), has_model, preview: frames }: Paused<SavedSearch>,
        afford: impl FnOnce(usize) -> Result<()>,
    ) -> Result<Self> {
        let setup = Setup::new(hints, view, goal, options, Some(history))?;
        afford(room(&setup))?;
        check_search(&setup, &search, frames.frame_count())?;
        ensure!(has_model || (search.batch.is_empty() && search.phase == Phase::Evolve), Format, "it has no model");
        restore_room(&setup, &mut search)?;

        let mut preview = FrameLog::with_capacity(setup.roster(), options.max_steps as usize + 1)?;
        let mut state = FrameData::new(setup.roster());
        for step in 0..frames.frame_count() {
            frames.0.log.read(step, &mut state);
            preview.push(setup.roster(), &state);
        }
        let builder = Some(ModelBuilder::new(setup.roster(), view, options.model)?);
        let mut board = Board { builder, model: None, search, bench: Workbench::new(&setup), preview };
        // Lanes take waiting jobs without asking whether there is a model.
        while has_model && board.model.is_none() {
            board.advance(&setup);
        }
        Ok(Self(Arc::new(Shared { setup, view: view.clone(), goal: goal.clone(), board: Mutex::new(board) })))
    }
}

/// The bytes that a run keeps free for its preview and its genomes to grow into.
fn room(setup: &Setup) -> usize {
    let LearnerOptions { max_steps, population, children, .. } = setup.options;
    let stride = setup.groups.iter().map(|group| group.encoder.axes()).max().unwrap_or(0);
    let genome = setup.genes().saturating_mul(size_of::<Gene>() + stride * size_of::<f32>());
    let preview = FrameData::new(setup.roster()).memory().saturating_mul(max_steps as usize + 1);
    preview.saturating_add(genome.saturating_mul((population + children + 2) as usize))
}

/// Gives each list the capacity that it has in a new search, and puts rollouts in flight back in line.
fn restore_room(setup: &Setup, search: &mut Search) -> Result<()> {
    let individuals = search.population.slots.iter_mut().map(|individual| &mut individual.genome);
    for genome in individuals.chain([&mut search.champion, &mut search.population.base]) {
        let mut roomy = Genome::new(setup);
        roomy.copy_from(genome);
        *genome = roomy;
    }
    let saved = std::mem::replace(&mut search.batch, Search::new(setup, Genome::new(setup))?.batch);
    for (ticket, (job, progress)) in saved.jobs.into_iter().enumerate() {
        search.batch.push(job);
        if let Progress::Done(outcome) = progress {
            search.batch.finish(ticket, outcome);
        }
    }
    Ok(())
}

fn check_search(setup: &Setup, search: &Search, preview: usize) -> Result<()> {
    let Search { phase, batch, population, champion, findings, .. } = search;
    check_population(setup, population)?;
    check_genome(setup, champion)?;
    check_batch(setup, batch, *phase, population.slots.len())?;
    let counts_add_up = search.solved_after.is_none_or(|then| then <= search.rollouts)
        && search.generations < u32::MAX / 2
        && search.steps.max(search.searched) < u64::MAX / 2;
    ensure!(counts_add_up, Format, "its counts of rollouts do not add up");
    let findings_fit = findings.hints.len() == setup.hints.saps().len()
        && findings.hints.iter().all(|hint| hint.wins_without <= Some(TRIAL_SEEDS))
        && findings.review_wins <= findings.review_games
        && findings.review_games <= TRIAL_SEEDS
        && is_tally(&findings.tally)
        && is_tally(&search.champion_tally);
    ensure!(findings_fit, Format, "its findings do not fit its hints");
    let phase_fits = match *phase {
        Phase::Evolve | Phase::Baseline | Phase::Estimate => true,
        Phase::Prune { gene, .. } => gene < champion.genes.len(),
        Phase::Review { hint } => hint < findings.hints.len() && findings.review_games > 0,
        Phase::Preview => preview > 0 || batch.outcomes().next().is_none(),
        Phase::Done => preview > 0,
    };
    ensure!(phase_fits, Format, "it is at a stage that it cannot have reached");
    ensure!(preview <= setup.options.max_steps as usize + 1, Format, "its preview is longer than a rollout");
    Ok(())
}

fn check_batch(setup: &Setup, batch: &Batch, phase: Phase, slots: usize) -> Result<()> {
    for (job, progress) in &batch.jobs {
        let fits = job.slot.is_none_or(|slot| slot < slots)
            && (job.purpose == Purpose::Record) == (phase == Phase::Preview)
            && !matches!(progress, Progress::Done(outcome) if outcome.steps > setup.options.max_steps);
        ensure!(fits, Format, "it has a rollout that it cannot have planned");
    }
    let most = match phase {
        Phase::Done => 0,
        Phase::Preview => 1,
        _ => MOST_GAMES as usize,
    };
    ensure!(batch.jobs.len() <= most, Format, "it has more rollouts in hand than it can have planned");
    Ok(())
}

fn check_population(setup: &Setup, population: &Population) -> Result<()> {
    let (options, Population { slots, order, living, newborn, base, planned, .. }) = (&setup.options, population);
    let count = (options.population + options.children) as usize;
    let mut sorted = order.clone();
    sort_short(&mut sorted, |&slot| slot);
    let fits = slots.len() == count
        && planned.len() == count
        && sorted.into_iter().eq(0..count)
        && *living <= options.population as usize
        && *newborn <= population.litter(options);
    ensure!(fits, Format, "its population does not fit its options");
    check_genome(setup, base)?;
    let mut frame = Frame::new(setup.roster());
    slots.iter().try_for_each(|individual| check_individual(setup, individual, &mut frame))
}

fn check_individual(setup: &Setup, individual: &Individual, frame: &mut Frame) -> Result<()> {
    let Individual { genome, tally, samples, .. } = individual;
    check_genome(setup, genome)?;
    ensure!(is_tally(tally), Format, "a strategy won {} of {} games", tally.wins, tally.games);
    let fits = samples.len() == setup.groups.len() && samples.iter().all(|sample| sample.slots.len() == setup.moments);
    ensure!(fits, Format, "a strategy's sample of decisions has the wrong size");
    for (sample, group) in samples.iter().zip(&setup.groups) {
        sample.slots.iter().try_for_each(|moment| check_moment(moment, frame))?;
        let is_ours = sample.moments().iter().all(|moment| group.agents.contains(&moment.agent));
        ensure!(is_ours, Format, "a sampled decision is somebody else's");
    }
    Ok(())
}

fn check_moment(Moment { state, target, .. }: &Moment, frame: &mut Frame) -> Result<()> {
    let size = |state: &FrameData| (state.values.len(), state.agents.len(), state.blocked.len());
    let exists = |agent: AgentId| agent.index() < state.agents.len();
    ensure!(size(state) == size(&frame.state) && target.is_none_or(exists), Format, "a sampled frame does not fit");
    frame.state.copy_from(state);
    frame.check(&frame.roster)
}

fn check_genome(setup: &Setup, genome: &Genome) -> Result<()> {
    let stride = setup.groups.iter().map(|group| group.encoder.axes()).max().unwrap_or(0);
    let fits = genome.stride == stride
        && genome.numbers.len() == genome.genes.len().saturating_mul(stride)
        && genome.numbers.iter().all(|number| number.is_finite())
        && genome.genes.iter().all(|gene| gene.group < setup.groups.len())
        && setup.groups.iter().enumerate().all(|(index, group)| genome.of(index).count() <= group.capacity);
    ensure!(fits, Format, "a strategy does not fit the party");
    let class = |group: &Group| setup.roster().slots()[group.agents[0].index()].class;
    genome
        .genes
        .iter()
        .try_for_each(|gene| Sap::new(class(&setup.groups[gene.group]), gene.action).check(setup.roster()))
}

fn is_tally(tally: &Tally) -> bool {
    tally.wins <= tally.games && tally.games <= MOST_GAMES
}
