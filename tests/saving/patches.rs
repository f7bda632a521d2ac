//! Round trips, in the same game and after patches to it.

use huddle::OnMissing::{Drop, Refuse};
use huddle::*;

use crate::game::*;
use crate::samples::{self, assert_same_huddle, assert_same_view};
use crate::uses::whole;

/// Pairs of the game that saves and the game that loads: the same, or reordered and added to.
fn versions(count: u64) -> impl Iterator<Item = (u64, Game, Game)> {
    (0..count).map(|seed| match seed % 3 {
        0 => (seed, Game::shuffled(seed), Game::shuffled(seed)),
        1 => (seed, Game::original(), Game::shuffled(seed)),
        _ => (seed, Game::shuffled(seed), Game::shuffled(!seed)),
    })
}

#[test]
fn a_strategy_comes_back_exactly_in_both_forms() {
    for (seed, then, now) in versions(300) {
        let saved = samples::strategy(&then, seed, 12);
        let wanted = samples::strategy(&now, seed, 12);
        let bytes = saved.to_bytes();
        let text = saved.to_json();
        for found in
            [Strategy::from_bytes(&now.roster, &bytes, Refuse), Strategy::from_json(&now.roster, &text, Refuse)]
        {
            let found = whole(found);
            assert_eq!(found.saps(), wanted.saps(), "{text}");
            assert_eq!((found.rule(), found.hash(), found.label()), (saved.rule(), saved.hash(), saved.label()));
        }
    }
}

#[test]
fn awkward_numbers_come_back_exactly() {
    let game = Game::original();
    let health = game.feature("health");
    let stunned = game.feature("stunned");
    let mut strategy = Strategy::new(&game.roster);
    for number in [7.038531e-26, f32::MIN_POSITIVE, 1e-45, -0.0, 0.1, 99.99999, UNSEEN] {
        let sap = Sap::new(game.agent("mage"), Action::at(game.action("move"), [1.0, 0.0, -0.0]));
        let sap = sap.when(Measure::of(Subject::Me, health), number).when(Measure::of(Subject::Me, stunned), -0.0);
        strategy.push(sap.guard(-0.0)).unwrap();
    }
    let from_json = whole(Strategy::from_json(&game.roster, &strategy.to_json(), Refuse));
    for found in [from_json, whole(Strategy::from_bytes(&game.roster, &strategy.to_bytes(), Refuse))] {
        assert_eq!((found.saps(), found.hash()), (strategy.saps(), strategy.hash()));
    }
}

#[test]
fn traces_views_and_huddles_come_back_exactly() {
    for (seed, then, now) in versions(60) {
        let found = whole(Trace::from_bytes(&now.roster, &samples::trace(&then, seed, 30).to_bytes(), Refuse));
        assert_eq!(found, samples::trace(&now, seed, 30));
        let found = whole(View::from_bytes(&now.roster, &samples::view(&then, seed, 9).to_bytes(), Refuse));
        assert_same_view(&found, &samples::view(&now, seed, 9));
        let found = whole(Huddle::from_bytes(&now.roster, &samples::huddle(&then, seed, 5).to_bytes(), Refuse));
        assert_same_huddle(&found, &samples::huddle(&now, seed, 5));
    }
}

#[test]
fn a_huddle_learns_the_same_after_loading() {
    let game = Game::original();
    let mut huddle = samples::coached(&game, samples::options(1));
    huddle.learn(&mut game.brawl()).unwrap();
    huddle.start_from(Some(0)).unwrap();
    let mut loaded = whole(Huddle::from_bytes(&game.roster, &huddle.to_bytes(), Refuse));
    assert_same_huddle(&loaded, &huddle);
    assert_eq!(loaded.learn(&mut game.brawl()).unwrap().strategy, huddle.learn(&mut game.brawl()).unwrap().strategy);
}

#[test]
fn a_huddle_with_parts_of_another_roster_is_saved_by_their_own_names() {
    let game = Game::shuffled(1);
    let other = Game::shuffled(2);
    let mut huddle = samples::huddle(&game, 4, 3);
    huddle.view = samples::view(&other, 4, 3);
    let found = whole(Huddle::from_bytes(&game.roster, &huddle.to_bytes(), Refuse));
    assert_same_huddle(&found, &samples::huddle(&game, 4, 3));
}

#[test]
fn a_pilot_goes_on_as_if_it_had_not_been_saved() {
    for (seed, then, now) in versions(60) {
        let saved = samples::pilot(&then, seed, 20);
        let mut found = whole(Pilot::from_bytes(&now.roster, &saved.to_bytes(), Refuse));
        assert_eq!(found.fires(), saved.fires());
        // Ties between agents go to the lowest slot, so counts may differ in a reordered game.
        let mut wanted = samples::pilot(&now, seed, 20);
        let model = OpponentModel::new(&samples::view(&now, seed, 30), ModelOptions::default()).unwrap();
        for pilot in [&mut found, &mut wanted] {
            pilot.set_strategy(&samples::strategy(&now, seed, 20)).unwrap();
            pilot.set_model(Some(&model)).unwrap();
        }
        assert_eq!(found.to_bytes(), wanted.to_bytes());
        let later = samples::trace(&now, seed + 1, 30);
        let mut frame = Frame::new(&now.roster);
        for step in 0..later.frame_count() {
            later.read(step, &mut frame).unwrap();
            assert_eq!(found.decide(&frame).unwrap(), wanted.decide(&frame).unwrap());
        }
    }
}

