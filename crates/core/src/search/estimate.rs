//! The heuristic: a lower bound on the cost from a cell to a goal, portals included.

use crate::grid::{Cell, Grid, OpenGround};

/// The cost over open ground at the least rate, straight there or by way of any portals.
#[derive(Clone, Debug, Default)]
pub(super) struct Estimate {
    goal: Cell,
    open: OpenGround,
    /// The cells where a portal is a shortcut, with the bound from each.
    shortcuts: Vec<(Cell, u64)>,
    /// With too many of those to look at for each cell, the least of their bounds.
    cap: u64,
}

impl Estimate {
    const MOST_HOPS: usize = 64;

    /// Has it estimate towards a goal, keeping its memory.
    pub(super) fn aim(&mut self, grid: &Grid, goal: Cell) {
        let (ground, hops) = (grid.least_costs(), grid.hops());
        let open = |from, to| ground.between(from, to);
        (self.goal, self.open, self.cap) = (goal, ground, u64::MAX);
        self.shortcuts.clear();
        let bounds = hops.iter().map(|hop| (hop.from, hop.cost + open(hop.to, goal)));
        if hops.len() > Self::MOST_HOPS {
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

    /// Has it estimate nothing, which makes A* Dijkstra's search.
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
