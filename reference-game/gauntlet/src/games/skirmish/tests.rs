use huddle::Controller;

use super::brains::Brain;
use super::rules::{Activity, Battle, Command, Kind};
use super::{Reporting, Skirmish};
use crate::kit::{Family, Vec2};
use crate::{AnyGame, Party};

const ARMY: usize = 12;
const FOOTMAN: usize = 0;
const ARCHERS: [usize; 2] = [4, 5];
const RAIDER: usize = 12;

fn step(battle: &mut Battle, given: &[(usize, Command)]) {
    let mut commands = [None; 2 * ARMY];
    for &(slot, command) in given {
        commands[slot] = Some(command);
    }
    battle.step(&commands);
}

#[test]
fn one_attack_order_chases_and_strikes_until_its_target_is_dead() {
    let mut battle = Battle::new(ARMY, 1);
    step(&mut battle, &[(FOOTMAN, Command::Attack(RAIDER))]);
    assert!(matches!(battle.units[FOOTMAN].activity, Activity::Chasing { .. }));
    for _ in 0..120 {
        step(&mut battle, &[]);
    }
    assert!(!battle.units[RAIDER].is_alive());
    assert_eq!(battle.units[FOOTMAN].command, Command::Stop);
}

#[test]
fn an_attack_on_an_ally_or_on_nobody_is_refused() {
    let mut battle = Battle::new(ARMY, 1);
    step(&mut battle, &[(FOOTMAN, Command::Attack(ARCHERS[0])), (ARCHERS[0], Command::Attack(99))]);
    assert!(battle.party().iter().all(|unit| unit.accepted.is_none()));
}

#[test]
fn arrows_take_time_to_land_and_two_are_spent_where_one_would_kill() {
    let mut battle = Battle::new(ARMY, 1);
    battle.units[RAIDER].position = battle.units[ARCHERS[0]].position + Vec2::new(7.0, 0.0);
    battle.units[RAIDER].health = 1.0;
    step(&mut battle, &ARCHERS.map(|archer| (archer, Command::Attack(RAIDER))));
    assert!(battle.units[RAIDER].is_alive());
    assert!(battle.units[RAIDER].incoming > 1.5 * Kind::Archer.stats().damage);
    for _ in 0..4 {
        step(&mut battle, &[]);
    }
    assert!(!battle.units[RAIDER].is_alive());
    assert!(ARCHERS.iter().all(|&archer| battle.units[archer].reloading > 0));
}

#[test]
fn every_brain_pulls_some_of_its_wounded_out_of_a_fight() {
    for number in 0..20 {
        let mut battle = Battle::new(ARMY, number);
        let mut brain = Brain::new(Family::Tuning.brain(number), number, ARMY);
        // Off to one side, and near enough to be fought at once. No footman is near enough to be kited.
        for unit in &mut battle.units[ARMY..] {
            unit.position.x = 8.0;
            unit.health = 5.0;
        }
        let mut has_retreated = false;
        for _ in 0..10 {
            let mut commands = [None; 2 * ARMY];
            brain.think(&battle, &mut commands);
            has_retreated |= commands.iter().any(|command| matches!(command, Some(Command::Move(_))));
            battle.steps += 1;
        }
        assert!(has_retreated, "brain {number}");
    }
}

#[test]
fn the_battle_is_the_same_however_it_is_reported_at_any_size() {
    for army in [10, 12, 100] {
        let [orders, moves] = [Reporting::Orders, Reporting::Moves].map(|reporting| {
            let game = Skirmish::new(army, reporting);
            let roster = game.roster(Controller::Model).unwrap();
            game.record(&roster, Party::Script, Family::Tuning.brain(0), 0).unwrap().0.checksum
        });
        assert_eq!(orders, moves);
    }
}
