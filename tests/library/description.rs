//! A game described in JSON is the game that the builders declare.

use huddle::*;

const MANUAL: &str = include_str!("../../docs/game-description.md");

fn example() -> &'static str {
    MANUAL.split_once("```json\n").unwrap().1.split_once("```").unwrap().0
}

fn load_with(written: &str, instead: &str) -> Result<GameDescription> {
    assert!(example().contains(written), "{written}");
    GameDescription::from_json(&example().replacen(written, instead, 1))
}

#[test]
fn the_manuals_example_is_what_the_builders_declare() {
    let mut schema = Schema::builder();
    schema.step_seconds(0.25);
    let place = schema.feature("place", FeatureKind::Position2([0.0, 0.0], [30.0, 30.0]));
    let health = schema.feature("health", FeatureKind::Scalar(0.0, 100.0));
    let mood = schema.feature("mood", FeatureKind::category(["calm", "alert"]));
    let alarm = schema.world_feature("alarm", FeatureKind::Flag);
    schema.health(health);
    let walk = schema.action("walk", Targeting::Move { stride: 2.0 });
    let grab = schema.action("grab", Targeting::Agent { among: Among::Enemies, range: 1.5 });
    let whistle = schema.action("whistle", Targeting::None);
    let crook = schema.class("crook", &[place, health], &[walk, whistle]);
    let watchman = schema.class("watchman", &[place, mood], &[walk, grab]);
    let mut roster = Roster::builder(&schema.build().unwrap());
    let thief = roster.member("thief", crook);
    let guard = roster.enemy("guard", watchman);
    let terms = Similarity::new().term_with_span(Measure::distance_to(guard), 2.0, 10.0);
    roster.similarity(Some(crook.into()), terms.term(Measure::World(alarm), 1.0));
    roster.share(crook);
    roster.coach_only(whistle);

    let game = GameDescription::from_json(example()).unwrap();
    assert_eq!(format!("{:#?}", game.roster), format!("{:#?}", roster.build().unwrap()));
    let conditions = [
        Condition::Near(Who::Agent(thief), place, [26.0, 15.0].into(), 1.0),
        Condition::Between(Who::Class(crook), health, 50.0, f32::INFINITY),
        Condition::Near(Who::World, alarm, false.into(), 0.0),
        Condition::Alive(Who::Side(Side::Party)),
    ];
    assert_eq!(game.goal, Goal::new(conditions));
}

#[test]
fn heights_sides_points_and_controllers_can_be_described() {
    let game = GameDescription::from_json(
        r#"{ "up_axis": "y",
        "features": [{ "name": "place", "type": "position", "min": [0, 0, 0], "max": [9, 2, 9] },
                     { "name": "loyalty", "type": "side" }],
        "actions": [{ "name": "blast", "aim": "point" }],
        "classes": [{ "name": "mage", "features": ["place", "loyalty"], "actions": ["blast"] }],
        "agents": [{ "name": "ann", "class": "mage", "side": "party", "controller": "host",
                     "similarity": { "euclidean": true, "terms": [{ "of": "me", "measure": "place" }] } }] }"#,
    );
    let GameDescription { roster, goal, .. } = game.unwrap();
    let schema = roster.schema();
    assert_eq!(schema.up_axis(), Some(1));
    assert_eq!(schema.features()[0].kind, FeatureKind::Position3([0.0; 3], [9.0, 2.0, 9.0]));
    assert_eq!(schema.side_feature(), schema.find_feature("loyalty"));
    assert_eq!(schema.actions()[0].targeting, Targeting::Point { range: f32::INFINITY });
    assert_eq!(roster.slots()[0].controller, Controller::Host);
    let similarity = Similarity::new().term(Measure::of(Subject::Me, FeatureId::new(0)), 1.0).euclidean();
    assert_eq!(roster.similarity(AgentId::new(0)), Some(&similarity));
    assert_eq!(goal, Goal::victory());
}

