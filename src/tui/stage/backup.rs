//! This program's own recovery file, and when it is to be written.

use std::path::Path;
use std::time::Duration;

use crate::store::Recovery;

/// How long after an edit the recovery file is written, and how often it is looked for after that.
const DELAY: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub(super) struct Backup {
    file: Option<Recovery>,
    lag: Lag,
}

/// How far the file is behind the level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Lag {
    /// Nothing is waiting: there are no edits, or a write has failed and waits for the next edit.
    #[default]
    Idle,
    Behind(Duration),
    /// With the time since it was last seen to be there.
    Current(Duration),
}

impl Backup {
    /// Where the file is, if it is still there: a state folder may be cleared at any time.
    pub(super) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path()).filter(|path| path.exists())
    }

    pub(super) fn is_current(&self) -> bool {
        matches!(self.lag, Lag::Current(_)) && self.path().is_some()
    }

    pub(super) fn fall_behind(&mut self) {
        if !matches!(self.lag, Lag::Behind(_)) {
            self.lag = Lag::Behind(Duration::ZERO);
        }
    }

    /// Lets time pass, and returns whether the file is to be written now.
    pub(super) fn is_due(&mut self, elapsed: Duration) -> bool {
        let (Lag::Behind(age) | Lag::Current(age)) = &mut self.lag else { return false };
        *age += elapsed;
        if *age < DELAY {
            return false;
        }
        *age = Duration::ZERO;
        !self.is_current()
    }

    /// Keeps the older file, and stops trying until the next edit.
    pub(super) fn note_failure(&mut self) {
        self.lag = Lag::Idle;
    }

    /// Takes a file that holds the level as it is now, and only then deletes the older one.
    pub(super) fn replace(&mut self, file: Recovery) {
        self.discard();
        *self = Self { file: Some(file), lag: Lag::Current(Duration::ZERO) };
    }

    pub(super) fn discard(&mut self) {
        if let Some(file) = std::mem::take(self).file {
            file.discard();
        }
    }
}
