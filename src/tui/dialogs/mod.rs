//! Questions to the user. There are two kinds, a menu and a prompt; the other files make particular ones.

mod files;
mod frame;
mod lists;
mod menu;
mod prompt;

use ratatui::buffer::Buffer;

pub(super) use self::files::{edit_file, maps, on_opening, quit, save, save_as};
pub(super) use self::lists::{about_mode, cell, doors, findings, help, modes, overlays, rooms};
pub(super) use self::menu::{Item, Menu};
pub(super) use self::prompt::Prompt;
use super::action::Action;
use super::input::Gesture;
use super::paint::{Buttons, Theme};
use super::stage::Stage;
use super::view::Next;

/// What is done when the user has answered.
pub(super) type Deed = Box<dyn FnOnce(&mut Stage) -> Next>;

pub(super) enum Dialog {
    Menu(Menu),
    Prompt(Prompt),
}

impl Dialog {
    /// A dialog that stays open comes back in the answer.
    pub(super) fn key(self, key: &str, stage: &mut Stage) -> Next {
        match self {
            Self::Menu(menu) => menu.key(key, stage),
            Self::Prompt(prompt) => prompt.key(key, stage),
        }
    }

    /// Answers to the mouse, given the button that it is on.
    pub(super) fn mouse(self, gesture: Gesture, button: Option<Action>, stage: &mut Stage) -> Next {
        match (self, gesture, button) {
            (Self::Menu(menu), Gesture::Press, Some(Action::Pick(item))) => {
                menu.select(item).key("Enter", stage)
            }
            (Self::Menu(menu), Gesture::Hover, Some(Action::Pick(item))) => {
                menu.select(item).into()
            }
            (dialog, Gesture::Press, Some(Action::Confirm)) => dialog.key("Enter", stage),
            (dialog, Gesture::Press, Some(Action::Back)) => dialog.key("Esc", stage),
            (dialog, Gesture::Wheel(0, notches), _) => {
                dialog.key(if notches > 0 { "Down" } else { "Up" }, stage)
            }
            (dialog, ..) => Next::Ask(dialog),
        }
    }

    /// Draws it over everything, and returns the only buttons that count while it is open.
    pub(super) fn draw(&self, theme: Theme, buffer: &mut Buffer) -> Buttons {
        let mut buttons = Buttons::default();
        match self {
            Self::Menu(menu) => menu.draw(theme, buffer, &mut buttons),
            Self::Prompt(prompt) => prompt.draw(theme, buffer, &mut buttons),
        }
        buttons
    }
}

/// A question that has come up by itself, if one has.
pub(super) fn pending(stage: &mut Stage) -> Option<Dialog> {
    files::unknown_glyph(stage)
        .or_else(|| files::rival(stage))
        .or_else(|| lists::ending(stage))
        .map(Dialog::Menu)
}
