//! The JSON form as people write it.

use huddle::OnMissing::{Drop, Refuse};
use huddle::*;

use crate::game::*;
use crate::uses::whole;

const HINTS: &str = r#"{ "version": 1, "note": "for the crypt", "saps": [
  { "note": "hide", "agent": "mage",
    "when": { "boss": { "sword": "white", "position": [20, 15] }, "me": { "health": 40 } },
    "do": "move", "to": [20, 9.8], "guard": 0.05 },
  { "class": "hero", "do": "strike", "on": "lowest health enemy within 12" },
  { "agent": "me", "do": "move", "toward": "Zoë's \"twin\"", "learned": true },
  { "agent": "mage", "do": null, "when": {
    "world": { "night": true }, "'world'": { "stunned": null, "distance from 'me'": 3 },
    "target": { "offset from me": [-1, 2], "'distance from home'": 7 } } } ] }"#;

#[test]
fn hints_mean_what_they_say() {
    let game = Game::original();
    let mage = game.agent("mage");
    let boss = game.agent("boss");
    let health = game.feature("health");
    let mut wanted = [
        Sap::new(mage, Action::at(game.action("move"), [20.0, 9.8]))
            .when(Measure::of(boss, game.feature("sword")), 1u8)
            .when(Measure::of(boss, game.feature("position")), [20.0, 15.0])
            .when(Measure::of(Subject::Me, health), 40.0)
            .guard(0.05),
        Sap::new(
            game.class("hero"),
            Action::on(game.action("strike"), Selector::new(Rank::Lowest(health), Among::Enemies).within(12.0)),
        ),
        Sap::new(game.agent("me"), Action::new(game.action("move"), Aim::Toward(game.agent(PARTY[2]).into()))),
        Sap::new(mage, Action::WAIT)
            .when(Measure::World(game.feature("night")), true)
            .when(Measure::of(game.agent("world"), game.feature("stunned")), Value::UNSEEN)
            .when(Measure::Distance(game.agent("me").into(), game.agent("world").into()), 3.0)
            .when(Measure::Offset(Subject::Target), [-1.0, 2.0])
            .when(Measure::of(Subject::Target, game.feature("distance from home")), 7.0),
    ];
    (wanted[0].note, wanted[2].origin) = ("hide".to_owned(), Origin::Learned);
    let variants = [format!("\u{feff}{HINTS}"), HINTS.replace('\n', "\r\n"), HINTS.replace('ë', "\\u00eb")];
    for text in variants.iter().map(String::as_str).chain([HINTS, &HINTS.replace("\"version\": 1,", "")]) {
        let found = whole(Strategy::from_json(&game.roster, text, Refuse));
        assert_eq!((found.saps(), found.rule()), (&wanted[..], Rule::default()));
    }
}

#[test]
fn a_sap_is_written_in_a_few_lines() {
    let strategy = whole(Strategy::from_json(&Game::original().roster, HINTS, Refuse));
    let wanted = r#"{
  "version": 2,
  "saps": [
    { "note": "hide",
      "agent": "mage", "do": "move", "to": [20, 9.8], "guard": 0.05,
      "when": { "boss": { "sword": "white", "position": [20, 15] }, "me": { "health": 40 } } },
    { "class": "hero", "do": "strike", "on": "lowest health enemy within 12" },
    { "agent": "me", "do": "move", "toward": "Zoë's \"twin\"", "learned": true },
    { "agent": "mage", "do": null,
      "when": { "world": { "night": true },
                "'world'": { "stunned": null, "distance from 'me'": 3 },
                "target": { "offset from me": [-1, 2], "'distance from home'": 7 } } }
  ],
  "game": { "distance_span": 40,
            "features": { "position": { "classes": ["hero", "ogre's kin", "rat"] },
                          "health": { "span": 100, "classes": ["hero", "ogre's kin", "rat"] },
                          "sword": { "classes": ["hero", "ogre's kin", "rat"] },
                          "stunned": { "classes": ["hero", "ogre's kin", "rat"] },
                          "distance from home": { "span": 100, "classes": ["hero", "ogre's kin", "rat"] } },
            "agents": ["mage", "me", "Zoë's \"twin\"", "boss", "world", "nearest enemy"] }
}
"#;
    assert_eq!(strategy.to_json(), wanted);
}

