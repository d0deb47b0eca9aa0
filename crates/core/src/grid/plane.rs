//! The plane that the cells lie in, where lengths and angles are true.
//!
//! A public [`Point`] is in cells as they are drawn, so that `x,y` is the middle of the cell `x,y`
//! whatever its shape. Lines, sight and movers work on the plane. On squares the two are the same.

use super::{Cell, Diagonals, Direction, Geometry, Point, Size, Tile};

impl Geometry {
    /// Where a cell, or a position in cells, lies on the plane.
    #[inline]
    pub fn to_plane(self, position: impl Into<Point>) -> Point {
        let position = position.into();
        if self.cells().is_hex() { self.cells().hex_to_plane(position) } else { position }
    }

    /// A point of the plane as a position in cells, which [rounds](Point::cell) to the cell that it is in.
    #[inline]
    pub fn to_cells(self, point: Point) -> Point {
        if self.cells().is_hex() { self.cells().hex_to_cells(point) } else { point }
    }

    /// The vector from the centre of one cell to the centre of another, on the plane.
    #[inline]
    pub fn between(self, from: Cell, to: Cell) -> Point {
        self.centre(to) - self.centre(from)
    }

    /// The straight distance between two centres.
    #[inline]
    pub fn distance(self, from: Cell, to: Cell) -> f64 {
        self.between(from, to).length()
    }

    /// The least that a leg between two centres costs over plain floor.
    #[inline]
    pub(crate) fn leg_length(self, from: Cell, to: Cell) -> f64 {
        if !self.costs_legs_by_steps() {
            return from.distance(to);
        }
        self.fixed_point().to_f64(self.open_ground(Tile::COST_SCALE).between(from, to))
    }

    /// The cells that share a side with `cell`.
    pub fn sides(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        self.around(cell).take(if self.cells().is_hex() { 6 } else { 4 })
    }

    /// The cells that share a side or a corner with `cell`.
    pub(crate) fn around(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let moves = self.with_diagonals(Diagonals::Any).moves(cell, u8::MAX);
        let ways = Direction::ALL.into_iter().filter(move |&way| moves.contains(way));
        ways.map(move |way| cell.offset(way.delta().0, way.delta().1))
    }

    /// The neighbour of `cell` in a direction, where `dx` and `dy` are each -1, 0 or 1. Where a
    /// diagonal direction leads to no neighbour of a hexagon, the result is the neighbour in the
    /// next row with the same `x`, or for shifted columns the one in the next column with the same
    /// `y`.
    pub fn towards(self, cell: Cell, dx: i32, dy: i32) -> Cell {
        let slanting = cell.offset(dx, dy);
        match self.around(cell).any(|near| near == slanting) {
            true => slanting,
            false if self.cells().has_shifted_columns() => cell.offset(dx, 0),
            false => cell.offset(0, dy),
        }
    }

    /// The first and the last of a rectangle of cells that covers a rectangle of the plane.
    #[inline]
    pub(crate) fn covering(self, low: Point, high: Point) -> [Cell; 2] {
        let rim = i32::from(self.cells().is_hex());
        [self.cell_at(low).offset(-rim, -rim), self.cell_at(high).offset(rim, rim)]
    }

    /// All the cells that are `wanted` and, among those of a grid of this size, nearest to `cell`
    /// in a straight line.
    pub(crate) fn nearest(
        self,
        size: Size,
        cell: Cell,
        wanted: impl Fn(Cell) -> bool,
    ) -> Vec<Cell> {
        // Four times a squared distance is a whole number. Hexagons are nearer than their offsets say.
        let (weight, shift) = if self.cells().is_hex() { (3, 1) } else { (4, 0) };
        let at_least = |offset: i32| weight * (offset.abs() - shift).max(0).pow(2);
        let outwards = |limit: i32| (0..=limit).flat_map(|offset| [-offset, offset]).skip(1);
        let (centre, mut least, mut nearest) = (size.clamp(cell), i32::MAX, Vec::new());
        for dy in outwards(size.height()) {
            if at_least(dy) > least {
                break;
            }
            for dx in outwards(size.width()) {
                if at_least(dx) + at_least(dy) > least || !size.contains(centre.offset(0, dy)) {
                    break;
                }
                let cell = centre.offset(dx, dy);
                let way = self.between(centre, cell);
                let squared = (4.0 * way.dot(way) + 0.5) as i32;
                if squared <= least && size.contains(cell) && wanted(cell) {
                    if squared < least {
                        nearest.clear();
                    }
                    least = squared;
                    nearest.push(cell);
                }
            }
        }
        nearest
    }
}
