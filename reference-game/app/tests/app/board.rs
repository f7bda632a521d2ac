//! The drawing board and the goal.

use dungeon::{Colour, Point};
use dungeon_app::game::sketch::{self, Mark};
use dungeon_app::game::words;
use eframe::egui::{Key, Modifiers};
use huddle::{AgentId, Aim, Condition, Goal, Who};
use tempfile::tempdir;

use crate::player::Player;

fn marks(player: &Player, hint: usize) -> Vec<Mark> {
    sketch::marks(&player.cavern().encounter, &player.cavern().board.hints()[hint].situation)
}

fn actions(player: &Player) -> Vec<String> {
    player.cavern().board.hints().iter().map(|sap| words::action(&player.cavern().encounter, &sap.action)).collect()
}

#[test]
fn a_hint_holds_what_was_drawn_and_nothing_else() {
    let folder = tempdir().unwrap();
    let mut player = Player::beaten_by_the_boss(folder.path(), 1);
    player.click("To the huddle").click("New hint for Priest").drag("Arrow tip", 32.0, 15.0);
    assert_eq!(actions(&player), ["Heal on Mage"]);

    player.drag("Boss marker", 10.0, 30.0).slide("Mage's health", 0.4).click("Boss: white sword");
    player.drag("Warrior marker", 5.0, 5.0).right_click("Warrior marker");
    player.click("Move").drag("Arrow tip", 25.0, 8.0);
    let boss = Mark { place: Some(Point::new(10.0, 30.0)), sword: Some(Colour::White), ..Mark::default() };
    let mage = Mark { health: Some(40.0), ..Mark::default() };
    assert_eq!(marks(&player, 0), [Mark::default(), Mark::default(), mage, boss]);
    assert_eq!(player.cavern().board.hints()[0].action.aim, Aim::Point([25.0, 8.0, 0.0]));
}

#[test]
fn hints_are_reordered_and_deleted_and_each_gesture_is_one_undo() {
    let folder = tempdir().unwrap();
    let mut player = Player::entering(folder.path(), 1, "Skip ahead");
    player.click("Call a huddle").click("New hint for Mage").click("Wait").click("New hint for Mage").click("Move");
    player.drag("Arrow tip", 30.0, 30.0).click("Move up");
    assert_eq!(actions(&player), ["Move to 30, 30", "Wait"]);
    assert_eq!(actions(player.click("Delete")), ["Wait"]);
    assert_eq!(actions(player.click("Undo").click("Undo")), ["Wait", "Move to 30, 30"]);
    assert_eq!(actions(player.click("Undo")), ["Wait", "Move to 20, 15"]);

    player.window.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z);
    player.window.run_steps(2);
    assert_eq!(actions(&player), ["Wait", "Move to 30, 30"]);
    assert!(!player.click("New hint for Priest").can_press("Redo"));
}

#[test]
fn the_board_offers_only_what_was_seen() {
    let folder = tempdir().unwrap();
    let mut player = Player::entering(folder.path(), 1, "Skip ahead");
    player.click("Call a huddle").click("New hint for Mage");
    assert!(player.sees("Mage marker") && !player.sees("Boss marker") && !player.can_press("Preview"));

    player.click("Try it for real").click("Play").click("Call a huddle");
    assert!(player.sees("Boss marker") && player.sees("Boss: plain sword") && !player.sees("Boss: white sword"));
}

#[test]
fn a_moment_of_a_replay_becomes_a_hint() {
    let folder = tempdir().unwrap();
    let mut player = Player::beaten_by_the_boss(folder.path(), 1);
    let film = player.battle().film().clone();
    let step = (0..film.last_step()).find(|&step| film.at(step)[3].colours.unwrap().sword == Colour::White).unwrap();
    player.click("Watch the replay").slide("Timeline", (step - 1) as f32 / film.last_step() as f32);
    player.press(Key::ArrowRight).click("Make it a hint for the Mage");
    assert_eq!(marks(&player, 0), film.at(step).iter().map(Mark::of).collect::<Vec<_>>());
    assert_eq!(actions(&player), ["Fireball on Boss"]);
}

#[test]
fn the_goal_is_drawn_as_a_hint_is() {
    let folder = tempdir().unwrap();
    let mut player = Player::beaten_by_the_boss(folder.path(), 1);
    player.click("To the huddle").click("Goal").click("Boss: Either").slide("Boss's health", 0.5);
    player.drag("Mage marker", 20.0, 5.0);
    let (features, agent) = (player.cavern().encounter.features(), |index| Who::Agent(AgentId::new(index)));
    let expected = [
        Condition::Between(agent(3), features.health, 0.0, 50.0),
        Condition::Alive(Who::Side(huddle::Side::Party)),
        Condition::Near(agent(2), features.position, [20.0, 5.0].into(), 3.0),
    ];
    assert_eq!(player.cavern().huddle().goal.conditions, expected);
    assert_eq!(player.click("Back to plain victory").cavern().huddle().goal, Goal::victory());
}
