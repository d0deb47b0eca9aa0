//! Finds the grid in a file that has no `version`.
//!
//! 1. A block is a run of [`lines`](super::lines) that belong together, or a list of
//!    [`literals`](super::literals).
//! 2. The block whose glyphs repeat most, both across and down, is a grid. So is any other block
//!    that is drawn in the same glyphs. Everything else is text, and is dropped with a note.
//! 3. The grid's headings are dropped too. If its first or last row looks like words, the reader
//!    reports that it can't tell a row from a title.

use std::collections::HashSet;
use std::ops::Range;

use bungalow_core::level::quoted;

use super::cells::{Block, Form};
use super::frame::{is_comment, is_fence, no_grid, note_on_dropped, refuse_setting};
use super::lines::{Line, are_mostly_among, glyphs, is_code, is_tile, without_headings};
use super::literals;
use super::matrix::Matrix;
use super::prose::{is_prose, is_remark};
use crate::error::span_of;
use crate::{Problem, ReadOptions, Result};

const MAX_LINES: usize = 1_000_000;

/// Which settings the file has beside its grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Context {
    NoSettings,
    /// The settings are only a legend.
    Legend,
    /// The settings may name places on the grid, so everything that is drawn is one level.
    Settings,
}

/// Finds the grid in the byte range `part` of a text. Also returns whether it is one of several
/// grids.
pub(super) fn find<'a>(
    text: &'a str,
    part: Range<usize>,
    context: Context,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<(Block<'a>, bool)> {
    let body = &text[part.clone()];
    if body.bytes().filter(|&byte| byte == b'\n').nth(MAX_LINES).is_some() {
        let message = "the file has more lines than the limit of 1,000,000, and a grid has 4096";
        return Err(Problem::new(message, "split the level"));
    }
    let mut grids = grids_among(blocks(text, body, notes));
    if let ([first, .., last], Context::Settings) = (&grids[..], context)
        && first.form == Form::Lines
    {
        let lines = Line::all_of(&text[first.span.start..last.span.end], |_| false);
        grids = vec![Block::of_lines(text, &lines)];
    }
    let is_lone = |grid: &Block<'_>| grid.rows.len() == 1 && grid.form == Form::Lines;
    if let Some(lone) = grids.iter().find(|grid| is_lone(grid))
        && !grids.iter().all(is_lone)
    {
        let message = "this line could be a row of the grid, and is parted from it";
        let help = "remove the line, or what stands between it and the grid";
        return Err(Problem::new(message, help).at(text, span_of(text, lone.rows[0])));
    }
    let last = grids.len().checked_sub(1).ok_or_else(|| no_grid(text))?;
    let wanted = options.level.as_deref().filter(|_| last > 0).unwrap_or("0");
    let Some(index) = wanted.parse().ok().filter(|&index| index <= last) else {
        let help = format!("pass --level with a number from 0 to {last}");
        return Err(Problem::new(format!("the file has no grid {}", quoted(wanted)), help));
    };

    let starts = [part.start].into_iter().chain(grids.iter().map(|grid| grid.span.end));
    let ends = grids.iter().map(|grid| grid.span.start).chain([part.end]);
    let around = starts.zip(ends).flat_map(|(start, end)| text[start..end.max(start)].split('\n'));
    let is_worth_a_note = |line: &&str| {
        let is_about_settings = context != Context::NoSettings
            && is_comment(line)
            && span_of(text, line).start > grids[0].span.start;
        let is_bare = line.chars().all(|c| c.is_whitespace() || "[]{}(),;".contains(c));
        !(is_bare || is_about_settings || is_fence(line))
    };
    let dropped: Vec<_> = around.filter(is_worth_a_note).collect();
    if let Some(Err(problem)) = dropped.first().map(|line| refuse_setting(text, line))
        && dropped.iter().all(|line| refuse_setting(text, line).is_err())
        && grids[0].form == Form::Lines
    {
        return Err(problem);
    }
    notes.extend(note_on_dropped(dropped.into_iter()));
    let count = grids.len();
    if count > 1 && options.level.is_none() {
        notes.push(format!(
            "opened the first of {count} grids; --level picks one, from 0 to {last}"
        ));
    }
    let block = grids.swap_remove(index);
    block.refuse_ambiguous_ends(text, options)?;
    Ok((block, count > 1))
}

