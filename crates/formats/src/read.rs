//! Opens a map of any kind, and writes edits back into its text.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bungalow_core::level::{Legend, Level, Plan};
use bungalow_core::navigator::Navigator;

use crate::board::BoardRules;
use crate::decode::Decoded;
use crate::error::Problems;
use crate::files::{SideFiles, folder_of, resolve};
use crate::game::{self, SETTINGS_FILE};
use crate::import::Format;
use crate::limits::{MAX_BYTES, read_bytes};
use crate::reading::{GameBase, Placement, Reading};
use crate::text::Overlay;
use crate::{Disk, Problem, ReadError, ReadOptions, WriteError, import, text};

/// A map that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// The level, ready for path queries.
    pub navigator: Navigator,
    /// The guesses that the reader made where the file was ambiguous, a line each. Show these to
    /// the user.
    pub notes: Vec<String>,
    /// The file, for saving edits into.
    pub source: Source,
}

/// Reads a map file or a game's folder from the disk, with the files that it refers to.
///
/// # Errors
/// If it can't be read, is too large, or is not a valid level.
pub fn open(path: impl AsRef<Path>) -> Result<Opened, ReadError> {
    let options = ReadOptions::default().path(path.as_ref()).files(Disk);
    if path.as_ref().is_dir() {
        return read(Vec::new(), &options);
    }
    let bytes = std::fs::File::open(&path).and_then(read_bytes);
    read(bytes.map_err(|error| options.error(error))?, &options)
}

/// Reads a map from its bytes. If they are empty and the options' path is a folder, it reads the
/// game in that folder.
///
/// # Errors
/// With what is wrong, and where.
pub fn read(bytes: Vec<u8>, options: &ReadOptions) -> Result<Opened, ReadError> {
    let refuse = |problem: Problem| options.error(problem);
    if bytes.len() > MAX_BYTES {
        let message = "the file is larger than the limit of 64 MiB";
        return Err(refuse(Problem::new(message, "split the level")));
    }
    let mut files = options.side_files();
    let folder =
        options.path.as_deref().filter(|it| bytes.is_empty() && !files.list(it).is_empty());
    if let Some(path) = folder.map(|folder| folder.join(SETTINGS_FILE))
        && let Some(settings) = files.bytes(&path).map_err(refuse)?
    {
        return read(settings, &options.clone().path(path));
    }
    let file = import::decode(&bytes).map_err(refuse)?;
    let reading = match folder {
        Some(folder) => game::read_folder(folder, options, &mut files),
        None => read_file(&file, options, &mut files),
    };
    let reading = reading.map_err(|problems| options.error(problems))?;
    let unused = reading.used.notes(options);
    let navigator = Navigator::new(reading.level)
        .map_err(|error| options.error(text::locate_faults(&file.text(), &error)))?;
    let notes = file.note().into_iter().chain(reading.notes).chain(unused).collect();
    files.paths.sort_unstable();
    files.paths.dedup();
    let source = Source {
        bytes,
        options: ReadOptions { progress: None, ..options.clone() },
        side_files: files.paths,
        read_only_kind: reading.read_only_kind,
        placement: reading.placement,
        base: reading.base,
    };
    Ok(Opened { navigator, notes, source })
}

fn read_file(
    file: &Decoded<'_>,
    options: &ReadOptions,
    files: &mut SideFiles,
) -> Result<Reading, Problems> {
    let is_settings = options.path.as_ref().is_some_and(|path| path.ends_with(SETTINGS_FILE));
    match Format::of(file.body())? {
        Some(Format::MovingAi) => import::read_moving_ai(&file.text(), options),
        Some(format) => game::read_file(format, file.body(), options, files),
        None if is_settings || text::is_overlay(&file.text()) => {
            game::read_settings(&file.text(), options, files)
        }
        None => Ok(text::read(&file.text(), options)?.reading),
    }
}

