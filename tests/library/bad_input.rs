//! Each mistake gets an error that names its cause, and changes nothing.

use huddle::ErrorKind::{Host, Invalid, Limit, Mismatch};
use huddle::*;

use crate::goal::Film;
use crate::toy::*;

const NOBODY: AgentId = AgentId::new(9);
const NO_FEATURE: FeatureId = FeatureId::new(usize::MAX);

/// A mistake, and the words that its error must have.
type Case<T> = (fn(&mut T), &'static str);

#[test]
fn in_a_schema() {
    let cases: [Case<SchemaBuilder>; 14] = [
        (|it| _ = it.feature("health", FeatureKind::Flag), "'health' is used twice"),
        (|it| _ = it.action("", Targeting::None), "has no name"),
        (|it| _ = it.class("a\nb", &[], &[]), "control character"),
        (|it| _ = it.feature("mana", FeatureKind::Scalar(1.0, 1.0)), "feature 'mana': its bounds"),
        (|it| _ = it.feature("mana", FeatureKind::Scalar(0.0, f32::NAN)), "feature 'mana': its bounds"),
        (|it| _ = it.feature("nest", FeatureKind::Position2([0.0, 5.0], [9.0, 4.0])), "feature 'nest'"),
        (|it| _ = it.feature("hue", FeatureKind::Category(vec![])), "needs a value"),
        (|it| _ = it.feature("hue", FeatureKind::category(["red", "red"])), "'red' is used twice"),
        (|it| it.health(MOOD), "'mood' cannot be health"),
        (|it| _ = it.class("elf", &[TIME], &[]), "class 'elf': 'time' is a feature of the world"),
        (|it| _ = it.class("elf", &[NO_FEATURE], &[]), "there is no feature"),
        (|it| _ = it.class("elf", &[], &[SHOUT, SHOUT]), "lists 'shout' twice"),
        (|it| _ = it.class("elf", &[HEALTH], &[HIT]), "'hit' needs the class to have a position"),
        (
            |it| {
                let throw = it.action("throw", Targeting::Point { range: f32::NAN });
                it.class("elf", &[PLACE], &[throw]);
            },
            "the reach of 'throw' is NaN",
        ),
    ];
    for (mistake, cause) in cases {
        let mut schema = schema_builder();
        mistake(&mut schema);
        assert_fails(schema.build(), Invalid, cause);
    }
    let mut schema = schema_builder();
    (0..limits::FEATURES).for_each(|index| _ = schema.feature(index.to_string(), FeatureKind::Flag));
    assert_fails(schema.build(), Limit, "the limit is 256");
}

#[test]
fn in_a_roster_or_a_similarity() {
    fn comparing(roster: &mut RosterBuilder, measure: Measure, weight: f32) {
        roster.similarity(Some(BOB.into()), Similarity::new().term(mine(MOOD), 1.0).term(measure, weight));
    }
    let cases: [Case<RosterBuilder>; 12] = [
        (|it| _ = it.enemy("ann", ORC), "'ann' is used twice"),
        (|it| _ = it.enemy("ugh", ClassId::new(2)), "agent 'ugh': there is no class 2"),
        (|it| it.coach_only(ActionId::new(6)), "no action kind 6"),
        (|it| it.model_similarity(Some(NOBODY.into()), Similarity::new()), "no agent 9"),
        (|it| comparing(it, mine(HEALTH), -1.0), "the similarity of bob: term 1 has the weight -1"),
        (|it| comparing(it, mine(HEALTH), f32::NAN), "the weight NaN"),
        (|it| comparing(it, mine(MOOD), 1.0), "the same as an earlier one"),
        (|it| comparing(it, mine(TIME), 1.0), "'time' is a feature of the world"),
        (|it| comparing(it, Measure::of(ANN, RAGE), 1.0), "'ann' has no feature 'rage'"),
        (|it| comparing(it, Measure::distance_to(Selector::new(Rank::Lowest(PLACE), Among::Team)), 1.0), "by 'place'"),
        (|it| it.similarity(None, Similarity::new().term_with_span(mine(HEALTH), 1.0, 0.0)), "the span 0"),
        (
            |it| {
                it.share(HERO);
                comparing(it, mine(HEALTH), 1.0);
            },
            "'bob' shares its class's SAPs",
        ),
    ];
    for (mistake, cause) in cases {
        let mut roster = roster_builder();
        mistake(&mut roster);
        assert_fails(roster.build(), Invalid, cause);
    }
}

#[test]
fn in_a_sap() {
    let before = strategy(&roster(), [shout(ANN)]);
    let mut after = before.clone();
    for (sap, cause) in [
        (shout(NOBODY), "no agent 9"),
        (shout(GRUK), "'gruk' does not follow the strategy"),
        (shout(ANN).when(mine(HEALTH), 101.0), "my health cannot be [101.0]"),
        (shout(ANN).when(mine(HEALTH), f32::NAN), "my health cannot be [NaN]"),
        (shout(ANN).when(mine(MOOD), 0.5), "my mood cannot be"),
        (shout(ANN).when(mine(NO_FEATURE), 0.0), "no feature"),
        (shout(ANN).guard(1.5), "tolerance is 1.5"),
        (Sap::new(ANN, Action::on(HIT, BOB)), "'ann' cannot aim 'hit' at 'bob'"),
        (Sap::new(ANN, Action::on(HIT, NOBODY)), "no agent 9"),
        (Sap::new(ANN, Action::on(SHOUT, BOB)), "'shout' is aimed at nothing"),
        (Sap::new(ANN, Action::at(HIT, [1.0, 1.0])), "'hit' is aimed at an agent"),
        (Sap::new(ANN, Action::on(WALK, BOB)), "'walk' goes to a point"),
        (Sap::new(ANN, Action::at(WALK, [1.0, 11.0])), "outside the bounds"),
        (Sap::new(ANN, Action::new(ActionId::new(6), Aim::None)), "no action kind 6"),
    ] {
        assert!(!roster().describe_sap(&sap).is_empty());
        assert_fails(after.push(sap.clone()), Invalid, cause);
        assert_fails(after.replace(0, sap), Invalid, cause);
    }
    assert_fails(after.insert(2, shout(ANN)), Invalid, "no place 2");
    assert_fails(after.remove(1), Invalid, "no SAP 1");
    assert_eq!(after, before);
}

#[test]
fn in_a_frame() {
    let cases: [Case<Frame>; 13] = [
        (
            |it| _ = it.agent(BOB, Status::Ready).set(PLACE, [1.0, 0.0, 2.0]),
            "the 'place' of 'bob' has too many numbers",
        ),
        (|it| it.set_world(TIME, [1.0, 2.0]), "the 'time' of the world has too many numbers"),
        (|it| _ = it.agent(BOB, Status::Ready).set(HEALTH, f32::NAN), "'bob' the 'health' NaN"),
        (|it| _ = it.agent(MOG, Status::Ready).set(PLACE, [0.0, f32::INFINITY]), "'mog' the 'place' inf"),
        (|it| _ = it.agent(BOB, Status::Ready).set(RAGE, 1.0), "'bob' has no feature 'rage'"),
        (|it| _ = it.agent(BOB, Status::Ready).set(TIME, 1.0), "'bob' has no feature 'time'"),
        (|it| it.set_world(PLACE, 1.0), "the world has no feature 'place'"),
        (|it| it.set_fitness(f32::NAN), "the fitness NaN"),
        (|it| _ = it.agent(NOBODY, Status::Ready).set(HEALTH, 1.0).legal(HIT, true).block(ANN), "no agent 9"),
        (|it| _ = it.agent(BOB, Status::Ready).block(NOBODY), "no agent 9"),
        (|it| _ = it.agent(BOB, Status::Ready).legal(ActionId::new(6), true), "no action kind 6"),
        (|it| _ = it.agent(BOB, Status::Ready).began(Order::new(HIT).on(NOBODY)), "no agent 9"),
        (|it| _ = it.agent(BOB, Status::Ready).began(Order::new(WALK).at([f32::NAN, 0.0])), "'bob' began an order"),
    ];
    let roster = roster();
    let (mut pilot, mut recorder) = (Pilot::new(&strategy(&roster, [shout(ANN)])), Recorder::new(&roster, 1).unwrap());
    for (mistake, cause) in cases {
        let mut frame = edited(moment(&roster), mistake);
        frame.agent(ANN, Status::Ready).began(Order::new(HIT).on(GRUK));
        assert_fails(pilot.decide(&frame), Host, cause);
        assert_fails(pilot.explain(&frame, ANN), Host, cause);
        assert_fails(recorder.record(&frame), Host, cause);
        assert_fails(huddle(&roster).learn(&mut Film(vec![frame.clone()], 0)), Host, cause);
        frame.clear();
        assert_eq!(Goal::victory().is_met(&frame), Ok(false));
    }
    assert_eq!((pilot.fires(), pilot.target(ANN), recorder.frame_count()), (&[0][..], None, 0));
}

#[test]
fn in_a_goal_or_an_option() {
    fn wanting(huddle: &mut Huddle, condition: Condition) {
        huddle.goal.conditions.push(condition);
    }
    let cases: [Case<Huddle>; 15] = [
        (|it| it.goal = Goal::default(), "no condition"),
        (|it| wanting(it, Condition::Dead(Who::World)), "condition 2 of the goal: the world is neither"),
        (|it| wanting(it, Condition::Dead(Who::Side(Side::Neutral))), "nobody that it is about"),
        (|it| wanting(it, Condition::Alive(Who::Agent(NOBODY))), "no agent 9"),
        (|it| wanting(it, Condition::Between(Who::Agent(ANN), HEALTH, 2.0, 1.0)), "from 2 to 1"),
        (|it| wanting(it, Condition::Between(Who::Agent(ANN), PLACE, 1.0, 2.0)), "'place' is not one number"),
        (|it| wanting(it, Condition::Between(Who::Class(HERO), RAGE, 1.0, 2.0)), "ann has no feature 'rage'"),
        (|it| wanting(it, Condition::Near(Who::World, TIME, 1.0.into(), f32::NAN)), "the tolerance is NaN"),
        (|it| wanting(it, Condition::Near(Who::World, TIME, [1.0, 2.0].into(), 0.0)), "'time' has too many numbers"),
        (|it| it.options.max_steps = 0, "max_steps is 0"),
        (|it| it.options.population = 1, "population is 1"),
        (|it| it.options.initial_saps = u32::MAX, "initial_saps is"),
        (|it| it.options.mutation_rate = f32::NAN, "mutation_rate is NaN"),
        (|it| it.options.max_total_steps = 0, "the budget allows 0"),
        (|it| it.options.fitness = Fitness::HealthDifference(MOOD), "which 'mood' is not"),
    ];
    for (mistake, cause) in cases {
        let (mut huddle, mut game) = (huddle(&roster()), Skirmish::default());
        mistake(&mut huddle);
        assert_fails(huddle.learn(&mut game), Invalid, cause);
        assert_eq!((huddle.history().len(), game.resets), (0, 0));
    }
}

#[test]
fn things_of_another_roster_or_schema() {
    let (ours, larger) = (roster(), roster_with(|roster| _ = roster.enemy("ugh", ORC)));
    let (mut pilot, mut huddle) = (Pilot::new(&Strategy::new(&ours)), huddle(&ours));
    let (frame, foreign) = (moment(&larger), Strategy::new(&larger));
    let model = OpponentModel::new(&view(&larger, []), ModelOptions::default()).unwrap();
    assert_fails(pilot.decide(&frame), Mismatch, "the frame belongs to another roster");
    assert_fails(pilot.set_strategy(&foreign), Mismatch, "the strategy belongs to another roster");
    assert_fails(pilot.set_model(Some(&model)), Mismatch, "the opponent model belongs");
    assert_fails(pilot.replay(&trace(&[frame]), 0, &mut moment(&ours)), Mismatch, "the trace belongs");
    assert_fails(model.compare(&huddle.view.traces()[0]), Mismatch, "the trace belongs");
    assert_fails(huddle.learner(Some(&Pilot::new(&foreign))), Mismatch, "the pilot belongs");
    assert_fails(huddle.adopt(foreign.clone()), Mismatch, "the strategy belongs");

    let alien = Roster::builder(&Schema::builder().build().unwrap()).build().unwrap();
    assert_fails(huddle.view.add(trace(&[Frame::new(&alien)])), Mismatch, "another schema");
    assert_fails(huddle.view.carry_over(&alien), Mismatch, "another schema");
    assert_fails(huddle.hints.carry_over(&alien), Mismatch, "another schema");
    assert_eq!(huddle.view.traces().len(), 3);
    huddle.hints = foreign;
    assert_fails(huddle.learner(None), Mismatch, "the view belongs");
}

#[test]
fn places_and_capacities_that_do_not_exist() {
    let roster = roster();
    let (mut pilot, mut huddle) = (Pilot::new(&Strategy::new(&roster)), huddle(&roster));
    assert_fails(Recorder::new(&roster, usize::MAX), Limit, "at most 4194304 frames");
    assert_fails(View::new(&roster, 0), Limit, "not 0");
    assert_fails(huddle.view.reveal(Fact::Value(MOOD, 3)), Invalid, "mood: there is no value 3");
    assert_fails(huddle.view.prefer(Sighting { trace: 0, step: 999, agent: MOG }), Invalid, "no step 999");
    assert_fails(pilot.replay(&huddle.view.traces()[0], 999, &mut moment(&roster)), Invalid, "no step 999");
    assert_fails(pilot.set_override(NOBODY, true), Invalid, "no agent 9");
    assert_fails(pilot.explain(&moment(&roster), GRUK), Invalid, "'gruk' does not follow");
    assert_fails(huddle.learner(None).unwrap().lane().submit(), Invalid, "no open request");
    assert_fails(huddle.learn(&mut Film(vec![Frame::new(&roster)], 0)), Host, "no living party member");
}
