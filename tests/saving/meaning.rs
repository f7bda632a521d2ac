//! Patches that leave every name in place, and could still change what a save means.

use huddle::OnMissing::{Drop, Refuse};
use huddle::*;

use crate::uses::whole;

const PLACE: FeatureId = FeatureId::new(0);
const HEALTH: FeatureId = FeatureId::new(1);
const ANN: AgentId = AgentId::new(0);
const BOSS: AgentId = AgentId::new(1);

#[derive(Clone)]
struct Duel {
    place: FeatureKind,
    most_health: f32,
    moods: &'static [&'static str],
    ogre_has_mood: bool,
    /// A scalar that everyone has.
    extra: &'static str,
    moves: [&'static str; 2],
    blast: Targeting,
    boss_side: Side,
    /// They are absent.
    imps: usize,
    step_seconds: f32,
    /// In place of the default similarity, which measures the hero's health and the enemy's distance.
    similarity: Option<Similarity>,
}

const DUEL: Duel = Duel {
    place: FeatureKind::Position2([0.0; 2], [50.0; 2]),
    most_health: 100.0,
    moods: &["calm", "wary", "angry"],
    ogre_has_mood: true,
    extra: "mana",
    moves: ["walk", "dash"],
    blast: Targeting::Point { range: 99.0 },
    boss_side: Side::Enemy,
    imps: 0,
    step_seconds: 0.1,
    similarity: None,
};

impl Duel {
    fn roster(self) -> Roster {
        let mut schema = Schema::builder();
        schema.feature("place", self.place);
        schema.feature("health", FeatureKind::Scalar(0.0, self.most_health));
        let extra = schema.feature(self.extra, FeatureKind::Scalar(0.0, 9.0));
        let mood = schema.feature("mood", FeatureKind::category(self.moods.iter().copied()));
        let mut actions = self.moves.map(|name| schema.action(name, Targeting::Move { stride: 1.0 })).to_vec();
        actions.extend([schema.action("blast", self.blast), schema.action("rest", Targeting::None)]);
        let features = [PLACE, HEALTH, extra, mood];
        let hero = schema.class("hero", &features, &actions);
        let ogre = schema.class("ogre", &features[..if self.ogre_has_mood { 4 } else { 3 }], &[]);
        schema.step_seconds(self.step_seconds);
        let mut roster = Roster::builder(&schema.build().unwrap());
        roster.member("ann", hero);
        roster.agent("boss", ogre, self.boss_side, Controller::Model);
        (0..self.imps).for_each(|number| _ = roster.enemy(format!("imp {number}"), ogre));
        self.similarity.into_iter().for_each(|similarity| roster.similarity(None, similarity));
        roster.build().unwrap()
    }
}

