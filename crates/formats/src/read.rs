//! Opens a map of any kind, and writes edits back into its text.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bungalow_core::level::{Legend, Level, Plan};
use bungalow_core::navigator::Navigator;

use crate::decode::Decoded;
use crate::error::Problems;
use crate::limits::{MOST_BYTES, read_bytes};
use crate::reading::Placement;
use crate::{Disk, Problem, ReadError, ReadOptions, WriteError, import, text};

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

/// Reads a map file from the disk, with the files that it refers to.
///
/// # Errors
/// If it can't be read, is too large, or is not a valid level.
pub fn open(path: impl AsRef<Path>) -> Result<Opened, ReadError> {
    let options = ReadOptions::default().path(path.as_ref()).files(Disk);
    let bytes = std::fs::File::open(&path).and_then(read_bytes);
    read(bytes.map_err(|error| options.error([Problem::new(error, "")]))?, &options)
}

/// Reads a map from its bytes.
///
/// # Errors
/// With what is wrong, and where.
pub fn read(bytes: Vec<u8>, options: &ReadOptions) -> Result<Opened, ReadError> {
    let refuse = |problem| options.error([problem]);
    if bytes.len() > MOST_BYTES {
        let message = "the file is larger than the limit of 64 MiB";
        return Err(refuse(Problem::new(message, "split the level")));
    }
    let file = import::foreign_bytes(&bytes).map_or_else(|| Decoded::new(&bytes), Err);
    let (file, mut files) = (file.map_err(refuse)?, options.side_files());
    let reading = import::read(&file, options, &mut files)
        .unwrap_or_else(|| text::read(&file.text(), options).map(|map| map.reading))
        .map_err(|problems| options.error(problems.0))?;
    let unused = reading.unused_options(options);
    let navigator = Navigator::new(reading.level)
        .map_err(|error| options.error(text::place_faults(&file.text(), &error)))?;
    let notes = file.note().into_iter().chain(reading.notes).chain(unused).collect();
    let source = Source {
        bytes,
        options: options.clone(),
        side_files: files.paths,
        only_read: reading.only_read,
        placement: reading.placement,
    };
    Ok(Opened { navigator, notes, source })
}

/// Reads a level from text, leaving out the notes.
///
/// # Errors
/// With what is wrong, and where.
pub fn parse(text: &str) -> Result<Level, ReadError> {
    Ok(read(text.into(), &ReadOptions::default())?.navigator.level().clone())
}

/// The level of a text map that another file holds. It is never taken for an import, which could
/// unpack to far more than its size, and could read other files.
pub(super) fn text_map(map: &str) -> Result<Level, Problems> {
    let map = text::read(&Decoded::new(map.as_bytes())?.text(), &ReadOptions::default())?;
    let navigator = Navigator::new(map.reading.level);
    Ok(navigator.map_err(|error| Problem::from(&error.faults()[0]))?.level().clone())
}

/// The file that a level was read from, kept apart from the level.
#[derive(Clone, Debug)]
pub struct Source {
    bytes: Vec<u8>,
    options: ReadOptions,
    side_files: Vec<PathBuf>,
    only_read: Option<&'static str>,
    pub(super) placement: Option<Placement>,
}

impl Source {
    /// The file's bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The other files that the level depends on, such as tilesets, with any that were not found.
    pub fn side_files(&self) -> &[PathBuf] {
        &self.side_files
    }

    /// The file with `level` in it. Only what differs is changed: comments, order, line ends, the
    /// encoding and the author's glyphs stay. Where an edit would change how a leniently read grid
    /// is taken, the legend and the version are recorded. The result has been read back and
    /// compared with `level`.
    ///
    /// # Errors
    /// If the file is of a form that is only read, or can't hold the level. Use [`to_text`] then.
    pub fn with_level(&self, level: &Level) -> Result<Vec<u8>, WriteError> {
        if let Some(what) = self.only_read {
            return Err(WriteError::OnlyRead(what));
        }
        let decoded = Decoded::new(&self.bytes).map_err(|_| WriteError::Unfaithful)?;
        let old_text = decoded.text();
        let old = text::read(&old_text, &self.options).map_err(|_| WriteError::Unfaithful)?;
        if old.level() == level {
            return Ok(self.bytes.clone());
        }
        let mut drafts =
            text::drafts(&old_text, Some(&old), level).map(|draft| decoded.encode(&draft));
        drafts.find(|bytes| reads_as(bytes, &self.options, level)).ok_or(WriteError::Unfaithful)
    }

    /// The file with `level` in it, such that it opens with no options. Meanings that were given as
    /// options are written into its legend.
    ///
    /// # Errors
    /// As [`with_level`](Self::with_level).
    pub fn self_contained(&self, level: &Level) -> Result<Vec<u8>, WriteError> {
        let (bytes, plain) = (self.with_level(level)?, ReadOptions::default());
        if reads_as(&bytes, &plain, level) {
            return Ok(bytes);
        }
        let decoded = Decoded::new(&bytes).map_err(|_| WriteError::Unfaithful)?;
        let text = text::with_legend(&decoded.text(), &self.options);
        let bytes = text.map(|text| decoded.encode(&text));
        bytes.filter(|bytes| reads_as(bytes, &plain, level)).ok_or(WriteError::Unfaithful)
    }
}

/// A new map file of a level, in which nothing is left to be guessed.
///
/// # Errors
/// If the text would not read back as the same level, as when it is over the limit on size.
pub fn to_text(level: &Level) -> Result<String, WriteError> {
    let write = |drawn: &Level| {
        text::drafts("", None, drawn)
            .find(|draft| reads_as(draft.as_bytes(), &ReadOptions::default(), level))
    };
    write(level).or_else(|| write(&in_plain_glyphs(level)?)).ok_or(WriteError::Unfaithful)
}

/// A level without the author's glyphs, which could spell a fence, a header or a word.
fn in_plain_glyphs(level: &Level) -> Option<Level> {
    let (mut settings, mut glyphs) = (level.settings().clone(), HashMap::new());
    settings.legend = Legend::default();
    let plan = Plan::from_fn(level.size(), |cell| {
        *glyphs.entry(level.plan().glyph(cell)).or_insert_with(|| {
            let meaning = level.settings().legend.meaning(level.plan().glyph(cell));
            meaning.map_or(Plan::BLANK, |meaning| settings.legend.glyph_for(&meaning))
        })
    });
    Level::new(plan, settings).ok()
}

fn reads_as(bytes: &[u8], options: &ReadOptions, level: &Level) -> bool {
    read(bytes.to_vec(), options)
        .is_ok_and(|it| it.source.only_read.is_none() && it.navigator.level() == level)
}