#[test]
fn a_mistake_is_reported_with_its_place_and_the_choices() {
    use ErrorKind::{Format, Invalid, Missing};
    let roster = Game::original().roster;
    for (right, wrong, kind, message) in [
        ("\"saps\"", "\"sap\"", Format, "there is no key 'sap'; the choices are 'version', 'note', 'label'"),
        ("\"guard\"", "\"gaurd\"", Format, "SAP 1: there is no key 'gaurd'; the choices are 'note', 'agent'"),
        ("\"guard\"", "\"do\"", Format, "the key 'do' is given twice at line 4 column 39"),
        ("0.05 }", "0.05, }", Format, "trailing comma at line 4 column 51"),
        ("\"version\": 1", "\"version\": 3, \"new\": 0", Format, "format 3, from a newer version"),
        ("\"class\": \"hero\",", "", Format, "SAP 2: it needs 'agent' or 'class'"),
        ("\"guard\": 0.05", "\"away\": \"boss\"", Format, "SAP 1: it has both 'to' and 'away'"),
        ("\"do\": \"strike\",", "", Format, "SAP 2: it has an aim, and no 'do'"),
        ("\"toward\"", "\"to\"", Format, "an agent goes under 'on', 'toward' or 'away'"),
        ("enemy within", "foe within", Format, "SAP 2: 'on': 'lowest health foe within 12' is not a selector"),
        ("\"'world'\"", "\"'world\"", Format, "is not closed"),
        ("\"me\": {", "\"'boss'\": { \"sword\": \"red\",", Format, "SAP 1: 'when': boss's sword is given twice"),
        ("\"learned\": true", "\"learned\": 1", Format, "SAP 3: 'learned': expected true or false, found a number"),
        ("\"boss\"", "\"bos\"", Missing, "SAP 1: 'when': there is no agent 'bos'; the choices are 'mage'"),
        ("\"sword\"", "\"swrod\"", Missing, "'when': 'boss': there is no feature 'swrod'; the choices are 'position'"),
        ("\"white\"", "\"White\"", Missing, "'sword': there is no value 'White'; the choices are 'grey', 'white'"),
        ("\"strike\"", "\"hit\"", Missing, "SAP 2: 'do': there is no hero action 'hit'; the choices are 'strike'"),
        ("\"night\"", "\"health\"", Missing, "there is no world feature 'health'; the choices are 'night', 'wind'"),
        ("\"white\"", "1", Invalid, "expected a name, found a number; the choices are 'grey'"),
        ("[20, 15]", "[20]", Invalid, "'position': expected [x, y], found a list of 1"),
        ("40", "400", Invalid, "SAP 1: my health cannot be"),
        ("40", "-1e300", Invalid, "'health': -1e300 is too large"),
        ("\"agent\": \"me\"", "\"agent\": \"boss\"", Invalid, "SAP 3: 'boss' does not follow the strategy"),
    ] {
        let text = HINTS.replacen(right, wrong, 1);
        let error = Strategy::from_json(&roster, &text, Refuse).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(message), "{wrong}: {:?}: {error}", error.kind());
        match Strategy::from_json(&roster, &text, Drop) {
            Ok(loaded) => assert!(kind != Format && !loaded.dropped.is_empty(), "{wrong}"),
            Err(error) => assert_eq!((kind, error.kind()), (Format, Format), "{wrong}"),
        }
    }
}