/// Each with a name that a refusal must offer instead.
const CUTS: [(&str, &str); 6] =
    [("world", "boss"), ("stunned", "health"), ("night", "wind"), ("red", "white"), ("rain", "strike"), ("me", "mage")];

#[test]
fn what_is_gone_is_refused_by_name_with_the_choices() {
    let game = Game::original();
    let strategy = samples::strategy(&game, 1, 200);
    for (cut, choice) in CUTS {
        let roster = &Game::without(cut).roster;
        for error in [
            Strategy::from_bytes(roster, &strategy.to_bytes(), Refuse).unwrap_err(),
            Strategy::from_json(roster, &strategy.to_json(), Refuse).unwrap_err(),
            Trace::from_bytes(roster, &samples::trace(&game, 1, 40).to_bytes(), Refuse).unwrap_err(),
            View::from_bytes(roster, &samples::view(&game, 1, 40).to_bytes(), Refuse).unwrap_err(),
            Huddle::from_bytes(roster, &samples::huddle(&game, 1, 40).to_bytes(), Refuse).unwrap_err(),
            Pilot::from_bytes(roster, &samples::pilot(&game, 1, 200).to_bytes(), Refuse).unwrap_err(),
        ] {
            let message = error.to_string();
            assert_eq!(error.kind(), ErrorKind::Missing, "{message}");
            assert!(message.contains(&format!("'{cut}'; the choices")) && message.contains(choice), "{message}");
        }
    }
}

#[test]
fn a_trace_drops_what_is_gone_and_says_so_once() {
    for seed in 0..10 {
        let bytes = samples::trace(&Game::original(), seed, 40).to_bytes();
        for (cut, _) in CUTS {
            let now = Game::new(Patch { seed: Some(seed), without: cut, ..ORIGINAL });
            let Loaded { value, dropped, .. } = Trace::from_bytes(&now.roster, &bytes, Drop).unwrap();
            assert_eq!(value, samples::trace(&now, seed, 40), "{cut}");
            assert!(matches!(&dropped[..], [line] if line.contains(&format!("'{cut}'"))), "{dropped:?}");
        }
    }
}

#[test]
fn a_view_drops_another_encounters_agent_whose_class_is_gone() {
    let now = Game::without("rat");
    let bytes = samples::view(&Game::original(), 3, 9).to_bytes();
    let Loaded { value, dropped, .. } = View::from_bytes(&now.roster, &bytes, Drop).unwrap();
    assert_same_view(&value, &samples::view(&now, 3, 9));
    assert_eq!(dropped[0], "trace 2: there is no class 'rat'; dropped the agent 'a rat'");
}

#[test]
fn a_sap_that_loses_any_part_is_dropped_whole() {
    let text = r#"{ "saps": [
        { "agent": "mage", "do": "shout", "when": { "boss": { "sword": "red", "health": 5 } } },
        { "agent": "mage", "do": "shout", "when": { "boss": { "sword": "red" } } },
        { "agent": "mage", "do": "move", "to": [35, 1] },
        { "agent": "mage", "do": "move", "to": [25, 1] } ] }"#;
    let bytes = whole(Strategy::from_json(&Game::original().roster, text, Refuse)).to_bytes();
    let now = Game::new(Patch { without: "red", size: 30.0, ..ORIGINAL });
    let mage = now.agent("mage");
    let wanted = [Sap::new(mage, Action::at(now.action("move"), [25.0, 1.0]))];
    assert_eq!(Strategy::from_json(&now.roster, text, Drop).unwrap().value.saps(), wanted);
    let Loaded { value, dropped, .. } = Strategy::from_bytes(&now.roster, &bytes, Drop).unwrap();
    assert_eq!(value.saps(), wanted);
    assert_eq!(
        dropped[..2],
        [
            "SAP 1: there is no sword value 'red'; dropped the SAP",
            "SAP 2: there is no sword value 'red'; dropped the SAP"
        ]
    );
    assert!(matches!(&dropped[2..], [line] if line.starts_with("SAP 3: the point") && line.ends_with("the SAP")));
}

#[test]
fn a_pilot_keeps_the_fire_counts_of_the_saps_that_are_left() {
    let then = Game::original();
    let now = Game::without("rain");
    let saved = samples::pilot(&then, 2, 40);
    let Loaded { value, dropped, .. } = Pilot::from_bytes(&now.roster, &saved.to_bytes(), Drop).unwrap();
    let counts = saved.strategy().saps().iter().zip(saved.fires());
    let left = counts.filter(|(sap, _)| sap.action.kind != Some(then.action("rain"))).map(|(_, &fires)| fires);
    assert_eq!(value.fires(), Vec::from_iter(left));
    assert!(dropped.iter().all(|line| line.contains("'rain'")), "{dropped:?}");
    assert!(dropped.iter().any(|line| line.starts_with("the memory of")), "{dropped:?}");
}

