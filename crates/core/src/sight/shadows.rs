//! Finds every square with a clear straight line from an origin, a run of cells at a time.
//!
//! This is shadow casting in exact arithmetic. Rows are taken outwards from the origin, carrying
//! the beams still lit: open ranges of the slope `dx / dy`. A blocking cell shades the closed
//! range between its corners, which is just what it takes for the line to touch it.

use std::ops::RangeInclusive;

use crate::grid::{BitRows, Cell, Size};

/// `dx / dy`, with `dy` positive.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slope {
    pub(super) dx: i32,
    pub(super) dy: i32,
}

impl Slope {
    /// The slope that grazes the left side of the cell `x` across and `y` rows out.
    const fn left_of(x: i32, y: i32) -> Self {
        Self { dx: 2 * x - 1, dy: if x > 0 { 2 * y + 1 } else { 2 * y - 1 } }
    }

    const fn right_of(x: i32, y: i32) -> Self {
        Self { dx: 2 * x + 1, dy: if x < 0 { 2 * y + 1 } else { 2 * y - 1 } }
    }

    pub(super) const fn is_below(self, other: Self) -> bool {
        self.dx * other.dy < other.dx * self.dy
    }

    /// The one of two slopes that is further left.
    pub(super) const fn min(self, other: Self) -> Self {
        if other.is_below(self) { other } else { self }
    }

    /// The one of two slopes that is further right.
    pub(super) const fn max(self, other: Self) -> Self {
        if self.is_below(other) { other } else { self }
    }

    /// The first column of row `y` whose centre is strictly to the right of this slope.
    pub(super) const fn column_after(self, y: i32) -> i32 {
        (self.dx * y).div_euclid(self.dy) + 1
    }

    pub(super) const fn column_before(self, y: i32) -> i32 {
        (self.dx * y - 1).div_euclid(self.dy)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Beam {
    pub(super) left: Slope,
    pub(super) right: Slope,
}

/// Working memory, kept so that casting shadows allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct ShadowCaster {
    pub(super) beams: Vec<Beam>,
    pub(super) next: Vec<Beam>,
}

impl ShadowCaster {
    /// Calls `lit` with a row and a run of its columns, for each run of cells that have a clear line
    /// from `origin` and are at most `reach` rows and columns from it. No cell is reported twice.
    /// Whether the origin itself blocks is not looked at.
    pub(crate) fn on_squares(
        &mut self,
        blocking: &BitRows,
        size: Size,
        origin: Cell,
        reach: i32,
        mut lit: impl FnMut(i32, RangeInclusive<i32>),
    ) {
        if !size.contains(origin) {
            return;
        }
        let (fewest, most) = ((-origin.x).max(-reach), (size.width() - 1 - origin.x).min(reach));
        let first = (blocking.previous_set(origin.x - 1, origin.y) + 1 - origin.x).max(fewest);
        let last = (blocking.next_set(origin.x + 1, origin.y) - 1 - origin.x).min(most);
        lit(origin.y, origin.x + first..=origin.x + last);

        let beam = Beam { left: Slope::right_of(first - 1, 0), right: Slope::left_of(last + 1, 0) };
        for (step, rows) in [(-1, origin.y), (1, size.height() - 1 - origin.y)] {
            self.beams.clear();
            self.beams.push(beam);
            for out in 1..=rows.min(reach) {
                let (origin_x, y) = (origin.x, origin.y + step * out);
                let row = Row { blocking, origin_x, y, out, fewest, most };
                self.next.clear();
                for &beam in &self.beams {
                    row.pass(beam, &mut self.next, &mut lit);
                }
                if self.next.is_empty() {
                    break;
                }
                std::mem::swap(&mut self.beams, &mut self.next);
            }
        }
    }
}

/// A row of the grid, `out` rows from the origin. `fewest` and `most` are the first and last
/// columns in range, counted from the origin.
struct Row<'a> {
    blocking: &'a BitRows,
    origin_x: i32,
    y: i32,
    out: i32,
    fewest: i32,
    most: i32,
}

impl Row<'_> {
    /// Lights the cells of this row that are in a beam, and passes on what gets through.
    #[inline]
    fn pass(&self, beam: Beam, on: &mut Vec<Beam>, lit: &mut impl FnMut(i32, RangeInclusive<i32>)) {
        let Self { blocking, origin_x, y, out, .. } = *self;
        let (first, last) = (beam.left.column_after(out), beam.right.column_before(out));
        // A ray is inside the open run that holds the point where it crosses the row's middle.
        let (mut from, to) = ((first - 1).max(self.fewest), (last + 1).min(self.most));
        while let Some(open) = blocking.next_clear(origin_x + from, origin_x + to, y) {
            let wall_left = (blocking.previous_set(open, y) - origin_x).max(self.fewest - 1);
            let wall_right = (blocking.next_set(open, y) - origin_x).min(self.most + 1);
            let (left, right) = (Slope::right_of(wall_left, out), Slope::left_of(wall_right, out));

            // A wall shades cells of its own row only if it stands between them and the origin.
            let start = if wall_left >= 0 { left.column_after(out) } else { wall_left + 1 };
            let end = if wall_right <= 0 { right.column_before(out) } else { wall_right - 1 };
            let (start, end) = (start.max(first), end.min(last));
            if start <= end {
                lit(y, origin_x + start..=origin_x + end);
            }

            let (left, right) = (left.max(beam.left), right.min(beam.right));
            if left.is_below(right) {
                on.push(Beam { left, right });
            }
            from = wall_right + 1;
        }
    }
}
