//! Finds the lines of the grid and of the settings.
//!
//! - In a file with a Markdown fence, the grid is in the first fenced block.
//! - The settings start at the first line that is a TOML table header.
//! - Blank lines around the grid are dropped, and so are comments above the settings.
//! - Prose above or below the grid is a title, and is dropped. With a `version`, only if a blank
//!   line parts it from the grid, or it starts as a comment does.
//! - So is a name, a size or a rule beside a row that is all `#`, and a matrix's size above it.

use std::collections::HashSet;
use std::ops::Range;

use crate::formats::Problem;
use crate::grid::Size;
use crate::level::{Legend, quoted};

/// Ranges of bytes in a map's text.
#[derive(Clone, Debug, Default)]
pub(super) struct Frame {
    /// From the start of the grid's first line to the end of its last.
    pub(super) grid: Range<usize>,
    /// Where there are no settings, this is empty, and where they would go.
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

    /// Narrows `grid` to the rows themselves.
    pub(super) fn trim(
        &mut self,
        text: &str,
        is_lenient: bool,
        notes: &mut Vec<String>,
    ) -> Result<(), Problem> {
        let all = &text[self.grid.clone()];
        if all.trim_start().starts_with(['[', '{']) && is_lenient {
            let is_code = |line: &(usize, &str)| {
                !(line.1.trim().is_empty() || line.1.starts_with('#') && is_prose(line.1))
            };
            let last = lines(text, self.grid.clone()).filter(is_code).last();
            self.grid.end =
                last.map_or(self.grid.end, |(start, line)| start + line.trim_end().len());
            return Ok(());
        }
        let drawn = lines(text, self.grid.clone()).filter(|line| !line.1.trim().is_empty());
        let rows: Vec<_> = drawn.take(3 * Size::MAX).collect();
        if rows.len() == 3 * Size::MAX {
            return Err(Problem::new(
                "the grid has more rows than the limit of 4096x4096 cells allows",
                "split the level",
            ));
        }
        let is_next = |a: &(usize, &str), b: &(usize, &str)| a.0 + a.1.len() + 1 == b.0;
        let mut blocks: Vec<_> = rows.chunk_by(is_next).collect();
        let mut dropped = Vec::new();
        while blocks.len() > 1
            && let Some(block) = blocks.pop_if(|block| is_remark(block))
        {
            dropped.extend(block);
        }
        let titles = blocks
            .iter()
            .take(blocks.len().saturating_sub(1))
            .take_while(|block| is_remark(block))
            .count();
        dropped.extend(blocks.drain(..titles).flatten());

        let mut rows = &blocks.concat()[..];
        let is_title = |line: &str| is_prose(line) && (is_lenient || line.starts_with("# "));
        while let [title, rest @ ..] = rows
            && !rest.is_empty()
            && (is_title(title.1) || is_lenient && is_heading_of(title.1, rest))
        {
            dropped.push(*title);
            rows = rest;
        }
        while let [rest @ .., title] = rows
            && let Some(last) = rest.last()
            && (is_title(title.1) || is_lenient && is_apart_from(title.1, last.1))
        {
            dropped.push(*title);
            rows = rest;
        }
        if let Some(&(start, line)) = dropped.iter().find(|line| is_map_setting(line.1)) {
            let help = "put it below the grid, under a line `[map]`";
            return Err(Problem::new("this setting is in no table", help)
                .at(text, start..start + line.len()));
        }
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
            let message =
                if text.trim().is_empty() { "the file is empty" } else { "the file has no grid" };
            return Err(Problem::new(
                message,
                "start it with the level's rows, `#` for wall and `.` for floor; settings go below them",
            ));
        };
        self.grid = first.0..last.0 + last.1.len();
        let is_plain_comment = |line: &(usize, &str)| {
            line.1.trim_start().starts_with('#')
                && (!is_lenient || line.0 > first.0 && !self.settings.is_empty())
        };
        dropped.retain(|line| !is_plain_comment(line));
        dropped.sort_unstable();
        notes.extend(dropped.first().map(|line| match dropped.len() {
            1 => format!("dropped the title {}", quoted(line.1.trim())),
            count => format!(
                "dropped {count} lines of text around the grid, from {}",
                quoted(line.1.trim())
            ),
        }));
        Ok(())
    }
}

