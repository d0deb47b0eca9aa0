//! Keys, the mouse and pasted text in the program's own terms, and how a key is written for people.

use std::collections::HashSet;
use std::fmt;

use crossterm::event::KeyCode::{Down, End, Home, Left, PageDown, PageUp, Right, Up};
use crossterm::event::MouseEventKind::{ScrollDown, ScrollLeft, ScrollRight, ScrollUp};
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEventKind};
use ratatui::layout::Position;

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
            Event::Key(key) => Key::of(key).map(Self::Key),
            Event::Paste(text) => Some(Self::Paste(text.clone())),
            Event::Mouse(mouse) => {
                let is_sideways =
                    mouse.modifiers.intersects(KeyModifiers::SHIFT | KeyModifiers::CONTROL);
                let gesture = match mouse.kind {
                    MouseEventKind::Moved => Gesture::Hover,
                    MouseEventKind::Down(MouseButton::Left) => Gesture::Press,
                    MouseEventKind::Drag(MouseButton::Left) => Gesture::Drag,
                    MouseEventKind::Up(MouseButton::Left) => Gesture::Release,
                    MouseEventKind::Down(MouseButton::Right) => Gesture::RightClick,
                    ScrollDown if !is_sideways => Gesture::Wheel(0, 1),
                    ScrollUp if !is_sideways => Gesture::Wheel(0, -1),
                    ScrollRight | ScrollDown => Gesture::Wheel(1, 0),
                    ScrollLeft | ScrollUp => Gesture::Wheel(-1, 0),
                    _ => return None,
                };
                Some(Self::Mouse(gesture, Position::new(mouse.column, mouse.row)))
            }
            _ => None,
        }
    }
}

/// Turns the terminal's events into inputs.
#[derive(Default)]
pub(super) struct Decoder {
    /// The characters whose keys are down, on a terminal that reports releases.
    held: HashSet<char>,
}

impl Decoder {
    pub(super) fn inputs(&mut self, event: &Event) -> impl Iterator<Item = Input> + use<> {
        // Terminals report a key that is pressed straight after Esc as Alt with that key.
        let is_escaped = event
            .as_key_press_event()
            .is_some_and(|key| key.modifiers - KeyModifiers::SHIFT == KeyModifiers::ALT);
        let is_meant = event.as_key_event().is_none_or(|key| self.is_typed(key));
        let escape = is_escaped.then_some(Input::Key(Key::Esc));
        escape.into_iter().chain(Input::of(event).filter(|_| is_meant))
    }

    /// Whether a key event types something. Windows reports an Alt code as a release with no press.
    fn is_typed(&mut self, event: KeyEvent) -> bool {
        let KeyCode::Char(glyph) = event.code else { return !event.is_release() };
        if !event.is_release() {
            self.held.insert(glyph);
            return true;
        }
        // A key is released as another character if Shift has been let go first.
        let pressed = self.held.get(&glyph).or(self.held.iter().next()).copied();
        !pressed.is_some_and(|pressed| self.held.remove(&pressed))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    /// A key that types this character.
    Char(char),
    /// Ctrl with a character. A letter is a capital.
    Ctrl(char),
    F(u8),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    /// An arrow, `Home`, `End`, `PageUp` or `PageDown`, without Shift. Only these keys have a
    /// `Shift` form.
    Plain(KeyCode),
    Shift(KeyCode),
}

impl Key {
    /// The key in an event, unless it is one that the program has no use for.
    pub(super) fn of(event: &KeyEvent) -> Option<Self> {
        let has = |modifier| event.modifiers.contains(modifier);
        // Windows reports AltGr as Ctrl and Alt.
        let is_control = has(KeyModifiers::CONTROL) && !has(KeyModifiers::ALT);
        let moves = matches!(event.code, Left | Right | Up | Down | Home | End | PageUp | PageDown);
        Some(match event.code {
            KeyCode::Char('j') if is_control => Self::Enter,
            KeyCode::Char('h') if is_control => Self::Backspace,
            KeyCode::Char(letter) if is_control => Self::Ctrl(letter.to_ascii_uppercase()),
            KeyCode::Char(glyph) if !glyph.is_control() => Self::Char(glyph),
            KeyCode::F(number) => Self::F(number),
            KeyCode::Enter => Self::Enter,
            KeyCode::Esc => Self::Esc,
            KeyCode::Tab => Self::Tab,
            KeyCode::BackTab => Self::BackTab,
            KeyCode::Backspace => Self::Backspace,
            KeyCode::Delete => Self::Delete,
            code if moves && has(KeyModifiers::SHIFT) => Self::Shift(code),
            code if moves => Self::Plain(code),
            _ => return None,
        })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char(glyph) => write!(f, "{glyph}"),
            Self::Ctrl(letter) => write!(f, "Ctrl-{letter}"),
            Self::F(number) => write!(f, "F{number}"),
            Self::Plain(code) => write!(f, "{code:?}"),
            Self::Shift(code) => write!(f, "Shift-{code:?}"),
            named => write!(f, "{named:?}"),
        }
    }
}

