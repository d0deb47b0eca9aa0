//! The sides that cells can't be entered through: from tiles' properties, and from lines along edges.

use bungalow_core::grid::{Cell, Point, Side};

use super::model::{Gid, Properties};
use super::raster::cell_of;
use crate::import::names::{is_on, says_walkable, side_named, words};

/// How far from a cell's edge a line may lie, in cells. Lines are often drawn by hand.
const SLACK: f64 = 0.125;

/// A side of a tile that can't be crossed, on the way in or on the way out.
#[derive(Clone, Copy)]
pub(super) struct Bar {
    side: Side,
    is_outward: bool,
}

impl Bar {
    /// The cell and side that it bars, for a tile that stands flipped on a cell.
    pub(super) fn placed(self, cell: Cell, gid: Gid) -> (Cell, Side) {
        let [across, down, diagonally] = gid.flips();
        let Cell { x, y } = self.side.of(Cell::default());
        let (x, y) = if diagonally { (y, x) } else { (x, y) };
        let next = cell.offset(if across { -x } else { x }, if down { -y } else { y });
        let side = Side::facing(cell, next).unwrap_or(self.side);
        if self.is_outward { (next, side.opposite()) } else { (cell, side) }
    }
}

/// What a property bars, or `None` if it does not plainly speak of sides.
pub(super) fn bars_of(name: &str, value: &str) -> Option<Vec<Bar>> {
    let (sides, rest): (Vec<_>, Vec<_>) =
        words(name).into_iter().partition(|word| side_named(word).is_some());
    let rest: String =
        rest.into_iter().filter(|it| !["ge", "is", "from", "side"].contains(&&**it)).collect();
    let listed = || {
        let listed: Option<Vec<_>> = words(value).iter().map(|word| side_named(word)).collect();
        listed.filter(|listed| !listed.is_empty())
    };
    let is_flag = ["true", "false", "yes", "no", "1", "0"].contains(&&*value.trim().to_lowercase());
    let says_barred = [
        "collide",
        "collides",
        "collision",
        "collidable",
        "solid",
        "block",
        "blocks",
        "blocked",
        "noentry",
    ]
    .contains(&rest.as_str());
    let barred: Vec<_> = match (&sides[..], rest.as_str()) {
        ([side], _) if is_flag && (says_barred || says_walkable(&rest)) => {
            side_named(side).filter(|_| is_on(value) == says_barred).into_iter().collect()
        }
        ([], "noentry") => listed()?,
        ([], "enter" | "exit") => {
            let open = listed()?;
            Side::ALL.into_iter().filter(|side| !open.contains(side)).collect()
        }
        // As an arrow does, it lets nobody in against its direction.
        ([], "oneway") => listed().filter(|listed| listed.len() == 1)?,
        _ => return None,
    };
    Some(barred.into_iter().map(|side| Bar { side, is_outward: rest == "exit" }).collect())
}

pub(super) fn bars(properties: &Properties) -> Vec<Bar> {
    properties.values.iter().filter_map(|(name, value)| bars_of(name, value)).flatten().collect()
}

/// A straight stretch of cell edges.
pub(super) struct Edge {
    /// The first and the last cell that it runs along, and on which side of them.
    cells: [Cell; 2],
    side: Side,
}

impl Edge {
    /// The edges that a line runs along, and whether any part of it runs elsewhere.
    pub(super) fn along(line: &[Point], offset: Point) -> (Vec<Self>, bool) {
        let corner = |point: Point| {
            let (point, corner) = (point + offset, cell_of(point + offset + Point::new(0.5, 0.5)));
            let off = point - corner.into();
            (off.x.abs() <= SLACK && off.y.abs() <= SLACK).then_some(corner)
        };
        let (mut edges, mut strays) = (Vec::new(), false);
        for &[from, to] in line.array_windows() {
            match corner(from).zip(corner(to)) {
                Some((a, b)) if a == b => {}
                Some((a, b)) if a.x == b.x || a.y == b.y => {
                    let (first, end) = (a.min(b), a.max(b));
                    let (side, last) = if a.x == b.x {
                        (Side::Left, end.offset(0, -1))
                    } else {
                        (Side::Top, end.offset(-1, 0))
                    };
                    edges.push(Self { cells: [first, last], side });
                }
                _ => strays = true,
            }
        }
        let is_left_out = strays || edges.is_empty();
        (edges, is_left_out)
    }

    /// The sides that it bars when moved by some cells, as far as it lies between two corners.
    pub(super) fn sides(
        &self,
        by: Cell,
        [low, high]: [Cell; 2],
    ) -> impl Iterator<Item = (Cell, Side)> {
        let ([first, last], side) = (self.cells.map(|cell| cell.offset(by.x, by.y)), self.side);
        let columns = first.x.max(low.x)..=last.x.min(high.x);
        let rows = (first.y.max(low.y)..=last.y.min(high.y)).take(if columns.is_empty() {
            0
        } else {
            usize::MAX
        });
        let cells = rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)));
        // Nobody comes in from beyond the level's own edge.
        let inner = cells.filter(move |&cell| side.of(cell).x >= low.x && side.of(cell).y >= low.y);
        inner.flat_map(move |cell| [(cell, side), (side.of(cell), side.opposite())])
    }
}
