//! What has been worked out about the graph for one profile, until the next edit.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::cache::Cache;
use crate::grid::{Cell, Grid};
use crate::search::DistanceField;
use crate::waypoints::{Graph, Link, Sequences, WaypointId};

/// The cached results for one profile. Profiles that differ only in size share a cache.
#[derive(Debug, Default)]
pub(super) struct GraphCache {
    pub(super) sequences: Sequences,
    pub(super) links: Cache<FxHashMap<WaypointId, Arc<[Link]>>>,
    /// The best tour onward from a key, by the key's waypoint and the goal's.
    pub(super) key_tours: Cache<FxHashMap<(WaypointId, WaypointId), Option<KeyTour>>>,
    /// The start and agent size that were last asked about, and the distances over the grid from there.
    pub(super) reach: Cache<Option<((Cell, usize), DistanceField)>>,
    entries: Cache<Entries>,
}

/// The table entries that agents have joined, by their two rooms, and the total cells of their lines.
#[derive(Debug, Default)]
struct Entries {
    by_rooms: FxHashMap<(usize, usize), Option<Arc<EntryLine>>>,
    cells: usize,
}

impl GraphCache {
    /// The entry for two rooms, which is made if it is not kept.
    pub(super) fn entry(
        &self,
        rooms: (usize, usize),
        make: impl FnOnce() -> Option<EntryLine>,
    ) -> Option<Arc<EntryLine>> {
        /// The cache is emptied once its lines have more cells than this, which take 24 MiB.
        const MAX_CELLS: usize = 1 << 21;
        if let Some(known) = self.entries.lock().by_rooms.get(&rooms) {
            return known.clone();
        }
        let (entry, mut entries) = (make().map(Arc::new), self.entries.lock());
        if entries.cells > MAX_CELLS {
            *entries = Entries::default();
        }
        entries.cells += entry.as_ref().map_or(1, |entry| entry.cells.len());
        entries.by_rooms.insert(rooms, entry.clone());
        entry
    }
}

/// An entry of the table, with the line that an agent can join it on.
#[derive(Debug)]
pub(super) struct EntryLine {
    pub(super) sequence: Vec<WaypointId>,
    /// The line's cells, sorted, each with how many waypoints lie ahead when the line first comes
    /// to it.
    cells: Vec<(Cell, u32)>,
}

impl EntryLine {
    pub(super) fn new(sequence: Vec<WaypointId>, graph: &Graph, grid: &Grid) -> Self {
        let count = sequence.len() as u32;
        let mut cells = vec![(graph.cell(sequence[0]), count)];
        for (leg, ahead) in sequence.array_windows().zip((0..count).rev()) {
            let [from, to] = leg.map(|id| graph.cell(id));
            let start = if grid.portal_cost(from, to).is_some() { to } else { from };
            cells.extend(grid.geometry().line(start, to).map(|cell| (cell, ahead)));
        }
        cells.sort_by_key(|&(cell, _)| cell);
        cells.dedup_by_key(|&mut (cell, _)| cell);
        Self { sequence, cells }
    }

    /// How many waypoints lie ahead of a cell, if that is on the line.
    pub(super) fn ahead_of(&self, cell: Cell) -> Option<u32> {
        self.cells.binary_search_by_key(&cell, |it| it.0).ok().map(|at| self.cells[at].1)
    }
}

/// The kind of target in a search for the nearest one. It is part of the key that answers are
/// cached by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum NearestTarget {
    WaypointToGoTo,
    WaypointToComeFrom,
    /// A cell on the line of the table's entry for two rooms.
    Line(usize, usize),
}

/// The waypoints of the keys that a route fetches, in order, and what the route costs.
#[derive(Clone, Debug)]
pub(super) struct KeyTour {
    pub(super) keys: Vec<WaypointId>,
    pub(super) cost: f64,
}
