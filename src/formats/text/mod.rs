//! The text map: a grid, and perhaps settings in TOML after it.
//!
//! Reading is a few steps, each in a file of its own with its rules:
//!
//! 1. `frame` finds the lines of the grid and of the settings among fences, titles and comments.
//! 2. `settings` reads the TOML.
//! 3. `cells` turns the lines into a glyph for each cell, seeing through indents and separators.
//! 4. `guess` works out which glyphs are wall and floor, unless the file has a `version`.
//! 5. `marks` lifts labels, waypoints and `@` off the floor, and finds what is still unexplained.

mod cells;
mod frame;
mod guess;
mod marks;
mod patch;
mod settings;
mod tables;
mod value;
mod write;

use std::collections::BTreeMap;

use self::cells::Layout;
use self::frame::Frame;
use self::marks::Marks;
use self::settings::Written;
pub use self::value::{format_value, parse_value};
pub(super) use self::write::drafts;
use super::read::Reading;
use super::{Problem, ReadOptions};
use crate::level::{Legend, Level, LevelError, Plan, quoted};

/// A text map as read: its level, and how that lies in the text.
pub(super) struct Map {
    pub(super) level: Level,
    frame: Frame,
    layout: Layout,
    marks: Marks,
    is_versioned: bool,
    notes: Vec<String>,
}

impl Map {
    pub(super) fn into_reading(self) -> Reading {
        Reading {
            level: self.level,
            notes: self.notes,
            only_read: self.layout.is_matrix.then_some("a matrix"),
        }
    }
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Map, Vec<Problem>> {
    let mut frame = Frame::of(text);
    let mut written = Written::read(text, frame.settings.clone())?;
    let (is_lenient, mut notes) = (!written.is_versioned, Vec::new());
    frame.trim(text, is_lenient, &mut notes).map_err(|problem| vec![problem])?;
    let (mut plan, layout) =
        cells::read(text, &frame, is_lenient, &mut notes).map_err(|problem| vec![problem])?;

    let settings = &mut written.settings;
    options
        .legend
        .iter()
        .for_each(|(glyph, meaning)| settings.legend.define(glyph, meaning.clone()));
    settings.diagonals = options.diagonals.unwrap_or(settings.diagonals);
    let layout =
        Layout { is_matrix: layout.is_matrix || is_lenient && guess::is_matrix(&plan), ..layout };
    if is_lenient {
        guess::walls_and_floor(&mut plan, &mut settings.legend);
    }
    let marks = Marks::lift(
        &mut plan,
        &mut settings.legend,
        |cell| layout.span(text, &frame, cell),
        text,
        &mut written.problems,
    );
    notes.extend(is_lenient.then(|| summary(&plan, &settings.legend, &marks)).flatten());

    written.add_marks(&marks);
    match (Level::new(plan, std::mem::take(&mut written.settings)), written.problems.is_empty()) {
        (Ok(level), true) => {
            Ok(Map { level, frame, layout, marks, is_versioned: !is_lenient, notes })
        }
        (level, _) => {
            let faults = level.err().map(|error| written.place(&error));
            Err(written.problems.into_iter().chain(faults.into_iter().flatten()).collect())
        }
    }
}

/// The faults of a level that was read from this text, each at its setting.
pub(super) fn place_faults(text: &str, error: &LevelError) -> Vec<Problem> {
    Written::read(text, Frame::of(text).settings)
        .map_or_else(|problems| problems, |written| written.place(error))
}

/// A glyph as it is named in a message.
fn glyph_name(glyph: char) -> String {
    if glyph == ' ' { "space".to_owned() } else { quoted(&glyph.to_string()) }
}

/// How each glyph was taken, but for `#` as wall and `.` as floor.
fn summary(plan: &Plan, legend: &Legend, marks: &Marks) -> Option<String> {
    let (mut order, mut groups) = (Vec::new(), BTreeMap::<String, (Vec<String>, usize)>::new());
    for (glyph, count, _) in plan.census() {
        let count = count - if glyph == marks.floor { marks.covered } else { 0 };
        let is_plain = matches!(glyph, '#' | '.') && legend.tile(glyph) == Legend::usual(glyph);
        if let Some(tile) =
            legend.tile(glyph).filter(|_| count > 0 && glyph != Plan::BLANK && !is_plain)
        {
            order.extend((!groups.contains_key(&tile.to_string())).then(|| tile.to_string()));
            let group = groups.entry(tile.to_string()).or_default();
            group.0.push(glyph_name(glyph));
            group.1 += count;
        }
    }
    let some = |names: &[String]| match names.split_at_checked(12) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {} more", first.join(" "), rest.len())
        }
        _ => names.join(" "),
    };
    let mut parts: Vec<_> = order
        .iter()
        .map(|tile| format!("{} as {tile} ({})", some(&groups[tile].0), groups[tile].1))
        .collect();
    let waypoints: Vec<_> = marks.waypoints.iter().map(|&(glyph, _)| glyph_name(glyph)).collect();
    let labels: Vec<_> = marks.labels.iter().map(|label| quoted(label.name())).collect();
    for (names, one, several) in
        [(waypoints, "a waypoint", "waypoints"), (labels, "a room's name", "names of rooms")]
    {
        parts.extend((!names.is_empty()).then(|| {
            format!("{} as {}", some(&names), if names.len() == 1 { one } else { several })
        }));
    }
    parts.extend(marks.you.map(|_| "`@` as you".to_owned()));
    (!parts.is_empty()).then(|| format!("read {}", parts.join(", ")))
}
