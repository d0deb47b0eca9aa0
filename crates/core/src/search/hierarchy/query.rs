//! One query: from both ends outwards through ever larger parts, until the two have met.

use super::lanes::{CostOverflow, LANES, Lanes, OPERATIONS_PER_WORK, Weight, at, prefetch};
use super::layout::TOP;
use super::leaf::Sweeper;
use super::matrix::CostDirection;
use super::table::{Table, Tree};
use crate::grid::{Cell, Grid};

/// The search from one end of a query: that end's costs to the gates of each part around it, or
/// from them.
#[derive(Clone, Debug, Default)]
pub(super) struct UpwardSearch<W> {
    /// The parts visited so far, from the leaf outwards, each with the index in `costs` at which
    /// its costs begin.
    pub(super) levels: Vec<(usize, usize)>,
    costs: Vec<Lanes<W>>,
    /// The gates of the current cut that are worth going on from, each with its cost.
    crossings: Vec<(u32, W)>,
}

impl<W: Weight> UpwardSearch<W> {
    fn begin(&mut self, grid: &Grid, tree: &Tree<W>, way: CostDirection, end: Cell) {
        let leaf = tree.layout.leaf_of(end);
        self.levels.clear();
        self.levels.push((leaf, 0));
        self.costs.clear();
        self.costs.resize(tree.tables[leaf].matrix.bands(), Lanes::NONE);
        tree.tables[leaf].measure(tree.leaf(grid, leaf), way, end, &mut self.costs);
    }

    /// The outermost part so far, and the costs for its gates.
    fn last(&self) -> (usize, &[Lanes<W>]) {
        self.level(self.levels.len() - 1)
    }

    pub(super) fn level(&self, level: usize) -> (usize, &[Lanes<W>]) {
        let (part, start) = self.levels[level];
        (part, &self.costs[start..])
    }

    /// Moves up to the parent of the outermost part so far, and copies the costs of that part's
    /// border gates, which are gates of the parent too.
    fn rise(&mut self, tree: &Tree<W>) {
        let ((part, start), end) = (self.levels[self.levels.len() - 1], self.costs.len());
        let (parent, half) = tree.above(part);
        self.levels.push((parent, end));
        self.costs.resize(end + tree.tables[parent].matrix.bands(), Lanes::NONE);
        let (known, new) = self.costs[start..].split_at_mut(end - start);
        for (gate, &place) in (tree.tables[part].cut..).zip(&tree.tables[parent].from_halves[half])
        {
            new[place as usize / LANES].0[place as usize % LANES] = at(known, gate);
        }
    }

    /// Relaxes the ways that go on from the gates of the last part's cut, in their order.
    fn cross(
        &mut self,
        tree: &Tree<W>,
        way: CostDirection,
        is_worthwhile: impl Fn(Cell, W) -> bool,
    ) {
        let (part, start) = self.levels[self.levels.len() - 1];
        let Table { gates, cut, matrix, .. } = &*tree.tables[part];
        if part != TOP {
            let (parent, half) = tree.above(part);
            prefetch(&tree.tables[parent].from_halves[half]);
            prefetch(tree.tables[parent].matrix.band(way, 0));
        }
        self.crossings.clear();
        for (band, costs) in self.costs[start..].iter_mut().enumerate() {
            let (onward, first) = (matrix.band(way, band), band * LANES);
            if band + 1 < matrix.bands() {
                let next = matrix.band(way, band + 1);
                self.crossings.iter().for_each(|it| prefetch(&next[it.0 as usize..][..1]));
                prefetch(&next[first.min(*cut)..next.len().min(*cut)]);
            }
            if !self.crossings.is_empty() {
                costs.relax_all(&self.crossings, onward);
            }
            for gate in first..onward.len().min(*cut) {
                // The next gate's costs include the ways through this gate. So if this gate is
                // reached as cheaply by way of the next, it can be skipped. The usual name is
                // stall-on-demand.
                let (cost, (from, to)) = (costs.0[gate - first], way.ends(gate + 1, gate));
                let next = costs.0.get(gate + 1 - first).filter(|_| gate + 1 < *cut);
                let is_stalled = next.is_some_and(|&next| next + matrix.cost(from, to) <= cost);
                if cost != W::NONE && !is_stalled && is_worthwhile(gates[gate].cell, cost) {
                    costs.relax(cost, &onward[gate]);
                    self.crossings.push((gate as u32, cost));
                }
            }
        }
    }