#[test]
fn a_goal_follows_its_values_by_name_or_is_dropped_whole() {
    let game = Game::original();
    let boss = Who::Agent(game.agent("boss"));
    let sword = game.feature("sword");
    let alive = Condition::Alive(Who::Side(Side::Party));
    for grey_or_white in [Condition::Between(boss, sword, 0.0, 1.0), Condition::Near(boss, sword, 0.0.into(), 1.0)] {
        let bytes = Huddle::new(&game.roster, Goal::new([grey_or_white, alive])).to_bytes();
        let mut outcomes = [0, 0];
        for now in (0..20).map(Game::shuffled) {
            let Loaded { value, dropped, .. } = Huddle::from_bytes(&now.roster, &bytes, Drop).unwrap();
            let are_neighbours = now.sword("grey").unwrap().abs_diff(now.sword("white").unwrap()) == 1;
            assert_eq!((value.goal.conditions.len(), dropped.len()), if are_neighbours { (2, 0) } else { (0, 1) });
            outcomes[dropped.len()] += 1;
            for name in ["grey", "white", "red", "new sword"] {
                let mut frame = Frame::new(&now.roster);
                frame.agent(now.agent("mage"), Status::Ready);
                frame.agent(now.agent("boss"), Status::Ready).set(now.feature("sword"), now.sword(name).unwrap());
                assert_eq!(value.goal.is_met(&frame).ok(), are_neighbours.then_some(["grey", "white"].contains(&name)));
            }
        }
        assert!(!outcomes.contains(&0));
    }
}

#[test]
fn an_attempt_that_has_lost_a_sap_claims_no_wins() {
    let game = Game::original();
    let mut huddle = samples::coached(&game, samples::plain_options(1));
    huddle.learn(&mut game.brawl()).unwrap();
    let loaded = Huddle::from_bytes(&Game::without("strike").roster, &huddle.to_bytes(), Drop).unwrap();
    let attempt = &loaded.value.history()[0];
    assert_eq!((huddle.history()[0].games, attempt.games, attempt.wins, attempt.solved), (4, 0, 0, false));
    assert_eq!(loaded.changed, ["attempt 1 has lost a SAP, so its wins no longer count"]);
}

#[test]
fn a_feature_or_an_action_that_changed_its_nature_is_not_mistaken_for_the_old() {
    let roster = |kind: FeatureKind, targeting: Targeting| {
        let mut schema = Schema::builder();
        let mood = schema.feature("mood", kind);
        let wave = schema.action("wave", targeting);
        let class = schema.class("hero", &[mood], &[wave]);
        let mut roster = Roster::builder(&schema.build().unwrap());
        roster.member("mage", class);
        roster.build().unwrap()
    };
    let then = roster(FeatureKind::Flag, Targeting::None);
    let mut recorder = Recorder::new(&then, 1).unwrap();
    let mut frame = Frame::new(&then);
    frame.agent(AgentId::new(0), Status::Ready).set(FeatureId::new(0), true).began(Order::new(ActionId::new(0)));
    recorder.record(&frame).unwrap();
    let now = roster(FeatureKind::Scalar(0.0, 9.0), Targeting::Agent { among: Among::Team, range: f32::INFINITY });
    assert_eq!(
        Trace::from_bytes(&now, &recorder.finish().to_bytes(), Drop).unwrap().dropped,
        [
            "the trace: the feature 'mood' was a flag and is now a scalar; dropped what was seen of it",
            "the trace: 'wave' was aimed at nothing and is now aimed at an agent; dropped what was seen of it",
        ]
    );
}

#[test]
fn a_label_is_read_without_a_roster_and_changes_no_decision() {
    let game = Game::original();
    let mut strategy = samples::strategy(&game, 7, 3);
    let huddle = samples::huddle(&game, 7, 3);
    let pilot = samples::pilot(&game, 7, 3);
    let marked = format!("\u{feff}{}", strategy.to_json());
    for file in [strategy.to_bytes(), strategy.to_json().into(), marked.into(), huddle.to_bytes(), pilot.to_bytes()] {
        assert_eq!(Strategy::read_label(&file).unwrap(), "crypt \"7\"\n");
    }
    assert_eq!(Strategy::read_label(&huddle.view.to_bytes()).unwrap(), "");
    let learner = samples::learner(&game, samples::options(0), 100);
    assert_eq!((&*Strategy::read_label(&learner.to_bytes()).unwrap(), learner.best().label()), ("brawl", "brawl"));

    strategy.set_label("x".repeat(limits::LABEL_BYTES)).unwrap();
    assert_eq!((&strategy, strategy.hash()), (&huddle.hints, huddle.hints.hash()));
    assert_eq!(strategy.set_label("x".repeat(limits::LABEL_BYTES + 1)).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(Strategy::read_label(&strategy.to_bytes()).unwrap().len(), limits::LABEL_BYTES);
}
