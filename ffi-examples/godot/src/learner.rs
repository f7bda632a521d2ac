//! One run of the learner, in slices of time.

use std::time::{Duration, Instant};

use godot::prelude::*;
use huddle::{Lane, Learner, Stage};

use crate::convert::dictionary;
use crate::simulation::ScriptSimulation;

/// One search for a strategy.
#[derive(GodotClass)]
#[class(tool, no_init, internal, base = RefCounted)]
pub struct HuddleLearner {
    /// Why it stopped, or an empty string.
    #[var(no_set)]
    error: GString,
    learner: Learner,
    /// It is taken out during a slice, so that the simulation's scripts may call this object.
    worker: Option<Worker>,
}

struct Worker {
    lane: Lane,
    simulation: ScriptSimulation,
}

impl Worker {
    fn run_for(&mut self, budget: Duration) -> huddle::Result<bool> {
        let start = Instant::now();
        loop {
            let is_done = self.lane.run(&mut self.simulation, 1)?;
            if is_done || start.elapsed() >= budget {
                return Ok(is_done);
            }
        }
    }
}

impl HuddleLearner {
    pub fn wrap(learner: Learner, simulation: ScriptSimulation) -> Gd<Self> {
        let worker = Worker { lane: learner.lane(), simulation };
        Gd::from_object(Self { error: GString::new(), learner, worker: Some(worker) })
    }

    pub fn report(&self) -> huddle::Result<huddle::Report> {
        self.learner.report()
    }
}

#[godot_api]
impl HuddleLearner {
    /// Learns for about this long. Returns true once it has finished or failed.
    #[func(gd_self)]
    fn run(mut this: Gd<Self>, milliseconds: f64) -> bool {
        let worker = this.bind_mut().worker.take();
        let Some(mut worker) = worker else { return !this.bind().error.is_empty() };
        let outcome = worker.run_for(Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default());
        match &outcome {
            Ok(_) => this.bind_mut().worker = Some(worker),
            Err(error) => this.bind_mut().error = GString::from(&error.to_string()),
        }
        outcome.unwrap_or(true)
    }

    /// Ends the search early, and goes on to the report of the best so far.
    #[func]
    fn wrap_up(&self) {
        self.learner.wrap_up();
    }

    /// The `stage` in a word, the `fraction` done, the `rollouts` played, and the best strategy's simulated `wins`
    /// of `games`.
    #[func]
    fn get_progress(&self) -> VarDictionary {
        let progress = self.learner.progress();
        dictionary! {
            stage: match progress.stage {
                Stage::Modelling => "modelling",
                Stage::Improving => "improving",
                Stage::Pruning => "pruning",
                Stage::Reporting => "reporting",
                Stage::Done => "done",
                _ => "searching",
            },
            fraction: progress.fraction,
            rollouts: progress.rollouts,
            wins: progress.best_wins,
            games: progress.best_games,
        }
    }
}
