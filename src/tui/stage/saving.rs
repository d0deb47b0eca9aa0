//! Writing the user's work: the level, its recovery file, and the run for `--record`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use bungalow::formats::{self, WriteError};
use bungalow::level::{Edit, Level, printable};
use bungalow::sim::Recording;

use super::document::{read_settings, settings_of, with_files_of};
use super::{Document, Stage, ticks};
use crate::store::{
    self, EditBase, Existing, OpenError, Origin, Progress, ReadFlags, Recovery, Written,
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("the map has no file yet")]
    NoFile,
    #[error("the recovered edits may be of another of its grids")]
    OtherGrid,
    /// The file has changed on disk since the edits began. This is its content now.
    #[error("the file has changed on disk")]
    Changed(Vec<u8>),
    #[error("it can't be read, to see whether it has changed: {0}")]
    Unreadable(io::Error),
    #[error(transparent)]
    Text(#[from] WriteError),
    #[error(transparent)]
    Disk(#[from] io::Error),
}

impl Stage {
    /// The level's settings and where they would best be saved, if they can hold all that has been edited.
    fn settings_file(&self) -> Option<(Vec<u8>, PathBuf)> {
        self.is_imported().then(|| settings_of(&self.document.source, self.present_level()))?
    }

    /// Where saving would put the level's [settings](Self::settings_file).
    pub(crate) fn settings_path(&self) -> Option<PathBuf> {
        self.settings_file().map(|(_, path)| path)
    }

    /// Whether saving to a path writes settings, and not a copy of the map.
    fn saves_settings_to(&self, path: &Path) -> bool {
        let asks_for_copy = path.extension().is_some_and(|ending| ending == "map");
        (self.game().is_some() || !asks_for_copy) && self.settings_file().is_some()
    }

    /// Whether the meanings that were given to glyphs can be written into the map's own file.
    pub(crate) fn can_keep_answers(&self) -> bool {
        let document = &self.document;
        document.origin.path().is_some()
            && document.source.self_contained(self.present_level()).is_ok()
    }

    /// Writes the meanings that the user gave to unknown glyphs into the map's own file.
    pub(crate) fn keep_answers(&mut self) -> Result<(), SaveError> {
        let bytes = self.document.source.self_contained(self.present_level())?;
        let plain = ReadFlags::default();
        let opened =
            self.document.read(bytes.clone(), &plain).map_err(|_| WriteError::RoundTripFailed)?;
        self.write(bytes, None)?;
        self.document.accept(opened);
        self.document.flags = plain;
        Ok(())
    }

    /// Saves to the map's own file. If the file has changed on disk, this fails with
    /// [`SaveError::Changed`], unless its content is `may_overwrite`.
    pub(crate) fn save(&mut self, may_overwrite: Option<&[u8]>) -> Result<(), SaveError> {
        self.document.origin.path().ok_or(SaveError::NoFile)?;
        if self.document.may_be_other_grid {
            return Err(SaveError::OtherGrid);
        }
        // A level that was imported and then saved as a copy still has its record of the original
        // files, which must not be written.
        let copy = (!self.is_imported()).then(|| self.present_level().detached());
        let level = copy.as_ref().unwrap_or_else(|| self.present_level());
        self.write(self.document.source.with_level(level)?, may_overwrite)
    }

    fn write(&mut self, bytes: Vec<u8>, may_overwrite: Option<&[u8]>) -> Result<(), SaveError> {
        let document = &self.document;
        let path = document.origin.path().ok_or(SaveError::NoFile)?;
        let is_known = |now: &[u8]| document.base_text == Some(store::hash(now));
        let written = match document.origin.bytes() {
            _ if path.is_dir() => {
                return Err(SaveError::Unreadable(io::ErrorKind::IsADirectory.into()));
            }
            Ok(now) if now == bytes => Written::default(),
            Ok(now) if !is_known(&now) && may_overwrite != Some(&now) => {
                return Err(SaveError::Changed(now));
            }
            Err(OpenError::Unreadable(_, error)) => return Err(SaveError::Unreadable(error)),
            _ => store::write(path, &bytes, Existing::Replace)?,
        };
        self.note_saved(bytes, written);
        Ok(())
    }

    /// Saves to a new file, which is the map's from then on. A bundled game gets a new folder,
    /// with a copy of its maps.
    pub(crate) fn save_as(&mut self, path: &Path) -> Result<(), SaveError> {
        let (source, level) = (&self.document.source, self.present_level());
        let (bytes, path) = match self.document.origin {
            Origin::Bundled(game) if self.is_imported() => {
                let settings = source.with_level(level)?;
                fs::create_dir(path)?;
                for (name, text) in game.side_files() {
                    _ = store::write(&path.join(name), text.as_bytes(), Existing::Refuse)?;
                }
                (settings, path.join(formats::SETTINGS_FILE))
            }
            _ if self.saves_settings_to(path) => (source.settings(level, path)?, path.to_owned()),
            _ => (self.document.standalone_text(level)?, path.to_owned()),
        };
        let origin = Origin::File(path.clone());
        let opened = origin
            .read(bytes.clone(), &ReadFlags::default().options())
            .map_err(|_| WriteError::RoundTripFailed)?;
        let written = store::write(&path, &bytes, Existing::Refuse)?;
        (self.document.origin, self.document.flags) = (origin, ReadFlags::default());
        self.document.may_be_other_grid = false;
        let old_source = self.document.source.clone();
        let saved = self.document.accept(opened).clone();
        // From their new place, the settings may name the game's files by other paths.
        if self.is_imported() && saved != *self.present_level() {
            self.history.set_aside(&old_source, self.sim.navigator().level(), false);
            self.replace_level(|stage| stage.apply(Edit::replace(saved)).map(drop));
        }
        self.note_saved(bytes, written);
        Ok(())
    }

    fn note_saved(&mut self, bytes: Vec<u8>, written: Written) {
        let level = self.present_level().clone();
        let document = &mut self.document;
        document.saved = Arc::new(level.clone());
        document.note_on_disk(bytes);
        document.note_change(&level);
        self.say_success(format!("Saved {}.", self.document.origin));
        if let Some(remark) = written.remark() {
            self.add_remark(&remark);
        }
    }

    /// Opens another map in place of this one.
    pub(crate) fn switch_to(&mut self, origin: Origin) -> Result<(), OpenError> {
        let (flags, folder) = (ReadFlags::default(), self.document.state_folder.clone());
        let (document, navigator) = Document::open(origin, flags, folder, &Progress::hidden())?;
        self.discard_edits();
        self.remember_run();
        let earlier_run = self.earlier_run.take();
        *self = Self { earlier_run, ..Self::new(document, navigator, self.seed()) };
        Ok(())
    }

    /// Forgets that there are edits, as the user has chosen not to save.
    pub(crate) fn discard_edits(&mut self) {
        self.document.backup.discard();
        self.document.is_edited = false;
    }

    /// Keeps the recovery file up to date. Returns whether there is anything new to show.
    pub(crate) fn poll_backup(&mut self, elapsed: Duration) -> bool {
        self.document.backup.is_due(elapsed) && !self.back_up_or_warn()
    }

    /// Backs the edits up, and returns whether they are safe.
    pub(crate) fn back_up_or_warn(&mut self) -> bool {
        let Err(error) = self.back_up() else { return true };
        self.warn(format!("The recovery file can't be written: {error}."));
        false
    }

    /// Writes any unsaved edits to the recovery file now, unless it is up to date.
    pub(crate) fn back_up(&mut self) -> Result<(), SaveError> {
        if self.document.is_edited && !self.document.backup.is_current() {
            let file = self.new_recovery().inspect_err(|_| self.document.backup.waited = None)?;
            self.document.backup.replace(file);
        }
        Ok(())
    }

    fn new_recovery(&self) -> Result<Recovery, SaveError> {
        // A game's files may change before the edits are recovered, so its settings are kept alone.
        let settings = self.settings_file().and_then(|(bytes, _)| String::from_utf8(bytes).ok());
        let text = settings.map_or_else(|| formats::to_text(self.present_level()), Ok)?;
        Ok(self.document.recoveries().keep(&text, self.document.base())?)
    }

    /// Puts unsaved edits in the recovery file as the program ends, and says where they are.
    pub(crate) fn rescue(&mut self) -> Option<String> {
        let outcome = self.back_up();
        let kept = self.document.backup.path().map(|path| {
            format!("kept in {}, and are offered when the map is next opened.", path.display())
        });
        let note = match (outcome, kept) {
            (Ok(()), kept) => format!("Unsaved edits are {}", kept?),
            (Err(error), None) => format!("error: unsaved edits could not be kept: {error}"),
            (Err(error), Some(kept)) => {
                format!("error: the last edits could not be kept: {error}. Earlier ones are {kept}")
            }
        };
        Some(printable(&note))
    }

    /// The unsaved edits that other runs of the program left for this map, the newest first. Any
    /// that equal the present level are skipped.
    pub(crate) fn unsaved_edits(&mut self) -> Vec<UnsavedEdits> {
        let mut unsaved = Vec::new();
        for file in self.document.recoveries().abandoned() {
            let beside = self.document.source.settings_path().unwrap_or_default();
            let path = beside.with_extension("recovery");
            match read_settings(&self.document.origin, file.bytes.clone(), path) {
                Ok(opened) if opened.navigator.level() == self.present_level() => {}
                Ok(opened) => {
                    unsaved.push(UnsavedEdits { file, level: opened.navigator.level().clone() });
                }
                Err(_) => self
                    .warn(format!("The unsaved edits in {} can't be read.", file.path.display())),
            }
        }
        unsaved
    }

    /// Applies recovered edits as one step of the history, and adopts their recovery file. The map
    /// is first read again with the flags that the edits were made with, so that saving patches the
    /// same text.
    pub(crate) fn recover(&mut self, UnsavedEdits { file, level }: UnsavedEdits) {
        let EditBase { text, flags } = file.base.clone();
        let has_named_grid = flags.as_ref().is_some_and(|flags| flags.level.is_some());
        let has_flags =
            flags.is_some_and(|flags| flags == self.document.flags || self.reopen(flags).is_ok());
        let is_same_reading = has_flags && text == self.document.base_text;
        let level = with_files_of(self.present_level(), level);
        // Recovered settings name their own source files, so they can't be of the wrong grid.
        let is_of_source = level.game().is_some();
        self.document.tracks_edits = true;
        self.say("Recovered. Ctrl-S saves, and u in the editor goes back to the file.");
        if let Err(error) = self.push_edit(Edit::replace(level)) {
            return self.warn(format!("Not recovered: {error}."));
        }
        let document = &mut self.document;
        // The recovered level defines its own glyphs and walls. Answering the file's questions
        // would read the file again and replace it.
        document.unknown.clear();
        document.wall_question = None;
        if !document.is_edited {
            return file.discard();
        }
        document.may_be_other_grid = !is_same_reading
            && !is_of_source
            && !document.is_new()
            && (has_named_grid || document.has_several_grids());
        document.base_text = text;
        document.backup.replace(file);
    }
    /// Keeps the run that is about to end, in case nothing is done in the next.
    pub(super) fn remember_run(&mut self) {
        if !self.own_run().inputs.is_empty() {
            self.earlier_run = Some((self.document.origin.clone(), self.own_run().clone()));
        }
    }

    /// The run on the timeline, unless that is the ghost's.
    fn own_run(&self) -> &Recording {
        let ghost = self.past.as_ref().filter(|past| past.is_of_ghost);
        ghost.and_then(|past| past.own_timeline.as_ref()).unwrap_or(&self.timeline).recording()
    }

    #[cfg(test)]
    pub(crate) fn recording_text(&self) -> Result<String, WriteError> {
        Ok(self.text_of(&self.document.origin, self.own_run())?.0)
    }

    /// A run as the text of a recording, and how many ticks that lasts. It is written against the
    /// map's file as last read or saved. A run that is too large for a file is cut short.
    fn text_of(&self, origin: &Origin, run: &Recording) -> Result<(String, u64), WriteError> {
        let document = &self.document;
        let opened =
            document.on_disk.clone().and_then(|it| document.read(it, &document.flags).ok());
        let level = opened.as_ref().map_or(&*document.saved, |opened| opened.navigator.level());
        let level = if *origin == document.origin { level } else { &run.level };
        let mut run = run.clone();
        loop {
            match formats::recording_to_text(&run, level) {
                Err(WriteError::LongRecording) => {
                    let half = run.inputs.len() / 2;
                    run.ticks = run.inputs[half].0;
                    run.inputs.truncate(half);
                }
                text => return Ok((text?, run.ticks.min(Recording::MAX_TICKS))),
            }
        }
    }

    /// Writes the last run in which anything was done, and says what came of it.
    pub(crate) fn record(&self, path: &Path) -> Result<String, String> {
        let (origin, run) = match &self.earlier_run {
            Some((origin, run)) if self.own_run().inputs.is_empty() => (origin, run),
            _ => (&self.document.origin, self.own_run()),
        };
        let name = path.display();
        if run.inputs.is_empty() && path.metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(format!("Nothing was done in this run, so {name} is left as it was."));
        }
        let (text, length) = self.text_of(origin, run).map_err(|error| error.to_string())?;
        let written = store::write_recording(path, &text).map_err(|error| {
            match store::rescue_recording(&self.document.state_folder, &text) {
                Ok(kept) => format!("{error}. The run is kept in {}", kept.display()),
                Err(other) => format!("{error}. Nor can it be kept in the state folder: {other}"),
            }
        })?;
        let length = match ticks::long(length) {
            part if length < run.ticks => format!("the first {part}"),
            whole => whole,
        };
        let done = format!("Recorded {length} of {origin} in {name}.");
        Ok(written.remark().map(|remark| format!("{done} {remark}")).unwrap_or(done))
    }
}

/// Edits that another run of the program left unsaved. Their file stays locked while this value
/// lives, so no other run is offered them.
pub(crate) struct UnsavedEdits {
    pub(crate) file: Recovery,
    level: Level,
}
