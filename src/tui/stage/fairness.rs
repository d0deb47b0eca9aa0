//! What is known of a game's playtest, and whether that still holds.

use std::sync::Arc;

use bungalow::analysis::Playtest;

use super::survey::Survey;

/// It outlives the insights, which are dropped at each look at the past.
#[derive(Default)]
pub(in crate::tui) struct Fairness {
    /// The last survey that was finished.
    pub(super) latest: Option<Arc<Survey>>,
    /// Whether that is of the level as it is now.
    pub(super) is_current: bool,
    /// Whether the user has asked for the ghost before its run was known.
    pub(in crate::tui) is_ghost_awaited: bool,
}

impl Fairness {
    pub(super) const fn outdate(&mut self) {
        self.is_current = false;
    }

    pub(in crate::tui) fn current(&self) -> Option<&Arc<Survey>> {
        self.latest.as_ref().filter(|_| self.is_current)
    }

    /// What to show while the next one is being worked out.
    pub(in crate::tui) fn latest(&self) -> Option<&Survey> {
        self.latest.as_deref()
    }

    pub(in crate::tui) fn playtest(&self) -> Option<&Playtest> {
        self.current()?.playtest.as_ref().ok()
    }
}