#[test]
fn a_hint_finds_what_the_description_says_was_renamed() {
    let renames = r#""renamed": { "run": "walk" }, "renamed_agents": { "sentry": "guard" }, "step_seconds""#;
    let roster = load_with(r#""step_seconds""#, renames).unwrap().roster;
    let old_hints = r#"{ "saps": [{ "agent": "thief", "do": "run", "away": "sentry" }] }"#;
    let hints = Strategy::from_json(&roster, old_hints, OnMissing::Refuse).unwrap().value;
    assert_eq!(roster.describe_action(&hints.saps()[0].action), "walk away from guard");
}

#[test]
fn an_error_names_its_place() {
    let in_manual = MANUAL.split_once("```text\n").unwrap().1.lines().next().unwrap();
    for (written, instead, expected) in [
        (r#""class": "watchman""#, r#""class": "watchmen""#, in_manual),
        ("0.25,", "0,25,", "at line 2 column"),
        (r#""step_seconds""#, r#""seconds""#, "there is no key 'seconds'"),
        (r#""step_seconds": 0.25"#, r#""version": 9, "new": 1"#, "from a newer version"),
        (r#""name": "mood", "#, "", "feature 3: it needs 'name'"),
        (r#""name": "mood""#, r#""name": "place""#, "class 'watchman': 'features': there is no feature 'mood'"),
        (r#", "max": 100"#, "", "feature 'health': it needs 'max'"),
        (r#""max": 100"#, r#""max": "100""#, "feature 'health': 'max': expected a number"),
        (r#""max": 100"#, r#""max": -1"#, "feature 'health': its bounds"),
        ("[30, 30]", "[30, 30, 30]", "feature 'place': 'max': expected [x, y]"),
        (r#""type": "flag""#, r#""type": "flag", "max": 1"#, "feature 'alarm': there is no key 'max'"),
        (r#""stride": 2"#, r#""range": 2"#, "action 'walk': only an action with an 'aim' at a point or a group"),
        (r#""aim": "enemy""#, r#""aim": "foe""#, "action 'grab': there is no aim 'foe'; the choices are 'enemy'"),
        (r#""of": "guard""#, r#""of": "gaurd""#, "class 'crook': 'similarity': term 1: there is no agent 'gaurd'"),
        (r#""weight": 2"#, r#""weight": -2"#, "the similarity of crook"),
        (r#", "side": "enemy""#, "", "agent 'guard': it needs 'side'"),
        (r#""within": 1"#, r#""within": -1"#, "'goal': condition 1: the tolerance is -1"),
        (r#""at_least": 50"#, r#""at_least": 50, "is": 60"#, "'goal': condition 2: a feature takes 'is'"),
        (r#""is": "alive""#, r#""is": "well""#, "'goal': condition 4: 'is': there is no state 'well'"),
        (r#""is": "alive""#, r#""is": "alive", "agent": "thief""#, "condition 4: it has more than one of"),
    ] {
        let message = load_with(written, instead).unwrap_err().to_string();
        assert!(message.contains(expected), "{instead}: {message}");
    }
}

/// The loader lists its keys when it refuses one, so that list can be held against the JSON Schema.
#[test]
fn the_json_schema_has_the_keys_that_the_loader_has() {
    let schema: serde_json::Value =
        serde_json::from_str(include_str!("../../docs/game-description.schema.json")).unwrap();
    for (pointer, a_key_beside) in [
        ("", r#""step_seconds""#),
        ("/definitions/action", r#""stride""#),
        ("/definitions/class", r#""share""#),
        ("/definitions/agent", r#""class": "watchman""#),
        ("/definitions/similarity", r#""terms""#),
        ("/definitions/similarity/properties/terms/items", r#""span""#),
        ("/definitions/condition", r#""within""#),
    ] {
        let message = load_with(a_key_beside, &format!(r#""unknown": 1, {a_key_beside}"#)).unwrap_err().to_string();
        let choices = message.split_once("the choices are ").unwrap().1.split(", ");
        let mut keys: Vec<_> = choices.map(|key| key.trim_matches('\'')).collect();
        keys.sort_unstable();
        let mut listed: Vec<_> = schema.pointer(pointer).unwrap()["properties"].as_object().unwrap().keys().collect();
        listed.sort_unstable();
        assert_eq!(listed, keys, "{pointer}");
    }
}
