//! Estimates of the cost that is left: A*'s own lower bound, and those that a watched search can be
//! given in its place.

use crate::grid::{Cell, Grid, OpenGround, Point};

/// How a [`Search`](super::Search) estimates the cost from a cell to the goal. Each counts a
/// distance at the cost of the cheapest ground. Only `Auto` allows for portals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// The cost over open ground: octile distance, Manhattan where there are no diagonal steps, or the steps between hexagons.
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

/// The heuristic and the weight that a user has chosen for a watched search.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tuning {
    pub(super) heuristic: Heuristic,
    pub(super) weight: f64,
}

impl Tuning {
    pub(super) const NONE: Self = Self { heuristic: Heuristic::Auto, weight: 1.0 };

    /// The weighted estimate for a cell that lies `gap` from the goal. `straight` is the cost of a
    /// straight step, and `own` is the search's default estimate.
    pub(super) fn estimate(self, gap: Point, straight: u64, own: u64) -> u64 {
        /// In fixed point a diagonal step is slightly shorter than the square root of 2. Scaling
        /// the straight line by this keeps it from costing more than a path.
        const SHORTFALL: f64 = 1.0 - 1e-9;
        /// Leaves room to add the cost so far without overflow.
        const CEILING: u64 = u64::MAX / 4;
        let (dx, dy, rate) = (gap.x.abs(), gap.y.abs(), straight as f64);
        let estimate = match self.heuristic {
            Heuristic::Auto => own as f64,
            Heuristic::Manhattan => (dx + dy) * rate,
            Heuristic::Euclidean => gap.length() * rate * SHORTFALL,
            Heuristic::Chebyshev => dx.max(dy) * rate,
        };
        ((estimate * self.weight) as u64).min(CEILING)
    }
}

/// A*'s default heuristic: the cost to the goal over open ground as cheap as the grid's cheapest
/// cell, going straight there or by way of any portals.
#[derive(Clone, Debug, Default)]
pub(super) struct LowerBound {
    goal: Cell,
    open: OpenGround,
    /// The cells where a portal is a shortcut, with the bound from each.
    shortcuts: Vec<(Cell, u64)>,
    /// An upper limit on the bound. Where there are too many portals to list in `shortcuts`, it is
    /// the least bound from any of them.
    cap: u64,
}

impl LowerBound {
    /// With more hops than this, trying each for every cell would be too slow, and `cap` is used.
    const MAX_HOPS: usize = 64;

    /// Sets the goal that costs are estimated to, reusing the memory.
    pub(super) fn aim(&mut self, grid: &Grid, goal: Cell) {
        let (ground, hops) = (grid.least_costs(), grid.hops());
        let open = |from, to| ground.between(from, to);
        (self.goal, self.open, self.cap) = (goal, ground, u64::MAX);
        self.shortcuts.clear();
        let bounds = hops.iter().map(|hop| (hop.from, hop.cost + open(hop.to, goal)));
        if hops.len() > Self::MAX_HOPS {
            self.cap = bounds.map(|(_, bound)| bound).min().unwrap_or(u64::MAX);
            return;
        }
        self.shortcuts.extend(bounds);
        // Each round lets a way go through one more portal.
        let mut has_fallen = true;
        while std::mem::take(&mut has_fallen) {
            for (index, hop) in hops.iter().enumerate() {
                let bound = hop.cost + self.of(hop.to);
                has_fallen |= bound < self.shortcuts[index].1;
                self.shortcuts[index].1 = bound;
            }
        }
        self.shortcuts.retain(|&(from, bound)| bound < open(from, goal));
    }

    /// Makes every estimate 0, which turns A* into Dijkstra's search.
    pub(super) fn aim_nowhere(&mut self) {
        self.shortcuts.clear();
        (self.open, self.cap) = Default::default();
    }

    #[inline]
    pub(super) fn of(&self, cell: Cell) -> u64 {
        let open = |to| self.open.between(cell, to);
        let by_portals = self.shortcuts.iter().map(|&(from, bound)| open(from) + bound);
        by_portals.fold(open(self.goal).min(self.cap), u64::min)
    }
}
