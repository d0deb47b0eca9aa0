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

/// A hash that files can hold, since it never changes: FNV-1a, an item at a time.
pub(crate) fn stable_hash(items: impl IntoIterator<Item = impl Into<u64>>) -> u64 {
    let mix = |hash: u64, item: u64| (hash ^ item).wrapping_mul(0x100_0000_01b3);
    items.into_iter().map(Into::into).fold(0xcbf2_9ce4_8422_2325, mix)
}
