//! Takes a text through the steps of reading.

use std::collections::HashMap;
use std::ops::Range;

use bungalow_core::grid::{Geometry, Kind};
use bungalow_core::level::{Fault, Legend, Level, LevelError, Meaning, Plan, printable, quoted};

use super::blocks::{self, Context, Form};
use super::cells::{Layout, Sheet};
use super::frame::Frame;
use super::marks::{self, Marks, Words};
use super::settings::TABLES;
use super::written::Written;
use super::{guess, spaces};
use crate::error::{Problems, span_of};
use crate::reading::{Reading, UsedOptions};
use crate::{Problem, ReadOptions};

/// A text map as read: its level, and how that lies in the text.
pub(crate) struct Map {
    pub(crate) reading: Reading,
    /// Its `grid` is just the lines of the rows.
    pub(super) frame: Frame,
    /// Each row with its indent, and without a remark to its right.
    pub(super) rows: Vec<Range<usize>>,
    pub(super) layout: Layout,
    pub(super) marks: Marks,
    pub(super) is_versioned: bool,
    pub(super) has_remarks: bool,
}

impl Map {
    pub(crate) const fn level(&self) -> &Level {
        &self.reading.level
    }
}

/// The frame of a text. A header that is none of ours, above any grid, starts no settings.
fn frame(text: &str) -> Frame {
    let frame = Frame::of(text);
    let settings = &text[frame.settings.clone()];
    let is_ours = |line: &str| TABLES.contains(&line.trim_matches(['[', ']', ' ']));
    let is_foreign = !settings.is_empty()
        && !settings.lines().any(is_ours)
        && text[frame.grid.clone()].len() < 1 << 20
        && !blocks::has_drawing(&text[frame.grid.clone()]);
    if is_foreign { Frame { grid: 0..text.len(), settings: text.len()..text.len() } } else { frame }
}

/// The cells of a grid, and how they are to be taken.
struct Grid<'a> {
    sheet: Sheet<'a>,
    form: Form,
    is_one_of_several: bool,
}

fn find_grid<'a>(
    text: &'a str,
    frame: &Frame,
    written: &Written<'_>,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<Grid<'a>, Problem> {
    let cells = options.board.or(written.board).cells;
    if written.is_versioned {
        let sheet = Sheet::exact(frame.exact_rows(text, notes)?, cells)?;
        return Ok(Grid { sheet, form: Form::Lines, is_one_of_several: false });
    }
    let (part, context) = match frame.settings.is_empty() {
        true => (0..text.len(), Context::NoSettings),
        false if written.is_only_a_legend() => (frame.grid.clone(), Context::Legend),
        false => (frame.grid.clone(), Context::Settings),
    };
    let blocks::Found { block, is_one_of_several } =
        blocks::find(text, part, context, options, notes)?;
    Ok(Grid { form: block.form, sheet: Sheet::of(block, cells, notes)?, is_one_of_several })
}

/// Puts the meanings that the user gave into the legend, and returns those that a cell has. A cell
/// of a matrix that is a kind's name is of that kind.
fn add_meanings(legend: &mut Legend, sheet: &Sheet<'_>, options: &ReadOptions) -> Vec<String> {
    for (glyph, cell) in sheet.stand_ins.iter() {
        let by_name = || cell.parse::<Kind>().ok().map(Meaning::from);
        if let Some(meaning) = options.legend.get(cell).cloned().or_else(by_name) {
            legend.define(glyph, meaning);
        }
    }
    for (cell, meaning) in &options.legend {
        if let Ok(glyph) = cell.parse() {
            legend.define(glyph, meaning.clone());
        }
    }
    let census = if options.legend.is_empty() { Vec::new() } else { sheet.plan.census() };
    let cells = census.into_iter().map(|(glyph, ..)| sheet.stand_ins.text(glyph));
    cells.filter(|cell| options.legend.contains_key(cell)).collect()
}

