//! What the player has seen and learned in one encounter.

use std::rc::Rc;

use godot::prelude::*;
use huddle::{Huddle, LearnerOptions, OnMissing, Result, Strategy};

use crate::convert::{dictionary, index_from, list};
use crate::game::{Game, HuddleGame};
use crate::learner::HuddleLearner;
use crate::pilot::HuddlePilot;
use crate::report::HuddleReport;
use crate::simulation::ScriptSimulation;
use crate::strategy::{HuddleStrategy, hint_faults};
use crate::trace::HuddleTrace;
use crate::vocabulary::vocabulary;

/// The fights that the player has seen in one encounter, and every strategy learned from them.
///
/// A method that fails returns null or false, and sets `error`.
#[derive(GodotClass)]
#[class(tool, no_init, internal, base = RefCounted)]
pub struct HuddleState {
    /// Why the last method that failed did so.
    #[var(no_set)]
    error: GString,
    resource: Gd<HuddleGame>,
    game: Rc<Game>,
    /// Its `starts_from` is the strategy in use. Its hints are brought up to date by each call that needs them.
    huddle: Huddle,
}

impl HuddleState {
    pub fn wrap(resource: Gd<HuddleGame>, game: Rc<Game>) -> Gd<Self> {
        let huddle = Huddle::new(&game.roster, game.goal.clone());
        Gd::from_object(Self { error: GString::new(), resource, game, huddle })
    }

    fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        work(self).inspect_err(|error| self.error = GString::from(&error.to_string())).ok()
    }

    fn read(&self, strategy: &Gd<HuddleStrategy>) -> Result<Strategy> {
        strategy.bind().read_for(&self.game.roster)
    }

    /// The place in the history of the strategy in use, unless the hints have changed since it was learned.
    fn in_use(&self, hints: &Strategy) -> Option<usize> {
        // A strategy that ships with a game has learned SAPs among its hints.
        let hints = hints.hints();
        self.huddle.starts_from().filter(|&index| self.huddle.history()[index].strategy.hints().saps() == hints.saps())
    }

    fn playing(&self, hints: &Gd<HuddleStrategy>) -> Result<Strategy> {
        let hints = self.read(hints)?;
        Ok(self.in_use(&hints).map_or(hints, |index| self.huddle.history()[index].strategy.clone()))
    }
}

#[godot_api]
impl HuddleState {
    /// The game's vocabulary, less the agents, features, values and actions that the player has not seen.
    #[func]
    fn get_known_vocabulary(&self) -> VarDictionary {
        vocabulary(&self.game.roster, Some(self.huddle.view.knowledge()))
    }

    /// As `HuddleStrategy.check_hints`, and also whether the hints name something that the player has not seen.
    #[func]
    fn check_hints(&self, hints: Gd<HuddleStrategy>) -> VarArray {
        self.read(&hints).map(|hints| hint_faults(&hints, Some(self.huddle.view.knowledge()))).unwrap_or_default()
    }

    /// Adds a real fight to what the player has seen. The latest 16 are kept.
    #[func]
    fn add_trace(&mut self, trace: Gd<HuddleTrace>) -> bool {
        self.attempt(|state| state.huddle.view.add(trace.bind().trace.clone())).is_some()
    }

    /// The fights that were seen, oldest first.
    #[func]
    fn get_traces(&self) -> Array<Gd<HuddleTrace>> {
        self.huddle.view.traces().iter().cloned().map(HuddleTrace::wrap).collect()
    }

    /// The strategy in use, or the hints alone if none was learned from just these hints.
    #[func]
    fn get_strategy(&mut self, hints: Gd<HuddleStrategy>) -> Option<Gd<HuddleStrategy>> {
        self.attempt(|state| Ok(HuddleStrategy::wrap(&state.resource, &state.playing(&hints)?)))
    }

    /// A pilot of that strategy, which records up to `max_frames` steps.
    #[func]
    fn make_pilot(&mut self, hints: Gd<HuddleStrategy>, max_frames: u32) -> Option<Gd<HuddlePilot>> {
        self.attempt(|state| HuddlePilot::wrap(&state.game, &state.playing(&hints)?, max_frames as usize))
    }

