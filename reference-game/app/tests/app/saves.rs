//! The data folder, and strategy files.

use std::fs;
use std::path::Path;

use dungeon::files;
use dungeon_app::game::Game;
use tempfile::tempdir;

use crate::player::Player;

const SAVES: [&str; 3] = ["boss.huddle", "boss.plan", "progress.json"];

fn open(folder: &Path) -> Game {
    let mut game = Game::open(folder.to_owned(), 1).unwrap();
    game.enter(1);
    game
}

/// Changes what belongs in each of the saves.
fn play_a_little(game: &mut Game) {
    game.import_built_in_hints().unwrap();
    game.cavern_mut().fight().unwrap();
    game.cavern_mut().battle.as_mut().unwrap().paused = false;
    game.advance(1.0).unwrap();
    game.cavern_mut().retreat().unwrap();
    game.save();
}

fn listing(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn traces_hints_goal_and_history_survive_a_crash() {
    let folder = tempdir().unwrap();
    let mut before = Player::beaten_by_the_boss(folder.path(), 1);
    before.click("To the huddle").click("Files").click("Load the paper's hints (spoils the puzzle)").click("Close");
    before.click("New hint for Mage").click("Goal").slide("Mage's health", 0.5);

    let mut after = Player::start(folder.path(), 1);
    assert!(!after.sees("I will find my own way") && after.sees("1 attempt, no win yet"));
    after.click("Huddle in The Boss's Lair");
    let [before, after] = [&before, &after].map(Player::cavern);
    assert_eq!((after.board.hints().len(), after.huddle().history().len()), (8, 1));
    assert_eq!((after.board.plan(), after.board.goal()), (before.board.plan(), before.board.goal()));
    assert_eq!(after.huddle().to_bytes(), before.huddle().to_bytes());
    assert_eq!(listing(folder.path()), SAVES, "no temporary file is left");
}

#[test]
fn closing_mid_fight_records_the_attempt() {
    let folder = tempdir().unwrap();
    let mut game = open(folder.path());
    game.cavern_mut().fight().unwrap();
    game.cavern_mut().battle.as_mut().unwrap().paused = false;
    game.advance(1.0).unwrap();
    assert!(game.close().is_empty());
    assert_eq!(open(folder.path()).cavern().huddle().view.traces()[0].frame_count(), 11);
}

#[test]
fn a_save_that_cannot_be_read_is_named_and_left_alone_until_it_is_moved() {
    for name in SAVES {
        let folder = tempdir().unwrap();
        let path = folder.path().join(name);
        play_a_little(&mut open(folder.path()));
        let whole = fs::read(&path).unwrap();
        fs::write(&path, &whole[..whole.len() / 2]).unwrap();

        let mut game = open(folder.path());
        assert!(game.notices.len() == 1 && game.notices[0].contains(name), "{:?}", game.notices);
        play_a_little(&mut game);
        game.cavern_mut().board.remove(0).unwrap();
        game.save();
        assert_eq!(fs::read(&path).unwrap(), whole[..whole.len() / 2]);

        // This game never read the repaired file either.
        fs::write(&path, &whole).unwrap();
        assert_eq!(game.close().len(), 1);
        assert_eq!(fs::read(&path).unwrap(), whole);

        fs::remove_file(&path).unwrap();
        assert!(game.close().is_empty());
        assert_eq!(listing(folder.path()), SAVES);
        assert_eq!(open(folder.path()).notices, [""; 0]);
    }
}

#[test]
fn a_second_window_does_not_write_over_the_first() {
    let folder = tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| open(folder.path()));
    play_a_little(&mut first);
    play_a_little(&mut first);
    play_a_little(&mut second);
    assert_eq!((first.notices.len(), second.notices.len()), (0, SAVES.len()));
    assert_eq!(open(folder.path()).cavern().huddle().view.traces().len(), 2);
}

#[test]
fn progress_is_read_as_an_editor_saves_it() {
    let folder = tempdir().unwrap();
    play_a_little(&mut open(folder.path()));
    let path = folder.path().join("progress.json");
    let text = format!("\u{feff}{}", fs::read_to_string(&path).unwrap().replace('\n', "\r\n"));
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        fs::write(&path, bytes).unwrap();
        let game = open(folder.path());
        assert_eq!((game.notices.len(), game.cavern().record.attempts), (0, 1));
    }
}

#[test]
fn strategies_go_to_and_from_the_command_lines_files() {
    let folder = tempdir().unwrap();
    let mut game = open(folder.path());
    game.import_built_in_hints().unwrap();
    let plan = game.cavern().board.plan().clone();
    for name in ["new folder/plan.json", "plan.bin"] {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        game.export(&path).unwrap();
        assert_eq!(files::StrategyFile::read(&path).unwrap().scenario().unwrap().unwrap().name(), "boss");

        let mut other = open(&folder.path().join("other"));
        other.import(&path).unwrap();
        assert_eq!(*other.cavern().board.plan(), plan);
        other.enter(0);
        assert!(other.import(&path).unwrap_err().to_string().contains("boss"), "the minions' cavern has no boss");
        assert!(other.cavern().board.plan().saps().is_empty());
    }
}

#[test]
fn an_export_replaces_no_file_of_another_kind() {
    let folder = tempdir().unwrap();
    let mut game = open(folder.path());
    play_a_little(&mut game);
    fs::write(folder.path().join("notes.json"), "{}").unwrap();
    for name in SAVES.into_iter().chain(["notes.json"]) {
        let path = folder.path().join(name);
        let before = fs::read(&path).unwrap();
        assert!(game.export(&path).is_err());
        assert_eq!(fs::read(&path).unwrap(), before);
    }
}

#[test]
fn an_upload_is_read_in_any_encoding_and_a_bad_one_changes_nothing() {
    let folder = tempdir().unwrap();
    let mut game = open(folder.path());
    game.import_built_in_hints().unwrap();
    let plan = game.cavern().board.plan().clone();
    let clean = game.file_text(plan.clone()).unwrap();
    let edited = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let wide = edited.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [clean.clone().into_bytes(), edited.into_bytes(), wide, plan.to_bytes()] {
        game.cavern_mut().board.remove(0).unwrap();
        game.import_bytes("plan", &bytes).unwrap();
        assert_eq!(*game.cavern().board.plan(), plan);
    }
    let (stranger, history) = (clean.replace("mage", "bard"), game.cavern().huddle().history().len());
    for bytes in [&b""[..], b"\xff\xd8\xff", &clean.as_bytes()[..99], stranger.as_bytes(), &plan.to_bytes()[..40]] {
        assert!(game.import_bytes("bad.json", bytes).unwrap_err().to_string().starts_with("bad.json: "));
        assert_eq!((game.cavern().board.plan(), game.cavern().huddle().history().len()), (&plan, history));
    }
}
