//! What stands before an item of a menu.

use crate::tui::key::Key;

/// The key that chooses an item, if it has one, and the text that is shown for it.
pub(in crate::tui) struct Shortcut {
    pub(super) key: Option<Key>,
    pub(super) text: String,
}

impl Shortcut {
    /// Text in a key's place, which chooses nothing.
    pub(super) const fn caption(text: String) -> Self {
        Self { key: None, text }
    }
}

impl From<Option<Key>> for Shortcut {
    fn from(key: Option<Key>) -> Self {
        Self { key, text: key.as_ref().map(Key::to_string).unwrap_or_default() }
    }
}

impl From<Key> for Shortcut {
    fn from(key: Key) -> Self {
        Some(key).into()
    }
}

impl From<char> for Shortcut {
    fn from(glyph: char) -> Self {
        Key::Char(glyph).into()
    }
}
