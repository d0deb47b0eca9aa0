//! Works out which glyphs are wall and floor, in a grid that has no `version`.
//!
//! A glyph that the legend gives a meaning is never guessed at. In this order:
//!
//! - In a grid of numbers, 1 is wall and 0 is floor, unless 0 forms the whole outline and 1 fills
//!   at least half of the inside. Where -1 is the floor, both are wall.
//! - A glyph that plainly forms the outline is wall.
//! - `+` is wall if it stands where a `-` and a `|` meet.
//! - A raised dot is floor, and so are the boxes of a Sokoban level.
//! - [`spaces`](super::spaces) settles the spaces.
//! - If there is still no floor, the commonest glyph inside the outline is floor.

use std::collections::BTreeMap;

use bungalow_core::grid::{Cell, Kind, Tile};
use bungalow_core::level::{Legend, Plan};
use unicode_width::UnicodeWidthChar;

use super::cells::TextGrid;
use super::{lines, spaces};

type Counts = BTreeMap<char, usize>;

const DOTS: [char; 4] = ['·', '∙', '•', '⋅'];

fn counts(plan: &Plan) -> Counts {
    let mut counts = Counts::new();
    counts.extend(plan.census().into_iter().map(|(glyph, count, _)| (glyph, count)));
    counts.remove(&Plan::BLANK);
    counts
}

/// How many cells have a glyph that passes a test.
fn count_of(counts: &Counts, test: impl Fn(char) -> bool) -> usize {
    counts.iter().filter(|entry| test(*entry.0)).map(|entry| entry.1).sum()
}

/// Whether most cells are 0 or 1, and neither `#` nor `.` is among the rest.
pub(super) fn is_matrix(plan: &Plan) -> bool {
    plan.row(0).iter().any(|glyph| matches!(glyph, '0' | '1')) && are_digits(&counts(plan))
}

fn are_digits(counts: &Counts) -> bool {
    let digits = count_of(counts, |glyph| matches!(glyph, '0' | '1'));
    digits > 2
        && 2 * digits > count_of(counts, |glyph| glyph != ' ')
        && !counts.contains_key(&'#')
        && !counts.contains_key(&'.')
}

/// Whether the grid is a matrix that holds only numbers, including a 0.
fn are_numbers(grid: &TextGrid<'_>, counts: &Counts) -> bool {
    let is_number = |&glyph: &char| grid.stand_ins.text(glyph).parse::<f64>().is_ok();
    grid.layout.matrix.is_some()
        && counts.contains_key(&'0')
        && counts.keys().filter(|&&glyph| glyph != ' ').all(is_number)
}

/// Adds the guessed walls and floor to the legend, and crops the margins. Returns whether spaces
/// are the floor.
pub(super) fn walls_and_floor(grid: &mut TextGrid<'_>, legend: &mut Legend) -> bool {
    let plan = &grid.plan;
    let (counts, outline) = (counts(plan), outline(plan));
    let guess = |legend: &mut Legend, glyph: char, kind: Kind| {
        if counts.contains_key(&glyph) && legend.get(glyph).is_none() && glyph.width() == Some(1) {
            legend.define(glyph, kind);
        }
    };
    // Tiled's CSV has -1 where there is no tile, and then 0 is a tile like any other.
    let is_blank = |(glyph, cell): (char, &str)| {
        cell == "-1" && counts[&glyph] > 2 && legend.tile(glyph).is_some_and(Tile::is_walkable)
    };
    if grid.stand_ins.iter().any(is_blank) {
        guess(legend, '0', Kind::Wall);
        guess(legend, '1', Kind::Wall);
    } else if are_digits(&counts) {
        let inside = counts.values().sum::<usize>().saturating_sub(outline.values().sum());
        let is_inverted = match ['0', '1'].map(|digit| legend.tile(digit).map(Tile::is_walkable)) {
            [Some(is_walkable), _] => !is_walkable,
            [_, Some(is_walkable)] => is_walkable,
            _ => {
                outline.keys().eq(&['0'])
                    && counts.get(&'1').is_some_and(|&ones| 2 * ones >= inside)
            }
        };
        guess(legend, if is_inverted { '0' } else { '1' }, Kind::Wall);
        guess(legend, if is_inverted { '1' } else { '0' }, Kind::Floor);
    } else {
        // In a matrix of tile numbers, the number on the outline is as often ground as wall.
        let is_number = |&glyph: &char| {
            grid.stand_ins.get(glyph).is_some_and(|cell| cell.parse::<f64>().is_ok())
        };
        if let Some(glyph) =
            outline_glyph(plan, legend, &outline, &counts).filter(|it| !is_number(it))
        {
            guess(legend, glyph, Kind::Wall);
        }
        if are_numbers(grid, &counts) {
            guess(legend, '0', Kind::Floor);
        }
    }
    if counts.contains_key(&'+') && counts.contains_key(&'-') && has_plus_corner(plan) {
        guess(legend, '+', Kind::Wall);
    }
    let boxes = if is_sokoban(&counts) { &['$', '*', '+'][..] } else { &[] };
    for &dot in DOTS.iter().chain(boxes) {
        guess(legend, dot, Kind::Floor);
    }

    let is_floor = |legend: &Legend, glyph: char| legend.tile(glyph) == Some(Tile::FLOOR);
    let floor =
        count_of(&counts, |glyph| is_floor(legend, glyph) && has_certain_meaning(glyph, legend));
    let are_spaces_floor = spaces::classify(grid, legend);
    let walls = count_of(&outline, |glyph| legend.tile(glyph) == Some(Tile::WALL));
    let is_walled = 5 * walls >= 4 * outline.values().sum::<usize>();
    if floor == 0 && !is_floor(legend, ' ') && is_walled {
        let inner = counts
            .iter()
            .map(|(&glyph, count)| (count - outline.get(&glyph).unwrap_or(&0).min(count), glyph));
        let could_be = |&(count, glyph): &(usize, char)| {
            count > 2
                && glyph != ' '
                && (glyph == '-' && counts.contains_key(&'#')
                    || !has_certain_meaning(glyph, legend))
        };
        if let Some((_, glyph)) = inner.filter(could_be).max() {
            guess(legend, glyph, Kind::Floor);
        }
    }
    are_spaces_floor
}

