//! The paper's experiments. The bounds leave room for another stream of random numbers.

use serde_json::Value;

use crate::Folder;

fn real_wins(figures: &Value) -> u64 {
    figures["paper_count"]["runs_with_real_win"].as_u64().unwrap()
}

fn row(name: &str, runs: u32) -> Value {
    Folder::new(&format!("reproduce-{name}")).json(&format!("reproduce --only {name} --runs {runs}"))["rows"][0].take()
}

#[test]
fn the_papers_method_mostly_beats_the_boss_that_its_skeleton_alone_loses_to() {
    let boss = row("paper-boss", 20);
    assert!(real_wins(&boss) >= 12, "{boss}");
    assert!((2.0..=20.0).contains(&boss["paper_count"]["mean_generation"].as_f64().unwrap()), "{boss}");
    assert_eq!(boss["skeleton_wins"], 0);
}

#[test]
fn it_needs_both_the_skeleton_and_the_walk_into_range() {
    for name in ["no-hints", "walking"] {
        assert_eq!(real_wins(&row(name, 2)), 0, "{name}");
    }
}

#[test]
fn the_minions_fall_once_the_player_has_added_to_the_skeleton() {
    assert_eq!(row("paper-minions", 1)["skeleton_wins"], 0);
    assert!(real_wins(&row("second-huddle", 3)) >= 2);
}

#[test]
fn a_study_counts_as_the_table_does() {
    let folder = Folder::new("paper-study");
    let study = folder.json("study paper-boss --preset paper --runs 2");
    let table = folder.json("reproduce --only paper-boss --runs 2");
    assert_eq!(study["paper_count"], table["rows"][0]["paper_count"]);
}

#[test]
fn a_solve_shows_the_tries_of_the_hints_and_saves_the_scenario_by_name() {
    let folder = Folder::new("paper-solve");
    let text = folder.text("solve paper-boss --preset paper --rounds 1 --out saved.json");
    assert!(text.contains("Then the hints are tried alone:\n  5. lost"), "{text}");
    assert_eq!(serde_json::from_slice::<Value>(&folder.read("saved.json")).unwrap()["label"], "paper-boss");
    assert_eq!(folder.json("verify saved.json --games 1")["scenario"], "paper-boss");
}
