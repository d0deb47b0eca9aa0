//! Turns a grid's rows into a glyph for each cell.
//!
//! Without a `version`, rows may be a [`matrix`](super::matrix). Otherwise an indent that all of
//! them share is dropped, with any remarks in it; and so is every other column, if those are blank.
//! Rows whose cells lie between those of the next are hexagons.

use std::borrow::Cow;
use std::ops::Range;

use bungalow_core::grid::{Cell, Cells, Size};
use bungalow_core::level::Plan;

use super::matrix::{Matrix, StandIns};
use super::prose::is_prose;
use crate::error::span_of;
use crate::{Problem, Result};

/// How a block's rows are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// One row to a line, which can be edited and saved.
    Lines,
    /// Lines that can't be written back as they were, with a description of the file for errors.
    LinesOf(&'static str),
    /// Each row is a string literal.
    Quoted,
    /// Each row is a list in brackets.
    Bracketed,
}

/// Rows that belong together, and that may be a grid.
pub(super) struct Block<'a> {
    pub(super) rows: Vec<&'a str>,
    pub(super) form: Form,
    /// The block's bytes in the text, including its remarks, quotes or brackets.
    pub(super) span: Range<usize>,
}

impl Block<'_> {
    /// Puts blocks in the order of the text.
    pub(super) fn sort(blocks: &mut [Self]) {
        blocks.sort_unstable_by_key(|block| block.span.start);
    }
}

/// How cells lie in their lines.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    /// The characters, or a matrix's fields, before the first cell.
    pub(super) indent: usize,
    /// The characters from one cell to the next.
    pub(super) pitch: usize,
    pub(super) matrix: Option<Matrix>,
    /// The shape of the cells as drawn. For hexagons, it says which rows are shifted right by a
    /// character.
    pub(super) cells: Cells,
}

impl Layout {
    pub(super) const PLAIN: Self = Self { indent: 0, pitch: 1, matrix: None, cells: Cells::Square };

    /// How many characters row `y` is shifted to the right: 0 or 1.
    pub(super) fn shift(self, y: i32) -> usize {
        self.cells.is_shifted(Cell::new(0, y)).into()
    }
}

/// A grid's cells, and where they are in its text.
pub(super) struct TextGrid<'a> {
    pub(super) plan: Plan,
    pub(super) rows: Vec<&'a str>,
    pub(super) form: Form,
    pub(super) layout: Layout,
    pub(super) stand_ins: StandIns,
}

impl<'a> TextGrid<'a> {
    fn new(plan: Plan, rows: Vec<&'a str>, form: Form, layout: Layout) -> Self {
        Self { plan, rows, form, layout, stand_ins: StandIns::default() }
    }

    /// Reads the rows of a file that has a `version`. Each character is a cell, unless `cells` says
    /// hexagons and the rows are drawn shifted.
    pub(super) fn exact(rows: Vec<&'a str>, cells: Option<Cells>) -> Result<Self> {
        if cells.is_some_and(Cells::is_hex)
            && let Some(layout) = shifted_layout(&rows)
        {
            return Ok(Self::new(hexagons(&rows, layout, cells)?, rows, Form::Lines, layout));
        }
        Ok(Self::new(Plan::from_rows(&rows, |row| row.chars())?, rows, Form::Lines, Layout::PLAIN))
    }

