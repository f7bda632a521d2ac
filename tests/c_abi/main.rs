//! The C ABI, tested by real C programs. They are compiled by `cc` and `c++`, or `CC` and `CXX`.
#![cfg(all(feature = "ffi", unix))]

mod compiler;
mod header;
mod programs;
mod twin;

use std::path::{Path, PathBuf};

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}
