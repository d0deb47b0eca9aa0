//! A line for the user.

use ratatui::style::Color;

use crate::tui::paint::Theme;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::tui) enum Tone {
    Plain,
    Good,
    Bad,
}

impl Tone {
    pub(in crate::tui) const fn colour(self, theme: &Theme) -> Color {
        match self {
            Self::Plain => theme.text,
            Self::Good => theme.green,
            Self::Bad => theme.red,
        }
    }
}

/// It stays until the next command.
#[derive(Clone, Debug)]
pub(in crate::tui) struct Message {
    pub(in crate::tui) text: String,
    pub(in crate::tui) tone: Tone,
    /// Whether it is about another agent than the chosen one, and gives way to any other.
    pub(super) is_aside: bool,
}