#[test]
fn what_an_editor_or_a_habit_puts_into_a_file_is_named() {
    let roster = Game::original().roster;
    for (right, wrong, place, cause) in [
        ("\"do\": \"strike\",", "\"do\": \"strike\", // hard\n", "line 5", "JSON has no comments"),
        ("{ \"version", "/* v1 */ { \"version", "line 1 column 1", "JSON has no comments"),
        ("7 } } } ] }", "7 } } } ] }\n# the end", "line 10", "JSON has no comments"),
        ("\"mage\"", "“mage”", "line 2", "that is a curly quote"),
        ("\"agent\": \"me\"", "„agent“: \"me\"", "line 6", "that is a curly quote"),
        ("\"hide\"", "\"hide”", "line 2", "a curly quote comes before it"),
        ("\"mage\",\n", "\"mage”,\n", "line 3", "a curly quote comes before it"),
        ("\"mage\"", "'mage'", "line 2", "that is a single quote"),
        (": \"mage\"", ":\u{a0}\"mage\"", "line 2", "U+00A0"),
        ("{ \"version", "```json\n{ \"version", "line 1 column 1", "Markdown's fence"),
        ("0.05", "NaN", "line 4", "'NaN' is not in quotes"),
        ("\"guard\"", "guard", "line 4", "'guard' is not in quotes"),
        ("[-1, 2]", "[−1, 2]", "line 9", "U+2212"),
    ] {
        let message = Strategy::from_json(&roster, &HINTS.replacen(right, wrong, 1), Drop).unwrap_err().to_string();
        assert!(message.contains(place) && message.contains(cause), "{wrong}: {message}");
    }
    let note = "“hide” // or /* run */";
    assert_eq!(whole(Strategy::from_json(&roster, &HINTS.replace("hide", note), Refuse)).saps()[0].note, note);
}

#[test]
fn text_from_a_file_stays_text_in_a_terminal() {
    let roster = Game::original().roster;
    let nasty = format!("\"\\u001b[2J\\n\\u009b\\u202e{}\"", "é".repeat(5000));
    let quotes: Vec<usize> =
        HINTS.match_indices('"').map(|(at, _)| at).filter(|&at| &HINTS[at - 1..at] != "\\").collect();
    let mut messages = Vec::new();
    for pair in quotes.chunks(2) {
        let text = [&HINTS[..pair[0]], &nasty, &HINTS[pair[1] + 1..]].concat();
        messages.extend(Strategy::from_json(&roster, &text, Refuse).err().map(|error| error.to_string()));
        messages.extend(Strategy::from_json(&roster, &text, Drop).map(|loaded| loaded.dropped).unwrap_or_default());
    }
    assert!(messages.len() > 40);
    for message in messages {
        assert!(!message.contains(|c: char| c.is_control() || c == '\u{202e}') && message.len() < 600, "{message:?}");
    }
}

#[test]
fn text_past_a_limit_is_refused() {
    let roster = Game::original().roster;
    let kind = |text: &str| Strategy::from_json(&roster, text, Drop).unwrap_err().kind();
    assert_eq!(kind(&" ".repeat(limits::JSON_BYTES + 1)), ErrorKind::Limit);
    assert_eq!(kind(&format!("{{ \"saps\": [{}0] }}", "0,".repeat(limits::SAPS))), ErrorKind::Limit);
    assert_eq!(kind(&HINTS.replace("hide", &"x".repeat(limits::NOTE_BYTES + 1))), ErrorKind::Limit);
    assert_eq!(kind(&"[".repeat(100_000)), ErrorKind::Format);
}

#[test]
fn mangled_text_never_panics() {
    let roster = Game::original().roster;
    let mut dice = Dice::new(1);
    let mut loaded = 0;
    let letters: Vec<char> = HINTS.chars().collect();
    for _ in 0..20_000 {
        let mut text = letters.clone();
        let at = dice.below(text.len() - 20);
        let from = dice.below(text.len() - 20);
        let length = dice.below(20);
        text.splice(at..at + dice.below(3), letters[from..from + length / 4].iter().copied());
        if let Ok(found) = Strategy::from_json(&roster, &String::from_iter(text), Drop) {
            assert_eq!(whole(Strategy::from_json(&roster, &found.value.to_json(), Refuse)), found.value);
            loaded += 1;
        }
    }
    assert!(loaded > 1000, "{loaded}");
}

#[test]
fn the_order_of_keys_does_not_change_the_hash() {
    let roster = Game::original().roster;
    let hash = |facts: &str| {
        let text = format!(r#"{{"saps": [{{"agent": "mage", "do": null, "when": {{"boss": {{{facts}}}}}}}]}}"#);
        Strategy::from_json(&roster, &text, OnMissing::Refuse).unwrap().value.hash()
    };
    assert_eq!(hash(r#""health": 9, "sword": "red""#), hash(r#""sword": "red", "health": 9"#));
    assert_ne!(hash(r#""health": 9, "sword": "red""#), hash(r#""sword": "red", "health": 8"#));
}
