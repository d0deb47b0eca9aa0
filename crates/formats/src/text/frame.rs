//! Finds where the settings are, and the rows of a file that has a `version`.
//!
//! - The settings start at the first line that is a TOML table header.
//! - In a file with a Markdown fence, the grid is in the first fenced block.
//! - With a `version`, every line above the settings is a row, but for the blank lines around the
//!   grid, prose that a blank line parts from it, and prose that starts as a comment does.

use std::ops::Range;

use bungalow_core::grid::Size;
use bungalow_core::level::quoted;

use super::prose::{is_prose, is_remark};
use super::settings::MAP_KEYS;
use crate::error::span_of;
use crate::{Problem, Result};

/// Where the grid and the settings are in a map's text, as ranges of bytes.
#[derive(Clone, Debug, Default)]
pub(super) struct Frame {
    /// From the start of the grid's first line to the end of its last.
    pub(super) grid: Range<usize>,
    /// If there are no settings, this is an empty range at the place where they would go.
    pub(super) settings: Range<usize>,
}

/// Each line of a part of a text, with where it starts.
fn lines(text: &str, part: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
    text[part.clone()].split('\n').scan(part.start, |start, line| {
        Some((std::mem::replace(start, *start + line.len() + 1), line))
    })
}

impl Frame {
    pub(super) fn of(text: &str) -> Self {
        let first = |from: usize, test: fn(&str) -> bool| {
            lines(text, from..text.len()).find(|line| test(line.1))
        };
        let header = first(0, is_header).map(|line| line.0);
        let opening =
            first(0, is_fence).filter(|fence| header.is_none_or(|header| fence.0 < header));
        let start = opening.map_or(0, |(start, line)| (start + line.len() + 1).min(text.len()));
        let block_end =
            |from| opening.and_then(|_| first(from, is_fence)).map_or(text.len(), |fence| fence.0);
        let end = block_end(start);
        Self {
            grid: start..header.map_or(end, |header| header.min(end)),
            settings: header.map_or(end..end, |header| header..block_end(header)),
        }
    }

    /// The rows of a file that has a `version`, without their trailing spaces.
    pub(super) fn exact_rows<'a>(
        &self,
        text: &'a str,
        notes: &mut Vec<String>,
    ) -> Result<Vec<&'a str>> {
        /// The rows of the largest grid, with room for prose above and below it.
        const MAX_LINES: usize = 3 * Size::MAX;
        let drawn = text[self.grid.clone()].split('\n').filter(|line| !line.trim().is_empty());
        let drawn: Vec<_> = drawn.take(MAX_LINES).collect();
        if drawn.len() == MAX_LINES {
            let message = "the grid has more rows than the limit of 4096x4096 cells allows";
            return Err(Problem::new(message, "split the level"));
        }
        let is_next = |a: &&str, b: &&str| span_of(text, a).end + 1 == span_of(text, b).start;
        let paragraphs: Vec<_> = drawn.chunk_by(is_next).collect();
        let rows = trim_end(&paragraphs, |paragraph| is_remark(paragraph));
        let rows = trim_start(rows, |paragraph| is_remark(paragraph)).concat();
        let is_prose_comment = |line: &&str| is_prose(line) && line.starts_with("# ");
        let rows = trim_end(trim_start(&rows, is_prose_comment), is_prose_comment);
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
            return Err(no_grid(text));
        };
        let grid = span_of(text, first).start..span_of(text, last).end;
        let is_dropped = |line: &&str| !grid.contains(&span_of(text, line).start);
        let dropped: Vec<_> = drawn.into_iter().filter(is_dropped).collect();
        dropped.iter().try_for_each(|line| refuse_setting(text, line))?;
        notes.extend(note_on_dropped(dropped.into_iter().filter(|line| !is_comment(line))));
        Ok(text[grid].split('\n').take(Size::MAX + 1).map(str::trim_end).collect())
    }
}

/// Drops items from the start for as long as they pass a test, but always leaves one.
fn trim_start<T>(mut items: &[T], is_dropped: impl Fn(&T) -> bool) -> &[T] {
    while items.len() > 1 && is_dropped(&items[0]) {
        items = &items[1..];
    }
    items
}

/// Drops items from the end for as long as they pass a test, but always leaves one.
fn trim_end<T>(mut items: &[T], is_dropped: impl Fn(&T) -> bool) -> &[T] {
    while items.len() > 1 && is_dropped(&items[items.len() - 1]) {
        items = &items[..items.len() - 1];
    }
    items
}

pub(super) fn no_grid(text: &str) -> Problem {
    Problem::new(
        if text.trim().is_empty() { "the file is empty" } else { "the file has no grid" },
        "start it with the level's rows, `#` for wall and `.` for floor; settings go below them",
    )
}

/// Fails if a line beside the grid is a `[map]` setting, so that it is not dropped as if it were a
/// title.
pub(super) fn refuse_setting(text: &str, line: &str) -> Result<()> {
    let key = line.split_once('=').map(|(key, _)| key.trim());
    if !key.is_some_and(|key| MAP_KEYS.contains(&key) && key != "captions") {
        return Ok(());
    }
    let help = "put it below the grid, under a line `[map]`";
    Err(Problem::new("this setting is in no table", help).at(text, span_of(text, line)))
}

/// The note on the lines that were dropped from around the grid, if there are any.
pub(super) fn note_on_dropped<'a>(mut dropped: impl Iterator<Item = &'a str>) -> Option<String> {
    let first = quoted(dropped.next()?.trim());
    Some(match dropped.count() {
        0 => format!("dropped the line {first} beside the grid"),
        more => format!("dropped {} lines of text around the grid, from {first}", more + 1),
    })
}

pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

pub(super) fn is_fence(line: &str) -> bool {
    line.trim_start()
        .strip_prefix("```")
        .is_some_and(|rest| rest.trim_start_matches('`').trim().chars().all(char::is_alphanumeric))
}

/// Whether a line is `[name]` or `[[name]]`, perhaps with a comment. An unclosed header counts too,
/// so that the TOML parser reports it.
fn is_header(line: &str) -> bool {
    let Some(inside) = line.trim_start().strip_prefix('[') else { return false };
    let inside = inside.trim_start_matches(['[', ' ']);
    let (name, rest) = inside.split_once(']').unwrap_or((inside, ""));
    let rest = rest.trim_start_matches(']').trim();
    name.chars().take_while(char::is_ascii_alphabetic).count() >= 2
        && !name.contains(',')
        && (rest.is_empty() || rest.starts_with('#'))
}
