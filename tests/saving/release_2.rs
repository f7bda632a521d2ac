//! What release 2 read and saved of a game that declares all that it added.
//!
//! The files in `tests/golden/release-2` are never written again. The game is `description.json`, and the saves hold
//! `hints.json`. Beside each learner is what that release said of it, as for [release 1](crate::old_learners).

use huddle::OnMissing::Refuse;
use huddle::*;

use crate::game::Game;
use crate::old_learners::{counts, findings, with_another_live_version};

/// The default preset at each milestone of a checkpoint, and the paper's while searching.
const LEARNERS: [&str; 4] = ["searching", "pruning", "done", "paper"];

fn golden(name: &str) -> Vec<u8> {
    crate::golden::golden(&format!("release-2/{name}"))
}

fn text(name: &str) -> String {
    String::from_utf8(golden(name)).unwrap()
}

fn described() -> (Game, Goal) {
    let GameDescription { roster, goal, .. } = GameDescription::from_json(&text("description.json")).unwrap();
    (Game { elsewhere: roster.clone(), roster }, goal)
}

fn unchanged<T>(loaded: Result<Loaded<T>>) -> T {
    let Loaded { value, dropped, changed, .. } = loaded.unwrap();
    assert_eq!([dropped, changed].concat(), [""; 0]);
    value
}

fn hints(game: &Game) -> Strategy {
    unchanged(Strategy::from_json(&game.roster, &text("hints.json"), Refuse))
}

fn figures(learner: &str) -> serde_json::Value {
    serde_json::from_str(&text(&format!("learners/{learner}.json"))).unwrap()
}

/// As this release opens it, and as one with another search does.
fn open(game: &Game, learner: &str) -> [Learner; 2] {
    let file = golden(&format!("learners/{learner}.bin"));
    [file.clone(), with_another_live_version(file)].map(|file| Learner::from_bytes(&game.roster, &file).unwrap())
}

#[test]
fn the_huddle_holds_what_the_description_and_the_hints_say() {
    let (game, goal) = described();
    let file = golden("huddle.bin");
    let huddle = unchanged(Huddle::from_bytes(&game.roster, &file, Refuse));
    assert_eq!((&huddle.goal, huddle.hints.saps()), (&goal, hints(&game).saps()));
    assert_eq!(huddle.options.fitness, Fitness::Host);
    assert_eq!(huddle.view.traces(), [game.watched_brawl()]);
    assert_eq!(huddle.history().len(), 1);
    assert!(huddle.to_bytes() == file);
}

#[test]
fn the_pilot_is_read_and_written() {
    let (game, _) = described();
    let file = golden("pilot.bin");
    let pilot = unchanged(Pilot::from_bytes(&game.roster, &file, Refuse));
    assert_eq!(pilot.strategy().saps(), hints(&game).saps());
    assert!(pilot.to_bytes() == file);
}

/// A learner opens only in the very game that it was saved in, so this also pins what the description means.
#[test]
fn each_learner_opens_with_its_best_strategy_and_its_counts() {
    let (game, _) = described();
    for name in LEARNERS {
        let best = unchanged(Strategy::from_bytes(&game.roster, &golden(&format!("learners/{name}.best.bin")), Refuse));
        for learner in open(&game, name) {
            assert_eq!(learner.best(), best, "{name}");
            assert_eq!(counts(&learner), figures(name)["counts"], "{name}");
        }
    }
}

#[test]
fn each_learner_in_mid_run_goes_on_to_a_report() {
    let (game, _) = described();
    for name in LEARNERS.into_iter().filter(|&name| name != "done") {
        for learner in open(&game, name) {
            let before = learner.progress();
            let report = learner.run(&mut game.brawl()).unwrap();
            assert!(report.rollouts > before.rollouts && report.estimate.games == 4, "{name}");
            assert_eq!(report.generations > before.generations, name != "pruning", "{name}");
            assert_eq!(report.strategy.hints().saps(), hints(&game).saps());
        }
    }
}

#[test]
fn the_finished_learner_reports_without_simulating() {
    let (game, _) = described();
    let preview = unchanged(Trace::from_bytes(&game.roster, &golden("learners/done.preview.bin"), Refuse));
    for learner in open(&game, "done") {
        let report = learner.report().unwrap();
        assert_eq!(findings(&report), figures("done")["report"]);
        assert_eq!(report.is_hints_alone, figures("done")["is_hints_alone"]);
        assert!(report.preview == preview);
    }
}
