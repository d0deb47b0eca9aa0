//! The open map's file: what was read from it, the edits since, and reading it again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bungalow::formats::{self, Opened, Problem, ReadError, ReadOptions, Source, WriteError};
use bungalow::grid::{Cell, Kind, Size, Tile};
use bungalow::level::{Edit, Level, LevelError, Plan, Settings};
use bungalow::navigator::Navigator;

use super::timeline::Fork;
use crate::store::{
    self, Backup, EditBase, OpenError, Origin, Progress, ReadFlags, Recoveries, Watcher,
};

/// The most glyphs without a meaning that are asked about.
const MAX_UNKNOWN_GLYPHS: usize = 1000;
/// The width and height of a new map.
const NEW_WIDTH: usize = 27;
const NEW_HEIGHT: usize = 19;

/// The open map's file, and how the level in memory relates to it.
#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct Document {
    pub(crate) origin: Origin,
    /// The flags that the file is read with, including the user's answers about unknown glyphs.
    pub(super) flags: ReadFlags,
    /// The text that saving patches the level into. Saving leaves it as it is, so undoing every
    /// edit and saving again restores the original file.
    pub(super) source: Source,
    notes: Vec<String>,
    /// The level as it was last read or saved.
    pub(super) saved: Arc<Level>,
    /// The file as it was last read or saved. A new map has none.
    pub(super) on_disk: Option<Vec<u8>>,
    /// The hash of the text that the edits were made to. Saving asks first if the file on disk has
    /// a different hash.
    pub(super) base_text: Option<u64>,
    /// Whether recovered edits may belong to another of the file's grids. If so, they must not be
    /// saved into this file.
    pub(super) may_be_other_grid: bool,
    pub(super) is_edited: bool,
    /// Whether changes to the level count as unsaved edits. It is false until the user edits on
    /// purpose, so that locking a door while only watching does not count.
    pub(crate) tracks_edits: bool,
    /// Why the file, as it is now, can't be used.
    pub(crate) broken: Option<ReadError>,
    /// Whether the file has changed under unsaved edits, until the user has been asked.
    pub(crate) has_conflict: bool,
    /// The glyphs that the file does not define. Each has a guessed meaning until the user confirms
    /// it.
    pub(crate) unknown: Vec<UnknownGlyph>,
    /// The question of which layer or value marks the walls, if the file does not say. The
    /// likeliest answer is used until the user has been asked.
    pub(crate) wall_question: Option<Problem>,
    pub(super) watcher: Watcher,
    /// How many times an imported level's files, or its choice of walls, have changed.
    pub(super) changes: u32,
    /// Whether an imported level has to be read again, because of such a change.
    pub(super) is_stale: bool,
    pub(crate) state_folder: PathBuf,
    pub(super) backup: Backup,
}

/// A glyph, or a matrix's cell, that the file gives no meaning.
pub(crate) struct UnknownGlyph {
    pub(crate) cell: String,
    pub(crate) kind: Kind,
    pub(crate) problem: Problem,
}

impl Document {
    /// Opens a map. A file that is missing from a folder that is there gives a new map.
    pub(crate) fn open(
        origin: Origin,
        mut flags: ReadFlags,
        state_folder: PathBuf,
        progress: &Progress,
    ) -> Result<(Self, Navigator), OpenError> {
        let can_be_made =
            |path: &Path| path.parent().is_some_and(|folder| Path::new(".").join(folder).is_dir());
        let mut watcher = Watcher::default();
        watcher.watch(origin.path().map(Path::to_owned));
        let on_disk = match origin.bytes() {
            Err(OpenError::Missing(_)) if origin.path().is_some_and(can_be_made) => None,
            bytes => Some(bytes?),
        };
        let blank = || formats::to_text(&blank_level(Size::new(NEW_WIDTH, NEW_HEIGHT).ok()?)?).ok();
        let bytes = on_disk.clone().or_else(|| blank().map(String::into_bytes)).unwrap_or_default();
        let (Opened { navigator, notes, source, .. }, unknown, wall_question) =
            read_provisionally(&origin, &bytes, &mut flags, progress)?;
        let mut document = Self {
            origin,
            flags,
            source,
            notes,
            saved: Arc::new(navigator.level().clone()),
            base_text: Some(store::hash(on_disk.as_deref().unwrap_or_default())),
            on_disk,
            may_be_other_grid: false,
            is_edited: false,
            tracks_edits: false,
            broken: None,
            has_conflict: false,
            unknown,
            wall_question,
            watcher,
            changes: 0,
            is_stale: false,
            state_folder,
            backup: Backup::default(),
        };
        document.watch_files();
        Ok((document, navigator))
    }

