//! The header of a binary save, and the encoding of its items. Only this module knows bincode.

use bincode::config::{Configuration, standard};
use serde::{Deserialize, Serialize};

use super::codes::Code;
use super::record::{Decode, Encode, NameCounts};
use crate::error::{Error, Result, ensure, error};
use crate::limits;

/// A save, binary or JSON, is written in the oldest format that can hold its contents.
pub(super) const OLDEST_FORMAT: u16 = 1;
pub(super) const NEWEST_FORMAT: u16 = 2;

/// The first byte is not UTF-8, so no text begins like a save.
const MAGIC: [u8; 8] = *b"\x89HUDDLE\n";
const FORMAT_AT: usize = 8;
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

/// The format that a file states, if this version reads it.
pub(super) fn check_format(stated: f64) -> Result<u16> {
    let known = format_args!("formats {OLDEST_FORMAT} to {NEWEST_FORMAT}");
    ensure!(
        stated <= f64::from(NEWEST_FORMAT),
        Format,
        "the file is of format {stated}, from a newer version of the game; this one reads {known}"
    );
    let format = (OLDEST_FORMAT..=NEWEST_FORMAT).find(|&format| f64::from(format) == stated);
    format.ok_or_else(|| error!(Format, "there is no format {stated}; this version reads {known}"))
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
macro_rules! ensure_intact {
    ($condition:expr, $($cause:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::save::wire::damaged(format_args!($($cause)+)));
        }
    };
}

pub(super) use ensure_intact;

pub(super) fn check_index(index: u64, count: usize, what: &str) -> Result<()> {
    ensure_intact!(index < count as u64, "it refers to {what} {index} of {count}");
    Ok(())
}

fn checksum(file: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&file[..CHECKSUM_AT]);
    hasher.update(&file[HEADER..]);
    hasher.finalize().to_le_bytes()
}

pub(super) struct Writer {
    file: Vec<u8>,
    /// The oldest format that can hold what has been written.
    format: u16,
    /// The oldest format of which a field has been left out.
    omitted_format: Option<u16>,
}

impl Writer {
    pub fn new(kind: Kind) -> Self {
        let mut file = vec![0; HEADER];
        file[..FORMAT_AT].copy_from_slice(&MAGIC);
        file[KIND_AT..LENGTH_AT].copy_from_slice(&u16::from(kind.code()).to_le_bytes());
        Self { file, format: OLDEST_FORMAT, omitted_format: None }
    }

    /// A whole file, in the oldest format that can hold its body. If that format turns out to have
    /// a field that was left out before the need for it was known, the body is written again.
    pub fn file(kind: Kind, body: &mut dyn FnMut(&mut Self)) -> Vec<u8> {
        let mut out = Self::new(kind);
        body(&mut out);
        if out.omitted_format.is_some_and(|omitted| omitted <= out.format) {
            out.file.truncate(HEADER);
            body(&mut out);
        }
        out.finish()
    }

    pub fn format(&self) -> u16 {
        self.format
    }

    /// Whether a field that `format` added is to be written.
    pub fn has_fields_of(&mut self, format: u16) -> bool {
        if self.format < format {
            self.omitted_format = Some(self.omitted_format.map_or(format, |omitted| omitted.min(format)));
        }
        self.format >= format
    }

    /// Notes that the save holds something that no format before `format` can.
    pub fn require_format(&mut self, format: u16) {
        debug_assert!(format <= NEWEST_FORMAT);
        self.format = self.format.max(format);
    }

    pub fn write<T: Encode>(&mut self, record: &T) {
        record.encode(self);
    }

    /// Writes numbers, text, or a type of this module. A live type's serde form is not frozen.
    #[inline(never)]
    pub fn put(&mut self, item: impl Serialize) {
        bincode::serde::encode_into_std_write(item, &mut self.file, ENCODING).expect("plain data encodes into memory");
    }

