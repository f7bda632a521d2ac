//! Loading takes time in proportion to size, whichever list of a save is the long one.
//!
//! Time is not measured here. Each save is so long that comparing every pair of its items, as
//! loading once did, would take from minutes to hours.

use huddle::OnMissing::Refuse;
use huddle::*;

use crate::game::Game;
use crate::samples;
use crate::uses::whole;

fn strike(game: &Game, number: usize) -> Sap {
    let whom = Selector::new(Rank::Nearest, Among::Enemies).within(number as f32);
    Sap::new(game.agent("mage"), Action::on(game.action("strike"), whom))
}

fn count_within(reach: usize) -> Measure {
    Measure::Count(Selector::any(Among::Enemies).within(reach as f32).into())
}

/// Loads the hints in every kind of save that holds them.
fn loads(game: &Game, hints: impl Iterator<Item = Sap>) {
    let mut huddle = samples::coached(game, samples::plain_options(1));
    hints.for_each(|hint| huddle.hints.push(hint).unwrap());
    let pilot = whole(Pilot::from_bytes(&game.roster, &Pilot::new(&huddle.hints).to_bytes(), Refuse));
    assert!(*pilot.strategy() == huddle.hints);
    let learner = Learner::from_bytes(&game.roster, &huddle.learner(None).unwrap().to_bytes()).unwrap();
    assert!(learner.best() == huddle.hints);
}

#[test]
fn the_most_hints_with_each_its_own_aim_and_a_shared_task() {
    let game = Game::original();
    let shared = |number| {
        let mut hint = strike(&game, number);
        hint.manner.share = Some(1);
        hint
    };
    loads(&game, (1..limits::SAPS).map(shared));
}

#[test]
fn hints_with_the_most_tests() {
    let game = Game::original();
    let tested = |number: usize| {
        let mut hint = strike(&game, number);
        hint.tests.extend((0..limits::TERMS).map(|test| count_within(number * limits::TERMS + test).at_least(1.0)));
        hint
    };
    loads(&game, (0..40).map(tested));
}

#[test]
fn hints_with_the_most_facts() {
    let game = Game::original();
    let drawn = (0..limits::TERMS).fold(strike(&game, 0), |hint, fact| hint.when(count_within(fact), 1.0));
    loads(&game, std::iter::repeat_n(drawn, 20));
}
