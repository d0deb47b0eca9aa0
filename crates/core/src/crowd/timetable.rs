//! Counts how many plans pass through each node at each of the next steps.

use rustc_hash::FxHashSet;

use super::floor::{Floor, Node};

/// How many steps ahead an agent plans.
pub(super) const WINDOW: usize = 20;

/// Where an agent means to be, now and after each of the next steps.
pub(super) type Plan = [Node; WINDOW + 1];

/// The plans that are at one node at one time. Counts wrap round, which at worst is poor advice.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Visits {
    pub(super) all: u8,
    /// How many of the plans have just come from each of the node's first four exits.
    oncoming: [u8; 4],
}

impl Visits {
    /// How many of the plans would swap places with an agent that has just left the node by this
    /// exit.
    #[inline]
    pub(super) fn oncoming(self, exit: usize) -> u8 {
        self.oncoming.get(exit).copied().unwrap_or(0)
    }
}

/// For each node and each of the next steps, the plans that are there. Only nodes that some plan
/// has passed get a timetable, so a large floor costs little.
#[derive(Clone, Debug, Default)]
pub(super) struct Timetables {
    /// The number of each node's timetable. The first is always empty.
    numbers: Vec<u32>,
    by_number: Vec<[Visits; WINDOW + 1]>,
    passed: Vec<Node>,
    /// Goals that several agents share. The agents spread out before they get there, so no visit to
    /// these nodes is counted.
    hubs: FxHashSet<Node>,
}

impl Timetables {
    pub(super) fn clear(&mut self, floor: &Floor, hubs: impl Iterator<Item = Node>) {
        self.hubs = hubs.collect();
        self.numbers.resize(floor.len(), 0);
        for node in self.passed.drain(..) {
            self.numbers[node as usize] = 0;
        }
        self.by_number.clear();
        self.by_number.push(Default::default());
    }

    #[inline]
    pub(super) fn at(&self, node: Node, time: usize) -> Visits {
        self.by_number[self.numbers[node as usize] as usize][time]
    }

    pub(super) fn add(&mut self, floor: &Floor, plan: &Plan) {
        self.count(floor, plan, 1);
    }

    pub(super) fn remove(&mut self, floor: &Floor, plan: &Plan) {
        self.count(floor, plan, -1);
    }

    fn count(&mut self, floor: &Floor, plan: &Plan, change: i8) {
        for time in 1..=WINDOW {
            let (from, node) = (plan[time - 1], plan[time]);
            let number = &mut self.numbers[node as usize];
            if *number == 0 {
                if self.hubs.contains(&node) {
                    continue;
                }
                *number = self.by_number.len() as u32;
                self.by_number.push(Default::default());
                self.passed.push(node);
            }
            let visits = &mut self.by_number[*number as usize][time];
            visits.all = visits.all.wrapping_add_signed(change);
            for (count, &exit) in visits.oncoming.iter_mut().zip(floor.exits().padded(node)) {
                *count = count.wrapping_add_signed(change * i8::from(exit == from && from != node));
            }
        }
    }

    /// How often a plan that is counted here shares a node with another, or swaps places with one.
    pub(super) fn meetings(&self, floor: &Floor, plan: &Plan) -> u32 {
        let at_step = |time: usize| {
            let (from, to) = (plan[time - 1], plan[time]);
            let exit = floor.exits().of(from).position(|exit| exit == to);
            let swaps = exit.map_or(0, |exit| self.at(from, time).oncoming(exit));
            u32::from(self.at(to, time).all.saturating_sub(1)) + u32::from(swaps)
        };
        (1..=WINDOW).map(at_step).sum()
    }
}
