//! Forty instructions that players give, of which 36 are one hint each and are played here. The rest:
//!
//! - 12, "Interrupt in turn: first you, then her, then him", needs a hint for each of them.
//! - 24, "Go to where you last saw him", needs the host to offer that place as a spot.
//! - 32, "Pass to where he will be in a second", needs that too.
//! - 40, "Heal me if I am poisoned or below 30", is two hints.

use huddle::*;

use crate::game::*;

// Raid guides.

#[test]
fn i01_when_the_sword_is_white_hide_behind_the_pillar() {
    let mut fight = Fight::of(&[r#""if": { "boss": { "sword": "white" } },
        "do": "walk", "to": { "from": "pillar", "toward": "boss", "distance": -2 }"#]);
    assert_eq!(fight.put(BOSS, [10.0, 5.0]).put(PILLAR, [0.0, 5.0]).ann(), "wait");
    fight.set(BOSS, SWORD, WHITE).play(10).assert_at(ANN, [-2.0, 5.0]);
}

#[test]
fn i02_heal_yourself_at_30_health_or_less() {
    let mut fight = Fight::of(&[r#""if": { "me": { "health": { "at_most": 30 } } }, "do": "heal", "on": "me""#]);
    assert_eq!(
        [30.5, 30.0, 1.0].map(|health| fight.set(ANN, HEALTH, health).ann()),
        ["wait", "heal on ann", "heal on ann"]
    );
}

#[test]
fn i03_get_out_of_the_fire() {
    let mut fight = Fight::of(&[r#""do": "walk", "to": { "out_of": "any neutral of class fire", "distance": 3 }"#]);
    // Straight away from either fire leads into the other.
    fight.put(FIRE, [1.0, 0.0]).put(BLAZE, [-2.0, 0.0]).play(3);
    assert!(fight.gap(ANN, FIRE) > 3.0 && fight.gap(ANN, BLAZE) > 3.0);
    assert_eq!(fight.ann(), "wait");
}

#[test]
fn i04_brace_4_seconds_after_the_boss_begins_to_cast() {
    let mut fight =
        Fight::of(&[r#""if": { "boss": { "seconds since cast": { "at_least": 4, "at_most": 4.2 } } }, "do": "brace""#]);
    assert_eq!(fight.put(BOSS, [5.0, 0.0]).acts_at(50), [0; 0]);
    assert_eq!(fight.began(BOSS, Order::new(CAST)).acts_at(60), [40, 41, 42]);
}

#[test]
fn i05_kill_the_imps_before_the_boss() {
    let first = r#""do": "shoot", "on": "nearest enemy of class imp", "in_order": true"#;
    let mut fight = Fight::of(&[r#""do": "shoot", "on": "boss""#, first]);
    assert_eq!(fight.put(BOSS, [2.0, 0.0]).put(IMP, [8.0, 0.0]).ann(), "shoot on imp");
    assert_eq!(fight.status(IMP, Status::Dead).ann(), "shoot on boss");
}

#[test]
fn i06_revive_the_fallen_walking_to_them_if_need_be() {
    let mut fight = Fight::of(&[r#""do": "revive", "on": "nearest fallen-ally", "approach": true"#]);
    assert_eq!(fight.put(BOB, [5.0, 0.0]).ann(), "wait");
    assert_eq!(fight.status(BOB, Status::Dead).play(3).ann(), "revive on bob");
    fight.assert_at(ANN, [3.0, 0.0]);
}

#[test]
fn i07_only_one_of_you_interrupts_the_cast() {
    let mut fight = Fight::of(&[
        r#""if": { "boss": { "seconds since cast": { "at_most": 1 } } }, "do": "shoot", "on": "boss", "only": 1"#,
    ]);
    fight.put(BOB, [1.0, 0.0]).put(CAT, [2.0, 0.0]).put(BOSS, [5.0, 0.0]).began(BOSS, Order::new(CAST));
    assert_eq!(fight.step(), ["shoot on boss", "wait", "wait"]);
    assert_eq!(fight.forbid(ANN, SHOOT).step(), ["wait", "shoot on boss", "wait"]);
    assert_eq!(fight.forbid(ANN, None).step(), ["wait", "shoot on boss", "wait"]);
    assert_eq!(fight.status(BOB, Status::Dead).step(), ["shoot on boss", "wait", "wait"]);
}

#[test]
fn i08_taunt_whoever_is_attacking_the_healer() {
    let mut fight =
        Fight::of(&[r#""do": "taunt", "on": "nearest enemy", "if": { "target of it": { "same as cat": true } }"#]);
    fight.put(CAT, [0.0, 9.0]).put(BOSS, [2.0, 0.0]).put(IMP, [9.0, 9.0]);
    assert_eq!(fight.began(BOSS, Order::new(SHOOT).on(ANN)).ann(), "wait");
    assert_eq!(fight.began(IMP, Order::new(SHOOT).on(CAT)).ann(), "taunt on imp");
}

#[test]
fn i09_hold_your_fire_for_the_first_10_seconds() {
    let hold = r#""if": { "world": { "seconds": { "at_most": 10 } } }, "do": null"#;
    let mut fight = Fight::of(&[hold, r#""do": "shoot", "on": "boss""#]);
    assert_eq!(fight.put(BOSS, [5.0, 0.0]).acts_at(103), [101, 102]);
}

#[test]
fn i10_stay_5_metres_from_each_other() {
    let mut fight = Fight::of(&[r#""do": "walk", "to": { "out_of": "any ally", "distance": 5 }"#]);
    fight.put(BOB, [1.0, 0.0]).put(CAT, [0.0, 1.0]).play(15);
    assert!([(ANN, BOB), (ANN, CAT), (BOB, CAT)].iter().all(|&(one, other)| fight.gap(one, other) > 5.0));
    assert_eq!(fight.step(), ["wait"; 3]);
}

#[test]
fn i11_stack_on_the_tank_while_the_boss_is_between_20_and_50() {
    let mut fight = Fight::of(&[r#""if": { "boss": { "health": { "at_least": 20, "at_most": 50 } } },
        "do": "walk", "to": { "from": "bob", "distance": 1 }"#]);
    fight.put(BOB, [6.0, 0.0]).status(BOB, Status::Busy).put(BOSS, [9.0, 0.0]);
    assert_eq!([51.0, 19.0].map(|health| fight.set(BOSS, HEALTH, health).ann()), ["wait"; 2]);
    fight.set(BOSS, HEALTH, 35.0).play(9).assert_at(ANN, [5.0, 0.0]);
}

// Squad shooters.

#[test]
fn i13_take_cover_from_the_nearest_enemy() {
    let mut fight = Fight::of(&[r#""do": "walk",
        "to": { "from": "nearest neutral of class pillar", "toward": "nearest enemy", "distance": -1.5 }"#]);
    fight.put(PILLAR, [4.0, 0.0]).put(IMP, [4.0, 20.0]).play(9).assert_at(ANN, [4.0, -1.5]);
    fight.put(ELF, [-5.0, 0.0]).play(9).assert_at(ANN, [5.5, 0.0]);
}

#[test]
fn i14_shoot_the_nearest_enemy_that_you_can_hit() {
    let mut fight = Fight::of(&[r#""do": "shoot", "on": "nearest enemy""#]);
    assert_eq!(fight.put(BOSS, [3.0, 0.0]).put(IMP, [0.0, 5.0]).ann(), "shoot on boss");
    assert_eq!(fight.block(ANN, BOSS).ann(), "shoot on imp");
}

#[test]
fn i15_shoot_whom_the_leader_shoots() {
    let mut fight = Fight::of(&[r#""do": "shoot", "on": "target of cat""#]);
    assert_eq!(fight.put(CAT, [1.0, 0.0]).put(BOSS, [3.0, 0.0]).put(IMP, [9.0, 0.0]).ann(), "wait");
    assert_eq!(fight.began(CAT, Order::new(SHOOT).on(IMP)).ann(), "shoot on imp");
}

#[test]
fn i16_spread_your_fire() {
    let mut fight = Fight::of(&[r#""do": "shoot", "on": "nearest enemy", "share": 1"#]);
    fight.put(BOB, [0.0, 1.0]).put(CAT, [0.0, 2.0]).put(BOSS, [3.0, 0.0]).put(IMP, [6.0, 0.0]).put(ELF, [9.0, 0.0]);
    assert_eq!(fight.play(2).step(), ["shoot on boss", "shoot on imp", "shoot on elf"]);
    assert_eq!(fight.status(ELF, Status::Dead).step(), ["shoot on boss", "shoot on imp", "shoot on boss"]);
}

#[test]
fn i17_bomb_the_middle_of_them_when_three_are_within_6_metres() {
    let mut fight = Fight::of(&[r#""if": { "any enemy within 6": { "count": { "at_least": 3 } } },
        "do": "bomb", "at": { "middle_of": "any enemy within 6" }"#]);
    assert_eq!(fight.put(BOSS, [3.0, 0.0]).put(IMP, [4.0, 3.0]).put(ELF, [7.0, 0.0]).ann(), "wait");
    assert_eq!(fight.put(ELF, [5.0, 0.0]).ann(), "bomb at (4, 1)");
}

#[test]
fn i18_keep_8_metres_from_the_nearest_enemy() {
    let mut fight = Fight::of(&[r#""do": "walk", "to": { "from": "nearest enemy", "distance": 8 }"#]);
    fight.put(BOSS, [2.0, 0.0]).play(9).assert_at(ANN, [-6.0, 0.0]);
    assert_eq!(fight.ann(), "wait");
    fight.put(BOSS, [10.0, 0.0]).play(9).assert_at(ANN, [2.0, 0.0]);
}

#[test]
fn i19_when_hurt_fall_back_until_you_are_healed() {
    let mut fight = Fight::of(&[r#""if": { "me": { "health": { "at_most": 30 } } }, "do": "walk", "away": "boss",
        "until": { "me": { "health": { "at_least": 80 } } }"#]);
    fight.put(BOSS, [2.0, 0.0]);
    let flees = [50.0, 30.0, 50.0, 79.0, 80.0, 50.0].map(|health| fight.set(ANN, HEALTH, health).ann() != "wait");
    assert_eq!(flees, [false, true, true, true, false, false]);
}

#[test]
fn i20_pick_up_the_nearest_medkit() {
    let mut fight = Fight::of(&[r#""do": "take", "on": "nearest neutral of class medkit", "approach": true"#]);
    assert_eq!(fight.put(PILLAR, [1.0, 0.0]).put(MEDKIT, [0.0, 5.0]).play(4).ann(), "take on medkit");
}

#[test]
fn i21_take_the_highest_ground_within_15_metres_one_to_a_spot() {
    let mut fight =
        Fight::of(&[r#""do": "walk", "toward": "highest height neutral of class spot within 15", "share": 1"#]);
    fight
        .put(BOB, [1.0, 0.0])
        .put(HILL, [0.0, 6.0])
        .set(HILL, HEIGHT, 5.0)
        .put(MOUND, [4.0, 0.0])
        .set(MOUND, HEIGHT, 2.0);
    for _ in 0..2 {
        fight.play(9).assert_at(ANN, [0.0, 6.0]);
        fight.assert_at(BOB, [4.0, 0.0]);
    }
    assert_eq!(fight.step(), ["wait"; 3]);
}

#[test]
fn i22_stay_on_your_target_until_it_is_down() {
    let mut fight = Fight::of(&[r#""do": "shoot", "on": "nearest enemy", "until": "done""#]);
    assert_eq!(fight.put(BOSS, [8.0, 0.0]).ann(), "shoot on boss");
    assert_eq!(fight.put(IMP, [2.0, 0.0]).ann(), "shoot on boss");
    assert_eq!(fight.forbid(ANN, SHOOT).ann(), "wait");
    assert_eq!(fight.forbid(ANN, None).ann(), "shoot on boss");
    assert_eq!(fight.status(BOSS, Status::Dead).ann(), "shoot on imp");
}

#[test]
fn i23_get_behind_the_boss() {
    let mut fight =
        Fight::of(&[r#""do": "walk", "to": { "from": "boss", "toward": "target of boss", "distance": -2 }"#]);
    fight.put(BOB, [5.0, 3.0]).status(BOB, Status::Busy).put(BOSS, [5.0, 0.0]).began(BOSS, Order::new(SHOOT).on(BOB));
    fight.play(9).assert_at(ANN, [5.0, -2.0]);
}

// Football.

#[test]
fn i25_whoever_is_nearest_the_ball_goes_for_it() {
    let mut fight = Fight::of(&[
        r#""if": { "nearest teammate from ball": { "same as me": true } }, "do": "walk", "toward": "ball""#,
    ]);
    fight.put(BOB, [6.0, 0.0]).put(BALL, [10.0, 0.0]).play(6).assert_at(BOB, [10.0, 0.0]);
    fight.assert_at(ANN, [0.0, 0.0]);
}

#[test]
fn i26_each_of_you_marks_a_different_man() {
    let mut fight =
        Fight::of(&[r#""do": "walk", "to": { "from": "nearest enemy", "toward": "goal", "distance": 1 }, "share": 1"#]);
    fight.put(BOB, [0.0, 1.0]).put(GOAL, [0.0, 0.0]).put(IMP, [4.0, 0.0]).put(ELF, [0.0, 9.0]).play(20);
    fight.assert_at(ANN, [3.0, 0.0]);
    fight.assert_at(BOB, [0.0, 8.0]);
}

#[test]
fn i27_stand_between_the_ball_and_our_goal() {
    let mut fight = Fight::of(&[r#""do": "walk", "to": { "from": "goal", "toward": "ball", "distance": 5 }"#]);
    fight.put(GOAL, [-10.0, 0.0]).put(BALL, [-4.0, 8.0]).play(12).assert_at(ANN, [-7.0, 4.0]);
}

#[test]
fn i28_pass_to_the_team_mate_who_is_most_in_the_clear() {
    let mut fight =
        Fight::of(&[r#""do": "pass", "on": "any ally", "most": { "nearest enemy from it": "distance from it" }"#]);
    fight.put(BOB, [5.0, 0.0]).put(CAT, [-20.0, 0.0]).put(IMP, [6.0, 0.0]).put(ELF, [-20.0, 4.0]);
    assert_eq!(fight.ann(), "pass on cat");
    assert_eq!(fight.put(IMP, [10.0, 0.0]).ann(), "pass on bob");
}

#[test]
fn i29_shoot_when_you_are_within_16_metres_of_the_goal() {
    let mut fight =
        Fight::of(&[r#""if": { "me": { "distance to [40, 0]": { "at_most": 16 } } }, "do": "bomb", "at": [40, 0]"#]);
    assert_eq!([23.0, 24.0].map(|x| fight.put(ANN, [x, 0.0]).ann()), ["wait", "bomb at (40, 0)"]);
}

#[test]
fn i30_run_to_the_far_post_and_keep_going_until_you_are_there() {
    let run = r#""if": { "world": { "seconds": 0 } }, "do": "walk", "to": [12, 0], "until": "done""#;
    let mut fight = Fight::of(&[run, r#""do": "brace""#]);
    assert_eq!(fight.play(12).ann(), "brace");
    fight.assert_at(ANN, [12.0, 0.0]);
}

#[test]
fn i31_stay_5_metres_to_the_left_of_the_captain() {
    let mut fight = Fight::of(&[r#""do": "walk", "to": { "from": "cat", "offset": [-5, 0] }"#]);
    fight.put(CAT, [2.0, 4.0]).status(CAT, Status::Busy).play(6).assert_at(ANN, [-3.0, 4.0]);
}

// Gambits.

#[test]
fn i33_heal_the_weakest_ally_below_half_health() {
    let mut fight = Fight::of(&[r#""do": "heal", "on": "lowest health ally with health at most 50""#]);
    assert_eq!(fight.put(BOB, [2.0, 0.0]).put(CAT, [4.0, 0.0]).set(BOB, HEALTH, 60.0).ann(), "wait");
    assert_eq!(fight.set(BOB, HEALTH, 50.0).set(CAT, HEALTH, 20.0).ann(), "heal on cat");
    assert_eq!(fight.put(CAT, [30.0, 0.0]).ann(), "heal on bob");
}

#[test]
fn i34_cure_a_poisoned_ally() {
    let mut fight = Fight::of(&[r#""do": "heal", "on": "nearest teammate with poisoned is true""#]);
    assert_eq!(fight.put(BOB, [2.0, 0.0]).put(CAT, [4.0, 0.0]).ann(), "wait");
    assert_eq!(fight.set(CAT, POISONED, true).ann(), "heal on cat");
}

#[test]
fn i35_attack_any_foe_that_is_not_flying() {
    let mut fight = Fight::of(&[r#""do": "shoot", "on": "any enemy", "if": { "it": { "flying": { "not": true } } }"#]);
    assert_eq!(fight.put(BOSS, [2.0, 0.0]).set(BOSS, FLYING, true).ann(), "wait");
    assert_eq!(fight.put(IMP, [4.0, 0.0]).ann(), "shoot on imp");
}

#[test]
fn i36_attack_the_foe_with_the_most_health() {
    let mut fight = Fight::of(&[r#""do": "shoot", "on": "highest health enemy""#]);
    fight.put(BOSS, [2.0, 0.0]).set(BOSS, HEALTH, 40.0).put(IMP, [4.0, 0.0]).set(IMP, HEALTH, 60.0);
    assert_eq!(fight.put(ELF, [40.0, 0.0]).ann(), "shoot on imp");
}

#[test]
fn i37_renew_the_shield_every_8_seconds() {
    let mut fight =
        Fight::of(&[r#""if": { "me": { "seconds since brace": { "not": { "at_most": 7.8 } } } }, "do": "brace""#]);
    assert_eq!(fight.acts_at(200), [0, 80, 160]);
}

#[test]
fn i38_when_no_foe_is_in_sight_go_back_to_the_leader() {
    let mut fight = Fight::of(&[r#""if": { "any enemy": { "count": 0 } }, "do": "walk", "toward": "cat""#]);
    assert_eq!(fight.put(CAT, [0.0, 4.0]).put(BOSS, [40.0, 0.0]).ann(), "wait");
    fight.status(BOSS, Status::Unseen).play(4).assert_at(ANN, [0.0, 4.0]);
}

#[test]
fn i39_when_two_of_us_have_fallen_run_for_3_seconds() {
    let mut fight = Fight::of(&[r#""if": { "any fallen-ally": { "count": { "at_least": 2 } } },
        "do": "walk", "away": "nearest enemy", "for": 3"#]);
    fight.put(BOSS, [1.0, 0.0]).status(BOB, Status::Dead);
    assert_eq!(fight.ann(), "wait");
    fight.status(CAT, Status::Dead).play(1).status(CAT, Status::Busy).play(40).assert_at(ANN, [-30.0, 0.0]);
}
