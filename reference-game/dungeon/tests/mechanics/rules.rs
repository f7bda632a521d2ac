use crate::{edited, exact, id, only, perform, wait};
use dungeon::Action::*;
use dungeon::players::{Clumsy, Competent};
use dungeon::*;

/// minion0 stands 4 m from the warrior, minion1 4 m further, and the other two are far off.
fn skirmish() -> Fight {
    Fight::new(&exact(&Scenario::minions(), &[("[7, 28]", "[20, 14]"), ("[11, 30]", "[24, 14]")]), 0)
}

/// The boss stands by the warrior, a pillar hides the priest, and a Fireball takes 30% of the boss.
fn duel() -> Fight {
    let edits =
        [("[20, 24]", "[21, 15]"), ("[20, 35]", "[20, 15]"), ("[8, 15]", "[20, 9]"), ("amount = 20", "amount = 270")];
    Fight::new(&exact(&Scenario::boss(), &edits), 0)
}

#[test]
fn a_cast_keeps_its_unit_busy_and_lands_at_the_end() {
    let (mut fight, fireball) = (skirmish(), Order::on(Fireball, id("minion0")));
    fight.step(&only("mage", fireball));
    assert_eq!(fight.target(id("mage")), Some(id("minion0")));
    for elapsed in 1..20 {
        let cast = fight.cast(id("mage")).unwrap();
        assert_eq!((cast.elapsed, cast.length, fight.health(id("minion0"))), (elapsed, 20, 450.0));
        fight.step(&only("mage", Order::at(Move, Point::new(0.0, 0.0))));
        assert_eq!(fight.began(id("mage")), None);
    }
    assert_eq!(fight.state(id("mage")), State::Ready);
    assert_eq!(
        fight.events(),
        [Event::Damage { source: id("mage"), target: id("minion0"), action: Fireball, amount: 20.0 }]
    );
}

#[test]
fn illegal_orders_are_refused() {
    let nobody = UnitId::new(MAX_UNITS - 1).unwrap();
    for (name, order) in [
        ("warrior", Order::on(Fireball, id("minion0"))),
        ("warrior", Order::on(Sword, id("minion0"))),
        ("warrior", Order::on(Taunt, id("mage"))),
        ("warrior", Order::on(Taunt, nobody)),
        ("warrior", Order::at(Taunt, Point::new(20.0, 14.0))),
        ("warrior", Order::on(Move, id("warrior"))),
        ("warrior", Order::at(Move, Point::new(f32::NAN, 0.0))),
        ("priest", Order::on(Heal, id("minion0"))),
        ("mage", Order::at(Rain, Point::new(0.0, 30.0))),
        ("minion0", Order::BUFF),
    ] {
        let mut fight = skirmish();
        fight.step(&only(name, order));
        assert_eq!((fight.began(id(name)), fight.state(id(name))), (None, State::Ready), "{order:?}");
    }
    let fight = skirmish();
    assert_eq!((fight.state(nobody), fight.usable(nobody).iter().count()), (State::Absent, 0));
    assert!(fight.usable(id("warrior")).iter().eq([Move, Taunt]));
    assert!(!duel().is_legal(id("priest"), Order::on(Heal, id("warrior"))), "the pillar is in the way");
}

#[test]
fn a_cooldown_runs_from_the_start_of_the_cast() {
    let (mut fight, taunt) = (skirmish(), Order::on(Taunt, id("minion0")));
    assert_eq!(perform(&mut fight, "warrior", taunt), 5);
    wait(&mut fight, 9);
    assert_eq!(fight.cooldown(id("warrior"), Taunt), 1);
    assert!(!fight.is_legal(id("warrior"), taunt));
    wait(&mut fight, 1);
    assert!(fight.is_legal(id("warrior"), taunt));
}

