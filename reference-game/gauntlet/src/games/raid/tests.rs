use super::brains::Brain;
use super::rules::*;
use crate::kit::{Family, Vec2};

/// Gives one order, and waits until its cast has landed.
fn cast(fight: &mut Fight, unit: usize, ability: Ability, target: usize) {
    let mut orders = [None; UNITS];
    orders[unit] = Some(Order::Use(ability, target));
    fight.step(&orders);
    while fight.units[unit].cast.is_some() {
        fight.step(&[None; UNITS]);
    }
}

#[test]
fn a_fire_burns_its_victim_from_the_next_step_and_nobody_far_off() {
    let mut fight = Fight::new(1);
    cast(&mut fight, BOSS, Ability::Firefall, HEALER);
    assert_eq!(fight.units[HEALER].health, 100.0);
    fight.step(&[None; UNITS]);
    assert_eq!(fight.units[HEALER].health, 85.0);
    assert_eq!(fight.units[TANK].health, 200.0);
}

#[test]
fn the_doomed_can_be_revived_but_not_healed_and_not_twice_in_a_row() {
    let mut fight = Fight::new(1);
    let archer = ARCHERS.start;
    cast(&mut fight, BOSS, Ability::Doom, archer);
    cast(&mut fight, HEALER, Ability::Heal, archer);
    assert!(!fight.units[archer].is_alive());
    cast(&mut fight, HEALER, Ability::Revive, archer);
    assert_eq!(fight.units[archer].health.round(), 60.0);
    cast(&mut fight, BOSS, Ability::Doom, archer);
    cast(&mut fight, HEALER, Ability::Revive, archer);
    assert!(!fight.units[archer].is_alive());
}

#[test]
fn bracing_takes_three_quarters_off_a_crush() {
    let loss = |braces: bool| {
        let mut fight = Fight::new(1);
        fight.units[TANK].place = fight.units[BOSS].place + Vec2::new(2.0, 0.0);
        if braces {
            cast(&mut fight, TANK, Ability::Brace, TANK);
        }
        cast(&mut fight, BOSS, Ability::Crush, TANK);
        200.0 - fight.units[TANK].health
    };
    assert!(loss(false) > 100.0);
    assert!((loss(true) / loss(false) - 0.25).abs() < 1e-4);
}

#[test]
fn a_barred_imp_is_never_summoned() {
    let mut fight = Fight::new(1);
    fight.units[IMPS.start].is_barred = true;
    cast(&mut fight, BOSS, Ability::Summon, BOSS);
    assert!(fight.living(IMPS).eq(IMPS.skip(1)));
}

#[test]
fn every_boss_opens_its_second_phase_by_dooming_an_archer() {
    for number in 0..20 {
        let mut fight = Fight::new(number);
        fight.units[BOSS].health = 0.55 * Role::Boss.full_health();
        let mut orders = [None; UNITS];
        Brain::new(Family::Tuning.brain(number), number).think(&fight, &mut orders);
        assert!(matches!(orders[BOSS], Some(Order::Use(Ability::Doom, victim)) if ARCHERS.contains(&victim)));
    }
}
