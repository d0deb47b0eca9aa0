//! The waypoints of the lookups, which are the level's and any that are added, and the legs between them.

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Grid, Keys};
use crate::navigator::Navigator;

/// A waypoint of the [`Lookups`](super::Lookups).
#[derive(Clone, Debug)]
pub struct Stop {
    /// Its name, which no other has.
    pub name: String,
    /// Where it is.
    pub cell: Cell,
    /// The keys that have been fetched by the time that an agent is led to it.
    pub keys: Keys,
    /// Whether the lookups lead to it and from it.
    pub is_used: bool,
    /// The stops from which a clear leg leads here, each with its cost.
    pub(super) legs_in: Vec<(usize, f64)>,
}

/// The stops while the lookups are being built. The level's waypoints come first, indexed by their ids.
pub(super) struct Stops<'a> {
    pub(super) navigator: &'a Navigator,
    /// The grid as the agent meets it.
    pub(super) grid: &'a Grid,
    pub(super) all: Vec<Stop>,
    by_place: FxHashMap<(Cell, Keys), usize>,
    /// The number in the last name that was made.
    last_number: usize,
    /// The stops in use that have been given their legs.
    joined: Vec<usize>,
}

impl<'a> Stops<'a> {
    /// Up to this many stops, every pair is tried for a leg.
    const MAX_PAIRED: usize = 500;
    /// Beyond `MAX_PAIRED`, a new stop is tried with this many nearest stops, and along the
    /// level's links.
    const NEAREST_PAIRED: usize = 24;

    /// A stop for each of the level's waypoints, with no legs yet. If `are_used` is false, each is
    /// only put to use once something needs it.
    pub(super) fn of(navigator: &'a Navigator, grid: &'a Grid, are_used: bool) -> Self {
        let (all, by_place, joined) = Default::default();
        let mut stops = Self { navigator, grid, all, by_place, last_number: 0, joined };
        for waypoint in navigator.waypoints() {
            stops.push(waypoint.name.clone(), waypoint.cell, Keys::NONE, are_used);
        }
        stops
    }

    fn push(&mut self, name: String, cell: Cell, keys: Keys, is_used: bool) -> usize {
        self.by_place.entry((cell, keys)).or_insert(self.all.len());
        self.all.push(Stop { name, cell, keys, is_used, legs_in: Vec::new() });
        self.all.len() - 1
    }

    /// The first stop on a cell that needs no key fetched, if it is in use.
    pub(super) fn on(&self, cell: Cell) -> Option<usize> {
        self.by_place.get(&(cell, Keys::NONE)).copied().filter(|&stop| self.all[stop].is_used)
    }

    /// Whether an agent can set off from a stop.
    pub(super) fn is_start(&self, stop: usize) -> bool {
        let Stop { cell, keys, is_used, .. } = self.all[stop];
        is_used && keys.is_empty() && self.grid.is_walkable(cell)
    }

    /// The stop on a cell. If there is none, one is added, and is not put to use.
    pub(super) fn find_or_add_unused(&mut self, cell: Cell) -> usize {
        self.by_place.get(&(cell, Keys::NONE)).copied().unwrap_or_else(|| {
            let name = self.navigator.graph().next_found_name(&mut self.last_number);
            self.push(name, cell, Keys::NONE, false)
        })
    }

    /// The stop on a cell, which is added if there is none, and put to use.
    pub(super) fn add(&mut self, cell: Cell) -> usize {
        let stop = self.find_or_add_unused(cell);
        self.all[stop].is_used = true;
        stop
    }

    /// The copy of a cell's stop for an agent that has fetched some keys, such as `hall+brass`.
    pub(super) fn add_with_keys(&mut self, cell: Cell, keys: Keys) -> usize {
        let plain = self.add(cell);
        self.by_place.get(&(cell, keys)).copied().unwrap_or_else(|| {
            let names = self.navigator.level().settings().legend.key_names(keys);
            let mut name = names.fold(self.all[plain].name.clone(), |name, key| name + "+" + key);
            while self.all.iter().any(|stop| stop.name == name) {
                name.push('\'');
            }
            self.push(name, cell, keys, true)
        })
    }

    /// Adds the leg from one stop to another, if it is clear.
    pub(super) fn join(&mut self, from: usize, to: usize) {
        let (start, end) = (self.all[from].cell, self.all[to].cell);
        if from != to && self.is_start(from) && self.is_start(to) && self.grid.can_walk(start, end)
        {
            self.all[to].legs_in.push((from, self.grid.leg_cost(start, end)));
        }
    }

    /// Adds the legs of the stops that have come into use since the last call, and returns whether
    /// there were any such stops.
    pub(super) fn join_new(&mut self) -> bool {
        let mut is_new: Vec<_> = self.all.iter().map(|stop| stop.is_used).collect();
        self.joined.iter().for_each(|&stop| is_new[stop] = false);
        for stop in (0..is_new.len()).filter(|&stop| is_new[stop]) {
            let (mut others, cell) = (self.joined.clone(), self.all[stop].cell);
            if others.len() >= Self::MAX_PAIRED {
                let distance = |&other: &usize| (self.all[other].cell.steps_to(cell), other);
                others.select_nth_unstable_by_key(Self::NEAREST_PAIRED, distance);
                others.truncate(Self::NEAREST_PAIRED);
                others.extend(self.linked_to(stop));
            }
            for other in others {
                self.join(stop, other);
                self.join(other, stop);
            }
            self.joined.push(stop);
        }
        is_new.contains(&true)
    }

    /// The stops that the level's links lead to from a stop. An added stop has none.
    fn linked_to(&self, stop: usize) -> Vec<usize> {
        let links = self.navigator.waypoints().get(stop).map(|it| self.navigator.links(it.id));
        links.iter().flat_map(|links| links.iter()).map(|link| link.to.index()).collect()
    }
}