    /// Watches the map's own file, the files that it refers to, and the folders where a game's new
    /// map would appear.
    fn watch_files(&mut self) {
        let Some(own) = self.origin.path() else { return };
        let maps = self.saved.whole_game().into_iter().flat_map(|game| &game.maps);
        let folders =
            maps.filter_map(|map| Some(Path::new(".").join(Path::new(&map.file).parent()?)));
        let others = self.source.side_files().iter().cloned().chain(folders);
        self.watcher.watch(others.chain([own.to_owned()]));
    }

    /// The reader's notes, as sentences.
    pub(crate) fn notes(&self) -> Vec<String> {
        self.notes.iter().map(|note| sentence(note)).collect()
    }

    pub(crate) const fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub(crate) const fn is_new(&self) -> bool {
        self.on_disk.is_none()
    }

    pub(super) fn recoveries(&self) -> Recoveries {
        Recoveries::of(&self.origin, &self.state_folder)
    }

    /// The text and the flags that the edits were made to, as a recovery file stores them.
    pub(crate) fn base(&self) -> EditBase {
        EditBase {
            text: self.base_text,
            flags: (!self.may_be_other_grid).then(|| self.flags.clone()),
        }
    }

    pub(super) fn has_several_grids(&self) -> bool {
        // Ask for a grid that can't exist. Only a file with a single grid ignores `level`, and
        // still opens.
        self.reread(&ReadFlags { level: Some(String::new()), ..self.flags.clone() }).is_err()
    }

    pub(super) fn note_on_disk(&mut self, bytes: Vec<u8>) {
        (self.base_text, self.on_disk) = (Some(store::hash(&bytes)), Some(bytes));
        (self.broken, self.has_conflict) = (None, false);
    }

    pub(super) fn note_change(&mut self, level: &Level) {
        self.is_edited = self.tracks_edits && *level != *self.saved;
        if self.is_edited {
            self.backup.mark_stale();
        } else {
            self.backup.discard();
        }
    }

    /// Makes a freshly read file the saved state, and returns its level.
    pub(super) fn accept(&mut self, opened: Opened) -> &Level {
        self.saved = Arc::new(opened.navigator.level().clone());
        (self.source, self.notes) = (opened.source, opened.notes);
        self.watch_files();
        &self.saved
    }

    pub(super) fn read(&self, bytes: Vec<u8>, flags: &ReadFlags) -> Result<Opened, ReadError> {
        self.origin.read(bytes, &flags.options())
    }

    /// Reads the text that edits are made in again, with other flags.
    pub(super) fn reread(&self, flags: &ReadFlags) -> Result<Opened, ReadError> {
        self.read(self.source.bytes().to_vec(), flags)
    }

    /// A level as a file that opens by itself: in the author's own text if that can be done.
    pub(super) fn standalone_text(&self, level: &Level) -> Result<Vec<u8>, WriteError> {
        match store::patched(self.source.bytes(), &self.flags, level) {
            Some(patched) if !self.may_be_other_grid => Ok(patched),
            _ => formats::to_text(level).map(String::into_bytes),
        }
    }
}

