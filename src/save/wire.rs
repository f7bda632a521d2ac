//! The header of a binary save, and the encoding of its items. Only this module knows bincode.

use bincode::config::{Configuration, standard};
use serde::{Deserialize, Serialize};

use super::codes::Code;
use crate::error::{Error, Result, ensure, error};
use crate::limits;

/// The format that this version writes, in both forms, and the newest that it reads.
pub(super) const VERSION: u16 = 1;

/// The first byte is not UTF-8, so no text begins like a save.
const MAGIC: [u8; 8] = *b"\x89HUDDLE\n";
const VERSION_AT: usize = 8;
const KIND_AT: usize = 10;
const LENGTH_AT: usize = 12;
const CHECKSUM_AT: usize = 20;
const HEADER: usize = 24;

const ENCODING: Configuration = standard();

/// What a save holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Strategy,
    Trace,
    View,
    Huddle,
    Pilot,
    Learner,
}

pub(super) fn is_binary(file: &[u8]) -> bool {
    file.first() == MAGIC.first()
}

pub(super) fn check_version(version: f64) -> Result<()> {
    ensure!(
        version <= f64::from(VERSION),
        Format,
        "the file is of format {version}, from a newer version of the game; this one reads format {VERSION}"
    );
    ensure!(version == f64::from(VERSION), Format, "there is no format {version}; this version reads format {VERSION}");
    Ok(())
}

/// The error for contents that no version of the library writes.
#[cold]
pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    error!(Format, "the save is damaged: {cause}")
}

pub(super) fn bad_tag(tag: u8, what: &str) -> Error {
    damaged(format_args!("{tag} is no {what}"))
}

/// Fails with [`damaged`] unless the condition holds.
macro_rules! sound {
    ($condition:expr, $($cause:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::save::wire::damaged(format_args!($($cause)+)));
        }
    };
}

pub(super) use sound;

fn checksum(file: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&file[..CHECKSUM_AT]);
    hasher.update(&file[HEADER..]);
    hasher.finalize().to_le_bytes()
}

pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub fn new(kind: Kind) -> Self {
        let mut file = vec![0; HEADER];
        file[..VERSION_AT].copy_from_slice(&MAGIC);
        file[VERSION_AT..KIND_AT].copy_from_slice(&VERSION.to_le_bytes());
        file[KIND_AT..LENGTH_AT].copy_from_slice(&u16::from(kind.code()).to_le_bytes());
        Self(file)
    }

    #[inline(never)]
    pub fn put(&mut self, item: impl Serialize) {
        bincode::serde::encode_into_std_write(item, &mut self.0, ENCODING).expect("plain data encodes into memory");
    }

    pub fn code(&mut self, item: impl Code) {
        self.put(item.code());
    }

    pub fn list<I: IntoIterator<IntoIter: ExactSizeIterator>>(
        &mut self,
        items: I,
        mut put: impl FnMut(&mut Self, I::Item),
    ) {
        let items = items.into_iter();
        self.put(items.len());
        items.for_each(|item| put(self, item));
    }

    /// The checksum of what has been put.
    pub fn digest(&self) -> u32 {
        crc32fast::hash(&self.0[HEADER..])
    }

    pub fn finish(self) -> Vec<u8> {
        let mut file = self.0;
        let length = (file.len() - HEADER) as u64;
        file[LENGTH_AT..CHECKSUM_AT].copy_from_slice(&length.to_le_bytes());
        let checksum = checksum(&file);
        file[CHECKSUM_AT..HEADER].copy_from_slice(&checksum);
        file
    }
}

/// What is left to read of a body.
pub(super) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    /// Checks the header and the checksum.
    pub fn open(file: &'a [u8]) -> Result<(Kind, Self)> {
        let (size, most) = (file.len(), limits::SAVE_BYTES);
        ensure!(size <= most, Limit, "the file has {size} bytes; the limit is {most}");
        ensure!(size > 0, Format, "the file is empty");
        ensure!(MAGIC.starts_with(&file[..size.min(MAGIC.len())]), Format, "the file is not a binary Huddle save");
        ensure!(size >= HEADER, Format, "the save is cut short: it ends within its header, at {size} bytes");
        let number = |from: usize, to: usize| file[from..to].iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte));
        check_version(number(VERSION_AT, KIND_AT) as f64)?;
        let whole = number(LENGTH_AT, CHECKSUM_AT).saturating_add(HEADER as u64);
        ensure!(size as u64 >= whole, Format, "the save is cut short: it has {size} of its {whole} bytes");
        sound!(size as u64 == whole, "it has {size} bytes, and its header says {whole}");
        sound!(file[CHECKSUM_AT..HEADER] == checksum(file), "its checksum is wrong");
        let code = number(KIND_AT, LENGTH_AT);
        let kind = u8::try_from(code).ok().and_then(Kind::from_code);
        let kind =
            kind.ok_or_else(|| error!(Format, "the save is of kind {code}, which this version does not know"))?;
        Ok((kind, Self(&file[HEADER..])))
    }

    /// Reads an item. Text must be read as `&str`: for a `String`, bincode allocates whatever
    /// length the file claims.
    #[inline(never)]
    pub fn take<T: Deserialize<'a>>(&mut self) -> Result<T> {
        let (item, used) = bincode::serde::borrow_decode_from_slice(self.0, ENCODING).map_err(damaged)?;
        self.0 = &self.0[used..];
        Ok(item)
    }

    pub fn code<T: Code>(&mut self) -> Result<T> {
        let code = self.take()?;
        T::from_code(code).ok_or_else(|| bad_tag(code, T::WHAT))
    }

    /// Reads how many items follow. Each takes a byte at least.
    pub fn count(&mut self, most: usize, what: &str) -> Result<usize> {
        let count: u64 = self.take()?;
        sound!(count <= self.0.len() as u64, "it is too short for its {count} {what}");
        ensure!(count <= most as u64, Limit, "the save has {count} {what}; the limit is {most}");
        Ok(count as usize)
    }

    pub fn list<T>(&mut self, most: usize, what: &str, mut take: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.count(most, what)?).map(|_| take(self)).collect()
    }

    /// Reads a place in a list of `count` items.
    pub fn index(&mut self, count: usize, what: &str) -> Result<usize> {
        let index: u64 = self.take()?;
        sound!(index < count as u64, "it refers to {what} {index} of {count}");
        Ok(index as usize)
    }

    pub fn optional_index(&mut self, count: usize, what: &str) -> Result<Option<usize>> {
        self.take::<bool>()?.then(|| self.index(count, what)).transpose()
    }

    pub fn left(&self) -> usize {
        self.0.len()
    }

    pub fn finish(self) -> Result<()> {
        sound!(self.0.is_empty(), "{} bytes follow its end", self.0.len());
        Ok(())
    }
}
