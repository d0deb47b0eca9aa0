//! The heuristics that a watched search can be given in place of its own, and their weight.

use crate::grid::{Cell, Geometry, Grid};

/// How a [`Search`](super::Search) estimates the cost from a cell to the goal. Each counts a
/// distance at the cost of the cheapest ground. Only `Auto` allows for portals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// The cost over open ground: octile distance, or Manhattan where there are no diagonal steps.
    /// It is never too high.
    #[default]
    Auto,
    /// Columns plus rows, which is too high where there are diagonal steps.
    Manhattan,
    /// The straight line.
    Euclidean,
    /// Columns or rows, whichever are more.
    Chebyshev,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tuning {
    pub(super) heuristic: Heuristic,
    pub(super) weight: f64,
}

impl Tuning {
    pub(super) const NONE: Self = Self { heuristic: Heuristic::Auto, weight: 1.0 };

    /// What a cell's width counts for. It comes from the diagonal step, which is rounded down, so
    /// that a straight line is never dearer than a path.
    pub(super) fn rate(grid: &Grid) -> f64 {
        let open = Geometry::SQUARES.open_ground(grid.least_cost());
        open.between(Cell::new(0, 0), Cell::new(1, 1)) as f64 / std::f64::consts::SQRT_2
    }

    /// The weighted estimate, given the [`rate`](Self::rate) and the search's own estimate.
    pub(super) fn estimate(self, from: Cell, to: Cell, rate: f64, own: u64) -> u64 {
        let (dx, dy) = (f64::from(from.x.abs_diff(to.x)), f64::from(from.y.abs_diff(to.y)));
        // A straight step is a whole number, and paths must tie by it as they do by their costs.
        let estimate = match self.heuristic {
            Heuristic::Auto => own as f64,
            Heuristic::Manhattan => (dx + dy) * rate.round(),
            Heuristic::Euclidean => (dx * dx + dy * dy).sqrt() * rate,
            Heuristic::Chebyshev => dx.max(dy) * rate.round(),
        };
        ((estimate * self.weight) as u64).min(u64::MAX / 4)
    }
}
