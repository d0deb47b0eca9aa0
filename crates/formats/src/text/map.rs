//! Takes a text through the steps of reading.

use std::collections::HashMap;
use std::ops::Range;

use bungalow_core::grid::{Geometry, Kind};
use bungalow_core::level::{
    Fault, Legend, Level, LevelError, Meaning, Plan, Settings, WaypointSpec, printable, quoted,
};

use super::blocks::{self, Context};
use super::cells::{Form, Layout, TextGrid};
use super::frame::Frame;
use super::guess;
use super::marks::{self, LabelRules, Marks};
use super::settings::{TABLES, Tables};
use super::written::SettingsText;
use crate::error::{Problems, span_of};
use crate::reading::{Reading, UsedOptions};
use crate::{Problem, ReadOptions, Result};

/// A text map as read: its level, and how that lies in the text.
pub(crate) struct TextMap {
    pub(crate) reading: Reading,
    /// Here `frame.grid` covers just the lines of the rows, without any title.
    pub(super) frame: Frame,
    /// The bytes of each row, with its indent and without any remark to its right.
    pub(super) rows: Vec<Range<usize>>,
    pub(super) layout: Layout,
    pub(super) marks: Marks,
    pub(super) is_versioned: bool,
    pub(super) has_remarks: bool,
}

impl TextMap {
    pub(crate) const fn level(&self) -> &Level {
        &self.reading.level
    }
}

/// Splits a text into grid and settings. If no header is one of bungalow's tables and nothing is
/// drawn above the first, the whole text is treated as having no settings.
fn frame(text: &str) -> Frame {
    /// Text above a header that has at least this many bytes is assumed to be a grid, to save time.
    const LARGE: usize = 1 << 20;
    let frame = Frame::of(text);
    let settings = &text[frame.settings.clone()];
    let is_ours = |line: &str| TABLES.contains(&line.trim_matches(['[', ']', ' ']));
    let is_foreign = !settings.is_empty()
        && !settings.lines().any(is_ours)
        && text[frame.grid.clone()].len() < LARGE
        && !blocks::has_drawing(&text[frame.grid.clone()]);
    if is_foreign { Frame { grid: 0..text.len(), settings: text.len()..text.len() } } else { frame }
}

/// The cells of the grid, and whether the file has several grids.
fn find_grid<'a>(
    written: &SettingsText<'a>,
    frame: &Frame,
    tables: &Tables<'_>,
    options: &ReadOptions,
    notes: &mut Vec<String>,
) -> Result<(TextGrid<'a>, bool)> {
    let text = written.text;
    let cells = options.rules.or(tables.rules).cells;
    if tables.is_versioned {
        return Ok((TextGrid::exact(frame.exact_rows(text, notes)?, cells)?, false));
    }
    let (part, context) = match frame.settings.is_empty() {
        true => (0..text.len(), Context::NoSettings),
        false if written.is_only_a_legend() => (frame.grid.clone(), Context::Legend),
        false => (frame.grid.clone(), Context::Settings),
    };
    let (block, is_one_of_several) = blocks::find(text, part, context, options, notes)?;
    Ok((TextGrid::of(block, cells, notes)?, is_one_of_several))
}

/// What kind of file this is, as in "a matrix", if its grid can't be written back as it was. Fails
/// for a long matrix that is all on one line.
fn read_only_kind(
    grid: &TextGrid<'_>,
    text: &str,
    is_versioned: bool,
) -> Result<Option<&'static str>> {
    /// A one-line matrix of fewer cells may be a corridor. A longer one is a flattened grid whose
    /// width is kept elsewhere.
    const FLATTENED: i32 = 12;
    let is_matrix = grid.layout.matrix.is_some() || !is_versioned && guess::is_matrix(&grid.plan);
    let (width, height) = (grid.plan.size().width(), grid.plan.size().height());
    if is_matrix && height == 1 && width >= FLATTENED {
        let message = format!("{width} cells stand on one line, and their width is not known");
        let problem = Problem::new(message, "put each row on a line of its own");
        return Err(problem.at(text, span_of(text, grid.rows[0])));
    }
    Ok(match grid.form {
        _ if is_matrix => Some("a matrix"),
        Form::Lines => None,
        Form::LinesOf(what) => Some(what),
        Form::Quoted | Form::Bracketed => Some("a grid in a program"),
    })
}

