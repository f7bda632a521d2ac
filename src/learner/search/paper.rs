//! The paper's genetic algorithm: each generation's children replace the least fit.

use super::evolution::Method;
use super::operators::Breeder;
use super::population::Population;
use crate::learner::LearnerOptions;

pub(in crate::learner) struct Paper;

impl Method for Paper {
    fn make_child(breeder: &mut Breeder<'_>) {
        breeder.breed();
    }

    /// The children stay however they did, and so does the best of the last generation.
    fn choose_survivors(population: &Population, options: &LearnerOptions, ids: &mut [usize]) {
        let size = options.population as usize;
        let kept = size.saturating_sub(population.child_count()).max(1);
        let surplus = ids.len() - size;
        ids[kept..].rotate_left(surplus);
    }
}
