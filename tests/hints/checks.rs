//! Hints that are refused, and hints that the check finds fault with.

use huddle::*;

use crate::game::*;

fn faults(strategy: &Strategy, known: Option<&Knowledge>) -> Vec<String> {
    strategy.check_hints(known).iter().map(HintFault::to_string).collect()
}

#[test]
fn a_hint_that_makes_no_sense_is_refused_with_its_cause() {
    for (hint, cause) in [
        (r#""when": { "me": { "health": 30 } }"#, "it has no 'do'"),
        (
            r#""do": "heal", "on": "nearest enemy""#,
            "'heal' is for team members, so it can never be aimed at the nearest enemy",
        ),
        (r#""do": "shoot", "on": "me""#, "'shoot' is for enemies"),
        (r#""do": "heal", "on": "boss""#, "'heal' is for team members, so it can never be aimed at boss"),
        (r#""do": "shoot", "on": "bob""#, "'shoot' is for enemies, so it can never be aimed at bob"),
        (r#""do": "take", "on": "nearest enemy""#, "'take' is for neutrals"),
        (r#""do": "shoot""#, "'shoot' is aimed at an agent"),
        (r#""do": "walk""#, "'walk' goes to a point"),
        (r#""do": "revive", "on": "nearest ally""#, "'revive' is for fallen allies"),
        (r#""do": "shoot", "on": "it""#, "cannot be chosen by the candidate"),
        (r#""do": "brace", "if": { "it": { "health": 1 } }"#, "'brace' aims at nobody"),
        (r#""do": "brace", "if": { "me": { "place": [1, 2] } }"#, "a position has no range"),
        (
            r#""do": "brace", "if": { "me": { "health": { "at_least": 5, "at_most": 4 } } }"#,
            "no value lies from 5 to 4",
        ),
        (r#""do": "brace", "if": { "me": { "health": {} } }"#, "needs 'at_least' or 'at_most'"),
        (r#""do": "brace", "approach": true"#, "only an action with a range"),
        (r#""do": "walk", "away": "boss", "until": "done""#, "is never done"),
        (r#""do": "brace", "for": 0"#, "lasts 0 seconds"),
        (r#""do": "shoot", "on": "boss", "share": 1"#, "needs an aim with a selector"),
        (r#""do": "brace", "only": 1.5"#, "1.5 is not a number of agents"),
        (r#""do": "shoot", "on": "any enemy", "least": { "me": "health" }"#, "not one number about the candidate"),
        (r#""do": "brace", "in_order": true, "when": { "me": { "health": 1 } }"#, "has tests, not facts"),
        (r#""do": "walk", "to": { "from": "boss" }"#, "a place has 'from' and 'distance'"),
    ] {
        let error = try_hints(&roster(), &[hint]).unwrap_err().to_string();
        assert!(error.contains(cause), "{hint}: {error}");
    }
}

#[test]
fn a_save_with_a_hint_for_the_wrong_side_opens_and_the_check_names_it() {
    let saved = r#"{ "version": 1, "saps": [{ "agent": "ann", "do": "heal", "on": "nearest enemy" }] }"#;
    let strategy = Strategy::from_json(&roster(), saved, OnMissing::Refuse).unwrap().value;
    let strategy = Strategy::from_bytes(&roster(), &strategy.to_bytes(), OnMissing::Refuse).unwrap().value;
    assert_eq!(Vec::from_iter(strategy.check_hints(None).iter().map(|fault| fault.kind)), [HintFaultKind::WrongSide]);
}

#[test]
fn the_check_has_a_sentence_for_each_fault() {
    let hurt = r#""if": { "me": { "health": { "at_most": 50 } } }, "do": "brace""#;
    let dying = r#""if": { "me": { "health": { "at_most": 20 } } }, "do": "brace""#;
    let cases: [(&[&str], &str); 8] = [
        (
            &[r#""do": "brace", "if": { "me": { "health": { "at_least": 200 } } }"#],
            "Hint 1 can never fire: it can never be that my health is 200 or more.",
        ),
        (
            &[r#""do": "brace", "if": { "any enemy": { "count": { "at_least": 4 } } }"#],
            "Hint 1 can never fire: it can never be that the number of enemies is 4 or more.",
        ),
        (
            &[r#""do": "brace", "if": [{ "boss": { "sword": "red" } }, { "boss": { "sword": "white" } }]"#],
            "Hint 1 can never fire: it cannot be both that boss's sword is red and that boss's sword is white.",
        ),
        (
            &[r#""do": "shoot", "on": "nearest enemy of class hero""#],
            "Hint 1 can never fire: nobody in this fight can be the nearest enemy (hero).",
        ),
        (&[r#""do": "walk", "away": "me""#], "Hint 1 can never fire: I cannot move toward or away from myself."),
        (&[r#""do": null"#], "Hint 1 has no action: it only ever waits."),
        (&[hurt, dying], "Hint 2 never gets its turn: hint 1 always wins."),
        (
            &[r#""do": "walk", "to": [1, 1]"#, r#""do": "walk", "away": "boss""#],
            "Hint 2 never gets its turn: hint 1 always wins.",
        ),
    ];
    for (texts, sentence) in cases {
        assert_eq!(faults(&hints(texts), None), [sentence]);
    }
    assert_eq!(faults(&hints(&[dying, hurt, r#""do": "shoot", "on": "nearest enemy""#]), None), [""; 0]);
}

#[test]
fn the_check_names_what_was_never_seen() {
    let strategy = hints(&[
        r#""do": "shoot", "on": "nearest enemy of class imp""#,
        r#""do": "brace", "if": { "boss": { "sword": "white" } }"#,
        r#""do": "cast", "if": { "boss": { "seconds since cast": 1 } }"#,
        r#""do": "shoot", "on": "boss", "if": { "boss": { "sword": "red" } }"#,
    ]);
    let mut recorder = Recorder::new(&roster(), 1).unwrap();
    recorder.record(Fight::new(&strategy).put(BOSS, [1.0, 0.0]).observe()).unwrap();
    let mut view = View::new(&roster(), 1).unwrap();
    view.add(recorder.finish()).unwrap();
    let expected = [
        "Hint 1 names the nearest enemy (imp), which has never been seen.",
        "Hint 2 names the sword 'white', which has never been seen.",
        "Hint 3 names the time since boss began to cast, which has never been seen.",
    ];
    assert_eq!(faults(&strategy, Some(view.knowledge())), expected);
}
