//! The choices that a hierarchy is made with.

use super::cutting::Cuts;
use super::lanes::{Narrow, Weight};
use super::matrix::is_directed;
use crate::grid::{Grid, Tile};

/// The choices that fix a hierarchy's behaviour. Two hierarchies of one design for one grid give
/// the same answers, down to ties and effort, and overflow on the same queries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Design {
    pub(crate) cuts: Cuts,
    pub(crate) scale: Scale,
}

/// How the tables keep costs. At another scale, every table has to be made again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    /// A common divisor of all raw costs. The tables divide costs by it, to keep them small.
    pub(crate) unit: u32,
    /// Whether each cost is kept for both directions.
    pub(crate) is_directed: bool,
    /// Whether a cost has 64 bits, and not 32.
    pub(crate) is_wide: bool,
}

impl Scale {
    /// The most compact scale that is likely to hold a grid's costs. If a table overflows, it has
    /// to be [widened](Self::widened).
    pub(in crate::search) fn of(grid: &Grid) -> Self {
        // Including a cost of 0.5 in the divisor lets the usual costs be painted later with no
        // change of unit.
        let unit = raw_costs(grid).fold(Tile::COST_SCALE / 2, common_divisor);
        let (size, least) = (grid.size(), grid.least_cost() / unit);
        let across = grid.fixed_point().of_raw(least) * (size.width() + size.height()) as u64;
        Self { unit, is_directed: is_directed(grid), is_wide: across >= Narrow::LIMIT.into() }
    }

    pub(in crate::search) fn suits(self, grid: &Grid) -> bool {
        let is_in_units = |raw: u32| raw.checked_rem(self.unit) == Some(0);
        self.is_directed == is_directed(grid)
            && is_in_units(Tile::COST_SCALE / 2)
            && (self.unit == 1 || raw_costs(grid).all(is_in_units))
    }

    /// This scale with 64 bits, unless it has those already.
    pub(in crate::search) fn widened(self) -> Option<Self> {
        (!self.is_wide).then_some(Self { is_wide: true, ..self })
    }
}

/// The raw costs of the grid's cells, and of its portals.
fn raw_costs(grid: &Grid) -> impl Iterator<Item = u32> {
    let by_portal = grid.hops().iter().map(|hop| (hop.cost / grid.fixed_point().of_raw(1)) as u32);
    grid.raw_costs().chain(by_portal)
}

const fn common_divisor(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { common_divisor(b, a % b) }
}