/// Reads a level from text, leaving out the notes.
///
/// # Errors
/// With what is wrong, and where.
pub fn parse(text: &str) -> Result<Level, ReadError> {
    Ok(read(text.into(), &ReadOptions::default())?.navigator.level().clone())
}

/// Reads a text map that is embedded in another file, such as a recording. It is never treated as
/// an import, which could unpack to far more than its size, and could read other files.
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
    /// What kind of file it is, as in "a Tiled map", if that kind can't be written back.
    read_only_kind: Option<&'static str>,
    pub(super) placement: Option<Placement>,
    /// For an imported level: what the game's own files hold, without the settings.
    base: Option<Arc<GameBase>>,
}

impl Source {
    /// The file's bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The file's stem, or the name of a game's folder.
    pub(super) fn name(&self) -> Option<String> {
        let path = self.options.path.as_deref()?;
        let path = if path.ends_with(SETTINGS_FILE) { folder_of(path) } else { path };
        let full = self.options.side_files().full_path(path);
        Some(path.file_stem().or(full.file_name())?.to_string_lossy().into())
    }

    /// The other files that the level depends on, such as tilesets and a game's maps, with any that were not found.
    pub fn side_files(&self) -> &[PathBuf] {
        &self.side_files
    }

    /// The line of the file, from 1, on which an `[[expect]]` begins, given its index.
    pub fn line_of_expectation(&self, index: usize) -> Option<usize> {
        text::line_of(&Decoded::new(&self.bytes).ok()?.text(), &["expect", &index.to_string()])
    }

    /// For a level that comes from another tool's files: the path of its settings file, or the best
    /// path for a new one. That is `bungalow.toml` in a folder, and `town.toml` beside `town.tmx`.
    pub fn settings_path(&self) -> Option<PathBuf> {
        let path = self.base.as_ref().and(self.options.path.as_ref())?;
        Some(match self.read_only_kind {
            None => path.clone(),
            Some(_) if self.bytes.is_empty() => path.join(SETTINGS_FILE),
            Some(_) => path.with_extension("toml"),
        })
    }

    /// For a level that comes from another tool's files: a settings file that, saved at `path`,
    /// opens as `level` with no options. Its `[source]` names the tool's files and records the
    /// options. If the level was opened from a settings file, that file's comments and order are
    /// kept.
    ///
    /// # Errors
    /// If the level is not from another tool's files, or its tiles or objects no longer match them.
    pub fn settings(&self, level: &Level, path: &Path) -> Result<Vec<u8>, WriteError> {
        let (Some(base), Some(own), Some(usual)) =
            (&self.base, &self.options.path, self.settings_path())
        else {
            return Err(self
                .read_only_kind
                .map_or(WriteError::RoundTripFailed, WriteError::ReadOnly));
        };
        let bytes = if self.read_only_kind.is_none() { &self.bytes[..] } else { &[] };
        let decoded = Decoded::new(bytes).map_err(Problems::from)?;
        let text = decoded.text();
        let files = self.options.side_files();
        let overlay = Overlay::read(&text)?;
        let mut maps = overlay.source.maps.clone();
        if self.read_only_kind.is_some() && !self.bytes.is_empty() {
            maps = vec![own.file_name().unwrap_or_default().to_string_lossy().into()];
        }
        // `maps` must lead from the folder that the settings are saved in.
        let [from, to] = [&usual, path].map(|file| files.full_path(folder_of(file)));
        let way = pathdiff::diff_paths(&from, to).unwrap_or(from);
        for name in maps.iter_mut().filter(|_| way != Path::new("")) {
            let path = resolve(&way, name).to_string_lossy().replace('\\', "/");
            *name = if path.is_empty() { ".".to_owned() } else { path };
        }
        let text = overlay.with_options(&maps, &self.options);
        let overlay = Overlay::read(&text)?;
        Ok(decoded.encode(&overlay.with_level(base, BoardRules::default(), level)?))
    }