    /// The least cost for any gate of the last part's border.
    fn least_on_border(&self, tree: &Tree<W>) -> u64 {
        let (part, costs) = self.last();
        let border = tree.tables[part].cut..tree.tables[part].gates.len();
        border.map(|gate| at(costs, gate)).fold(W::NONE, W::least).into()
    }
}

/// Where the cheapest way has been found.
#[derive(Clone, Copy, Debug)]
pub(super) enum Meeting {
    /// Within the one leaf of both ends.
    InLeaf,
    /// At a gate of a part that both searches have reached. `levels` has that part's level in each.
    AtGate { levels: [usize; 2], gate: usize },
}

/// A gate that a query has looked at, for whoever watches.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct VisitedGate {
    pub(in crate::search) cell: Cell,
    /// The gate's cost from the start and its cost to the goal, each if this visit found it.
    pub(in crate::search) costs: [Option<u64>; 2],
}

/// The directions of a query's two searches: costs from the start, and costs to the goal.
pub(super) const DIRECTIONS: [CostDirection; 2] = [CostDirection::From, CostDirection::To];

/// The working memory of a query at one width of costs.
#[derive(Clone, Debug, Default)]
pub(super) struct TreeSearch<W> {
    /// The search from the start, and the search from the goal.
    pub(super) searches: [UpwardSearch<W>; 2],
    sweeper: Sweeper<W>,
    /// The steps to a goal that is in the start's leaf.
    pub(super) sheet: Vec<u32>,
}

impl<W: Weight> TreeSearch<W> {
    /// The cost of a cheapest way between two walkable cells, if there is any.
    pub(super) fn run(
        &mut self,
        grid: &Grid,
        tree: &Tree<W>,
        ends: [Cell; 2],
    ) -> Result<Option<(W, Meeting)>, CostOverflow> {
        for (side, search) in self.searches.iter_mut().enumerate() {
            search.begin(grid, tree, DIRECTIONS[side], ends[side]);
        }
        let (mut best, [one, other]) = ((W::NONE, Meeting::InLeaf), self.parts());
        if one == other {
            best.0 = self.sweeper.search(tree.leaf(grid, one), ends, &mut self.sheet)?;
        }
        let shared = tree.layout.around(one, other);
        for (search, way) in self.searches.iter_mut().zip(DIRECTIONS) {
            while search.last().0 != shared && tree.above(search.last().0).0 != shared {
                search.rise(tree);
                search.cross(tree, way, |_, _| true);
            }
        }
        self.meet_outwards(grid, tree, ends, &mut best);
        if best.0 != W::NONE {
            return Ok(Some(best));
        }
        // A sum that was too great for its bits would look just like no way at all.
        self.searches.iter().flat_map(|search| &search.costs).try_for_each(Lanes::check)?;
        Ok(None)
    }

