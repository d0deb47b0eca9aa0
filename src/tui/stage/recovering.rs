//! Keeping unsaved edits in a recovery file, and taking up those that other programs have left.

use std::time::Duration;

use bungalow::formats::{self, ReadOptions};
use bungalow::level::{Edit, Level, printable};

use super::Stage;
use super::saving::SaveError;
use crate::store::{Base, Recovery};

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
        let text = formats::to_text(self.authored())?;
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
    pub(in crate::tui) fn leftovers(&mut self) -> Vec<Leftover> {
        let mut leftovers = Vec::new();
        for file in self.document.recoveries().abandoned() {
            match formats::read(file.bytes.clone(), &ReadOptions::default()) {
                Ok(opened) if opened.navigator.level() == self.authored() => {}
                Ok(opened) => {
                    leftovers.push(Leftover { file, level: opened.navigator.level().clone() })
                }
                Err(_) => self
                    .warn(format!("The unsaved edits in {} can't be read.", file.path.display())),
            }
        }
        leftovers
    }

    /// Makes them this program's own edits, as one step of the history. The map is first read again
    /// with the flags that they were made with, so that saving changes what it would have then.
    pub(in crate::tui) fn recover(&mut self, Leftover { file, level }: Leftover) {
        let Base { text, flags } = file.base.clone();
        let has_named_grid = flags.as_ref().is_some_and(|flags| flags.level.is_some());
        let has_flags =
            flags.is_some_and(|flags| flags == self.document.flags || self.reopen(flags).is_ok());
        let is_same_reading = has_flags && text == self.document.base_text;
        self.document.is_worked_on = true;
        self.say("Recovered. Ctrl-S saves, and u in the editor goes back to the file.");
        if let Err(error) = self.push_edit(Edit::replace(level)) {
            return self.warn(format!("Not recovered: {error}."));
        }
        let document = &mut self.document;
        // That level says what its glyphs mean, and answering for the file's would replace it.
        document.unknown.clear();
        if !document.is_edited {
            return file.discard();
        }
        document.may_be_other_grid = !is_same_reading
            && !document.is_new()
            && (has_named_grid || document.has_several_grids());
        document.base_text = text;
        document.backup.replace(file);
    }
}
