//! The header is what cbindgen makes of the source.

use std::fs;

use crate::{expect_fresh, path};

/// The header presents the files in this order, and any others after them.
const ORDER: &str = "boundary values pointer allocator schema_builder schema similarity roster frame flat sap strategy \
                     hints words pilot decision trace view model goal options simulation learner lane batch report \
                     huddle save";

pub fn sources() -> Vec<std::path::PathBuf> {
    let mut files: Vec<_> = fs::read_dir(path("src/ffi")).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| !file.ends_with("mod.rs"));
    let place = |file: &std::path::Path| ORDER.split(' ').position(|name| file.file_stem().unwrap() == name);
    files.sort_by_key(|file| (place(file).unwrap_or(usize::MAX), file.clone()));
    files
}

fn generate() -> String {
    let config = cbindgen::Config::from_file(path("cbindgen.toml")).unwrap();
    let builder = sources().iter().fold(cbindgen::Builder::new().with_config(config), cbindgen::Builder::with_src);
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    String::from_utf8(header).unwrap()
}

#[test]
fn the_header_is_up_to_date() {
    expect_fresh("include/huddle.h", &generate());
}
