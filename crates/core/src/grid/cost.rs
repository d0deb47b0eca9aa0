//! Costs in fixed point, so that two paths of the same steps in any order tie exactly.
//!
//! A tile's *raw* cost is in ten-thousandths. A step costs the sum of two raw costs times its length.

use super::{Cell, Cells, Direction, Tile};

/// The scale of a grid's costs, given as the length of a straight step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FixedPoint(pub(super) u64);

impl FixedPoint {
    /// The fixed-point cost of going one cell's length over ground of raw cost `raw`.
    pub(crate) const fn of_raw(self, raw: u32) -> u64 {
        2 * raw as u64 * self.0
    }

    /// A fixed-point cost as a plain number.
    pub(crate) fn to_f64(self, cost: u64) -> f64 {
        cost as f64 / self.of_raw(Tile::COST_SCALE) as f64
    }

    /// The cost in fixed point that is nearest to a plain number.
    pub(crate) fn nearest(self, cost: f64) -> u64 {
        (cost * self.of_raw(Tile::COST_SCALE) as f64 + 0.5) as u64
    }

    /// The greatest fixed-point cost that counts as within `limit`. The limit is raised by a
    /// billionth, so that a cost which was rounded to nine decimals still admits the path that it
    /// came from.
    pub(crate) fn within(self, limit: f64) -> u64 {
        self.nearest(limit.max(0.0) * (1.0 + 1e-9))
    }
}

/// What a change of direction costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TurnCost(u32);

impl TurnCost {
    pub(crate) const FREE: Self = Self(0);

    /// The cost is clamped to the range 0 to 1,000, and rounded to four decimals.
    pub(crate) const fn new(cost: f64) -> Self {
        Self((cost.clamp(0.0, 1000.0) * Tile::COST_SCALE as f64 + 0.5) as u32)
    }

    pub(crate) fn get(self) -> f64 {
        f64::from(self.0) / f64::from(Tile::COST_SCALE)
    }

    pub(crate) const fn is_free(self) -> bool {
        self.0 == 0
    }

    pub(crate) const fn in_fixed_point(self, scale: FixedPoint) -> u64 {
        scale.of_raw(self.0)
    }
}

/// What a step costs, given the raw costs of its two cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StepCosts {
    /// The length of a straight step, and the length of a diagonal one.
    pub(super) lengths: [u32; 2],
    /// How many times the raw cost of the cell that is left counts, and how many times that of the
    /// cell that is entered. The two add up to 2.
    pub(super) weights: [u32; 2],
}

impl StepCosts {
    /// The lengths of a straight and a diagonal step, where a diagonal counts for its true length.
    /// Their ratio is within 4e-10 of the square root of 2, and they are small enough that the
    /// costliest path on the largest grid fits a `u64`.
    pub(super) const TRUE_LENGTHS: [u32; 2] = [33_461, 47_321];

    #[inline]
    pub(crate) const fn of(self, from: u32, to: u32, direction: Direction) -> u64 {
        self.rate(from, to) * self.length(direction)
    }

    /// What a step's length is multiplied by.
    #[inline]
    pub(crate) const fn rate(self, from: u32, to: u32) -> u64 {
        (from * self.weights[0] + to * self.weights[1]) as u64
    }

    #[inline]
    pub(crate) const fn length(self, direction: Direction) -> u64 {
        self.lengths[direction.is_diagonal() as usize] as u64
    }

    /// These costs with a step's two cells exchanged, for a search that follows steps backwards.
    pub(crate) const fn reversed(self) -> Self {
        Self { weights: [self.weights[1], self.weights[0]], ..self }
    }

    /// These costs with both cells of a step counting alike, as under `pay = "crossing"`.
    pub(crate) const fn crossing(self) -> Self {
        Self { weights: [1, 1], ..self }
    }
}

/// What it costs to cross ground that has no obstacle and one cost: the estimate that guides A*.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct OpenGround {
    pub(crate) straight: u64,
    /// The cost of a diagonal step. Where squares have none, it is the cost of two straight steps.
    pub(super) diagonal: u64,
    pub(super) cells: Cells,
}

impl OpenGround {
    #[inline]
    pub(crate) fn between(self, from: Cell, to: Cell) -> u64 {
        if self.cells.is_hex() {
            return u64::from(self.cells.hex_steps(from, to)) * self.straight;
        }
        let (dx, dy) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        dx.max(dy) * self.straight + dx.min(dy) * (self.diagonal - self.straight)
    }
}
