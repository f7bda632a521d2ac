//! Conditions, order, places, selectors and manners, drawn through the board's own controls.

use dungeon::Colour;
use egui_kittest::kittest::Queryable;
use huddle::{AgentId, Aim, Among, Anchor, Keep, Measure, Place, Prefer, Range, Rank, Sap, Selector, Subject};
use tempfile::{TempDir, tempdir};

use crate::player::Player;

const WARRIOR: AgentId = AgentId::new(0);
const MAGE: AgentId = AgentId::new(2);
const BOSS: AgentId = AgentId::new(3);

fn new_hint(folder: &TempDir, owner: &str) -> Player {
    let mut player = Player::beaten_by_the_boss(folder.path(), 1);
    player.click("To the huddle").click(&format!("New hint for {owner}"));
    player
}

fn hint(player: &Player) -> &Sap {
    &player.cavern().board.hints()[0]
}

#[test]
fn every_comparison_can_be_said() {
    let folder = tempdir().unwrap();
    let mut player = new_hint(&folder, "Priest");
    let features = player.cavern().encounter.features();
    player.choose("Target", "me").click("Only if").choose("Add a condition", "Health").enter("Condition 1 value", "30");
    assert!(player.sees("Priest: heal on myself if my health is 30 or less."));

    let health = Measure::of(Subject::Me, features.health);
    for (comparison, expected) in [
        ("is at least", health.at_least(30.0)),
        ("is", health.is(30.0)),
        ("is not", !health.is(30.0)),
        ("is not at most", !health.at_most(30.0)),
        ("is between", health.between(15.0, 30.0)),
    ] {
        assert_eq!(hint(player.choose("Condition 1 comparison", comparison)).tests, [expected]);
    }
    assert_eq!(hint(player.enter("Condition 1 least", "70")).tests, [health.between(30.0, 70.0)]);

    // The priest has no sword, so the condition moves to one who has, and back to health with the mage.
    player.choose("Condition 1 what", "sword").choose("Condition 1 value", "plain");
    assert_eq!(hint(&player).tests, [Measure::of(BOSS, features.sword).is(Colour::Plain as u8)]);
    player.choose("Condition 1 who", "Mage");
    assert_eq!(hint(&player).tests, [Measure::of(MAGE, features.health).at_most(50.0)]);
}

#[test]
fn distances_counts_times_and_targets_are_conditions() {
    let folder = tempdir().unwrap();
    let mut player = new_hint(&folder, "Mage");
    player.click("Only if").choose("Add a condition", "Distance").choose("Condition 1 other", "Boss");
    player.choose("Add a condition", "How many").choose("Condition 2 who group", "allies");
    player.enter("Condition 2 who reach", "4").choose("Condition 2 value", "1");
    let near_allies = Measure::Count(Selector::any(Among::Allies).within(4.0).into());
    assert_eq!(hint(&player).tests, [Measure::distance_to(BOSS).at_most(6.0), near_allies.at_least(1.0)]);

    player.click("Remove condition 1").click("Remove condition 1").choose("Add a condition", "Time in the fight");
    player.choose("Add a condition", "Time since an action").choose("Condition 2 who", "Warrior");
    player.choose("Condition 2 action", "Taunt").choose("Add a condition", "Who is targeted");
    player.choose("Condition 3 comparison", "is not");
    let taunt = player.cavern().encounter.roster().schema().find_action("taunt").unwrap();
    let expected = [
        Measure::Time.at_most(10.0),
        Measure::Since(WARRIOR.into(), taunt).at_most(4.0),
        !Measure::Same(Subject::TargetOf(Anchor::Agent(BOSS)), Subject::Me).is(true),
    ];
    assert_eq!(hint(&player).tests, expected);
}

#[test]
fn places_are_relative_to_the_fight_and_their_arrows_drag() {
    let folder = tempdir().unwrap();
    let mut player = new_hint(&folder, "Mage");
    player.click("Move").drag("Warrior marker", 20.0, 20.0).drag("Boss marker", 20.0, 30.0);
    player.choose("Where", "behind").choose("Target", "Warrior").choose("Other", "Boss").drag("Arrow tip", 20.0, 14.0);
    let behind = Place::Line { from: WARRIOR.into(), toward: BOSS.into(), distance: -6.0 };
    assert_eq!(hint(&player).action.aim, Aim::Place(behind));
    assert!(player.sees("Mage: move to a place 6 behind warrior as seen from boss when"));

    player.choose("Where", "beside").choose("Target", "Warrior").drag("Arrow tip", 15.0, 22.0);
    assert_eq!(hint(&player).action.aim, Aim::Place(Place::Offset(WARRIOR.into(), [-5.0, 2.0, 0.0])));
    player.choose("Where", "at a distance from").enter("Distance", "12");
    let at_range = Place::Line { from: Subject::NEAREST_ENEMY, toward: Subject::Me, distance: 12.0 };
    assert_eq!(hint(&player).action.aim, Aim::Place(at_range));
    player.choose("Where", "clear of").choose("Target group", "allies");
    assert_eq!(hint(&player).action.aim, Aim::Place(Place::OutOf(Selector::any(Among::Allies), 6.0)));
    player.click("Rain of Fire").choose("Where", "the middle of");
    assert_eq!(hint(&player).action.aim, Aim::Place(Place::Middle(Selector::any(Among::Enemies))));
}

