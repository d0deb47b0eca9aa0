//! Columns of text, and the places on the screen that can be clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::{ROOMY_ROWS, Theme, mix};
use crate::tui::action::{Action, Context};
use crate::tui::keys;

/// What a click does where. Drawing makes this, so the two can't disagree.
#[derive(Debug, Default)]
pub(crate) struct Buttons(Vec<(Rect, Action)>);

impl Buttons {
    pub(crate) fn add(&mut self, area: Rect, action: Action) {
        self.0.push((area, action));
    }

    /// The action of the topmost button at a position.
    pub(crate) fn at(&self, position: Position) -> Option<Action> {
        self.0.iter().rev().find(|(area, _)| area.contains(position)).map(|&(_, action)| action)
    }

    /// Draws a line at the left of `area` as a button, and returns the rest of the area.
    pub(crate) fn draw(
        &mut self,
        buffer: &mut Buffer,
        area: Rect,
        line: &Line,
        action: Option<Action>,
    ) -> Rect {
        if area.is_empty() {
            return area;
        }
        let width = buffer.set_line(area.x, area.y, line, area.width).0 - area.x;
        self.0.extend(action.map(|action| (Rect { width, ..area }, action)));
        Rect { x: area.x + width, width: area.width - width, ..area }
    }
}

/// The rows of the sidebar. Only those that are scrolled into view are kept.
pub(crate) struct Panel {
    pub(crate) theme: Theme,
    area: Rect,
    scroll: usize,
    /// How many rows there are, in view or not.
    count: usize,
    /// How many rows a view may fill with what it was not asked for.
    allowance: usize,
    rows: Vec<(Line<'static>, Option<Action>)>,
}

impl Panel {
    pub(crate) const fn new(area: Rect, scroll: usize, theme: Theme) -> Self {
        Self { theme, area, scroll, count: 0, allowance: 0, rows: Vec::new() }
    }

    pub(crate) fn allowing(self, allowance: usize) -> Self {
        Self { allowance, ..self }
    }

    /// How many more rows a view may fill unasked. On a small screen, none.
    pub(crate) const fn spare_rows(&self) -> usize {
        self.allowance.saturating_sub(self.count)
    }

    /// How many more rows there can be before it has to scroll.
    pub(crate) const fn rows_left(&self) -> usize {
        self.height().saturating_sub(self.count)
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
        self.count
    }

    /// Adds a list, of which only the rows in view are made.
    pub(crate) fn list(
        &mut self,
        length: usize,
        row: impl FnMut(usize) -> (Line<'static>, Option<Action>),
    ) {
        let first = self.scroll.saturating_sub(self.count);
        let room = self.height() - self.rows.len();
        self.rows.extend((first..length).take(room).map(row));
        self.count += length;
    }

    pub(crate) fn button(
        &mut self,
        line: impl Into<Line<'static>>,
        action: impl Into<Option<Action>>,
    ) {
        let mut row = (line.into(), action.into());
        self.list(1, |_| std::mem::take(&mut row));
    }

    pub(crate) fn row(&mut self, line: impl Into<Line<'static>>) {
        self.button(line, None);
    }

    pub(crate) fn heading(&mut self, text: &str) {
        if self.count > 0 {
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

    pub(crate) fn figure(&mut self, name: &str, value: &str) {
        self.row(self.pair(name, value, self.theme.dim));
    }

    /// A name, a bar that is filled by a share from 0 to 1, and a value.
    pub(crate) fn bar(&mut self, name: &str, share: f64, value: &str, colour: Color) {
        const NAME: usize = 10;
        const VALUE: usize = 7;
        let (name, length) = (clipped(name, NAME - 1), self.width().saturating_sub(NAME + VALUE));
        let filled = ((share * length as f64).ceil() as usize).min(length);
        let gap = " ".repeat(NAME - name.width());
        self.row(vec![
            (name + &gap).fg(colour),
            "━".repeat(filled).fg(colour),
            "─".repeat(length - filled).fg(mix(self.theme.back, self.theme.dim, 0.35)),
            format!("{value:>VALUE$}").into(),
        ]);
    }

    /// One of several things to choose from, with its key.
    pub(crate) fn choice(&mut self, key: &str, name: &str, is_chosen: bool, action: Action) {
        let style = if is_chosen { self.theme.badge(self.theme.text) } else { Style::new() };
        self.button(
            vec![format!("{key} ").fg(self.theme.amber), Span::styled(name.to_owned(), style)],
            action,
        );
    }

    /// A choice, with the key that its action has in a view.
    pub(crate) fn option(&mut self, context: Context, action: Action, name: &str, is_on: bool) {
        self.choice(&keys::label(context, action), name, is_on, action);
    }

    pub(crate) fn draw(&self, buffer: &mut Buffer, buttons: &mut Buttons) {
        for (area, (line, action)) in self.area.rows().zip(&self.rows) {
            buttons.draw(buffer, area, line, None);
            buttons.0.extend(action.map(|action| (area, action)));
        }
        let has_more = self.count > self.scroll + self.height();
        let top = (self.scroll > 0).then_some((self.area.y, "↑", -1));
        let bottom = has_more.then_some((self.area.bottom().saturating_sub(1), "↓", 1));
        for (y, arrow, pages) in top.into_iter().chain(bottom).filter(|_| !self.area.is_empty()) {
            let corner = Rect::new(self.area.right(), y, 1, 1).intersection(buffer.area);
            buttons.draw(
                buffer,
                corner,
                &arrow.fg(self.theme.amber).into(),
                Some(Action::Page(pages)),
            );
        }
    }
}

/// Text cut to a number of columns, with a mark where it was cut.
pub(crate) fn clipped(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let kept = |columns| format!("{}…", text.unicode_truncate(columns).0);
    columns.checked_sub(1).map_or_else(String::new, kept)
}

/// Text in lines of a number of columns. A number stays on one line with its unit.
pub(crate) fn wrapped(text: &str, columns: usize) -> Vec<String> {
    const NO_BREAK: &str = "\u{a0}";
    let (mut words, mut tied) = (text.split(' ').peekable(), String::new());
    while let Some(word) = words.next() {
        tied += word;
        let Some(next) = words.peek() else { break };
        let is_unit = ["s", "seconds", "cells"].contains(&next.trim_end_matches(['.', ',', ')']));
        let is_number = word.ends_with(|last: char| last.is_ascii_digit());
        tied += if is_number && is_unit { NO_BREAK } else { " " };
    }
    textwrap::wrap(&tied, columns.max(1)).iter().map(|line| line.replace(NO_BREAK, " ")).collect()
}

/// Text in at most so many lines. The last is cut if there is more.
pub(crate) fn wrapped_within(text: &str, columns: usize, rows: usize) -> Vec<String> {
    let mut lines = wrapped(text, columns);
    if let Some(last) = rows.checked_sub(1).filter(|_| lines.len() > rows) {
        lines[last] = clipped(&lines[last..].join(" "), columns);
    }
    lines.truncate(rows);
    lines
}
