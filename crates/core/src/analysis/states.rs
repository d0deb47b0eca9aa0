//! Every state that an agent can get into: its zone, the keys that it holds and the places passed.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::zones::Zones;
use crate::grid::{Cell, Grid, Keys};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub(super) zone: usize,
    pub(super) keys: Keys,
    pub(super) passed: usize,
}

/// A step out of the state of a number.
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
    /// The steps into it. But for a start, the first is the one that it was found by.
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
    /// `stops` are the places to pass in order, each as the cells that count for it. Nothing is
    /// followed beyond the last. States with few keys come first, and each step tried costs `work`.
    pub(super) fn new(grid: &Grid, starts: &[Cell], stops: &[Vec<Cell>], work: &mut usize) -> Self {
        let (zones, wanted) =
            (Zones::new(grid, stops.iter().flatten().copied()), grid.keys_to_fetch());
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
        let (mut held, doors) = (grid.clone(), grid.needs().iter().count());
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

    /// For each state, whether it leads to the last stop, or to a state that was not followed.
    pub(super) fn leads_to_goal(&self) -> Vec<bool> {
        let mut leads: Vec<_> = self.nodes.iter().map(|node| !node.is_expanded).collect();
        let mut waiting: Vec<_> = (0..leads.len()).filter(|&number| leads[number]).collect();
        while let Some(number) = waiting.pop() {
            for arrival in &self.nodes[number].arrivals {
                if !std::mem::replace(&mut leads[arrival.before], true) {
                    waiting.push(arrival.before);
                }
            }
        }
        leads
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
