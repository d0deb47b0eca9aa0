//! Searches every layer over just the cells where keys matter.
//!
//! Keys make a difference only at a few *junctions*: where they lie, and at the ends of the steps that
//! need them. The costs between those are found once, and each layer is then searched over them alone.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::layer::LayerSearch;
use super::layers::{OverLimit, most_layers};
use crate::grid::{Cell, Flow, Grid};

/// Junctions by their numbers, each with the cost of getting there.
pub(super) type Ways = Vec<(usize, u64)>;

/// A search's arrival at a junction, in one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Arrival {
    pub(super) cost: u64,
    pub(super) junction: usize,
    /// The index of the previous arrival, in the order in which the search visited them.
    pub(super) before: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Junctions {
    /// The grid with every key that lies on it.
    pub(super) open: Grid,
    pub(super) cells: Vec<Cell>,
    numbers: FxHashMap<Cell, usize>,
    /// For each junction, the junctions that can be walked to with no further key. Filled in on
    /// first use.
    walks: Vec<OnceLock<Ways>>,
}

impl Junctions {
    /// The most junctions. With more, as where a whole lake needs a boat, flooding the layers is as
    /// quick.
    const MAX_COUNT: usize = 4096;

    /// The junctions of a grid, with `start` among them if it is given. `None` if there are too
    /// many.
    pub(super) fn of(grid: &Grid, start: Option<Cell>) -> Option<Self> {
        let open = grid.clone().with_keys(grid.keys() | grid.keys_to_fetch());
        let doors = grid.needs().iter().map(|(door, _)| door).filter(|&it| !grid.is_walkable(it));
        let steps = doors.flat_map(|door| door.offset(-1, -1).square(3)).flat_map(|from| {
            let new = open.moves(from).iter().filter(move |&way| !grid.moves(from).contains(way));
            new.map(move |way| [from, from.step(way)])
        });
        let hops = grid.hops().iter().map(|hop| [hop.from, hop.to]);
        let hops =
            hops.filter(|&[from, to]| grid.hop(from, to).is_none() && open.hop(from, to).is_some());
        let all = steps.chain(hops).flatten().chain(grid.cells_to_fetch()).chain(start);
        let cells = Vec::from_iter(all.filter(|&it| open.is_walkable(it)).collect::<BTreeSet<_>>());
        (cells.len() <= Self::MAX_COUNT).then(|| Self {
            open,
            numbers: cells.iter().copied().zip(0..).collect(),
            walks: vec![OnceLock::new(); cells.len()],
            cells,
        })
    }

    /// Gives `visit` each cell that costs less than `limit` from the start, with its cost.
    pub(super) fn reach(
        &self,
        grid: &Grid,
        start: Cell,
        limit: u64,
        mut visit: impl FnMut(Cell, u64),
    ) -> Result<(), OverLimit> {
        let (mut flood, mut least) = (LayerSearch::new(grid, 0), vec![limit; self.cells.len()]);
        self.search(
            grid,
            &[(self.numbers[&start], 0)],
            limit,
            |from| self.flood_from(grid, from, limit, &mut flood),
            |it| least[it.junction] = least[it.junction].min(it.cost),
        )?;
        let sources = self.cells.iter().zip(least).filter(|&(_, cost)| cost < limit);
        flood.begin(grid, sources.map(|(&cell, cost)| (cell.into(), cost)), None);
        while let Some(at) = flood.settle().filter(|at| at.cost < limit) {
            visit(at.pose.cell, at.cost);
            flood.expand(grid, at);
        }
        Ok(())
    }

    /// The junctions that can be reached from `start` with no further key and without passing
    /// another junction.
    fn flood_from(&self, grid: &Grid, start: Cell, limit: u64, flood: &mut LayerSearch) -> Ways {
        let mut ways = Vec::new();
        flood.begin(grid, [(start.into(), 0)], None);
        while let Some(at) = flood.settle().filter(|at| at.cost < limit) {
            match self.numbers.get(&at.pose.cell).filter(|_| at.pose.cell != start) {
                Some(&number) => ways.push((number, at.cost)),
                None => flood.expand(grid, at),
            }
        }
        ways
    }

    /// Gives `visit` the cheapest arrival at each junction in each layer, of those that cost less than
    /// `limit`. `walks_from` is asked once for each junction, whichever search first needs it.
    pub(super) fn search(
        &self,
        grid: &Grid,
        starts: &[(usize, u64)],
        limit: u64,
        mut walks_from: impl FnMut(Cell) -> Ways,
        mut visit: impl FnMut(Arrival),
    ) -> Result<(), OverLimit> {
        let (mut grid, wanted) = (Cow::Borrowed(grid), grid.keys_to_fetch());
        let starts =
            starts.iter().map(|&(junction, cost)| Arrival { cost, junction, before: None });
        let mut waiting = BTreeMap::from([(grid.keys(), starts.collect::<Vec<_>>())]);
        let (mut searched, mut given, mut queue) = (0, 0, BinaryHeap::new());
        while let Some((keys, mut offers)) = waiting.pop_first() {
            searched += 1;
            if searched + waiting.len() > most_layers(&grid) {
                return Err(OverLimit);
            }
            if keys != grid.keys() {
                grid.to_mut().hold(keys);
            }
            let mut costs = vec![limit; self.cells.len()];
            loop {
                for offer in offers.drain(..) {
                    if offer.cost < costs[offer.junction] {
                        costs[offer.junction] = offer.cost;
                        queue.push(Reverse(offer));
                    }
                }
                let Some(Reverse(at)) = queue.pop() else { break };
                if at.cost > costs[at.junction] {
                    continue;
                }
                let cell = self.cells[at.junction];
                let more = keys | grid.gives().get(cell) & wanted;
                if more != keys {
                    waiting.entry(more).or_default().push(at);
                    continue;
                }
                let walks = self.walks[at.junction].get_or_init(|| walks_from(cell));
                let steps = grid
                    .steps(cell, Flow::Away)
                    .filter_map(|it| Some((*self.numbers.get(&it.cell)?, it.cost)));
                offers.extend(walks.iter().copied().chain(steps).map(|(junction, more)| Arrival {
                    cost: at.cost.saturating_add(more),
                    junction,
                    before: Some(given),
                }));
                visit(at);
                given += 1;
            }
        }
        Ok(())
    }
}
