//! Opens a map of any kind.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::decode::Decoded;
use super::{Problem, ReadError, Source, import, text};
use crate::grid::Diagonals;
use crate::level::{Legend, Level, LevelError, Meaning};
use crate::navigator::Navigator;

/// The most bytes in a file, also once it is decompressed.
pub(super) const MOST_BYTES: usize = 64 << 20;

/// What a reader is told beside a file's content.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ReadOptions {
    pub(super) path: Option<PathBuf>,
    pub(super) legend: Legend,
    pub(super) diagonals: Option<Diagonals>,
    pub(super) walls: Option<String>,
    pub(super) level: Option<String>,
}

impl ReadOptions {
    /// The file's path: its name in errors, and where tilesets and the like are looked for.
    pub fn path(self, path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    /// Gives a glyph a meaning, whatever the file says.
    pub fn glyph(mut self, glyph: char, meaning: impl Into<Meaning>) -> Self {
        self.legend.define(glyph, meaning);
        self
    }

    /// Sets the rule for diagonal steps, whatever the file says.
    pub fn diagonals(self, diagonals: Diagonals) -> Self {
        Self { diagonals: Some(diagonals), ..self }
    }

    /// For Tiled and LDtk: the layer or tile property that marks walls.
    pub fn walls(self, name: impl Into<String>) -> Self {
        Self { walls: Some(name.into()), ..self }
    }

    /// For LDtk: the level's name, or its number from 0.
    pub fn level(self, name: impl Into<String>) -> Self {
        Self { level: Some(name.into()), ..self }
    }

    pub(super) fn error(&self, problems: impl IntoIterator<Item = Problem>) -> ReadError {
        ReadError::new(&self.path.as_deref().map_or("map".into(), Path::to_string_lossy), problems)
    }

    /// A file that this one refers to.
    pub(super) fn beside(&self, name: &str) -> PathBuf {
        self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new("")).join(name)
    }
}

/// A map that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The level, ready to be asked the way.
    pub navigator: Navigator,
    /// What the reader decided where the file left it open, a line each. Show these.
    pub notes: Vec<String>,
    /// The file, for saving edits into.
    pub source: Source,
}

/// What a reader makes of a text.
pub(super) struct Reading {
    pub(super) level: Level,
    pub(super) notes: Vec<String>,
    /// What the file is, if it can't be written back.
    pub(super) only_read: Option<&'static str>,
}

/// Reads a map file.
///
/// # Errors
/// If it can't be read, is too large, or is not a valid level.
pub fn open(path: impl AsRef<Path>) -> Result<Opened, ReadError> {
    let options = ReadOptions::default().path(path.as_ref());
    let bytes = std::fs::File::open(&path).and_then(read_bytes);
    read(bytes.map_err(|error| options.error([Problem::new(error, "")]))?, &options)
}

/// All that a reader gives, up to the limit on a file's size.
///
/// # Errors
/// If reading fails, or there is more than 64 MiB.
pub fn read_bytes(reader: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)? > MOST_BYTES {
        return Err(std::io::Error::new(
            std::io::ErrorKind::FileTooLarge,
            "it is larger than the limit of 64 MiB",
        ));
    }
    Ok(bytes)
}

/// Reads a map from its bytes.
///
/// # Errors
/// With what is wrong, and where.
pub fn read(bytes: Vec<u8>, options: &ReadOptions) -> Result<Opened, ReadError> {
    if bytes.len() > MOST_BYTES {
        return Err(options.error([Problem::new(
            "the file is larger than the limit of 64 MiB",
            "split the level",
        )]));
    }
    let decoded = Decoded::new(&bytes).map_err(|problem| options.error([problem]))?;
    let content = decoded.text();
    let reading = match import::read(&content, options) {
        Some(imported) => imported.map_err(|problem| vec![problem]),
        None => text::read(&content, options).map(text::Map::into_reading),
    };
    let Reading { level, notes, only_read } =
        reading.map_err(|problems| options.error(problems))?;
    let place = |error: LevelError| options.error(text::place_faults(&content, &error));
    let navigator = Navigator::new(level).map_err(place)?;
    let notes = decoded.note().into_iter().chain(notes).collect();
    Ok(Opened { navigator, notes, source: Source { bytes, options: options.clone(), only_read } })
}

/// Reads a level from text, leaving out the notes.
///
/// # Errors
/// With what is wrong, and where.
pub fn parse(text: &str) -> Result<Level, ReadError> {
    Ok(read(text.into(), &ReadOptions::default())?.navigator.level().clone())
}
