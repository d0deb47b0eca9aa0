//! The straight line: the one traversal behind links, smoothing, motion and sight.

use super::{Cell, Cells, Point};

/// A cell on a line, and the share of the line's length that lies in it.
pub(crate) struct Touch {
    pub(crate) cell: Cell,
    pub(crate) share: f64,
}

/// Progress along one axis. Positions on the line are scaled by both spans, which makes them exact
/// between cell centres: a corner is then a true tie.
struct Axis {
    step: i32,
    crossings_left: u32,
    next_crossing: f64,
    spacing: f64,
}

impl Axis {
    fn new(from: f64, first: i32, last: i32, spacing: f64) -> Self {
        let step = if last < first { -1 } else { 1 };
        let edge = f64::from(first) + 0.5 * f64::from(step);
        let crossings_left = first.abs_diff(last);
        let next_crossing =
            if crossings_left == 0 { f64::INFINITY } else { (edge - from).abs() * spacing };
        Self { step, crossings_left, next_crossing, spacing }
    }

    #[inline]
    fn cross(&mut self) -> i32 {
        self.crossings_left -= 1;
        self.next_crossing += if self.crossings_left == 0 { f64::INFINITY } else { self.spacing };
        self.step
    }
}

/// An iterator over the cells that a straight line touches, in order.
pub(crate) struct Line {
    /// The next square to yield. It is always `None` on hexagons, so that `hexagons` is looked at
    /// only once a line over squares has ended.
    cell: Option<Cell>,
    hexagons: Option<Box<HexLine>>,
    x: Axis,
    y: Axis,
    /// The position on the line at which the next square is entered, on the scale of `length`.
    entered: f64,
    length: f64,
    /// The two cells beside a corner just passed, still to be yielded, last first.
    beside: [Cell; 2],
    beside_left: usize,
}

impl Line {
    /// How near a corner counts as touching it, for ends that are not cell centres.
    const GRAZE: f64 = 1e-9;

    #[inline]
    pub(super) fn new(cells: Cells, from: Point, to: Point) -> Self {
        let (first, last) = (from.cell(), to.cell());
        let span = |delta: f64| if delta.abs() < Self::GRAZE { 1.0 } else { delta.abs() };
        let (width, height) = (span(to.x - from.x), span(to.y - from.y));
        Self {
            cell: (!cells.is_hex()).then_some(first),
            hexagons: cells.is_hex().then(|| Box::new(HexLine::new(cells, from, to))),
            x: Axis::new(from.x, first.x, last.x, height),
            y: Axis::new(from.y, first.y, last.y, width),
            entered: 0.0,
            length: width * height,
            beside: [first; 2],
            beside_left: 0,
        }
    }

    /// The cells that it touches.
    #[inline]
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        self.map(|touch| touch.cell)
    }

    /// The cells that an agent following the line stands on. Cells that the line only touches at a
    /// corner are left out.
    pub(crate) fn entered(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            self.beside_left = 0;
            self.hexagons.iter_mut().for_each(|line| line.beside = None);
            self.next().map(|touch| touch.cell)
        })
    }
}

impl Iterator for Line {
    type Item = Touch;

    #[inline]
    fn next(&mut self) -> Option<Touch> {
        if self.beside_left > 0 {
            self.beside_left -= 1;
            return Some(Touch { cell: self.beside[self.beside_left], share: 0.0 });
        }
        let Some(cell) = self.cell else { return self.hexagons.as_mut()?.next() };
        let (at_x, at_y) = (self.x.next_crossing, self.y.next_crossing);
        self.cell = match (self.x.crossings_left, self.y.crossings_left) {
            (0, 0) => None,
            (_, 0) => Some(cell.offset(self.x.cross(), 0)),
            (0, _) => Some(cell.offset(0, self.y.cross())),
            _ if at_x < at_y - Self::GRAZE => Some(cell.offset(self.x.cross(), 0)),
            _ if at_y < at_x - Self::GRAZE => Some(cell.offset(0, self.y.cross())),
            _ => {
                let (dx, dy) = (self.x.cross(), self.y.cross());
                (self.beside, self.beside_left) = ([cell.offset(0, dy), cell.offset(dx, 0)], 2);
                Some(cell.offset(dx, dy))
            }
        };
        let left = at_x.min(at_y).min(self.length);
        let share = (left - self.entered) / self.length;
        self.entered = left;
        Some(Touch { cell, share })
    }
}

/// A line between hexagons. It leaves each through the side that it comes to first.
struct HexLine {
    cells: Cells,
    from: Point,
    way: Point,
    cell: Option<Cell>,
    last: Cell,
    entered: f64,
    /// The third cell at a corner just passed, still to be yielded.
    beside: Option<Cell>,
    /// The latest cell that was touched only at a corner. A line along a side of a hexagon meets
    /// that hexagon at both ends of the side, and must yield it only once.
    grazed: Option<Cell>,
    /// A bound on the remaining steps. It ends a line whose ends are so far out that rounding makes
    /// it miss its last cell.
    steps_left: u32,
}

