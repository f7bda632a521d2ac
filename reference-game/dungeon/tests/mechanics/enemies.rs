use crate::{exact, id, only};
use dungeon::Action::*;
use dungeon::*;

/// Harmless minions, with the first in the mage's reach.
fn game(rule: &str, edits: &[(&str, &str)]) -> RealGame {
    let rule = format!("targeting = \"{rule}\"");
    let usual = [("[7, 28]", "[26, 8]"), ("amount = 16", "amount = 0.1"), ("targeting = \"threat\"", &rule)];
    RealGame::new(&exact(&Scenario::minions(), &[&usual, edits].concat()), 0)
}

fn wait(game: &mut RealGame, ticks: u32) {
    (0..ticks).for_each(|_| game.step(&[None; MAX_UNITS]));
}

/// Acts, and waits until every minion has decided again.
#[track_caller]
fn act(game: &mut RealGame, name: &str, action: Action, target: &str) {
    game.step(&only(name, Order::on(action, id(target))));
    let cast = game.fight().cast(id(name)).expect("a legal order");
    wait(game, cast.length + 20);
}

#[track_caller]
fn assert_targets(game: &RealGame, expected: [&str; 4]) {
    let targets = ["minion0", "minion1", "minion2", "minion3"].map(|name| game.fight().target(id(name)));
    assert_eq!(targets, expected.map(|name| game.fight().rules().find(name)));
}

#[test]
fn enemies_idle_until_one_is_attacked_and_then_all_go_for_the_attacker() {
    let mut game = game("threat", &[]);
    (0..5).for_each(|_| act(&mut game, "priest", Heal, "warrior"));
    assert_targets(&game, ["nobody"; 4]);
    act(&mut game, "mage", Fireball, "minion0");
    assert_targets(&game, ["mage"; 4]);
}

#[test]
fn a_taunt_draws_only_its_target_and_heals_draw_everyone() {
    let mut game = game("threat", &[]);
    act(&mut game, "mage", Fireball, "minion0");
    act(&mut game, "warrior", Taunt, "minion0");
    act(&mut game, "priest", Heal, "warrior");
    act(&mut game, "priest", HealOverTime, "warrior");
    wait(&mut game, 100);
    // 20 for two heals, however many pulses, is under the 25 for rousing them.
    assert_targets(&game, ["warrior", "mage", "mage", "mage"]);
    act(&mut game, "priest", Heal, "warrior");
    assert_targets(&game, ["warrior", "priest", "priest", "priest"]);
}

#[test]
fn a_rain_earns_threat_once() {
    let mut game = game("threat", &[("radius = 7", "radius = 40"), ("per_second = 18", "per_second = 1")]);
    act(&mut game, "warrior", Taunt, "minion0");
    for _ in 0..2 {
        act(&mut game, "mage", Rain, "minion0");
        wait(&mut game, 130);
    }
    assert_targets(&game, ["warrior"; 4]);
    act(&mut game, "mage", Rain, "minion0");
    assert_targets(&game, ["warrior", "mage", "mage", "mage"]);
}

#[test]
fn nearest_enemies_ignore_who_attacked() {
    let mut game = game("nearest", &[]);
    act(&mut game, "warrior", Taunt, "minion0");
    assert_targets(&game, ["mage", "warrior", "warrior", "warrior"]);
}

#[test]
fn weakest_enemies_keep_to_the_hurt_despite_a_taunt() {
    let mut game = game("weakest", &[]);
    act(&mut game, "mage", Fireball, "minion0");
    act(&mut game, "warrior", Taunt, "minion0");
    assert_targets(&game, ["mage"; 4]);
}

#[test]
fn decaying_threat_switches_only_above_130_percent() {
    let mut game = game("decaying-threat", &[("decay = 0.05", "decay = 0")]);
    act(&mut game, "mage", Fireball, "minion0");
    (0..3).for_each(|_| act(&mut game, "priest", Heal, "warrior"));
    assert_targets(&game, ["mage"; 4]);
    act(&mut game, "priest", Heal, "warrior");
    assert_targets(&game, ["priest"; 4]);
}

#[test]
fn decaying_threat_forgets_an_old_taunt() {
    for (rule, target) in [("threat", "warrior"), ("decaying-threat", "priest")] {
        let mut game = game(rule, &[]);
        act(&mut game, "warrior", Taunt, "minion0");
        wait(&mut game, 850);
        act(&mut game, "priest", Heal, "warrior");
        assert_targets(&game, [target; 4]);
    }
}

#[test]
fn a_reinforcement_joins_a_fight_under_way() {
    let mut game = game("threat", &[("[33, 28]", "[33, 28], arrives = 10")]);
    act(&mut game, "mage", Fireball, "minion0");
    assert_targets(&game, ["mage", "mage", "mage", "nobody"]);
    wait(&mut game, 60);
    assert_targets(&game, ["mage"; 4]);
}
