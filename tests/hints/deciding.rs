//! Precedence, facts that no term measures, fleeing, commitment, and how a decision is explained.

use huddle::*;

use crate::game::*;

const SHOOT_NEAREST: Action = Action::new(SHOOT, Aim::On(Subject::NEAREST_ENEMY));
const FLEE: Action = Action::new(WALK, Aim::Away(Subject::NEAREST_ENEMY));

fn strategy(saps: impl IntoIterator<Item = Sap>) -> Strategy {
    let mut strategy = Strategy::new(&roster());
    saps.into_iter().for_each(|sap| strategy.push(sap).unwrap());
    strategy
}

fn learned(mut sap: Sap) -> Sap {
    sap.origin = Origin::Learned;
    sap
}

#[test]
fn a_category_that_no_term_measures_must_hold() {
    let hide = r#""when": { "nearest enemy": { "sword": "white" } }, "do": "walk", "to": [-5, 5]"#;
    let mut fight = Fight::of(&[hide, r#""do": "shoot", "on": "nearest enemy""#]);
    assert_eq!(fight.put(BOSS, [4.0, 0.0]).ann(), "shoot on boss");
    assert_eq!(fight.set(BOSS, SWORD, WHITE).ann(), "walk to (-5, 5)");
}

#[test]
fn a_number_that_no_term_measures_is_compared() {
    let mut fight = Fight::of(&[
        r#""when": { "bob": { "health": 100 } }, "do": "brace""#,
        r#""when": { "bob": { "health": 20 } }, "do": "heal", "on": "bob""#,
    ]);
    fight.put(BOB, [1.0, 0.0]);
    assert_eq!([61.0, 59.0].map(|health| fight.set(BOB, HEALTH, health).ann()), ["brace", "heal on bob"]);
    let fired = fight.pilot.explain(&fight.frame, ANN).unwrap().fired.unwrap();
    assert!((fired.distance - 0.39).abs() < 1e-5 && (fired.shares[0].distance - 0.39).abs() < 1e-5);
    assert_eq!(Vec::from_iter(fired.shares.iter().map(|share| share.measure)), [Measure::of(BOB, HEALTH)]);
}

#[test]
fn a_flag_of_someone_else_that_no_term_measures_must_hold() {
    let mut fight = Fight::of(&[r#""when": { "bob": { "poisoned": true } }, "do": "heal", "on": "bob""#]);
    assert_eq!(fight.put(BOB, [1.0, 0.0]).ann(), "wait");
    assert_eq!(fight.set(BOB, POISONED, true).ann(), "heal on bob");
}

#[test]
fn every_rank_passes_over_a_blocked_target() {
    for rank in ["farthest", "lowest health", "highest height", "any"] {
        for kind in ["shoot", "taunt", "bomb"] {
            let mut fight = Fight::of(&[&format!(r#""do": "{kind}", "on": "{rank} enemy""#)]);
            fight.put(BOSS, [9.0, 0.0]).set(BOSS, HEALTH, 10.0).set(BOSS, HEIGHT, 5.0).put(IMP, [0.0, 5.0]);
            assert_eq!(fight.ann(), format!("{kind} on boss"), "{rank}");
            assert_eq!(fight.block(ANN, BOSS).ann(), format!("{kind} on imp"), "{rank}");
        }
    }
}

#[test]
fn a_drawing_is_compared_only_by_what_it_implies() {
    let drawn = r#""when": { "me": { "place": [0, 0] }, "boss": { "place": [4, 0] }, "imp": { "place": [30, 0] } },
        "do": "brace""#;
    let mut fight = Fight::of(&[drawn]);
    fight.put(ANN, [-20.0, 0.0]).put(BOSS, [-20.0, 4.0]).step();
    assert_eq!(fight.pilot.explain(&fight.frame, ANN).unwrap().fired.unwrap().distance, 0.0);
}

#[test]
fn the_papers_rule_and_plain_learned_saps_are_taken_to_the_letter() {
    let mut paper = strategy([Sap::new(ANN, SHOOT_NEAREST)]);
    paper.set_rule(Rule::paper());
    for strategy in [paper, strategy([learned(Sap::new(ANN, SHOOT_NEAREST))])] {
        assert_eq!(Fight::new(&strategy).put(BOSS, [3.0, 0.0]).put(IMP, [0.0, 5.0]).block(ANN, BOSS).ann(), "wait");
    }
}

#[test]
fn ordered_hints_come_before_guards_and_those_before_learned_rules_and_those_before_the_nearest() {
    let health = Measure::of(Subject::Me, HEALTH);
    let go = |x: f32| Sap::new(ANN, Action::at(WALK, [x, 40.0]));
    let saps = [
        go(4.0).when(health, 50.0),
        learned(go(3.0).only_if(health.at_most(60.0))),
        go(2.0).when(health, 0.0).guard(0.4),
        go(1.0).only_if(health.at_most(20.0)),
        go(0.0).only_if(health.at_most(30.0)),
    ];
    let mut fight = Fight::new(&strategy(saps));
    for (health, sap, reason) in [
        (10.0, 3, Reason::Order),
        (25.0, 4, Reason::Order),
        (35.0, 2, Reason::Guard),
        (50.0, 1, Reason::Order),
        (70.0, 0, Reason::Nearest),
    ] {
        fight.set(ANN, HEALTH, health).step();
        let fired = fight.pilot.explain(&fight.frame, ANN).unwrap().fired.unwrap();
        assert_eq!((fired.sap, fired.reason), (sap, reason), "at {health}");
    }
}

#[test]
fn fleeing_slides_along_walls_and_out_of_corners() {
    for (ann, boss) in [([-50.0, 0.0], [-48.0, 0.0]), ([-50.0, -50.0], [-48.0, -50.0]), ([50.0, 50.0], [48.0, 48.0])] {
        let mut fight = Fight::new(&strategy([Sap::new(ANN, FLEE)]));
        assert!(fight.put(ANN, ann).put(BOSS, boss).play(10).gap(ANN, BOSS) >= 8.0, "from {ann:?}");
    }
    let mut fight = Fight::new(&strategy([Sap::new(ANN, FLEE)]));
    fight.put(ANN, [50.0, 50.0]).put(BOSS, [20.0, 20.0]).play(5).assert_at(ANN, [50.0, 50.0]);
}

#[test]
fn fleeing_from_an_enemy_on_a_ledge_follows_the_ground() -> Result<()> {
    let mut schema = Schema::builder();
    let place = schema.feature("place", FeatureKind::Position3([-50.0; 3], [50.0; 3]));
    let walk = schema.action("walk", Targeting::Move { stride: 2.0 });
    let class = schema.class("soldier", &[place], &[walk]);
    schema.up_axis(1);
    let mut roster = Roster::builder(&schema.build()?);
    let hero = roster.member("hero", class);
    let sniper = roster.enemy("sniper", class);
    let roster = roster.build()?;
    let mut hints = Strategy::new(&roster);
    hints.push(Sap::new(hero, FLEE))?;
    for (ledge, refuge) in [([0.0, 9.0, 1.0], [0.0, 0.0, -2.0]), ([0.0, 9.0, 0.0], [-2.0, 0.0, 0.0])] {
        let mut frame = Frame::new(&roster);
        frame.agent(hero, Status::Ready).set(place, [0.0; 3]);
        frame.agent(sniper, Status::Ready).set(place, ledge);
        assert_eq!(Pilot::new(&hints).decide(&frame)?[0].map(|order| order.point), Some(refuge));
    }
    schema.up_axis(3);
    assert_eq!(schema.build().unwrap_err().to_string(), "a position has no axis 3 to point up");
    Ok(())
}

#[test]
fn with_commitment_two_hints_turn_round_a_tenth_as_often() {
    let reversals = |keep: Option<Keep>| {
        let gap = Measure::distance_to(Subject::NEAREST_ENEMY);
        let approach = Action::new(WALK, Aim::Toward(Subject::NEAREST_ENEMY));
        let mut saps = [Sap::new(ANN, approach).when(gap, 10.0), Sap::new(ANN, FLEE).when(gap, 2.0)];
        saps.iter_mut().for_each(|sap| sap.manner.keep = keep);
        let mut fight = Fight::new(&strategy(saps));
        fight.put(ANN, [6.5, 0.0]).put(BOSS, [0.0, 0.0]);
        let path: Vec<f32> = (0..200).map(|_| fight.play(1).place(ANN)[0]).collect();
        path.windows(3).filter(|at| (at[1] - at[0]) * (at[2] - at[1]) < 0.0).count()
    };
    assert_eq!([reversals(None), reversals(Some(Keep::For(2.0)))], [198, 9]);
}

#[test]
fn an_earlier_hint_interrupts_a_commitment_which_then_goes_on() {
    let mut fight = Fight::of(&[
        r#""if": { "me": { "poisoned": true } }, "do": "heal", "on": "me""#,
        r#""if": { "world": { "seconds": 0 } }, "do": "brace", "for": 1"#,
    ]);
    assert_eq!([false, true, false].map(|is| fight.set(ANN, POISONED, is).ann()), ["brace", "heal on ann", "brace"]);
    assert_eq!(fight.pilot.explain(&fight.frame, ANN).unwrap().fired.unwrap().reason, Reason::Commitment);
    assert_eq!(fight.status(ANN, Status::Dead).play(1).status(ANN, Status::Ready).ann(), "wait");
}

#[test]
fn walking_into_range_prefers_a_target_that_is_not_blocked() {
    let mut fight = Fight::of(&[r#""do": "shoot", "on": "nearest enemy", "approach": true"#]);
    assert_eq!(fight.put(BOSS, [5.0, 0.0]).block(ANN, BOSS).ann(), "walk to (1, 0), going by boss");
    assert_eq!(fight.put(IMP, [1.0, 20.0]).ann(), "walk to (1, 1), going by imp");
}

#[test]
fn an_explanation_says_why_each_hint_was_passed_over() {
    let mut fight = Fight::of(&[
        r#""if": { "me": { "health": { "at_most": 30 } } }, "do": "heal", "on": "me""#,
        r#""do": "revive", "on": "nearest fallen-ally""#,
        r#""do": "shoot", "on": "boss""#,
        r#""do": "cast""#,
        r#""do": "brace", "only": 1"#,
    ]);
    fight.put(BOB, [1.0, 0.0]).put(BOSS, [40.0, 0.0]).forbid(ANN, CAST).forbid(BOB, CAST).step();
    let decision = fight.pilot.explain(&fight.frame, BOB).unwrap();
    let expected = [
        "it fires only if my health is 30 or less, and my health is 100",
        "nobody in sight fits its aim and its tests",
        "what it aims at is out of range or blocked",
        "the game does not allow 'cast' now",
        "enough others are doing it",
    ];
    assert_eq!(Vec::from_iter(decision.passed_over.iter().map(|hint| &hint.why)), expected);
    assert_eq!(fight.pilot.explain(&fight.frame, ANN).unwrap().fired.unwrap().sap, 4);
}

#[test]
fn a_hint_reads_back_as_one_sentence() {
    for (hint, sentence) in [
        (
            r#""if": { "me": { "health": { "at_most": 30.5 } }, "boss": { "sword": { "not": "white" } } },
                "do": "walk", "away": "boss", "for": 3"#,
            "walk away from boss if my health is 30.5 or less and boss's sword is not white, keeping at it for 3 s",
        ),
        (
            r#""do": "taunt", "on": "nearest enemy", "if": { "target of it": { "same as cat": true } }, "only": 1"#,
            "taunt on the nearest enemy if its target is cat, only 1 of us at a time",
        ),
        (
            r#""do": "walk", "to": { "out_of": "any neutral of class fire", "distance": 3 }"#,
            "walk to a place over 3 from every neutral (fire) whenever I can",
        ),
        (
            r#""if": { "any enemy within 6 from boss": { "count": { "at_least": 3 } } }, "do": "bomb", "on": "boss",
                "approach": true"#,
            "bomb on boss if the number of enemies within 6 of boss is 3 or more, walking into range",
        ),
        (
            r#""if": { "nearest teammate from ball": { "same as me": true } }, "do": "walk", "toward": "ball""#,
            "walk toward ball if I am the team member nearest to ball",
        ),
        (
            r#""if": { "boss": { "count": 0 }, "any enemy within 6": { "count": 0 } }, "do": "brace""#,
            "brace if boss is not alive and in sight and there are no enemies within 6",
        ),
        (
            r#""do": "walk", "to": { "from": "pillar", "toward": "boss", "distance": -2 }, "in_order": true"#,
            "walk to a place 2 behind pillar as seen from boss whenever I can",
        ),
    ] {
        assert_eq!(roster().describe_sap(&hints(&[hint]).saps()[0]), sentence);
    }
}
