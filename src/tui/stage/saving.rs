//! Keeping the level and its file in step: reloading, saving and recovering.

use std::io;
use std::path::Path;
use std::time::Duration;

use bungalow::formats::{self, Opened, ReadOptions, WriteError};
use bungalow::grid::Kind;
use bungalow::level::{Edit, Level};

use super::document::Backup;
use super::{Document, Stage};
use crate::store::{self, Existing, OpenError, Origin};

#[derive(Debug, thiserror::Error)]
pub(in crate::tui) enum SaveError {
    #[error("the map has no file yet")]
    NoFile,
    #[error("the file has changed on disk")]
    Changed,
    #[error(transparent)]
    Text(#[from] WriteError),
    #[error(transparent)]
    Disk(#[from] io::Error),
}

impl Stage {
    /// Follows the file and keeps the recovery file. Returns whether there is anything new to show.
    pub(in crate::tui) fn tend_file(&mut self, elapsed: Duration) -> bool {
        let Document { origin, watch, .. } = &mut self.document;
        let has_news = origin.path().is_some_and(|path| watch.has_news(path, elapsed));
        let failure = self.document.is_backup_due(elapsed).then(|| self.back_up().err()).flatten();
        if let Some(error) = &failure {
            self.warn(format!("The recovery file can't be written: {error}."));
        }
        if has_news {
            self.reload();
        }
        has_news || failure.is_some()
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
            document.rival = None;
            if was_broken {
                self.cheer("The file is mended.");
            }
            return;
        }
        match document.origin.read(bytes, &document.options) {
            Ok(opened) if document.is_edited => document.rival = Some(opened),
            Ok(opened) => self.load(opened, "Reloaded."),
            Err(error) => {
                let problem = error.problems().first().map_or("", |problem| problem.message());
                let text =
                    format!("The file has an error, so the last good map runs on: {problem}.");
                document.broken = Some(error);
                self.warn(text);
            }
        }
    }

    /// Replaces the level by a reading of its file. Once there are edits, this can be undone too.
    pub(in crate::tui) fn load(&mut self, opened: Opened, done: &str) {
        let old_notes = self.document.notes();
        let level = self.document.accept(opened);
        let (is_new, edit) = (level != *self.level(), Edit::replace(level));
        self.say(done);
        let outcome = if self.history.is_empty() || !is_new {
            self.apply(edit).map(drop)
        } else {
            self.try_edit(edit).map(|()| self.history.mark_reload())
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
        match self.document.reread(unknown, kind) {
            Ok(opened) => {
                let level = self.document.accept(opened);
                self.apply(Edit::replace(level)).ok();
                self.restart();
                self.say(self.document.notes().join(" "));
            }
            Err(error) => self.warn(error.problems()[0].message()),
        }
    }

    /// Whether the meanings that were given to glyphs can be written into the map's own file.
    pub(in crate::tui) fn can_keep_answers(&self) -> bool {
        let document = &self.document;
        document.origin.path().is_some() && document.source.self_contained(self.level()).is_ok()
    }

    pub(in crate::tui) fn keep_answers(&mut self) -> Result<(), SaveError> {
        let (bytes, plain) =
            (self.document.source.self_contained(self.level())?, ReadOptions::default());
        let opened = self.document.origin.read(bytes.clone(), &plain);
        let opened = opened.map_err(|_| WriteError::Unfaithful)?;
        self.write(bytes, false)?;
        self.document.accept(opened);
        self.document.options = plain;
        Ok(())
    }

    /// Saves to the map's own file. Unless `overrule`, one that has changed on disk is left alone.
    pub(in crate::tui) fn save(&mut self, overrule: bool) -> Result<(), SaveError> {
        self.document.origin.path().ok_or(SaveError::NoFile)?;
        self.write(self.document.source.with_level(self.level())?, overrule)
    }

    fn write(&mut self, bytes: Vec<u8>, overrule: bool) -> Result<(), SaveError> {
        let document = &self.document;
        let path = document.origin.path().ok_or(SaveError::NoFile)?;
        match document.origin.bytes() {
            Ok(now) if !overrule && document.on_disk.as_ref() != Some(&now) => {
                return Err(SaveError::Changed);
            }
            Ok(now) if now == bytes => {}
            _ => store::write(path, &bytes, Existing::Replace)?,
        }
        self.note_saved(bytes);
        Ok(())
    }

    /// Saves to another file, which is the map's from then on.
    pub(in crate::tui) fn save_as(
        &mut self,
        path: &Path,
        existing: Existing,
    ) -> Result<(), SaveError> {
        let (bytes, origin) =
            (self.document.standalone_text(self.level())?, Origin::File(path.to_owned()));
        let opened = origin
            .read(bytes.clone(), &ReadOptions::default())
            .map_err(|_| WriteError::Unfaithful)?;
        store::write(path, &bytes, existing)?;
        self.document.drop_backup();
        self.document.accept(opened);
        (self.document.origin, self.document.options) = (origin, ReadOptions::default());
        self.note_saved(bytes);
        Ok(())
    }

    fn note_saved(&mut self, bytes: Vec<u8>) {
        let document = &mut self.document;
        document.saved = self.sim.navigator().level().clone();
        (document.on_disk, document.broken, document.rival) = (Some(bytes), None, None);
        document.note_change(self.sim.navigator().level());
        self.cheer(format!("Saved {}.", self.document.origin));
    }

    /// Opens another map in place of this one.
    pub(in crate::tui) fn switch_to(&mut self, origin: Origin) -> Result<(), OpenError> {
        let (document, navigator) =
            Document::open(origin, ReadOptions::default(), self.document.state_folder.clone())?;
        self.give_up_edits();
        *self = Self::new(document, navigator, self.seed);
        Ok(())
    }

    /// The user has chosen not to save.
    pub(in crate::tui) fn give_up_edits(&mut self) {
        self.document.drop_backup();
        self.document.is_edited = false;
    }

    fn back_up(&mut self) -> Result<(), SaveError> {
        self.document.backup = Backup::Failed;
        self.document.recovery().keep(&self.document.standalone_text(self.level())?)?;
        self.document.backup = Backup::Current(Duration::ZERO);
        Ok(())
    }

    /// Puts unsaved edits in the recovery file as the program ends, and says where they are.
    pub(in crate::tui) fn rescue(&mut self) -> Option<String> {
        self.document.is_edited.then(|| match self.back_up() {
            Ok(()) => format!(
                "Unsaved edits are kept in {}, and are offered when the map is next opened.",
                self.document.recovery().path().display()
            ),
            Err(error) => format!("error: unsaved edits could not be kept: {error}"),
        })
    }

    /// The level in a recovery file that another run has left, if it differs from this one.
    pub(in crate::tui) fn recoverable(&self) -> Option<Level> {
        let opened =
            formats::read(self.document.recovery().bytes()?, &ReadOptions::default()).ok()?;
        Some(opened.navigator.level().clone()).filter(|level| level != self.level())
    }

    pub(in crate::tui) fn discard_recoverable(&self) {
        self.document.recovery().discard();
    }
}
