use crate::{edited, id};
use dungeon::players::{AllOut, Clumsy, Competent, Player};
use dungeon::*;

const GAMES: u64 = 200;
const AT_LEAST_95_PERCENT: usize = 190;
const AT_MOST_5_PERCENT: usize = 10;

fn wins<P: Player>(scenario: &Scenario, player: impl Fn(u64) -> P) -> usize {
    (0..GAMES).filter(|&seed| RealGame::new(scenario, seed).play(&mut player(seed)) == Outcome::Won).count()
}

#[track_caller]
fn assert_wins<P: Player>(scenario: &Scenario, player: impl Fn(u64) -> P) {
    let wins = wins(scenario, player);
    assert!(wins >= AT_LEAST_95_PERCENT, "{} ({:?}): {wins} wins", scenario.name(), scenario.target_rule());
}

#[track_caller]
fn assert_loses<P: Player>(scenario: &Scenario, player: impl Fn(u64) -> P) {
    let wins = wins(scenario, player);
    assert!(wins <= AT_MOST_5_PERCENT, "{}: {wins} wins", scenario.name());
}

fn both() -> [Scenario; 2] {
    [Scenario::minions(), Scenario::boss()]
}

#[test]
fn the_competent_party_wins() {
    both().iter().for_each(|scenario| assert_wins(scenario, |_| Competent::default()));
}

#[test]
fn the_competent_party_wins_though_it_hesitates() {
    // Each character acts only on every third tick.
    let hesitant = |fight: &Fight, unit: UnitId| {
        let mut orders = [None; MAX_UNITS];
        Competent::default().orders(fight, &mut orders);
        orders[unit.index()].filter(|_| fight.tick().is_multiple_of(3))
    };
    both().iter().for_each(|scenario| assert_wins(scenario, |_| hesitant));
}

#[test]
fn the_competent_party_wins_under_the_other_targeting_rules() {
    for scenario in both() {
        for rule in ["nearest", "weakest", "decaying-threat"] {
            let scenario = edited(&scenario, &[("targeting = \"threat\"", &format!("targeting = \"{rule}\""))]);
            assert_wins(&scenario, |_| Competent::default());
        }
    }
}

#[test]
fn an_all_out_attack_loses() {
    both().iter().for_each(|scenario| assert_loses(scenario, |_| AllOut));
}

#[test]
fn a_party_without_taunts_loses() {
    both().iter().for_each(|scenario| assert_loses(scenario, |_| Competent { taunts: false, ..Competent::default() }));
}

#[test]
fn a_party_without_heals_loses() {
    both().iter().for_each(|scenario| assert_loses(scenario, |_| Competent { heals: false, ..Competent::default() }));
}

#[test]
fn a_party_without_rain_loses_to_the_minions() {
    assert_loses(&Scenario::minions(), |_| Competent { rain: false, ..Competent::default() });
}

#[test]
fn a_party_that_does_not_hide_loses_to_the_boss() {
    assert_loses(&Scenario::boss(), |_| Competent { hiding: false, ..Competent::default() });
}

/// The most that a unit can deal in a tick with any of `actions`, with the best of luck.
fn best_rate(rules: &Rules, name: &str, actions: &[Action]) -> f32 {
    let rate = |&action: &Action| {
        let ability = rules.unit(id(name)).ability(action);
        ability.amount / if action == Action::Rain { TICKS_PER_SECOND } else { ability.cast } as f32
    };
    1.1 * actions.iter().map(rate).fold(0.0, f32::max)
}

#[test]
fn no_play_without_rain_can_kill_the_minions_in_time() {
    let scenario = Scenario::minions();
    let rules = scenario.rules();
    let rate =
        best_rate(rules, "warrior", &[Action::Taunt, Action::Sword]) + best_rate(rules, "mage", &[Action::Fireball]);
    let health: f32 = rules.side(Side::Enemy).iter().map(|unit| rules.unit(unit).health).sum();
    assert!(rate * (rules.time_limit() as f32) < health);
}

#[test]
fn wherever_the_boss_stands_it_sees_a_priest_or_mage_who_has_not_moved() {
    let scenario = Scenario::boss();
    let (rules, arena) = (scenario.rules(), scenario.rules().arena());
    let starts = |name| {
        let start = rules.unit(id(name)).start;
        [(-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5)].map(|(x, y)| Point::new(start.x + x, start.y + y))
    };
    for cell in 0..401 * 401 {
        let boss = arena.snap(Point::new((cell % 401) as f32 / 10.0, (cell / 401) as f32 / 10.0));
        let sees = |name| starts(name).iter().all(|&start| arena.in_sight(boss, start));
        assert!(sees("priest") || sees("mage"), "{boss:?}");
    }
}

