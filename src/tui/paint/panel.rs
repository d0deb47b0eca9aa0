//! Columns of text, and the places on the screen that can be clicked.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use super::{Theme, mix};
use crate::tui::action::Action;

/// What a click does where. Drawing makes this, so the two can't disagree.
#[derive(Debug, Default)]
pub(in crate::tui) struct Buttons(Vec<(Rect, Action)>);

impl Buttons {
    pub(in crate::tui) fn add(&mut self, area: Rect, action: Action) {
        self.0.push((area, action));
    }

    /// The action of the topmost button at a position.
    pub(in crate::tui) fn at(&self, position: Position) -> Option<Action> {
        self.0.iter().rev().find(|(area, _)| area.contains(position)).map(|&(_, action)| action)
    }

    /// Draws a line at the left of `area` as a button, and returns the rest of the area.
    pub(in crate::tui) fn draw(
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
pub(in crate::tui) struct Panel {
    pub(in crate::tui) theme: Theme,
    area: Rect,
    scroll: usize,
    /// How many rows there are, in view or not.
    count: usize,
    /// How many rows a view may fill with what it was not asked for.
    allowance: usize,
    rows: Vec<(Line<'static>, Option<Action>)>,
}

impl Panel {
    pub(in crate::tui) const fn new(area: Rect, scroll: usize, theme: Theme) -> Self {
        Self { theme, area, scroll, count: 0, allowance: 0, rows: Vec::new() }
    }

    pub(in crate::tui) fn allowing(self, allowance: usize) -> Self {
        Self { allowance, ..self }
    }

    /// How many more rows a view may fill unasked. On a small screen, none.
    pub(in crate::tui) const fn spare_rows(&self) -> usize {
        self.allowance.saturating_sub(self.count)
    }

    /// How many more rows there can be before it has to scroll.
    pub(in crate::tui) const fn rows_left(&self) -> usize {
        self.height().saturating_sub(self.count)
    }

    pub(in crate::tui) const fn width(&self) -> usize {
        self.area.width as usize
    }

    pub(in crate::tui) const fn height(&self) -> usize {
        self.area.height as usize
    }

    pub(in crate::tui) const fn count(&self) -> usize {
        self.count
    }

    /// Adds a list, of which only the rows in view are made.
    pub(in crate::tui) fn list(
        &mut self,
        length: usize,
        row: impl FnMut(usize) -> (Line<'static>, Option<Action>),
    ) {
        let first = self.scroll.saturating_sub(self.count);
        let room = self.height() - self.rows.len();
        self.rows.extend((first..length).take(room).map(row));
        self.count += length;
    }

    pub(in crate::tui) fn button(
        &mut self,
        line: impl Into<Line<'static>>,
        action: impl Into<Option<Action>>,
    ) {
        let mut row = (line.into(), action.into());
        self.list(1, |_| std::mem::take(&mut row));
    }

    pub(in crate::tui) fn row(&mut self, line: impl Into<Line<'static>>) {
        self.button(line, None);
    }

    pub(in crate::tui) fn heading(&mut self, text: &str) {
        if self.count > 0 {
            self.row("");
        }
        self.row(clipped(text, self.width()).fg(self.theme.dim).bold());
    }

    pub(in crate::tui) fn paragraph(&mut self, text: &str, colour: Color) {
        for line in wrapped(text, self.width()) {
            self.row(line.fg(colour));
        }
    }

    /// A name at the left and its value at the right.
    pub(in crate::tui) fn pair(
        &self,
        name: &str,
        value: &str,
        style: impl Into<Style>,
    ) -> Line<'static> {
        let name = clipped(name, self.width().saturating_sub(value.width() + 1));
        let gap = " ".repeat(self.width().saturating_sub(name.width() + value.width()));
        Line::from(vec![Span::styled(name, style), Span::raw(gap + value)])
    }

    pub(in crate::tui) fn figure(&mut self, name: &str, value: &str) {
        self.row(self.pair(name, value, self.theme.dim));
    }

    /// A name, a bar that is filled by a share from 0 to 1, and a value.
    pub(in crate::tui) fn bar(&mut self, name: &str, share: f64, value: &str, colour: Color) {
        let (name, length) = (clipped(name, 9), self.width().saturating_sub(17));
        let filled = ((share * length as f64).ceil() as usize).min(length);
        let gap = " ".repeat(10 - name.width());
        self.row(vec![
            (name + &gap).fg(colour),
            "━".repeat(filled).fg(colour),
            "─".repeat(length - filled).fg(mix(self.theme.back, self.theme.dim, 0.35)),
            format!("{value:>7}").into(),
        ]);
    }

    /// One of several things to choose from, with its key.
    pub(in crate::tui) fn choice(
        &mut self,
        key: &str,
        name: &str,
        is_chosen: bool,
        action: Action,
    ) {
        let style = if is_chosen { self.theme.badge(self.theme.text) } else { Style::new() };
        self.button(
            vec![format!("{key} ").fg(self.theme.amber), Span::styled(name.to_owned(), style)],
            action,
        );
    }

    pub(in crate::tui) fn draw(&self, buffer: &mut Buffer, buttons: &mut Buttons) {
        for (area, (line, action)) in self.area.rows().zip(&self.rows) {
            buttons.draw(buffer, area, line, None);
            buttons.0.extend(action.map(|action| (area, action)));
        }
        let corner = |y| Rect::new(self.area.right(), y, 1, 1).intersection(buffer.area);
        let ends = [
            (self.scroll > 0, corner(self.area.y), "↑", -1),
            (
                self.count > self.scroll + self.height(),
                corner(self.area.bottom().saturating_sub(1)),
                "↓",
                1,
            ),
        ];
        for (_, area, arrow, pages) in ends.into_iter().filter(|end| end.0 && !self.area.is_empty())
        {
            buttons.draw(
                buffer,
                area,
                &arrow.fg(self.theme.amber).into(),
                Some(Action::Page(pages)),
            );
        }
    }
}

/// Text cut to a number of columns, with a mark where it was cut.
pub(in crate::tui) fn clipped(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let kept = |columns| format!("{}…", text.unicode_truncate(columns).0);
    columns.checked_sub(1).map_or_else(String::new, kept)
}

/// Text in lines of a number of columns. A number stays on one line with its unit.
pub(in crate::tui) fn wrapped(text: &str, columns: usize) -> Vec<String> {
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
