//! A rectangle of cells, and where each of them goes when it is moved or flipped.

use bungalow::grid::{Cell, Side, Size};

use crate::tui::action::Axis;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    /// The top left cell and the bottom right one.
    pub(super) first: Cell,
    pub(super) last: Cell,
}

impl Area {
    pub(super) fn between(a: Cell, b: Cell) -> Self {
        Self {
            first: Cell::new(a.x.min(b.x), a.y.min(b.y)),
            last: Cell::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x)
            && (self.first.y..=self.last.y).contains(&cell.y)
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { first, last } = self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
    }

    /// The shift that takes one cell to another, or as near as keeps all of this inside a level.
    pub(super) fn shift(self, from: Cell, to: Cell, size: Size) -> Motion {
        Motion::Shift(
            (to.x - from.x).min(size.width() - 1 - self.last.x).max(-self.first.x),
            (to.y - from.y).min(size.height() - 1 - self.last.y).max(-self.first.y),
        )
    }

    /// Where a cell goes.
    pub(super) fn send(self, cell: Cell, motion: Motion) -> Cell {
        match motion {
            Motion::Shift(dx, dy) => cell.offset(dx, dy),
            Motion::Flip(Axis::Across) => Cell::new(self.first.x + self.last.x - cell.x, cell.y),
            Motion::Flip(Axis::Down) => Cell::new(cell.x, self.first.y + self.last.y - cell.y),
        }
    }

    /// Where the top left corner is of something that is so many cells wide and high, once it has gone.
    pub(super) fn send_corner(self, corner: Cell, extent: (i32, i32), motion: Motion) -> Cell {
        let far = corner.offset(extent.0 - 1, extent.1 - 1);
        Self::between(self.send(corner, motion), self.send(far, motion)).first
    }

    pub(super) fn after(self, motion: Motion) -> Self {
        Self::between(self.send(self.first, motion), self.send(self.last, motion))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    Shift(i32, i32),
    Flip(Axis),
}

impl Motion {
    pub(super) const fn side(self, side: Side) -> Side {
        match (self, side) {
            (Self::Flip(Axis::Across), Side::Left | Side::Right)
            | (Self::Flip(Axis::Down), Side::Top | Side::Bottom) => side.opposite(),
            _ => side,
        }
    }

    /// What becomes of an angle in degrees.
    pub(super) fn angle(self, angle: f64) -> f64 {
        match self {
            Self::Shift(..) => angle,
            Self::Flip(Axis::Across) => (540.0 - angle) % 360.0,
            Self::Flip(Axis::Down) => (360.0 - angle) % 360.0,
        }
    }
}
