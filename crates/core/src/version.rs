//! Tells one state of something from every other.

use std::sync::Arc;

/// Equal only to its own clones. Unlike a count of edits, it also differs between two things that
/// have nothing to do with each other.
#[derive(Clone, Debug, Default)]
pub(crate) struct Version(Arc<()>);

impl Version {
    /// Makes it differ from its clones.
    pub(crate) fn renew(&mut self) {
        if Arc::strong_count(&self.0) > 1 {
            *self = Self::default();
        }
    }
}

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
