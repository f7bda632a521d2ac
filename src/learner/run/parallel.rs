//! Lanes on rayon's threads.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use crate::error::{Result, ensure};
use crate::learner::{Learner, Report};
use crate::simulation::Simulation;

/// Requests that a lane serves between looks at whether another has failed.
const SLICE: u64 = 16;

impl Learner {
    /// Runs to the end with one lane for each simulation, on the current rayon pool. The result
    /// is that of [`run`](Self::run).
    ///
    /// # Errors
    /// There is no simulation, one failed, or the learner has another lane. The learner can go on afterwards.
    pub fn run_parallel<S: Simulation + Send>(&self, simulations: &mut [S]) -> Result<Report> {
        ensure!(!simulations.is_empty(), Invalid, "there is no simulation to run");
        let mut state = self.0.state();
        self.check_has_no_lanes()?;
        // It counts as a lane, so that a second run is refused.
        let _claim = self.0.clone();
        let builder = state.builder.take();
        drop(state);
        // Lanes that took turns at modelling would only fight over the lock. It is not held meanwhile, so that
        // progress can still be read.
        if let Some(mut builder) = builder {
            let model = loop {
                if let Some(model) = builder.advance() {
                    break model;
                }
            };
            self.0.state().model = Some(model);
        }
        let failed = AtomicBool::new(false);
        simulations.par_iter_mut().with_max_len(1).try_for_each(|simulation| {
            let mut lane = self.lane();
            while !failed.load(Ordering::Relaxed) {
                if lane.run(simulation, SLICE).inspect_err(|_| failed.store(true, Ordering::Relaxed))? {
                    break;
                }
                if lane.is_idle() {
                    std::thread::yield_now();
                }
            }
            Ok(())
        })?;
        self.report()
    }
}
