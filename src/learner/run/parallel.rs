//! Lanes on rayon's threads.

use rayon::prelude::*;

use super::lane::Work;
use crate::error::{Result, ensure};
use crate::learner::{Learner, Report};
use crate::simulation::Simulation;

impl Learner {
    /// Runs to the end with one lane for each simulation, on the current rayon pool, which the
    /// simulations may use too. The result is that of [`run`](Self::run).
    ///
    /// # Errors
    /// There is no simulation, one failed, or the learner is being run or has another lane. The
    /// learner can go on afterwards, and also after a panic.
    pub fn run_parallel<S: Simulation + Send>(&self, simulations: &mut [S]) -> Result<Report> {
        ensure!(!simulations.is_empty(), Invalid, "there is no simulation to run");
        let _claim = self.claim()?;
        let mut lanes = self.lanes(simulations.len())?;
        // A thread that waits inside one lane's step takes up other lanes meanwhile. So no lane may
        // wait for another: each returns when the batch has no job left, and the next is planned here.
        rayon::scope(|_| {
            loop {
                match lanes[0].find_work()? {
                    Work::Rollout => {
                        let pairs = lanes.par_iter_mut().zip(&mut *simulations).with_max_len(1);
                        pairs.try_for_each(|(lane, simulation)| lane.play_batch(simulation))?;
                    }
                    Work::Own => {}
                    Work::Elsewhere => std::thread::yield_now(),
                    Work::Done => return self.report(),
                }
            }
        })
    }
}
