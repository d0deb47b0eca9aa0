//! Floods a key search's layers in order, and keeps how each is entered.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::bound::KeyBound;
use super::layer::{LayerSearch, PathStep, Pose};
use crate::grid::{BitRows, Cell, Grid, Keys};

/// A layer's identity: how many of the places on the way have been passed, and the keys held. Both
/// only grow, so a layer leads only to greater ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Layer {
    passed: usize,
    keys: Keys,
}

/// Where a layer is entered, or the goal is reached.
#[derive(Clone, Copy, Debug)]
struct Entry {
    pose: Pose,
    keys: Keys,
    cost: u64,
    /// The number of the entry before it.
    before: Option<usize>,
}

/// The search would take more layers or more memory than it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OverLimit;

/// How many layers a leg may have.
pub(super) fn most_layers(grid: &Grid) -> usize {
    /// Any grid is allowed the layers of eight keys.
    const ALWAYS_ALLOWED: usize = 1 << 8;
    /// More are allowed while all layers together have at most this many cells.
    const MAX_CELLS: usize = 1 << 26;
    (MAX_CELLS / grid.size().area()).max(ALWAYS_ALLOWED)
}

/// Whether all layers are tried, or only the most promising, which soon gives a path to beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Greedy,
    Exact,
}

pub(super) struct Layers<'a> {
    /// The grid, holding the keys of the layer being flooded.
    grid: Cow<'a, Grid>,
    start: (Cell, Keys),
    via: &'a [Cell],
    turn: u64,
    /// The keys that are worth fetching.
    wanted: Keys,
    /// The cells that give any wanted key, or `None` if no key is wanted.
    has_key: Option<BitRows>,
    pub(super) bound: KeyBound,
    flood: LayerSearch,
    entries: Vec<Entry>,
    best: Option<Entry>,
    /// Only paths that cost less are looked for.
    pub(super) limit: u64,
}

impl<'a> Layers<'a> {
    pub(super) fn new(
        grid: &'a Grid,
        from: Cell,
        via: &'a [Cell],
        turn: u64,
        wanted: Keys,
    ) -> Self {
        let has_key = (!wanted.is_empty()).then(|| {
            let mut cells = BitRows::from_fn(grid.size(), |_| false);
            grid.gives()
                .iter()
                .for_each(|(cell, keys)| cells.set(cell, !(keys & wanted).is_empty()));
            cells
        });
        let (flood, start) = (LayerSearch::new(grid, turn), (from, grid.keys()));
        let (bound, entries, best) = Default::default();
        Self {
            grid: Cow::Borrowed(grid),
            start,
            via,
            turn,
            wanted,
            has_key,
            bound,
            flood,
            entries,
            best,
            limit: u64::MAX,
        }
    }

    pub(super) const fn expanded(&self) -> usize {
        self.flood.expanded
    }

    /// The layer that an agent is in once it stands on a cell.
    #[inline]
    fn after(&self, Layer { passed, keys }: Layer, cell: Cell) -> Layer {
        let found = if self.has_key.as_ref().is_some_and(|cells| cells.get(cell)) {
            self.grid.gives().get(cell)
        } else {
            Keys::NONE
        };
        let places = self.via[passed..].iter().take_while(|&&place| place == cell).count();
        Layer { passed: passed + places, keys: keys | found & self.wanted }
    }

    /// Looks for the cheapest way to a cell for which `is_goal` holds. That is asked of each cell,
    /// with its cost, once the places on the way have been passed. `aim` is the goal, if there is
    /// just one.
    pub(super) fn search(
        &mut self,
        pass: Pass,
        aim: Option<Cell>,
        mut is_goal: impl FnMut(Cell, u64) -> bool,
    ) -> Result<(), OverLimit> {
        let (from, keys) = self.start;
        let first = self.after(Layer { passed: 0, keys }, from);
        let start = Entry { pose: from.into(), keys: first.keys, cost: 0, before: None };
        let mut waiting = BTreeMap::from([(first, BTreeMap::from([(start.pose, start)]))]);
        let most = most_layers(&self.grid) * (self.via.len() + 1);
        let mut flooded = 0;
        while let Some((layer, entries)) = waiting.pop_first() {
            flooded += 1;
            for (next, entry) in
                self.flood_layer(layer, entries.into_values(), aim, &mut is_goal)?
            {
                let known = waiting.entry(next).or_default().entry(entry.pose).or_insert(entry);
                if entry.cost < known.cost {
                    *known = entry;
                }
            }
            if pass == Pass::Greedy {
                let all =
                    waiting.iter().flat_map(|(&next, all)| all.values().map(move |&it| (next, it)));
                let best = all.min_by_key(|(_, entry)| self.least_total(entry));
                waiting =
                    best.into_iter().map(|(next, it)| (next, [(it.pose, it)].into())).collect();
            }
            if flooded + waiting.len() > most {
                return Err(OverLimit);
            }
        }
        Ok(())
    }

