use crate::{BOSS, BOSS_HINTS, Folder, with_line};

#[test]
fn a_bad_argument_is_named_in_one_line() {
    let folder = Folder::new("arguments");
    for (arguments, words) in [
        ("", &["subcommand", "solve"][..]),
        ("slove boss", &["slove", "solve"]),
        ("solve", &["SCENARIO"]),
        ("solve dragon", &["dragon", "minions"]),
        ("solve boss --sede 1", &["--sede", "--seed"]),
        ("solve boss --seed one", &["--seed", "one"]),
        ("solve boss --threads 0", &["--threads"]),
        ("solve boss --rounds 0", &["--rounds"]),
        ("solve boss --preset paper --difficulty hard", &["--difficulty"]),
        ("solve line\nbreak", &["line", "break"]),
        ("study boss --runs 0", &["--runs"]),
        ("study boss --targeting tallest", &["tallest", "decaying-threat"]),
        ("verify saved --games 0", &["--games"]),
        ("ablate --only default,luck", &["luck", "random-search"]),
        ("reproduce --only luck", &["luck", "walking"]),
        ("ablate boss dragon", &["dragon"]),
    ] {
        folder.refuses(arguments, words);
    }
}

#[test]
fn a_bad_file_is_named_in_one_line() {
    let folder = Folder::new("bad-files");
    folder.text("solve pushover.toml --preset paper --rounds 1 --out saved");
    let saved = folder.read("saved");
    folder.write("cut", &saved[..saved.len() - 1]);
    folder.write("empty", "");
    folder.write("hints.json", BOSS_HINTS);
    folder.write("unfinished.json", "{\n\"saps\": [");
    folder.write("latin1.json", b"{ \"note\": \"caf\xe9\", \"saps\": [] }");
    folder.write("typo.json", r#"{ "saps": [{ "agent": "mage", "do": "firebal", "on": "boss" }] }"#);
    folder.write("path.json", r#"{ "label": "pushover.toml", "saps": [] }"#);
    folder.write("bad.toml", with_line(BOSS, "time_limit =", "time_limit = -1"));
    folder.write("renamed.toml", BOSS.replace("name = \"mage\"", "name = \"witch\"").replace("\nmage =", "\nwitch ="));
    for (arguments, words) in [
        ("verify absent", &["absent"][..]),
        ("verify cut", &["cut"]),
        ("explain empty", &["empty"]),
        ("verify hints.json", &["hints.json", "--scenario"]),
        ("verify path.json", &["path.json", "label"]),
        ("verify saved --scenario minions", &["saved", "boss"]),
        ("solve boss --hints unfinished.json", &["unfinished.json", "line 2"]),
        ("solve boss --hints latin1.json", &["latin1.json", "UTF-8"]),
        ("solve boss --hints typo.json", &["typo.json", "firebal"]),
        ("study minions --hints hints.json", &["hints.json", "boss"]),
        ("solve bad.toml", &["bad.toml:", "-1"]),
        ("solve renamed.toml", &["mage", "--hints"]),
    ] {
        folder.refuses(arguments, words);
    }
}
