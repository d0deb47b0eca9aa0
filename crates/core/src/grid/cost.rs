//! Costs in fixed point, so that two paths of the same steps in any order tie exactly.

use super::{Cell, Diagonals, Tile};

/// The cost of a run of steps.
pub struct Cost;

impl Cost {
    /// 47321 / 33461 is within 4e-10 of the square root of 2, and small enough that the dearest
    /// path on the largest grid fits a `u64`.
    const LENGTH: [u64; 2] = [33_461, 47_321];
    /// A straight step over plain floor.
    const ONE: u64 = 2 * Tile::COST_SCALE as u64 * Self::LENGTH[0];

    /// A step between cells of the given raw costs: its length times their mean.
    #[inline]
    pub(crate) const fn step(from: u32, to: u32, diagonal: bool) -> u64 {
        (from + to) as u64 * Self::LENGTH[diagonal as usize]
    }

    /// A fixed-point cost as a plain number.
    pub fn to_f64(cost: u64) -> f64 {
        cost as f64 / Self::ONE as f64
    }

    /// The nearest cost in fixed point.
    pub fn from_f64(cost: f64) -> u64 {
        (cost * Self::ONE as f64 + 0.5) as u64
    }

    /// The cost of a turn, which is kept from 0 to 1,000 and to four decimals.
    pub(crate) const fn of_turn(cost: f64) -> u64 {
        let raw = (cost.clamp(0.0, 1000.0) * Tile::COST_SCALE as f64 + 0.5) as u32;
        Self::step(raw, raw, false)
    }

    /// What a straight step and a diagonal move cost over ground of one raw cost. Where diagonal
    /// steps are not allowed, the move takes two straight ones.
    pub(crate) const fn rates(raw: u32, diagonals: Diagonals) -> [u64; 2] {
        let straight = Self::step(raw, raw, false);
        match diagonals {
            Diagonals::None => [straight, 2 * straight],
            _ => [straight, Self::step(raw, raw, true)],
        }
    }

    /// The cheapest way between two cells of open ground, at the given [`rates`](Self::rates).
    #[inline]
    pub(crate) fn open_ground(from: Cell, to: Cell, [straight, diagonal]: [u64; 2]) -> u64 {
        let (dx, dy) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        dx.max(dy) * straight + dx.min(dy) * (diagonal - straight)
    }
}
