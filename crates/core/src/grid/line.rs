//! The straight line: the one traversal behind links, smoothing, motion and sight.

use super::{Cell, Point};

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

pub(crate) struct Line {
    cell: Option<Cell>,
    x: Axis,
    y: Axis,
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
    pub(super) fn new(from: Point, to: Point) -> Self {
        let (first, last) = (from.cell(), to.cell());
        let span = |delta: f64| if delta.abs() < Self::GRAZE { 1.0 } else { delta.abs() };
        let (width, height) = (span(to.x - from.x), span(to.y - from.y));
        Self {
            cell: Some(first),
            x: Axis::new(from.x, first.x, last.x, height),
            y: Axis::new(from.y, first.y, last.y, width),
            entered: 0.0,
            length: width * height,
            beside: [first; 2],
            beside_left: 0,
        }
    }

    /// The cells that one who follows it stands on: not those that it only passes at a corner.
    pub(crate) fn entered(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            self.beside_left = 0;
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
        let cell = self.cell?;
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

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::grid::Size;
    use crate::grid::testing::touches;

    #[test]
    fn touches_exactly_the_squares_that_the_segment_meets() {
        let size = Size::new(7, 6).unwrap();
        for (from, to) in size.cells().flat_map(|a| size.cells().map(move |b| (a, b))) {
            let expected: BTreeSet<_> = size.cells().filter(|&c| touches(from, to, c)).collect();
            assert_eq!(
                crate::grid::Geometry::SQUARES.line(from, to).collect::<BTreeSet<_>>(),
                expected,
                "{from} to {to}"
            );
        }
    }

    #[test]
    fn shares_follow_the_length_in_each_cell() {
        let shares = |to: Cell| -> Vec<_> {
            Line::new(Point::ZERO, to.into()).map(|touch| touch.share).collect()
        };
        assert_eq!(shares(Cell::new(2, 0)), [0.25, 0.5, 0.25]);
        assert_eq!(shares(Cell::new(2, 1)), [0.25; 4]);
        assert_eq!(shares(Cell::new(1, 1)), [0.5, 0.0, 0.0, 0.5]);
        assert_eq!(shares(Cell::new(0, 0)), [1.0]);
    }
}
