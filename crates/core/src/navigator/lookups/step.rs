//! The table `step`: from each cell, the next on the way to a waypoint.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::stops::Stops;
use super::work::Work;
use crate::grid::{Cell, Flow, Grid};
use crate::navigator::TooMany;

/// Cells are in one zone if they can reach the same goals. A step never leaves its zone, so the
/// way to a waypoint never drops down a ledge from which some room can no longer be reached.
pub(super) struct Zones {
    /// Each cell's zone. From zone 0, no goal can be reached.
    numbers: Vec<u32>,
    /// Each cell's cost to the first of the goals that it can reach.
    distances: Vec<f32>,
}

impl Zones {
    pub(super) fn new(grid: &Grid, goals: &[Cell], work: &mut Work) -> Result<Self, TooMany> {
        let (area, is_directed) = (grid.size().area(), grid.is_directed());
        let (mut zones, mut count) =
            (Self { numbers: vec![0; area], distances: vec![0.0; area] }, 0);
        if is_directed {
            work.ensure_left(goals.len().saturating_mul(grid.walkable_count()))?;
        }
        for &goal in goals {
            // Where every step can be taken back, goals that are joined are reached from the same cells.
            if !grid.is_walkable(goal) || !is_directed && zones.of(grid, goal) != 0 {
                continue;
            }
            let (field, mut split) = (work.field(grid, goal)?, FxHashMap::default());
            for (index, cell) in grid.size().cells().enumerate() {
                let Some(distance) = field.distance(cell) else { continue };
                let old = zones.numbers[index];
                if old == 0 {
                    zones.distances[index] = distance as f32;
                }
                zones.numbers[index] = *split.entry(old).or_insert_with(|| {
                    count += 1;
                    count
                });
            }
        }
        Ok(zones)
    }

    pub(super) fn of(&self, grid: &Grid, cell: Cell) -> u32 {
        self.numbers[grid.size().at(cell)]
    }

    /// Adds a stop to each pocket of floor that can reach a goal, but can't reach any stop in its
    /// own zone.
    pub(super) fn fill_pockets(&self, stops: &mut Stops<'_>) {
        let (mut field, size) = (Steps::to(stops, self), stops.grid.size());
        let is_lost = |&index: &usize| self.numbers[index] != 0 && field.costs[index] == u64::MAX;
        let mut lost: Vec<_> = (0..size.area()).filter(is_lost).collect();
        // Start nearest to the goal, since a stop at a pocket's exit serves all the cells behind it.
        lost.sort_by(|&a, &b| self.distances[a].total_cmp(&self.distances[b]));
        for index in lost {
            if field.costs[index] == u64::MAX {
                stops.add(size.cell(index));
                field.spread(stops.grid, self, [size.cell(index)]);
            }
        }
    }
}

/// From each cell, the cost to the nearest stop of its zone, and the first step there.
pub(super) struct Steps {
    pub(super) costs: Vec<u64>,
    pub(super) next: Vec<Option<Cell>>,
}

impl Steps {
    pub(super) fn to(stops: &Stops<'_>, zones: &Zones) -> Self {
        let area = stops.grid.size().area();
        let mut field = Self { costs: vec![u64::MAX; area], next: vec![None; area] };
        let starts = (0..stops.all.len()).filter(|&stop| stops.is_start(stop));
        field.spread(stops.grid, zones, starts.map(|stop| stops.all[stop].cell));
        field
    }

    /// Dijkstra's search, backwards from some cells.
    fn spread(&mut self, grid: &Grid, zones: &Zones, ends: impl IntoIterator<Item = Cell>) {
        let (size, mut queue) = (grid.size(), BinaryHeap::new());
        for end in ends {
            (self.costs[size.at(end)], self.next[size.at(end)]) = (0, None);
            queue.push(Reverse((0, end)));
        }
        while let Some(Reverse((so_far, cell))) = queue.pop() {
            if so_far > self.costs[size.at(cell)] {
                continue;
            }
            for step in grid.steps(cell, Flow::Towards) {
                let (index, cost) = (size.at(step.cell), so_far + step.cost);
                if cost < self.costs[index] && zones.numbers[index] == zones.of(grid, cell) {
                    (self.costs[index], self.next[index]) = (cost, Some(cell));
                    queue.push(Reverse((cost, step.cell)));
                }
            }
        }
    }
}