/// A reader's remark, with a capital and a full stop.
pub(crate) fn sentence(remark: &str) -> String {
    let (first, rest) = remark.split_at(remark.ceil_char_boundary(1));
    format!("{}{}.", first.to_uppercase(), rest.trim_end_matches('.').replace('\n', " "))
}

/// Floor with a wall round it.
pub(crate) fn blank_level(size: Size) -> Option<Level> {
    let is_inside =
        |cell: Cell| size.contains(cell.offset(-1, -1)) && size.contains(cell.offset(1, 1));
    let plan = Plan::from_fn(size, |cell| if is_inside(cell) { '.' } else { '#' });
    Level::new(plan, Settings::default()).ok()
}

/// Reads a map, guessing the meaning of each unknown glyph and, if need be, what marks the walls.
/// It adds the guesses to `flags`, and also returns the glyphs and any question about walls, to ask
/// the user.
fn read_provisionally(
    origin: &Origin,
    bytes: &[u8],
    flags: &mut ReadFlags,
    progress: &Progress,
) -> Result<(Opened, Vec<UnknownGlyph>, Option<Problem>), ReadError> {
    let mut unknown: Vec<UnknownGlyph> = Vec::new();
    let mut walls = None;
    loop {
        let error = match origin.read(bytes.to_vec(), &progress.following(flags.options())) {
            Ok(opened) => return Ok((opened, unknown, walls)),
            Err(error) => error,
        };
        if let ([problem], None) = (error.problems(), &walls)
            && let Some(likeliest) = problem.wall_choices().first()
        {
            (flags.walls, walls) = (vec![likeliest.name().to_owned()], Some(problem.clone()));
            continue;
        }
        // Giving some glyphs a meaning can break up a word, and leave others without one.
        let known = unknown.len();
        for problem in error.problems() {
            let Some((cell, kind)) = problem.legend_guess() else { return Err(error) };
            if unknown.iter().all(|other| other.cell != cell) && unknown.len() < MAX_UNKNOWN_GLYPHS
            {
                flags.legend.push((cell.to_owned(), Tile::new(kind)));
                unknown.push(UnknownGlyph {
                    cell: cell.to_owned(),
                    kind,
                    problem: problem.clone(),
                });
            }
        }
        if unknown.len() == known {
            return Err(error);
        }
    }
}

/// The result of reading an imported level's files again.
pub(super) struct Reread {
    pub(super) opened: Opened,
    /// Whether the level differs from the one that was last read or saved.
    pub(super) is_new: bool,
    /// A fork of the run on the new level, with any unsaved edits applied again. `None` if those
    /// edits no longer fit.
    pub(super) run: Option<Result<Fork, LevelError>>,
}

/// The state of the [`Document`] and of the run that a [`Reread`] started from. If any of it changes
/// meanwhile, the result is out of date and the files are read again.
#[derive(Clone, PartialEq)]
pub(super) struct RereadKey {
    pub(super) changes: u32,
    pub(super) base_text: Option<u64>,
    pub(super) is_edited: bool,
    pub(super) ticks: u64,
    pub(super) input_count: usize,
}

/// Reads some settings as if they were at a path.
pub(super) fn read_settings(
    origin: &Origin,
    text: Vec<u8>,
    path: PathBuf,
) -> Result<Opened, ReadError> {
    origin.read_as(text, &ReadOptions::default().path(path))
}

/// `level` with `other`'s record of the game's files, if both are games with the same plan. The two
/// records may name the same files by different paths.
pub(super) fn with_files_of(other: &Level, mut level: Level) -> Level {
    if level.game().is_some() && other.game().is_some() && level.plan() == other.plan() {
        let edit = Edit::settings(&level, |it| it.game.clone_from(&other.settings().game));
        level.apply(edit).ok();
    }
    level
}

/// The text of the settings file for an imported level, and its default path. `None` if the level
/// is not imported, or settings can't express its edits.
pub(super) fn settings_of(source: &Source, level: &Level) -> Option<(Vec<u8>, PathBuf)> {
    let path = source.settings_path()?;
    Some((source.settings(level, &path).ok()?, path))
}