    /// Reads a block of a file that has no `version`, detecting hexagons, matrices, indents and
    /// spacing.
    pub(super) fn of(
        block: Block<'a>,
        cells: Option<Cells>,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let Block { mut rows, form, .. } = block;
        if rows.len() > Size::MAX {
            let (rows, most) = (rows.len(), Size::MAX);
            let message = format!("a grid of {rows} rows is outside the limit of {most}x{most}");
            return Err(Problem::new(message, "split the level"));
        }
        if form == Form::Bracketed {
            rows = rows.into_iter().map(|row| row.trim().trim_end_matches(',')).collect();
        }
        if (cells.is_some_and(Cells::is_hex) || are_mostly_spaced(&rows))
            && let Some(layout) = shifted_layout(&rows)
        {
            let note = format!("took the shifted rows for hexagons, {}", layout.cells);
            notes.extend(cells.is_none().then_some(note));
            return Ok(Self::new(hexagons(&rows, layout, cells)?, rows, form, layout));
        }
        if let Some(matrix) = Matrix::of(&rows) {
            return Self::of_matrix(rows, form, matrix, notes);
        }
        let drawn: Vec<_> = rows
            .iter()
            .map(|&row| if form == Form::Quoted { unescaped(row) } else { row.into() })
            .collect();
        let mut indent = if form == Form::Quoted { 0 } else { indent(&rows) };
        let is_spaced = is_spaced(&drawn, indent);
        // A single blank column may be the open edge of a maze, so it is kept. If it turns out not
        // to be, `spaces` crops it.
        if indent == 1 && !is_spaced && rows.iter().all(|row| row.starts_with(' ')) {
            indent = 0;
        }
        notes.extend(is_spaced.then(|| "dropped the spaces between cells".to_owned()));
        let layout = Layout { indent, pitch: 1 + usize::from(is_spaced), ..Layout::PLAIN };
        let plan = Plan::from_rows(&drawn, |row| {
            let row = if row.len() > Size::MAX { row.trim_end() } else { row };
            let cells = row.chars().skip(indent).step_by(layout.pitch);
            let last = row.trim_end().chars().count().saturating_sub(indent).div_ceil(layout.pitch);
            cells
                .enumerate()
                .map(move |(x, glyph)| if glyph == '\u{a0}' || x >= last { ' ' } else { glyph })
        })?;
        Ok(Self::new(plan, rows, form, layout))
    }

    fn of_matrix(
        mut rows: Vec<&'a str>,
        form: Form,
        matrix: Matrix,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let between = match matrix.separator {
            ' ' => "a space".to_owned(),
            '\t' => "a tab".to_owned(),
            other => format!("`{other}`"),
        };
        notes.push(format!("read a matrix with {between} between its cells"));
        if matrix.has_heading {
            rows.remove(0);
            notes.push("dropped the headings of its columns".to_owned());
        }
        let width = rows.iter().map(|row| matrix.fields(row).count()).max().unwrap_or(0);
        let is_ended =
            rows.iter().all(|row| matrix.fields(row).nth(Size::MAX).is_none_or(str::is_empty));
        let width = if width == Size::MAX + 1 && is_ended { Size::MAX } else { width };
        let mut plan = Plan::blank(Size::new(width, rows.len())?);
        let mut stand_ins = StandIns::default();
        for (y, row) in (0..).zip(&rows) {
            for (cell, field) in plan.row_mut(y).iter_mut().zip(matrix.fields(row)) {
                *cell = stand_ins.glyph_for(field)?;
            }
        }
        let layout = Layout { matrix: Some(matrix), ..Layout::PLAIN };
        Ok(Self { plan, rows, form, layout, stand_ins })
    }

    /// Keeps only the cells of a rectangle.
    pub(super) fn crop(&mut self, corner: Cell, size: Size) {
        if size != self.plan.size() {
            self.plan =
                Plan::from_fn(size, |cell| self.plan.glyph(cell.offset(corner.x, corner.y)));
            self.rows = self.rows[corner.y as usize..][..size.height() as usize].to_vec();
            self.layout.indent += corner.x as usize * self.layout.pitch;
            self.layout.cells = self.layout.cells.counted_from(corner);
        }
    }

    /// The bytes of a cell in the file's text.
    pub(super) fn span(&self, text: &str, cell: Cell) -> Option<Range<usize>> {
        let row = self.rows.get(cell.y as usize)?;
        let Layout { indent, pitch, matrix, .. } = self.layout;
        let place = indent + self.layout.shift(cell.y) + pitch * cell.x as usize;
        let mut characters = row.split_inclusive(|_| true);
        let part = matrix.map_or_else(|| characters.nth(place), |it| it.fields(row).nth(place))?;
        Some(span_of(text, part))
    }

    /// The text in the margins, to the left and to the right of the rows.
    pub(super) fn remarks<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        let sides = self.rows.iter().flat_map(move |row| {
            let Range { start, end } = span_of(text, row);
            let indent = row.chars().take(self.layout.indent).map(char::len_utf8).sum::<usize>();
            let left = &text[start..start + if self.layout.matrix.is_some() { 0 } else { indent }];
            [left, text[end..].split('\n').next().unwrap_or_default()]
        });
        sides.map(str::trim).filter(|remark| !remark.is_empty())
    }
}

