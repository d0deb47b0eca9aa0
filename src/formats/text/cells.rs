//! Turns the grid's lines into a glyph for each cell.
//!
//! Trailing spaces are always dropped. Without a `version`, in this order:
//!
//! - Rows in brackets or quotes, as in JSON or a program, are taken out of them.
//! - Cells parted by commas, semicolons, tabs or bars, or numbers parted by spaces, are a matrix.
//! - An indent that all rows share is dropped.
//! - If every other column is blank throughout, those columns are dropped.

use std::ops::Range;

use super::frame::Frame;
use crate::formats::Problem;
use crate::grid::{Cell, Size};
use crate::level::{Plan, quoted};

/// How cells lie in their lines.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// The characters before the first cell, and from one cell to the next.
    pub(super) indent: usize,
    pub(super) pitch: usize,
    pub(super) is_matrix: bool,
}

impl Layout {
    pub(super) const PLAIN: Self = Self { indent: 0, pitch: 1, is_matrix: false };

    /// The bytes of a cell's glyph. In a matrix it may be only the right line, or none.
    pub(super) fn span(self, text: &str, frame: &Frame, cell: Cell) -> Option<Range<usize>> {
        let mut rows = text[frame.grid.clone()].split('\n');
        let start = frame.grid.start
            + rows.by_ref().take(cell.y as usize).map(|row| row.len() + 1).sum::<usize>();
        let (at, glyph) =
            rows.next()?.char_indices().nth(self.indent + self.pitch * cell.x as usize)?;
        Some(start + at..start + at + glyph.len_utf8())
    }
}

pub(super) fn read(
    text: &str,
    frame: &Frame,
    is_lenient: bool,
    notes: &mut Vec<String>,
) -> Result<(Plan, Layout), Problem> {
    let block = &text[frame.grid.clone()];
    let enclosed = is_lenient.then(|| enclosed_rows(block)).flatten();
    let is_enclosed = enclosed.is_some();
    let rows = enclosed
        .unwrap_or_else(|| block.split('\n').take(2 * Size::MAX + 1).map(str::trim_end).collect());
    if !is_lenient {
        return Ok((plan(&rows, str::chars)?, Layout::PLAIN));
    }
    let mut rows = rows;
    // A file whose line ends were doubled on its travels.
    let is_double_spaced =
        rows.len() > 4 && rows.iter().skip(1).step_by(2).all(|row| row.is_empty());
    if is_double_spaced {
        rows.retain(|row| !row.is_empty());
        notes.push("dropped the blank line after each row".to_owned());
    }
    let indent = rows
        .iter()
        .filter_map(|row| row.chars().position(|c| !c.is_whitespace()))
        .min()
        .unwrap_or(0);
    if let Some(separator) = separator(&rows) {
        let odd = rows
            .iter()
            .flat_map(|row| fields(row, separator))
            .find(|field| glyph_of(field).is_none());
        if let Some(field) = odd {
            let at = field.as_ptr() as usize - text.as_ptr() as usize;
            let help =
                "a matrix has one digit or glyph for each cell, such as 1 for wall and 0 for floor";
            return Err(Problem::new(format!("{} is not one glyph", quoted(field)), help)
                .at(text, at..at + field.len()));
        }
        notes.push(format!(
            "read a matrix with {} between its cells",
            super::glyph_name(separator).replace("`\u{fffd}`", "tab")
        ));
        return Ok((
            plan(&rows, |row| fields(row, separator).filter_map(glyph_of))?,
            Layout { indent, pitch: 2, is_matrix: true },
        ));
    }
    let cells = |row: &'_ str| {
        row.chars()
            .skip(indent)
            .map(|c| if c == '\u{a0}' { ' ' } else { c })
            .take(2 * Size::MAX + 2)
            .collect::<Vec<_>>()
    };
    let is_spaced =
        rows.iter().any(|row| cells(row).len() > 3 || rows.len() > 1 && cells(row).len() > 2)
            && rows.iter().all(|row| cells(row).iter().skip(1).step_by(2).all(|&c| c == ' '));
    notes.extend((indent > 0 && !is_enclosed).then(|| format!("dropped an indent of {indent}")));
    notes.extend(is_spaced.then(|| "dropped the spaces between cells".to_owned()));
    let layout = Layout {
        indent,
        pitch: 1 + usize::from(is_spaced),
        is_matrix: is_enclosed || is_double_spaced,
    };
    Ok((
        plan(&rows, |row| {
            row.chars()
                .skip(indent)
                .step_by(layout.pitch)
                .map(|c| if c == '\u{a0}' { ' ' } else { c })
        })?,
        layout,
    ))
}