/// Adds the meanings from the options to the legend, and returns the keys of those that occur in
/// the grid. A matrix's cell that spells a kind, such as `wall`, gets that kind.
fn add_meanings(legend: &mut Legend, grid: &TextGrid<'_>, options: &ReadOptions) -> Vec<String> {
    for (glyph, cell) in grid.stand_ins.iter() {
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
    let census = if options.legend.is_empty() { Vec::new() } else { grid.plan.census() };
    let cells = census.into_iter().map(|(glyph, ..)| grid.stand_ins.text(glyph));
    cells.filter(|cell| options.legend.contains_key(cell)).collect()
}

/// Replaces the private-use stand-ins for a matrix's longer cells with glyphs that a map can be
/// drawn in.
fn replace_stand_ins(grid: &mut TextGrid<'_>, legend: &mut Legend) {
    if grid.stand_ins.iter().next().is_none() {
        return;
    }
    let all = std::mem::take(legend);
    let own = all.iter().filter(|&(glyph, _)| grid.stand_ins.get(glyph).is_none());
    own.for_each(|(glyph, meaning)| legend.define(glyph, meaning.clone()));
    let replacement = |(glyph, cell): (char, &str)| {
        let mut meaning = all.get(glyph)?.clone();
        // The name is kept, since the screen draws furniture named `water` or `tree` in its own
        // way.
        if meaning.tile.kind() == Kind::Furniture && cell.contains(char::is_alphabetic) {
            meaning.name.get_or_insert_with(|| printable(cell));
        }
        Some((glyph, legend.glyph_for(&meaning)))
    };
    let glyphs: HashMap<_, _> = grid.stand_ins.iter().filter_map(replacement).collect();
    grid.plan = Plan::from_fn(grid.plan.size(), |cell| {
        let glyph = grid.plan.glyph(cell);
        glyphs.get(&glyph).copied().unwrap_or(glyph)
    });
}

/// Reads a text map, by the steps that the module `text` lists.
pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<TextMap, Problems> {
    let mut frame = frame(text);
    let written = SettingsText::parse(text, frame.settings.clone())?;
    let mut tables = written.tables(None)?;
    let mut notes = Vec::new();
    let (mut grid, is_one_of_several) = find_grid(&written, &frame, &tables, options, &mut notes)?;
    let is_versioned = tables.is_versioned;
    let Settings { legend, geometry, .. } = &mut tables.settings;
    let drawn = Geometry::default().with_cells(grid.layout.cells);
    *geometry = written.geometry(drawn, tables.rules, options.rules)?;
    let legend_used = add_meanings(legend, &grid, options);
    let read_only_kind = read_only_kind(&grid, text, is_versioned)?;

    let mut label_rules = LabelRules::of_legend(legend);
    if !is_versioned {
        let are_spaces_floor = guess::walls_and_floor(&mut grid, legend);
        label_rules = LabelRules::of_drawing(&grid.plan, legend, are_spaces_floor);
        let Layout { indent, matrix, cells, .. } = grid.layout;
        // Cropping may have changed which rows are shifted.
        if cells.is_hex() {
            *geometry = geometry.with_cells(cells);
        }
        if indent > 0 && matrix.is_none() {
            notes.push(format!("dropped an indent of {indent}"));
        }
    }
    let remark = grid.remarks(text).next().filter(|_| grid.form == Form::Lines);
    if let Some(first) = remark {
        notes.push(format!("dropped the remarks in the margin, from {}", quoted(first)));
    }
    notes.extend(marks::note_on_capital(&grid.plan, legend));
    let (marks, questions) = Marks::extract(&mut grid, legend, label_rules, text);
    if !is_versioned {
        notes.extend(marks::summary(&grid, legend, &marks));
    }
    replace_stand_ins(&mut grid, legend);
    add_marks(&mut tables, &marks);

    let mut problems = written.problems(&tables.faults);
    problems.extend(questions);
    let level = match Level::new(grid.plan, tables.settings) {
        Ok(level) if problems.is_empty() => level,
        level => {
            problems
                .extend(level.err().into_iter().flat_map(|error| written.locate_faults(&error)));
            return Err(Problems(problems));
        }
    };
    let rows: Vec<_> = grid.rows.iter().map(|row| span_of(text, row)).collect();
    let end = rows[rows.len() - 1].end;
    frame.grid = rows[0].start..text[end..].find('\n').map_or(text.len(), |rest| end + rest);
    if frame.settings.start < frame.grid.end {
        frame.settings = text.len()..text.len();
    }
    let used = UsedOptions { level: is_one_of_several, legend: legend_used, ..Default::default() };
    let reading = Reading { level, notes, read_only_kind, placement: None, base: None, used };
    let has_remarks = remark.is_some();
    Ok(TextMap { reading, frame, rows, layout: grid.layout, marks, is_versioned, has_remarks })
}

/// Merges the waypoints, labels and `@` that are drawn on the grid into the settings listed below
/// it.
fn add_marks(tables: &mut Tables<'_>, marks: &Marks) {
    let mut drawn = marks.waypoints.clone();
    drawn.sort_unstable();
    let drawn = drawn.into_iter().map(|(glyph, at)| WaypointSpec::new(glyph, at));
    tables.add_waypoints(drawn.collect());
    tables.settings.labels.clone_from(&marks.labels);
    if let Some(at) = marks.you {
        tables.add_you(at);
    }
}

/// Turns the faults of a level that was read from `text` into problems that point at their
/// settings.
pub(crate) fn locate_faults(text: &str, error: &LevelError) -> Problems {
    let written = SettingsText::parse(text, frame(text).settings);
    written.map_or_else(Problems::from, |written| Problems(written.locate_faults(error)))
}

/// The line of a setting, from 1, given the keys that lead to it.
pub(crate) fn line_of(text: &str, setting: &[&str]) -> Option<usize> {
    let written = SettingsText::parse(text, frame(text).settings).ok()?;
    Some(written.problem(&Fault::new(setting, "", "")).position()?.0)
}
