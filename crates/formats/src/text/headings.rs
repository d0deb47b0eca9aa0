//! The lines that touch a grid and are about it: its size, a rule, or words beside a solid row.

use super::lines::{Line, glyphs, is_code, solid_glyph};
use super::prose::is_prose;

pub(super) fn without_headings<'l, 'a>(mut lines: &'l [Line<'a>]) -> &'l [Line<'a>] {
    const DEEPEST: usize = 8;
    for _ in 0..DEEPEST {
        lines = match lines {
            [first, rest @ ..] if is_heading(first.whole, rest.iter(), rest.len()) => rest,
            [rest @ .., last] if is_heading(last.whole, rest.iter().rev(), rest.len()) => rest,
            _ => break,
        };
    }
    lines
}

/// Whether a line is about some rows, which are given from the nearest on.
fn is_heading<'l, 'a: 'l>(
    line: &str,
    rows: impl Iterator<Item = &'l Line<'a>>,
    height: usize,
) -> bool {
    let is_rule =
        |line: &str| matches!(solid_glyph(line), Some('-' | '=')) && !line.trim().contains(' ');
    let Some(row) = rows.map(|row| row.drawn).find(|row| !is_rule(row)) else {
        return false;
    };
    let (text, width) = (line.trim(), glyphs(row).count());
    let numbers = text.split([' ', ',', 'x']).filter(|part| !part.is_empty()).take(4);
    if let Ok(numbers) = numbers.map(str::parse).collect::<Result<Vec<usize>, _>>()
        && !numbers.is_empty()
        && glyphs(line).count() < width
        && width > 3
        && (numbers
            .iter()
            .all(|&number| number > 2 && [width, height, row.trim().len()].contains(&number))
            || numbers.len() < 3
                && row.split_whitespace().count() == width
                && row.contains(['0', '1']))
    {
        return true;
    }
    if is_rule(text) && text.len() != row.trim().len() && !row.contains(['-', '|', '+', '=']) {
        return true;
    }
    let Some(wall) = solid_glyph(row).filter(|&glyph| glyph != '.') else { return false };
    let is_like_row = text.starts_with(wall) && text.chars().count() == row.trim().chars().count();
    let is_name = text.chars().all(|glyph| glyph.is_alphanumeric() || glyph == ' ')
        && !text.contains("  ")
        && (text.contains(char::is_numeric) || is_prose(text));
    let is_words = is_prose(text.trim_matches(['#', '=', '-', '*', ' ']));
    !is_like_row && (is_words || is_code(text)) && !text.contains("  ")
        || wall == '#' && (is_name || is_rule(text))
}
