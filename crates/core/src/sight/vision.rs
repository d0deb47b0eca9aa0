//! Whether one cell can be seen from another.

use serde::{Deserialize, Serialize};

use crate::grid::{Cell, Geometry, Grid, Point};

/// The first cell that stops sight between two centres, or `None` if the line is clear.
pub fn blocked_at(grid: &Grid, from: Cell, to: Cell) -> Option<Cell> {
    first_in_the_way(grid.geometry(), from, to, |cell| stops_sight(grid, cell, [from, to]))
}

/// The first cell of a line of sight for which `stops` holds. On hexagons, two lines are traced,
/// shifted slightly to the left and to the right. Sight is stopped only if both are, and then at
/// the further of the two cells.
#[inline]
fn first_in_the_way(
    geometry: Geometry,
    from: Cell,
    to: Cell,
    stops: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    /// How far the two lines are shifted. Any corner that a line between two centres misses is
    /// further from it than this.
    const HAIR: f64 = 1e-6;

    if !geometry.cells().is_hex() {
        return geometry.line(from, to).find(|&cell| stops(cell));
    }
    let (start, way) = (geometry.centre(from), geometry.between(from, to));
    let aside = Point::new(-way.y, way.x) * (HAIR / way.length().max(1.0));
    let stop = |start: Point| geometry.trace(start, start + way).cells().find(|&cell| stops(cell));
    let both = [stop(start + aside)?, stop(start - aside)?];
    both.into_iter().max_by_key(|&cell| geometry.steps_between(from, cell))
}

/// Smoke and the like hide what is behind them, but not whoever stands in them.
#[inline]
fn stops_sight(grid: &Grid, cell: Cell, ends: [Cell; 2]) -> bool {
    grid.opaque().get(cell) && (!ends.contains(&cell) || grid.solid().get(cell))
}

/// What came of looking at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sighting {
    /// It is in view.
    Visible,
    /// It is further than the range.
    OutOfRange,
    /// It is outside the cone.
    OutsideCone,
    /// This cell's tile is in the way.
    Blocked(Cell),
    /// A body on this cell is in the way.
    Hidden(Cell),
}

impl Sighting {
    /// The cell that is in the way, if one is.
    pub const fn blocked_at(self) -> Option<Cell> {
        match self {
            Self::Blocked(cell) | Self::Hidden(cell) => Some(cell),
            _ => None,
        }
    }
}

/// How far and how widely someone sees. The default has no limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vision {
    range: f64,
    cone: Option<Cone>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Cone {
    facing: Point,
    cos_half_width: f64,
}

impl Default for Vision {
    fn default() -> Self {
        Self::within(f64::INFINITY)
    }
}

impl Vision {
    /// Lets a cell exactly at the range, or on the cone's edge, count despite rounding.
    const SLACK: f64 = 1e-9;

    /// Sight all round, up to and including `range` cells from centre to centre.
    pub const fn within(range: f64) -> Self {
        Self { range: range.max(0.0), cone: None }
    }

    /// This vision, narrowed to a cone `width` degrees across about the angle `facing`.
    #[must_use]
    pub(crate) fn in_cone(mut self, facing: f64, width: f64) -> Self {
        self.cone = (width < 360.0).then(|| Cone {
            facing: Point::from_angle(facing),
            cos_half_width: Point::from_angle(width / 2.0).x,
        });
        self
    }

    /// Looks from one cell at another. Range and cone are tested before any line is traced.
    pub fn look(self, grid: &Grid, from: Cell, to: Cell) -> Sighting {
        self.look_past(grid, from, to, |_| false)
    }

    /// Like [`look`](Self::look), with bodies that block sight on the cells where `has_body` says
    /// so. Bodies on the two ends are not in the way.
    pub(crate) fn look_past(
        self,
        grid: &Grid,
        from: Cell,
        to: Cell,
        has_body: impl Fn(Cell) -> bool,
    ) -> Sighting {
        let offset = grid.geometry().between(from, to);
        if offset.dot(offset) > self.range_squared() {
            return Sighting::OutOfRange;
        }
        if !self.faces(offset) {
            return Sighting::OutsideCone;
        }
        let is_tile = |cell| stops_sight(grid, cell, [from, to]);
        let stops = |cell| is_tile(cell) || cell != from && cell != to && has_body(cell);
        match first_in_the_way(grid.geometry(), from, to, stops) {
            Some(cell) if is_tile(cell) => Sighting::Blocked(cell),
            Some(cell) => Sighting::Hidden(cell),
            None => Sighting::Visible,
        }
    }

    pub(super) fn range_squared(self) -> f64 {
        self.range * self.range + Self::SLACK
    }

    pub(super) const fn has_cone(self) -> bool {
        self.cone.is_some()
    }

    pub(super) fn faces(self, offset: Point) -> bool {
        self.cone.is_none_or(|cone| {
            offset.dot(cone.facing) >= offset.length() * cone.cos_half_width - Self::SLACK
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::testing::{mark, plan};

    fn sees(rows: &str, from: char, to: char) -> bool {
        blocked_at(&plan(rows), mark(rows, from), mark(rows, to)).is_none()
    }

    #[test]
    fn a_grazed_wall_blocks_both_ways() {
        assert!(!sees("A#. / ..B", 'A', 'B') && !sees("A#. / ..B", 'B', 'A'));
    }

    #[test]
    fn on_hexagons_sight_passes_along_one_wall_and_not_between_two() {
        let sees = |rows| {
            let grid = plan(rows).with_cells(crate::grid::Cells::HexOddRows);
            blocked_at(&grid, mark(rows, 'A'), mark(rows, 'B')).is_none()
        };
        assert!(sees(".A / #. / .B") && sees(".A / .# / .B") && sees("A. / .. / B."));
        assert!(!sees(".A / ## / .B"));
    }

    #[test]
    fn a_diagonal_wall_has_no_cracks() {
        let rows = ".A#. / .#C. / #..B";
        assert!(!sees(rows, 'A', 'C') && !sees(rows, 'A', 'B'));
    }

    #[test]
    fn windows_furniture_and_open_doors_let_sight_through() {
        assert!(sees("A=&+B", 'A', 'B') && !sees("A.L.B", 'A', 'B'));
    }

    #[test]
    fn smoke_hides_what_is_behind_it_and_not_who_is_in_it() {
        let (grid, from) = (plan("*.*."), Cell::new(0, 0));
        assert_eq!(
            [2, 3].map(|x| blocked_at(&grid, from, Cell::new(x, 0))),
            [None, Some(Cell::new(2, 0))]
        );
    }

    #[test]
    fn range_and_cone_include_their_edges() {
        let grid = plan("...... / ...... / ...... / ...... / ......");
        let look = |vision: Vision, x, y| vision.look(&grid, Cell::new(0, 0), Cell::new(x, y));
        assert_eq!(look(Vision::within(5.0), 3, 4), Sighting::Visible);
        assert_eq!(look(Vision::within(4.99), 3, 4), Sighting::OutOfRange);
        assert_eq!(look(Vision::default().in_cone(0.0, 90.0), 3, 3), Sighting::Visible);
        assert_eq!(look(Vision::default().in_cone(0.0, 90.0), 3, 4), Sighting::OutsideCone);
    }

    #[test]
    fn a_body_between_hides_but_one_at_either_end_does_not() {
        let (grid, from) = (plan("...."), Cell::new(0, 0));
        let look = |x| Vision::default().look_past(&grid, from, Cell::new(x, 0), |c| c.x % 2 == 0);
        assert_eq!([look(2), look(3)], [Sighting::Visible, Sighting::Hidden(Cell::new(2, 0))]);
    }
}
