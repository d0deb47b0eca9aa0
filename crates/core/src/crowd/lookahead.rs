//! One agent's best plan among the others': A* through space and time.
//!
//! A plan costs the steps that it loses against walking straight to the goal, and some more for
//! each meeting. Of equally cheap plans it takes one that loses late: an agent that could as well
//! wait now as later would otherwise wait for ever, since it plans again before each step.

use super::field::Field;
use super::floor::{Floor, NONE, Node};
use super::timetable::{Plan, Timetables, WINDOW};

/// The cost of a step lost. The costs were tuned on Moving AI's room and game maps.
const STEP: usize = 2;
/// The cost of meeting one other agent in a step.
const MEETING: usize = 5;
/// The cost of meeting each further agent in the same step.
const FURTHER_MEETING: usize = 4;
/// The cost of stepping off the goal. That undoes an arrival, so agents that pass had better go
/// round.
const LEAVING_GOAL: usize = 4;
/// The most steps that a single step counts as losing, however long the way round after a one-way
/// step.
const MAX_LOST: usize = 256;

fn cost_of(meetings: u8) -> usize {
    meetings.checked_sub(1).map_or(0, |further| MEETING + FURTHER_MEETING * usize::from(further))
}

/// The search's memory, which is kept from one to the next only to save allocating it.
#[derive(Clone, Debug, Default)]
pub(super) struct Lookahead {
    queue: Queue,
    expanded: Vec<Node>,
    /// For each node, a bit for each time at which it has been expanded.
    closed: Vec<u32>,
}

impl Lookahead {
    /// The cheapest plan from a node that the field covers, and how many states that took. `chance`
    /// breaks ties.
    pub(super) fn plan(
        &mut self,
        floor: &Floor,
        field: &mut Field,
        timetables: &Timetables,
        start: Node,
        mut chance: u64,
    ) -> (Plan, usize) {
        self.closed.resize(floor.len(), 0);
        self.queue.push(0, State { node: start, time: 0, parent: NONE });
        let mut plan = [start; WINDOW + 1];
        while let Some((cost, parent, state @ State { node, time, .. })) = self.queue.pop() {
            if time as usize == WINDOW {
                self.queue.way_back(state).for_each(|state| plan[state.time as usize] = state.node);
                break;
            }
            if self.is_closed(node, time) {
                continue;
            }
            self.closed[node as usize] |= 1 << time;
            self.expanded.push(node);
            let time = time + 1;
            let here = timetables.at(node, time as usize);
            if !self.is_closed(node, time) {
                let lost = usize::from(node != field.goal());
                let cost = cost + lost * STEP + cost_of(here.all);
                self.queue.push(cost, State { node, time, parent });
            }
            let leaving = if node == field.goal() { LEAVING_GOAL } else { 0 };
            let exits = floor.exits().padded(node);
            chance = chance.rotate_right(1);
            for exit in 0..exits.len() {
                let exit = if chance & 1 == 0 { exit } else { exits.len() - 1 - exit };
                let to = exits[exit];
                if to != node
                    && !self.is_closed(to, time)
                    && let Some(rise) = field.rise(floor, node, to)
                {
                    let lost = ((1 + rise) as usize).min(MAX_LOST);
                    let meetings =
                        timetables.at(to, time as usize).all.saturating_add(here.oncoming(exit));
                    let cost = cost + lost * STEP + leaving + cost_of(meetings);
                    self.queue.push(cost, State { node: to, time, parent });
                }
            }
        }
        let work = self.expanded.len();
        for node in self.expanded.drain(..) {
            self.closed[node as usize] = 0;
        }
        self.queue.clear();
        (plan, work)
    }

    #[inline]
    fn is_closed(&self, node: Node, time: u32) -> bool {
        self.closed[node as usize] >> time & 1 == 1
    }
}

/// A node at a time, and the way there.
#[derive(Clone, Copy, Debug)]
struct State {
    node: Node,
    time: u32,
    /// The number of the state before, or `NONE`.
    parent: u32,
}

/// The states of one cost, as a stack for each time.
#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    /// A bit for each time whose stack has something in it.
    times: u32,
    tops: [u32; WINDOW + 1],
}

/// A bucket queue that pops the cheapest state, and of equally cheap ones the latest in time. Costs
/// are small whole numbers that never fall, so there is a bucket for each.
#[derive(Clone, Debug, Default)]
struct Queue {
    /// Every state that was pushed, and the number of the one under it in its stack.
    states: Vec<(State, u32)>,
    buckets: Vec<Bucket>,
    cheapest: usize,
}

impl Queue {
    fn clear(&mut self) {
        self.states.clear();
        self.buckets.clear();
        self.cheapest = 0;
    }

    #[inline]
    fn push(&mut self, cost: usize, state: State) {
        if cost >= self.buckets.len() {
            self.buckets.resize(cost + 1, Bucket::default());
        }
        let (bucket, bit) = (&mut self.buckets[cost], 1 << state.time);
        let top =
            std::mem::replace(&mut bucket.tops[state.time as usize], self.states.len() as u32);
        self.states.push((state, if bucket.times & bit == 0 { NONE } else { top }));
        bucket.times |= bit;
    }

    /// The next state's cost and number, and the state.
    #[inline]
    fn pop(&mut self) -> Option<(usize, u32, State)> {
        while self.buckets.get(self.cheapest)?.times == 0 {
            self.cheapest += 1;
        }
        let bucket = &mut self.buckets[self.cheapest];
        let time = bucket.times.ilog2();
        let number = bucket.tops[time as usize];
        let (state, under) = self.states[number as usize];
        bucket.tops[time as usize] = under;
        bucket.times &= !(u32::from(under == NONE) << time);
        Some((self.cheapest, number, state))
    }

    /// A state, and those before it.
    fn way_back(&self, last: State) -> impl Iterator<Item = State> {
        std::iter::successors(Some(last), |state| Some(self.states.get(state.parent as usize)?.0))
    }
}