#[test]
fn the_blow_can_be_neither_outraced_nor_survived() {
    let scenario = Scenario::boss();
    let rules = scenario.rules();
    let boss = rules.unit(id("boss"));
    let (buff, sword) = (boss.ability(Action::Buff), boss.ability(Action::Sword));
    for name in ["priest", "mage"] {
        assert!(0.9 * buff.amount > rules.unit(id(name)).health);
    }
    // A warrior who runs whenever the boss casts delays the blow, but deals nothing while chased.
    let casts = (sword.cast + buff.cast + sword.cast) as f32;
    let flight = rules.unit(id("warrior")).speed;
    assert!(boss.speed > flight);
    let chase = casts * flight / (boss.speed - flight);
    let warrior = best_rate(rules, "warrior", &[Action::Taunt, Action::Sword]);
    let mage = best_rate(rules, "mage", &[Action::Fireball, Action::Rain]);
    let damage = (warrior + mage) * (casts + buff.duration as f32) + mage * chase;
    assert!(damage < 0.75 * boss.health);
}

#[test]
fn the_first_blow_kills_both_priest_and_mage_at_their_start() {
    for seed in 0..GAMES {
        let mut game = RealGame::new(&Scenario::boss(), seed);
        let mut standing = |fight: &Fight, unit: UnitId| {
            let boss = id("boss");
            let attacks = [Action::Taunt, Action::Fireball].map(|action| Order::on(action, boss));
            first_legal(fight, unit, attacks).or(Some(Order::on(Action::Heal, id("warrior"))))
        };
        game.play(&mut standing);
        assert_eq!(["priest", "mage"].map(|name| game.fight().state(id(name))), [State::Dead; 2]);
    }
}

/// The first of some orders that is legal.
fn first_legal(fight: &Fight, unit: UnitId, orders: impl IntoIterator<Item = Order>) -> Option<Order> {
    orders.into_iter().find(|&order| fight.is_legal(unit, order))
}

#[test]
fn the_papers_minion_skeleton_loses_alone_and_wins_with_one_more_taunt() {
    let skeleton = |taunted: &'static [&str]| {
        move |fight: &Fight, unit: UnitId| match fight.rules().unit(unit).class {
            Class::Warrior => {
                let turn = fight.tick() as usize / 15 % taunted.len();
                Some(Order::on(Action::Taunt, id(taunted[turn])))
            }
            Class::Priest => Some(Order::on(Action::Heal, id("warrior"))),
            _ => {
                let rain = Order::at(Action::Rain, Point::new(20.0, 14.0));
                let fireballs =
                    ["minion3", "minion2", "minion1", "minion0"].map(|foe| Order::on(Action::Fireball, id(foe)));
                first_legal(fight, unit, (fight.tick() > 50).then_some(rain).into_iter().chain(fireballs))
            }
        }
    };
    assert_loses(&Scenario::minions(), |_| skeleton(&["minion2", "minion0", "minion1"]));
    assert_wins(&Scenario::minions(), |_| skeleton(&["minion2", "minion0", "minion1", "minion3"]));
}

#[test]
fn the_papers_boss_skeleton_loses_alone_and_wins_with_heal() {
    let skeleton = |heal: Action| {
        move |fight: &Fight, unit: UnitId| {
            let (boss, warrior, post) = (id("boss"), id("warrior"), Point::new(20.0, 15.0));
            let is_white = fight.colours(boss).unwrap().sword == Colour::White;
            let orders = match fight.rules().unit(unit).class {
                Class::Warrior if fight.tick() > 0 && fight.position(unit) != post => {
                    [Order::at(Action::Move, post); 2]
                }
                Class::Warrior => [Order::on(Action::Taunt, boss); 2],
                _ if is_white => [Order::at(Action::Move, Point::new(20.0, 9.8)); 2],
                Class::Priest if fight.in_sight(unit, warrior) => [Order::on(heal, warrior); 2],
                Class::Priest => [Order::on(Action::Move, warrior); 2],
                _ => [Order::on(Action::Fireball, boss), Order::on(Action::Move, boss)],
            };
            first_legal(fight, unit, orders)
        }
    };
    assert_loses(&Scenario::boss(), |_| skeleton(Action::HealOverTime));
    assert_wins(&Scenario::boss(), |_| skeleton(Action::Heal));
}

#[test]
fn the_clumsy_player_loses() {
    both().iter().for_each(|scenario| assert_loses(scenario, Clumsy::new));
}

/// In how many clumsy attempts, played to the end, some step is `telling`.
fn attempts_with(scenario: &Scenario, telling: impl Fn(&Fight, &Fight) -> bool) -> usize {
    let shows = |&seed: &u64| {
        let (mut game, mut player) = (RealGame::new(scenario, seed), Clumsy::new(seed));
        while !game.fight().is_over() {
            let before = game.fight().clone();
            game.step_with(&mut player);
            if telling(&before, game.fight()) {
                return true;
            }
        }
        false
    };
    (0..GAMES).filter(shows).count()
}

#[test]
fn most_clumsy_attempts_show_a_blow() {
    let blows =
        attempts_with(&Scenario::boss(), |_, fight| fight.events().contains(&Event::Blow { source: id("boss") }));
    assert!(blows >= 160, "{blows}");
}

#[test]
fn most_clumsy_attempts_show_a_minion_turning_from_a_living_target() {
    let switches = attempts_with(&Scenario::minions(), |before, after| {
        after
            .living(Side::Enemy)
            .iter()
            .any(|foe| before.target(foe).is_some_and(|old| after.health(old) > 0.0 && after.target(foe) != Some(old)))
    });
    assert!(switches >= 160, "{switches}");
}
