//! Lines of text that can be clicked, and the sidebar: a column of them that scrolls.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{ROOMY_ROWS, Theme, clipped, mix, padded, wrapped};
use crate::tui::action::{Action, Context};
use crate::tui::keys;

/// A frame as it is being drawn.
pub(crate) struct Surface {
    pub(crate) buffer: Buffer,
    /// The action for a click on each area. It is filled in while drawing, so it always matches
    /// what is shown.
    pub(crate) buttons: Vec<(Rect, Action)>,
    pub(crate) theme: Theme,
}

impl Surface {
    pub(crate) fn button(&mut self, area: Rect, action: impl Into<Option<Action>>) {
        self.buttons.extend(action.into().map(|action| (area, action)));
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

/// The sidebar's content, which is built row by row and then drawn with scrolling.
pub(crate) struct Panel {
    pub(crate) theme: Theme,
    /// The view whose keys it shows.
    context: Context,
    pub(crate) area: Rect,
    /// Up to how many rows a view may fill the panel with optional extras.
    pub(crate) allowance: usize,
    /// Each row has one part, or two that share its width.
    rows: Vec<Vec<(Line<'static>, Option<Action>)>>,
}

impl Panel {
    pub(crate) const fn new(area: Rect, context: Context, theme: Theme) -> Self {
        Self { theme, context, area, allowance: 0, rows: Vec::new() }
    }

    /// How many more rows a view may fill with optional extras. On a small screen, none.
    pub(crate) const fn spare_rows(&self) -> usize {
        self.allowance.saturating_sub(self.count())
    }

    /// How many more rows there can be before it has to scroll.
    pub(crate) const fn rows_left(&self) -> usize {
        self.height().saturating_sub(self.count())
    }

    pub(crate) const fn width(&self) -> usize {
        self.area.width as usize
    }

    pub(crate) const fn height(&self) -> usize {
        self.area.height as usize
    }

    pub(crate) const fn is_roomy(&self) -> bool {
        self.area.height >= ROOMY_ROWS
    }

    pub(crate) const fn count(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn button(
        &mut self,
        line: impl Into<Line<'static>>,
        action: impl Into<Option<Action>>,
    ) {
        self.rows.push(vec![(line.into(), action.into())]);
    }

    pub(crate) fn row(&mut self, line: impl Into<Line<'static>>) {
        self.button(line, None);
    }

    pub(crate) fn heading(&mut self, text: &str) {
        if self.count() > 0 {
            self.row("");
        }
        self.row(clipped(text, self.width()).fg(self.theme.dim).bold());
    }

    pub(crate) fn paragraph(&mut self, text: &str, colour: Color) {
        for line in wrapped(text, self.width()) {
            self.row(line.fg(colour));
        }
    }

    /// A name at the left and its value at the right.
    pub(crate) fn pair(&self, name: &str, value: &str, style: impl Into<Style>) -> Line<'static> {
        let name = clipped(name, self.width().saturating_sub(value.width() + 1));
        let gap = " ".repeat(self.width().saturating_sub(name.width() + value.width()));
        Line::from(vec![Span::styled(name, style), Span::raw(gap + value)])
    }

    /// Adds a row with a dim name at the left and its value at the right.
    pub(crate) fn figure(&mut self, name: &str, value: &str) {
        self.row(self.pair(name, value, self.theme.dim));
    }

    /// A name, a bar that is filled by a share from 0 to 1, and a value.
    pub(crate) fn bar(&mut self, name: &str, share: f64, value: &str, colour: Color) {
        const NAME: usize = 10;
        const VALUE: usize = 7;
        let length = self.width().saturating_sub(NAME + VALUE);
        let filled = ((share * length as f64).ceil() as usize).min(length);
        self.row(vec![
            (padded(name, NAME - 1) + " ").fg(colour),
            "━".repeat(filled).fg(colour),
            "─".repeat(length - filled).fg(mix(self.theme.background, self.theme.dim, 0.35)),
            format!("{value:>VALUE$}").into(),
        ]);
    }

    /// Says that something is being worked out on another thread.
    pub(crate) fn pending(&mut self) {
        self.paragraph("Working it out…", self.theme.dim);
    }

    /// Ends a list that has been cut short.
    pub(crate) fn more(&mut self, count: usize) {
        if count > 0 {
            self.row(format!("  and {count} more").fg(self.theme.dim));
        }
    }

    fn with_key(&self, action: Action, name: &str, is_on: bool) -> Line<'static> {
        let style = if is_on { self.theme.badge(self.theme.text) } else { Style::new() };
        let key = format!("{} ", keys::label(self.context, action)).fg(self.theme.amber);
        vec![key, Span::styled(name.to_owned(), style)].into()
    }

    /// Adds a button with an action's key and name. The name is highlighted while `is_on`.
    pub(crate) fn switch(&mut self, action: Action, name: &str, is_on: bool) {
        self.button(self.with_key(action, name, is_on), action);
    }

    /// Adds a button with an action's key and name.
    pub(crate) fn action(&mut self, action: Action, name: &str) {
        self.switch(action, name, false);
    }

    /// Some [switches](Self::switch), two to a row where they fit.
    pub(crate) fn switches<'a>(&mut self, all: impl IntoIterator<Item = (Action, &'a str, bool)>) {
        let (first, half) = (self.count(), self.width() / 2);
        for (action, name, is_on) in all {
            let line = self.with_key(action, name, is_on);
            match self.rows[first..].last_mut() {
                Some(row) if row.len() == 1 && row[0].0.width() < half && line.width() <= half => {
                    row.push((line, Some(action)));
                }
                _ => self.button(line, action),
            }
        }
    }

    /// Draws the panel scrolled by `scroll` rows, or as far as it can go, and returns how far that
    /// is.
    pub(crate) fn draw(self, scroll: usize, surface: &mut Surface) -> usize {
        let furthest = self.count().saturating_sub(self.height());
        let (scroll, area) = (scroll.min(furthest), self.area);
        for (row, parts) in area.rows().zip(self.rows.into_iter().skip(scroll)) {
            for (indent, (line, action)) in [0, row.width / 2].into_iter().zip(parts) {
                let part = Rect { x: row.x + indent, width: row.width - indent, ..row };
                surface.line(part, line, None);
                surface.button(part, action);
            }
        }
        let top = (scroll > 0).then_some((area.y, "↑", -1));
        let bottom = (scroll < furthest).then_some((area.bottom().saturating_sub(1), "↓", 1));
        for (y, arrow, pages) in top.into_iter().chain(bottom).filter(|_| !area.is_empty()) {
            let corner = Rect::new(area.right(), y, 1, 1).intersection(surface.buffer.area);
            surface.line(corner, arrow.fg(self.theme.amber), Action::Page(pages));
        }
        scroll
    }
}
