//! Hints in saves and hashes. [`hints`] holds that each comes back from a file as it was.

use std::collections::BTreeSet;

use huddle::*;

use crate::game::*;

#[test]
fn a_pilot_saved_in_mid_fight_keeps_its_times_commitments_and_claims() {
    let mut fight = Fight::of(&[
        r#""if": { "boss": { "seconds since cast": 0.5 } }, "do": "brace""#,
        r#""if": { "world": { "seconds": 0 } }, "do": "shoot", "on": "nearest enemy", "for": 0.8, "only": 1"#,
    ]);
    fight.put(BOB, [1.0, 0.0]).put(BOSS, [5.0, 0.0]).began(BOSS, Order::new(CAST)).play(2);
    fight.pilot = Pilot::from_bytes(&roster(), &fight.pilot.to_bytes(), OnMissing::Refuse).unwrap().value;
    let shoot = "shoot on boss";
    assert_eq!([(); 7].map(|()| fight.ann()), [shoot, shoot, shoot, "brace", shoot, shoot, "wait"]);
}

#[test]
fn each_part_of_a_hint_counts_in_the_hash() {
    let parts = [
        r#""note": """#,
        r#""in_order": true"#,
        r#""approach": true"#,
        r#""share": 1"#,
        r#""only": 1"#,
        r#""for": 1"#,
        r#""until": "done""#,
        r#""least": { "it": "health" }"#,
        r#""most": { "it": "health" }"#,
        r#""until": { "me": { "health": 1 } }"#,
        r#""if": { "me": { "health": 1 } }"#,
        r#""if": { "me": { "health": { "not": 1 } } }"#,
        r#""if": { "me": { "health": { "at_most": 1 } } }"#,
        r#""if": { "any enemy": { "count": 1 } }"#,
        r#""if": { "any enemy with sword between red and white": { "count": 1 } }"#,
        r#""if": { "any enemy from boss": { "count": 1 } }"#,
    ];
    let hash = |part| hints(&[&format!(r#""do": "shoot", "on": "nearest enemy", {part}"#)]).hash();
    assert_eq!(BTreeSet::from(parts.map(hash)).len(), parts.len());
}

/// A game whose names are also words of the JSON form.
fn awkward_roster(values: [&str; 2]) -> Roster {
    let mut schema = Schema::builder();
    let count = schema.feature("count", FeatureKind::category(values));
    let rest = schema.action("rest", Targeting::None);
    let class = schema.class("hero", &[count], &[rest]);
    let mut roster = Roster::builder(&schema.build().unwrap());
    for name in ["it", "any ally", "target of me"] {
        roster.member(name, class);
    }
    roster.build().unwrap()
}

#[test]
fn a_name_and_the_phrase_that_it_spells_stay_apart() {
    let roster = awkward_roster(["one", "two"]);
    let count = FeatureId::new(0);
    let mut sap = Sap::new(HERO, Action::WAIT);
    let phrases = [Selector::any(Among::Allies).into(), Subject::TargetOf(Anchor::Me), Subject::TargetOf(ANN.into())];
    for subject in [ANN, BOB, CAT].map(Subject::from).into_iter().chain(phrases) {
        sap = sap.only_if(Measure::Count(subject).is(1)).only_if(Measure::of(subject, count).is(1));
    }
    let mut strategy = Strategy::new(&roster);
    strategy.push(sap).unwrap();
    assert_eq!(Strategy::from_json(&roster, &strategy.to_json(), OnMissing::Refuse).unwrap().value, strategy);
}

#[test]
fn after_a_patch_a_test_follows_its_value_by_name_or_its_hint_is_dropped_whole() {
    let hint = r#""do": "rest", "if": { "me": { "count": "two" }, "world": { "seconds": 1 } }"#;
    let saved = try_hints(&awkward_roster(["one", "two"]), &[hint]).unwrap().to_bytes();
    let swapped = Strategy::from_bytes(&awkward_roster(["two", "one"]), &saved, OnMissing::Refuse).unwrap();
    assert_eq!(swapped.value.saps()[0].tests[0].range, Range::exactly(0));
    let renamed = Strategy::from_bytes(&awkward_roster(["one", "three"]), &saved, OnMissing::Drop).unwrap();
    assert!(renamed.value.saps().is_empty());
    assert_eq!(renamed.dropped, ["SAP 1: there is no count value 'two'; dropped the SAP"]);
}
