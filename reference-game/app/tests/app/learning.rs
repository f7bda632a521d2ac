//! The check before learning, the report after it, and what can be done with learned rules.

use huddle::Origin;
use tempfile::tempdir;

use crate::player::Player;

const LEARNED: &str = r#"
    { "agent": "mage", "learned": true, "do": "fireball", "on": "nearest enemy", "approach": true,
      "if": { "boss": { "health": { "at_least": 37.28412 } } } },
    { "agent": "priest", "learned": true, "do": "heal", "on": "warrior", "when": { "warrior": { "health": 40 } } }"#;

#[test]
fn the_check_of_hints_is_shown_before_learning_and_leads_to_the_hint() {
    let folder = tempdir().unwrap();
    let mut player = Player::beaten_by_the_boss(folder.path(), 1);
    player.click("To the huddle").click("New hint for Priest").click("Only if").choose("Add a condition", "Health");
    player.choose("Add a condition", "Health").choose("Condition 2 comparison", "is at least");
    player.enter("Condition 2 value", "80");
    let fault =
        "Hint 1 can never fire: it cannot be both that my health is 50 or less and that my health is 80 or more.";
    assert!(player.sees(fault));
    assert!(!player.click("New hint for Mage").sees(fault));

    assert!(player.click("Learn").sees(fault));
    player.click("Mend hint 1").click("Remove condition 2");
    assert!(!player.sees("can never fire"));
    assert!(player.click("Learn").sees("The check finds nothing wrong"));
}

#[test]
fn a_failure_gives_a_forecast_and_advice() {
    let folder = tempdir().unwrap();
    let mut player = Player::beaten_by_the_boss(folder.path(), 1);
    // Nobody may move until a hint does, so this goal cannot be met.
    player.click("To the huddle").click("Goal").drag("Mage marker", 5.0, 35.0);
    player.click("Learn").click("Learn afresh").stop_learning();
    assert!(player.sees("No sure win yet") && player.sees("Try a hint for"));
    let forecast = &player.cavern().report().unwrap().forecast;
    assert!(player.sees("It reached the goal in 0 of") && player.sees("It should lose for real"));
    let high = (forecast.high * 100.0).round();
    assert!(player.sees(&format!("about 0% of real fights, likely between 0% and {high}%")));
    assert!(player.sees(&forecast.advice));
    assert!(player.click("Show me that moment").sees("Timeline"));
}

#[test]
fn a_learned_rule_is_read_on_the_board_adopted_and_edited() {
    let folder = tempdir().unwrap();
    let mut player = Player::with_plan(folder.path(), LEARNED);
    let mut expected = player.cavern().board.plan().saps()[0].clone();
    player.click_first("Learned rule 1");
    assert!(
        player.sees("Mage: fireball on the nearest enemy if boss's health is 37.28412 or more, walking into range.")
    );
    assert!(!player.sees("Condition 1"));

    player.click("Make it my hint");
    expected.origin = Origin::Player;
    assert_eq!(player.cavern().board.hints(), [expected.clone()]);
    player.enter("Condition 1 value", "40");
    expected.tests[0].range.min = 40.0;
    assert_eq!(player.cavern().board.hints(), [expected]);
}

#[test]
fn learned_rules_can_be_kept_dropped_gone_back_to_and_learned_on_from() {
    let folder = tempdir().unwrap();
    let mut player = Player::with_plan(folder.path(), LEARNED);
    let learned = player.cavern().board.plan().clone();
    player.click("Preview").click("Keep rule 2").click("Drop rule 2");
    let mut kept = learned.saps()[1].clone();
    kept.origin = Origin::Player;
    assert_eq!(player.cavern().board.plan().saps(), [kept]);

    assert_eq!(*player.click("Learn").click("Strategy 1").cavern().board.plan(), learned);
    player.click("Learn on from this plan").stop_learning();
    let huddle = player.cavern().huddle();
    assert_eq!((huddle.starts_from(), huddle.history().len()), (Some(0), 2));
}
