//! Keeping the level and its file in step: reloading and saving.

use std::io;
use std::path::Path;
use std::time::Duration;

use bungalow::formats::{Opened, ReadError, WriteError};
use bungalow::grid::{Kind, Tile};
use bungalow::level::Edit;

use super::{Document, Stage};
use crate::store::{self, Existing, OpenError, Origin, ReadFlags, Written};

#[derive(Debug, thiserror::Error)]
pub(in crate::tui) enum SaveError {
    #[error("the map has no file yet")]
    NoFile,
    #[error("the recovered edits may be of another of its grids")]
    OtherGrid,
    /// With what it holds now.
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
    pub(in crate::tui) fn tend_file(&mut self, elapsed: Duration) -> bool {
        // A change waits until there is a present to make it in.
        if self.past.is_some() {
            return false;
        }
        let Document { origin, watcher, .. } = &mut self.document;
        let has_news = origin.path().is_some_and(|path| watcher.has_news(path, elapsed));
        if has_news {
            self.reload();
        }
        has_news
    }

    /// Takes in the file as it is now, unless that would drop edits.
    pub(in crate::tui) fn reload(&mut self) {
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
                self.cheer("The file is mended.");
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
    pub(in crate::tui) fn load_over_edits(&mut self) {
        match self.document.origin.open(&self.document.flags.options()) {
            Ok(opened) => self.load(opened, "Reloaded. In the editor, u brings your edits back."),
            Err(OpenError::Invalid(error)) => self.note_broken(error),
            Err(OpenError::Missing(_)) => self.warn("Not reloaded: the file has gone."),
            Err(OpenError::Unreadable(_, error)) => self.warn(format!("Not reloaded: {error}.")),
        }
        self.document.has_conflict = false;
    }

    fn note_broken(&mut self, error: ReadError) {
        let problem = error.problems().first().map_or("", |problem| problem.message());
        self.warn(format!("The file has an error, so the last good map runs on: {problem}."));
        self.document.broken = Some(error);
    }

    /// Replaces the level by a reading of its file. Once there are edits, this can be undone too.
    fn load(&mut self, opened: Opened, done: &str) {
        let old_notes = self.document.notes();
        self.document.note_on_disk(opened.source.bytes().to_vec());
        let level = self.document.accept(opened);
        let (is_new, edit) = (level != *self.authored(), Edit::replace(level));
        self.say(done);
        let outcome = if self.history.is_empty() || !is_new {
            self.apply(edit).map(drop)
        } else {
            self.push_edit(edit).map(|()| self.history.mark_reload())
        };
        if let Err(error) = outcome {
            self.warn(format!("Not reloaded: {error}."));
        }
        for note in self.document.notes().iter().filter(|note| !old_notes.contains(note)) {
            self.add_remark(note);
        }
    }

    /// Gives one of the document's unknown glyphs a meaning.
    pub(in crate::tui) fn define_glyph(&mut self, unknown: usize, kind: Kind) {
        let mut flags = self.document.flags.clone();
        flags.legend.push((self.document.unknown[unknown].cell.clone(), Tile::new(kind)));
        match self.reopen(flags) {
            Ok(()) => self.document.unknown[unknown].kind = kind,
            Err(error) => self.warn(error.problems()[0].message()),
        }
    }

    /// Starts again on the same text, read with other flags.
    pub(super) fn reopen(&mut self, flags: ReadFlags) -> Result<(), ReadError> {
        let level = self.document.accept(self.document.reread(&flags)?);
        self.document.flags = flags;
        self.apply(Edit::replace(level)).ok();
        self.restart();
        self.say(self.document.notes().join(" "));
        Ok(())
    }

    /// Whether the meanings that were given to glyphs can be written into the map's own file.
    pub(in crate::tui) fn can_keep_answers(&self) -> bool {
        let document = &self.document;
        document.origin.path().is_some() && document.source.self_contained(self.authored()).is_ok()
    }

    pub(in crate::tui) fn keep_answers(&mut self) -> Result<(), SaveError> {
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
    pub(in crate::tui) fn save(&mut self, given_up: Option<&[u8]>) -> Result<(), SaveError> {
        self.document.origin.path().ok_or(SaveError::NoFile)?;
        if self.document.may_be_other_grid {
            return Err(SaveError::OtherGrid);
        }
        self.write(self.document.source.with_level(self.authored())?, given_up)
    }

    fn write(&mut self, bytes: Vec<u8>, given_up: Option<&[u8]>) -> Result<(), SaveError> {
        let document = &self.document;
        let path = document.origin.path().ok_or(SaveError::NoFile)?;
        let is_known = |now: &[u8]| document.base_text == Some(store::hash(now));
        let written = match document.origin.bytes() {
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

    /// Saves to another file, which is the map's from then on.
    pub(in crate::tui) fn save_as(
        &mut self,
        path: &Path,
        existing: Existing,
    ) -> Result<(), SaveError> {
        let (bytes, origin) =
            (self.document.standalone_text(self.authored())?, Origin::File(path.to_owned()));
        let opened = origin
            .read(bytes.clone(), &ReadFlags::default().options())
            .map_err(|_| WriteError::Unfaithful)?;
        let written = store::write(path, &bytes, existing)?;
        self.document.accept(opened);
        (self.document.origin, self.document.flags) = (origin, ReadFlags::default());
        self.document.may_be_other_grid = false;
        self.note_saved(bytes, written);
        Ok(())
    }

    fn note_saved(&mut self, bytes: Vec<u8>, written: Written) {
        let level = self.authored().clone();
        let document = &mut self.document;
        document.saved = level.clone();
        document.note_on_disk(bytes);
        document.note_change(&level);
        self.cheer(format!("Saved {}.", self.document.origin));
        if let Some(remark) = written.remark() {
            self.add_remark(&remark);
        }
    }

    /// Opens another map in place of this one.
    pub(in crate::tui) fn switch_to(&mut self, origin: Origin) -> Result<(), OpenError> {
        let (document, navigator) =
            Document::open(origin, ReadFlags::default(), self.document.state_folder.clone())?;
        self.give_up_edits();
        self.remember_run();
        let earlier_run = self.earlier_run.take();
        *self = Self { earlier_run, ..Self::new(document, navigator, self.seed) };
        Ok(())
    }

    /// The user has chosen not to save.
    pub(in crate::tui) fn give_up_edits(&mut self) {
        self.document.backup.discard();
        self.document.is_edited = false;
    }
}
