//! Questions to the user. There are two kinds, a menu and a prompt, each in a popup. The other
//! files make particular ones.

mod ending;
mod files;
mod game;
mod lists;
mod menu;
mod popup;
mod prompt;

use crossterm::event::KeyCode;

pub(super) use self::files::{edit_file, not_kept, on_opening, quit, save, save_as};
pub(super) use self::game::maps;
pub(super) use self::lists::{
    about_mode, cell, doors, findings, help, modes, overlay_items, overlays, rooms,
};
pub(super) use self::menu::{Item, Menu};
pub(super) use self::prompt::Prompt;
use super::action::Action;
use super::input::{Gesture, Key};
use super::stage::Stage;
use super::view::{Dialog, Next};

/// Passes a mouse gesture to a dialog as the key that means the same. `button` is the action of the
/// button under the mouse.
pub(super) fn mouse(
    mut dialog: Box<dyn Dialog>,
    gesture: Gesture,
    button: Option<Action>,
    stage: &mut Stage,
) -> Next {
    if let (Gesture::Press | Gesture::Hover, Some(Action::Pick(item))) = (gesture, button) {
        dialog.point_at(item);
    }
    match (gesture, button) {
        (Gesture::Press, Some(Action::Pick(_) | Action::Confirm)) => dialog.key(Key::Enter, stage),
        (Gesture::Press, Some(Action::Back)) => dialog.key(Key::Esc, stage),
        (Gesture::Wheel(0, notches), _) => {
            dialog.key(Key::Plain(if notches > 0 { KeyCode::Down } else { KeyCode::Up }), stage)
        }
        _ => Next::Ask(dialog),
    }
}

/// A dialog that the stage's state calls for, with no key pressed: unknown glyphs, a changed file
/// or a game's ending.
pub(super) fn pending(stage: &mut Stage) -> Option<Box<dyn Dialog>> {
    let menu = files::glyph_question(stage)
        .or_else(|| files::conflict(stage))
        .or_else(|| ending::ending(stage))?;
    Some(Box::new(menu))
}
