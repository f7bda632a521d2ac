//! Learners that another release saved.
//!
//! Release 1 wrote the files in `tests/golden/release-1/learners`, and they are never written
//! again. Each `NAME.bin` is a learner of [`samples::coached`]. Beside it is what that release said
//! of it: its best strategy, its figures as JSON, and the preview of the one that had finished.

use huddle::OnMissing::Refuse;
use huddle::*;
use serde_json::json;

use crate::game::Game;
use crate::resuming::assert_same_report;
use crate::samples;
use crate::uses::{seal, whole};

/// The default preset at each stage, and the paper's while searching.
pub const NAMES: [&str; 7] = ["modelling", "searching", "improving", "pruning", "reporting", "done", "paper"];

pub fn golden(name: &str, extension: &str) -> Vec<u8> {
    crate::golden::golden(&format!("release-1/learners/{name}.{extension}"))
}

fn open(game: &Game, name: &str) -> Learner {
    Learner::from_bytes(&game.roster, &golden(name, "bin")).unwrap()
}

fn saved_best(game: &Game, name: &str) -> Strategy {
    whole(Strategy::from_bytes(&game.roster, &golden(name, "best.bin"), Refuse))
}

fn saved_figures(name: &str) -> serde_json::Value {
    serde_json::from_slice(&golden(name, "json")).unwrap()
}

pub fn counts(learner: &Learner) -> serde_json::Value {
    let progress = learner.progress();
    json!({
        "generations": progress.generations,
        "rollouts": progress.rollouts,
        "steps": progress.steps,
        "best_wins": progress.best_wins,
        "best_games": progress.best_games,
    })
}

pub fn findings(report: &Report) -> serde_json::Value {
    let sap = |sap: &SapReport| json!({"fires": sap.fires, "shadowed": sap.shadowed, "wins_without": sap.wins_without});
    json!({
        "solved": report.solved,
        "games": report.estimate.games,
        "wins": report.estimate.wins,
        "unfamiliar": report.estimate.unfamiliar,
        "review_games": report.estimate.review_games,
        "review_wins": report.estimate.review_wins,
        "saps": Vec::from_iter(report.saps.iter().map(sap)),
    })
}

/// The save as a release with another search would have written it: its live state has another
/// version, and ends in bytes that this one cannot read.
pub fn from_another_release(learner: &Learner) -> Vec<u8> {
    with_another_live_version(with_unreadable_live_state(learner))
}

pub fn with_another_live_version(mut file: Vec<u8>) -> Vec<u8> {
    let label = b"\x05brawl";
    let version_at = file.windows(label.len()).position(|bytes| bytes == label).unwrap() + label.len();
    // No release has this version.
    file[version_at] = 0;
    seal(file)
}

/// The live state ends where the padding begins, which for a small learner is the last byte.
fn with_unreadable_live_state(learner: &Learner) -> Vec<u8> {
    let mut file = learner.to_bytes();
    let end = file.len() - 1;
    file[end - 16..end].fill(0xff);
    seal(file)
}

#[test]
fn each_opens_with_its_hints_its_best_strategy_and_its_counts() {
    let game = Game::original();
    for name in NAMES {
        let learner = open(&game, name);
        assert_eq!(learner.best(), saved_best(&game, name), "{name}");
        assert_eq!(learner.best().label(), "brawl");
        let mut figures = saved_figures(name);
        figures.as_object_mut().unwrap().remove("report");
        assert_eq!(counts(&learner), figures, "{name}");
    }
}

#[test]
fn each_goes_on_to_a_report_under_its_own_options() {
    let game = Game::original();
    for name in NAMES.into_iter().filter(|&name| name != "done") {
        let learner = open(&game, name);
        let before = learner.progress();
        let report = learner.run(&mut game.brawl()).unwrap();
        assert!(report.rollouts > before.rollouts && report.steps > before.steps, "{name}");
        assert!(report.rollouts <= 600 && report.estimate.games == 4, "{name}");
        assert_eq!(report.strategy.hints(), saved_best(&game, name).hints());
        match name {
            "paper" => {
                assert_eq!(report.strategy.rule(), Rule::paper());
                // It stops at its first win, or else after its six generations.
                assert!(report.generations == 6 || (report.solved && report.generations < 6));
            }
            "pruning" | "reporting" => assert!(report.solved && report.generations == before.generations),
            _ => assert!(report.solved && report.generations > before.generations, "{name}"),
        }
    }
}

#[test]
fn a_solution_is_kept_until_the_new_search_has_confirmed_one() {
    let game = Game::original();
    let learner = open(&game, "improving");
    learner.wrap_up();
    let report = learner.run(&mut game.brawl()).unwrap();
    assert!(report.solved);
    let saved = saved_best(&game, "improving");
    assert!(report.strategy.saps().iter().all(|sap| saved.saps().contains(sap)));
}

#[test]
fn a_finished_one_reports_without_simulating_and_can_search_on() {
    let game = Game::original();
    let learner = open(&game, "done");
    let report = learner.report().unwrap();
    assert_eq!(findings(&report), saved_figures("done")["report"]);
    assert_eq!(report.strategy, saved_best(&game, "done"));
    assert!(report.preview == whole(Trace::from_bytes(&game.roster, &golden("done", "preview.bin"), Refuse)));

    assert!(learner.keep_searching());
    let another = learner.run(&mut game.brawl()).unwrap();
    assert!(another.generations > report.generations && another.strategy != report.strategy);
}

#[test]
fn each_can_be_saved_again_and_then_resumes_exactly() {
    let game = Game::original();
    for name in NAMES {
        let learner = open(&game, name);
        let copy = Learner::from_bytes(&game.roster, &learner.to_bytes()).unwrap();
        assert_same_report(&copy.run(&mut game.brawl()).unwrap(), &learner.run(&mut game.brawl()).unwrap());
    }
}

#[test]
fn a_live_state_of_another_version_is_skipped_at_every_stage() {
    let game = Game::original();
    let learner = samples::learner(&game, samples::options(0), 0);
    let mut lane = learner.lane();
    let mut brawl = game.brawl();
    for stage in [Stage::Modelling, Stage::Searching, Stage::Improving, Stage::Pruning, Stage::Reporting, Stage::Done] {
        while learner.progress().stage != stage {
            assert_ne!(learner.progress().stage, Stage::Done, "the run never reached {stage:?}");
            lane.run(&mut brawl, 1).unwrap();
        }
        let error = Learner::from_bytes(&game.roster, &with_unreadable_live_state(&learner)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Format);

        let opened = Learner::from_bytes(&game.roster, &from_another_release(&learner)).unwrap();
        assert_eq!(opened.best(), learner.best());
        assert_eq!(counts(&opened), counts(&learner));
        if stage == Stage::Done {
            assert_same_report(&opened.report().unwrap(), &learner.report().unwrap());
        } else {
            let report = opened.run(&mut game.brawl()).unwrap();
            assert!(report.solved && report.rollouts > learner.progress().rollouts, "{stage:?}");
        }
    }
}
