//! Reads each map of a game by itself. With the feature `parallel`, that uses every core.

use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use bungalow_core::grid::Size;

use super::find::{Entry, Origin};
use crate::files::SideFiles;
use crate::import::{self, Content, Format, Part, Scene};
use crate::{Problem, ReadOptions};

/// What an entry has turned out to be.
pub(super) enum Outcome {
    NoMap,
    Read(Box<Part>),
    /// It does not say by itself what its walls are.
    InDoubt(Box<Scene>, Problem),
    Failed(Problem),
}

/// An entry that has been read.
pub(super) struct ReadEntry {
    pub(super) outcome: Outcome,
    /// Its own full path, and those of the files that it refers to.
    pub(super) paths: (PathBuf, Vec<PathBuf>),
}

pub(super) fn too_large() -> Problem {
    let message = "side by side, the maps are larger than the limit of 4096x4096 cells";
    Problem::new(message, "name a part of them in `maps`, or take larger cells")
}

/// The entries in their order. It stops as soon as they have too many cells.
pub(super) fn read_all(
    entries: &[Entry<'_>],
    options: &ReadOptions,
    files: &SideFiles<'_>,
) -> Result<Vec<ReadEntry>, Problem> {
    let (cells, done, is_alone) = (AtomicUsize::new(0), Mutex::new(0), entries.len() == 1);
    let tell = |done| options.progress.iter().for_each(|tell| tell.0(done, entries.len()));
    let read = |entry: &Entry<'_>| {
        let mut files = files.for_map(&entry.path);
        let outcome = read_one(entry, options, &mut files, is_alone);
        let so_far = cells.fetch_add(outcome.cells(), Relaxed) + outcome.cells();
        let mut done = done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += 1;
        tell(*done);
        if so_far > Size::MAX * Size::MAX && !is_alone {
            return Err(too_large());
        }
        Ok(ReadEntry { outcome, paths: (files.own_path(), files.paths) })
    };
    tell(0);
    #[cfg(feature = "parallel")]
    if !is_alone {
        use rayon::prelude::*;
        return entries.par_iter().map(read).collect();
    }
    entries.iter().map(read).collect()
}

impl Outcome {
    fn cells(&self) -> usize {
        match self {
            Self::Read(part) => part.draft.size.area(),
            Self::InDoubt(scene, _) => scene.area(),
            Self::NoMap | Self::Failed(_) => 0,
        }
    }
}

fn read_one(
    entry: &Entry<'_>,
    options: &ReadOptions,
    files: &mut SideFiles<'_>,
    is_alone: bool,
) -> Outcome {
    match content(entry, options, files) {
        Ok(None) => Outcome::NoMap,
        Ok(Some(Content::Part(part))) => Outcome::Read(part),
        Ok(Some(Content::Scene(scene))) => match import::make(&scene, options, is_alone) {
            Ok(part) => Outcome::Read(Box::new(part)),
            Err(problem) => Outcome::InDoubt(Box::new(scene), problem),
        },
        Err(problem) => Outcome::Failed(problem),
    }
}

/// What an entry holds, unless it turns out to be no map.
fn content(
    entry: &Entry<'_>,
    options: &ReadOptions,
    files: &mut SideFiles<'_>,
) -> Result<Option<Content>, Problem> {
    match &entry.origin {
        Origin::Text(format, text) => return format.read(text, options, files).map(Some),
        Origin::Level(project, index) => {
            return Ok(Some(Content::Scene(project.read(*index, options, files)?)));
        }
        Origin::File | Origin::AnyScene => {}
    }
    let bytes = files.bytes(&entry.path).map_err(|error| Problem::new(error, ""))?;
    let bytes = bytes.ok_or_else(|| Problem::new("there is no such file", ""))?;
    let file = import::decode(&bytes)?;
    let text = file.body();
    let unknown =
        || Problem::new("this is no map of Tiled, LDtk, Godot, GameMaker or RPG Maker", "");
    match Format::of(text).and_then(|it| it.ok_or_else(unknown)?.read(text, options, files)) {
        content if matches!(entry.origin, Origin::File) => content.map(Some),
        Ok(Content::Scene(scene)) if scene.has_tiles() => Ok(Some(Content::Scene(scene))),
        Err(problem) if has_painted_tiles(text) => Err(problem),
        _ => Ok(None),
    }
}

/// Whether a Godot scene's own text has tiles, so that it is a map even if it can't be read.
fn has_painted_tiles(text: &str) -> bool {
    let lists =
        ["tile_data = ", "tile_map_data = "].into_iter().flat_map(|key| text.split(key).skip(1));
    lists
        .filter_map(|list| list.split_once('('))
        .any(|(_, rest)| !rest.trim_start().starts_with(')'))
}
