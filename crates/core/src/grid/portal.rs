//! Portals: steps between cells that need not be neighbours.

use super::{Cell, CostError, FixedPoint, Tile};

/// One more step that an agent on `from` may take, such as stairs or a teleporter. Both its ends
/// must be walkable. Sight does not pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "stairs", alias = "teleporter", alias = "off-mesh link")]
pub struct Portal {
    from: Cell,
    to: Cell,
    raw_cost: u32,
    is_one_way: bool,
}

impl Portal {
    /// A portal that leads both ways, at cost 1.
    pub const fn new(from: Cell, to: Cell) -> Self {
        Self { from, to, raw_cost: Tile::COST_SCALE, is_one_way: false }
    }

    /// This portal at another cost, which is kept to four decimals.
    ///
    /// # Errors
    /// If the cost is not from 0.01 to 1,000.
    pub fn with_cost(self, cost: f64) -> Result<Self, CostError> {
        Ok(Self { raw_cost: Tile::FLOOR.with_cost(cost)?.raw_cost(), ..self })
    }

    /// This portal, leading only from its first cell to its second, or else both ways.
    #[must_use]
    pub const fn with_one_way(self, is_one_way: bool) -> Self {
        Self { is_one_way, ..self }
    }

    /// The cell that it starts on, and the one that it leads to.
    pub const fn ends(self) -> (Cell, Cell) {
        (self.from, self.to)
    }

    /// What taking it costs.
    pub fn cost(self) -> f64 {
        Tile::FLOOR.with_raw_cost(self.raw_cost).cost()
    }

    /// Whether there is no way back through it.
    pub const fn is_one_way(self) -> bool {
        self.is_one_way
    }
}

/// One direction of travel through a portal, at a cost in fixed point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hop {
    pub(crate) from: Cell,
    pub(crate) to: Cell,
    pub(crate) cost: u64,
}

impl Hop {
    const fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// A grid's portals, ready to be looked up by either end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Portals {
    pub(super) listed: Vec<Portal>,
    /// The hops of all portals, sorted. Of several from one cell to another, only the cheapest is
    /// kept.
    pub(super) hops: Vec<Hop>,
    /// The hops again, each from its end to its start.
    pub(super) reversed: Vec<Hop>,
    /// Whether some hop has no way back at the same cost.
    pub(super) are_directed: bool,
}

impl Portals {
    pub(super) fn new(listed: Vec<Portal>, scale: FixedPoint) -> Self {
        let ways = |portal: &Portal| {
            let cost = scale.of_raw(portal.raw_cost);
            let hop = Hop { from: portal.from, to: portal.to, cost };
            [hop].into_iter().chain((!portal.is_one_way).then_some(hop.reversed()))
        };
        let mut hops: Vec<_> = listed.iter().flat_map(ways).filter(|it| it.from != it.to).collect();
        hops.sort_unstable();
        hops.dedup_by_key(|hop| (hop.from, hop.to));
        let mut reversed: Vec<_> = hops.iter().map(|hop| hop.reversed()).collect();
        reversed.sort_unstable();
        Self { listed, are_directed: hops != reversed, hops, reversed }
    }
}

/// The hops that start on a cell, from a sorted list.
#[inline]
pub(super) fn starting_on(hops: &[Hop], cell: Cell) -> impl Iterator<Item = Hop> {
    let first = hops.partition_point(|hop| hop.from < cell);
    hops[first..].iter().copied().take_while(move |hop| hop.from == cell)
}