/// The plan of some rows, refused before any memory is taken if it is too large.
fn plan<'a, I: Iterator<Item = char>>(
    rows: &[&'a str],
    glyphs: impl Fn(&'a str) -> I,
) -> Result<Plan, Problem> {
    let width = rows.iter().map(|row| glyphs(row).count()).max().unwrap_or(0);
    let mut plan = Plan::blank(
        Size::new(width, rows.len()).map_err(|error| Problem::new(error, "split the level"))?,
    );
    for (y, row) in (0..).zip(rows) {
        plan.row_mut(y).iter_mut().zip(glyphs(row)).for_each(|(cell, glyph)| *cell = glyph);
    }
    Ok(plan)
}

/// What is inside each innermost pair of brackets, or else each pair of quotes, if the block is a
/// list of such rows.
fn enclosed_rows(block: &str) -> Option<Vec<&str>> {
    let is_code = |line: &str| {
        line.trim().is_empty()
            || line.trim_start().starts_with(['[', '{', '(', ']', '}', ')', '"', '\''])
    };
    let (head, rest) = block
        .split_once('=')
        .filter(|(head, rest)| {
            head.trim().starts_with(char::is_alphabetic) && !head.contains('\n') && is_code(rest)
        })
        .unwrap_or(("", block));
    if head.is_empty() && !rest.lines().all(is_code) && !rest.trim_start().starts_with("[\n") {
        return None;
    }
    let pieces = rest.split_inclusive([']', '}', ')']).filter_map(|piece| {
        let inside = piece.strip_suffix([']', '}', ')'])?;
        Some(inside[inside.rfind(['[', '{', '('])? + 1..].trim())
    });
    let bracketed: Vec<_> = pieces.take(Size::MAX + 1).collect();
    let quote = rest.chars().find(|c| matches!(c, '"' | '\''));
    match quote {
        Some(quote) if bracketed.len() <= 1 => {
            Some(rest.split(quote).skip(1).step_by(2).take(Size::MAX + 1).collect())
        }
        _ => (!bracketed.is_empty()
            && bracketed.iter().all(|row| {
                row.contains([',', ' '])
                    || row.len() == 1 && row.starts_with(|c: char| c.is_ascii_digit())
            }))
        .then_some(bracketed),
    }
}

/// The separator of a matrix: one that every row has, between fields that are all short, and that
/// is too frequent to be a tile.
fn separator(rows: &[&str]) -> Option<char> {
    let is_number = |field: &str| field.parse::<f64>().is_ok() && !field.starts_with('.');
    let fits = |&separator: &char| {
        let is_field = |field: &str| {
            is_number(field) || !matches!(separator, ' ' | '|') && glyph_of(field).is_some()
        };
        let has_two = |row: &&str| fields(row, separator).nth(1).is_some();
        rows.iter().any(has_two)
            && rows.iter().all(|row| fields(row, separator).take(Size::MAX + 1).all(is_field))
            && (separator == ' '
                || rows
                    .iter()
                    .flat_map(|row| fields(row, separator))
                    .any(|field| !field.is_empty()))
    };
    [',', ';', '\t', '|', ' '].into_iter().find(fits)
}

fn fields(row: &str, separator: char) -> impl Iterator<Item = &str> {
    let row = row.trim_matches([' ', '\n', '|']);
    let row = row.strip_suffix(separator).unwrap_or(row);
    row.split(separator).map(str::trim).filter(move |field| separator != ' ' || !field.is_empty())
}

/// The glyph of a field: a character, perhaps in quotes; `1.0` for `1`; a space for nothing.
fn glyph_of(field: &str) -> Option<char> {
    let unquoted = ['"', '\'']
        .into_iter()
        .find_map(|quote| field.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(field);
    let mut glyphs = unquoted.chars();
    match (glyphs.next(), glyphs.next()) {
        (glyph, None) => Some(glyph.unwrap_or(' ')),
        _ => unquoted
            .parse::<f64>()
            .ok()
            .filter(|number| number.fract() == 0.0 && *number >= 0.0)
            .and_then(|number| char::from_digit(number as u32, 10)),
    }
}
