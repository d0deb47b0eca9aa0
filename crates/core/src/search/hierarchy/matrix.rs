//! The costs between a list of gates, stored in the order that they are read in.

use super::lanes::{LANES, Lanes, Weight};
use crate::grid::{Flow, Grid, Pay, StepCosts};

/// Whether costs are from a gate or to it. They differ only on a [directed](is_directed) grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CostDirection {
    From,
    To,
}

impl CostDirection {
    /// The directions whose costs have to be worked out. Where every step can be taken back at the
    /// same cost, one serves for both.
    pub(super) const fn all(is_directed: bool) -> &'static [Self] {
        if is_directed { &[Self::From, Self::To] } else { &[Self::From] }
    }

    /// Two gates as `(start, end)`: `near` is the start for costs from it, and the end for costs to
    /// it.
    #[inline]
    pub(super) const fn ends(self, near: usize, far: usize) -> (usize, usize) {
        match self {
            Self::From => (near, far),
            Self::To => (far, near),
        }
    }

    pub(super) const fn opposite(self) -> Self {
        match self {
            Self::From => Self::To,
            Self::To => Self::From,
        }
    }
}

/// Whether the tables can hold costs by `crossing` for a grid that is paid for by `entering`. Where all
/// steps are of one length, the two differ only by half of a path's first cell and half of its last.
pub(super) fn differs_at_the_ends(grid: &Grid) -> bool {
    grid.geometry().pay() == Pay::Entering
        && grid.geometry().has_one_length()
        && grid.hops().is_empty()
}

/// Whether the tables need each cost for both directions. Painting other costs does not change that.
pub(super) fn is_directed(grid: &Grid) -> bool {
    grid.has_one_way_steps() || grid.geometry().pay() == Pay::Entering && !differs_at_the_ends(grid)
}

/// What steps cost in the tables, seen from a cell on its way to a gate or from one.
#[inline]
pub(super) fn step_costs(grid: &Grid, way: CostDirection) -> StepCosts {
    let costs =
        grid.step_costs(if way == CostDirection::From { Flow::Away } else { Flow::Towards });
    if differs_at_the_ends(grid) { costs.crossing() } else { costs }
}

/// For each gate, a *column* of its costs to the gates after it in the list. That makes a triangle,
/// and on a directed grid there is a second, for the costs from those gates.
///
/// The rows are taken sixteen at a time, as a *band*, and each band's columns lie side by side.
#[derive(Clone, Debug)]
pub(super) struct Matrix<W> {
    gates: usize,
    /// Where the triangle of [`CostDirection::To`] begins: at 0 if one serves for both.
    second: usize,
    pub(super) lanes: Box<[Lanes<W>]>,
}

/// How many [`Lanes`] a triangle has.
pub(super) const fn triangle(gates: usize) -> usize {
    band_start(gates.saturating_sub(1) / LANES) + gates
}

const fn band_start(band: usize) -> usize {
    band * (band + 1) * (LANES / 2)
}

impl<W: Weight> Matrix<W> {
    /// A matrix with no way between any two gates.
    pub(super) fn new(gates: usize, is_directed: bool) -> Self {
        let second = if is_directed { triangle(gates) } else { 0 };
        Self { gates, second, lanes: vec![Lanes::NONE; second + triangle(gates)].into() }
    }

    pub(super) const fn bands(&self) -> usize {
        self.gates.div_ceil(LANES)
    }

    /// Where in `lanes` a column crosses a band.
    #[inline]
    pub(super) const fn index(&self, way: CostDirection, band: usize, column: usize) -> usize {
        way as usize * self.second + band_start(band) + column
    }

    /// A band's share of each column that reaches it.
    #[inline]
    pub(super) fn band(&self, way: CostDirection, band: usize) -> &[Lanes<W>] {
        &self.lanes[self.index(way, band, 0)..][..self.gates.min((band + 1) * LANES)]
    }

    /// Where the cost between two different gates is: an index in `lanes`, and a lane.
    #[inline]
    pub(super) fn place(&self, from: usize, to: usize) -> (usize, usize) {
        let (way, row) =
            (if from < to { CostDirection::From } else { CostDirection::To }, from.max(to));
        (self.index(way, row / LANES, from.min(to)), row % LANES)
    }

    #[inline]
    pub(super) fn cost(&self, from: usize, to: usize) -> W {
        let (index, lane) = self.place(from, to);
        self.lanes[index].0[lane]
    }

    /// Lowers the cost between two different gates to `cost`, if that is less.
    #[inline]
    pub(super) fn lower(&mut self, from: usize, to: usize, cost: W) {
        let (index, lane) = self.place(from, to);
        let known = &mut self.lanes[index].0[lane];
        *known = cost.least(*known);
    }
}
