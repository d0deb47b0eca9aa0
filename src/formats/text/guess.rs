//! Works out which glyphs are wall and floor, in a grid that has no `version`.
//!
//! A glyph that the legend gives a meaning is never guessed at. In this order:
//!
//! - In a grid of digits, 1 is wall and 0 is floor, unless 0 forms the whole outline and 1 fills
//!   at least half of the inside.
//! - A glyph that plainly forms the outline is wall.
//! - `+` is wall if it stands where a `-` and a `|` meet.
//! - A raised dot is floor.
//! - Spaces are floor if there are no dots, or if they outnumber the dots among them. Those that
//!   lie outside the drawing stay void.
//! - Failing all those, the commonest glyph inside the outline is floor.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthChar;

use crate::grid::{Cell, Kind, Tile};
use crate::level::{Legend, Plan};

type Counts = BTreeMap<char, usize>;

const DOTS: [char; 4] = ['·', '∙', '•', '⋅'];

fn counts(plan: &Plan) -> Counts {
    plan.census()
        .into_iter()
        .filter(|entry| entry.0 != Plan::BLANK)
        .map(|(glyph, count, _)| (glyph, count))
        .collect()
}

/// Whether most cells are 0 or 1, and neither `#` nor `.` is among the rest.
pub(super) fn is_matrix(plan: &Plan) -> bool {
    plan.row(0).iter().any(|glyph| matches!(glyph, '0' | '1')) && are_digits(&counts(plan))
}

fn are_digits(counts: &Counts) -> bool {
    let digits: usize = ['0', '1'].iter().filter_map(|digit| counts.get(digit)).sum();
    digits > 2
        && 2 * digits > counts.values().sum()
        && !counts.contains_key(&'#')
        && !counts.contains_key(&'.')
}

pub(super) fn walls_and_floor(plan: &mut Plan, legend: &mut Legend) {
    let (counts, outline) = (counts(plan), outline(plan));
    let guess = |legend: &mut Legend, glyph: char, kind: Kind| {
        if counts.contains_key(&glyph) && legend.get(glyph).is_none() && glyph.width() == Some(1) {
            legend.define(glyph, kind);
        }
    };
    if are_digits(&counts) {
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
    } else if let Some(glyph) = outline_glyph(plan, legend, &outline, &counts) {
        guess(legend, glyph, Kind::Wall);
    }
    if counts.contains_key(&'+') && counts.contains_key(&'-') && has_plus_corner(plan) {
        guess(legend, '+', Kind::Wall);
    }
    for dot in DOTS {
        guess(legend, dot, Kind::Floor);
    }

    let is_floor = |legend: &Legend, glyph: char| legend.tile(glyph) == Some(Tile::FLOOR);
    let floor: usize =
        counts.iter().filter(|&(&glyph, _)| is_floor(legend, glyph)).map(|(_, count)| count).sum();
    if counts.contains_key(&' ') && legend.get(' ').is_none() {
        guess_spaces(plan, legend, floor);
    }
    let is_walled = outline
        .iter()
        .filter(|&(&glyph, _)| legend.tile(glyph) == Some(Tile::WALL))
        .map(|(_, count)| 5 * count)
        .sum::<usize>()
        >= 4 * outline.values().sum::<usize>();
    if floor == 0 && !is_floor(legend, ' ') && is_walled {
        let inner = counts
            .iter()
            .map(|(&glyph, count)| (count - outline.get(&glyph).unwrap_or(&0).min(count), glyph));
        let could_be = |&(count, glyph): &(usize, char)| {
            count > 2 && (glyph == '-' && counts.contains_key(&'#') || legend.tile(glyph).is_none())
        };
        if let Some((_, glyph)) = inner.filter(could_be).max() {
            guess(legend, glyph, Kind::Floor);
        }
    }
}

fn is_drawn(glyph: char) -> bool {
    glyph != ' ' && glyph != Plan::BLANK
}

