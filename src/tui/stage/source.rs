//! A level that lies over another tool's files: what its settings can hold, and following those files.

use std::path::{Path, PathBuf};

use bungalow::formats::Opened;
use bungalow::level::{Edit, Level};

use super::reread::{Reread, reread, settings_of};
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

    /// Its settings and where they would best be saved, if they can hold all that has been edited.
    pub(super) fn settings(&self) -> Option<(Vec<u8>, PathBuf)> {
        self.has_source().then(|| settings_of(&self.document.source, self.authored()))?
    }

    /// Where saving would put its [`settings`](Self::settings).
    pub(crate) fn settings_path(&self) -> Option<PathBuf> {
        self.settings().map(|(_, path)| path)
    }

    /// Whether saving to a path writes settings, and not a copy of the map.
    pub(super) fn saves_settings_to(&self, path: &Path) -> bool {
        let asks_for_copy = path.extension().is_some_and(|ending| ending == "map");
        (self.game().is_some() || !asks_for_copy) && self.settings().is_some()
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

    /// Has the files read again on another thread, and takes them in once they are. Returns whether it has.
    pub(super) fn poll_source(&mut self) -> bool {
        let document = &self.document;
        if !document.is_stale {
            return false;
        }
        let occasion = (document.changes, document.base_text, document.is_edited);
        let navigator = self.sim.navigator();
        self.rereading.want_within(std::time::Duration::ZERO, navigator, occasion, || {
            let (origin, flags) = (document.origin.clone(), document.flags.clone());
            let known = document.on_disk.clone().unwrap_or_default();
            let edits =
                document.is_edited.then(|| (document.source.clone(), navigator.level().clone()));
            move || {
                reread(
                    &origin,
                    &flags,
                    &known,
                    edits.as_ref().map(|(source, level)| (source, level)),
                )
            }
        });
        let Some(Reread { opened, edited }) = self.rereading.take() else { return false };
        self.document.is_stale = false;
        match opened {
            Err(error) => self.note_broken(error),
            Ok(opened) if self.document.is_edited && edited.is_none() => {
                self.document.has_conflict = *opened.navigator.level() != self.document.saved;
            }
            Ok(opened) => self.take_in(opened, edited),
        }
        true
    }

    fn take_in(&mut self, opened: Opened, edited: Option<Level>) {
        let was_broken = self.document.broken.is_some();
        let is_new = *opened.navigator.level() != self.document.saved;
        if is_new {
            let Document { source, on_disk, origin, .. } = &self.document;
            let has_new_settings = source.settings_path().as_deref() == origin.path()
                && on_disk.as_deref() != Some(opened.source.bytes());
            self.history.set_aside(source, self.sim.navigator().level(), has_new_settings);
        }
        self.document.note_on_disk(opened.source.bytes().to_vec());
        let saved = self.document.accept(opened);
        if is_new {
            self.say(if edited.is_some() {
                "Reloaded. Your edits are still here."
            } else {
                "Reloaded."
            });
            self.replace_level(edited.unwrap_or(saved));
        } else if was_broken {
            self.say_success("The file is mended.");
        }
    }

    /// Replaces the level by a new reading, once the steps of undo have been set aside.
    pub(super) fn replace_level(&mut self, level: Level) {
        if let Err(error) = self.keeping_the_view(|stage| stage.apply(Edit::replace(level))) {
            self.warn(format!("Not reloaded: {error}."));
        }
    }

    /// Replaces the level in some way. If a game's maps are laid out anew by that, every cell has
    /// another meaning, so the run starts again, and the map on show is found by its name.
    pub(super) fn keeping_the_view<T>(&mut self, replace: impl FnOnce(&mut Self) -> T) -> T {
        let layout = |stage: &Self| {
            let maps = stage.game().map_or(&[][..], |game| &game.maps);
            maps.iter().map(|map| (map.name.clone(), map.origin)).collect::<Vec<_>>()
        };
        let (before, shown, cell, focus) =
            (layout(self), self.map().cloned(), self.cursor_cell(), self.focus);
        let outcome = replace(self);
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
        outcome
    }
}
