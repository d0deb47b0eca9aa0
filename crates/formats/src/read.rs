//! Opens a map of any kind.

use std::path::Path;

use super::{Problem, ReadError, ReadOptions, Source, load, read_bytes};
use bungalow_core::level::Level;
use bungalow_core::navigator::Navigator;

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

/// Reads a map file.
///
/// # Errors
/// If it can't be read, is too large, or is not a valid level.
pub fn open(path: impl AsRef<Path>) -> Result<Opened, ReadError> {
    let options = ReadOptions::default().path(path.as_ref());
    let bytes = std::fs::File::open(&path).and_then(read_bytes);
    read(bytes.map_err(|error| options.error([Problem::new(error, "")]))?, &options)
}

/// Reads a map from its bytes.
///
/// # Errors
/// With what is wrong, and where.
pub fn read(bytes: Vec<u8>, options: &ReadOptions) -> Result<Opened, ReadError> {
    let load::Loaded { navigator, notes, only_read, placement } = load::load(&bytes, options)?;
    Ok(Opened {
        navigator,
        notes,
        source: Source { bytes, options: options.clone(), only_read, placement },
    })
}

/// Reads a level from text, leaving out the notes.
///
/// # Errors
/// With what is wrong, and where.
pub fn parse(text: &str) -> Result<Level, ReadError> {
    Ok(read(text.into(), &ReadOptions::default())?.navigator.level().clone())
}
