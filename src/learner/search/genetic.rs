//! The default genetic algorithm: the paper's operators, with survival by the evidence of wins.

use super::evolution::Method;
use super::operators::Breeder;
use super::population::Population;
use crate::learner::LearnerOptions;

pub(in crate::learner) struct Genetic;

impl Method for Genetic {
    fn make_child(breeder: &mut Breeder<'_>) {
        breeder.breed();
    }

    /// Half the places go to the proven, and half to the promising.
    fn choose_survivors(population: &Population, options: &LearnerOptions, ids: &mut [usize]) {
        population.sort_by_proven_merit(options, ids);
        // A lucky newcomer must not push out the best solution.
        let solution = ids.iter().position(|&id| population.is_accepted_solution(options, id)).unwrap_or(0);
        ids[..=solution].rotate_right(1);

        let merit_to_beat = population.merit_to_beat(options, ids);
        let second_half = &mut ids[options.population as usize / 2..];
        population.sort_best_first(second_half, &|tally| population.promise(options, tally, merit_to_beat));
    }
}