/// Gives the cells of several characters glyphs that a map can be drawn in.
fn replace_stand_ins(sheet: &mut Sheet<'_>, legend: &mut Legend) {
    if sheet.stand_ins.iter().next().is_none() {
        return;
    }
    let all = std::mem::take(legend);
    let own = all.iter().filter(|&(glyph, _)| sheet.stand_ins.get(glyph).is_none());
    own.for_each(|(glyph, meaning)| legend.define(glyph, meaning.clone()));
    let replacement = |(glyph, cell): (char, &str)| {
        let mut meaning = all.get(glyph)?.clone();
        // The screen has looks for such names as water and tree.
        if meaning.tile.kind() == Kind::Furniture && cell.contains(char::is_alphabetic) {
            meaning.name.get_or_insert_with(|| printable(cell));
        }
        Some((glyph, legend.glyph_for(&meaning)))
    };
    let glyphs: HashMap<_, _> = sheet.stand_ins.iter().filter_map(replacement).collect();
    sheet.plan = Plan::from_fn(sheet.plan.size(), |cell| {
        let glyph = sheet.plan.glyph(cell);
        glyphs.get(&glyph).copied().unwrap_or(glyph)
    });
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Map, Problems> {
    let (mut frame, mut notes) = (frame(text), Vec::new());
    let mut written = Written::read(text, frame.settings.clone(), None)?;
    let Grid { mut sheet, form, is_one_of_several } =
        find_grid(text, &frame, &written, options, &mut notes)?;
    let drawn = Geometry::default().with_cells(sheet.layout.cells);
    written.settings.geometry = written.board(drawn, options.board)?;
    let (is_versioned, settings) = (written.is_versioned, &mut written.settings);
    let legend = add_meanings(&mut settings.legend, &sheet, options);

    let only_read = match form {
        _ if sheet.layout.matrix.is_some() || !is_versioned && guess::is_matrix(&sheet.plan) => {
            Some("a matrix")
        }
        Form::Lines => None,
        Form::LinesOf(what) => Some(what),
        Form::Quoted | Form::Bracketed => Some("a grid in a program"),
    };
    // A few numbers may be a corridor, and more are a grid whose width is kept elsewhere.
    let size = sheet.plan.size();
    if only_read == Some("a matrix") && size.height() == 1 && size.width() >= 12 {
        let message =
            format!("{} cells stand on one line, and their width is not known", size.width());
        let problem = Problem::new(message, "put each row on a line of its own");
        return Err(problem.at(text, span_of(text, sheet.rows[0])).into());
    }
    let mut words = Words::of_legend(&settings.legend);
    if !is_versioned {
        let are_lines = !matches!(form, Form::Quoted | Form::Bracketed);
        guess::walls_and_floor(&mut sheet, &mut settings.legend, |sheet, legend| {
            let spaces = spaces::settle(&mut sheet.plan, legend, are_lines);
            sheet.crop(spaces.corner, spaces.size);
            words = Words::of_drawing(sheet, legend, spaces.are_the_floor);
        });
        // Cropping may have changed which rows are shifted.
        if sheet.layout.cells.is_hex() {
            settings.geometry = settings.geometry.with_cells(sheet.layout.cells);
        }
        let indent =
            Some(sheet.layout.indent).filter(|&indent| indent > 0 && sheet.layout.matrix.is_none());
        notes.extend(indent.map(|indent| format!("dropped an indent of {indent}")));
    }
    let remark = sheet.remarks(text).next().filter(|_| form == Form::Lines);
    notes.extend(
        remark.map(|first| format!("dropped the remarks in the margin, from {}", quoted(first))),
    );
    notes.extend(marks::note_on_capital(&sheet.plan, &settings.legend));
    let marks = Marks::lift(&mut sheet, &mut settings.legend, words, text, &mut written.problems);
    notes.extend(
        (!is_versioned).then(|| marks::summary(&sheet, &settings.legend, &marks)).flatten(),
    );
    replace_stand_ins(&mut sheet, &mut settings.legend);

    let rows: Vec<_> = sheet.rows.iter().map(|row| span_of(text, row)).collect();
    let end = rows[rows.len() - 1].end;
    frame.grid = rows[0].start..text[end..].find('\n').map_or(text.len(), |rest| end + rest);
    if frame.settings.start < frame.grid.end {
        frame.settings = text.len()..text.len();
    }
    written.add_marks(&marks);
    match Level::new(sheet.plan, std::mem::take(&mut written.settings)) {
        Ok(level) if written.problems.is_empty() => {
            let used = UsedOptions { level: is_one_of_several, legend, ..UsedOptions::default() };
            let reading = Reading::new(level, notes, only_read, used);
            let (layout, has_remarks) = (sheet.layout, remark.is_some());
            Ok(Map { reading, frame, rows, layout, marks, is_versioned, has_remarks })
        }
        level => {
            let faults = level.err().map(|error| written.place(&error)).unwrap_or_default();
            Err(Problems([written.problems, faults].concat()))
        }
    }
}

/// The faults of a level that was read from this text, each at its setting.
pub(crate) fn place_faults(text: &str, error: &LevelError) -> Vec<Problem> {
    Written::read(text, frame(text).settings, None)
        .map_or_else(|problems| problems.0, |written| written.place(error))
}

/// The line of a setting, from 1, given the keys that lead to it.
pub(crate) fn line_of(text: &str, setting: &[&str]) -> Option<usize> {
    let written = Written::read(text, frame(text).settings, None).ok()?;
    Some(written.problem(&Fault::new(setting, "", "")).position()?.0)
}
