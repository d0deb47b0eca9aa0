//! Keeping unsaved edits in a recovery file, and taking up those that other programs have left.

use std::time::Duration;

use bungalow::formats::{self, ReadOptions};
use bungalow::level::{Edit, Level, printable};

use super::Stage;
use super::saving::SaveError;
use crate::store::Recovery;

/// Edits that a program left unsaved. No other program is offered them while this lives.
pub(in crate::tui) struct Leftover {
    pub(in crate::tui) file: Recovery,
    level: Level,
}

impl Stage {
    /// Keeps the recovery file up to date. Returns whether there is anything new to show.
    pub(in crate::tui) fn tend_backup(&mut self, elapsed: Duration) -> bool {
        self.document.backup.is_due(elapsed) && !self.back_up_or_warn()
    }

    /// Returns whether the edits are safe.
    pub(in crate::tui) fn back_up_or_warn(&mut self) -> bool {
        self.back_up()
            .map_err(|error| self.warn(format!("The recovery file can't be written: {error}.")))
            .is_ok()
    }

    /// Sees to it that any unsaved edits are in the recovery file now.
    pub(in crate::tui) fn back_up(&mut self) -> Result<(), SaveError> {
        if self.document.is_edited && !self.document.backup.is_current() {
            let file = self.new_recovery().inspect_err(|_| self.document.backup.note_failure())?;
            self.document.backup.replace(file);
        }
        Ok(())
    }

    fn new_recovery(&self) -> Result<Recovery, SaveError> {
        let text = self.document.standalone_text(self.authored())?;
        Ok(self.document.recoveries().keep(&text, self.document.base())?)
    }

    /// Puts unsaved edits in the recovery file as the program ends, and says where they are.
    pub(in crate::tui) fn rescue(&mut self) -> Option<String> {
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
    pub(in crate::tui) fn leftovers(&self) -> Vec<Leftover> {
        let read = |file: Recovery| {
            let opened = formats::read(file.bytes().ok()?, &ReadOptions::default()).ok()?;
            let level = opened.navigator.level();
            (level != self.authored()).then(|| Leftover { file, level: level.clone() })
        };
        self.document.recoveries().abandoned().into_iter().filter_map(read).collect()
    }

    /// Makes them this program's own edits, as one step of the history.
    pub(in crate::tui) fn recover(&mut self, Leftover { file, level }: Leftover) {
        self.document.is_worked_on = true;
        let done = "Recovered. Ctrl-S saves, and u in the editor goes back to the file.";
        if self.edit(Edit::replace(level), done) {
            self.document.inherit(file);
        }
    }
}
