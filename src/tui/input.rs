//! Keys, the mouse and pasted text, in the program's own terms.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};
use ratatui::layout::Position;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Input {
    /// A key by its name: `a`, `A`, `Space`, `Shift-Left`, `Ctrl-S`.
    Key(String),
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
            Event::Key(key) if key.kind != KeyEventKind::Release => name(key).map(Self::Key),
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
        is_escaped.then(|| Self::Key("Esc".to_owned())).into_iter().chain(Self::of(event))
    }
}

fn name(key: &KeyEvent) -> Option<String> {
    // Windows reports AltGr as Ctrl and Alt.
    let is_control =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    let shift = if key.modifiers.contains(KeyModifiers::SHIFT) { "Shift-" } else { "" };
    Some(match key.code {
        KeyCode::Char('j') if is_control => "Enter".to_owned(),
        KeyCode::Char('h') if is_control => "Backspace".to_owned(),
        KeyCode::Char(letter) if is_control => format!("Ctrl-{}", letter.to_ascii_uppercase()),
        KeyCode::Char(' ') => "Space".to_owned(),
        KeyCode::Char(glyph) if !glyph.is_control() => glyph.to_string(),
        KeyCode::F(number) => format!("F{number}"),
        KeyCode::Enter
        | KeyCode::Esc
        | KeyCode::Tab
        | KeyCode::BackTab
        | KeyCode::Backspace
        | KeyCode::Delete => {
            format!("{:?}", key.code)
        }
        KeyCode::Left
        | KeyCode::Right
        | KeyCode::Up
        | KeyCode::Down
        | KeyCode::Home
        | KeyCode::End
        | KeyCode::PageUp
        | KeyCode::PageDown => {
            format!("{shift}{:?}", key.code)
        }
        _ => return None,
    })
}

/// The character that a key types, if any.
pub(super) fn typed(key: &str) -> Option<char> {
    if key == "Space" { Some(' ') } else { key.parse().ok() }
}
