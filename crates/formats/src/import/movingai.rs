//! The Moving AI Lab's `.map`: a header, and a glyph for each cell.

use std::collections::HashMap;

use bungalow_core::grid::{Cell, Geometry, Kind, Side, Size, Tile};
use bungalow_core::level::{Legend, Level, Meaning, Plan, Settings, quoted};

use crate::error::{Problems, span_of};
use crate::reading::{Reading, UsedOptions};
use crate::{Problem, ReadOptions};

/// Each terrain's glyph, kind and name. Swamp is walked at no extra cost, as in the published
/// lengths. Some files have these glyphs in lower case.
const TERRAIN: [(char, Kind, Option<&str>); 6] = [
    ('G', Kind::Floor, None),
    ('@', Kind::Wall, None),
    ('O', Kind::Wall, None),
    ('T', Kind::Wall, Some("trees")),
    ('S', Kind::Floor, Some("swamp")),
    ('W', Kind::Floor, Some("water")),
];

pub(super) fn is_map(text: &str) -> bool {
    /// How much of a file's start the header is looked for in.
    const HEAD_BYTES: usize = 400;
    const HEAD_LINES: usize = 24;
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    head.split_whitespace().next().is_some_and(|word| ["type", "height", "width"].contains(&word))
        && head.split(['\n', '\r']).take(HEAD_LINES).any(|line| line.trim() == "map")
}

pub(crate) fn read(text: &str, options: &ReadOptions) -> Result<Reading, Problems> {
    let span = |part: &str| span_of(text, part);
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let header: Vec<_> = lines.by_ref().take_while(|&line| line != "map").collect();
    if let Some(line) = header.iter().find(|line| line.ends_with("octile-corner")) {
        let message = "this map is of type `octile-corner`, whose glyphs are the corners of cells";
        let help = "only `type octile` is read; save it as that";
        return Err(Problem::new(message, help).at(text, span(line)).into());
    }
    let number = |key: &str| {
        let line = header.iter().find(|line| line.starts_with(key));
        let problem = || {
            let message = format!("the header needs `{key}` and a whole number");
            Problem::new(message, format!("for example: {key} 64"))
                .at(text, line.copied().map(span))
        };
        line.and_then(|line| line[key.len()..].trim().parse().ok()).ok_or_else(problem)
    };
    let size = Size::new(number("width")?, number("height")?)?;

    let rows: Vec<_> = lines.take(Size::MAX + 1).collect();
    if let Some(row) = rows.iter().find(|row| row.chars().count() != size.width() as usize) {
        let (count, width) = (row.chars().count(), size.width());
        let message = format!("this row has {count} cells, but the header says {width}");
        return Err(Problem::new(message, "mend the row or `width`").at(text, span(row)).into());
    }
    if rows.len() != size.height() as usize {
        let message =
            format!("the map has {} rows, but the header says {}", rows.len(), size.height());
        let help = "the file may be cut short; if not, mend `height`";
        return Err(Problem::new(message, help).at(text, rows.last().copied().map(span)).into());
    }
    let mut plan = Plan::from_rows(&rows, |row| row.chars())?;
    let geometry = options.rules.applied_to(Geometry::default())?;
    let mut settings = Settings { geometry, ..Settings::default() };
    let (mut unknown, mut legend_used) = (Vec::new(), Vec::new());
    for (glyph, count, first) in plan.census() {
        let terrain = TERRAIN.iter().find(|terrain| terrain.0 == glyph.to_ascii_uppercase());
        let usual = terrain
            .map(|&(_, kind, name)| Meaning { name: name.map(str::to_owned), ..kind.into() });
        let cell = glyph.to_string();
        match options.legend.get(&cell).cloned().or(usual) {
            Some(meaning) => settings.legend.define(glyph, meaning),
            None if matches!(glyph, '.' | '#') || unknown.len() == Problem::MAX_UNKNOWN => {}
            None => {
                let message = format!("{} is no Moving AI terrain", quoted(&cell));
                let at = rows[first.y as usize].matches(glyph).next().map(span);
                unknown.push(
                    Problem::unknown_cell(&cell, count, Kind::Wall, &message, "").at(text, at),
                );
            }
        }
        legend_used.extend(options.legend.contains_key(&cell).then_some(cell));
    }
    if !unknown.is_empty() {
        return Err(Problems(unknown));
    }
    if !options.legend.contains_key("W") {
        add_shores(&mut plan, &mut settings.legend);
    }
    let level = Level::new(plan, settings).map_err(|error| Problem::from(&error.faults()[0]))?;
    let used = UsedOptions { legend: legend_used, ..UsedOptions::default() };
    let read_only_kind = Some("a Moving AI map");
    Ok(Reading { level, notes: Vec::new(), read_only_kind, placement: None, base: None, used })
}

/// Bars every step between water and land. In this format both can be crossed, but neither can be
/// entered from the other.
fn add_shores(plan: &mut Plan, legend: &mut Legend) {
    if legend.get('W').or(legend.get('w')).is_none() {
        return;
    }
    let (drawn, mut glyphs) = (plan.clone(), HashMap::new());
    let is_water = |cell: Cell| matches!(drawn.glyph(cell), 'W' | 'w');
    for cell in drawn.size().cells() {
        let is_open = |cell| legend.tile(drawn.glyph(cell)).is_some_and(Tile::is_walkable);
        let is_shore =
            |side: Side| is_water(side.of(cell)) != is_water(cell) && is_open(side.of(cell));
        let shores = Side::ALL.map(is_shore);
        if !shores.contains(&true) || !is_open(cell) {
            continue;
        }
        let glyph = glyphs.entry((drawn.glyph(cell), shores)).or_insert_with(|| {
            let mut meaning = legend.meaning(drawn.glyph(cell)).unwrap_or(Kind::Floor.into());
            for (side, is_shore) in Side::ALL.into_iter().zip(shores) {
                meaning.tile = meaning.tile.with_no_entry(side, is_shore);
            }
            legend.glyph_for(&meaning)
        });
        plan.set(cell, *glyph);
    }
}