    /// Applies the settings of `level`, which came from an `earlier` reading of the same files, to
    /// the files as they were read this time. `None` if the settings no longer fit.
    pub fn carry_over(&self, earlier: &Self, level: &Level) -> Option<Level> {
        let bytes = earlier.settings(level, &earlier.settings_path()?).ok()?;
        let text = Decoded::new(&bytes).ok()?.text().to_string();
        Overlay::read(&text).ok()?.level(self.base.as_ref()?, self.options.rules).ok()
    }

    /// The file's bytes, edited to hold `level`. Only what differs is changed: comments, order,
    /// line ends, the encoding and the author's glyphs stay. If an edit would change the reader's
    /// guesses about the grid, the legend and the version are written too. The result has been read
    /// back and compared with `level`. For a game, only the settings file is ever written.
    ///
    /// # Errors
    /// If the file is of a form that is only read, or can't hold the level. Use [`to_text`] then.
    pub fn with_level(&self, level: &Level) -> Result<Vec<u8>, WriteError> {
        if let Some(what) = self.read_only_kind {
            return Err(WriteError::ReadOnly(what));
        }
        let decoded = Decoded::new(&self.bytes).map_err(Problems::from)?;
        let old_text = decoded.text();
        if let Some(base) = &self.base {
            let overlay = Overlay::read(&old_text)?;
            return Ok(decoded.encode(&overlay.with_level(base, self.options.rules, level)?));
        }
        let old = text::read(&old_text, &self.options)?;
        if old.level() == level {
            return Ok(self.bytes.clone());
        }
        let mut candidates = text::candidate_texts(&old_text, Some(&old), level)
            .map(|candidate| decoded.encode(&candidate));
        candidates
            .find(|bytes| reads_as(bytes, &self.options, level))
            .ok_or(WriteError::RoundTripFailed)
    }

    /// Like [`Self::with_level`], but the result opens with no options. Meanings that were given as
    /// options are written into its legend.
    ///
    /// # Errors
    /// If the file is of a form that is only read, or can't hold the level.
    pub fn self_contained(&self, level: &Level) -> Result<Vec<u8>, WriteError> {
        if let Some(path) = self.settings_path().filter(|_| self.read_only_kind.is_none()) {
            return self.settings(level, &path);
        }
        let bytes = self.with_level(level)?;
        let plain = ReadOptions::default();
        if reads_as(&bytes, &plain, level) {
            return Ok(bytes);
        }
        let decoded = Decoded::new(&bytes).map_err(Problems::from)?;
        let text = text::with_legend(&decoded.text(), &self.options);
        let bytes = text.map(|text| decoded.encode(&text));
        bytes.filter(|bytes| reads_as(bytes, &plain, level)).ok_or(WriteError::RoundTripFailed)
    }
}

/// A new map file of a level, in which nothing is left to be guessed. A game is
/// [detached](Level::detached) from its files.
///
/// # Errors
/// If the text would not read back as the same level, as when it is over the limit on size.
pub fn to_text(level: &Level) -> Result<String, WriteError> {
    if level.game().is_some() {
        return to_text(&level.detached());
    }
    let write = |drawn: &Level| {
        text::candidate_texts("", None, drawn)
            .find(|candidate| reads_as(candidate.as_bytes(), &ReadOptions::default(), level))
    };
    write(level).or_else(|| write(&in_plain_glyphs(level)?)).ok_or(WriteError::RoundTripFailed)
}

/// The level redrawn in standard glyphs. The author's own could happen to spell a Markdown fence, a
/// TOML header or a word, and so be misread.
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

/// Whether `bytes` read back as `level`, in a form that can be saved again.
fn reads_as(bytes: &[u8], options: &ReadOptions, level: &Level) -> bool {
    read(bytes.to_vec(), options)
        .is_ok_and(|it| it.source.read_only_kind.is_none() && it.navigator.level() == level)
}
