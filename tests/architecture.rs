//! The library's modules import one way, and by each other's paths.

use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

/// The top-level modules. Each may refer only to itself and to those before it.
const MODULES: [&str; 14] = [
    "error",
    "limits",
    "portable",
    "nearest",
    "world",
    "sap",
    "view",
    "opponent",
    "pilot",
    "simulation",
    "learner",
    "huddle",
    "save",
    "ffi",
];

/// Comments are not tokens, and doc comments are strings, so their links do not count.
fn tokens(source: &str) -> Vec<TokenTree> {
    source.parse::<TokenStream>().unwrap().into_iter().collect()
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

/// What some code takes from the crate's root. `depth` counts the modules between the code and the root.
fn root_names(code: &[TokenTree], depth: usize) -> Vec<String> {
    let mut names = Vec::new();
    for (index, token) in code.iter().enumerate() {
        names.extend(match token {
            TokenTree::Group(group) => {
                let is_module = index >= 2 && is(&code[index - 2], "mod");
                root_names(&Vec::from_iter(group.stream()), depth + usize::from(is_module))
            }
            // Serde's attributes hold paths in strings.
            TokenTree::Literal(literal) => {
                let text = literal.to_string();
                let is_path = text.starts_with("\"crate::") || text.starts_with("\"super::");
                if is_path { root_names(&tokens(text.trim_matches('"')), depth) } else { Vec::new() }
            }
            _ if is(token, "crate") || is(token, "super") => follow_path(&code[index..], depth),
            _ => Vec::new(),
        });
    }
    names
}

/// What one path, or one tree of a `use`, takes from the root when it starts at `depth`.
fn follow_path(path: &[TokenTree], depth: usize) -> Vec<String> {
    let Some((first, rest)) = path.split_first() else { return Vec::new() };
    if let TokenTree::Group(group) = first {
        let trees = Vec::from_iter(group.stream());
        return trees.split(|token| is(token, ",")).flat_map(|tree| follow_path(tree, depth)).collect();
    }
    let depth = match first.to_string().as_str() {
        "crate" => 0,
        "super" => depth - 1,
        "self" => depth,
        name if depth == 0 => return vec![name.to_owned()],
        _ => return Vec::new(),
    };
    match rest {
        [one, two, rest @ ..] if is(one, ":") && is(two, ":") => follow_path(rest, depth),
        // The root under another name would hide whatever is taken from it.
        [next, ..] if depth == 0 && (is(next, "as") || is(next, "self")) => vec!["self".to_owned()],
        _ => Vec::new(),
    }
}

/// The names that a file takes from the root and may not. `file` is relative to `src`.
fn forbidden_names(file: &Path, source: &str) -> Vec<String> {
    let module_path = file.with_extension("");
    let modules: Vec<_> = module_path.iter().filter(|&name| name != "mod").collect();
    let place = MODULES.iter().position(|&name| modules[0] == name);
    let allowed = &MODULES[..=place.unwrap_or_else(|| panic!("{} is in no listed module", file.display()))];
    let mut names = root_names(&tokens(source), modules.len());
    names.retain(|name| !allowed.contains(&name.as_str()));
    names
}

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).collect()
}

#[test]
fn the_library_has_only_the_fourteen_listed_modules() {
    let root = tokens(&fs::read_to_string(source_folder().join("lib.rs")).unwrap());
    let mut declared: Vec<_> =
        root.windows(2).filter(|pair| is(&pair[0], "mod")).map(|pair| pair[1].to_string()).collect();
    let mut listed = MODULES;
    declared.sort();
    listed.sort();
    assert_eq!(declared, listed);
}

#[test]
fn a_module_refers_only_to_earlier_modules_and_never_through_the_root() {
    let mut faults = Vec::new();
    for path in rust_files(&source_folder()) {
        let file = path.strip_prefix(source_folder()).unwrap();
        if file != Path::new("lib.rs") {
            let names = forbidden_names(file, &fs::read_to_string(&path).unwrap());
            faults.extend(names.iter().map(|name| format!("src/{} refers to crate::{name}", file.display())));
        }
    }
    assert!(faults.is_empty(), "a path must start with an earlier module of {MODULES:?}:\n{}", faults.join("\n"));
}

#[test]
fn every_way_to_reach_a_later_module_or_the_root_is_caught() {
    for (file, source, expected) in [
        ("world/frame.rs", "use crate::save::Loaded;", "save"),
        ("world/frame.rs", "use crate::Error;", "Error"),
        ("world/frame.rs", "use crate::*;", "*"),
        ("world/frame.rs", "use crate::{error::{Error, Result}, pilot::Pilot, Sap};", "pilot Sap"),
        ("world/frame.rs", "use super::super::view::View;", "view"),
        ("world/frame.rs", "use super::{roster::Roster, super::{limits, sap}};", "sap"),
        ("world/mod.rs", "use super::Pilot;", "Pilot"),
        ("error.rs", "fn limit() -> usize { self::super::limits::TERMS }", "limits"),
        ("error.rs", "mod tests { use super::*; use super::super::world; }", "world"),
        ("error.rs", "macro_rules! fail { () => { $crate::save::fail() } }", "save"),
        ("error.rs", "struct Saved(#[serde(with = \"crate::save::Pinned\")] u8);", "save"),
        ("error.rs", "use crate as root;", "self"),
        ("error.rs", "use crate::{self as root};", "self"),
        ("error.rs", "extern crate self as root;", "self"),
        ("sap/mod.rs", "/// See [`crate::Pilot`].\npub(crate) use crate::{sap::Aim, world::Frame}; // crate::save", ""),
        ("world/schema/ids.rs", "pub(super) use super::super::Frame;", ""),
    ] {
        assert_eq!(forbidden_names(Path::new(file), source).join(" "), expected, "{source}");
    }
}