fn hints(roster: &Roster, hints: &[&str]) -> Strategy {
    let saps: Vec<String> = hints.iter().map(|hint| format!(r#"{{ "agent": "ann", {hint} }}"#)).collect();
    whole(Strategy::from_json(roster, &format!(r#"{{ "saps": [{}] }}"#, saps.join(",")), Refuse))
}

fn in_both_forms(saved: &Strategy, now: &Roster) -> [Loaded<Strategy>; 2] {
    [
        Strategy::from_bytes(now, &saved.to_bytes(), Drop).unwrap(),
        Strategy::from_json(now, &saved.to_json(), Drop).unwrap(),
    ]
}

/// Of the moments from 1 to 40, which give the hero's health and the boss's distance, those when the hero rests.
fn rests(strategy: &Strategy) -> Vec<u8> {
    let rests = |&moment: &u8| {
        let mut frame = Frame::new(strategy.roster());
        frame.agent(ANN, Status::Ready).set(PLACE, [0.0, 0.0]).set(HEALTH, f32::from(moment));
        frame.agent(BOSS, Status::Ready).set(PLACE, [f32::from(moment), 0.0]);
        Pilot::new(strategy).decide(&frame).unwrap()[ANN.index()].is_some()
    };
    (1..=40).filter(rests).collect()
}

#[test]
fn a_hint_reaches_as_far_after_a_range_is_widened() {
    let tougher = Duel { most_health: 1000.0, ..DUEL };
    let larger = Duel { place: FeatureKind::Position2([-200.0; 2], [300.0; 2]), ..DUEL };
    let cases = [
        (r#"{ "me": { "health": 10 } }"#, tougher, 1..=20, "of 'health' is now 1000; the saved SAPs keep theirs, 100"),
        (r#"{ "nearest enemy": { "distance from me": 10 } }"#, larger, 5..=15, "of distances is now 500"),
    ];
    for (fact, patched, reach, change) in cases {
        // The similarity measures the fact, or else it is a term of that hint alone.
        for similarity in [None, Some(Similarity::new().term(Measure::Time, 1.0))] {
            let rest = format!(r#""do": "rest", "guard": 0.105, "when": {fact}"#);
            let hints_in = |game: Duel| {
                let roster = Duel { similarity: similarity.clone(), ..game }.roster();
                hints(&roster, &[r#""do": null, "in_order": true"#, &rest])
            };
            let saved = hints_in(DUEL);
            let written_today = hints_in(patched.clone());
            let now = written_today.roster();
            assert_eq!((rests(&saved), rests(&written_today).len()), (reach.clone().collect(), 40));
            for loaded in in_both_forms(&saved, now) {
                assert!(matches!(&loaded.changed[..], [line] if line.contains(change)), "{:?}", loaded.changed);
                let [from_bytes, from_json] = in_both_forms(&loaded.value, now).map(|again| again.value);
                let carried = loaded.value.carry_over(now).unwrap().0;
                for strategy in [loaded.value, from_bytes, from_json, carried] {
                    assert_eq!(rests(&strategy), rests(&saved));
                }
            }
        }
    }
}

#[test]
fn a_count_is_as_exact_after_agents_are_added() {
    let waits = r#""do": null, "in_order": true"#;
    let saved =
        hints(&DUEL.roster(), &[waits, r#""do": "rest", "guard": 0.2, "when": { "any enemy": { "count": 2 } }"#]);
    for loaded in in_both_forms(&saved, &Duel { imps: 8, ..DUEL }.roster()) {
        assert_eq!(rests(&loaded.value), [0; 0]);
    }
}

#[test]
fn a_huddle_and_its_learner_keep_the_spans_of_their_hints() {
    let mut huddle = Huddle::new(&DUEL.roster(), Goal::victory());
    let rest = r#""do": "rest", "guard": 0.105, "when": { "me": { "health": 10 } }"#;
    huddle.hints = hints(&DUEL.roster(), &[r#""do": null, "in_order": true"#, rest]);
    let now = Duel { most_health: 1000.0, ..DUEL }.roster();
    let loaded = whole(Huddle::from_bytes(&now, &huddle.to_bytes(), Refuse));
    let resumed = Learner::from_bytes(&now, &loaded.learner(None).unwrap().to_bytes()).unwrap();
    assert_eq!(rests(&resumed.best().hints()), Vec::from_iter(1..=20));
}

#[test]
fn a_hint_that_would_be_broader_is_dropped_whole() {
    let between = r#""do": "rest", "if": { "boss": { "mood": { "at_least": "calm", "at_most": "wary" } } }"#;
    let at_least = r#""do": "blast", "on": "nearest enemy with mood at least wary""#;
    let ranked = r#""do": "blast", "on": "highest mood enemy""#;
    let preferred = r#""do": "blast", "on": "any enemy", "least": { "it": "mood" }"#;
    let negated = r#""do": "rest", "if": { "nearest enemy": { "mood": { "not": "angry" } } }"#;
    let own = r#""do": "rest", "if": { "me": { "mood": { "not": "angry" } } }"#;
    let saved = hints(&DUEL.roster(), &[between, at_least, ranked, preferred, negated, own]);
    let patches: [(Duel, &[usize], &str); 5] = [
        (Duel { moods: &["asleep", "calm", "wary", "angry"], ..DUEL }, &[], ""),
        (Duel { moods: &["calm", "wary", "angry", "asleep"], ..DUEL }, &[2], "range of 'mood' now holds other values"),
        (Duel { moods: &["calm", "bored", "wary", "angry"], ..DUEL }, &[1], "range of 'mood' now holds other values"),
        (Duel { moods: &["calm", "angry", "wary"], ..DUEL }, &[1, 2, 3, 4], "'mood'"),
        (Duel { ogre_has_mood: false, ..DUEL }, &[1, 2, 3, 4, 5], "'mood'"),
    ];
    for (patched, lost, cause) in patches {
        for Loaded { value, dropped, .. } in in_both_forms(&saved, &patched.roster()) {
            assert_eq!((value.saps().len(), dropped.len()), (6 - lost.len(), lost.len()), "{dropped:?}");
            for (line, number) in dropped.iter().zip(lost) {
                assert!(line.starts_with(&format!("SAP {number}:")) && line.contains(cause), "{line}");
            }
        }
    }
}

#[test]
fn a_point_is_not_taken_for_one_of_another_kind() {
    let saved = hints(&DUEL.roster(), &[r#""do": "blast", "at": [3, 4]"#, r#""do": "rest""#]);
    for loaded in in_both_forms(&saved, &Duel { place: FeatureKind::Position3([0.0; 3], [50.0; 3]), ..DUEL }.roster()) {
        assert_eq!((loaded.value.saps(), loaded.dropped.len()), (&saved.saps()[1..], 1));
    }
    let now = Duel { blast: Targeting::Move { stride: 1.0 }, ..DUEL }.roster();
    assert_eq!(
        Strategy::from_bytes(&now, &saved.to_bytes(), Drop).unwrap().dropped,
        ["SAP 1: 'blast' was aimed at a point and is now aimed at a destination; dropped the SAP"]
    );
}

#[test]
fn a_name_and_a_word_of_the_json_form_do_not_take_each_others_place() {
    let with_count = Duel { extra: "count", ..DUEL }.roster();
    let fact = r#""do": "rest", "when": { "boss": { "count": 1 } }"#;
    let word = hints(&DUEL.roster(), &[fact]);
    assert_eq!(whole(Strategy::from_json(&with_count, &word.to_json(), Refuse)).saps(), word.saps());

    let of_format_1 = format!(r#"{{ "version": 1, "saps": [{{ "agent": "ann", {fact} }}] }}"#);
    for file in [hints(&with_count, &[fact]).to_json(), of_format_1] {
        let error = Strategy::from_json(&DUEL.roster(), &file, Refuse).unwrap_err();
        assert!(error.to_string().contains("there is no feature 'count'"), "{error}");
    }
}

#[test]
fn what_bears_on_a_kept_hint_is_said() {
    let approach = r#""do": "blast", "on": "boss", "approach": true"#;
    let learned = r#""do": "rest", "learned": true, "when": { "me": { "health": 5 } }"#;
    let saved = hints(&DUEL.roster(), &[approach, learned, r#""do": "walk", "away": "boss""#]);
    let patches = [
        (DUEL, None),
        (
            Duel { place: FeatureKind::Position2([0.0; 2], [50.0, 60.0]), ..DUEL },
            Some("the map has other bounds, and fleeing and places keep within those of today"),
        ),
        (Duel { moves: ["dash", "walk"], ..DUEL }, Some("'hero' now walks into range by another move")),
        (
            Duel { similarity: Some(Similarity::new()), ..DUEL },
            Some("the similarity has no term for my health, so learned SAPs ignore it"),
        ),
    ];
    for (patched, change) in patches {
        for loaded in in_both_forms(&saved, &patched.roster()) {
            assert_eq!((loaded.value.saps().len(), loaded.changed.len()), (3, change.iter().count()));
            assert_eq!(loaded.changed.first().map(String::as_str), change);
        }
    }
}

#[test]
fn what_bears_on_a_goal_or_a_recording_is_said() {
    let then = Duel { step_seconds: 0.5, ..DUEL }.roster();
    let huddle = Huddle::new(&then, Goal::victory());
    let now = Duel { boss_side: Side::Neutral, step_seconds: 0.25, ..DUEL }.roster();
    assert_eq!(
        Huddle::from_bytes(&now, &huddle.to_bytes(), Refuse).unwrap().changed,
        [
            "'boss' has left a class or a side that the goal is about",
            "a step lasted 0.5 seconds and now lasts 0.25; saved steps count as today's",
            "the side of 'boss' was 'enemy' and is now 'neutral'",
        ]
    );
    let error = Learner::from_bytes(&DUEL.roster(), &huddle.learner(None).unwrap().to_bytes()).unwrap_err();
    assert!(error.to_string().contains("length of a step"), "{error}");
}