#[test]
fn the_warrior_takes_half_and_a_heal_stops_at_full_health() {
    let mut fight = skirmish();
    perform(&mut fight, "minion0", Order::on(Fireball, id("warrior")));
    assert_eq!(fight.health(id("warrior")), 292.0);
    perform(&mut fight, "priest", Order::on(Heal, id("warrior")));
    assert_eq!(fight.health(id("warrior")), 300.0);
}

#[test]
fn heal_over_time_pulses_each_second_and_does_not_stack() {
    let mut fight = skirmish();
    for _ in 0..12 {
        perform(&mut fight, "minion0", Order::on(Fireball, id("warrior")));
    }
    let (mut twice, order) = (fight.clone(), Order::on(HealOverTime, id("warrior")));
    perform(&mut fight, "priest", order);
    wait(&mut fight, 200);
    assert_eq!(fight.health(id("warrior")), 204.0 + 10.0 * 4.0);

    perform(&mut twice, "priest", order);
    wait(&mut twice, 45);
    perform(&mut twice, "priest", order);
    wait(&mut twice, 200);
    assert_eq!(twice.health(id("warrior")), 204.0 + 15.0 * 4.0);
}

#[test]
fn rain_falls_for_fifteen_seconds_on_every_foe_under_it() {
    let (mut fight, centre) = (skirmish(), Point::new(21.0, 13.0));
    fight.step(&only("mage", Order::at(Rain, centre)));
    assert!(fight.areas().eq([Area { caster: id("mage"), centre, radius: 7.0, ticks_left: 149 }]));
    wait(&mut fight, 148);
    assert_eq!((fight.state(id("mage")), fight.health(id("minion0"))), (State::Busy, 450.0 - 14.0 * 18.0));
    wait(&mut fight, 1);
    let health = ["warrior", "minion0", "minion1", "minion2"].map(|name| fight.health(id(name)));
    assert_eq!(health, [300.0, 180.0, 180.0, 450.0]);
    assert_eq!((fight.areas().count(), fight.cooldown(id("mage"), Rain)), (0, 150));
}

#[test]
fn a_buff_brings_a_white_sword_one_hit_and_then_the_blow_on_all_in_sight() {
    let (mut fight, sword) = (duel(), Order::on(Sword, id("warrior")));
    let is_white = |fight: &Fight| fight.colours(id("boss")).unwrap().sword == Colour::White;
    assert!(!fight.is_legal(id("boss"), Order::BUFF));
    perform(&mut fight, "mage", Order::on(Fireball, id("boss")));
    assert!(!is_white(&fight));
    perform(&mut fight, "boss", Order::BUFF);
    assert!(is_white(&fight));
    assert_eq!(perform(&mut fight, "boss", sword), 15);
    assert_eq!(fight.health(id("warrior")), 282.5);
    fight.step(&only("boss", sword));
    wait(&mut fight, 43);
    assert!(is_white(&fight) && fight.cast(id("boss")).unwrap().is_blow);
    wait(&mut fight, 1);
    assert_eq!(["warrior", "priest", "mage"].map(|name| fight.health(id(name))), [212.5, 100.0, 0.0]);
    assert!(!is_white(&fight) && !fight.is_legal(id("boss"), Order::BUFF));
    assert_eq!((fight.outcome(), fight.is_over()), (Some(Outcome::Fallen), false));
}

#[test]
fn a_boss_never_ordered_to_buff_never_shows_a_white_sword() {
    let mut fight = duel();
    perform(&mut fight, "mage", Order::on(Fireball, id("boss")));
    perform(&mut fight, "boss", Order::on(Sword, id("warrior")));
    assert_eq!(perform(&mut fight, "boss", Order::on(Sword, id("warrior"))), 15);
    let mut seen = Vec::new();
    while !fight.is_over() {
        fight.step(&[]);
        seen.push(fight.colours(id("boss")).unwrap());
    }
    let swords = Colour::ALL.map(|colour| seen.iter().any(|glow| glow.sword == colour));
    assert_eq!(swords, [true, true, false, false, false]);
    assert!(Colour::ALL.iter().all(|&colour| seen.iter().any(|glow| glow.body == colour)));
    assert_eq!((fight.tick(), fight.outcome()), (1200, Some(Outcome::OutOfTime)));
}

