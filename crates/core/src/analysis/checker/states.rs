//! Every state that an agent can get into: its zone, the keys that it holds and the places passed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::digraph::Digraph;
use crate::grid::{Cell, Flow, Grid, Keys, Regions};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub(super) zone: usize,
    pub(super) keys: Keys,
    pub(super) passed: usize,
}

/// A step into a state, from the state numbered `before`.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) before: usize,
    pub(super) from: Cell,
    pub(super) to: Cell,
}

pub(super) struct Node {
    pub(super) state: State,
    /// The cell that it was first entered on.
    pub(super) cell: Cell,
    /// The steps into this state. Unless it is a start, the first is the one that it was found by.
    pub(super) arrivals: Vec<Arrival>,
    pub(super) is_start: bool,
    is_expanded: bool,
}

pub(super) struct States {
    pub(super) zones: Zones,
    pub(super) nodes: Vec<Node>,
    /// False if the work ran out first.
    pub(super) is_complete: bool,
}

impl States {
    /// Explores the states that can be reached from `starts`, those with the fewest keys first.
    /// `stops` are the places to pass in order, each as the cells that count for it, and nothing is
    /// explored beyond the last. Each step that is tried is taken off `work`.
    pub(super) fn new(grid: &Grid, starts: &[Cell], stops: &[Vec<Cell>], work: &mut usize) -> Self {
        let mut held = grid.clone().with_keys(Keys::ALL);
        let zones = Zones::new(grid, &held, &stops.concat());
        held.hold(grid.keys());
        let wanted = grid.keys_to_fetch();
        let (mut nodes, mut numbers) = (Vec::<Node>::new(), FxHashMap::default());
        let mut waiting = BinaryHeap::new();
        let mut enter = |nodes: &mut Vec<Node>, waiting: &mut BinaryHeap<_>, old: State, cell| {
            let here = stops[old.passed..].iter().take_while(|stop| stop.contains(&cell)).count();
            let keys = old.keys | (grid.gives().get(cell) & wanted);
            let state = State { keys, passed: old.passed + here, ..old };
            *numbers.entry(state).or_insert_with(|| {
                waiting.push(Reverse((keys.numbers().count(), keys, nodes.len())));
                let arrivals = Vec::new();
                nodes.push(Node { state, cell, arrivals, is_start: false, is_expanded: false });
                nodes.len() - 1
            })
        };
        for (zone, cell) in starts.iter().filter_map(|&cell| Some((zones.at(cell)?, cell))) {
            let state = State { zone, keys: grid.keys(), passed: 0 };
            let number = enter(&mut nodes, &mut waiting, state, cell);
            nodes[number].is_start = true;
        }
        let doors = grid.needs().iter().count();
        while *work > 0
            && let Some(Reverse((_, keys, before))) = waiting.pop()
        {
            let state = nodes[before].state;
            if !stops.is_empty() && state.passed == stops.len() {
                continue;
            }
            if held.keys() != keys {
                held.hold(keys);
                *work = work.saturating_sub(doors);
            }
            let exits = &zones.exits[state.zone];
            *work = work.saturating_sub(1 + exits.len());
            for exit in exits.iter().filter(|it| !it.needs_keys || held.can_step(it.from, it.to)) {
                let state = State { zone: exit.zone, ..state };
                let number = enter(&mut nodes, &mut waiting, state, exit.to);
                nodes[number].arrivals.push(Arrival { before, from: exit.from, to: exit.to });
            }
            nodes[before].is_expanded = true;
        }
        Self { zones, nodes, is_complete: waiting.is_empty() }
    }

    /// The steps between the states, by their numbers.
    pub(super) fn graph(&self) -> Digraph {
        let numbered = self.nodes.iter().enumerate();
        let steps = numbered.flat_map(|(to, it)| it.arrivals.iter().map(move |it| (it.before, to)));
        Digraph::new(self.nodes.len(), steps)
    }

    /// For each state, whether it leads to the last stop, or to a state that was not followed.
    pub(super) fn leads_to_goal(&self) -> Vec<bool> {
        let ends = (0..self.nodes.len()).filter(|&number| !self.nodes[number].is_expanded);
        self.graph().reversed().reach(ends)
    }

    /// The steps between zones that lead from a start to a state.
    pub(super) fn way_to(&self, number: usize) -> Vec<Arrival> {
        let into = |number: usize| {
            let node = &self.nodes[number];
            node.arrivals.first().copied().filter(|_| !node.is_start)
        };
        let mut way: Vec<_> = std::iter::successors(into(number), |it| into(it.before)).collect();
        way.reverse();
        way
    }
}

/// A step from one zone into another.
#[derive(Clone, Copy)]
struct Crossing {
    from: Cell,
    to: Cell,
    zone: usize,
    /// Whether it is legal only with some more keys.
    needs_keys: bool,
}

/// A grid boiled down to the stretches that an agent moves freely in, and the steps between them.
///
/// Within a zone every cell leads to every other, and nothing is gained. A door, a key that opens
/// one and a marked cell are each a zone by themselves.
pub(super) struct Zones {
    regions: Regions,
    singles: FxHashMap<Cell, usize>,
    /// For each zone, the ways out of it.
    exits: Vec<Vec<Crossing>>,
}

impl Zones {
    /// Divides a grid into zones. `open` is the same grid with every key held.
    fn new(grid: &Grid, open: &Grid, marked: &[Cell]) -> Self {
        let doors = grid.needs().iter().filter(|&(cell, _)| !grid.is_walkable(cell));
        let mut singles = FxHashMap::default();
        for cell in
            doors.map(|(cell, _)| cell).chain(grid.cells_to_fetch()).chain(marked.iter().copied())
        {
            let number = singles.len();
            singles.entry(cell).or_insert(number);
        }
        let is_two_way = |from, to| grid.can_step(from, to) && grid.can_step(to, from);
        let regions =
            Regions::flood(grid, |cell| !singles.contains_key(&cell), is_two_way, |_, _| {});
        let exits = vec![Vec::new(); singles.len() + regions.all().len()];
        let (mut zones, mut joined) = (Self { regions, singles, exits }, FxHashSet::default());
        for from in grid.size().cells().filter(|&cell| open.is_walkable(cell)) {
            let Some(here) = zones.at(from) else { continue };
            for to in open.steps(from, Flow::Away).map(|step| step.cell) {
                let Some(zone) = zones.at(to).filter(|&zone| zone != here) else { continue };
                let needs_keys = !grid.can_step(from, to);
                if needs_keys || joined.insert((here, zone)) {
                    zones.exits[here].push(Crossing { from, to, zone, needs_keys });
                }
            }
        }
        zones
    }

    pub(super) const fn count(&self) -> usize {
        self.exits.len()
    }

    pub(super) fn at(&self, cell: Cell) -> Option<usize> {
        let region = self.regions.at(cell).map(|region| self.singles.len() + region);
        region.or_else(|| self.singles.get(&cell).copied())
    }
}
