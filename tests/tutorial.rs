//! The code in docs/tutorial.md is taken from programs that CI runs.

use std::fs;
use std::path::Path;

/// Lines are compared without their indentation.
fn lines(code: &str) -> Vec<&str> {
    code.lines().map(str::trim).collect()
}

/// Each block of code comes from the source file that the page linked to last.
#[test]
fn every_block_of_code_is_an_excerpt_of_the_program_that_it_follows() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let page = fs::read_to_string(docs.join("tutorial.md")).unwrap();
    let parts = Vec::from_iter(page.split("```"));
    let mut program = None;
    for pair in parts.chunks_exact(2) {
        let links = pair[0].split("](").skip(1).map(|rest| rest.split_once(')').unwrap().0);
        program = links.filter(|link| [".rs", ".cpp", ".cs"].iter().any(|end| link.ends_with(end))).last().or(program);

        let (language, code) = pair[1].split_once('\n').unwrap();
        if !["sh", "text", "toml"].contains(&language.trim()) {
            let program = program.expect("a link to the program comes before its code");
            let source = fs::read_to_string(docs.join(program)).unwrap();
            let excerpt = lines(code.trim_end());
            assert!(lines(&source).windows(excerpt.len()).any(|run| run == excerpt), "{program} lacks:\n{code}");
        }
    }
    assert!(program.is_some(), "the page shows no program");
}