    /// Goes through the parts around both ends, for as long as leaving one could be cheaper.
    fn meet_outwards(
        &mut self,
        grid: &Grid,
        tree: &Tree<W>,
        ends: [Cell; 2],
        best: &mut (W, Meeting),
    ) {
        // Where there are portals, no place is known to be far from another.
        let least = if grid.hops().is_empty() { grid.least_cost() / tree.unit } else { 0 };
        let open = grid.geometry().open_ground(least);
        while self.parts()[0] != TOP {
            let to_border = self.searches.each_ref().map(|search| search.least_on_border(tree));
            let could_beat = |best: W, side: usize, cell, cost: W| {
                let rest = open.between(cell, ends[1 - side]).max(to_border[1 - side]);
                cost.into() + rest < best.into()
            };
            let could_gain = |side: usize| {
                let (part, costs) = self.searches[side].last();
                let mut border =
                    tree.tables[part].gates.iter().enumerate().skip(tree.tables[part].cut);
                border.any(|(index, gate)| could_beat(best.0, side, gate.cell, at(costs, index)))
            };
            if best.0 != W::NONE && !(could_gain(0) && could_gain(1)) {
                return;
            }
            self.searches.iter_mut().for_each(|search| search.rise(tree));
            // Meeting first lowers `best`, so that crossing skips most gates.
            self.meet(best);
            for (side, search) in self.searches.iter_mut().enumerate() {
                search.cross(tree, DIRECTIONS[side], |cell, cost| {
                    could_beat(best.0, side, cell, cost)
                });
            }
            self.meet(best);
        }
    }

    fn parts(&self) -> [usize; 2] {
        self.searches.each_ref().map(|search| search.last().0)
    }

    /// Lowers `best` by the ways through each gate of the part that both searches are at.
    fn meet(&self, best: &mut (W, Meeting)) {
        let [from_start, to_goal] = self.searches.each_ref().map(|search| search.last().1);
        let levels = self.searches.each_ref().map(|search| search.levels.len() - 1);
        for (band, (first, rest)) in from_start.iter().zip(to_goal).enumerate() {
            let sum = |lane: usize| first.0[lane] + rest.0[lane];
            if Lanes::<W>::any(|lane| sum(lane) < best.0) {
                let lane = (0..LANES).min_by_key(|&lane| sum(lane).into()).unwrap_or(0);
                *best = (sum(lane), Meeting::AtGate { levels, gate: band * LANES + lane });
            }
        }
    }

    /// How many gates the last query looked at: those of both leaves, and of each cut on the way.
    pub(super) fn looked_at(&self, tree: &Tree<W>) -> usize {
        let levels = self.searches.iter().flat_map(|search| search.levels.iter().enumerate());
        levels.map(|(level, &(part, _))| new_gates(tree, level, part)).sum()
    }

    /// The gates that the last query looked at, from both ends outwards.
    pub(super) fn visited_gates(&self, tree: &Tree<W>) -> Vec<VisitedGate> {
        let mut all = Vec::new();
        for level in 0..self.searches[0].levels.len().max(self.searches[1].levels.len()) {
            for side in (0..2).filter(|&side| level < self.searches[side].levels.len()) {
                let (part, known) = self.searches[side].level(level);
                all.extend((0..new_gates(tree, level, part)).map(|gate| {
                    let (mut costs, cost) = ([None; 2], at(known, gate));
                    costs[side] = (cost != W::NONE).then(|| cost.into() * u64::from(tree.unit));
                    VisitedGate { cell: tree.tables[part].gates[gate].cell, costs }
                }));
            }
        }
        all
    }
}

/// How many of a part's gates a search meets for the first time there: all of a leaf's, and
/// otherwise those on the cut.
fn new_gates<W>(tree: &Tree<W>, level: usize, part: usize) -> usize {
    if level == 0 { tree.tables[part].gates.len() } else { tree.tables[part].cut }
}

/// About how much work a query would be, in cells that A* would expand in the same time.
pub(super) fn effort<W: Weight>(tree: &Tree<W>, ends: [Cell; 2]) -> usize {
    let leaves = ends.map(|end| tree.layout.leaf_of(end));
    let shared = tree.layout.around(leaves[0], leaves[1]);
    let mut operations = 0;
    for mut part in leaves {
        let rect = tree.layout.parts[part].rect;
        operations += 2 * tree.tables[part].gates.len() * (rect.width() + rect.height());
        operations += if part == shared { 32 * rect.count() } else { 0 };
        while part != shared {
            part = tree.above(part).0;
            let table = &tree.tables[part];
            operations += 64 + 3 * table.gates.len() + table.cut * (8 + table.matrix.bands());
        }
    }
    16 + operations / OPERATIONS_PER_WORK
}
