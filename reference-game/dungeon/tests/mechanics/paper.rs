//! What the paper's scenarios change.

use crate::{edited_text, exact, id, only, perform, wait};
use dungeon::Action::*;
use dungeon::players::AllOut;
use dungeon::*;

fn paper_boss(edits: &[(&str, &str)]) -> Scenario {
    exact(&Scenario::built_in("paper-boss").unwrap(), edits)
}

#[test]
fn the_papers_scenarios_have_the_numbers_of_the_other_two() {
    let numbers = |name: &str| {
        let mut file: toml::Table = Scenario::built_in(name).unwrap().source().parse().unwrap();
        file.retain(|key, _| !["name", "deaths_allowed", "walk_into_range", "hint_attempts"].contains(&key));
        file
    };
    assert_eq!(numbers("paper-minions"), numbers("minions"));
    assert_eq!(numbers("paper-boss"), numbers("boss"));
}

#[test]
fn an_order_out_of_reach_becomes_a_stride_until_it_reaches() {
    // The mage is 23.3 m from the boss, a stride is 2.25 m, and Fireball and Rain reach 20 m.
    for order in [Order::on(Fireball, id("boss")), Order::at(Rain, Point::new(20.0, 35.0))] {
        let mut fight = Fight::new(&paper_boss(&[]), 0);
        for expected in [Move, Move, order.action] {
            fight.step(&only("mage", order));
            assert_eq!(fight.began(id("mage")).unwrap().action, expected);
            wait(&mut fight, 4);
        }
    }
}

#[test]
fn an_order_with_any_other_fault_is_still_refused() {
    let mut fight = Fight::new(&paper_boss(&[]), 0);
    perform(&mut fight, "warrior", Order::on(Taunt, id("boss")));
    for (name, order) in [
        ("warrior", Order::on(Taunt, id("boss"))),
        ("warrior", Order::on(Fireball, id("boss"))),
        ("warrior", Order::on(Sword, id("mage"))),
        ("warrior", Order::on(Move, id("warrior"))),
        ("priest", Order::on(Heal, id("boss"))),
        ("mage", Order::on(Fireball, UnitId::new(MAX_UNITS - 1).unwrap())),
        ("mage", Order::at(Rain, Point::new(f32::NAN, 0.0))),
        ("boss", Order::BUFF),
    ] {
        let mut fight = fight.clone();
        fight.step(&only(name, order));
        assert_eq!(fight.began(id(name)), None, "{name}: {order:?}");
    }
}

#[test]
fn where_deaths_are_allowed_only_the_last_one_loses() {
    let mut fight = Fight::new(&paper_boss(&[("[20, 35]", "[8, 16]"), ("amount = 35", "amount = 100")]), 0);
    perform(&mut fight, "boss", Order::on(Sword, id("priest")));
    assert_eq!((fight.state(id("priest")), fight.outcome()), (State::Dead, None));

    let mut game = RealGame::new(&paper_boss(&[]), 0);
    assert_eq!(game.play(&mut AllOut), Outcome::Fallen);
    assert!(game.fight().living(Side::Party).is_empty());
}

#[test]
fn more_attempts_than_a_view_keeps_are_refused() {
    let text = edited_text(&paper_boss(&[]), &[("hint_attempts = 4", "hint_attempts = 13")]);
    let error = Scenario::parse(&text, "edited").unwrap_err().to_string();
    assert!(error.contains("attempts from 0 to 12"), "{error}");
}
