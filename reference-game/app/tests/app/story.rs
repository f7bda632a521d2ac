//! The paper's boss story, by clicks and drags alone.

use dungeon::{Outcome, Side};
use tempfile::tempdir;

use crate::player::Player;

/// Huddles that the story may take. The learner's luck changes with every change to it.
const ROUNDS: usize = 5;

fn draw_the_hints(player: &mut Player) {
    player.click("New hint for Warrior").click("Warrior marker").click("Boss marker").slide("Boss's health", 1.0);
    player.click("New hint for Warrior").click("Move").drag("Arrow tip", 20.0, 15.0);
    player.drag("Warrior marker", 20.0, 22.0).drag("Boss marker", 20.0, 28.0);
    player.click("New hint for Warrior").drag("Warrior marker", 20.0, 15.0).drag("Boss marker", 18.0, 17.0);

    player.click("New hint for Priest").click("Heal over Time").slide("Warrior's health", 0.9);
    player.click("Boss: plain sword");
    player.click("New hint for Mage").slide("Boss's health", 0.9).click("Boss: plain sword");
    for name in ["Priest", "Mage"] {
        player.click(&format!("New hint for {name}")).click("Move").drag("Arrow tip", 20.0, 9.8);
        player.click("Boss: white sword").click("Comes first");
    }
}

/// Returns the round that won for real.
fn play(seed: u64) -> Option<usize> {
    let folder = tempdir().unwrap();
    let mut player = Player::beaten_by_the_boss(folder.path(), seed);
    draw_the_hints(player.click("To the huddle"));
    let hints = player.cavern().board.hints().to_vec();
    assert_eq!(hints.len(), 7);

    (1..=ROUNDS).find(|&round| {
        player.click("Learn").click("Learn afresh").finish_learning();
        assert_eq!(player.cavern().huddle().history().len(), round);
        assert_eq!(player.cavern().board.hints(), hints);
        assert!(!player.cavern().curve.is_empty());

        player.click("Watch the best attempt").slide("Timeline", 0.1).click("mage in the arena");
        assert!(player.sees("fired: ") || player.sees("It stands idle"));

        player.click("Try it for real");
        let party = player.battle().fight().rules().side(Side::Party);
        assert!(party.iter().all(|unit| player.battle().follows(unit)));
        if !player.fight_to_the_end() {
            player.click("To the huddle");
            return false;
        }
        let fight = player.battle().fight();
        assert_eq!((fight.outcome(), fight.living(Side::Party)), (Some(Outcome::Won), party));
        assert!(player.click("To the map").sees(&format!("Cleared: 1 win in {} attempts", round + 1)));
        true
    })
}

#[test]
fn a_player_loses_draws_learns_previews_and_wins_for_real() {
    assert!(play(1).is_some());
}

#[test]
#[ignore = "a study of some minutes"]
fn the_story_on_twenty_seeds() {
    let rounds: Vec<_> = (1..=20).map(|seed| play(seed * 100)).collect();
    println!("The round that won for real: {rounds:?}");
    assert!(rounds.iter().all(Option::is_some));
}
