//! Where each cell of an area goes when that is moved or flipped.

use bungalow::grid::{Area, Cell, Side};
use bungalow::level::Level;

use crate::tui::action::Axis;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    Shift(i32, i32),
    Flip(Axis),
}

impl Motion {
    /// The shift that takes one cell to another, or as near as keeps all of an area inside a level.
    /// Hexagons keep their shape only if they go by an even number of their rows or columns.
    pub(super) fn shift(area: Area, from: Cell, to: Cell, level: &Level) -> Self {
        let (size, cells) = (level.size(), level.settings().geometry.cells());
        let dx = (to.x - from.x).min(size.width() - 1 - area.last.x).max(-area.first.x);
        let dy = (to.y - from.y).min(size.height() - 1 - area.last.y).max(-area.first.y);
        match (cells.is_hex(), cells.has_shifted_columns()) {
            (false, _) => Self::Shift(dx, dy),
            (true, false) => Self::Shift(dx, dy - dy % 2),
            (true, true) => Self::Shift(dx - dx % 2, dy),
        }
    }

    /// Where a cell of an area goes.
    pub(super) const fn cell(self, area: Area, cell: Cell) -> Cell {
        match self {
            Self::Shift(dx, dy) => cell.offset(dx, dy),
            Self::Flip(Axis::Across) => Cell::new(area.first.x + area.last.x - cell.x, cell.y),
            Self::Flip(Axis::Down) => Cell::new(cell.x, area.first.y + area.last.y - cell.y),
        }
    }

    /// Where the top left corner is of something in an area that is so many cells wide and high, once it has gone.
    pub(super) fn corner(self, area: Area, corner: Cell, extent: (i32, i32)) -> Cell {
        let far = corner.offset(extent.0 - 1, extent.1 - 1);
        Area::between(self.cell(area, corner), self.cell(area, far)).first
    }

    /// Where a whole area goes.
    pub(super) fn area(self, area: Area) -> Area {
        Area::between(self.cell(area, area.first), self.cell(area, area.last))
    }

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