    /// Sets how learners search. The `Huddle` node's properties of the same names say what these mean.
    #[func]
    fn set_options(&mut self, learning_seed: i64, max_steps: u32, max_rollouts: u32, give_up: bool) {
        let options = &mut self.huddle.options;
        *options = LearnerOptions::default();
        options.seed = learning_seed as u64;
        options.max_steps = max_steps;
        options.max_rollouts = max_rollouts;
        options.give_up = give_up;
    }

    /// A learner, which builds on the last strategy in use if that won in simulation. It fails as soon as something
    /// is put in `script_errors`.
    #[func]
    fn make_learner(
        &mut self,
        hints: Gd<HuddleStrategy>,
        simulation: Variant,
        script_errors: VarArray,
    ) -> Option<Gd<HuddleLearner>> {
        self.attempt(|state| {
            let simulation = ScriptSimulation::new(&state.game, simulation, script_errors)?;
            let mut huddle = state.huddle.clone();
            huddle.hints = state.read(&hints)?;
            huddle.start_from(huddle.starts_from().filter(|&index| huddle.history()[index].solved))?;
            Ok(HuddleLearner::wrap(huddle.learner(None)?, simulation))
        })
    }

    /// Adds a finished learner's strategy to the history, puts it in use, and returns its report.
    #[func]
    fn keep(&mut self, learner: Gd<HuddleLearner>) -> Option<Gd<HuddleReport>> {
        self.attempt(|state| {
            let report = learner.bind().report()?;
            state.huddle.keep(&report)?;
            state.huddle.start_from(Some(state.huddle.history().len() - 1))?;
            Ok(HuddleReport::wrap(&state.resource, &report))
        })
    }

    /// Each `strategy` that was learned, oldest first, with its `simulated_wins` of `simulated_games`, and whether
    /// it is `in_use` with these hints.
    #[func]
    fn get_history(&self, hints: Gd<HuddleStrategy>) -> VarArray {
        let in_use = self.read(&hints).ok().and_then(|hints| self.in_use(&hints));
        list(self.huddle.history().iter().enumerate().map(|(index, attempt)| {
            dictionary! {
                strategy: HuddleStrategy::wrap(&self.resource, &attempt.strategy),
                simulated_wins: attempt.wins,
                simulated_games: attempt.games,
                in_use: in_use == Some(index),
            }
        }))
    }

    /// Puts a strategy of the history in use, and returns the hints that it was learned from.
    #[func]
    fn backtrack(&mut self, index: i64) -> Option<Gd<HuddleStrategy>> {
        self.attempt(|state| {
            state.huddle.backtrack(index_from(index)?)?;
            Ok(HuddleStrategy::wrap(&state.resource, &state.huddle.hints))
        })
    }

    /// The state and the hints in Huddle's binary format, or no bytes if the hints are wrong.
    #[func]
    fn save_bytes(&mut self, hints: Gd<HuddleStrategy>) -> PackedByteArray {
        let bytes = self.attempt(|state| {
            state.huddle.hints = state.read(&hints)?;
            Ok(state.huddle.to_bytes())
        });
        bytes.map(PackedByteArray::from).unwrap_or_default()
    }

    /// Replaces the state with a save's, and returns the save's hints. What the game no longer has is left out,
    /// with a warning for each thing, and for each change to the game that bears on the rest.
    #[func]
    fn load_bytes(&mut self, bytes: PackedByteArray) -> Option<Gd<HuddleStrategy>> {
        self.attempt(|state| {
            let loaded = Huddle::from_bytes(&state.game.roster, bytes.as_slice(), OnMissing::Drop)?;
            for line in loaded.dropped.iter().chain(&loaded.changed) {
                godot_warn!("Huddle: {line}");
            }
            state.huddle = loaded.value;
            state.huddle.goal = state.game.goal.clone();
            Ok(HuddleStrategy::wrap(&state.resource, &state.huddle.hints))
        })
    }
}