impl HexLine {
    fn new(cells: Cells, from: Point, to: Point) -> Self {
        let (first, last) = (cells.hex_at(from), cells.hex_at(to));
        let steps_left = cells.hex_steps(first, last).saturating_add(2).saturating_mul(2);
        let (way, cell) = (to - from, Some(first));
        Self { cells, from, way, cell, last, entered: 0.0, beside: None, grazed: None, steps_left }
    }

    fn next(&mut self) -> Option<Touch> {
        if let Some(cell) = self.beside.take() {
            return Some(Touch { cell, share: 0.0 });
        }
        let (cell, cells, normals) = (self.cell?, self.cells, self.cells.hex_normals());
        let (start, speeds) =
            (self.from - cells.hex_centre(cell), normals.map(|it| it.dot(self.way)));
        let exits = (0..6).filter(|&side| speeds[side] > Line::GRAZE && cell != self.last);
        let exits = exits.map(|side| (side, (0.5 - start.dot(normals[side])) / speeds[side]));
        let exit =
            exits.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|it| it.1 < 1.0 && self.steps_left > 0);

        self.cell = (cell != self.last).then_some(self.last);
        if let Some((side, at)) = exit {
            let beyond = |side: usize| cells.hex_offset(cell, Cells::HEX_STEPS[side]);
            let is_met =
                |&other: &usize| (start + self.way * at).dot(normals[other]) > 0.5 - Line::GRAZE;
            let other = [(side + 1) % 6, (side + 5) % 6].into_iter().find(is_met);
            let (ahead, third) = match other {
                Some(other) if speeds[other] > speeds[side] => (other, Some(beyond(side))),
                _ => (side, other.map(beyond)),
            };
            self.beside = third.filter(|_| third != self.grazed);
            (self.cell, self.grazed, self.steps_left) =
                (Some(beyond(ahead)), third, self.steps_left - 1);
        }
        let left = exit.map_or(1.0, |(_, at)| at.max(self.entered));
        Some(Touch { cell, share: left - std::mem::replace(&mut self.entered, left) })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::grid::testing::touches;
    use crate::grid::{Geometry, Size};

    #[test]
    fn touches_exactly_the_squares_that_the_segment_meets() {
        let size = Size::new(7, 6).unwrap();
        for (from, to) in size.cells().flat_map(|a| size.cells().map(move |b| (a, b))) {
            let expected: BTreeSet<_> = size.cells().filter(|&c| touches(from, to, c)).collect();
            assert_eq!(
                Geometry::SQUARES.line(from, to).collect::<BTreeSet<_>>(),
                expected,
                "{from} to {to}"
            );
        }
    }

    /// Whether the segment between two centres meets a closed hexagon: no side of either parts them.
    fn meets_hexagon(geometry: Geometry, [from, to, cell]: [Cell; 3]) -> bool {
        let ends = [from, to].map(|end| geometry.between(cell, end));
        let first = if geometry.cells().has_shifted_columns() { 0.0 } else { 30.0 };
        let corners = [0, 1, 2, 3, 4, 5]
            .map(|n| Point::from_angle(first + f64::from(60 * n)) * 3f64.sqrt().recip());
        let across = [30.0, 90.0, 150.0, 210.0, 270.0, 330.0].map(|angle| angle + first);
        let along = (ends[1] - ends[0]).angle();
        across.into_iter().chain([along + 90.0, along - 90.0]).map(Point::from_angle).all(|axis| {
            corners
                .iter()
                .any(|corner| ends.iter().any(|end| end.dot(axis) < corner.dot(axis) + 1e-9))
        })
    }

    #[test]
    fn touches_exactly_the_hexagons_that_the_segment_meets() {
        let (size, around) = (Size::new(7, 7).unwrap(), Size::new(9, 9).unwrap());
        for geometry in Cells::ALL[1..].iter().map(|&cells| Geometry::default().with_cells(cells)) {
            for (from, to) in size.cells().flat_map(|a| size.cells().map(move |b| (a, b))) {
                let near = around.cells().map(|cell| cell.offset(-1, -1));
                let expected: BTreeSet<_> =
                    near.filter(|&it| meets_hexagon(geometry, [from, to, it])).collect();
                let mut line: Vec<_> = geometry.line(from, to).collect();
                line.sort();
                assert!(line.iter().eq(&expected), "{geometry:?}: {from} to {to}: {line:?}");
            }
        }
    }

    #[test]
    fn shares_follow_the_length_in_each_cell() {
        let shares = |to: Cell| -> Vec<_> {
            Line::new(Cells::Square, Point::ZERO, to.into()).map(|touch| touch.share).collect()
        };
        assert_eq!(shares(Cell::new(2, 0)), [0.25, 0.5, 0.25]);
        assert_eq!(shares(Cell::new(2, 1)), [0.25; 4]);
        assert_eq!(shares(Cell::new(1, 1)), [0.5, 0.0, 0.0, 0.5]);
        assert_eq!(shares(Cell::new(0, 0)), [1.0]);
    }
}
