//! The open map's file: what was read from it, and whether it or the level has changed since.

use std::path::{Path, PathBuf};

use bungalow::formats::{self, Opened, Problem, ReadError, Source, WriteError};
use bungalow::grid::{Cell, Kind, Size, Tile};
use bungalow::level::{Level, Plan, Settings};
use bungalow::navigator::Navigator;

use super::backup::Backup;
use super::watcher::Watcher;
use crate::store::{self, Base, OpenError, Origin, ReadFlags, Recoveries};

pub(in crate::tui) struct Document {
    pub(in crate::tui) origin: Origin,
    /// With the answers about unknown glyphs.
    pub(super) flags: ReadFlags,
    /// The text that edits are made in. Saving keeps it, so undoing everything gives it back.
    pub(super) source: Source,
    notes: Vec<String>,
    /// The level as it was last read or saved.
    pub(super) saved: Level,
    /// The file as it was last read or saved. A new map has none.
    pub(super) on_disk: Option<Vec<u8>>,
    /// The hash of the text that the edits were made to. Saving asks first if the file has another.
    pub(super) base_text: Option<u64>,
    /// Whether recovered edits may be of another of the file's grids, so that they must not go into it.
    pub(super) may_be_other_grid: bool,
    pub(super) is_edited: bool,
    /// Whether changes are work to be kept. A door that is locked while only watching is not.
    pub(in crate::tui) is_worked_on: bool,
    /// Why the file, as it is now, can't be used.
    pub(in crate::tui) broken: Option<ReadError>,
    /// Whether the file has changed under unsaved edits, until the user has been asked.
    pub(in crate::tui) has_conflict: bool,
    /// The glyphs that are taken for what they most likely are, until the user has said.
    pub(in crate::tui) unknown: Vec<Unknown>,
    pub(super) watcher: Watcher,
    pub(in crate::tui) state_folder: PathBuf,
    pub(super) backup: Backup,
}

/// A glyph, or a matrix's cell, that the file gives no meaning.
pub(in crate::tui) struct Unknown {
    pub(in crate::tui) cell: String,
    pub(in crate::tui) kind: Kind,
    pub(in crate::tui) problem: Problem,
}

impl Document {
    /// Opens a map. A file that is missing from a folder that is there gives a new map.
    pub(in crate::tui) fn open(
        origin: Origin,
        mut flags: ReadFlags,
        state_folder: PathBuf,
    ) -> Result<(Self, Navigator), OpenError> {
        let can_be_made =
            |path: &Path| path.parent().is_some_and(|folder| Path::new(".").join(folder).is_dir());
        let watcher = Watcher::new(origin.path());
        let on_disk = match origin.bytes() {
            Err(OpenError::Missing(_)) if origin.path().is_some_and(can_be_made) => None,
            bytes => Some(bytes?),
        };
        let blank = || formats::to_text(&blank_level(Size::new(27, 19).ok()?)?).ok();
        let bytes = on_disk.clone().or_else(|| blank().map(String::into_bytes)).unwrap_or_default();
        let (Opened { navigator, notes, source, .. }, unknown) =
            read_provisionally(&origin, &bytes, &mut flags)?;
        let document = Self {
            origin,
            flags,
            source,
            notes,
            saved: navigator.level().clone(),
            base_text: Some(store::hash(on_disk.as_deref().unwrap_or_default())),
            on_disk,
            may_be_other_grid: false,
            is_edited: false,
            is_worked_on: false,
            broken: None,
            has_conflict: false,
            unknown,
            watcher,
            state_folder,
            backup: Backup::default(),
        };
        Ok((document, navigator))
    }

    /// What the reader decided, as sentences.
    pub(in crate::tui) fn notes(&self) -> Vec<String> {
        let sentence = |note: &String| {
            let mut letters = note.trim_end_matches('.').chars();
            letters
                .next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(letters)
                .chain(['.'])
                .collect()
        };
        self.notes.iter().map(sentence).collect()
    }

    pub(in crate::tui) const fn is_edited(&self) -> bool {
        self.is_edited
    }

    pub(in crate::tui) const fn is_new(&self) -> bool {
        self.on_disk.is_none()
    }

    pub(super) fn recoveries(&self) -> Recoveries {
        Recoveries::of(&self.origin, &self.state_folder)
    }

    /// What the edits were made to.
    pub(in crate::tui) fn base(&self) -> Base {
        Base { text: self.base_text, flags: (!self.may_be_other_grid).then(|| self.flags.clone()) }
    }

    pub(super) fn has_several_grids(&self) -> bool {
        // Only a file with one grid takes no notice of which is asked for.
        self.reread(&ReadFlags { level: Some(String::new()), ..self.flags.clone() }).is_err()
    }

    pub(super) fn note_on_disk(&mut self, bytes: Vec<u8>) {
        (self.base_text, self.on_disk) = (Some(store::hash(&bytes)), Some(bytes));
        (self.broken, self.has_conflict) = (None, false);
    }

    pub(super) fn note_change(&mut self, level: &Level) {
        self.is_edited = self.is_worked_on && *level != self.saved;
        if self.is_edited {
            self.backup.fall_behind();
        } else {
            self.backup.discard();
        }
    }

    /// Takes a new reading as the saved state, and returns its level.
    pub(super) fn accept(&mut self, opened: Opened) -> Level {
        self.saved = opened.navigator.level().clone();
        (self.source, self.notes) = (opened.source, opened.notes);
        self.saved.clone()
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
        let patched = || store::patched(self.source.bytes(), &self.flags, level);
        let patched = (!self.may_be_other_grid).then(patched).flatten();
        patched.map_or_else(|| formats::to_text(level).map(String::into_bytes), Ok)
    }
}

/// Floor with a wall round it.
pub(in crate::tui) fn blank_level(size: Size) -> Option<Level> {
    let is_inside =
        |cell: Cell| size.contains(cell.offset(-1, -1)) && size.contains(cell.offset(1, 1));
    Level::new(
        Plan::from_fn(size, |cell| if is_inside(cell) { '.' } else { '#' }),
        Settings::default(),
    )
    .ok()
}

/// Reads a map with each unknown glyph as what it most likely is, which `flags` then say.
fn read_provisionally(
    origin: &Origin,
    bytes: &[u8],
    flags: &mut ReadFlags,
) -> Result<(Opened, Vec<Unknown>), ReadError> {
    let mut unknown: Vec<Unknown> = Vec::new();
    loop {
        let error = match origin.read(bytes.to_vec(), &flags.options()) {
            Ok(opened) => return Ok((opened, unknown)),
            Err(error) => error,
        };
        // Giving some glyphs a meaning can break up a word, and leave others without one.
        let known = unknown.len();
        for problem in error.problems() {
            let Some((cell, kind)) = problem.legend_guess() else { return Err(error) };
            if unknown.iter().all(|other| other.cell != cell) && unknown.len() < 1000 {
                flags.legend.push((cell.to_owned(), Tile::new(kind)));
                unknown.push(Unknown { cell: cell.to_owned(), kind, problem: problem.clone() });
            }
        }
        if unknown.len() == known {
            return Err(error);
        }
    }
}
