//! The box that a dialog is drawn in.

use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use crate::tui::action::Action;
use crate::tui::paint::{Surface, clipped};

/// The columns that the border and the padding take.
const SIDES: u16 = 4;
/// The columns of a dialog's content. The widest fits in a terminal of 80.
const NARROWEST: usize = 30;
const WIDEST: usize = 74;

/// The width of a dialog's content: `wanted`, kept within the limits and the screen.
pub(super) fn width(wanted: usize, screen: Rect) -> usize {
    wanted.clamp(NARROWEST, WIDEST).min(screen.width.saturating_sub(SIDES).into())
}

/// Draws an empty box for content of the given size, and returns its inside. A click outside the
/// box closes the dialog. The box is centred, unless `clear_of` names a row to keep in view: then
/// it goes in the other half of the screen.
pub(super) fn draw(
    title: &str,
    (width, height): (usize, usize),
    clear_of: Option<i32>,
    surface: &mut Surface,
) -> Rect {
    let (screen, theme) = (surface.buffer.area, surface.theme);
    let height = height.min(usize::from(screen.height.saturating_sub(4).max(3))) as u16 + 2;
    let mut area =
        screen.centered(Constraint::Length(width as u16 + SIDES), Constraint::Length(height));
    match clear_of {
        Some(row) if row < i32::from(screen.height / 2) => {
            area.y = screen.bottom().saturating_sub(area.height + 1);
        }
        Some(_) => area.y = area.y.min(screen.y + 1),
        None => {}
    }
    surface.button(screen, Action::Back);
    // A dialog ignores this action, so a click on the box itself does nothing.
    surface.button(area, Action::Help);
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(theme.dim)
        .title(format!(" {} ", clipped(title, width)).fg(theme.text).bold())
        .padding(Padding::horizontal(1))
        .style(Style::new().fg(theme.text).bg(theme.raised));
    let inside = block.inner(area).intersection(screen);
    Clear.render(area, &mut surface.buffer);
    block.render(area, &mut surface.buffer);
    inside
}
