//! A level that lies over another tool's files: what its settings can hold, and following those files.

use std::path::{Path, PathBuf};
use std::time::Duration;

use bungalow::level::{Edit, LevelError};

use super::reread::{Reread, rereading, settings_of};
use super::{Document, Focus, Stage};
use crate::store::Origin;

impl Stage {
    /// Whether the level is read from another tool's files that settings can name, as they can't a pipe.
    pub(crate) fn has_source(&self) -> bool {
        let is_lasting = match &self.document.origin {
            Origin::File(path) => path.is_file() || path.is_dir() || !path.exists(),
            Origin::Bundled(_) => true,
            Origin::Stdin => false,
        };
        is_lasting && self.document.source.settings_path().is_some()
    }

    /// The level's settings and where they would best be saved, if they can hold all that has been edited.
    pub(super) fn settings_file(&self) -> Option<(Vec<u8>, PathBuf)> {
        self.has_source().then(|| settings_of(&self.document.source, self.authored()))?
    }

    /// Where saving would put its [settings](Self::settings_file).
    pub(crate) fn settings_path(&self) -> Option<PathBuf> {
        self.settings_file().map(|(_, path)| path)
    }

    /// Whether saving to a path writes settings, and not a copy of the map.
    pub(super) fn saves_settings_to(&self, path: &Path) -> bool {
        let asks_for_copy = path.extension().is_some_and(|ending| ending == "map");
        (self.game().is_some() || !asks_for_copy) && self.settings_file().is_some()
    }

    /// Whether an edit is to what a game's own files say, which settings can't hold.
    pub(super) fn changes_the_game(&self, edit: &Edit) -> bool {
        let is_lost_in_saving = || {
            let mut level = self.level().clone();
            level.apply(edit.clone()).is_ok()
                && settings_of(&self.document.source, &level).is_none()
        };
        edit.plan.is_some() || !edit.cells.is_empty() || self.has_source() && is_lost_in_saving()
    }

    pub(crate) const fn is_rereading(&self) -> bool {
        self.document.is_stale
    }

    /// Has [`poll_source`](Self::poll_source) read the files again.
    pub(super) const fn outdate_source(&mut self) {
        (self.document.changes, self.document.is_stale) = (self.document.changes + 1, true);
    }

    /// Has the files read again aside, while the run stands still, and takes them in once they are.
    /// Returns whether it has.
    pub(super) fn poll_source(&mut self) -> bool {
        let (document, run) = (&self.document, self.timeline.recording());
        if !document.is_stale || self.planning.is_some() {
            return false;
        }
        let files = (document.changes, document.base_text, document.is_edited);
        let occasion = (files, (run.ticks(), run.inputs.len()));
        self.rereading.want_within(Duration::ZERO, self.sim.navigator(), occasion, || {
            rereading(document, self.timeline.fork(&self.sim))
        });
        let Some(outcome) = self.rereading.take() else { return false };
        self.document.is_stale = false;
        match outcome {
            Ok(reread) => self.take_in(reread),
            Err(error) => self.note_broken(error),
        }
        true
    }

    fn take_in(&mut self, Reread { opened, is_new, run }: Reread) {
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
            self.take_reading(|stage| stage.change_level(adopt));
        } else if was_broken {
            self.say_success("The file is mended.");
        }
    }

    /// Replaces the level by a new reading in some way. If a game's maps are laid out anew by that, every
    /// cell has another meaning, so the run starts again, and the map on show is found by its name.
    pub(super) fn take_reading(
        &mut self,
        replace: impl FnOnce(&mut Self) -> Result<(), LevelError>,
    ) {
        let layout = |stage: &Self| {
            let maps = stage.game().map_or(&[][..], |game| &game.maps);
            maps.iter().map(|map| (map.name.clone(), map.origin)).collect::<Vec<_>>()
        };
        let (before, shown, cell, focus) =
            (layout(self), self.map().cloned(), self.cursor_cell(), self.focus);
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
