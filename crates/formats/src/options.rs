//! What a reader is told, and how much it takes.

use std::collections::BTreeMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Problem, ReadError};
use bungalow_core::grid::Diagonals;
use bungalow_core::level::Meaning;

/// The most bytes in a file, also once it is decompressed.
pub(super) const MOST_BYTES: usize = 64 << 20;

/// What a reader is told beside a file's content.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ReadOptions {
    pub(super) path: Option<PathBuf>,
    pub(super) legend: BTreeMap<String, Meaning>,
    pub(super) diagonals: Option<Diagonals>,
    pub(super) walls: Vec<String>,
    pub(super) level: Option<String>,
}

impl ReadOptions {
    /// The file's path: its name in errors, and where tilesets and the like are looked for.
    pub fn path(self, path: impl Into<PathBuf>) -> Self {
        Self { path: Some(path.into()), ..self }
    }

    /// Gives a glyph a meaning, whatever the file says.
    pub fn glyph(self, glyph: char, meaning: impl Into<Meaning>) -> Self {
        self.legend(glyph, meaning)
    }

    /// Gives a meaning to a glyph, a matrix's field of several characters, or the name or number of
    /// an LDtk value, as `--legend` does.
    pub fn legend(mut self, text: impl Into<String>, meaning: impl Into<Meaning>) -> Self {
        self.legend.insert(text.into(), meaning.into());
        self
    }

    /// Sets the rule for diagonal steps, whatever the file says.
    pub fn diagonals(self, diagonals: Diagonals) -> Self {
        Self { diagonals: Some(diagonals), ..self }
    }

    /// For Tiled and LDtk: a layer, group, class, property or value that marks walls. Each call
    /// adds one.
    pub fn walls(mut self, name: impl Into<String>) -> Self {
        self.walls.push(name.into());
        self
    }

    /// Which of a file's levels or grids to read: its number from 0, or for LDtk its name.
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
