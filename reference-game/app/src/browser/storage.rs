//! Saves in the browser's local storage. They are compressed, since a site gets only about 5 MB.

use std::path::PathBuf;

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;

use super::host;
use crate::game::{Failure, Shelf};

/// The fastest level, since a save is written within a frame.
const COMPRESSION: u8 = 1;

pub struct Storage;

impl Shelf for Storage {
    fn locate(&self, name: &str) -> PathBuf {
        name.into()
    }

    fn remedy(&self) -> &'static str {
        "If the game is open in another tab, reload this one. To start afresh, clear this site's data."
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Failure> {
        let packed = host::read_save(name).map_err(|thrown| thrown.message())?;
        Ok(packed.map(|packed| decompress_to_vec_zlib(&packed)).transpose().map_err(|_| "it is damaged")?)
    }

    fn replace(&self, name: &str, known: Option<&[u8]>, bytes: &[u8]) -> Result<bool, Failure> {
        let is_known = self.read(name).is_ok_and(|old| old.is_none() || old.as_deref() == known);
        if is_known {
            let written = host::write_save(name, &compress_to_vec_zlib(bytes, COMPRESSION));
            written.map_err(|thrown| format!("{name}: {}", thrown.message()))?;
        }
        Ok(is_known)
    }
}
