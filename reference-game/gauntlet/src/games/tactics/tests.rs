use super::map::{self, Cell, Cells, Cover};
use super::rules::*;

#[test]
fn a_crate_covers_one_side_and_a_wall_blocks_sight() {
    let behind_crate = Cell::new(3, 3);
    assert_eq!(Kind::Soldier.hit_chance(Cell::new(7, 3), behind_crate), 95 - 35);
    assert_eq!(Kind::Soldier.hit_chance(Cell::new(3, 1), behind_crate), 95);
    let behind_wall = Cell::new(4, 5);
    assert_eq!(Kind::Soldier.hit_chance(Cell::new(8, 5), behind_wall), 0);
    assert_eq!(map::line(Cell::new(7, 2), behind_wall).cover, Cover::Full);
    assert_eq!(Kind::Soldier.hit_chance(Cell::new(7, 2), behind_wall), 95 - 50);
}

#[test]
fn sight_is_mutual() {
    let cells = || (0..map::WIDTH).flat_map(|x| (0..map::HEIGHT).map(move |y| Cell::new(x, y)));
    assert!(cells().all(|a| cells().all(|b| map::line(a, b).in_sight == map::line(b, a).in_sight)));
}

#[test]
fn a_unit_in_a_gap_blocks_the_path() {
    let gap = Cell::new(0, 2);
    let beyond = Cell::new(0, 3);
    assert!(map::reach(Cell::new(0, 1), 4, Cells::default()).contains(beyond));
    assert!(!map::reach(Cell::new(0, 1), 4, [gap].into_iter().collect()).contains(beyond));
}

#[test]
fn a_turn_is_two_moves_or_ends_with_anything_else() {
    let mut fight = Fight::new(1);
    fight.step(Some(Order::Move(Cell::new(5, 1))));
    assert_eq!((fight.active, fight.units[0].cell), (0, Cell::new(4, 1)));
    fight.step(Some(Order::Move(Cell::new(5, 1))));
    assert_eq!(fight.active, 1);
    fight.step(Some(Order::Attack(ALIENS.start)));
    assert_eq!((fight.active, fight.last_action), (2, None));
}

#[test]
fn overwatch_hits_a_mover_in_the_open_at_seven_tenths_of_the_chance() {
    let is_hit = |&seed: &u64| {
        let mut fight = Fight::new(seed);
        fight.units[ALIENS.start].cell = Cell::new(5, 1);
        fight.units[ALIENS.start].is_watching = true;
        fight.step(Some(Order::Move(Cell::new(2, 1))));
        fight.units[0].health < Kind::Soldier.spec().health
    };
    let expected = 7 * Kind::Trooper.spec().aim as usize;
    assert!((0..1000).filter(is_hit).count().abs_diff(expected) < 50);
}
