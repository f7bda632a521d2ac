use super::brains::Guards;
use super::map::{self, CORNERS, PLINTH, SOUTH_SHADOWS, VAN};
use super::rules::{LOOKOUT, Museum, Order, PEOPLE, SENTRY, STEPS_PER_SECOND, THIEF};
use crate::kit::{Dice, Family, Outcome, Stream, Vec2};

fn give(museum: &mut Museum, who: usize, order: Order) {
    let mut orders = [None; PEOPLE];
    orders[who] = Some(order);
    museum.advance(&orders);
}

#[test]
fn a_guard_sees_ahead_but_not_behind_through_walls_or_into_shadow() {
    let mut museum = Museum::new(0);
    museum.people[SENTRY].place = Vec2::new(20.0, 4.0);
    assert!(museum.guard_sees(SENTRY, Vec2::new(15.0, 3.0)));
    assert!(!museum.guard_sees(SENTRY, Vec2::new(23.0, 4.0)));
    assert!(!museum.guard_sees(SENTRY, Vec2::new(16.0, 7.5)));
    assert!(!museum.guard_sees(SENTRY, SOUTH_SHADOWS[2]));
    assert!(!museum.guard_sees(SENTRY, Vec2::new(11.0, 4.0)));
    museum.is_alarm_on = true;
    assert!(museum.guard_sees(SENTRY, Vec2::new(11.0, 4.0)));
}

#[test]
fn a_walk_to_any_place_arrives_and_crosses_no_wall() {
    let mut museum = Museum::new(0);
    let mut dice = Dice::new(0, Stream::Player);
    for _ in 0..300 {
        let goal = Vec2::new(dice.range(-2.0, 38.0), dice.range(-2.0, 22.0));
        for _ in 0..60 {
            let before = museum.people[LOOKOUT].place;
            give(&mut museum, LOOKOUT, Order::Walk(goal));
            assert!(map::is_clear(before, museum.people[LOOKOUT].place));
        }
        assert_eq!(museum.people[LOOKOUT].place, map::snap(goal));
    }
}

#[test]
fn the_alarm_locks_the_case_and_the_jewel_wins_in_the_van() {
    let mut museum = Museum::new(0);
    museum.people[THIEF].place = PLINTH;
    give(&mut museum, SENTRY, Order::RaiseAlarm);
    give(&mut museum, THIEF, Order::Take);
    assert!(!museum.is_jewel_taken);
    give(&mut museum, SENTRY, Order::AllClear);
    give(&mut museum, THIEF, Order::Take);
    assert_eq!(museum.outcome(), None);
    museum.people[THIEF].place = VAN;
    assert_eq!(museum.outcome(), Some(Outcome::Won));
}

#[test]
fn every_brain_raises_the_alarm_on_a_sighting_and_calls_it_off_later() {
    for number in 0..20 {
        let mut museum = Museum::new(number);
        let mut guards = Guards::new(Family::Tuning.brain(number), number);
        let mut alarm_steps = 0;
        for step in 0..30 * STEPS_PER_SECOND {
            // The thief shows herself right before the sentry, and is then gone.
            let sentry = museum.people[SENTRY];
            museum.people[THIEF].place = if step < 6 { sentry.place + sentry.facing * 2.0 } else { VAN };
            let mut orders = [None; PEOPLE];
            guards.think(&museum, &mut orders);
            museum.advance(&orders);
            alarm_steps += u32::from(museum.is_alarm_on);
        }
        assert!((7..=17).contains(&(alarm_steps / STEPS_PER_SECOND)), "brain {number}: {alarm_steps} steps");
    }
}

#[test]
fn the_crew_hears_through_a_wall_only_what_is_near() {
    let museum = Museum::new(0);
    assert!(museum.crew_senses(Vec2::new(9.5, 10.0)));
    assert!(!museum.crew_senses(CORNERS[0]));
}
