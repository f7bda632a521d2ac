use super::rules::*;

fn give(fight: &mut Fight, unit: usize, order: Order) {
    let mut orders = [None; UNITS];
    orders[unit] = Some(order);
    fight.step(&orders);
}

fn wait(fight: &mut Fight, steps: u32) {
    (0..steps).for_each(|_| fight.step(&[None; UNITS]));
}

/// A fight in which the first ambush has sprung, and nobody has an order.
fn ambushed() -> Fight {
    let mut fight = Fight::new(1);
    wait(&mut fight, 14);
    assert!(fight.enemies().eq(WAVES[0].iter().copied()));
    fight
}

#[test]
fn the_merchant_halts_for_an_ambush_and_a_pause_follows_it() {
    let mut fight = ambushed();
    let halted_at = fight.progress;
    wait(&mut fight, 5);
    assert_eq!(fight.progress, halted_at);
    for &enemy in WAVES[0] {
        fight.units[enemy].state = State::Dead;
    }
    wait(&mut fight, 5);
    assert!(fight.progress > halted_at);
    assert_eq!((fight.enemies().count(), fight.outcome()), (0, None));
}

#[test]
fn the_wolf_vanishes_after_twenty_steps() {
    let mut fight = Fight::new(1);
    give(&mut fight, DRUID, Order::Summon);
    wait(&mut fight, 18);
    assert!(fight.is_alive(WOLF));
    wait(&mut fight, 1);
    assert_eq!(fight.units[WOLF].state, State::Away);
}

#[test]
fn the_sellsword_can_strike_the_merchant_only_after_the_whistle() {
    let mut fight = ambushed();
    give(&mut fight, SELLSWORD, Order::Attack(MERCHANT));
    wait(&mut fight, 6);
    assert_eq!(fight.health_share(MERCHANT), 1.0);
    give(&mut fight, BANDITS.start, Order::Whistle);
    give(&mut fight, SELLSWORD, Order::Attack(MERCHANT));
    wait(&mut fight, 6);
    assert!(fight.health_share(MERCHANT) < 1.0);
}

#[test]
fn arrows_reach_the_ledge_and_swords_do_not() {
    let mut fight = ambushed();
    give(&mut fight, KNIGHT, Order::Attack(ARCHER));
    wait(&mut fight, 30);
    assert_eq!(fight.health_share(ARCHER), 1.0);
    give(&mut fight, RANGER, Order::Attack(ARCHER));
    wait(&mut fight, 30);
    assert!(!fight.is_alive(ARCHER));
}
