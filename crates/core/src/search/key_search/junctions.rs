//! The cost of getting to every cell, where there are too many layers to flood each.
//!
//! Keys make a difference only at a few *junctions*: where they lie, and on and about the cells that need
//! them. The costs between those are found once, and each layer is then searched over them alone.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use rustc_hash::FxHashMap;

use super::flood::Flood;
use super::layers::{OverLimit, most_layers};
use crate::grid::{Cell, Flow, Grid, Keys};

pub(super) struct Junctions<'a> {
    grid: &'a Grid,
    cells: Vec<Cell>,
    numbers: FxHashMap<Cell, usize>,
}

impl<'a> Junctions<'a> {
    /// With more, as where a whole lake needs a boat, flooding the layers is as quick.
    const MOST: usize = 4096;

    /// Those of a grid and a start, unless they are too many.
    pub(super) fn of(grid: &'a Grid, from: Cell) -> Option<Self> {
        let about_doors = grid.needs().iter().flat_map(|(door, _)| door.offset(-1, -1).square(3));
        let needs_key = |cell| !grid.needs().get(cell).is_empty();
        let hops = grid.hops().iter().filter(|hop| needs_key(hop.from) || needs_key(hop.to));
        let keys = grid.gives().iter().map(|(cell, _)| cell);
        let all =
            about_doors.chain(hops.flat_map(|hop| [hop.from, hop.to])).chain(keys).chain([from]);
        let cells = Vec::from_iter(
            all.filter(|&cell| grid.tile(cell).is_walkable()).collect::<BTreeSet<_>>(),
        );
        (cells.len() <= Self::MOST).then(|| Self {
            grid,
            numbers: cells.iter().copied().zip(0..).collect(),
            cells,
        })
    }

    /// Gives `visit` each cell that costs less than `limit`, with its cost.
    pub(super) fn reach(
        &self,
        from: Cell,
        limit: u64,
        mut visit: impl FnMut(Cell, u64),
    ) -> Result<(), OverLimit> {
        let mut flood = Flood::new(self.grid, 0);
        let costs = self.least_costs(from, limit, &mut flood)?;
        let sources = self.cells.iter().zip(costs).filter(|&(_, cost)| cost < limit);
        flood.begin(self.grid, sources.map(|(&cell, cost)| (cell.into(), cost)), None);
        while let Some(at) = flood.settle().filter(|at| at.cost < limit) {
            visit(at.pose.cell, at.cost);
            flood.expand(self.grid, at);
        }
        Ok(())
    }

    /// The junctions that one leads to with no further key and past no other, with their costs.
    fn ways_from(&self, start: Cell, limit: u64, flood: &mut Flood) -> Vec<(usize, u64)> {
        let mut ways = Vec::new();
        flood.begin(self.grid, [(start.into(), 0)], None);
        while let Some(at) = flood.settle().filter(|at| at.cost < limit) {
            match self.numbers.get(&at.pose.cell).filter(|_| at.pose.cell != start) {
                Some(&number) => ways.push((number, at.cost)),
                None => flood.expand(self.grid, at),
            }
        }
        ways
    }

    /// Each junction's least cost in any layer.
    fn least_costs(
        &self,
        from: Cell,
        limit: u64,
        flood: &mut Flood,
    ) -> Result<Vec<u64>, OverLimit> {
        let (mut grid, wanted) = (self.grid.clone(), self.grid.keys_to_fetch());
        let (mut least, mut ways) =
            (vec![u64::MAX; self.cells.len()], vec![None; self.cells.len()]);
        let mut waiting =
            BTreeMap::<Keys, Vec<_>>::from([(grid.keys(), vec![(self.numbers[&from], 0)])]);
        let mut searched = 0;
        while let Some((keys, entries)) = waiting.pop_first() {
            searched += 1;
            if searched + waiting.len() > most_layers(&grid) {
                return Err(OverLimit);
            }
            grid.hold(keys);
            let (mut costs, mut queue) = (vec![limit; self.cells.len()], BinaryHeap::new());
            let mut offers = entries;
            loop {
                for (number, cost) in offers.drain(..) {
                    if cost < costs[number] {
                        costs[number] = cost;
                        queue.push(Reverse((cost, number)));
                    }
                }
                let Some(Reverse((cost, number))) = queue.pop() else { break };
                if cost > costs[number] {
                    continue;
                }
                least[number] = least[number].min(cost);
                let cell = self.cells[number];
                let more = keys | grid.gives().get(cell) & wanted;
                if more != keys {
                    waiting.entry(more).or_default().push((number, cost));
                    continue;
                }
                let walks = ways[number].get_or_insert_with(|| self.ways_from(cell, limit, flood));
                let steps = grid
                    .steps(cell, Flow::Away)
                    .filter_map(|it| Some((*self.numbers.get(&it.cell)?, it.cost)));
                offers.extend(
                    walks
                        .iter()
                        .copied()
                        .chain(steps)
                        .map(|(to, more)| (to, cost.saturating_add(more))),
                );
            }
        }
        Ok(least)
    }
}
