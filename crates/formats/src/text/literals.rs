//! Finds rows that are written as a program or JSON writes them: each in brackets, or in quotes.

use std::ops::Range;

use bungalow_core::grid::Size;

use super::cells::{Block, Form};
use super::prose::is_prose;

/// The most literals that are looked at.
const MAX_LITERALS: usize = 1_000_000;

/// Every list of rows, in the order of the text.
pub(super) fn lists(text: &str) -> Vec<Block<'_>> {
    let mut lists = gather(text, &mut bracketed(text), Form::Bracketed);
    let mut spans = lists.iter().map(|list| list.span.clone()).collect::<Vec<_>>();
    spans.push(text.len()..text.len());
    let starts = [0].into_iter().chain(spans.iter().map(|span| span.end));
    let mut between = starts.zip(&spans).flat_map(|(start, next)| quoted(text, start..next.start));
    lists.extend(gather(text, &mut between, Form::Quoted));
    Block::sort(&mut lists);
    lists
}

/// Each innermost pair of brackets that holds a list of cells.
fn bracketed(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut open = None;
    text.match_indices(['[', '{', '(', ']', '}', ')']).filter_map(move |(at, bracket)| {
        if "[{(".contains(bracket) {
            open = Some(at);
            return None;
        }
        let start = open.take()?;
        are_cells(&text[start + 1..at]).then_some(start..at + 1)
    })
}

/// Whether a list's items are cells (single glyphs, numbers or names), and not whole rows.
fn are_cells(list: &str) -> bool {
    let is_cell = |field: &str| {
        let name = field.trim_matches(['"', '\'']);
        let is_name = || name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
        name.chars().count() <= 1
            || name.len() == field.len() && is_name()
            || is_name() && is_prose(name)
    };
    let is_number = |field: &str| field.parse::<f64>().is_ok();
    if list.contains(',') {
        let odd = list.split(',').filter(|field| !is_cell(field.trim()));
        4 * odd.count() <= list.matches(',').count()
    } else {
        list.trim().contains(' ') && list.split_whitespace().all(is_number)
    }
}

/// Each pair of quotes on one line, in a part of the text.
fn quoted(text: &str, mut part: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        loop {
            let start = part.start + text[part.clone()].find(['"', '\''])?;
            let (bytes, mut end) = (&text.as_bytes()[..part.end], start + 1);
            while bytes.get(end).is_some_and(|&byte| byte != bytes[start] && byte != b'\n') {
                end += 1 + usize::from(bytes[end] == b'\\' && bytes.get(end + 1) != Some(&b'\n'));
            }
            part.start = (end + 1).min(part.end);
            if bytes.get(end) == Some(&bytes[start]) && end > start + 1 {
                return Some(start..end + 1);
            }
        }
    })
}

/// The text before byte `at` on its line, up to a limit.
fn line_before(text: &str, at: usize) -> &str {
    const NEAR: usize = 80;
    let before = &text[text.ceil_char_boundary(at.saturating_sub(NEAR))..at];
    before.rsplit('\n').next().unwrap_or_default()
}

/// Whether literal `next` continues the list that `last` is in. It does if only commas and comments
/// lie between them, or if it is on the next line in the same statement but for its digits.
fn follows(text: &str, last: &Range<usize>, next: &Range<usize>) -> bool {
    let gap = &text[last.end..next.start];
    let is_only_a_comma = |line: &str| {
        let rest = line.trim_start_matches([' ', '\t', ',', ';', '+', '\\']);
        rest.is_empty()
            || gap.contains('\n') && ["# ", "//", "--"].iter().any(|it| rest.starts_with(it))
    };
    let statement = |span: &Range<usize>| {
        line_before(text, span.start).replace(|c: char| c.is_ascii_digit(), "")
    };
    gap.split('\n').all(is_only_a_comma)
        || gap.matches('\n').count() == 1 && statement(last) == statement(next)
}

/// Groups consecutive literals into blocks, and keeps the blocks that look like a grid.
fn gather<'a>(
    text: &'a str,
    literals: &mut dyn Iterator<Item = Range<usize>>,
    form: Form,
) -> Vec<Block<'a>> {
    let is_quoted = form == Form::Quoted;
    let literals: Vec<_> = literals.take(MAX_LITERALS).collect();
    let list = |run: &[Range<usize>]| {
        let span = run[0].start..run[run.len() - 1].end;
        let mut rows: Vec<_> = run.iter().map(|span| &text[span.start + 1..span.end - 1]).collect();
        if is_quoted {
            let lines =
                rows.iter().flat_map(|row| row.strip_suffix("\\n").unwrap_or(row).split("\\n"));
            rows = lines.take(Size::MAX + 1).collect();
        }
        let lead = line_before(text, span.start).trim();
        let is_in_code = lead.chars().all(|c| "[{(-".contains(c))
            || !lead.starts_with(['#', '.', '|', '%']) && lead.contains(['=', '(', '[', '{', ':']);
        let first_line = text[span.clone()].split('\n').next().unwrap_or_default();
        let is_csv = is_quoted
            && lead.is_empty()
            && first_line.len() < span.len()
            && run.get(1).is_some_and(|next| next.start < span.start + first_line.len())
            && !text[..span.start].trim_end().ends_with(['[', '{', '(']);
        let is_ragged = rows.iter().any(|row| row.chars().count() != rows[0].chars().count());
        let are_words = is_quoted
            && is_ragged
            && 2 * rows.iter().filter(|row| is_prose(row)).count() >= rows.len();
        let is_all = || {
            literals.len() == 1
                && is_alone(text, &span)
                && (is_quoted || !rows[0].contains(['"', '\'', '\n']))
        };
        let is_grid = is_in_code && !is_csv && !are_words && (rows.len() > 1 || is_all());
        is_grid.then_some(Block { rows, form, span })
    };
    literals.chunk_by(|last, next| follows(text, last, next)).filter_map(list).collect()
}

/// Whether `span` is all of the text, apart from brackets and a leading `name =`.
fn is_alone(text: &str, span: &Range<usize>) -> bool {
    let before = text[..span.start].rsplit('=').next().unwrap_or_default();
    let mut around = before.chars().chain(text[span.end..].chars());
    around.all(|c| c.is_whitespace() || "[]{}(),;".contains(c))
}
