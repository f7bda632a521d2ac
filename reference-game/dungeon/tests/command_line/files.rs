use dungeon::files::StrategyFile;
use dungeon::{Scenario, TargetRule};
use serde_json::json;

use crate::{BOSS, BOSS_HINTS, Folder, with_line};

const QUICK: &str = "--preset paper --rounds 1";

#[test]
fn both_forms_of_a_save_carry_the_strategy_and_its_custom_scenario() {
    let folder = Folder::new("forms");
    let solve = |name: &str| folder.json(&format!("solve pushover.toml --difficulty hard --out {name}"));
    let solved = solve("saved.huddle");
    assert_eq!(solve("saved.JSON"), solved);
    assert!(folder.read("saved.JSON").starts_with(b"{") && !folder.read("saved.huddle").starts_with(b"{"));
    std::fs::remove_file(folder.0.join("pushover.toml")).unwrap();
    let verified = folder.json("verify saved.huddle --games 30 --threads 1");
    assert_eq!((&verified["games"], &verified["wins"]), (&json!(30), &json!(30)));
    assert_eq!(verified["strategy_hash"], solved["strategy_hash"]);
    assert_eq!(folder.json("verify saved.JSON --games 30 --threads 3"), verified);
    assert_eq!(folder.text("explain saved.JSON"), folder.text("explain saved.huddle"));
    assert_eq!(folder.json("verify saved.huddle --scenario hopeless.toml")["wins"], 0);
}

#[test]
fn targeting_changes_the_rule_alone_and_is_saved() {
    let folder = Folder::new("targeting");
    let original = Scenario::load(folder.0.join("pushover.toml")).unwrap();
    for (flag, rule) in [("decaying-threat", TargetRule::DecayingThreat), ("weakest", TargetRule::Weakest)] {
        folder.text(&format!("solve pushover.toml {QUICK} --targeting {flag} --out saved"));
        let saved = StrategyFile::read(folder.0.join("saved")).unwrap().scenario().unwrap().unwrap();
        assert_eq!((saved.target_rule(), saved.weights()), (rule, original.weights()));
        assert_eq!(format!("{:?}", saved.rules()), format!("{:?}", original.rules()));
    }
}

#[test]
fn hints_as_people_save_them_give_the_same_strategy() {
    let folder = Folder::new("encodings");
    let hash = |flags: &str| folder.json(&format!("solve pushover.toml {QUICK} {flags}"))["strategy_hash"].clone();
    let (clean, windows) = (hash(""), format!("\u{feff}{}", BOSS_HINTS.replace("\r\n", "\n").replace('\n', "\r\n")));
    for bytes in [
        BOSS_HINTS.as_bytes().to_vec(),
        windows.as_bytes().to_vec(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        folder.write("hints.json", bytes);
        assert_eq!(hash("--hints hints.json"), clean);
    }
    assert_ne!(hash("--hints none"), clean);
    folder.text(&format!("solve pushover.toml {QUICK} --seed 9 --out saved"));
    assert_eq!(hash("--hints saved"), clean, "of a whole strategy, only the player's SAPs are hints");
}

#[test]
fn out_replaces_an_earlier_save_and_nothing_else() {
    let folder = Folder::new("overwrite");
    folder.text(&format!("solve pushover.toml {QUICK} --out saved"));
    let earlier = folder.read("saved");
    let later = folder.json(&format!("solve hopeless.toml {QUICK} --out saved"));
    assert_eq!(folder.json("verify saved --games 1")["strategy_hash"], later["strategy_hash"]);
    let others: [(&str, &[u8]); 5] = [
        ("notes.txt", b"my notes"),
        ("hints.json", BOSS_HINTS.as_bytes()),
        ("other.json", br#"{ "label": "another game's", "saps": [] }"#),
        ("cut", &earlier[..earlier.len() / 2]),
        ("empty", b""),
    ];
    for (name, content) in others {
        folder.write(name, content);
        folder.refuses(&format!("solve boss --out {name}"), &[name, "left alone"]);
        assert_eq!(folder.read(name), content);
    }
    for name in ["missing/saved", "missing/", "."] {
        folder.refuses(&format!("solve boss --out {name}"), &[name]);
    }
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 3 + others.len(), "no temporary file stays");
}

#[cfg(unix)]
#[test]
fn a_save_keeps_its_link_and_its_permissions() {
    use std::fs::{Permissions, metadata, set_permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new("link");
    let (file, link) = (folder.0.join("file"), folder.0.join("link"));
    folder.write("file", "old");
    set_permissions(&file, Permissions::from_mode(0o640)).unwrap();
    symlink("file", &link).unwrap();
    dungeon::files::write(&link, b"new", |old| old == b"old").unwrap();
    assert!(link.is_symlink() && folder.read("file") == b"new");
    assert_eq!(metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
    set_permissions(&file, Permissions::from_mode(0o440)).unwrap();
    assert!(dungeon::files::write(&link, b"newer", |_| true).unwrap_err().to_string().contains("read-only"));
}

#[test]
fn names_and_notes_stay_text() {
    let folder = Folder::new("escapes");
    let short = with_line(BOSS, "time_limit =", "time_limit = 1");
    folder.write("odd.toml", with_line(&short, "name =", r#"name = "café\u001b[2J|<b>""#));
    folder.write("odd.json", r#"{ "saps": [{ "agent": "mage", "do": null, "note": "a\nb\u009b\u202eé" }] }"#);
    let story = folder.text(&format!("solve odd.toml {QUICK} --hints odd.json --out saved"));
    for text in [story, folder.text("explain saved")] {
        assert!(text.contains(r"café\u001b[2J|<b>") && text.contains(r"a\u000ab\u009b\u202eé"), "{text}");
    }
    assert!(!folder.text("explain saved --json").contains(['\u{1b}', '\u{9b}', '\u{202e}']));
    assert_eq!(folder.json("explain saved")["saps"][0]["note"], "a\nb\u{9b}\u{202e}é");
    assert!(folder.text("ablate odd.toml --runs 1 --only paper").contains(r"café\u001b\[2J\|\<b\>"));
}
