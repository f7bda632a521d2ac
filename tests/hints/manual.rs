//! The examples of docs/hints.md load, read back as the page says, and do what it says.

use huddle::*;

use crate::game::*;

const PAGE: &str = include_str!("../../docs/hints.md");

/// Changes a fight in which Ann stands at the origin, and the boss 5 m to the east.
type SetUp = fn(&mut Fight) -> &mut Fight;

/// For each example in turn, a scene and what Ann, Bob and Cat do in it.
const SCENES: [(SetUp, [&str; 3]); 13] = [
    (|fight| fight.put(IMP, [0.0, 9.0]).block(ANN, BOSS), ["shoot on imp", "wait", "wait"]),
    (|fight| fight.put(BOB, [1.0, 0.0]).set(BOB, HEALTH, 30.0), ["wait", "heal on bob", "wait"]),
    (|fight| fight.began(BOSS, Order::new(CAST)).play(40), ["brace", "wait", "wait"]),
    (|fight| fight.set(ANN, HEALTH, 25.0), ["walk to (-1, 0), going by boss", "wait", "wait"]),
    (|fight| fight.put(IMP, [-9.0, 0.0]).put(BOB, [9.0, 0.0]), ["shoot on imp", "shoot on boss", "wait"]),
    (|fight| fight.put(BOB, [0.0, 5.0]).status(BOB, Status::Dead).play(3), ["revive on bob", "wait", "wait"]),
    (
        |fight| fight.put(CAT, [0.0, 9.0]).put(IMP, [9.0, 9.0]).began(IMP, Order::new(SHOOT).on(CAT)),
        ["taunt on imp", "wait", "taunt on imp"],
    ),
    (|fight| fight.put(BOB, [4.0, 0.0]).put(CAT, [-9.0, 0.0]), ["pass on cat", "pass on cat", "pass on ann"]),
    (|fight| fight.put(PILLAR, [-5.0, 0.0]).set(BOSS, SWORD, WHITE), ["walk to (-7, 0)", "wait", "wait"]),
    (|fight| fight.put(FIRE, [1.0, 0.0]).put(BOB, [1.0, 2.85]), ["walk to (-2.2, 0)", "walk to (1, 3.2)", "wait"]),
    (
        |fight| fight.set(ANN, HEALTH, 30.0).play(1).set(ANN, HEALTH, 70.0),
        ["walk to (-2, 0), going by boss", "wait", "wait"],
    ),
    (
        |fight| {
            fight.put(HILL, [0.0, 6.0]).set(HILL, HEIGHT, 5.0);
            fight.put(MOUND, [4.0, 0.0]).set(MOUND, HEIGHT, 2.0).put(BOB, [1.0, 0.0])
        },
        ["walk to (0, 1), going by hill", "walk to (2, 0), going by mound", "wait"],
    ),
    (|fight| fight.put(BOB, [1.0, 0.0]).put(CAT, [2.0, 0.0]), ["shoot on boss", "wait", "wait"]),
];

#[test]
fn every_example_reads_back_and_plays_as_the_page_says() {
    let roster = roster();
    let examples = Vec::from_iter(PAGE.split("```json").skip(1).map(|rest| rest.split_once("```").unwrap()));
    assert_eq!(examples.len(), SCENES.len(), "each example needs a scene");
    for ((hints, after), (set_up, orders)) in examples.into_iter().zip(SCENES) {
        let file = format!(r#"{{ "saps": [{hints}] }}"#);
        let strategy = Strategy::from_json(&roster, &file, OnMissing::Refuse).unwrap().value;
        assert_eq!(strategy.check_hints(None), [], "{hints}");

        let quotation = after.lines().skip(1).take_while(|line| line.starts_with('>'));
        let sentences = Vec::from_iter(quotation.filter_map(|line| line.strip_prefix("> ")));
        assert_eq!(Vec::from_iter(strategy.saps().iter().map(|sap| roster.describe_sap(sap))), sentences);

        let mut fight = Fight::new(&strategy);
        assert_eq!(set_up(fight.put(BOSS, [5.0, 0.0])).step(), orders, "{hints}");
    }
}
