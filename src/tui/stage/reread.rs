//! Reading another tool's files again, with the settings that have been edited laid over them.

use std::path::PathBuf;

use bungalow::formats::{Opened, ReadError, ReadOptions, Source};
use bungalow::level::{Edit, Level};

use crate::store::{Origin, ReadFlags};

/// What the files give now.
pub(super) struct Reread {
    pub(super) opened: Result<Opened, ReadError>,
    /// The level with the unsaved edits, if there are any and they still fit.
    pub(super) edited: Option<Level>,
}

/// The state of the document that a [`Reread`] is for: how often its files have changed, the hash
/// of its own, and whether it is edited.
pub(super) type Occasion = (u32, Option<u64>, bool);

/// Reads some settings as if they were at a path.
pub(super) fn read_settings(
    origin: &Origin,
    text: Vec<u8>,
    path: PathBuf,
) -> Result<Opened, ReadError> {
    origin.read_as(text, &ReadOptions::default().path(path))
}

/// A level with another's record of the same files, which may name them by other paths.
pub(super) fn with_files_of(other: &Level, mut level: Level) -> Level {
    if level.game().is_some() && other.game().is_some() && level.plan() == other.plan() {
        let edit = Edit::settings(&level, |it| it.game.clone_from(&other.settings().game));
        level.apply(edit).ok();
    }
    level
}

/// The settings of a level, where they would usually be saved.
pub(super) fn settings_of(source: &Source, level: &Level) -> Option<(Vec<u8>, PathBuf)> {
    let path = source.settings_path()?;
    Some((source.settings(level, &path).ok()?, path))
}

pub(super) fn reread(
    origin: &Origin,
    flags: &ReadFlags,
    known: &[u8],
    edits: Option<(&Source, &Level)>,
) -> Reread {
    // An editor may have the file away for a moment, and is seen when it puts it back.
    let bytes = origin.bytes().unwrap_or_else(|_| known.to_vec());
    let has_same_settings =
        |source: &Source| bytes == known || source.settings_path().as_deref() != origin.path();
    let settings =
        edits.filter(|it| has_same_settings(it.0)).and_then(|it| settings_of(it.0, it.1));
    let opened = origin.read(bytes, &flags.options());
    let edited = settings.zip(opened.as_ref().ok()).and_then(|((text, path), opened)| {
        let level = read_settings(origin, text, path).ok()?.navigator.level().clone();
        Some(with_files_of(opened.navigator.level(), level))
    });
    Reread { opened, edited }
}
