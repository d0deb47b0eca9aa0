//! Finds the cells that could part one room from the next: doors, and gaps in walls.

use rustc_hash::FxHashSet;

use crate::grid::{Cell, Grid, Kind};

/// The widest gap in a wall that counts as a doorway, in cells.
pub(super) const WIDEST: i32 = 2;
/// The thickest wall that a single doorway leads through, in cells.
pub(super) const THICKEST: i32 = 3;

/// For each cell, whether it is a door or lies in a gap.
pub(super) fn find(grid: &Grid) -> Vec<bool> {
    let size = grid.size();
    let mut doorway: Vec<_> = grid.tiles().map(|tile| tile.kind() == Kind::Door).collect();
    if grid.geometry().cells().is_hex() {
        for cell in hex_gaps(grid) {
            doorway[size.at(cell)] = true;
        }
        return doorway;
    }
    // No passage begins where there is floor both to the left and above.
    let is_floor: Vec<_> = grid.tiles().map(|tile| tile.kind() == Kind::Floor).collect();
    let floor_at = |cell| size.index(cell).is_some_and(|index| is_floor[index]);
    let may_begin = |&cell: &Cell| {
        floor_at(cell) && !(floor_at(cell.offset(-1, 0)) && floor_at(cell.offset(0, -1)))
    };
    for cell in size.cells().filter(may_begin) {
        for turned in [false, true] {
            let view = OrientedGrid { grid, turned };
            let cell = view.cell(cell.x, cell.y);
            if let Some(passage) = view.passage_from(cell) {
                for y in view.doorway_rows(&passage).into_iter().flatten() {
                    for x in passage.left..=passage.right {
                        doorway[size.at(view.cell(x, y))] = true;
                    }
                }
            }
        }
    }
    doorway
}

/// The hexagons that lie in gaps: one, or two side by side, with wall on both sides and a room just
/// ahead.
fn hex_gaps(grid: &Grid) -> Vec<Cell> {
    let (geometry, kind) = (grid.geometry(), |cell| grid.tile(cell).kind());
    let is_inside = |cell| matches!(kind(cell), Kind::Floor | Kind::Furniture);
    let is_clear = |cell| is_inside(cell) && geometry.sides(cell).all(is_inside);
    let is_by_wall = |&cell: &Cell| kind(cell) == Kind::Floor && !is_clear(cell);
    let is_gap = |gap: &[Cell]| {
        let mut ring: Vec<_> = gap.iter().flat_map(|&cell| geometry.sides(cell)).collect();
        ring.sort_unstable();
        ring.dedup();
        ring.retain(|cell| !gap.contains(cell));
        let (open, walls): (Vec<_>, Vec<_>) = ring.iter().partition(|&&cell| is_inside(cell));
        // The ring is a circle, so each stretch of floor in it has two ends.
        let ends =
            open.iter().flat_map(|&cell| geometry.sides(cell)).filter(|it| walls.contains(it));
        // Two pillars with a gap between them are not a wall.
        let is_built = |cell| !is_inside(cell) && kind(cell) != Kind::Void;
        ends.count() == 4
            && walls.iter().any(|&wall| geometry.sides(wall).any(is_built))
            && open.iter().any(|&cell| geometry.sides(cell).any(is_clear))
    };
    let by_walls: Vec<_> = grid.size().cells().filter(is_by_wall).collect();
    let narrow: FxHashSet<_> = by_walls.iter().copied().filter(|&cell| is_gap(&[cell])).collect();
    let is_apart = |cell: &Cell| {
        !narrow.contains(cell) && geometry.sides(*cell).all(|near| !narrow.contains(&near))
    };
    let pairs = by_walls.into_iter().filter(is_apart).flat_map(|cell| {
        let others = geometry.sides(cell).filter(move |&other| cell < other);
        others.filter(is_by_wall).filter(is_apart).map(move |other| [cell, other])
    });
    pairs.filter(|pair| is_gap(pair)).flatten().chain(narrow.iter().copied()).collect()
}

/// Rows of floor, at most [`WIDEST`] across, with wall to the left and right of each.
struct Passage {
    left: i32,
    right: i32,
    top: i32,
    bottom: i32,
}

/// The grid, or the grid with x and y exchanged, so that passages need only run downwards.
struct OrientedGrid<'a> {
    grid: &'a Grid,
    turned: bool,
}

impl OrientedGrid<'_> {
    fn cell(&self, x: i32, y: i32) -> Cell {
        if self.turned { Cell::new(y, x) } else { Cell::new(x, y) }
    }

    fn kind(&self, x: i32, y: i32) -> Kind {
        self.grid.tile(self.cell(x, y)).kind()
    }

    /// Whether a cell is part of a room's inside. Furniture narrows nothing.
    fn is_inside(&self, x: i32, y: i32) -> bool {
        matches!(self.kind(x, y), Kind::Floor | Kind::Furniture)
    }

    fn is_narrow(&self, left: i32, right: i32, y: i32) -> bool {
        !self.is_inside(left - 1, y)
            && !self.is_inside(right + 1, y)
            && (left..=right).all(|x| self.kind(x, y) == Kind::Floor)
    }

    /// The passage whose top left cell this is.
    fn passage_from(&self, Cell { x: left, y: top }: Cell) -> Option<Passage> {
        let right = (left..left + WIDEST).find(|&right| self.is_narrow(left, right, top))?;
        if self.is_narrow(left, right, top - 1) {
            return None;
        }
        let bottom = (top..i32::MAX).take_while(|&y| self.is_narrow(left, right, y)).last()?;
        Some(Passage { left, right, top, bottom })
    }

    /// A short passage through a wall is a doorway as a whole. A longer one is a corridor, with a
    /// doorway at each end that opens through a wall into a room.
    fn doorway_rows(&self, passage: &Passage) -> [std::ops::Range<i32>; 2] {
        let &Passage { left, right, top, bottom } = passage;
        let is_open = |y| (left..=right).all(|x| self.is_inside(x, y));
        let flanks = |y| [left - 1, right + 1].map(|x| self.is_inside(x, y));
        let widens = |y| is_open(y) && flanks(y).contains(&true);
        // Two pillars with a gap between them are not a wall.
        let is_built = |x, y| !self.is_inside(x, y) && self.kind(x, y) != Kind::Void;
        let in_wall = |y| is_built(left - 2, y) || is_built(right + 2, y);
        let is_short = bottom - top < THICKEST;
        if is_short && widens(top - 1) && widens(bottom + 1) && (top..=bottom).all(in_wall) {
            return [top..bottom + 1, 0..0];
        }
        [(top, -1), (bottom, 1)].map(|(end, out)| {
            let into_room =
                is_open(end + out) && flanks(end + out) == [true; 2] && is_open(end + 2 * out);
            if into_room && in_wall(end) { end..end + 1 } else { 0..0 }
        })
    }
}
