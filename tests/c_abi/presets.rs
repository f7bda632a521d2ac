//! A preset means the same in Rust, through the present header, and through the first release's structs.

use huddle::LearnerOptions;

use crate::compiler::{build_against, run};
use crate::twin::{HEALTH, STEPS, hash_with};

fn expect_same_huddle_in_c(preset: &str, mut options: LearnerOptions) {
    options.max_steps = STEPS;
    options.max_rollouts = 800;
    let from_rust = format!("{:016x}\n", hash_with(options).unwrap());
    for headers in ["tests/golden/release-1", "include"] {
        let sources = ["tests/c_abi/c/presets.c", "tests/c_abi/c/camp.c"];
        let mut program = build_against(headers, &format!("preset-{preset}"), &sources, &[]);
        assert_eq!(run(program.arg(preset)), from_rust, "with {headers}/huddle.h");
    }
}

#[test]
fn a_program_that_asks_for_the_paper_gets_the_papers_method() {
    expect_same_huddle_in_c("paper", LearnerOptions::paper(HEALTH));
}

#[test]
fn a_program_that_asks_for_the_defaults_gets_the_present_ones() {
    expect_same_huddle_in_c("default", LearnerOptions::default());
}
