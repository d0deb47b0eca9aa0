//! A query by the hierarchy, shown gate by gate. It takes too little time to be worth interrupting.

use rustc_hash::FxHashMap;

use super::Path;
use super::hierarchy::{Hierarchy, HierarchySearch, Sighting};
use crate::grid::{Cell, Grid};

#[derive(Clone, Debug)]
pub(super) struct Replay {
    answer: Path,
    sightings: Vec<Sighting>,
    pub(super) shown: usize,
    /// For each gate shown, its cost from the start and its cost to the goal, where those are known.
    pub(super) costs: FxHashMap<Cell, [Option<u64>; 2]>,
}

impl Replay {
    /// Between two walkable cells. `None` if the hierarchy can't tell.
    pub(super) fn of(grid: &Grid, hierarchy: &Hierarchy, from: Cell, to: Cell) -> Option<Self> {
        let mut search = HierarchySearch::default();
        let answer = search.find(grid, hierarchy, from, to)?;
        let sightings = search.sightings(hierarchy);
        Some(Self { answer, sightings, shown: 0, costs: FxHashMap::default() })
    }

    /// Shows at most so many more gates, and gives the answer after the last.
    pub(super) fn advance(&mut self, gates: usize) -> Option<Path> {
        for Sighting { cell, costs } in self.sightings[self.shown..].iter().take(gates) {
            self.shown += 1;
            if costs.iter().any(Option::is_some) {
                let known = self.costs.entry(*cell).or_default();
                *known = [costs[0].or(known[0]), costs[1].or(known[1])];
            }
        }
        (self.shown == self.sightings.len()).then(|| self.answer.clone())
    }
}
