//! The edits that can be undone and done again.

use bungalow::level::Edit;

#[derive(Debug, Default)]
pub(super) struct History {
    pub(super) undo: Vec<Edit>,
    pub(super) redo: Vec<Edit>,
    /// The places in `undo` of the steps that took in a change to the file.
    pub(super) reloads: Vec<usize>,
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
        self.undo.is_empty() && self.redo.is_empty()
    }
}