#[test]
fn a_selector_takes_manners_and_what_a_new_action_costs_is_said() {
    let folder = tempdir().unwrap();
    let mut player = new_hint(&folder, "Priest");
    let health = player.cavern().encounter.features().health;
    assert!(!player.click("How").can_press("Share targets out"));
    player.choose("Target", "the weakest").choose("Target narrowed", "by health or colour");
    player.click("Walk into range").click("Share targets out").click("Only some of us");
    player.choose("How many at a time", "2").choose("Keep at it", "for a time").enter("Seconds", "5");
    player.click("Prefer a target").choose("Preference end", "by highest");
    let hurt = Selector::new(Rank::Lowest(health), Among::Team).having(health, Range::at_most(50.0));
    let drawn = hint(&player).clone();
    let expected = Sap::new(drawn.owner, huddle::Action::on(drawn.action.kind.unwrap(), hurt))
        .approach()
        .share(1)
        .only(2)
        .keep(Keep::For(5.0))
        .prefer(Prefer::Most(Measure::of(Subject::Candidate, health)));
    assert_eq!(drawn, expected);
    assert_eq!(hint(player.click("Heal over Time")).manner, expected.manner);

    player.click("Move");
    assert!(player.sees("is gone: walking into range; the preference among targets; sharing targets out."));
    assert_eq!(hint(&player).manner.keep, Some(Keep::For(5.0)));
    assert_eq!(hint(player.click("Undo")).manner, expected.manner);
    assert!(!player.sees("is gone"));

    player.choose("Keep at it", "until a condition").choose("Until who", "it (whom I aim at)");
    let healed = Measure::of(Subject::Candidate, health).at_least(80.0);
    assert_eq!(hint(&player).manner.keep, Some(Keep::Until(healed)));
}

#[test]
fn a_half_typed_number_does_not_land_in_another_hint() {
    let folder = tempdir().unwrap();
    let mut player = new_hint(&folder, "Mage");
    player.click("Move").click("Duplicate").click("Spot east");
    player.window.get_by_label("Spot east").type_text("7");
    assert_eq!(hint(player.click_first("Hint 1")).action.aim, Aim::Point([20.0, 15.0, 0.0]));
}

#[test]
fn the_order_of_the_list_decides() {
    let folder = tempdir().unwrap();
    let mut player = new_hint(&folder, "Mage");
    player.click("Wait").click("Only if").choose("Add a condition", "Time in the fight");
    player.click("New hint for Mage").click("Move").click("Only if").click("Take it in order");
    let why = |player: &mut Player| {
        player.click("Preview").slide("Timeline", 0.0).click("Mage");
        assert!(player.sees("It is the first that applies"));
        ["fired: wait", "fired: move"].map(|text| player.sees(text))
    };
    assert_eq!(why(&mut player), [true, false]);
    assert_eq!(why(player.click("Hints").click("Move up")), [false, true]);
}

#[test]
fn an_imported_hint_is_shown_and_kept_whole() {
    let folder = tempdir().unwrap();
    let saps = r#"
        { "class": "mage", "do": "move", "to": { "from": "nearest neutral", "toward": "target of boss", "distance": 0.25 },
          "when": { "nearest enemy": { "health": 12.5 } }, "share": 9, "for": 5000,
          "most": { "nearest enemy from it": "distance from it" },
          "if": { "me": { "distance to [3, 4]": { "at_most": 99.123456 } },
                  "boss": { "count": 1, "sword": { "at_least": "blue" } },
                  "target of it": { "same as priest": false } } },
        { "class": "boss", "do": "move", "toward": "nearest enemy" }"#;
    let mut player = Player::with_plan(folder.path(), saps);
    let mut expected = player.cavern().board.hints().to_vec();
    let sentence = player.cavern().encounter.roster().describe_sap(&expected[0]);
    assert!(player.sees(&sentence) && player.sees("Hint 2: Move toward"));
    player.click("Only if").click("How").click("Looks like").click("Only if");
    assert_eq!(player.cavern().board.hints(), expected);
    assert!(!player.can_press("Undo"));

    expected[0].manner.only = Some(1);
    player.click("How").click("Only some of us");
    assert_eq!(player.cavern().board.hints(), expected);
}
