//! The Moving AI Lab's `.map`: a header, and a glyph for each cell.

use crate::formats::read::Reading;
use crate::formats::{Problem, ReadOptions};
use crate::grid::{Kind, Size};
use crate::level::{Level, Meaning, Plan, Settings, quoted};

/// Swamp is walked at no extra cost, as the published lengths have it. Water is seen across.
const TERRAIN: [(char, Kind, Option<&str>); 6] = [
    ('G', Kind::Floor, None),
    ('@', Kind::Wall, None),
    ('O', Kind::Wall, None),
    ('T', Kind::Wall, Some("trees")),
    ('S', Kind::Floor, Some("swamp")),
    ('W', Kind::Furniture, Some("water")),
];

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Reading, Problem> {
    let span = |part: &str| {
        let at = part.as_ptr() as usize - text.as_ptr() as usize;
        at..at + part.len()
    };
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let header: Vec<_> = lines.by_ref().take_while(|&line| line != "map").collect();
    let number = |key: &str| {
        let line = header.iter().find(|line| line.starts_with(key));
        let problem = || {
            Problem::new(
                format!("the header needs `{key}` and a whole number"),
                format!("for example: {key} 64"),
            )
            .at(text, line.map(|line| span(line)))
        };
        line.and_then(|line| line[key.len()..].trim().parse().ok()).ok_or_else(problem)
    };
    let size = Size::new(number("width")?, number("height")?)
        .map_err(|error| Problem::new(error, "split the level"))?;

    let rows: Vec<_> = lines.take(Size::MAX + 1).collect();
    if let Some(row) = rows.iter().find(|row| row.chars().count() != size.width() as usize) {
        let message = format!(
            "this row has {} cells, but the header says {}",
            row.chars().count(),
            size.width()
        );
        return Err(Problem::new(message, "mend the row or `width`").at(text, span(row)));
    }
    if rows.len() != size.height() as usize {
        let message =
            format!("the map has {} rows, but the header says {}", rows.len(), size.height());
        return Err(Problem::new(message, "the file may be cut short; if not, mend `height`")
            .at(text, rows.last().map(|row| span(row))));
    }
    let mut plan = Plan::blank(size);
    for (y, row) in (0..).zip(&rows) {
        plan.row_mut(y).iter_mut().zip(row.chars()).for_each(|(cell, glyph)| *cell = glyph);
    }

    let mut settings =
        Settings { diagonals: options.diagonals.unwrap_or_default(), ..Settings::default() };
    for (glyph, _, first) in plan.census() {
        let terrain = TERRAIN.iter().find(|terrain| terrain.0 == glyph);
        let usual = terrain
            .map(|&(_, kind, name)| Meaning { name: name.map(str::to_owned), ..kind.into() });
        match options.legend.get(glyph).cloned().or(usual) {
            Some(meaning) => settings.legend.define(glyph, meaning),
            None if matches!(glyph, '.' | '#') => {}
            None => {
                let row = rows[first.y as usize];
                let problem = Problem::new(
                    format!("{} is no Moving AI terrain", quoted(&glyph.to_string())),
                    format!("pass --legend '{glyph}=wall', or another kind"),
                );
                return Err(problem
                    .about_glyph(glyph)
                    .at(text, row.matches(glyph).next().map(span)));
            }
        }
    }
    let level = Level::new(plan, settings).map_err(|error| Problem::from(&error.faults()[0]))?;
    Ok(Reading { level, notes: Vec::new(), only_read: Some("a Moving AI map") })
}
