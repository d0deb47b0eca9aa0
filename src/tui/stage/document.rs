//! The open map's file: what was read from it, and whether it or the level has changed since.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use bungalow::formats::{self, Opened, Problem, ReadError, Source, WriteError};
use bungalow::grid::{Cell, Kind, Size, Tile};
use bungalow::level::{Level, Plan, Settings};
use bungalow::navigator::Navigator;

use super::watcher::Watcher;
use crate::store::{self, Base, OpenError, Origin, Progress, ReadFlags, Recoveries, Recovery};

/// The most glyphs without a meaning that are asked about.
const MOST_UNKNOWN: usize = 1000;
/// How long after an edit the recovery file is written, and how often it is looked for after that.
const BACKUP_DELAY: Duration = Duration::from_secs(1);

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub(crate) struct Document {
    pub(crate) origin: Origin,
    /// How it is read, with the answers about unknown glyphs.
    pub(super) flags: ReadFlags,
    /// The text that edits are made in. Saving keeps it, so undoing everything gives it back.
    pub(super) source: Source,
    notes: Vec<String>,
    /// The level as it was last read or saved.
    pub(super) saved: Arc<Level>,
    /// The file as it was last read or saved. A new map has none.
    pub(super) on_disk: Option<Vec<u8>>,
    /// The hash of the text that the edits were made to. Saving asks first if the file has another.
    pub(super) base_text: Option<u64>,
    /// Whether recovered edits may be of another of the file's grids, so that they must not go into it.
    pub(super) may_be_other_grid: bool,
    pub(super) is_edited: bool,
    /// Whether changes are work to be kept. A door that is locked while only watching is not.
    pub(crate) is_worked_on: bool,
    /// Why the file, as it is now, can't be used.
    pub(crate) broken: Option<ReadError>,
    /// Whether the file has changed under unsaved edits, until the user has been asked.
    pub(crate) has_conflict: bool,
    /// The glyphs that are taken for what they most likely are, until the user has said.
    pub(crate) unknown: Vec<Unknown>,
    /// What marks the walls, if the file does not say. The likeliest answer stands in until it is asked.
    pub(crate) wall_question: Option<Problem>,
    pub(super) watcher: Watcher,
    /// How often the files of another tool that it lies over have changed, and whether they have
    /// since they were last read.
    pub(super) changes: u32,
    pub(super) is_stale: bool,
    pub(crate) state_folder: PathBuf,
    pub(super) backup: Backup,
}

/// A glyph, or a matrix's cell, that the file gives no meaning.
pub(crate) struct Unknown {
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
        watcher.follow(origin.path().map(Path::to_owned));
        let on_disk = match origin.bytes() {
            Err(OpenError::Missing(_)) if origin.path().is_some_and(can_be_made) => None,
            bytes => Some(bytes?),
        };
        let blank = || formats::to_text(&blank_level(Size::new(27, 19).ok()?)?).ok();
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
            is_worked_on: false,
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
        document.follow_files();
        Ok((document, navigator))
    }

    /// Has its own file watched, with those that it refers to, and the folders where a game's new map would appear.
    pub(super) fn follow_files(&mut self) {
        let game = self.saved.whole_game();
        let maps = game.into_iter().flat_map(|game| &game.maps);
        let folders =
            maps.filter_map(|map| Some(Path::new(".").join(Path::new(&map.file).parent()?)));
        let others = self.source.side_files().iter().cloned().chain(folders);
        let own = self.origin.path().map(Path::to_owned);
        self.watcher.follow(own.clone().into_iter().chain(others.filter(|_| own.is_some())));
    }

    /// What the reader decided, as sentences.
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

    /// What the edits were made to.
    pub(crate) fn base(&self) -> Base {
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
        self.is_edited = self.is_worked_on && *level != *self.saved;
        if self.is_edited {
            self.backup.fall_behind();
        } else {
            self.backup.discard();
        }
    }

    /// Takes a new reading as the saved state, and returns its level.
    pub(super) fn accept(&mut self, opened: Opened) -> &Level {
        self.saved = Arc::new(opened.navigator.level().clone());
        (self.source, self.notes) = (opened.source, opened.notes);
        self.follow_files();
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
        let patched = || store::patched(self.source.bytes(), &self.flags, level);
        let patched = (!self.may_be_other_grid).then(patched).flatten();
        patched.map_or_else(|| formats::to_text(level).map(String::into_bytes), Ok)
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

/// Reads a map with each unknown glyph as what it most likely is, and with the likeliest walls if
/// those are in question. `flags` then say so.
fn read_provisionally(
    origin: &Origin,
    bytes: &[u8],
    flags: &mut ReadFlags,
    progress: &Progress,
) -> Result<(Opened, Vec<Unknown>, Option<Problem>), ReadError> {
    let mut unknown: Vec<Unknown> = Vec::new();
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
            if unknown.iter().all(|other| other.cell != cell) && unknown.len() < MOST_UNKNOWN {
                flags.legend.push((cell.to_owned(), Tile::new(kind)));
                unknown.push(Unknown { cell: cell.to_owned(), kind, problem: problem.clone() });
            }
        }
        if unknown.len() == known {
            return Err(error);
        }
    }
}

/// This program's own recovery file, and when it is to be written.
#[derive(Debug, Default)]
pub(super) struct Backup {
    file: Option<Recovery>,
    /// Whether the level has changed since the file was written.
    is_behind: bool,
    /// The time since it fell behind, or was last seen to be there. After a failure to write it
    /// there is none, until the next edit.
    pub(super) waited: Option<Duration>,
}

impl Backup {
    /// Where the file is, if it is still there: a state folder may be cleared at any time.
    pub(super) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path()).filter(|path| path.exists())
    }

    pub(super) fn is_current(&self) -> bool {
        !self.is_behind && self.path().is_some()
    }

    fn fall_behind(&mut self) {
        let waited = self.waited.filter(|_| self.is_behind).unwrap_or_default();
        (self.is_behind, self.waited) = (true, Some(waited));
    }

    /// Lets time pass, and returns whether the file is to be seen to now.
    pub(super) fn is_due(&mut self, elapsed: Duration) -> bool {
        let Some(waited) = &mut self.waited else { return false };
        *waited += elapsed;
        let is_due = *waited >= BACKUP_DELAY;
        if is_due {
            *waited = Duration::ZERO;
        }
        is_due
    }

    /// Takes a file that holds the level as it is now, and only then deletes the older one.
    pub(super) fn replace(&mut self, file: Recovery) {
        self.discard();
        *self = Self { file: Some(file), is_behind: false, waited: Some(Duration::ZERO) };
    }

    pub(super) fn discard(&mut self) {
        if let Some(file) = std::mem::take(self).file {
            file.discard();
        }
    }
}