/// Whether any block of a text looks like a grid, and not like code.
pub(super) fn has_drawing(text: &str) -> bool {
    blocks(text, text, &mut Vec::new())
        .iter()
        .any(|block| !is_code(block.rows[0]) || block.form != Form::Lines)
}

/// Every block in `body`, which is a slice of `text`, in order.
fn blocks<'a>(text: &'a str, body: &'a str, notes: &mut Vec<String>) -> Vec<Block<'a>> {
    let lists = literals::lists(body);
    let start = span_of(text, body).start;
    let mut spans = lists.iter().map(|list| &list.span).peekable();
    let is_json = body.trim_start().starts_with(['{', '['])
        && body.contains("\":")
        && body.trim_end().ends_with(['}', ']']);
    let mut lines = Line::all_of(body, |line| {
        let line = span_of(body, line);
        while spans.next_if(|span| span.end <= line.start).is_some() {}
        is_json || spans.peek().is_some_and(|span| span.start <= line.end)
    });
    let filled = || lines.iter().enumerate().filter(|(_, line)| !line.whole.is_empty());
    let first = filled().next().map_or(0, |line| line.0);
    let count = filled().count();
    // Converting line ends wrongly can leave a blank line after every row.
    let is_double_spaced = filled().all(|(index, _)| (index - first) % 2 == 0)
        && filled().filter(|(_, line)| !line.is_words).count() > 2;
    if is_double_spaced {
        lines.retain(|line| !line.whole.is_empty());
        notes.push("dropped the blank line after each row".to_owned());
    }
    if drop_blanks_in_matrices(&mut lines) {
        notes.push("dropped a blank line among the rows".to_owned());
    }
    let runs = lines.chunk_by(|line, next| line.belongs_with(*next)).map(without_headings);
    let could_be_rows = |run: &&[Line<'_>]| match run {
        [line] if count > 1 => !line.is_blank() && !line.is_words,
        _ => run.iter().any(|line| !line.is_blank()),
    };
    let mut blocks: Vec<_> =
        runs.filter(could_be_rows).map(|run| Block::of_lines(text, run)).collect();
    if is_double_spaced {
        for block in &mut blocks {
            block.form = Form::LinesOf("a file with a blank line after each row");
        }
    }
    let in_text =
        |list: Block<'a>| Block { span: start + list.span.start..start + list.span.end, ..list };
    blocks.extend(lists.into_iter().map(in_text));
    Block::sort(&mut blocks);
    blocks
}

/// Removes each blank line that falls inside one matrix and does not separate two: it cuts off a
/// single row, or leaves an outline open. Returns whether any was removed.
fn drop_blanks_in_matrices(lines: &mut Vec<Line<'_>>) -> bool {
    let is_solid =
        |row: &Line<'_>| glyphs(row.drawn).all(|it| Some(it) == glyphs(row.drawn).next());
    let mut runs = lines.chunk_by(|line, next| line.belongs_with(*next)).peekable();
    let (mut kept, mut above) = (Vec::new(), &lines[..0]);
    while let Some(run) = runs.next() {
        if let ([line], [top, ..], [.., last], Some(below)) = (run, above, above, runs.peek())
            && line.is_blank()
            && last.has_fields_of(below[0])
            && Matrix::of(&[last.drawn, below[0].drawn]).is_some()
            && (above.len() == 1 || below.len() == 1 || is_solid(top) && !is_solid(last))
        {
            continue;
        }
        kept.extend_from_slice(run);
        above = run;
    }
    let has_dropped = kept.len() < lines.len();
    *lines = kept;
    has_dropped
}