#[test]
fn the_real_boss_buffs_once_in_each_of_its_last_three_quarters() {
    let (mut game, mut quarters) = (RealGame::new(&Scenario::boss(), 3), Vec::new());
    while !game.fight().is_over() {
        game.step_with(&mut Competent::default());
        if game.fight().began(id("boss")).is_some_and(|order| order.action == Buff) {
            assert_eq!(game.fight().target(id("boss")), Some(id("warrior")));
            quarters.push((game.fight().health_share(id("boss")) * 4.0).ceil());
        }
    }
    assert_eq!(quarters, [3.0, 2.0, 1.0]);
}

#[test]
fn damage_varies_by_a_tenth_with_the_seed() {
    let scenario = edited(&Scenario::minions(), &[("[7, 28]", "[20, 14]")]);
    let (mut least, mut most) = (f32::MAX, 0.0_f32);
    for seed in 0..300 {
        let mut fight = Fight::new(&scenario, seed);
        perform(&mut fight, "mage", Order::on(Fireball, id("minion0")));
        let damage = 450.0 - fight.health(id("minion0"));
        (least, most) = (least.min(damage), most.max(damage));
    }
    assert!((18.0..18.2).contains(&least) && (21.8..=22.0).contains(&most), "{least} to {most}");
}

#[test]
fn a_reinforcement_arrives_on_time_and_must_die_unless_kept_out() {
    let scenario = edited(
        &Scenario::boss(),
        &[
            ("[20, 35] },", "[20, 35] },\n{ name = \"twin\", class = \"boss\", at = [1, 1], arrives = 60 },"),
            ("amount = 2,", "amount = 2000,"),
        ],
    );
    let (mut fight, twin) = (Fight::new(&scenario, 0), scenario.rules().find("twin").unwrap());
    perform(&mut fight, "warrior", Order::on(Taunt, id("boss")));
    wait(&mut fight, 594);
    assert_eq!((fight.state(id("boss")), fight.state(twin), fight.outcome()), (State::Dead, State::Absent, None));
    wait(&mut fight, 1);
    assert_eq!((fight.state(twin), fight.events()), (State::Ready, &[Event::Arrived { unit: twin }][..]));

    fight.reset_without(0, UnitSet::from_iter([twin]));
    wait(&mut fight, 700);
    assert_eq!(fight.state(twin), State::Absent);
    perform(&mut fight, "warrior", Order::on(Taunt, id("boss")));
    assert_eq!(fight.outcome(), Some(Outcome::Won));
}

fn ending(mut game: RealGame, mut player: Clumsy) -> Vec<(u32, f32, Point)> {
    game.play(&mut player);
    let fight = game.fight();
    fight.rules().ids().map(|unit| (fight.tick(), fight.health(unit), fight.position(unit))).collect()
}

#[test]
fn a_seed_fixes_the_fight_and_a_copy_is_a_save_point() {
    for scenario in [Scenario::minions(), Scenario::boss()] {
        let expected = ending(RealGame::new(&scenario, 7), Clumsy::new(1));
        assert_ne!(ending(RealGame::new(&scenario, 8), Clumsy::new(1)), expected);

        let (mut game, mut player) = (RealGame::new(&scenario, 8), Clumsy::new(1));
        game.play(&mut Competent::default());
        game.reset(7);
        (0..50).for_each(|_| game.step_with(&mut player));
        assert_eq!(ending(game.clone(), player.clone()), expected);
        game.reseed(9);
        assert_eq!(game.fight().tick(), 50);
        assert_ne!(ending(game, player), expected);
    }
}
