//! The cheapest sequence of waypoints between any two.

use std::cell::RefCell;
use std::collections::HashMap;

use pathfinding::prelude::{astar, dijkstra_all};

use super::{Graph, Link, WaypointId};
use crate::grid::Grid;

/// Sequences by lookup. A row holds, for each waypoint, the one before it on the way from the
/// row's own, and is made when first asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    rows: RefCell<HashMap<WaypointId, Vec<Option<WaypointId>>>>,
}

impl Table {
    /// On a larger graph, one search is so much cheaper than a row that a lone lookup makes none.
    const SMALL_GRAPH: usize = 512;
    const CACHED_ENTRIES: usize = 1 << 22;

    /// Works out the row of sequences that start at `from`, unless it is there.
    pub(crate) fn fill_row(&self, graph: &Graph, grid: &Grid, from: WaypointId) {
        let (mut rows, count) = (self.rows.borrow_mut(), graph.waypoints().len());
        if rows.contains_key(&from) {
            return;
        }
        if rows.len() * count > Self::CACHED_ENTRIES {
            rows.clear();
        }
        let mut row = vec![None; count];
        for (to, (before, _)) in dijkstra_all(&from, |&at| onward(graph, grid, at)) {
            row[to.index()] = Some(before);
        }
        rows.insert(from, row);
    }

    /// The cheapest sequence, both ends included, and of equals the one with fewest waypoints.
    pub(crate) fn sequence(
        &self,
        graph: &Graph,
        grid: &Grid,
        from: WaypointId,
        to: WaypointId,
    ) -> Option<Vec<WaypointId>> {
        if graph.waypoints().len() <= Self::SMALL_GRAPH {
            self.fill_row(graph, grid, from);
        }
        let rows = self.rows.borrow();
        let Some(row) = rows.get(&from) else {
            let rate = grid.least_rate();
            let rest =
                |&at: &WaypointId| (graph.cell(at).distance(graph.cell(to)) * rate * ONE) as u128;
            let found = astar(&from, |&at| onward(graph, grid, at), rest, |&at| at == to);
            return found.map(|(sequence, _)| sequence);
        };
        let mut sequence = vec![to];
        let mut at = to;
        while at != from {
            at = row[at.index()]?;
            sequence.push(at);
        }
        sequence.reverse();
        Some(sequence)
    }
}

/// A cost of 1, in fixed point.
const ONE: f64 = 1e15;

fn onward(graph: &Graph, grid: &Grid, from: WaypointId) -> Vec<(WaypointId, u128)> {
    let links = graph.links(grid, from);
    links
        .iter()
        .filter(|link| link.blocked_at.is_none())
        .map(|link| (link.to, rank(link)))
        .collect()
}

/// A link's cost, plus a millionth so that fewer waypoints win a tie, plus a far smaller amount of
/// its own. That settles the remaining ties, so a row and a lone search give the same sequence.
fn rank(link: &Link) -> u128 {
    let pair = u64::from(link.from.0) << 32 | u64::from(link.to.0);
    let mixed = pair.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let own = (mixed ^ mixed >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 44;
    ((link.cost + 1e-6) * ONE) as u128 + u128::from(own)
}
