//! A frame as it is being drawn: its characters, and the places that can be clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use super::Theme;
use crate::tui::action::Action;

/// What a click does where. Drawing makes this, so the two can't disagree.
#[derive(Debug, Default)]
pub(crate) struct Buttons(Vec<(Rect, Action)>);

impl Buttons {
    /// The action of the topmost button at a position.
    pub(crate) fn at(&self, position: Position) -> Option<Action> {
        self.0.iter().rev().find(|(area, _)| area.contains(position)).map(|&(_, action)| action)
    }
}

pub(crate) struct Surface {
    pub(crate) buffer: Buffer,
    pub(crate) buttons: Buttons,
    pub(crate) theme: Theme,
}

impl Surface {
    pub(crate) fn button(&mut self, area: Rect, action: impl Into<Option<Action>>) {
        self.buttons.0.extend(action.into().map(|action| (area, action)));
    }

    /// Draws a line at the left of `area`, as a button if it has an action, and returns the rest of the area.
    pub(crate) fn line<'a>(
        &mut self,
        area: Rect,
        line: impl Into<Line<'a>>,
        action: impl Into<Option<Action>>,
    ) -> Rect {
        if area.is_empty() {
            return area;
        }
        let width = self.buffer.set_line(area.x, area.y, &line.into(), area.width).0 - area.x;
        self.button(Rect { width, ..area }, action);
        Rect { x: area.x + width, width: area.width - width, ..area }
    }
}
