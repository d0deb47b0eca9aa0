//! Reading the level again: when its file or another tool's has changed, or with other flags.

use std::time::Duration;

use bungalow::formats::{Opened, ReadError};
use bungalow::grid::{Kind, Tile};
use bungalow::level::{Edit, LevelError, printable};

use super::document::{Reread, RereadKey, rereading};
use super::{Document, Fairness, Focus, Stage, sentence};
use crate::store::{OpenError, Origin, ReadFlags};

impl Stage {
    /// Whether the level was imported from another tool's files, and a settings file could refer to
    /// those. It is false for a pipe, which can't be read again.
    pub(crate) fn is_imported(&self) -> bool {
        let is_lasting = match &self.document.origin {
            Origin::File(path) => path.is_file() || path.is_dir() || !path.exists(),
            Origin::Bundled(_) => true,
            Origin::Stdin => false,
        };
        is_lasting && self.document.source.settings_path().is_some()
    }

    /// Reloads the level if its files have changed. Returns whether there is anything new to show.
    pub(crate) fn poll_file(&mut self, elapsed: Duration) -> bool {
        // Edits apply only to the present, so a reload waits while the past is shown.
        if self.past.is_some() {
            return false;
        }
        let has_changed = self.document.watcher.has_changed(elapsed);
        if has_changed && self.is_imported() {
            self.mark_import_stale();
        } else if has_changed {
            self.reload();
        }
        self.poll_import() || has_changed
    }

    /// Reloads the file. If that would drop unsaved edits, it flags a conflict for the user to
    /// settle.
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

    /// Reloads the file over unsaved edits, once the user has agreed to that.
    pub(crate) fn load_over_edits(&mut self) {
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

    /// Replaces the level by one that was just read from its file. If there is any history, the
    /// reload is a step that can be undone.
    fn load(&mut self, opened: Opened, done: &str) {
        let old_notes = self.document.notes();
        self.document.note_on_disk(opened.source.bytes().to_vec());
        let level = self.document.accept(opened).clone();
        let (is_new, edit) = (level != *self.present_level(), Edit::replace(level));
        self.say(done);
        self.replace_level(|stage| {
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
    /// read on another thread, and is [broken](Document::broken) afterwards if it does not.
    pub(crate) fn take_walls(&mut self, walls: Vec<String>) -> bool {
        if walls == self.document.flags.walls {
            return true;
        }
        if self.game().is_some() {
            self.document.flags.walls = walls;
            self.mark_import_stale();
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

    pub(crate) const fn is_rereading(&self) -> bool {
        self.document.is_stale
    }

    /// Has [`poll_import`](Self::poll_import) read the files again.
    const fn mark_import_stale(&mut self) {
        self.document.changes += 1;
        self.document.is_stale = true;
    }

    /// If an imported level is stale, reads its files again on another thread while the run stands
    /// still. Returns true once the result has been applied.
    fn poll_import(&mut self) -> bool {
        let (document, run) = (&self.document, self.timeline.recording());
        if !document.is_stale || self.planning.is_some() {
            return false;
        }
        let key = RereadKey {
            changes: document.changes,
            base_text: document.base_text,
            is_edited: document.is_edited,
            ticks: run.ticks,
            input_count: run.inputs.len(),
        };
        self.rereading.want_within(Duration::ZERO, self.sim.navigator(), key, || {
            rereading(document, self.timeline.fork(&self.sim))
        });
        let Some(outcome) = self.rereading.take() else { return false };
        self.document.is_stale = false;
        match outcome {
            Ok(reread) => self.apply_reread(reread),
            Err(error) => self.note_broken(error),
        }
        true
    }

    fn apply_reread(&mut self, Reread { opened, is_new, run }: Reread) {
        let Document { source, on_disk, origin, broken, is_edited, .. } = &self.document;
        let (was_broken, is_edited) = (broken.is_some(), *is_edited);
        let Some(run) = run else {
            self.document.has_conflict = is_new;
            return;
        };
        if is_new {
            let has_new_settings = source.settings_path().as_deref() == origin.path()
                && on_disk.as_deref() != Some(opened.source.bytes());
            self.history.set_aside(source, self.sim.navigator().level(), has_new_settings);
        }
        self.document.note_on_disk(opened.source.bytes().to_vec());
        self.document.accept(opened);
        if is_new {
            self.say(if is_edited { "Reloaded. Your edits are still here." } else { "Reloaded." });
            let adopt =
                |stage: &mut Self| run.map(|fork| stage.timeline.adopt(&mut stage.sim, fork));
            self.replace_level(|stage| stage.change_level(adopt));
        } else if was_broken {
            self.say_success("The file is mended.");
        }
    }

    /// Runs `replace`, which swaps in a newly read level. If a game's maps have moved within the
    /// level, every cell has another meaning. The run then restarts, and the map on show is found
    /// again by its name.
    pub(super) fn replace_level(
        &mut self,
        replace: impl FnOnce(&mut Self) -> Result<(), LevelError>,
    ) {
        let layout = |stage: &Self| {
            let maps = stage.game().map_or(&[][..], |game| &game.maps);
            maps.iter().map(|map| (map.name.clone(), map.origin)).collect::<Vec<_>>()
        };
        let before = layout(self);
        let shown = self.map().cloned();
        let cell = self.cursor_cell();
        let focus = self.focus;
        if let Err(error) = replace(self) {
            self.warn(format!("Not reloaded: {error}."));
        }
        let now = layout(self);
        if now != before {
            self.restart();
            self.cursor = None;
            if let Some(old) = shown.filter(|_| focus != Focus::Agent)
                && let Some(map) = now.iter().position(|(name, _)| *name == old.name)
            {
                let own = old.own(cell);
                self.visit(map, now[map].1.offset(own.x, own.y));
            }
        }
    }
}
