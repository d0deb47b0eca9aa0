//! The cells that an area walls.
//!
//! An area walls a cell if it reaches past the cell's rim, which is a quarter of a cell wide. So a
//! sliver of overhang walls nothing. For a thin area the rim is less than half its thickness, so
//! that a thin wall still walls the cells that it runs through.

use std::ops::Range;

use bungalow_core::grid::{Cell, Point};

use crate::Problem;

const RIM: f64 = 0.25;
/// Positions are held to this, so that sums of them fit an `i32`.
const FURTHEST: f64 = (1 << 28) as f64;

/// How much more may be drawn. A small file can ask for a million shapes the size of the level.
pub(super) struct Budget(usize);

impl Budget {
    pub(super) const fn new() -> Self {
        Self(1 << 28)
    }

    pub(super) fn spend(&mut self, work: usize) -> Result<(), Problem> {
        let over = || Problem::new("the shapes are too many and too large", "draw walls as tiles");
        self.0 = self.0.checked_sub(work).ok_or_else(over)?;
        Ok(())
    }
}

pub(super) struct Area {
    corners: Vec<Point>,
    rim: f64,
}

/// The cell that a point is in.
pub(super) fn cell_of(point: Point) -> Cell {
    Cell::new(floor(point.x), floor(point.y))
}

/// Rounding errors put nothing that is on an edge into the cell before it.
fn floor(value: f64) -> i32 {
    (value + 1e-9).clamp(-FURTHEST, FURTHEST).floor() as i32
}

impl Area {
    pub(super) fn new(corners: Vec<Point>, offset: Point) -> Self {
        let mut area =
            Self { corners: corners.into_iter().map(|at| at + offset).collect(), rim: 0.0 };
        let twice: f64 = area.edges().map(|(a, b)| a.x * b.y - a.y * b.x).sum();
        let around: f64 = area.edges().map(|(a, b)| a.distance(b)).sum();
        area.rim = RIM.min(twice.abs() / 2.0 / around);
        area
    }

    fn edges(&self) -> impl Iterator<Item = (Point, Point)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    /// The cells along one axis that a stretch reaches past the rims of.
    fn reached(&self, low: f64, high: f64) -> Range<i32> {
        floor(low + self.rim)..-floor(self.rim - high)
    }

    fn extent(&self, along: fn(&Point) -> f64) -> (f64, f64) {
        let values = self.corners.iter().map(along);
        values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)))
    }

    pub(super) fn middle(&self) -> Point {
        let ((left, right), (top, bottom)) = (self.extent(|at| at.x), self.extent(|at| at.y));
        Point::new(left.midpoint(right), top.midpoint(bottom))
    }

    /// The first and the last cell of the rectangle round its cells.
    pub(super) fn bounds(&self) -> [Cell; 2] {
        let [columns, rows] = [self.extent(|at| at.x), self.extent(|at| at.y)]
            .map(|(low, high)| self.reached(low, high));
        [Cell::new(columns.start, rows.start), Cell::new(columns.end - 1, rows.end - 1)]
    }

    /// Gives `wall` each row with a run of its columns, as far as they lie from `first` to `last`.
    pub(super) fn draw(
        &self,
        [first, last]: [Cell; 2],
        budget: &mut Budget,
        mut wall: impl FnMut(i32, Range<i32>),
    ) -> Result<(), Problem> {
        let ([top, bottom], mut crossings) = (self.bounds().map(|cell| cell.y), Vec::new());
        for y in top.max(first.y)..=bottom.min(last.y) {
            let mut work = 4 * self.corners.len();
            let mut run = |low: f64, high: f64| {
                let Range { start, end } = self.reached(low, high);
                let columns = start.max(first.x)..end.min(last.x + 1);
                work += columns.len() / 8;
                if !columns.is_empty() {
                    wall(y, columns);
                }
            };
            // A cell is reached either by an edge, or by the inside where no edge is near.
            let [high, middle, low] = [self.rim, 0.5, 1.0 - self.rim].map(|dy| f64::from(y) + dy);
            for (a, b) in self.edges() {
                let (a, b) = if a.y < b.y { (a, b) } else { (b, a) };
                let x_at = |y: f64| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
                if b.y > high + 1e-9 && a.y < low - 1e-9 {
                    let from = if a.y < high { x_at(high) } else { a.x };
                    let to = if b.y > low { x_at(low) } else { b.x };
                    run(from.min(to), from.max(to));
                }
                crossings.extend((a.y <= middle && middle < b.y).then(|| x_at(middle)));
            }
            crossings.sort_by(f64::total_cmp);
            crossings.as_chunks().0.iter().for_each(|&[from, to]| run(from, to));
            crossings.clear();
            budget.spend(work)?;
        }
        Ok(())
    }
}
