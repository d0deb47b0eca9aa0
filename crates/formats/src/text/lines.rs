//! What each line of a file without a `version` looks like, and which lines belong together.
//!
//! Two lines are in one block if they have the same width or the same number of fields. Otherwise
//! they are in one block if neither is words, and either both or neither look like program code.

use std::collections::HashSet;

use bungalow_core::level::Legend;

use super::frame::is_fence;
use super::prose::is_prose;

/// How much of a long line is examined for code or a remark, so that a huge row stays quick to read.
const EXAMINED: usize = 200;

const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// The opening and closing marks of multi-line strings and lists in programs. They are tried in
/// order, so an opener must come before any shorter one that it contains.
const LITERALS: [(&str, &str); 9] = [
    ("\"\"\"", "\"\"\""),
    ("'''", "'''"),
    ("`", "`"),
    ("r#\"", "\"#"),
    ("r\"", "\""),
    ("= \"", "\""),
    ("[[", "]]"),
    ("= [", "]"),
    ("= {", "}"),
];

/// Whether a glyph has a standard meaning that is good evidence of a grid.
pub(super) fn is_tile(glyph: char) -> bool {
    // Stairs and arrows are as often punctuation.
    Legend::usual(glyph).is_some() && !matches!(glyph, ' ' | '<' | '>' | '←'..='↓')
}

/// The glyphs of a line that could be cells.
pub(super) fn glyphs(line: &str) -> impl Iterator<Item = char> + Clone {
    line.chars().filter(|glyph| !glyph.is_whitespace() && !matches!(glyph, ',' | ';' | '"' | '\''))
}

/// Whether at least two thirds of `glyphs` are in `others`.
pub(super) fn are_mostly_among(glyphs: impl Iterator<Item = char>, others: &HashSet<char>) -> bool {
    let tally = |(all, among), glyph| (all + 1, among + usize::from(others.contains(&glyph)));
    let (all, among) = glyphs.fold((0, 0), tally);
    3 * among >= 2 * all
}

/// Whether a line has the punctuation of a program, and less than a quarter of it is tiles.
pub(super) fn is_code(line: &str) -> bool {
    let head = || line.chars().filter(|glyph| !glyph.is_whitespace()).take(EXAMINED);
    head().any(|glyph| ",;:()[]{}\"'/\\".contains(glyph))
        && 4 * head().filter(|&glyph| is_tile(glyph)).count() < head().count()
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// The line without any code that opens or closes a literal.
    pub(super) whole: &'a str,
    /// The line without a remark in the right margin.
    pub(super) drawn: &'a str,
    /// Whether the line is in a program's multi-line literal.
    pub(super) is_in_code: bool,
    /// Whether the line looks like prose, and not like a row.
    pub(super) is_words: bool,
}

impl<'a> Line<'a> {
    /// Classifies each line of a text. A line for which `is_taken` is true is treated as empty.
    pub(super) fn all_of(text: &'a str, mut is_taken: impl FnMut(&str) -> bool) -> Vec<Self> {
        let (mut lines, mut closer) = (Vec::new(), None::<&str>);
        for mut whole in text.split('\n') {
            let was_in_code = closer.is_some();
            if is_taken(whole) || is_fence(whole) {
                (whole, closer) = (&whole[..0], None);
            } else if let Some((last_row, _)) = closer.and_then(|closer| whole.split_once(closer)) {
                (whole, closer) = (last_row, None);
            } else if let Some((first_row, its_closer)) = opening(whole) {
                (whole, closer) = (first_row, Some(its_closer));
            }
            let drawn = without_remark(whole);
            // A row may end in a label; a comment has a space after its mark.
            let mut start = drawn.trim_start().chars();
            let starts_as_row = start.next().is_some_and(is_tile)
                && start.any(is_tile)
                && !drawn.trim().contains(' ');
            let is_words = is_prose(drawn) && !starts_as_row;
            let is_in_code = was_in_code || closer.is_some();
            lines.push(Self { whole, drawn, is_in_code, is_words });
        }
        for index in 2..lines.len() {
            let [above, line, below] = [2, 1, 0].map(|back| lines[index - back]);
            lines[index - 1].is_words &= !line.is_between(above, below);
        }
        lines
    }

    /// Whether this line starts with the same tile as the rows above and below it, and so is a row
    /// even if it looks like words. Under a solid row, it must also have a gap of two spaces.
    fn is_between(self, above: Self, below: Self) -> bool {
        let start = |line: Self| line.drawn.trim_start().chars().next().filter(|&it| is_tile(it));
        let is_row = |line: Self| !line.is_words && start(line) == start(self);
        start(self).is_some()
            && is_row(above)
            && is_row(below)
            && (solid_glyph(above.drawn).is_none() || self.drawn.contains("  "))
    }

    pub(super) fn is_blank(self) -> bool {
        self.drawn.trim().is_empty()
    }

    fn has_gap(self) -> bool {
        self.drawn.trim().contains(' ')
    }

    /// The line's separator, and how many times it occurs.
    fn fields(self) -> Option<(char, usize)> {
        let count = |separator: char| {
            // A spreadsheet's title row is one field of words, followed by empty fields.
            let is_title =
                self.is_words && !self.drawn.trim_end_matches(separator).contains(separator);
            let count = self.drawn.matches(separator).count();
            (count > 0 && !is_title).then_some((separator, count))
        };
        SEPARATORS.into_iter().find_map(count)
    }

    /// Whether two lines have the same separator and the same number of fields.
    pub(super) fn has_fields_of(self, other: Self) -> bool {
        self.fields().is_some() && self.fields() == other.fields()
    }

