//! Large fights: what they cost in memory and in slices, and that their enemies are still modelled.

use huddle::*;

use crate::army::Army;
use crate::toy::*;

#[test]
fn a_learner_and_its_lane_stay_within_their_memory() {
    for (side, most) in [(256, 100_000_000), (512, 250_000_000)] {
        let learner = Army::new(side, side).huddle(3).learner(None).unwrap();
        let (mut lane, mut game) = (learner.lane(), Army::new(side, side));
        while learner.progress().rollouts == 0 {
            lane.run(&mut game, 1).unwrap();
        }
        assert!(learner.memory() + lane.memory() < most, "{side}: {} and {}", learner.memory(), lane.memory());
    }
}

#[test]
fn no_slice_of_modelling_reads_more_than_a_few_frames() {
    for model in [ModelOptions::default(), ModelOptions::paper()] {
        let slices = |steps| {
            let mut huddle = Army::new(5, 50).huddle(steps);
            huddle.options.model = model;
            let learner = huddle.learner(None).unwrap();
            let mut lane = learner.lane();
            (0..).take_while(|_| matches!(lane.request(), Request::Wait)).count()
        };
        assert!(slices(2000) - slices(200) >= 1800 / 3);
    }
}

#[test]
fn enemies_in_a_crowd_go_for_the_nearest_as_they_were_seen_to() {
    let huddle = Army::new(60, 90).huddle(120);
    let mut pilot = Pilot::new(&huddle.hints);
    pilot.set_model(Some(&OpponentModel::new(&huddle.view, ModelOptions::default()).unwrap())).unwrap();
    let mut game = Army::new(60, 90);
    (0..60).filter(|hero| hero % 5 > 1).for_each(|hero| game.kill(hero));
    let mut frame = Frame::new(huddle.view.roster());
    game.observe(&mut frame).unwrap();
    let orders = pilot.decide(&frame).unwrap();
    for (orc, order) in orders.iter().enumerate().skip(60) {
        assert_eq!(*order, game.nearest_hero(orc).map(|hero| Order::new(SHOOT).on(hero)), "orc {orc}");
    }
}

#[test]
fn a_long_recording_is_handed_over_whole_and_the_recorder_is_as_new() {
    let frames = Army::new(5, 50).frames(300);
    let roster = frames[0].roster();
    let mut recorder = Recorder::new(roster, 400).unwrap();
    let reserved = recorder.memory();
    frames.iter().for_each(|frame| recorder.record(frame).unwrap());
    let trace = recorder.finish();
    assert_eq!((trace.frame_count(), recorder.frame_count(), recorder.memory()), (300, 0, reserved));
    assert!(trace.memory() < reserved);
    let mut read = Frame::new(roster);
    for (step, frame) in frames.iter().enumerate() {
        trace.read(step, &mut read).unwrap();
        assert_eq!(read.values_mut(), frame.clone().values_mut());
    }

    let knows_shooting = |trace| {
        let mut view = View::new(roster, 1).unwrap();
        view.add(trace).unwrap();
        view.knowledge().knows(Fact::Action(ORC, SHOOT))
    };
    assert!(knows_shooting(trace));
    recorder.record(&frames[0]).unwrap();
    assert!(!knows_shooting(recorder.finish()));
}
