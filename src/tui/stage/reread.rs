//! Reading another tool's files again, with the settings that have been edited laid over them.

use std::path::PathBuf;

use bungalow::formats::{Opened, ReadError, ReadOptions, Source};
use bungalow::level::{Edit, Level, LevelError};

use super::document::Document;
use super::timeline::Fork;
use crate::store::Origin;

/// What the files give now, and what that means for the run.
pub(super) struct Reread {
    pub(super) opened: Opened,
    /// Whether they give another level than they did.
    pub(super) is_new: bool,
    /// The run on that level, with any unsaved edits laid over it. There is none if those no longer fit.
    pub(super) run: Option<Result<Fork, LevelError>>,
}

/// What a [`Reread`] is for: how often the files have changed, the hash of the document's own, whether
/// that is edited, and the run's ticks and inputs.
pub(super) type Occasion = ((u32, Option<u64>, bool), (u64, usize));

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

/// The work of reading a document's files again, and of taking them into a fork of its run.
pub(super) fn rereading(
    document: &Document,
    mut fork: Fork,
) -> impl FnOnce() -> Result<Reread, ReadError> + use<> {
    let (origin, flags, saved) =
        (document.origin.clone(), document.flags.clone(), document.saved.clone());
    let known = document.on_disk.clone().unwrap_or_default();
    let edited_source = document.is_edited.then(|| document.source.clone());
    move || {
        // An editor may have the file away for a moment, and is seen when it puts it back.
        let bytes = origin.bytes().unwrap_or_else(|_| known.clone());
        let has_same_text = bytes == known;
        let opened = origin.read(bytes, &flags.options())?;
        let (read, is_new) = (opened.navigator.level(), *opened.navigator.level() != *saved);
        let with_edits = |source: &Source| {
            let has_same_settings =
                has_same_text || source.settings_path().as_deref() != origin.path();
            let (text, path) =
                has_same_settings.then(|| settings_of(source, fork.sim.navigator().level()))??;
            let edited = read_settings(&origin, text, path).ok()?;
            Some(with_files_of(read, edited.navigator.level().clone()))
        };
        let level = edited_source.as_ref().map_or_else(|| Some(read.clone()), with_edits);
        let run = level.map(|level| {
            if is_new {
                _ = fork.change(|recording, sim| recording.apply(sim, Edit::replace(level)))?;
            }
            Ok(fork)
        });
        Ok(Reread { opened, is_new, run })
    }
}
