//! The export's waypoints, which are the level's and any that are added, and the legs between them.

use rustc_hash::FxHashMap;

use bungalow_core::grid::{Cell, Grid, Keys};
use bungalow_core::navigator::Navigator;

pub(super) struct Stop {
    pub(super) name: String,
    pub(super) cell: Cell,
    /// The keys that have been fetched by the time that an agent is led to it.
    pub(super) keys: Keys,
    /// The stops from which a clear leg leads here, each with its cost.
    pub(super) legs_in: Vec<(usize, f64)>,
}

/// The level's waypoints come first, by their ids.
pub(super) struct Stops<'a> {
    navigator: &'a Navigator,
    /// The grid as the agent meets it.
    pub(super) grid: &'a Grid,
    pub(super) all: Vec<Stop>,
    by_place: FxHashMap<(Cell, Keys), usize>,
    /// The number in the last name that was made.
    last_number: usize,
    /// How many stops have been given their legs.
    joined: usize,
}

impl<'a> Stops<'a> {
    /// Among so many, every pair is tried for a leg. The rest go by the level's links.
    const MOST_PAIRED: usize = 500;

    /// The level's waypoints, with no legs yet.
    pub(super) fn of(navigator: &'a Navigator, grid: &'a Grid) -> Self {
        let (all, by_place) = Default::default();
        let mut stops = Self { navigator, grid, all, by_place, last_number: 0, joined: 0 };
        for waypoint in navigator.waypoints() {
            stops.push(waypoint.name.clone(), waypoint.cell, Keys::NONE);
        }
        stops
    }

    fn push(&mut self, name: String, cell: Cell, keys: Keys) -> usize {
        self.by_place.entry((cell, keys)).or_insert(self.all.len());
        self.all.push(Stop { name, cell, keys, legs_in: Vec::new() });
        self.all.len() - 1
    }

    /// The first stop on a cell that needs no key fetched.
    pub(super) fn on(&self, cell: Cell) -> Option<usize> {
        self.by_place.get(&(cell, Keys::NONE)).copied()
    }

    /// Whether an agent can set off from a stop.
    pub(super) fn is_start(&self, stop: usize) -> bool {
        self.all[stop].keys.is_empty() && self.grid.is_walkable(self.all[stop].cell)
    }

    /// The stop on a cell, which is added if there is none.
    pub(super) fn add(&mut self, cell: Cell) -> usize {
        self.on(cell).unwrap_or_else(|| {
            let name = loop {
                self.last_number += 1;
                let name = format!("w{}", self.last_number);
                if self.navigator.waypoint_named(&name).is_none() {
                    break name;
                }
            };
            self.push(name, cell, Keys::NONE)
        })
    }

    /// The twin of a cell's stop for an agent that has fetched some keys, such as `hall+brass`.
    pub(super) fn add_with_keys(&mut self, cell: Cell, keys: Keys) -> usize {
        let plain = self.add(cell);
        self.by_place.get(&(cell, keys)).copied().unwrap_or_else(|| {
            let names = self.navigator.level().settings().legend.key_names(keys);
            let mut name = names.fold(self.all[plain].name.clone(), |name, key| name + "+" + key);
            while self.all.iter().any(|stop| stop.name == name) {
                name.push('\'');
            }
            self.push(name, cell, keys)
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

    /// Adds the clear legs between each stop that has none yet and those before it.
    pub(super) fn join_new(&mut self) {
        let first = std::mem::replace(&mut self.joined, self.all.len());
        for one in first..self.all.len().min(Self::MOST_PAIRED) {
            for other in 0..one {
                self.join(one, other);
                self.join(other, one);
            }
        }
        for waypoint in self.navigator.waypoints().iter().skip(first) {
            for link in self.navigator.links(waypoint.id).iter() {
                if link.from.max(link.to).index() >= Self::MOST_PAIRED {
                    self.join(link.from.index(), link.to.index());
                }
            }
        }
    }
}