#[cfg(test)]
impl Key {
    /// The key that is displayed as `name`. It panics unless a terminal can send that key.
    pub(super) fn named(name: &str) -> Self {
        use KeyCode::{BackTab, Backspace, Char, Delete, Enter, Esc, F, Tab};
        let editing = [Enter, Esc, Tab, BackTab, Backspace, Delete, Char(' ')];
        let moving = [Left, Right, Up, Down, Home, End, PageUp, PageDown];
        let codes =
            editing.into_iter().chain(moving).chain((1..=12).map(F)).chain(name.chars().map(Char));
        let modifiers = [KeyModifiers::NONE, KeyModifiers::SHIFT, KeyModifiers::CONTROL];
        codes
            .flat_map(|code| modifiers.map(|modifiers| Self::of(&KeyEvent::new(code, modifiers))))
            .flatten()
            .find(|key| key.to_string() == name)
            .unwrap_or_else(|| panic!("no key is written `{name}`"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn events_become_keys() {
        let (shift, control) = (KeyModifiers::SHIFT, KeyModifiers::CONTROL);
        for (code, modifiers, key) in [
            (KeyCode::Char('A'), shift, Some(Key::Char('A'))),
            (KeyCode::Char('s'), control, Some(Key::Ctrl('S'))),
            (KeyCode::Char('j'), control, Some(Key::Enter)),
            (KeyCode::Char('h'), control, Some(Key::Backspace)),
            (KeyCode::Char('@'), control | KeyModifiers::ALT, Some(Key::Char('@'))),
            (KeyCode::BackTab, shift, Some(Key::BackTab)),
            (KeyCode::Left, shift, Some(Key::Shift(Left))),
            (KeyCode::Left, control, Some(Key::Plain(Left))),
            (KeyCode::Char('\u{9b}'), KeyModifiers::NONE, None),
            (KeyCode::Insert, KeyModifiers::NONE, None),
        ] {
            assert_eq!(Key::of(&KeyEvent::new(code, modifiers)), key, "{code:?}");
        }
    }

    #[test]
    fn a_release_with_no_press_is_an_alt_code() {
        use crossterm::event::KeyEventKind::{Press, Release};
        let events = [('a', Press), ('B', Press), ('a', Release), ('b', Release), ('é', Release)];
        let mut decoder = Decoder::default();
        let typed = events.into_iter().flat_map(|(glyph, kind)| {
            let key = KeyEvent::new_with_kind(KeyCode::Char(glyph), KeyModifiers::NONE, kind);
            decoder.inputs(&Event::Key(key))
        });
        assert!(typed.eq(['a', 'B', 'é'].map(|glyph| Input::Key(Key::Char(glyph)))));
    }
}
