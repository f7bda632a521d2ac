//! A learner saved in mid-run.

use huddle::*;

use crate::game::*;
use crate::samples;

pub fn assert_same_report(found: &Report, wanted: &Report) {
    assert_eq!(found.strategy.saps(), wanted.strategy.saps());
    assert_eq!((found.solved, found.generations), (wanted.solved, wanted.generations));
    assert_eq!((found.rollouts, found.steps, found.estimate), (wanted.rollouts, wanted.steps, wanted.estimate));
    assert_eq!((&found.saps, &found.shortfall), (&wanted.saps, &wanted.shortfall));
    assert!(found.preview == wanted.preview);
}

/// Saves and loads again and again, with rollouts in flight on three lanes. Returns the stages seen.
fn interrupt(game: &Game, mut learner: Learner, dice: &mut Dice) -> (Learner, Vec<Stage>) {
    let mut stages = Vec::new();
    while stages.last() != Some(&Stage::Done) {
        let mut lanes = [(); 3].map(|()| (learner.lane(), game.brawl()));
        for _ in 0..dice.below(12) {
            lanes.iter_mut().for_each(|(lane, brawl)| _ = lane.run(brawl, dice.below(9) as u64).unwrap());
        }
        // A save made while modelling starts the model afresh, so one is enough.
        while stages.contains(&Stage::Modelling) && learner.progress().stage == Stage::Modelling {
            lanes[0].0.run(&mut lanes[0].1, 1).unwrap();
        }
        let progress = learner.progress();
        learner = Learner::from_bytes(&game.roster, &learner.to_bytes()).unwrap();
        assert_eq!(learner.progress(), progress);
        stages.push(progress.stage);
    }
    (learner, stages)
}

#[test]
fn a_resumed_learner_ends_exactly_as_an_uninterrupted_one() {
    let (game, mut stages) = (Game::original(), Vec::new());
    let mut paper = LearnerOptions::paper(game.feature("health"));
    (paper.max_steps, paper.max_generations, paper.estimate_seeds) = (16, 4, 4);
    let mut random = samples::options(3);
    random.evolve = false;
    let presets = [samples::options(0), samples::options(1), samples::plain_options(2), paper, random];
    for (seed, options) in (0..).zip(presets) {
        let huddle = samples::coached(&game, options);
        let wanted = huddle.learner(None).unwrap();
        wanted.run(&mut game.brawl()).unwrap();
        let (found, seen) = interrupt(&game, huddle.learner(None).unwrap(), &mut Dice::new(seed));
        assert_same_report(&found.report().unwrap(), &wanted.report().unwrap());
        stages.extend(seen);

        assert_eq!(found.keep_searching(), wanted.keep_searching());
        let (found, _) = interrupt(&game, found, &mut Dice::new(seed));
        assert_same_report(&found.report().unwrap(), &wanted.run(&mut game.brawl()).unwrap());
    }
    for stage in [Stage::Modelling, Stage::Searching, Stage::Improving, Stage::Pruning, Stage::Reporting] {
        assert!(stages.contains(&stage), "nothing was saved while {stage:?}");
    }
}

#[test]
fn a_warm_start_in_mid_fight_is_resumed_too() {
    let game = Game::original();
    let mut huddle = samples::coached(&game, samples::options(5));
    huddle.view = samples::view(&game, 5, 20);
    huddle.view.add(game.watched_brawl()).unwrap();
    huddle.learn(&mut game.brawl()).unwrap();
    huddle.start_from(Some(0)).unwrap();
    let pilot = samples::pilot(&game, 5, 9);
    let wanted = huddle.learner(Some(&pilot)).unwrap().run(&mut game.brawl()).unwrap();
    let (found, _) = interrupt(&game, huddle.learner(Some(&pilot)).unwrap(), &mut Dice::new(5));
    assert_same_report(&found.report().unwrap(), &wanted);
}

#[test]
fn a_learner_that_reserves_much_can_still_be_loaded() {
    let (game, mut options) = (Game::original(), samples::plain_options(0));
    options.max_steps = 200_000;
    let learner = samples::learner(&game, options, 0);
    assert_eq!(Learner::from_bytes(&game.roster, &learner.to_bytes()).unwrap().memory(), learner.memory());
}

#[test]
fn a_changed_game_is_refused_with_what_changed() {
    let game = Game::original();
    let file = samples::learner(&game, samples::options(0), 200).to_bytes();
    let rebuilt = |change: &dyn Fn(&mut RosterBuilder)| {
        let mut roster = Roster::builder(game.roster.schema());
        game.roster
            .slots()
            .iter()
            .for_each(|slot| _ = roster.agent(&slot.name, slot.class, slot.side, slot.controller));
        change(&mut roster);
        roster.build().unwrap()
    };
    Learner::from_bytes(&rebuilt(&|_| {}), &file).unwrap();
    for (roster, what) in [
        (Game::shuffled(1).roster, "agents, classes, features or action kinds"),
        (Game::new(Patch { size: 50.0, ..ORIGINAL }).roster, "bounds"),
        (rebuilt(&|roster| roster.similarity(None, Similarity::new())), "similarities"),
        (rebuilt(&|roster| roster.model_similarity(None, Similarity::new())), "similarities"),
        (rebuilt(&|roster| roster.coach_only(game.action("move"))), "coach-only"),
    ] {
        let error = Learner::from_bytes(&roster, &file).unwrap_err();
        assert!(error.kind() == ErrorKind::Mismatch && error.to_string().contains(what), "{error}");
    }
}
