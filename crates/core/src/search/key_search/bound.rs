//! What can be told of a key search without trying its keys in every order.

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Grid, Keys};
use crate::search::best_first::Progress;
use crate::search::{DistanceField, Scratch};

/// The grid with every key that could be fetched from a cell, and the distances from there. Where
/// steps run one way, it may not be possible to get all of them on one trip.
pub(crate) fn with_reachable_keys(grid: &Grid, from: Cell) -> (Grid, DistanceField) {
    let (mut grid, mut field) = (grid.clone(), DistanceField::default());
    loop {
        field.refill_away(&grid, [from]);
        let reached = grid.gives().iter().filter(|&(cell, _)| field.distance(cell).is_some());
        let found: Keys = reached.map(|(_, keys)| keys).collect();
        let opens_more = !(found & grid.keys_to_fetch()).is_empty();
        grid.hold(grid.keys() | found);
        if !opens_more {
            return (grid, field);
        }
    }
}

const NO_WAY: u64 = u64::MAX;

/// A lower bound on the remaining cost of a key search: the cheapest tour, with every door open,
/// that collects the missing required keys and ends on the goal.
#[derive(Debug, Default)]
pub(crate) struct KeyBound {
    /// The keys without which the goal can't be reached.
    required: Vec<Keys>,
    /// From each cell that a layer can be entered on, the cost to each required key and then the
    /// cost to the goal.
    costs: FxHashMap<Cell, Vec<u64>>,
    /// The cost of the rest of the tour. It is indexed by a bit mask of the required keys that are
    /// missing, and then by the required key just taken.
    tours: Vec<Vec<u64>>,
}

impl KeyBound {
    /// With fewer keys to fetch than this, trying every set of them is quicker than working out a
    /// bound or junctions.
    pub(crate) const MANY_KEYS: usize = 4;

    /// The bound for a trip by way of `places`. `grid` must hold every key that can be had, and
    /// `fetched` are those of them that are not held at the start.
    pub(crate) fn new(
        grid: &mut Grid,
        fetched: Keys,
        places: &[Cell],
        (from, to): (Cell, Cell),
    ) -> Self {
        let (all, mut scratch) = (grid.keys(), Scratch::default());
        let is_required = |&key: &Keys| {
            grid.hold(all - key);
            scratch.cells.begin_from(grid, from, to);
            scratch.cells.advance(grid, usize::MAX, &mut |cell| cell == to) == Progress::Exhausted
        };
        let required: Vec<_> = fetched.numbers().map(Keys::one).filter(is_required).collect();
        grid.hold(all);

        let cells_of =
            |key| grid.gives().iter().filter(move |it| it.1.contains(key)).map(|it| it.0);
        let entries = cells_of(Keys::NONE).chain(places.iter().copied()).chain([from]);
        let mut costs: FxHashMap<_, _> = entries.map(|cell| (cell, Vec::new())).collect();
        let mut field = DistanceField::default();
        for sources in required.iter().map(|&key| cells_of(key).collect()).chain([vec![to]]) {
            field.refill(grid, sources);
            for (&cell, costs) in &mut costs {
                costs.push(field.fixed_distance(cell).unwrap_or(NO_WAY));
            }
        }

        let least = |key, target: usize| {
            cells_of(key).map(|cell| costs[&cell][target]).min().unwrap_or(NO_WAY)
        };
        let between: Vec<Vec<_>> = required
            .iter()
            .map(|&key| (0..=required.len()).map(|to| least(key, to)).collect())
            .collect();
        let mut bound = Self { required, costs, tours: Vec::new() };
        for missing in 0..1 << bound.required.len() {
            bound.tours.push(between.iter().map(|costs| bound.tour(costs, missing)).collect());
        }
        bound
    }

    /// The cheapest tour through the `missing` keys to the goal, from a cell whose costs to each
    /// required key and to the goal are `costs`.
    fn tour(&self, costs: &[u64], missing: usize) -> u64 {
        let firsts = (0..self.required.len()).filter(|first| missing >> first & 1 == 1);
        let by =
            |first: usize| costs[first].saturating_add(self.tours[missing ^ 1 << first][first]);
        firsts.map(by).min().unwrap_or(costs[self.required.len()])
    }

    /// The bound from a cell with these keys held, or 0 if no layer can be entered on that cell.
    pub(crate) fn of(&self, cell: Cell, held: Keys) -> u64 {
        let missing = self
            .required
            .iter()
            .rev()
            .fold(0, |bits, &key| 2 * bits + usize::from(!held.contains(key)));
        self.costs.get(&cell).map_or(0, |costs| self.tour(costs, missing))
    }
}