/// Whether there is one player, as many boxes as places for them, and nothing else.
fn is_sokoban(counts: &Counts) -> bool {
    let count = |glyphs: &str| count_of(counts, |glyph| glyphs.contains(glyph));
    counts.keys().all(|&glyph| "# @+$*.".contains(glyph))
        && count("@+") == 1
        && count("$*") > 0
        && count("$") == count(".+")
}

/// Whether a glyph's meaning is certain. That of stairs and arrows is not, since a drawing may use
/// those glyphs for its walls or its floor.
fn has_certain_meaning(glyph: char, legend: &Legend) -> bool {
    legend.get(glyph).is_some() || glyph == ' ' || lines::is_tile(glyph)
}

fn is_drawn(glyph: char) -> bool {
    glyph != ' ' && glyph != Plan::BLANK
}

/// How often each glyph stands in the first or last row, or at an end of another. A grid too small
/// to have an inside has no outline.
pub(super) fn outline(plan: &Plan) -> Counts {
    let (size, mut counts) = (plan.size(), Counts::new());
    let is_filled = |&y: &i32| plan.row(y).iter().copied().any(is_drawn);
    let rows: Vec<_> = (0..size.height()).filter(is_filled).collect();
    if rows.len() <= 2 || size.width() <= 2 {
        return counts;
    }
    for &y in &rows {
        let mut drawn = plan.row(y).iter().copied().filter(|&glyph| is_drawn(glyph));
        let ends = [drawn.next(), drawn.next_back()];
        let is_outer_row = y == rows[0] || y == rows[rows.len() - 1];
        let between = drawn.take_while(|_| is_outer_row);
        for glyph in ends.into_iter().flatten().chain(between) {
            *counts.entry(glyph).or_default() += 1;
        }
    }
    counts
}

/// The glyph that plainly forms the outline: at least three tenths of it alone, and four fifths
/// together with the known walls. Dots never count, and nor does a known tile, such as a window, in
/// an outline that has `#`.
fn outline_glyph(plan: &Plan, legend: &Legend, outline: &Counts, counts: &Counts) -> Option<char> {
    let is_wall = |glyph: char| legend.tile(glyph) == Some(Tile::WALL);
    let (total, walls) = (outline.values().sum::<usize>(), count_of(outline, is_wall));
    let (&glyph, &count) =
        outline.iter().filter(|&(&glyph, _)| !is_wall(glyph)).max_by_key(|&(_, count)| count)?;
    let keeps_meaning = glyph == '.'
        || DOTS.contains(&glyph)
        || has_certain_meaning(glyph, legend) && outline.contains_key(&'#');
    let has_inside = counts.len() > 1 && plan.size().area() > total;
    (!keeps_meaning && has_inside && 10 * count >= 3 * total && 5 * (count + walls) >= 4 * total)
        .then_some(glyph)
}

/// Whether some `+` has a `-` beside it and a `|` above or below it, as the corner of a box has.
fn has_plus_corner(plan: &Plan) -> bool {
    let is = |cell: Cell, dx, dy, glyph| {
        plan.glyph(cell.offset(dx, dy)) == glyph || plan.glyph(cell.offset(-dx, -dy)) == glyph
    };
    plan.size()
        .cells()
        .any(|cell| plan.glyph(cell) == '+' && is(cell, 1, 0, '-') && is(cell, 0, 1, '|'))
}
