//! The `gauntlet` program.

use std::process::{Command, Output};

use serde_json::Value;

fn gauntlet(words: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gauntlet"));
    command.args(words.split(' ')).current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap()
}

fn stdout(words: &str) -> String {
    let output = gauntlet(words);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn games(words: &str) -> Value {
    serde_json::from_str::<Value>(&stdout(&format!("study --json --each {words}"))).unwrap()["games"].take()
}

#[test]
fn a_run_depends_on_neither_the_threads_nor_the_rest_of_the_study() {
    let large = games("--game minions --game heist --runs 4 --measure none --threads 3");
    let small = games("--game heist --runs 2 --measure none --threads 1");
    assert_eq!(large[1]["runs"].as_array().unwrap()[..2], small[0]["runs"].as_array().unwrap()[..]);
    assert!(small[0]["script"].is_f64() && small[0]["first_try"].is_null());
    assert_ne!(games("--game heist --runs 2 --measure none --seed 1"), small);
}

#[test]
fn show_plays_the_run_that_the_study_measured() {
    let game = &games("--game heist --runs 1 --seed 3")[0];
    for rate in ["clumsy", "hints", "script", "ceiling", "simulated", "first_try", "after_three"] {
        assert!((0.0..=1.0).contains(&game[rate].as_f64().unwrap()), "{rate}");
    }
    let run = &game["runs"][0];
    let text = stdout("show heist --seed 3 --out heist.html");
    assert!(text.contains(&format!("brain {}\n", run["brain"])), "{text}");
    assert!(text.contains(&format!("after {} steps", run["steps"])), "{text}");
    assert!(text.contains(&format!("Real: {:.0} wins of 40", 40.0 * run["first_try"].as_f64().unwrap())), "{text}");
    assert_eq!(text.matches("| learned |").count(), run["learned_saps"]);

    let page = std::fs::read_to_string(concat!(env!("CARGO_TARGET_TMPDIR"), "/heist.html")).unwrap();
    let replay = page.lines().find_map(|line| line.strip_prefix("const replay = ")?.strip_suffix(';')).unwrap();
    let replay: Value = serde_json::from_str(replay).unwrap();
    for fight in 0..2 {
        let thief_at_start = &replay["fights"][fight]["frames"][0][0];
        assert_eq!(thief_at_start["at"], serde_json::json!([2.0, 10.0]));
    }
}

#[test]
fn a_wrong_flag_is_named() {
    for (words, cause) in [
        ("study --game chess", "chess"),
        ("study --runs 0", "--runs"),
        ("study --quick --seed 1", "--seed"),
        ("show heist --fight 40", "--fight"),
    ] {
        let output = gauntlet(words);
        assert_eq!(output.status.code(), Some(2), "{words}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{words}");
    }
}

#[test]
fn each_search_keeps_to_a_budget_of_steps_and_has_a_curve() {
    let table = stdout("curves --game tactics --runs 1 --budgets 30000 --out curves.svg");
    let steps: Vec<u64> =
        table.lines().skip(2).map(|row| row.split('|').nth(4).unwrap().trim().parse().unwrap()).collect();
    assert!(steps.len() == 3 && steps.iter().all(|steps| (1..=30_000).contains(steps)), "{table}");
    let plot = std::fs::read_to_string(concat!(env!("CARGO_TARGET_TMPDIR"), "/curves.svg")).unwrap();
    assert_eq!(plot.matches("<polyline").count(), 3);
}