    pub fn code(&mut self, item: impl Code) {
        self.require_format(item.since());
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

    /// Puts the length in bytes of `contents` before them, so that a reader can skip them.
    pub fn with_length(&mut self, contents: impl FnOnce(&mut Self)) {
        let start = self.file.len();
        contents(self);
        let bytes = self.file.split_off(start);
        self.put(bytes.len());
        self.file.extend(bytes);
    }

    /// The checksum of what has been put.
    pub fn digest(&self) -> u32 {
        crc32fast::hash(&self.file[HEADER..])
    }

    pub fn finish(self) -> Vec<u8> {
        let mut file = self.file;
        file[FORMAT_AT..KIND_AT].copy_from_slice(&self.format.to_le_bytes());
        let length = (file.len() - HEADER) as u64;
        file[LENGTH_AT..CHECKSUM_AT].copy_from_slice(&length.to_le_bytes());
        let checksum = checksum(&file);
        file[CHECKSUM_AT..HEADER].copy_from_slice(&checksum);
        file
    }
}

/// What is left to read of a body.
pub(super) struct Reader<'a> {
    rest: &'a [u8],
    format: u16,
    /// Of the names that are in force at this place in the body.
    pub name_counts: NameCounts,
}

impl<'a> Reader<'a> {
    /// Checks the header and the checksum.
    pub fn open(file: &'a [u8]) -> Result<(Kind, Self)> {
        let size = file.len();
        let most = limits::SAVE_BYTES;
        ensure!(size <= most, Limit, "the file has {size} bytes; the limit is {most}");
        ensure!(size > 0, Format, "the file is empty");
        ensure!(MAGIC.starts_with(&file[..size.min(MAGIC.len())]), Format, "the file is not a binary Huddle save");
        ensure!(size >= HEADER, Format, "the save is cut short: it ends within its header, at {size} bytes");
        let number = |from: usize, to: usize| file[from..to].iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte));
        let format = check_format(number(FORMAT_AT, KIND_AT) as f64)?;
        let whole = number(LENGTH_AT, CHECKSUM_AT).saturating_add(HEADER as u64);
        ensure!(size as u64 >= whole, Format, "the save is cut short: it has {size} of its {whole} bytes");
        ensure_intact!(size as u64 == whole, "it has {size} bytes, and its header says {whole}");
        ensure_intact!(file[CHECKSUM_AT..HEADER] == checksum(file), "its checksum is wrong");
        let code = number(KIND_AT, LENGTH_AT);
        let kind = u8::try_from(code).ok().and_then(Kind::from_code);
        let kind =
            kind.ok_or_else(|| error!(Format, "the save is of kind {code}, which this version does not know"))?;
        Ok((kind, Self { rest: &file[HEADER..], format, name_counts: NameCounts::default() }))
    }

    /// The format that the header states.
    pub fn format(&self) -> u16 {
        self.format
    }

    pub fn read<T: Decode<'a>>(&mut self) -> Result<T> {
        T::decode(self)
    }

    /// Reads an item. Text must be read as `&str`: for a `String`, bincode allocates whatever
    /// length the file claims.
    #[inline(never)]
    pub fn take<T: Deserialize<'a>>(&mut self) -> Result<T> {
        let (item, used) = bincode::serde::borrow_decode_from_slice(self.rest, ENCODING).map_err(damaged)?;
        self.rest = &self.rest[used..];
        Ok(item)
    }

    pub fn code<T: Code>(&mut self) -> Result<T> {
        let code = self.take()?;
        T::from_code(code).filter(|item| item.since() <= self.format).ok_or_else(|| bad_tag(code, T::WHAT))
    }

    /// Reads how many items follow. Each takes a byte at least.
    pub fn count(&mut self, most: usize, what: &str) -> Result<usize> {
        let count: u64 = self.take()?;
        ensure_intact!(count <= self.rest.len() as u64, "it is too short for its {count} {what}");
        ensure!(count <= most as u64, Limit, "the save has {count} {what}; the limit is {most}");
        Ok(count as usize)
    }

    pub fn list<T>(&mut self, most: usize, what: &str, mut take: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.count(most, what)?).map(|_| take(self)).collect()
    }

    /// Reads a place in a list of `count` items.
    pub fn index(&mut self, count: usize, what: &str) -> Result<usize> {
        let index: u64 = self.take()?;
        check_index(index, count, what).map(|()| index as usize)
    }

    pub fn optional_index(&mut self, count: usize, what: &str) -> Result<Option<usize>> {
        self.take::<bool>()?.then(|| self.index(count, what)).transpose()
    }

    pub fn left(&self) -> usize {
        self.rest.len()
    }

    pub fn finish(self) -> Result<()> {
        ensure_intact!(self.rest.is_empty(), "{} bytes follow its end", self.rest.len());
        Ok(())
    }
}