/// The plan of a grid whose alternate rows are shifted. Fails if `said`, the shape that the
/// settings or options give, differs from the drawn one.
fn hexagons(rows: &[&str], layout: Layout, said: Option<Cells>) -> Result<Plan> {
    if let Some(said) = said.filter(|&said| said != layout.cells) {
        let message = format!("the rows are drawn as {}, and `cells` is {said}", layout.cells);
        return Err(Problem::new(message, "leave `cells` out, or draw a character to a cell"));
    }
    let numbered: Vec<_> = rows.iter().zip(0..).collect();
    Ok(Plan::from_rows(&numbered, |&(row, y)| {
        row.trim_end().chars().skip(layout.indent + layout.shift(y)).step_by(2)
    })?)
}

/// The content of a string literal. Escapes are read as JSON's, which most languages share.
fn unescaped(row: &str) -> Cow<'_, str> {
    let parsed =
        row.contains('\\').then(|| serde_json::from_str::<String>(&format!("\"{row}\"")).ok());
    parsed.flatten().map_or(row.into(), |row| row.replace(Plan::BLANK, " ").into())
}

/// How many columns come before the drawing. That is the first row's indent if the other rows have
/// only spaces or remarks there, and otherwise the indent that all rows share.
fn indent(rows: &[&str]) -> usize {
    let mut blanks = rows.iter().filter_map(|row| row.chars().position(|c| !c.is_whitespace()));
    let (shared, first) = (blanks.clone().min().unwrap_or(0), blanks.next().unwrap_or(0));
    let is_margin = |row: &&str| {
        let margin: String = row.chars().take(first).collect();
        let words = margin.trim_end_matches(|glyph: char| !glyph.is_alphanumeric());
        margin.trim().is_empty()
            || margin.ends_with(' ') && !margin.contains(['#', '|', '%']) && is_prose(words)
    };
    if rows.iter().all(is_margin) { first } else { shared }
}

/// Whether every other column is blank, in a drawing that is more than a glyph or two.
fn is_spaced(rows: &[Cow<'_, str>], indent: usize) -> bool {
    let cells = || rows.iter().map(|row| row.trim_end().chars().skip(indent));
    let first = cells().flatten().next();
    cells().all(|row| row.skip(1).step_by(2).all(|glyph| matches!(glyph, ' ' | '\u{a0}')))
        && cells().any(|row| row.count() > 3 - usize::from(rows.len() > 1))
        && cells().any(|row| row.step_by(2).any(|glyph| Some(glyph) != first))
}

/// The hexagon layout of the rows, if their glyphs stand in even columns and odd columns on
/// alternate rows.
fn shifted_layout(rows: &[&str]) -> Option<Layout> {
    let mut glyphs = rows.iter().enumerate().flat_map(|(y, row)| {
        row.chars().enumerate().filter(|it| !it.1.is_whitespace()).map(move |(x, _)| (x, y))
    });
    let (x, y) = glyphs.next()?;
    let indent =
        rows.iter().filter_map(|row| row.chars().position(|it| !it.is_whitespace())).min()?;
    let cells = if (x + y - indent) % 2 == 0 { Cells::HexOddRows } else { Cells::HexEvenRows };
    let is_shifted = rows.iter().any(|row| row.trim().chars().count() > 1)
        && glyphs.all(|it| (it.0 + it.1) % 2 == (x + y) % 2);
    is_shifted.then_some(Layout { indent, pitch: 2, matrix: None, cells })
}

/// Whether there are several rows, and most have a space between each cell and the next.
fn are_mostly_spaced(rows: &[&str]) -> bool {
    let is_spaced = |row: &&&str| {
        let mut glyphs = row.trim().chars().enumerate();
        row.trim().len() > 4 && glyphs.all(|(x, glyph)| (glyph == ' ') == (x % 2 == 1))
    };
    rows.len() > 2 && 2 * rows.iter().filter(is_spaced).count() > rows.len()
}