/// Returns a job for another thread, which reads a document's files again and applies the new level
/// to a fork of its run.
pub(super) fn rereading(
    document: &Document,
    mut fork: Fork,
) -> impl FnOnce() -> Result<Reread, ReadError> + use<> {
    let origin = document.origin.clone();
    let flags = document.flags.clone();
    let saved = document.saved.clone();
    let known = document.on_disk.clone().unwrap_or_default();
    let edited_source = document.is_edited.then(|| document.source.clone());
    move || {
        // An editor may remove the file for a moment while saving. The watcher notices when it is
        // back.
        let bytes = origin.bytes().unwrap_or_else(|_| known.clone());
        let has_same_text = bytes == known;
        let opened = origin.read(bytes, &flags.options())?;
        let (read, is_new) = (opened.navigator.level(), *opened.navigator.level() != *saved);
        let with_edits = |source: &Source| {
            if !has_same_text && source.settings_path().as_deref() == origin.path() {
                return None;
            }
            let (text, path) = settings_of(source, fork.sim.navigator().level())?;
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

/// The edits that can be undone and done again, also after a game's files have been read anew.
#[derive(Debug, Default)]
pub(super) struct History {
    pub(super) undo: Vec<Edit>,
    pub(super) redo: Vec<Edit>,
    /// The indices in `undo` of the steps that reloaded the file.
    reloads: Vec<usize>,
    /// The steps that come before `undo`, the oldest first. None of these is empty.
    earlier: Vec<EarlierSteps>,
}

/// Steps that were made on an earlier reading of a game's files. Undoing one as it stands would
/// bring back what those files no longer say, so it is undone on that reading's level.
#[derive(Debug)]
struct EarlierSteps {
    source: Source,
    level: Level,
    undo: Vec<Edit>,
}

impl History {
    /// Adds a step, given the edit that undoes it.
    pub(super) fn push(&mut self, undo: Edit) {
        let steps = self.undo.len();
        self.reloads.retain(|&step| step < steps);
        self.undo.push(undo);
        self.redo.clear();
    }

    pub(super) fn mark_reload(&mut self) {
        self.reloads.extend(self.undo.len().checked_sub(1));
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.can_undo() && self.redo.is_empty()
    }

    /// Moves the undo steps to `earlier` and drops the redo steps, before `source` and `level` are
    /// replaced by a new reading. If the settings file was changed from outside, an empty edit is
    /// added as the step for that.
    pub(super) fn set_aside(&mut self, source: &Source, level: &Level, has_new_settings: bool) {
        if has_new_settings && !self.is_empty() {
            self.undo.push(Edit::default());
        }
        let Self { undo, mut earlier, .. } = std::mem::take(self);
        if !undo.is_empty() {
            earlier.push(EarlierSteps { source: source.clone(), level: level.clone(), undo });
        }
        self.earlier = earlier;
    }

    pub(super) fn can_undo(&self) -> bool {
        !self.undo.is_empty() || !self.earlier.is_empty()
    }

    /// Removes the last step. Returns the edit that undoes it on `level`, and whether the step was
    /// a change to the file from outside. `None` if there is no step, or it no longer fits the
    /// game's files.
    pub(super) fn pop(&mut self, source: &Source, level: &Level) -> Option<(Edit, bool)> {
        if let Some(edit) = self.undo.pop() {
            return Some((edit, self.reloads.contains(&self.undo.len())));
        }
        let steps = self.earlier.last_mut()?;
        let edit = steps.undo.pop()?;
        let is_from_outside = edit.is_empty();
        let is_undone = steps.level.apply(edit).is_ok();
        let before = is_undone.then(|| source.carry_over(&steps.source, &steps.level)).flatten();
        self.earlier.retain(|steps| !steps.undo.is_empty());
        let (_, settings) = before?.into_parts();
        Some((Edit::settings(level, |it| *it = settings), is_from_outside))
    }
}