    /// Whether this line and the next are in one block.
    pub(super) fn belongs_with(self, next: Self) -> bool {
        let a = self.drawn;
        let b = next.drawn;
        let width = |line: &str| line.chars().count();
        let has_same_fields = self.has_fields_of(next);
        if self.is_blank() || next.is_blank() {
            let is_beside_words = (self.is_words || next.is_words) && !has_same_fields;
            return !a.is_empty() && !is_beside_words && (width(a) == width(b) || has_same_fields);
        }
        let is_phrase = |line: Self, other: Self| {
            line.is_words && line.has_gap() && (other.is_words || !other.has_gap())
        };
        let is_indented = a.starts_with('\t') && self.fields() == Some(('\t', 1));
        if has_same_fields && !is_indented && !is_sentence(self) && !is_sentence(next) {
            return true;
        }
        match (self.is_words, next.is_words) {
            _ if is_phrase(self, next) || is_phrase(next, self) => false,
            _ if width(a.trim_end()) == width(b.trim_end()) => true,
            (true, true) => are_mostly_among(glyphs(a), &glyphs(b).collect()) && !is_code(a),
            (false, false) => is_code(a) == is_code(b),
            _ => false,
        }
    }
}

/// Whether a line is words, with a space inside one of its fields.
fn is_sentence(line: Line<'_>) -> bool {
    line.is_words && line.drawn.split(SEPARATORS).any(|field| field.trim().contains(' '))
}

/// If a line of code opens a literal that it does not close: the rest of the line, and the closer.
fn opening(line: &str) -> Option<(&str, &'static str)> {
    /// A literal's opener is looked for only in this many bytes, since it follows a short declaration.
    const MAX_DECLARATION: usize = 120;
    let head = &line[..line.floor_char_boundary(MAX_DECLARATION)];
    let found = |&(opener, closer)| Some((head.find::<&str>(opener)?, opener, closer));
    let (at, opener, closer) = LITERALS.iter().find_map(found)?;
    let (code, rest) = line.split_at(at + opener.len());
    let is_assigned = code.trim_start().starts_with(char::is_lowercase) || code.contains(" =");
    (is_assigned && code.contains(['=', '(']) && !rest.contains(closer))
        .then(|| (rest.strip_suffix('\\').unwrap_or(rest), closer))
}

/// The glyph of a row that is only one glyph, three times or more, with no gap in it.
fn solid_glyph(row: &str) -> Option<char> {
    let (row, first) = (row.trim(), row.trim().chars().next()?);
    let is_spaced = row.chars().nth(1) == Some(' ');
    let mut cells = row.chars().step_by(1 + usize::from(is_spaced));
    (cells.clone().count() > 2 && cells.all(|glyph| glyph == first)).then_some(first)
}

/// A row without the words that stand to the right of it.
fn without_remark(line: &str) -> &str {
    let (line_end, Some(first)) = (line.trim_end(), line.trim_start().chars().next()) else {
        return line;
    };
    let ends_as_row = line_end
        .ends_with(|last| last == first && !first.is_lowercase() || is_tile(last) && last != '.');
    let near_end = line_end.ceil_char_boundary(line_end.len().saturating_sub(EXAMINED));
    if ends_as_row || !line_end[near_end..].contains(char::is_alphabetic) {
        return line;
    }
    let is_cut = |&at: &usize| {
        let (row, remark) = (line[..at].trim_start(), line_end[at..].trim_start());
        let words = remark.trim_start_matches(|glyph: char| !glyph.is_alphanumeric());
        let is_marked = words.len() < remark.len();
        let ends_row = match row.chars().rev().take(3).collect::<Vec<_>>()[..] {
            [' ', ..] | [] | [_] | [_, _] => false,
            [',' | ';', ..] => is_marked,
            [last, before, ..] => {
                is_tile(last)
                    || last == first
                    || last.is_ascii_digit() && is_marked
                    || is_tile(before)
            }
        };
        ends_row
            && !words.contains(['#', '|', '%'])
            && !words.contains("..")
            && is_prose(words.trim_end_matches(['.', ')']))
            && !is_prose(row)
    };
    let mut gaps = line_end[near_end..].match_indices(' ').map(|(at, _)| near_end + at);
    gaps.find(is_cut).map_or(line, |at| &line[..at])
}

/// Strips headings from both ends of a block: a line that gives the grid's size, a ruled line, or
/// words beside a solid row.
pub(super) fn without_headings<'l, 'a>(mut lines: &'l [Line<'a>]) -> &'l [Line<'a>] {
    /// The most lines that are stripped from one block.
    const MAX_HEADINGS: usize = 8;
    for _ in 0..MAX_HEADINGS {
        lines = match lines {
            [first, rest @ ..] if is_heading(first.whole, rest.iter(), rest.len()) => rest,
            [rest @ .., last] if is_heading(last.whole, rest.iter().rev(), rest.len()) => rest,
            _ => break,
        };
    }
    lines
}

/// Whether `line` is a heading of the `height` rows next to it. `rows` starts with the nearest.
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
    let Some(wall) = solid_glyph(row).filter(|&glyph| glyph != '.' && !SEPARATORS.contains(&glyph))
    else {
        return false;
    };
    let is_like_row = text.starts_with(wall) && text.chars().count() == row.trim().chars().count();
    let is_name = text.chars().all(|glyph| glyph.is_alphanumeric() || glyph == ' ')
        && !text.contains("  ")
        && (text.contains(char::is_numeric) || is_prose(text));
    let is_words = is_prose(text.trim_matches(['#', '=', '-', '*', ' ']));
    !is_like_row && (is_words || is_code(text)) && !text.contains("  ")
        || wall == '#' && (is_name || is_rule(text))
}
