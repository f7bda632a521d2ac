//! A first visit, by doing only what the lesson asks.

use std::fs;
use std::path::Path;

use dungeon::Outcome;
use tempfile::tempdir;

use crate::player::Player;

/// The seed that `browser/checks` plays too.
const SEED: u64 = 1;
/// Clicks and drags. One huddle takes about 35.
const PATIENCE: usize = 60;
const RING: &str = "The lesson's ring";
const SPOT: &str = "The lesson's spot";

fn begin(folder: &Path, seed: u64) -> Player {
    let mut player = Player::start(folder, seed);
    player.click("Lead me through a huddle");
    player
}

fn follow_until(player: &mut Player, is_done: impl Fn(&Player) -> bool) {
    for _ in 0..PATIENCE {
        if player.sees("4× speeds") {
            player.click("4×");
        }
        if is_done(player.wait_until(|player| player.sees(RING))) {
            return;
        }
        let (ring, spot) = (player.rect(RING).center(), player.sees(SPOT).then(|| player.rect(SPOT).center()));
        player.stroke(&spot.map_or(vec![ring], |spot| vec![ring, spot, spot]));
    }
    panic!("the lesson goes round in circles");
}

fn has_won(player: &Player) -> bool {
    player.cavern().debrief.as_ref().is_some_and(|debrief| debrief.outcome == Outcome::Won)
}

#[test]
fn the_lesson_leads_from_a_loss_to_a_real_win_and_ends() {
    let folder = tempdir().unwrap();
    let mut player = begin(folder.path(), SEED);
    follow_until(&mut player, has_won);
    let (cavern, plan) = (player.cavern(), player.cavern().board.plan().clone());
    assert_eq!((cavern.record.attempts, cavern.record.wins, cavern.huddle().history().len()), (2, 1, 1));
    assert!(plan.saps().len() > cavern.board.hints().len());
    assert!(!player.click("To the map").sees("End the lesson"));

    // The browser's check holds the page's strategy against this one.
    let text = player.window.state().game().file_text(plan).unwrap();
    fs::write(Path::new(env!("CARGO_TARGET_TMPDIR")).join("lesson-strategy.json"), text).unwrap();
}

#[test]
fn the_lesson_goes_on_after_a_detour_and_a_restart_until_it_is_ended() {
    let folder = tempdir().unwrap();
    let mut player = begin(folder.path(), SEED);
    assert!(player.click("Fight in The Minions' Hall").sees("The lesson is in the boss's lair"));
    follow_until(&mut player, |player| player.sees("The mage must hide too"));
    let drawn = player.cavern().board.hints().to_vec();

    let mut player = Player::start(folder.path(), SEED);
    follow_until(&mut player, |player| player.sees("That is the idea"));
    assert_eq!(player.cavern().board.hints().split_last().unwrap().1, drawn);
    assert!(!player.click("End the lesson").sees(RING));
    assert!(!Player::start(folder.path(), SEED).sees("End the lesson"));
}

#[test]
#[ignore = "a study of some minutes"]
fn the_lesson_on_twenty_seeds() {
    let huddles = (1..=20).map(|seed| {
        let folder = tempdir().unwrap();
        let mut player = begin(folder.path(), seed * 100);
        follow_until(&mut player, has_won);
        player.cavern().huddle().history().len()
    });
    println!("The huddle that won for real: {:?}", huddles.collect::<Vec<_>>());
}
