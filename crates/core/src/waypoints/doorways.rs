//! Finds the cells that could part one room from the next: doors, and gaps in walls.

use crate::grid::{Cell, Grid, Kind};

/// The widest gap that is a doorway, and the thickest wall that is passed in one.
pub(super) const WIDEST: i32 = 2;
pub(super) const THICKEST: i32 = 3;

/// For each cell, whether it is a door or lies in a gap.
pub(super) fn find(grid: &Grid) -> Vec<bool> {
    let size = grid.size();
    let mut doorway: Vec<_> = grid.tiles().map(|tile| tile.kind() == Kind::Door).collect();
    for turned in [false, true] {
        let plan = Plan { grid, turned };
        for cell in if turned { size.transposed() } else { size }.cells() {
            if let Some(passage) = plan.passage_from(cell) {
                for y in plan.doorway_rows(&passage).into_iter().flatten() {
                    for x in passage.left..=passage.right {
                        doorway[size.at(plan.cell(x, y))] = true;
                    }
                }
            }
        }
    }
    doorway
}

/// Rows of floor, at most [`WIDEST`] across, with wall to the left and right of each.
struct Passage {
    left: i32,
    right: i32,
    top: i32,
    bottom: i32,
}

/// The grid, or the grid with x and y exchanged, so that passages need only run downwards.
struct Plan<'a> {
    grid: &'a Grid,
    turned: bool,
}

impl Plan<'_> {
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
        let in_wall = |y| {
            [left - 2, right + 2]
                .iter()
                .any(|&x| !self.is_inside(x, y) && self.kind(x, y) != Kind::Void)
        };
        if bottom - top < THICKEST
            && widens(top - 1)
            && widens(bottom + 1)
            && (top..=bottom).all(in_wall)
        {
            return [top..bottom + 1, 0..0];
        }
        [(top, -1), (bottom, 1)].map(|(end, out)| {
            let into_room =
                is_open(end + out) && flanks(end + out) == [true; 2] && is_open(end + 2 * out);
            if into_room && in_wall(end) { end..end + 1 } else { 0..0 }
        })
    }
}