    fn hold(&mut self, keys: Keys) {
        if self.grid.keys() != keys {
            self.grid.to_mut().hold(keys);
        }
    }

    fn least_total(&self, entry: &Entry) -> u64 {
        entry.cost.saturating_add(self.bound.of(entry.pose.cell, entry.keys))
    }

    /// Searches one layer from its entries, and returns the entries to later layers that it finds.
    fn flood_layer(
        &mut self,
        layer: Layer,
        entries: impl Iterator<Item = Entry>,
        aim: Option<Cell>,
        is_goal: &mut impl FnMut(Cell, u64) -> bool,
    ) -> Result<Vec<(Layer, Entry)>, OverLimit> {
        let (first, mut exits) = (self.entries.len(), Vec::new());
        let hopeful: Vec<_> = entries.filter(|it| self.least_total(it) < self.limit).collect();
        self.entries.extend(hopeful);
        // With no key left to fetch, the only way on is the next place.
        let only_exit =
            self.via.get(layer.passed).copied().filter(|_| layer.keys.contains(self.wanted));
        self.hold(layer.keys);
        let sources = self.entries[first..].iter().map(|entry| (entry.pose, entry.cost));
        self.flood.begin(&self.grid, sources, only_exit.or(aim));

        let mut last = u64::MAX;
        while let Some(at) = self.flood.settle().filter(|at| at.total < self.limit.min(last)) {
            let next = self.after(layer, at.pose.cell);
            let entry = Entry {
                pose: at.pose,
                keys: next.keys,
                cost: at.cost,
                before: Some(first + at.source),
            };
            if next != layer {
                exits.extend((self.least_total(&entry) < self.limit).then_some((next, entry)));
                // Arriving there with another heading saves at most one turn, so the search can
                // stop that much later.
                last = last.min(only_exit.map_or(u64::MAX, |_| at.total.saturating_add(self.turn)));
            } else if layer.passed == self.via.len() && is_goal(at.pose.cell, at.cost) {
                (self.best, self.limit) = (Some(entry), at.cost);
            } else if self.flood.is_too_large() {
                return Err(OverLimit);
            } else {
                self.flood.expand(&self.grid, at);
            }
        }
        Ok(exits)
    }

    /// The cost and the steps of the best way found. Only the entries were kept, so the legs
    /// between them are searched for again.
    pub(super) fn best_path(&mut self) -> Option<(f64, Vec<PathStep>)> {
        let before = |entry: &Entry| entry.before.map(|number| self.entries[number]);
        let entries: Vec<_> = std::iter::successors(self.best, before).collect();
        let mut steps = vec![PathStep { cell: self.start.0, is_by_portal: false }];
        for [end, start] in entries.array_windows().rev() {
            self.hold(start.keys);
            self.flood.begin(&self.grid, [(start.pose, start.cost)], Some(end.pose.cell));
            let arrival = loop {
                let at = self.flood.settle()?;
                // A pose that is dominated is never settled, and a cheaper one on its cell does as well.
                let is_as_good =
                    at.pose == end.pose || at.cost.saturating_add(self.turn) <= end.cost;
                if at.pose.cell == end.pose.cell && is_as_good {
                    break at;
                }
                self.flood.expand(&self.grid, at);
            };
            steps.extend(self.flood.trace(&self.grid, arrival).into_iter().skip(1));
        }
        Some((self.grid.fixed_point().to_f64(self.best?.cost), steps))
    }
}