/// Keeps the block whose glyphs repeat most, and the blocks that are drawn like it.
fn grids_among(mut blocks: Vec<Block<'_>>) -> Vec<Block<'_>> {
    let Some(best) = blocks.iter().rev().max_by_key(|block| block.repetition()) else {
        return blocks;
    };
    let span = best.span.clone();
    let form = best.form;
    let width = best.width();
    let alphabet: HashSet<_> = best.sample().flat_map(glyphs).collect();
    let is_alike = |block: &Block<'_>| {
        let cells = || block.sample().flat_map(glyphs);
        let has_tiles = cells().any(is_tile) && cells().any(|it| Some(it) != cells().next());
        block.form == form
            && are_mostly_among(cells(), &alphabet)
            && block.sample().any(|row| glyphs(row).count() > 2)
            && (block.rows.len() > 2 || has_tiles || block.width() == width)
            && !is_remark(&block.rows)
    };
    blocks.retain(|block| block.span == span || is_alike(block));
    blocks
}

impl<'a> Block<'a> {
    fn of_lines(text: &str, lines: &[Line<'a>]) -> Self {
        // Words to the right of a row are part of the grid, and no remark, if rows both above and
        // below reach past where they start.
        let reach = |most: &mut usize, line: &Line<'_>| {
            Some(std::mem::replace(most, line.drawn.trim_end().chars().count().max(*most)))
        };
        let mut below: Vec<_> = lines.iter().rev().scan(0, reach).collect();
        let row = |(line, above): (&Line<'a>, usize)| {
            let gap = line.whole[line.drawn.len()..].chars().take_while(|&glyph| glyph == ' ');
            let start = line.drawn.chars().count() + gap.count();
            if start < above.min(below.pop().unwrap_or(0)) { line.whole } else { line.drawn }
        };
        let [first, last] =
            [lines[0], lines[lines.len() - 1]].map(|line| span_of(text, line.whole));
        let is_in_code = lines.iter().any(|line| line.is_in_code);
        Self {
            rows: lines.iter().zip(lines.iter().scan(0, reach)).map(row).collect(),
            form: if is_in_code { Form::LinesOf("a grid in a program") } else { Form::Lines },
            span: first.start..last.end,
        }
    }

    fn width(&self) -> usize {
        self.sample().map(|row| row.trim_end().chars().count()).max().unwrap_or(0)
    }

    /// The block's top left corner, which is enough to judge it by.
    fn sample(&self) -> impl Iterator<Item = &'a str> + Clone {
        const ROWS: usize = 100;
        const BYTES: usize = 400;
        self.rows.iter().take(ROWS).map(|row| &row[..row.floor_char_boundary(BYTES)])
    }

    /// A score for how much the block looks like a grid, from how often a glyph equals its left or
    /// upper neighbour. The lesser of the two counts ranks first, since a ruled line or a column of
    /// braces repeats in only one direction. Their sum and the block's length break ties.
    fn repetition(&self) -> (usize, usize, usize) {
        let across = self.sample().flat_map(|row| glyphs(row).zip(glyphs(row).skip(1)));
        let pairs = self.sample().zip(self.sample().skip(1));
        let down = pairs.flat_map(|(above, row)| glyphs(above).zip(glyphs(row)));
        let is_same = |(a, b): &(char, char)| a == b;
        let (across, down) = (across.filter(is_same).count(), down.filter(is_same).count());
        (across.min(down), across + down, self.span.len())
    }

    /// Fails if the first or last row is words, since that could be either a row of the grid or its
    /// title.
    fn refuse_ambiguous_ends(&self, text: &str, options: &ReadOptions) -> Result<()> {
        let drawn = || self.sample().filter(|row| !is_prose(row));
        if self.form != Form::Lines || 2 * drawn().count() <= self.sample().count() {
            return Ok(());
        }
        let alphabet = drawn().flat_map(glyphs).collect();
        let has_meaning =
            |glyph: char| is_tile(glyph) || options.legend.contains_key(&glyph.to_string());
        let is_doubtful = |row: &&&str| {
            is_prose(row)
                && !row.contains([',', ';', '\t'])
                && !row.contains(has_meaning)
                && !are_mostly_among(glyphs(row), &alphabet)
        };
        let ends = [self.rows.first(), self.rows.last()];
        let Some(row) = ends.into_iter().flatten().find(is_doubtful) else { return Ok(()) };
        let message = format!("{} could be a row of the grid, or a title", quoted(row.trim()));
        let help = "part a title from the grid by a blank line; for a row, give its glyphs a meaning with --legend";
        Err(Problem::new(message, help).at(text, span_of(text, row)))
    }
}
