//! A map's file as it was read, and its text after edits.

use std::collections::HashMap;

use super::decode::Decoded;
use super::load::load;
use super::reading::Placement;
use super::{ReadOptions, WriteError, text};
use bungalow_core::level::{Legend, Level, Plan};

/// The file that a level was read from, kept apart from the level.
#[derive(Clone, Debug)]
pub struct Source {
    pub(super) bytes: Vec<u8>,
    pub(super) options: ReadOptions,
    pub(super) only_read: Option<&'static str>,
    pub(super) placement: Option<Placement>,
}

impl Source {
    /// The file's bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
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

/// The same level without the author's glyphs, which could spell a fence, a header or a word.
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
    load(bytes, options).is_ok_and(|it| it.only_read.is_none() && it.navigator.level() == level)
}
