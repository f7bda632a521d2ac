//! The C ABI, tested by real C programs. They are compiled by `cc` and `c++`, or `CC` and `CXX`.
#![cfg(all(feature = "ffi", unix))]

mod compiler;
mod csharp;
mod header;
mod presets;
mod programs;
mod twin;

use std::path::{Path, PathBuf};

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// Fails unless a generated file is as committed. With `UPDATE_HEADER` set, rewrites it first.
fn expect_fresh(file: &str, generated: &str) {
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(path(file), generated).unwrap();
    }
    let is_fresh = std::fs::read_to_string(path(file)).unwrap().lines().eq(generated.lines());
    assert!(is_fresh, "{file} is stale; run UPDATE_HEADER=1 cargo test --test c_abi up_to_date");
}
