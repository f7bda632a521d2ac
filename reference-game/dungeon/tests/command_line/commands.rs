use std::process::Stdio;

use serde_json::{Value, json};

use crate::Folder;

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn solve_tells_the_story_of_a_built_in_scenario_and_verify_needs_only_the_save() {
    let folder = Folder::new("story");
    let story = folder.text("solve boss --difficulty hard --rounds 1 --out boss.json");
    let mut rest = story.as_str();
    for part in ["  4. lost", "boss used: ", "  1. warrior: ", "Learned ", "In simulation: ", "For real: ", "Saved to"]
    {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no '{part}' in its place in:\n{story}")).1;
    }
    assert_eq!(serde_json::from_slice::<Value>(&folder.read("boss.json")).unwrap()["label"], "boss");
    let verified = folder.json("verify boss.json --games 5");
    assert!(story.contains(verified["strategy_hash"].as_str().unwrap()));
    assert_eq!(["wins", "fallen", "out_of_time"].iter().map(|key| number(&verified[key])).sum::<f64>(), 5.0);
}

#[test]
fn solve_stops_at_the_first_real_win() {
    let solved = Folder::new("won").json("solve pushover.toml --difficulty hard");
    assert_eq!((&solved["won"], &solved["rounds"]), (&json!(true), &json!(1)));
    assert!((20.0..=1000.0).contains(&number(&solved["rollouts"])));
    assert_eq!(solved["strategy_hash"].as_str().unwrap().len(), 16);
}

#[test]
fn a_lost_fight_is_a_result_with_advice() {
    let folder = Folder::new("lost");
    let lost = folder.json("solve hopeless.toml --difficulty hard");
    assert_eq!((&lost["won"], &lost["rounds"]), (&json!(false), &json!(3)));
    let each: f64 = lost["huddles"].as_array().unwrap().iter().map(|huddle| number(&huddle["rollouts"])).sum();
    assert_eq!(number(&lost["rollouts"]), each);
    let story = folder.text("solve hopeless.toml --difficulty hard --rounds 1");
    for part in ["not solved", "never fires", "boss still standing", "A moment for a hint", "No real win after 1 round"]
    {
        assert!(story.contains(part), "no '{part}' in:\n{story}");
    }
}

#[test]
fn the_seed_changes_the_result_and_the_threads_do_not() {
    let folder = Folder::new("threads");
    let solve = |flags: &str| folder.json(&format!("solve hopeless.toml --preset paper --rounds 2 {flags}"));
    let alone = solve("--threads 1");
    assert_eq!(alone, solve("--threads 3"));
    assert_ne!(alone["strategy_hash"], solve("--threads 1 --seed 2")["strategy_hash"]);
    let by_default = |threads: u32| folder.json(&format!("solve pushover.toml --difficulty hard --threads {threads}"));
    assert_eq!(by_default(1), by_default(4));
}

#[test]
fn a_study_is_runs_of_solve_on_any_number_of_threads() {
    let folder = Folder::new("study");
    let runs = |flags: &str| -> Vec<(Value, Value)> {
        let study = folder.json(&format!("study pushover.toml --preset paper --runs 3 {flags}"));
        let each = study["each_run"].as_array().unwrap().iter();
        each.map(|run| (run["seed"].clone(), run["strategy_hash"].clone())).collect()
    };
    let first = runs("--threads 1");
    assert_eq!(first, runs("--threads 2"));
    assert!(runs("--seed 2").iter().all(|(seed, _)| first.iter().all(|(other, _)| seed != other)));
    let again = folder.json(&format!("solve pushover.toml --preset paper --rounds 1 --seed {}", first[2].0));
    assert_eq!(again["strategy_hash"], first[2].1);
}

#[test]
fn a_study_counts_sure_wins_and_sure_losses() {
    let folder = Folder::new("counts");
    for (scenario, share) in [("pushover", 1.0), ("hopeless", 0.0)] {
        let study = folder.json(&format!("study {scenario}.toml --runs 2 --difficulty hard"));
        let figures =
            ["runs", "solved_in_simulation", "won_within_3_rounds", "first_try_win_rate", "simulated_win_rate"];
        assert_eq!(figures.map(|key| number(&study[key])), [2.0, 2.0 * share, 2.0 * share, share, share]);
        assert!((20.0..=1000.0).contains(&number(&study["median_rollouts"])) && number(&study["median_seconds"]) > 0.0);
        assert!(number(&study["median_steps"]) > number(&study["median_rollouts"]));
        assert!(study.get("paper_count").is_none());
        let paper = folder.json(&format!("study {scenario}.toml --runs 2 --preset paper"));
        assert_eq!(number(&paper["paper_count"]["runs_with_real_win"]), 2.0 * share);
        assert_eq!(paper["paper_count"]["mean_generation"].is_null(), share == 0.0);
    }
    let text = folder.text("study pushover.toml --runs 1 --preset paper --against real-logic");
    assert!(["the real logic", "For real", "As the paper counts"].iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn ablate_prints_one_table_whose_rows_agree_with_study() {
    let folder = Folder::new("ablate");
    let table = folder.text("ablate pushover.toml hopeless.toml --runs 2 --only real-logic,paper");
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split('|').map(str::trim).collect()).collect();
    assert_eq!(rows.iter().map(Vec::len).collect::<Vec<_>>(), [9; 4], "{table}");
    assert_eq!(rows[3][2..8], ["2 of 2", "100.0%", "100.0% ± 0.0", "0 of 2", "0.0%", "0.0% ± 0.0"]);
    let row = &folder.json("ablate pushover.toml --runs 3 --only paper")["rows"][0]["scenarios"][0];
    let study = folder.json("study pushover.toml --runs 3 --preset paper");
    for key in ["solved_in_simulation", "simulated_win_rate", "unfamiliar", "first_try_win_rate", "median_rollouts"] {
        assert_eq!(number(&row[key]), number(&study[key]), "{key}");
    }
}

#[test]
fn explain_counts_fires_and_keeps_the_players_saps_apart() {
    let folder = Folder::new("explain");
    // A Taunt is ready at 0 s and at 1.5 s of these 3 s, and the sword never turns white.
    folder.write(
        "two.json",
        r#"{ "saps": [{ "agent": "warrior", "do": "taunt", "on": "boss" },
                      { "agent": "mage", "do": null, "when": { "boss": { "sword": "plain" } } },
                      { "agent": "mage", "do": "move", "to": [30, 15], "when": { "boss": { "sword": "white" } } }] }"#,
    );
    let explained = folder.json("explain two.json --scenario hopeless.toml --games 7");
    assert_eq!((&explained["saps"][0]["fires"], &explained["saps"][2]["fires"]), (&json!(14), &json!(0)));

    folder.text("solve hopeless.toml --preset paper --hints two.json --rounds 1 --out saved");
    let saps = folder.json("explain saved --games 2")["saps"].as_array().unwrap().len();
    let text = folder.text("explain saved --games 2");
    let (players, learned) = text.split_once("The player's SAPs\n").unwrap().1.split_once("Learned SAPs\n").unwrap();
    assert_eq!([players, learned].map(|part| part.matches(" when ").count()), [3, saps - 3]);
    assert_eq!(learned.lines().count(), saps - 3);
}

#[test]
fn a_closed_pipe_is_no_error_and_costs_no_save() {
    let folder = Folder::new("pipe");
    for arguments in ["solve pushover.toml --preset paper --out saved", "explain saved", "ablate", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(arguments).stdout(Stdio::from(writer)).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{arguments}");
    }
}
