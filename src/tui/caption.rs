//! The map's own lines for the screen, one at a time in a band above it.

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Style, Stylize};

use super::action::{Action, Context};
use super::keys;
use super::paint::{Surface, mix, wrapped, wrapped_within};
use super::stage::Stage;

/// The columns at the right for the count and the key.
const CORNER: u16 = 13;
/// The fewest columns of a screen that shows captions.
const NARROWEST: u16 = 40;

fn columns(width: u16) -> usize {
    width.saturating_sub(CORNER + 3).into()
}

/// The rows that the longest caption needs, so that the map does not jump from one to the next.
pub(super) fn height(stage: &Stage, context: Context, screen: Rect) -> u16 {
    let captions = &stage.settings().captions;
    let has_key = !keys::label(context, Action::Caption(1)).is_empty();
    if stage.caption >= captions.len() || !has_key || screen.width < NARROWEST {
        return 0;
    }
    let rows = captions.iter().map(|text| wrapped(text, columns(screen.width)).len());
    (rows.max().unwrap_or(0) as u16).min(screen.height / 5)
}

pub(super) fn draw(stage: &Stage, area: Rect, surface: &mut Surface) {
    let (captions, theme) = (&stage.settings().captions, surface.theme);
    let Some(text) = captions.get(stage.caption).filter(|_| !area.is_empty()) else { return };
    surface.buffer.set_style(area, Style::new().bg(mix(theme.back, theme.blue, 0.14)));
    surface.button(area, Action::Caption(1));
    let lines = wrapped_within(text, columns(area.width), area.height.into());
    for (line, row) in lines.into_iter().zip(area.inner(Margin::new(1, 0)).rows()) {
        surface.line(row, line, None);
    }
    let corner = vec![
        format!("{:>5} ", format!("{}/{}", stage.caption + 1, captions.len())).fg(theme.dim),
        keys::label(Context::Watching, Action::Caption(1)).fg(theme.amber),
        if stage.caption + 1 < captions.len() { " next" } else { " hide" }.into(),
    ];
    surface.line(Rect { x: area.right() - CORNER, width: CORNER, ..area }, corner, None);
}
