use crate::{edited_text, id};
use dungeon::players::Clumsy;
use dungeon::*;

#[test]
fn the_built_in_scenarios_hold_the_papers_weights() {
    let (minions, boss) = (Scenario::load("minions").unwrap(), Scenario::load("boss").unwrap());
    let pairs = |scenario: &Scenario| -> Vec<_> {
        scenario.weights().units.iter().map(|unit| (unit.position, unit.health)).collect()
    };
    assert_eq!(pairs(&boss), [(1.0, 1.0), (0.0, 1.0), (1.0, 1.0), (1.0, 2.0)]);
    assert_eq!(pairs(&minions), [&pairs(&boss)[..3], &[(1.0, 1.0); 4]].concat());
    assert_eq!((boss.weights().body_colour, boss.weights().sword_colour), (0.0, 3.0));
    assert!(minions.coach_only().iter().eq([Action::Rain]) && boss.coach_only().iter().eq([Action::Move]));
    assert_eq!(minions.rules().find("minion3"), Some(id("minion3")));
}

#[test]
fn a_mistake_is_one_line_with_its_place_and_the_choices() {
    // The last text is on the line that the error must point to.
    for (old, new, message, line_holds) in [
        ("time_limit", "time_limt", "unknown field `time_limt`, expected one of `name`, `time_limit`", "time_limt"),
        ("time_limit = 120", "time_limit = nan", "NaN, expected seconds from 0.1 to 3600", "time_limit"),
        ("time_limit = 120", "time_limit = \"long\"", "expected seconds from 0.1 to 3600", "time_limit"),
        ("time_limit = 120", "\"a\\nb\" = 1", "unknown field `a b`", "a\\nb"),
        ("speed = 5.5", "speed = -1", "expected metres a second from 0 to 50", "speed = -1"),
        ("speed = 5.5", "speed = inf", "expected metres a second from 0 to 50", "speed = inf"),
        ("speed = 5.5", "speed = 5,5", "", "5,5"),
        ("speed = 5.5", "", "missing field `speed`", "[classes.boss]"),
        ("cast = 0.5", "cast = 0.55", "in steps of 0.1", "0.55"),
        ("[\"move\"]", "[\"walk\"]", "`walk`, expected one of `move`, `taunt`", "walk"),
        ("\"threat\" #", "\"closest\" #", "expected one of `threat`, `nearest`, `weakest`", "closest"),
        ("class = \"mage\"", "class = \"wizard\"", "expected one of `warrior`, `priest`", "wizard"),
        ("class = \"boss\"", "class = \"minion\"", "`boss` needs a [classes.minion] table", "\"minion\""),
        ("class = \"boss\"", "class = \"mage\"", "one of `minion`, `boss`", "units = ["),
        ("name = \"mage\"", "name = \"priest\"", "a second unit is called `priest`", "class = \"mage\""),
        (
            "mage = { position",
            "mgae = { position",
            "`mgae`, expected one of `warrior`, `priest`, `mage`, `boss`",
            "mgae",
        ),
        ("[20, 35]", "[14, 44]", "`boss` starts outside the 40 by 40 m arena", "44"),
        ("[20, 35]", "[20, 18]", "`boss` starts inside an obstacle", "[20, 18]"),
        ("[20, 35]", "[20, 35, 2]", "expected two numbers", "35, 2"),
        ("[20, 35]", "[20, 35], arrives = 120", "before the time limit", "arrives = 120"),
        ("[20, 18.5]", "[20, 13]", "at least 1.5 m apart", "[20, 13]"),
        ("[20, 18.5]", "[39, 18.5]", "inside the walls", "[39, 18.5]"),
        ("0.75, 0.5", "0.5, 0.75", "from high to low", "0.75"),
    ] {
        let text = edited_text(&Scenario::boss(), &[(old, new)]);
        let error = Scenario::parse(&text, "my.toml").unwrap_err().to_string();
        let line = text.lines().position(|line| line.contains(line_holds)).unwrap() + 1;
        assert!(
            error.starts_with(&format!("my.toml:{line}:")) && error.contains(message) && !error.contains('\n'),
            "{new}: {error}"
        );
    }
}

#[test]
fn too_many_units_are_refused() {
    let crowd: String = (0..9).map(|n| format!("{{ name = \"b{n}\", class = \"boss\", at = [1, 1] }},")).collect();
    let text = edited_text(&Scenario::boss(), &[("units = [", &format!("units = [{crowd}"))]);
    assert!(Scenario::parse(&text, "").unwrap_err().to_string().ends_with("more than 12 units"));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean =
        Scenario::boss().source().replace("\"mage\", class", "\"Zoë\", class").replace("\nmage =", "\n\"Zoë\" =");
    let expected = format!("{:?}", Scenario::parse(&clean, "").unwrap().rules());
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for bytes in [windows.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let scenario = Scenario::from_bytes(&bytes, "").unwrap();
        assert_eq!(scenario.rules().find("Zoë"), Some(id("mage")));
        assert_eq!(format!("{:?}", Scenario::parse(scenario.source(), "").unwrap().rules()), expected);
    }
    let error = Scenario::from_bytes(b"name = \"Zo\xeb\"", "old.toml").unwrap_err();
    assert_eq!(error.to_string(), "old.toml: not valid UTF-8; save it as UTF-8");
}

#[test]
fn a_misspelt_scenario_lists_the_built_in_ones() {
    let error = Scenario::load("bos").unwrap_err().to_string();
    assert!(error.starts_with("bos: ") && error.contains("`minions`, `boss`"), "{error}");
}

#[test]
fn any_extreme_number_is_refused_or_can_be_played() {
    let mut played = 0;
    for scenario in [Scenario::minions(), Scenario::boss()] {
        let text = scenario.source();
        let is_numeric = |letter: char| letter.is_ascii_digit() || letter == '.';
        for (start, _) in text
            .match_indices(|letter: char| letter.is_ascii_digit())
            .filter(|(at, _)| text[..*at].ends_with([' ', '[']))
        {
            let rest = text[start..].trim_start_matches(is_numeric);
            for number in ["0", "1e-40", "0.1", "1", "50", "1000", "100000"] {
                let Ok(scenario) = Scenario::parse(&format!("{}{number}{rest}", &text[..start]), "") else {
                    continue;
                };
                let mut game = RealGame::new(&scenario, 0);
                game.play(&mut Clumsy::new(played));
                let fight = game.fight();
                let is_sound = |unit| {
                    fight.health(unit) >= 0.0 && fight.in_sight(unit, unit) && fight.position(unit).x.is_finite()
                };
                assert!(scenario.rules().ids().all(is_sound), "{number} at byte {start}");
                played += 1;
            }
        }
    }
    assert!(played > 500);
}
