//! Small pieces of text, and fitting text into columns.

use bungalow::grid::Point;
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

pub(crate) fn percent(share: f64) -> String {
    let decimals = usize::from(share > 0.0 && share < 0.01);
    format!("{:.decimals$}%", share * 100.0)
}

/// The nearest of eight arrows to a direction.
pub(crate) fn arrow(direction: Point) -> &'static str {
    let eighths = (direction.angle().rem_euclid(360.0) / 45.0).round() as usize;
    ["→", "↘", "↓", "↙", "←", "↖", "↑", "↗"][eighths % 8]
}

/// Text cut or filled out to a number of columns.
pub(crate) fn padded(text: &str, columns: usize) -> String {
    clipped(text, columns) + &" ".repeat(columns.saturating_sub(text.width()))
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
