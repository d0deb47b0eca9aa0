//! Costs in fixed point, so that two paths of the same steps in any order tie exactly.

use super::Tile;

/// The cost of a run of steps.
pub(crate) struct Cost;

impl Cost {
    /// The length of a straight step.
    pub(super) const STRAIGHT: u64 = 33_461;
    /// The length of a diagonal. Its ratio to a straight step is within 4e-10 of the square root of
    /// 2, and it is small enough that the dearest path on the largest grid fits a `u64`.
    pub(super) const DIAGONAL: u64 = 47_321;
    /// A straight step over plain floor.
    const ONE: u64 = Self::of_raw(Tile::COST_SCALE);

    /// A cell's length over ground of a raw cost.
    pub(crate) const fn of_raw(raw: u32) -> u64 {
        2 * raw as u64 * Self::STRAIGHT
    }

    /// A fixed-point cost as a plain number.
    pub(crate) fn to_f64(cost: u64) -> f64 {
        cost as f64 / Self::ONE as f64
    }

    /// The nearest cost in fixed point.
    pub(crate) fn from_f64(cost: f64) -> u64 {
        (cost * Self::ONE as f64 + 0.5) as u64
    }

    /// The cost of a turn, which is kept from 0 to 1,000 and to four decimals.
    pub(crate) const fn of_turn(cost: f64) -> u64 {
        let raw = (cost.clamp(0.0, 1000.0) * Tile::COST_SCALE as f64 + 0.5) as u32;
        Self::of_raw(raw)
    }
}
