//! Where saves are kept: a folder here, and the browser's storage in a page.

use std::io::ErrorKind;
use std::path::PathBuf;

use dungeon::files;

use super::Failure;

/// Named saves, each of which is replaced whole or not at all.
pub trait Shelf {
    /// Where the player finds a save.
    fn locate(&self, name: &str) -> PathBuf;

    /// What the player can do about a save that the game will not write over.
    fn remedy(&self) -> &'static str;

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Failure>;

    /// Writes a save, unless one is there that differs from `known`. Returns whether it did.
    fn replace(&self, name: &str, known: Option<&[u8]>, bytes: &[u8]) -> Result<bool, Failure>;
}

pub struct Folder(pub PathBuf);

impl Shelf for Folder {
    fn locate(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    fn remedy(&self) -> &'static str {
        "Move it away, and the game saves again."
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Failure> {
        match std::fs::read(self.locate(name)) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            read => Ok(Some(read?)),
        }
    }

    fn replace(&self, name: &str, known: Option<&[u8]>, bytes: &[u8]) -> Result<bool, Failure> {
        std::fs::create_dir_all(&self.0).map_err(|cause| format!("{}: {cause}", self.0.display()))?;
        let mut is_known = true;
        let written = files::write(self.locate(name), bytes, |old| {
            is_known = known == Some(old);
            is_known
        });
        if is_known {
            written?;
        }
        Ok(is_known)
    }
}