/// Whether a first line is about the rows under it, and not one of them.
fn is_heading_of(line: &str, rows: &[(usize, &str)]) -> bool {
    let numbers: Vec<_> = line
        .split([' ', ',', 'x'])
        .filter(|part| !part.is_empty())
        .map(str::parse::<usize>)
        .collect();
    let digits = rows[0].1.chars().filter(char::is_ascii_digit).count();
    let is_size = digits > 2
        && [[Ok(digits), Ok(rows.len())], [Ok(rows.len()), Ok(digits)]]
            .iter()
            .any(|size| numbers == size);
    is_size || rows.iter().find(|row| !is_rule(row.1)).is_some_and(|row| is_apart_from(line, row.1))
}

/// Whether a line is a name, numbers or a rule, beside a row that is nothing but `#`.
fn is_apart_from(line: &str, row: &str) -> bool {
    let is_outline = row.matches('#').count() > 2
        && row.chars().all(|glyph| glyph == '#' || glyph.is_whitespace());
    is_outline
        && (is_rule(line)
            || line.chars().all(|glyph| glyph.is_alphanumeric() || glyph.is_whitespace()))
}

fn is_rule(line: &str) -> bool {
    ['=', '-']
        .iter()
        .any(|&dash| line.trim().len() > 2 && line.trim().chars().all(|glyph| glyph == dash))
}

fn is_map_setting(line: &str) -> bool {
    line.split_once('=').is_some_and(|(key, _)| {
        ["version", "name", "diagonals", "locked", "find"].contains(&key.trim())
    })
}

fn is_fence(line: &str) -> bool {
    line.trim_start()
        .strip_prefix("```")
        .is_some_and(|rest| rest.trim_start_matches('`').trim().chars().all(char::is_alphanumeric))
}

/// `[name]` or `[[name]]`, and perhaps a comment. One that is not closed counts too, to be reported.
fn is_header(line: &str) -> bool {
    let Some(inside) = line.trim_start().strip_prefix('[') else { return false };
    let inside = inside.trim_start_matches(['[', ' ']);
    let (name, rest) = inside.split_once(']').unwrap_or((inside, ""));
    let rest = rest.trim_start_matches(']').trim();
    name.chars().take_while(char::is_ascii_alphabetic).count() >= 2
        && !name.contains(',')
        && (rest.is_empty() || rest.starts_with('#'))
}

/// A paragraph that is not part of the drawing: prose, perhaps with rules under or around it.
fn is_remark(block: &[(usize, &str)]) -> bool {
    let is_ornament = |line: &str| {
        line.trim().trim_start_matches(['#', '/', ' ']).chars().all(|c| "#=-*_~ ".contains(c))
    };
    let is_comment = |line: &str| line.starts_with("# ") && !line.trim_end().ends_with('#');
    let is_heading =
        |line: &str| block.len() == 1 && is_prose(line.trim_matches(['#', '=', '-', '*', ' ']));
    block.iter().any(|line| is_prose(line.1) || is_heading(line.1))
        && block.iter().all(|line| {
            is_prose(line.1) || is_heading(line.1) || is_ornament(line.1) || is_comment(line.1)
        })
        || matches!(block, [(_, line)] if is_comment(line) && is_ornament(line))
}

/// Words, mostly, and not between two walls. A row of letter tiles has too few different letters
/// for its length, or starts and ends with the same capital.
fn is_prose(line: &str) -> bool {
    let line = line.trim();
    let body = line.trim_start_matches(['#', '/', ';']);
    let is_wall =
        |glyph: char| Legend::usual(glyph).is_some_and(|tile| !tile.is_walkable()) || glyph == '+';
    let (Some(first), Some(last)) = (line.chars().next(), line.chars().last()) else {
        return false;
    };
    let is_walled = is_wall(first) && is_wall(last) || first == last && !first.is_lowercase();
    if is_walled || line.len() > 1000 || body.contains("..") && !body.contains(' ') {
        return false;
    }
    let is_word = |word: &str| {
        let (length, different) =
            (word.chars().count(), word.chars().collect::<HashSet<_>>().len());
        different >= 2
            && 2 * different >= length
            && (length >= 3 || word.chars().any(char::is_lowercase) || !word.is_ascii())
    };
    let in_words: usize = body
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| is_word(word))
        .map(|word| word.chars().count())
        .sum();
    let is_comment = body.len() < line.len() && body.starts_with(' ');
    in_words > 0
        && (is_comment
            || !body.contains(['#', '|'])
                && 5 * in_words >= 2 * body.chars().filter(|c| !c.is_whitespace()).count())
}
