//! Lifts labels, waypoints and `@` off the floor, and reports the glyphs that are left unexplained.
//!
//! - Text in parentheses is a label. So is a word of three letters or more, not all the same, with
//!   any further such words that single spaces join to it.
//! - A digit or letter that stands once is a waypoint, and an `@` that stands once is `you`.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::glyph_name;
use crate::formats::Problem;
use crate::grid::{Cell, Tile};
use crate::level::{Label, Legend, LevelError, Meaning, Plan};

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    pub(super) labels: Vec<Label>,
    pub(super) waypoints: Vec<(char, Cell)>,
    pub(super) you: Option<Cell>,
    /// The glyph that was put under the marks, and on how many cells.
    pub(super) floor: char,
    pub(super) covered: usize,
}

/// Whether a glyph can stand for a waypoint.
pub(super) fn is_name(glyph: char, legend: &Legend) -> bool {
    glyph.is_alphanumeric() && glyph.width() == Some(1) && legend.tile(glyph).is_none()
}

impl Marks {
    /// Leaves floor where the marks were, and where a glyph is a problem.
    pub(super) fn lift(
        plan: &mut Plan,
        legend: &mut Legend,
        span: impl Fn(Cell) -> Option<Range<usize>>,
        text: &str,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let census = plan.census();
        if census.iter().all(|&(glyph, ..)| legend.tile(glyph).is_some()) {
            return Self::default();
        }
        let bare = Meaning::from(Tile::FLOOR);
        let floors = census.iter().filter(|&&(glyph, ..)| {
            legend.tile(glyph) == Some(bare.tile) && legend.name(glyph).is_none()
        });
        let floor = floors
            .max_by_key(|entry| entry.1)
            .map_or_else(|| legend.glyph_for(&bare), |entry| entry.0);
        let mut marks = Self { floor, ..Self::default() };
        for y in 0..plan.size().height() {
            let (row, mut x) = (plan.row_mut(y), 0);
            while x < row.len() {
                let length = label_length(&row[x..], legend);
                if length > 0 {
                    marks.labels.push(Label {
                        at: Cell::new(x as i32, y),
                        text: row[x..x + length].iter().collect(),
                    });
                    row[x..x + length].fill(floor);
                }
                marks.covered += length;
                x += length.max(1)
                    + if length == 0 {
                        row[x + 1..]
                            .iter()
                            .take_while(|&&next| next == row[x] && next != '(')
                            .count()
                    } else {
                        0
                    };
            }
        }

        let unexplained: Vec<_> =
            plan.census().into_iter().filter(|&(glyph, ..)| legend.tile(glyph).is_none()).collect();
        for (glyph, count, first) in unexplained {
            match count {
                1 if glyph == '@' => marks.you = Some(first),
                1 if is_name(glyph, legend) => marks.waypoints.push((glyph, first)),
                _ => {
                    if problems.len() < LevelError::MOST {
                        let second =
                            plan.size().cells().filter(|&cell| plan.glyph(cell) == glyph).nth(1);
                        let is_twice = count > 1 && (glyph == '@' || is_name(glyph, legend));
                        problems.push(
                            ambiguity(glyph, count, is_twice.then_some(first))
                                .at(text, span(second.filter(|_| is_twice).unwrap_or(first))),
                        );
                    }
                    legend.define(glyph, Tile::FLOOR);
                    continue;
                }
            }
            plan.set(first, floor);
            marks.covered += 1;
        }
        marks
    }
}

/// How many cells at the start of a row are a label.
fn label_length(row: &[char], legend: &Legend) -> usize {
    const LONGEST: usize = 200;
    let row = &row[..row.len().min(LONGEST)];
    if row[0] == '(' && legend.tile('(').is_none() {
        let is_text = |&&glyph: &&char| glyph.width() == Some(1) && !"()#".contains(glyph);
        let inside = row[1..].iter().take_while(is_text).count();
        let is_closed = row.get(inside + 1) == Some(&')')
            && row[1..=inside].iter().any(|glyph| glyph.is_alphanumeric());
        return if is_closed { inside + 2 } else { 0 };
    }
    // A word may have in it a letter that is a tile elsewhere, but not at either end.
    let word = |row: &[char]| {
        let run = row.iter().take_while(|glyph| glyph.is_alphabetic() && glyph.width() == Some(1));
        let is_tile = |at: usize| {
            legend.tile(row[at]).is_some()
                && !(row[at].is_lowercase()
                    && at > 0
                    && row.get(at + 1).is_some_and(|&next| next.is_lowercase() && next != row[at]))
        };
        let length = (0..run.count()).take_while(|&at| !is_tile(at)).count();
        if length >= 3 && row[1..length].iter().any(|&glyph| glyph != row[0]) { length } else { 0 }
    };
    let mut length = if row[0].is_alphabetic() { word(row) } else { 0 };
    // Where a space is no floor, it can only be part of the name, as in `Bedroom 2`.
    let further = |row: &[char]| match word(row) {
        0 if legend.tile(' ') == Some(Tile::VOID) => {
            row.iter().take_while(|&&glyph| is_name(glyph, legend)).count()
        }
        length => length,
    };
    while length > 0 && row.get(length) == Some(&' ') && further(&row[length + 1..]) > 0 {
        length += 1 + further(&row[length + 1..]);
    }
    length
}

fn ambiguity(glyph: char, count: usize, first: Option<Cell>) -> Problem {
    let (name, code) = (glyph_name(glyph), format!("U+{:04X}", u32::from(glyph)));
    let key = if glyph.width().is_some_and(|width| width > 0) {
        glyph.to_string().replace('\\', "\\\\").replace('"', "\\\"")
    } else {
        format!("\\u{:04X}", u32::from(glyph))
    };
    let line = format!(
        "add `\"{key}\" = \"wall\"` (or floor, door, window, furniture, void) under [legend], or pass --legend '{key}=wall'"
    );
    let (message, help) = match (first, glyph.width()) {
        (Some(first), _) => {
            let (times, what) = (
                if count == 2 { "twice".to_owned() } else { format!("{count} times") },
                if glyph == '@' { "you" } else { "a waypoint" },
            );
            (
                format!("{name} stands {times}, first at {first}, so it can't be {what}"),
                format!("keep one of them; or if it is a tile, {line}"),
            )
        }
        (_, Some(2)) => (
            format!("{name} is a double-width character, so it could be one cell or two"),
            format!("to make it one cell, {line}; name a room under [rooms]"),
        ),
        _ if glyph == '\t' => (
            "a tab stands in the grid, and could be any number of cells".to_owned(),
            "put spaces in its place".to_owned(),
        ),
        (_, Some(0) | None) => (
            format!("the invisible character {code} stands in the grid"),
            format!("remove it, or {line}"),
        ),
        _ => (format!("the glyph {name} has no meaning ({count} in the grid)"), line),
    };
    Problem::new(message, help).about_glyph(glyph)
}
