//! Files of each format, which every later version must load.
//!
//! They are never written again. A new format gets new files beside them.

use huddle::OnMissing::Refuse;
use huddle::*;

use crate::game::Game;
use crate::samples::{self, assert_same_view};
use crate::uses::seal;
use crate::uses::whole;

pub fn golden(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/golden/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn the_golden_strategy_is_read_in_both_forms() {
    let game = Game::original();
    let patched = Game::shuffled(1);
    let strategy = samples::strategy(&game, 1, 24);
    let bytes = golden("strategy.bin");
    let text = String::from_utf8(golden("strategy.json")).unwrap();
    // Today it is written with its game, and the rest is as it was.
    let saps = text.replace("\"version\": 1", "\"version\": 2").replace("]\n}\n", "],\n  \"game\"");
    assert!(strategy.to_json().starts_with(&saps));
    assert_eq!(whole(Strategy::from_bytes(&patched.roster, &bytes, Refuse)), samples::strategy(&patched, 1, 24));
    assert_eq!(whole(Strategy::from_json(&patched.roster, &text, Refuse)), samples::strategy(&patched, 1, 24));
}

#[test]
fn the_golden_trace_and_view_are_read_and_written() {
    let game = Game::original();
    let trace = samples::trace(&game, 1, 6);
    let view = samples::view(&game, 1, 4);
    let files = (golden("trace.bin"), golden("view.bin"));
    assert_eq!(whole(Trace::from_bytes(&game.roster, &files.0, Refuse)), trace);
    assert_same_view(&whole(View::from_bytes(&game.roster, &files.1, Refuse)), &view);
    assert_eq!((trace.to_bytes(), view.to_bytes()), files);
}

#[test]
fn the_golden_huddle_is_read() {
    let game = Game::original();
    let mut wanted = samples::huddle(&game, 1, 3);
    let file = golden("huddle.bin");
    let found = whole(Huddle::from_bytes(&game.roster, &file, Refuse));
    // The options that the sample does not set had the defaults of their day.
    let set = |options: &LearnerOptions| {
        (options.seed, options.max_steps, options.mutation_rate, options.model.context, options.fitness)
    };
    assert_eq!(set(&found.options), set(&wanted.options));
    wanted.options = found.options.clone();
    samples::assert_same_huddle(&found, &wanted);
}

#[test]
fn the_golden_pilot_is_read() {
    let game = Game::original();
    let mut wanted = samples::pilot(&game, 1, 6);
    let mut found = whole(Pilot::from_bytes(&game.roster, &golden("pilot.bin"), Refuse));
    assert_eq!((found.strategy(), found.fires()), (wanted.strategy(), wanted.fires()));
    // Without SAPs, a pilot's save is all that format 1 remembers.
    for pilot in [&mut found, &mut wanted] {
        pilot.set_strategy(&Strategy::new(&game.roster)).unwrap();
    }
    assert_eq!(found.to_bytes(), wanted.to_bytes());
}

#[test]
fn the_golden_learner_runs_to_its_end() {
    let game = Game::original();
    let file = include_bytes!("../golden/learner.bin");
    let learner = Learner::from_bytes(&game.roster, file).unwrap();
    let so_far = learner.progress();
    assert!(so_far.generations > 0 && so_far.stage != Stage::Done);
    assert!(learner.run(&mut game.brawl()).unwrap().rollouts > so_far.rollouts);
}

/// A hint for each word that format 2 added.
fn vocabulary(game: &Game) -> Strategy {
    let text = include_str!("../golden/format-2/strategy.json");
    let strategy = whole(Strategy::from_json(&game.roster, text, Refuse));
    assert_eq!(strategy.to_json(), text);
    strategy
}

/// Both forms could drift together, but the hash goes by what each word means.
#[test]
fn the_golden_strategy_of_format_2_keeps_its_meaning() {
    let game = Game::original();
    let strategy = whole(Strategy::from_bytes(&game.roster, &golden("format-2/strategy.bin"), Refuse));
    assert_eq!(strategy.hash(), 0xfb21_4a62_e0a5_9eaa);
}

#[test]
fn the_golden_files_of_format_2_are_read_and_written() {
    let game = Game::original();
    let strategy = vocabulary(&game);
    let file = golden("format-2/strategy.bin");
    assert!(file == strategy.to_bytes() && whole(Strategy::from_bytes(&game.roster, &file, Refuse)) == strategy);

    let mut pilot = Pilot::new(&strategy);
    pilot.replay(&game.watched_brawl(), 2, &mut Frame::new(&game.roster)).unwrap();
    let file = golden("format-2/pilot.bin");
    assert!(file == pilot.to_bytes() && whole(Pilot::from_bytes(&game.roster, &file, Refuse)).to_bytes() == file);

    let mut wanted = samples::huddle(&game, 1, 1);
    wanted.hints = strategy;
    let file = golden("format-2/huddle.bin");
    let found = whole(Huddle::from_bytes(&game.roster, &file, Refuse));
    assert!(found.to_bytes() == file);
    wanted.options = found.options.clone();
    samples::assert_same_huddle(&found, &wanted);
}

#[test]
fn the_golden_trace_and_view_of_format_2_have_their_length_of_a_step() {
    let roster = |step_seconds| {
        let mut schema = Schema::builder();
        let class = schema.class("elf", &[], &[]);
        schema.step_seconds(step_seconds);
        let mut roster = Roster::builder(&schema.build().unwrap());
        roster.member("ann", class);
        roster.build().unwrap()
    };
    let mut recorder = Recorder::new(&roster(0.5), 1).unwrap();
    recorder.record(&Frame::new(&roster(0.5))).unwrap();
    let mut view = View::new(&roster(0.5), 1).unwrap();
    view.add(recorder.finish()).unwrap();
    let trace_file = golden("format-2/trace.bin");
    let view_file = golden("format-2/view.bin");
    assert!(trace_file == view.traces()[0].to_bytes() && view_file == view.to_bytes());
    let change = ["a step lasted 0.5 seconds and now lasts 2; saved steps count as today's"];
    assert_eq!(Trace::from_bytes(&roster(2.0), &trace_file, Refuse).unwrap().changed, change);
    assert_eq!(View::from_bytes(&roster(2.0), &view_file, Refuse).unwrap().changed, change);
}

#[test]
fn the_golden_learner_of_format_2_has_its_report() {
    let game = Game::original();
    // No release has a live state of this file's version, 0, so each opens it by its checkpoint.
    let learner = Learner::from_bytes(&game.roster, &golden("format-2/learner.bin")).unwrap();
    let report = learner.report().unwrap();
    assert_eq!((report.estimate.games, report.strategy.label()), (4, "brawl"));
    assert_eq!(report.strategy.hints().saps(), samples::coached(&game, samples::plain_options(1)).hints.saps());
}

#[test]
fn a_strategy_of_format_2_is_written_back_as_format_1_once_that_holds_it() {
    let game = Game::original();
    let mut strategy = Strategy::new(&game.roster);
    strategy
        .push(Sap::new(game.agent("mage"), Action::WAIT).when(Measure::World(game.feature("night")), true))
        .unwrap();
    let mut newer = strategy.clone();
    newer.insert(0, Sap::new(strategy.saps()[0].owner, Action::WAIT).in_order()).unwrap();
    let file = newer.to_bytes();
    assert_eq!(file[8..10], [2, 0]);
    let mut found = whole(Strategy::from_bytes(&game.roster, &file, Refuse));
    found.remove(0).unwrap();
    assert_eq!(found.to_bytes()[8..10], [1, 0]);
    assert_eq!(found, strategy);

    let text = strategy.to_json().replacen("\"version\": 1", "\"version\": 2", 1);
    let found = whole(Strategy::from_json(&game.roster, &text, Refuse));
    assert!(text.contains("\"version\": 2") && found.to_json().contains("\"version\": 1"));
    assert_eq!(found, strategy);
}

/// By the grammar in docs/saves.md.
#[test]
fn a_save_put_together_from_the_manual_is_the_librarys_own() {
    let mut schema = Schema::builder();
    let awake = schema.feature("up", FeatureKind::Flag);
    let rest = schema.action("rest", Targeting::None);
    let class = schema.class("elf", &[awake], &[rest]);
    let mut roster = Roster::builder(&schema.build().unwrap());
    let ann = roster.member("ann", class);
    let mut strategy = Strategy::new(&roster.build().unwrap());
    let rest_at =
        |value: Value| Sap::new(ann, Action::new(rest, Aim::None)).when(Measure::of(Subject::Me, awake), value);
    for value in [true.into(), false.into(), Value::UNSEEN] {
        strategy.push(rest_at(value)).unwrap();
    }
    let sap = b"\x00\x00\x01\x00\x00\x00\x00\x00\x01\x01\x00\x00";
    let by_hand: [&[u8]; 14] = [
        b"\x89HUDDLE\n\x01\x00\x01\x00",
        &[0; 12],
        b"\x01\x02up\x00\x04\x00",
        b"\x01\x04rest\x00",
        b"\x01\x03elf\x01\x00\x01\x00",
        b"\x01\x03ann\x00\x00\x00",
        b"\x00\x01\x01",
        b"\x03",
        sap,
        b"\x01\x00\x00\x80\x3f",
        sap,
        b"\x01\x00\x00\x00\x00",
        sap,
        b"\x00",
    ];
    assert_eq!(strategy.to_bytes(), seal(by_hand.concat()));
}

#[test]
fn an_option_that_a_save_lacks_has_its_default_and_an_unknown_one_is_reported() {
    let game = Game::original();
    let mut file = samples::huddle(&game, 9, 1).to_bytes();
    let at = file.windows(6).position(|bytes| bytes == b"\x05/seed").unwrap();
    file[at + 2] = b'w';
    let Loaded { value, dropped, .. } = Huddle::from_bytes(&game.roster, &seal(file), OnMissing::Drop).unwrap();
    assert_eq!(dropped, ["the options: there is no option '/weed'; dropped the option"]);
    assert_eq!((value.options.seed, value.options.max_steps), (LearnerOptions::default().seed, 16));
}