/// How often each glyph stands in the first or last row, or at an end of another. A grid too small
/// to have an inside has no outline.
fn outline(plan: &Plan) -> Counts {
    let (size, mut counts) = (plan.size(), Counts::new());
    for y in (0..size.height()).filter(|_| size.height() > 2 && size.width() > 2) {
        let mut drawn = plan.row(y).iter().copied().filter(|&glyph| is_drawn(glyph));
        let ends = [drawn.next(), drawn.next_back()];
        let between = drawn.take(if y == 0 || y == size.height() - 1 { usize::MAX } else { 0 });
        ends.into_iter()
            .flatten()
            .chain(between)
            .for_each(|glyph| *counts.entry(glyph).or_default() += 1);
    }
    counts
}

/// The glyph that makes up four fifths of the outline with the known walls, and a good part alone.
/// One with a meaning of its own, such as a window, keeps it among walls of `#`.
fn outline_glyph(plan: &Plan, legend: &Legend, outline: &Counts, counts: &Counts) -> Option<char> {
    let is_wall = |glyph: char| legend.tile(glyph) == Some(Tile::WALL);
    let (total, walls) = outline.iter().fold((0, 0), |(total, walls), (&glyph, count)| {
        (total + count, walls + count * usize::from(is_wall(glyph)))
    });
    let (&glyph, &count) =
        outline.iter().filter(|&(&glyph, _)| !is_wall(glyph)).max_by_key(|&(_, count)| count)?;
    let keeps_meaning = glyph == '.'
        || DOTS.contains(&glyph)
        || legend.tile(glyph).is_some() && outline.contains_key(&'#');
    let has_inside = counts.len() > 1 && plan.size().area() > total;
    (!keeps_meaning && has_inside && 10 * count >= 3 * total && 5 * (count + walls) >= 4 * total)
        .then_some(glyph)
}

fn has_plus_corner(plan: &Plan) -> bool {
    let is = |cell: Cell, dx, dy, glyph| {
        plan.glyph(cell.offset(dx, dy)) == glyph || plan.glyph(cell.offset(-dx, -dy)) == glyph
    };
    plan.size()
        .cells()
        .any(|cell| plan.glyph(cell) == '+' && is(cell, 1, 0, '-') && is(cell, 0, 1, '|'))
}

fn guess_spaces(plan: &mut Plan, legend: &mut Legend, floor: usize) {
    let size = plan.size();
    let mut columns = vec![(i32::MAX, i32::MIN); size.width() as usize];
    let mut rows = vec![(i32::MAX, i32::MIN); size.height() as usize];
    for cell in size.cells().filter(|&cell| is_drawn(plan.glyph(cell))) {
        for (extent, at) in
            [(&mut columns[cell.x as usize], cell.y), (&mut rows[cell.y as usize], cell.x)]
        {
            *extent = (extent.0.min(at), extent.1.max(at));
        }
    }
    let is_enclosed = |cell: Cell| {
        let ((top, bottom), (left, right)) = (columns[cell.x as usize], rows[cell.y as usize]);
        top < cell.y && cell.y < bottom && left < cell.x && cell.x < right
    };
    let spaces = || size.cells().filter(|&cell| plan.glyph(cell) == ' ');
    let mut inside: Vec<_> = spaces().filter(|&cell| is_enclosed(cell)).collect();
    let is_among_dots = |cell: &Cell| {
        cell.sides().iter().any(|&side| legend.tile(plan.glyph(side)) == Some(Tile::FLOOR))
    };
    if floor > 0 && (inside.len() <= floor || !inside.iter().any(is_among_dots)) {
        return;
    }
    legend.define(' ', Kind::Floor);
    if inside.is_empty() {
        return;
    }
    // The floor is every space that is joined to an enclosed one, as a maze's entrance is.
    let mut is_floor = vec![false; size.area()];
    for &cell in &inside {
        is_floor[size.at(cell)] = true;
    }
    while let Some(cell) = inside.pop() {
        let onward = cell.sides().into_iter().filter(|&side| plan.glyph(side) == ' ');
        inside
            .extend(onward.filter(|&side| !std::mem::replace(&mut is_floor[size.at(side)], true)));
    }
    for cell in size.cells() {
        if plan.glyph(cell) == ' ' && !is_floor[size.at(cell)] {
            plan.set(cell, Plan::BLANK);
        }
    }
}
