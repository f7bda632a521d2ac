//! Random search, the baseline: it judges candidates as the genetic algorithms do, but no child
//! owes anything to a parent.

use super::evolution::Method;
use super::genetic::Genetic;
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
        if options.rank_by_wins {
            Genetic::choose_survivors(population, options, ids);
        } else {
            Paper::choose_survivors(population, options, ids);
        }
    }
}
