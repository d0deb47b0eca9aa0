//! Hexagons, which are stored as rows and columns of which every other is shifted by half a cell.
//!
//! All is worked out for shifted rows. Shifted columns are the same with x and y exchanged.

use super::{Cell, Cells, Moves, Point};

/// How far apart two rows are, where the centres of neighbours are 1 apart: half the root of 3.
const ROW_SPACING: f64 = 0.866_025_403_784_438_6;

impl Cells {
    /// The steps to a hexagon's six neighbours, in order round it. Each is the half cells that it
    /// goes along a row, and the rows that it crosses.
    pub(crate) const HEX_STEPS: [(i32, i32); 6] =
        [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)];

    /// Whether the cells are hexagons.
    #[inline]
    pub const fn is_hex(self) -> bool {
        !matches!(self, Self::Square)
    }

    /// Whether the cells are hexagons that lie in columns, with flat tops.
    #[inline]
    pub const fn has_shifted_columns(self) -> bool {
        matches!(self, Self::HexOddColumns | Self::HexEvenColumns)
    }

    /// Whether a cell's row lies half a cell to the right, or its column half a cell down.
    #[inline]
    pub const fn is_shifted(self, cell: Cell) -> bool {
        match self {
            Self::Square => false,
            Self::HexOddRows => cell.y & 1 == 1,
            Self::HexEvenRows => cell.y & 1 == 0,
            Self::HexOddColumns => cell.x & 1 == 1,
            Self::HexEvenColumns => cell.x & 1 == 0,
        }
    }

    /// The shape that describes these cells once `corner` is taken as 0,0. Cropping a grid of
    /// hexagons can turn its odd rows or columns into even ones.
    #[must_use]
    pub const fn counted_from(self, corner: Cell) -> Self {
        match (self.has_shifted_columns(), self.is_shifted(corner)) {
            _ if !self.is_hex() => self,
            (false, false) => Self::HexOddRows,
            (false, true) => Self::HexEvenRows,
            (true, false) => Self::HexOddColumns,
            (true, true) => Self::HexEvenColumns,
        }
    }

    /// Converts `(x, y)` to `(along a row, across the rows)`, or back. That exchanges the two for
    /// shifted columns, and changes nothing for shifted rows.
    #[inline]
    fn along_rows<T>(self, x: T, y: T) -> (T, T) {
        if self.has_shifted_columns() { (y, x) } else { (x, y) }
    }

    /// The directions of a hexagon's neighbours: the four straight ones, and the two diagonals on the
    /// side that it is shifted to.
    #[inline]
    pub(super) const fn hex_moves(self, cell: Cell) -> Moves {
        // From the highest bit: north-east, north-west, south-west, south-east.
        Moves(match (self.has_shifted_columns(), self.is_shifted(cell)) {
            (false, true) => 0b1001_1111,
            (false, false) => 0b0110_1111,
            (true, true) => 0b0011_1111,
            (true, false) => 0b1100_1111,
        })
    }

    /// The fewest steps between two hexagons. Each step to another row also gains half a cell along it.
    #[inline]
    pub(super) fn hex_steps(self, from: Cell, to: Cell) -> u32 {
        let (dx, dy) = (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y));
        let (along, rows) = self.along_rows(dx, dy);
        let halves = 2 * along + i64::from(self.is_shifted(to)) - i64::from(self.is_shifted(from));
        rows.abs().max(i64::midpoint(halves.abs(), rows.abs())) as u32
    }

    /// The hexagon at an offset from `cell`, where the offset is a sum of
    /// [`HEX_STEPS`](Self::HEX_STEPS).
    #[inline]
    pub(crate) fn hex_offset(self, cell: Cell, (halves, rows): (i32, i32)) -> Cell {
        let (dx, dy) = self.along_rows((halves + i32::from(self.is_shifted(cell))) >> 1, rows);
        cell.offset(dx, dy)
    }

    /// The [steps to the six neighbours](Self::HEX_STEPS) as vectors on the plane, which are also
    /// the normals of a hexagon's sides.
    #[inline]
    pub(super) fn hex_normals(self) -> [Point; 6] {
        let normal = |(halves, rows)| {
            self.along_rows(f64::from(halves) / 2.0, f64::from(rows) * ROW_SPACING)
        };
        Self::HEX_STEPS.map(|way| normal(way).into())
    }

    /// How far along its row a position is shifted on the plane when it lies `rows` (a fraction)
    /// above or below the centre of `cell`. The next row is shifted by half a cell.
    fn drift(self, cell: Cell, rows: f64) -> f64 {
        rows.abs() * if self.is_shifted(cell) { -0.5 } else { 0.5 }
    }

    pub(super) fn hex_to_plane(self, position: Point) -> Point {
        let cell = position.cell();
        let offset = position - cell.into();
        let (along, rows) = self.along_rows(offset.x, offset.y);
        self.hex_centre(cell)
            + self.along_rows(along + self.drift(cell, rows), rows * ROW_SPACING).into()
    }

    /// A point of the plane as a position in cells. A hexagon's corners stick out of the square of
    /// positions that round to it, so points there are clamped to just inside that square.
    pub(super) fn hex_to_cells(self, point: Point) -> Point {
        /// An offset that still rounds to its own cell, in either direction.
        const UNDER_HALF: f64 = 0.499;
        let cell = self.hex_at(point);
        let inside = |offset: f64| offset.clamp(-UNDER_HALF, UNDER_HALF);
        let offset = point - self.hex_centre(cell);
        let (along, across) = self.along_rows(offset.x, offset.y);
        let rows = inside(across / ROW_SPACING);
        Point::from(cell) + self.along_rows(inside(along - self.drift(cell, rows)), rows).into()
    }

    pub(super) fn hex_centre(self, cell: Cell) -> Point {
        let (along, row) = self.along_rows(f64::from(cell.x), f64::from(cell.y));
        let shift = if self.is_shifted(cell) { 0.5 } else { 0.0 };
        self.along_rows(along + shift, row * ROW_SPACING).into()
    }

    /// The hexagon that a point lies in: the one with the nearest centre, of the two rows about it.
    pub(super) fn hex_at(self, point: Point) -> Cell {
        let (along, across) = self.along_rows(point.x, point.y);
        let first = Point::new(0.0, across / ROW_SPACING - 0.5).cell().y;
        let [above, below] = [first, first.saturating_add(1)].map(|row| {
            let shift = if self.is_shifted(self.along_rows(0, row).into()) { 0.5 } else { 0.0 };
            Cell::from(self.along_rows(Point::new(along - shift, 0.0).cell().x, row))
        });
        let gap = |cell| self.hex_centre(cell).distance(point);
        if gap(above) < gap(below) { above } else { below }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_a_hair_off_a_centre_is_in_that_hexagon() {
        for (cells, at) in
            Cells::ALL[1..].iter().flat_map(|&cells| (-9..300).map(move |at| (cells, at)))
        {
            let cell = Cell::new(at, at);
            let centre = cells.hex_centre(cell);
            for nudge in [f64::next_down, f64::next_up] {
                assert_eq!(cells.hex_at(Point::new(nudge(centre.x), nudge(centre.y))), cell);
            }
        }
    }
}
