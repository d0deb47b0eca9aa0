//! A rectangle of cells.

use serde::{Deserialize, Serialize};

use super::{Cell, Size};

/// The cells from one corner to the other, both included. It has none if `last` comes before `first`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    /// The top left cell.
    pub first: Cell,
    /// The bottom right cell.
    pub last: Cell,
}

impl Area {
    /// The area with two cells as opposite corners, in either order.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self {
            first: Cell::new(a.x.min(b.x), a.y.min(b.y)),
            last: Cell::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    /// Whether a cell is in it.
    pub const fn contains(self, Cell { x, y }: Cell) -> bool {
        self.first.x <= x && x <= self.last.x && self.first.y <= y && y <= self.last.y
    }

    pub(crate) const fn width(self) -> usize {
        (self.last.x - self.first.x + 1) as usize
    }

    pub(crate) const fn height(self) -> usize {
        (self.last.y - self.first.y + 1) as usize
    }

    /// How many cells it has.
    pub(crate) const fn count(self) -> usize {
        self.width() * self.height()
    }

    /// The index of one of the area's cells, counting row by row from its top left.
    #[inline]
    pub(crate) const fn at(self, cell: Cell) -> usize {
        (cell.y - self.first.y) as usize * self.width() + (cell.x - self.first.x) as usize
    }

    /// Its cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
    }

    /// The cell of this area that is nearest to the given cell, which may lie outside it.
    pub fn clamp(self, Cell { x, y }: Cell) -> Cell {
        Cell::new(x.max(self.first.x).min(self.last.x), y.max(self.first.y).min(self.last.y))
    }

    /// The area extended by `by` cells on each of its four sides.
    #[must_use]
    pub const fn grown(self, by: i32) -> Self {
        Self { first: self.first.offset(-by, -by), last: self.last.offset(by, by) }
    }

    /// The intersection of this area with another.
    #[must_use]
    pub fn within(self, other: Self) -> Self {
        Self {
            first: Cell::new(self.first.x.max(other.first.x), self.first.y.max(other.first.y)),
            last: Cell::new(self.last.x.min(other.last.x), self.last.y.min(other.last.y)),
        }
    }

    /// Its width and height, each brought within what a [`Size`] can be.
    pub fn size(self) -> Size {
        let side = |first: i32, last: i32| last.saturating_sub(first).saturating_add(1);
        Size::clamped(side(self.first.x, self.last.x), side(self.first.y, self.last.y))
    }
}

impl From<Cell> for Area {
    fn from(cell: Cell) -> Self {
        Self { first: cell, last: cell }
    }
}

impl From<Size> for Area {
    fn from(size: Size) -> Self {
        Self { first: Cell::default(), last: Cell::new(size.width() - 1, size.height() - 1) }
    }
}
