//! Keys, the mouse and pasted text, in the program's own terms.

use crossterm::event::{Event, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

use super::key::Key;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Input {
    Key(Key),
    Mouse(Gesture, Position),
    Paste(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gesture {
    Hover,
    Press,
    Drag,
    Release,
    RightClick,
    /// Notches of the wheel, to the right and down.
    Wheel(i32, i32),
}

impl Input {
    fn of(event: &Event) -> Option<Self> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => Key::of(key).map(Self::Key),
            Event::Paste(text) => Some(Self::Paste(text.clone())),
            Event::Mouse(mouse) => {
                let is_sideways =
                    mouse.modifiers.intersects(KeyModifiers::SHIFT | KeyModifiers::CONTROL);
                let wheel = |notches| {
                    if is_sideways {
                        Gesture::Wheel(notches, 0)
                    } else {
                        Gesture::Wheel(0, notches)
                    }
                };
                let gesture = match mouse.kind {
                    MouseEventKind::Moved => Gesture::Hover,
                    MouseEventKind::Down(MouseButton::Left) => Gesture::Press,
                    MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
                    MouseEventKind::Up(MouseButton::Left) => Gesture::Release,
                    MouseEventKind::Down(MouseButton::Right) => Gesture::RightClick,
                    MouseEventKind::ScrollDown => wheel(1),
                    MouseEventKind::ScrollUp => wheel(-1),
                    MouseEventKind::ScrollRight => Gesture::Wheel(1, 0),
                    MouseEventKind::ScrollLeft => Gesture::Wheel(-1, 0),
                    _ => return None,
                };
                Some(Self::Mouse(gesture, Position::new(mouse.column, mouse.row)))
            }
            _ => None,
        }
    }

    /// The inputs in an event. A key that comes hard on the heels of Esc is reported as Alt and that key.
    pub(super) fn all_of(event: &Event) -> impl Iterator<Item = Self> + use<> {
        let is_escaped = event
            .as_key_press_event()
            .is_some_and(|key| key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT);
        is_escaped.then_some(Self::Key(Key::Esc)).into_iter().chain(Self::of(event))
    }
}
