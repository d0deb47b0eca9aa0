//! Keeping the level and its files in step: reloading, saving, and recovering unsaved edits.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use bungalow::formats::{self, Opened, ReadError, WriteError};
use bungalow::grid::{Kind, Tile};
use bungalow::level::{Edit, Level, printable};

use super::reread::{read_settings, with_files_of};
use super::{Document, Fairness, Stage, sentence};
use crate::store::{
    self, Base, Existing, OpenError, Origin, Progress, ReadFlags, Recovery, Written,
};

#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("the map has no file yet")]
    NoFile,
    #[error("the recovered edits may be of another of its grids")]
    OtherGrid,
    /// It has changed, and holds this now.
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
    /// Follows the file. Returns whether there is anything new to show.
    pub(crate) fn poll_file(&mut self, elapsed: Duration) -> bool {
        // A change waits until there is a present to make it in.
        if self.past.is_some() {
            return false;
        }
        let has_news = self.document.watcher.has_news(elapsed);
        if has_news && self.has_source() {
            self.outdate_source();
        } else if has_news {
            self.reload();
        }
        self.poll_source() || has_news
    }

    /// Takes in the file as it is now, unless that would drop edits.
    pub(crate) fn reload(&mut self) {
        let document = &mut self.document;
        let bytes = match document.origin.bytes() {
            Ok(bytes) => bytes,
            Err(OpenError::Missing(_)) => return,
            Err(error) => return self.warn(error.to_string()),
        };
        let was_broken = document.broken.take().is_some();
        if document.on_disk.as_ref() == Some(&bytes) {
            document.has_conflict = false;
            if was_broken {
                self.say_success("The file is mended.");
            }
            return;
        }
        match document.read(bytes, &document.flags) {
            Ok(_) if document.is_edited => document.has_conflict = true,
            Ok(opened) => self.load(opened, "Reloaded."),
            Err(error) => self.note_broken(error),
        }
    }

    /// Takes in the file as it is now, as the user has asked, although there are edits.
    pub(crate) fn load_over_edits(&mut self) {
        match self.document.origin.open(&self.document.flags.options()) {
            Ok(opened) => self.load(opened, "Reloaded. In the editor, u brings your edits back."),
            Err(OpenError::Invalid(error)) => self.note_broken(error),
            Err(OpenError::Missing(_)) => self.warn("Not reloaded: the file has gone."),
            Err(OpenError::Unreadable(_, error)) => self.warn(format!("Not reloaded: {error}.")),
        }
        self.document.has_conflict = false;
    }

    pub(super) fn note_broken(&mut self, error: ReadError) {
        let problem = error.problems().first().map_or("", |problem| problem.message());
        self.warn(format!("The file has an error, so the last good map runs on: {problem}."));
        self.document.broken = Some(error);
    }

    /// Replaces the level by a reading of its file. Once there are edits, this can be undone too.
    fn load(&mut self, opened: Opened, done: &str) {
        let old_notes = self.document.notes();
        self.document.note_on_disk(opened.source.bytes().to_vec());
        let level = self.document.accept(opened).clone();
        let (is_new, edit) = (level != *self.authored(), Edit::replace(level));
        self.say(done);
        self.take_reading(|stage| {
            if stage.history.is_empty() || !is_new {
                stage.apply(edit).map(drop)
            } else {
                stage.push_edit(edit).map(|()| stage.history.mark_reload())
            }
        });
        for note in self.document.notes().iter().filter(|note| !old_notes.contains(note)) {
            self.add_remark(note);
        }
    }

    /// Gives one of the document's unknown glyphs a meaning.
    pub(crate) fn define_glyph(&mut self, unknown: usize, kind: Kind) {
        let mut flags = self.document.flags.clone();
        flags.legend.push((self.document.unknown[unknown].cell.clone(), Tile::new(kind)));
        match self.reopen(flags) {
            Ok(()) => self.document.unknown[unknown].kind = kind,
            Err(error) => self.warn(error.problems()[0].message()),
        }
    }

    /// Reads the file again with these names as its walls, and returns whether it opens so. A game is
    /// read aside, and is [broken](Document::broken) afterwards if it does not.
    pub(crate) fn take_walls(&mut self, walls: Vec<String>) -> bool {
        if walls == self.document.flags.walls {
            return true;
        }
        if self.game().is_some() {
            self.document.flags.walls = walls;
            self.outdate_source();
            return true;
        }
        let outcome = self.reopen(ReadFlags { walls, ..self.document.flags.clone() });
        self.message = None;
        outcome.map_err(|error| self.warn(sentence(error.problems()[0].message()))).is_ok()
    }

    /// Says which walls have been chosen, and how not to be asked again.
    pub(crate) fn announce_walls(&mut self) {
        let walls = ReadFlags { walls: self.document.flags.walls.clone(), ..ReadFlags::default() };
        let flags = printable(&walls.words().join(" "));
        self.say_success(format!("Opened with {flags}. Ctrl-S saves that."));
    }

    /// Starts again on the same text, read with other flags.
    pub(super) fn reopen(&mut self, flags: ReadFlags) -> Result<(), ReadError> {
        let level = self.document.accept(self.document.reread(&flags)?).clone();
        self.document.flags = flags;
        self.apply(Edit::replace(level)).ok();
        self.restart();
        self.fairness = Fairness::default();
        self.say(self.document.notes().join(" "));
        Ok(())
    }

    /// Whether the meanings that were given to glyphs can be written into the map's own file.
    pub(crate) fn can_keep_answers(&self) -> bool {
        let document = &self.document;
        document.origin.path().is_some() && document.source.self_contained(self.authored()).is_ok()
    }

    pub(crate) fn keep_answers(&mut self) -> Result<(), SaveError> {
        let (bytes, plain) =
            (self.document.source.self_contained(self.authored())?, ReadFlags::default());
        let opened =
            self.document.read(bytes.clone(), &plain).map_err(|_| WriteError::Unfaithful)?;
        self.write(bytes, None)?;
        self.document.accept(opened);
        self.document.flags = plain;
        Ok(())
    }

    /// Saves to the map's own file. One that has changed on disk is left alone, unless what it
    /// holds is `given_up`.
    pub(crate) fn save(&mut self, given_up: Option<&[u8]>) -> Result<(), SaveError> {
        self.document.origin.path().ok_or(SaveError::NoFile)?;
        if self.document.may_be_other_grid {
            return Err(SaveError::OtherGrid);
        }
        // A level that has been saved as a copy still tells of the files that it came from.
        let copy = (!self.has_source()).then(|| self.authored().detached());
        let level = copy.as_ref().unwrap_or_else(|| self.authored());
        self.write(self.document.source.with_level(level)?, given_up)
    }

    fn write(&mut self, bytes: Vec<u8>, given_up: Option<&[u8]>) -> Result<(), SaveError> {
        let document = &self.document;
        let path = document.origin.path().ok_or(SaveError::NoFile)?;
        let is_known = |now: &[u8]| document.base_text == Some(store::hash(now));
        let written = match document.origin.bytes() {
            _ if path.is_dir() => {
                return Err(SaveError::Unreadable(io::ErrorKind::IsADirectory.into()));
            }
            Ok(now) if now == bytes => Written::default(),
            Ok(now) if !is_known(&now) && given_up != Some(&now) => {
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
        let (source, level) = (&self.document.source, self.authored());
        let (bytes, path) = match self.document.origin {
            Origin::Bundled(game) if self.has_source() => {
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
            .map_err(|_| WriteError::Unfaithful)?;
        let written = store::write(&path, &bytes, Existing::Refuse)?;
        (self.document.origin, self.document.flags) = (origin, ReadFlags::default());
        self.document.may_be_other_grid = false;
        let old_source = self.document.source.clone();
        let saved = self.document.accept(opened).clone();
        // From their new place, the settings may name the game's files by other paths.
        if self.has_source() && saved != *self.authored() {
            self.history.set_aside(&old_source, self.sim.navigator().level(), false);
            self.take_reading(|stage| stage.apply(Edit::replace(saved)).map(drop));
        }
        self.note_saved(bytes, written);
        Ok(())
    }

    fn note_saved(&mut self, bytes: Vec<u8>, written: Written) {
        let level = self.authored().clone();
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
        self.give_up_edits();
        self.remember_run();
        let earlier_run = self.earlier_run.take();
        *self = Self { earlier_run, ..Self::new(document, navigator, self.seed) };
        Ok(())
    }

    /// Forgets that there are edits, as the user has chosen not to save.
    pub(crate) fn give_up_edits(&mut self) {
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

    /// Sees to it that any unsaved edits are in the recovery file now.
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
        let text = settings.map_or_else(|| formats::to_text(self.authored()), Ok)?;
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

    /// What other programs have left that differs from this level, the newest first.
    pub(crate) fn unsaved_edits(&mut self) -> Vec<UnsavedEdits> {
        let mut unsaved = Vec::new();
        for file in self.document.recoveries().abandoned() {
            let beside = self.document.source.settings_path().unwrap_or_default();
            let path = beside.with_extension("recovery");
            match read_settings(&self.document.origin, file.bytes.clone(), path) {
                Ok(opened) if opened.navigator.level() == self.authored() => {}
                Ok(opened) => {
                    unsaved.push(UnsavedEdits { file, level: opened.navigator.level().clone() });
                }
                Err(_) => self
                    .warn(format!("The unsaved edits in {} can't be read.", file.path.display())),
            }
        }
        unsaved
    }

    /// Makes them this program's own edits, as one step of the history. The map is first read again
    /// with the flags that they were made with, so that saving changes what it would have then.
    pub(crate) fn recover(&mut self, UnsavedEdits { file, level }: UnsavedEdits) {
        let Base { text, flags } = file.base.clone();
        let has_named_grid = flags.as_ref().is_some_and(|flags| flags.level.is_some());
        let has_flags =
            flags.is_some_and(|flags| flags == self.document.flags || self.reopen(flags).is_ok());
        let is_same_reading = has_flags && text == self.document.base_text;
        let level = with_files_of(self.authored(), level);
        // Settings say for themselves which files they are over.
        let is_of_source = level.game().is_some();
        self.document.is_worked_on = true;
        self.say("Recovered. Ctrl-S saves, and u in the editor goes back to the file.");
        if let Err(error) = self.push_edit(Edit::replace(level)) {
            return self.warn(format!("Not recovered: {error}."));
        }
        let document = &mut self.document;
        // That level says what its glyphs mean, and answering for the file's would replace it.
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
}

/// Edits that a program left unsaved. No other program is offered them while this lives.
pub(crate) struct UnsavedEdits {
    pub(crate) file: Recovery,
    level: Level,
}
