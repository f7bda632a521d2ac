//! The dungeon without a huddle: its files, rules, enemies and puzzles.

mod enemies;
mod files;
mod paper;
mod puzzles;
mod rules;
mod walking;

use dungeon::{Fight, MAX_UNITS, Order, Orders, Scenario, UnitId};

fn index(name: &str) -> usize {
    match name.as_bytes() {
        b"warrior" => 0,
        b"priest" => 1,
        b"mage" => 2,
        b"boss" => 3,
        [b'm', b'i', b'n', b'i', b'o', b'n', digit] => 3 + (*digit - b'0') as usize,
        _ => panic!("no such unit"),
    }
}

/// A unit of the built-in scenarios.
fn id(name: &str) -> UnitId {
    UnitId::new(index(name)).unwrap()
}

fn edited_text(scenario: &Scenario, edits: &[(&str, &str)]) -> String {
    edits.iter().fold(scenario.source().to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "`{old}` is not in the scenario");
        text.replacen(old, new, 1)
    })
}

fn edited(scenario: &Scenario, edits: &[(&str, &str)]) -> Scenario {
    Scenario::parse(&edited_text(scenario, edits), "edited").unwrap()
}

/// Without luck, so that values can be worked out on paper.
fn exact(scenario: &Scenario, edits: &[(&str, &str)]) -> Scenario {
    let luck = [("damage = 0.1", "damage = 0"), ("start = 0.5", "start = 0"), ("reaction = 0.3", "reaction = 0")];
    edited(&edited(scenario, &luck), edits)
}

fn only(name: &str, order: Order) -> Orders {
    let mut orders = [None; MAX_UNITS];
    orders[index(name)] = Some(order);
    orders
}

/// Carries out one order and returns the ticks it took.
#[track_caller]
fn perform(fight: &mut Fight, name: &str, order: Order) -> u32 {
    let start = fight.tick();
    fight.step(&only(name, order));
    assert!(fight.began(id(name)).is_some(), "{name} refused {order:?}");
    while fight.cast(id(name)).is_some() && !fight.is_over() {
        fight.step(&[]);
    }
    fight.tick() - start
}

fn wait(fight: &mut Fight, ticks: u32) {
    (0..ticks).for_each(|_| fight.step(&[]));
}
