//! The baseline for the paper's genetic algorithm: it judges candidates alike, but no child
//! owes anything to a parent.

use super::evolution::Method;
use super::operators::Breeder;
use super::paper::Paper;
use super::population::Population;
use crate::learner::LearnerOptions;

pub(in crate::learner) struct Random;

impl Method for Random {
    fn make_child(breeder: &mut Breeder<'_>) {
        breeder.randomise();
    }

    fn choose_survivors(population: &Population, options: &LearnerOptions, ids: &mut [usize]) {
        Paper::choose_survivors(population, options, ids);
    }
}
