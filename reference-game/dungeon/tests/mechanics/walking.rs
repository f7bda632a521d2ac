use crate::{exact, id, only, perform};
use dungeon::Action::Move;
use dungeon::*;
use rand_xoshiro::Xoshiro128PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// Whether any of many points along the segment lies inside an obstacle grown by `margin`.
fn touches(arena: &Arena, from: Point, to: Point, margin: f32) -> bool {
    (0..=1000).any(|step| {
        let share = step as f32 / 1000.0;
        let (x, y) = (from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
        arena
            .obstacles()
            .iter()
            .any(|block| (x - block.centre.x).abs().max((y - block.centre.y).abs()) < block.half_width + margin)
    })
}

/// Often off the floor or inside an obstacle.
fn anywhere(dice: &mut Xoshiro128PlusPlus) -> Point {
    let mut coordinate = || (dice.next_u32() % 440) as f32 / 10.0 - 2.0;
    Point::new(coordinate(), coordinate())
}

fn crowded() -> Scenario {
    let pillars = [
        "[20, 25], width = 6",
        "[26.5, 26], width = 4",
        "[12, 25], width = 7",
        "[26, 8], width = 7",
        "[13, 7], width = 9",
    ]
    .map(|pillar| format!("{{ kind = \"pillar\", at = {pillar} }},\n"))
    .concat();
    exact(&Scenario::boss(), &[("[20, 24]", "[1, 1]"), ("obstacles = [", &format!("obstacles = [{pillars}"))])
}

#[test]
fn sight_agrees_with_sampling_the_line() {
    let (scenario, mut dice) = (crowded(), Xoshiro128PlusPlus::seed_from_u64(1));
    let arena = scenario.rules().arena();
    for _ in 0..2000 {
        let (from, to) = (anywhere(&mut dice), anywhere(&mut dice));
        if arena.in_sight(from, to) {
            assert!(!touches(arena, from, to, -0.001), "{from:?} to {to:?}");
        } else {
            assert!(touches(arena, from, to, 0.05), "{from:?} to {to:?}");
        }
    }
}

#[test]
fn a_stride_lasts_half_a_second_or_until_arrival() {
    let mut fight = Fight::new(&exact(&Scenario::minions(), &[]), 0);
    let order = Order::at(Move, Point::new(23.0, 10.0));
    assert_eq!(perform(&mut fight, "warrior", order), 5);
    assert!(fight.position(id("warrior")).is_within(1e-4, Point::new(22.25, 10.0)));
    assert_eq!(perform(&mut fight, "warrior", order), 2);
    assert_eq!(fight.position(id("warrior")), order.point);
}

#[test]
fn a_walk_round_the_pyramid_takes_the_shortest_way() {
    let mut fight = Fight::new(&exact(&Scenario::minions(), &[]), 0);
    let goal = Point::new(20.0, 32.0);
    while fight.position(id("warrior")) != goal && !fight.is_over() {
        perform(&mut fight, "warrior", Order::at(Move, goal));
    }
    // Two legs of hypot(3.05, 7.95) m and a side of 6.1 m, at 0.45 m a tick, are 51.4 ticks.
    assert_eq!(fight.tick(), 52);
}

#[test]
fn every_walk_arrives_at_its_speed_without_touching_an_obstacle() {
    let mut dice = Xoshiro128PlusPlus::seed_from_u64(2);
    for scenario in [Scenario::minions(), Scenario::boss(), crowded()] {
        let (arena, mut fight) = (scenario.rules().arena(), Fight::new(&scenario, 0));
        for walk in 0..600 {
            if walk % 6 == 0 {
                fight.reset(walk);
            }
            let (goal, deadline) = (anywhere(&mut dice), fight.tick() + 160);
            while fight.position(id("mage")) != arena.snap(goal) || fight.cast(id("mage")).is_some() {
                let before = fight.position(id("mage"));
                fight.step(&only("mage", Order::at(Move, goal)));
                let after = fight.position(id("mage"));
                let is_clear = |block: &Obstacle| {
                    (after.x - block.centre.x).abs().max((after.y - block.centre.y).abs()) > block.half_width + 0.49
                };
                assert!(before.is_within(0.451, after) && arena.obstacles().iter().all(is_clear));
                assert!(fight.tick() < deadline, "stuck at {after:?} on the way to {goal:?}");
            }
        }
    }
}

#[test]
fn a_chase_ends_as_soon_as_the_attack_reaches() {
    let (scenario, mut dice) = (crowded(), Xoshiro128PlusPlus::seed_from_u64(3));
    let (boss, mage) = (id("boss"), id("mage"));
    for _ in 0..300 {
        let mut fight = Fight::new(&scenario, 0);
        let mut orders = only("mage", Order::at(Move, anywhere(&mut dice)));
        orders[boss.index()] = Some(Order::on(Move, mage));
        // The mage moves first in a step, so this is what the boss sees at the end of its own move.
        while !(fight.position(boss).is_within(2.5, fight.position(mage)) && fight.in_sight(boss, mage)) {
            fight.step(&orders);
            assert!(fight.tick() < 200, "stuck at {:?}", fight.position(boss));
        }
        assert!(fight.is_legal(boss, Order::on(Action::Sword, mage)));
    }
}
