//! What the default search gives back, and when it stops.

use huddle::*;

use crate::toy::*;

#[test]
fn learned_saps_are_short_rules_that_a_player_could_have_written() {
    for (seed, evolve) in (0..6).flat_map(|seed| [(seed, true), (seed, false)]) {
        let mut huddle = huddle(&roster());
        huddle.options.seed = seed;
        huddle.options.evolve = evolve;
        huddle.options.prune = false;
        let learned = huddle.learn(&mut Skirmish::default()).unwrap().strategy;
        assert!(!learned.saps().is_empty());
        let mut rewritten = Strategy::new(learned.roster());
        for sap in learned.saps() {
            assert!(sap.tests.len() <= 2 && sap.situation.readings().is_empty(), "{sap:?}");
            rewritten.push(sap.clone()).unwrap();
        }
    }
}

#[test]
fn hints_that_always_win_end_the_search_at_once() {
    // The real orcs, since some theory of them may beat these hints.
    let mut roster = Roster::builder(&schema_builder().build().unwrap());
    roster.member("ann", HERO);
    roster.member("bob", HERO);
    roster.agent("gruk", ORC, Side::Enemy, Controller::Host);
    roster.agent("mog", ORC, Side::Enemy, Controller::Host);
    let mut huddle = huddle(&roster.build().unwrap());
    huddle.options.max_rollouts = 100_000;
    huddle.options.improve_rollouts = 100_000;
    let weakest = Selector::new(Rank::Lowest(HEALTH), Among::Enemies);
    huddle.hints.push(Sap::new(HERO, Action::on(HIT, weakest.within(3.0)))).unwrap();
    huddle.hints.push(Sap::new(HERO, Action::on(SHOOT, weakest))).unwrap();
    let report = huddle.learn(&mut Skirmish::real()).unwrap();
    assert!(report.solved && report.rollouts < 200, "{} rollouts", report.rollouts);
}

#[test]
fn a_learned_sap_refines_a_fallback_but_not_a_hint_with_a_test() {
    let roster = roster();
    let always = mine(HEALTH).at_least(0.0);
    let mut exception = Sap::new(ANN, Action::on(HEAL, Subject::Me)).only_if(always);
    exception.origin = Origin::Learned;
    let fired = |saps: &[Sap]| {
        let mut pilot = Pilot::new(&strategy(&roster, saps.iter().cloned()));
        pilot.decide(&moment(&roster)).unwrap();
        pilot.fires().iter().position(|&fires| fires > 0)
    };
    let fallback = shout(ANN).in_order();
    let tested = shout(ANN).only_if(always);
    assert_eq!(fired(&[fallback.clone(), exception.clone()]), Some(1));
    assert_eq!(fired(&[tested.clone(), exception.clone()]), Some(0));
    assert_eq!(fired(&[fallback, tested, exception]), Some(0), "it is no fallback with a tested hint below it");
}
