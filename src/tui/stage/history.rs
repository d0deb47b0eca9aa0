//! The edits that can be undone and done again, also after a game's files have been read anew.

use bungalow::formats::Source;
use bungalow::level::{Edit, Level};

#[derive(Debug, Default)]
pub(super) struct History {
    pub(super) undo: Vec<Edit>,
    pub(super) redo: Vec<Edit>,
    /// The places in `undo` of the steps that took in a change to the file.
    reloads: Vec<usize>,
    /// The steps that come before `undo`, the oldest first. None of these is empty.
    earlier: Vec<EarlierSteps>,
}

/// Steps that were made on an earlier reading of a game's files. Undoing one as it stands would
/// bring back what those files no longer say, so it is undone on that reading's level.
#[derive(Debug)]
struct EarlierSteps {
    source: Source,
    level: Level,
    undo: Vec<Edit>,
}

/// Why there is no edit to undo a step with.
pub(super) enum NoUndo {
    NoStep,
    /// The step has been dropped.
    NoLongerFits,
}

impl History {
    /// Adds a step, given the edit that undoes it.
    pub(super) fn push(&mut self, undo: Edit) {
        let steps = self.undo.len();
        self.reloads.retain(|&step| step < steps);
        self.undo.push(undo);
        self.redo.clear();
    }

    pub(super) fn mark_reload(&mut self) {
        self.reloads.extend(self.undo.len().checked_sub(1));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.undo.is_empty() && self.redo.is_empty() && self.earlier.is_empty()
    }

    /// Sets the steps aside, as a level and its source give way to a new reading. If the settings
    /// themselves have been changed from outside, that is a step too.
    pub(super) fn set_aside(&mut self, source: &Source, level: &Level, has_new_settings: bool) {
        if has_new_settings && !self.is_empty() {
            self.undo.push(Edit::default());
        }
        let Self { undo, mut earlier, .. } = std::mem::take(self);
        if !undo.is_empty() {
            earlier.push(EarlierSteps { source: source.clone(), level: level.clone(), undo });
        }
        self.earlier = earlier;
    }

    /// The edit that undoes the last step on a level, and whether that step came from outside.
    pub(super) fn pop(&mut self, source: &Source, level: &Level) -> Result<(Edit, bool), NoUndo> {
        if let Some(edit) = self.undo.pop() {
            return Ok((edit, self.reloads.contains(&self.undo.len())));
        }
        let steps = self.earlier.last_mut().ok_or(NoUndo::NoStep)?;
        let edit = steps.undo.pop().ok_or(NoUndo::NoStep)?;
        let is_from_outside = edit.is_empty();
        let is_undone = steps.level.apply(edit).is_ok();
        let before = is_undone.then(|| source.carry_over(&steps.source, &steps.level)).flatten();
        self.earlier.retain(|steps| !steps.undo.is_empty());
        let (_, settings) = before.ok_or(NoUndo::NoLongerFits)?.into_parts();
        Ok((Edit::settings(level, |it| *it = settings), is_from_outside))
    }
}
