//! Joins maps where they touch, and joins a map that wraps round to its own opposite edge.

use std::collections::HashMap;

use bungalow_core::grid::{Cell, Point, Side};
use bungalow_core::level::{Edge, Map};

use crate::import::{HALF, Part, Position, cell_containing, corner_of, square_at};

/// Every step across the edge of a map. `is_joined` tells whether a position in a world is used for
/// joining.
pub(super) fn find(
    parts: &[Part],
    maps: &[Map],
    is_joined: impl Fn(&Position) -> bool,
) -> Vec<Edge> {
    let mut edges = Vec::new();
    let mut join = |(near, from): (usize, Cell),
                    (side, way): (Side, _),
                    (far, to): (usize, Cell)| {
        let is_open =
            |part: &Part, cell, side| part.draft.is_walkable(cell) && !part.draft.bars(cell, side);
        if is_open(&parts[near], from, side)
            && is_open(&parts[far], to, side.opposite())
            && (near, from) != (far, to)
        {
            let (from, to) = (maps[near].in_level(from), maps[far].in_level(to));
            edges.push(Edge { from, side, way, to });
        }
    };
    let numbered = || parts.iter().enumerate();
    let placed =
        numbered().flat_map(|(index, part)| part.positions.iter().map(move |it| (index, it)));
    let placed: Vec<_> = placed.filter(|(_, position)| is_joined(position)).collect();
    for side in [Side::Right, Side::Bottom] {
        let straight = (side, if side == Side::Right { (1, 0) } else { (0, 1) });
        let across = |point: Point| if side == Side::Right { point.x } else { point.y };
        let along = |point: Point| if side == Side::Right { point.y } else { point.x };
        let first = |at: i32| if side == Side::Right { Cell::new(0, at) } else { Cell::new(at, 0) };
        for (index, part) in numbered().filter(|(_, part)| part.loops.contains(&side)) {
            border(part, side)
                .zip(0..)
                .for_each(|(cell, at)| join((index, cell), straight, (index, first(at))));
        }
        let mut by_first_edge = HashMap::<_, Vec<_>>::new();
        for &(index, it) in &placed {
            let first_edge = (it.plane, across(it.corner).round() as i64);
            by_first_edge.entry(first_edge).or_default().push((index, it));
        }
        for &(near, own) in &placed {
            let last_edge = (own.plane, across(own.corner + own.size).round() as i64);
            for &(far, other) in by_first_edge.get(&last_edge).into_iter().flatten() {
                if parts[near].draft.settings.geometry.cells().is_hex() {
                    let steps =
                        hex_steps([&parts[near], &parts[far]], side, own.corner - other.corner);
                    steps.for_each(|(from, way, to)| join((near, from), (side, way), (far, to)));
                    continue;
                }
                let [own_tile, other_tile] =
                    [near, far].map(|it| along(parts[it].placement.tile_size));
                let shift = along(own.corner) - along(other.corner);
                for (cell, at) in border(&parts[near], side).zip(0..) {
                    let middle = (f64::from(at) + 0.5) * own_tile + shift;
                    let beyond = first(square_at(Point::new(middle / other_tile, 0.0)).x);
                    join((near, cell), straight, (far, beyond));
                }
            }
        }
    }
    edges
}

/// The steps across the edge between two maps of hexagons, each as its cell in `near`, the signs of
/// its direction, and its cell in `far`. `apart` is the offset in pixels of `near` from `far`.
fn hex_steps(
    [near, far]: [&Part; 2],
    side: Side,
    apart: Point,
) -> impl Iterator<Item = (Cell, (i32, i32), Cell)> {
    let geometry = near.draft.settings.geometry;
    let [from_tile, to_tile] = [near, far].map(|it| it.placement.tile_size);
    border(near, side).flat_map(move |from| {
        let is_beyond =
            move |to: &Cell| if side == Side::Right { to.x > from.x } else { to.y > from.y };
        geometry.sides(from).filter(is_beyond).map(move |to| {
            let Point { x, y } = corner_of(geometry.cells(), to) + HALF;
            let at = Point::new(
                (x * from_tile.x + apart.x) / to_tile.x,
                (y * from_tile.y + apart.y) / to_tile.y,
            );
            let way = geometry.between(from, to);
            let sign = |it: f64| ((2.0 * it).round() as i32).signum();
            (from, (sign(way.x), sign(way.y)), cell_containing(geometry.cells(), at))
        })
    })
}

/// The cells of a map's right or bottom edge.
fn border(part: &Part, side: Side) -> impl Iterator<Item = Cell> + use<> {
    let (width, height) = (part.draft.size.width(), part.draft.size.height());
    let count = if side == Side::Right { height } else { width };
    (0..count).map(move |at| {
        if side == Side::Right { Cell::new(width - 1, at) } else { Cell::new(at, height - 1) }
    })
}
