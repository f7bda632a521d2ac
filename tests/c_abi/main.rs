//! The C ABI, tested by real C programs.
#![cfg(feature = "ffi")]

mod header;

use std::path::{Path, PathBuf};

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}
