//! The queue of a search through space and time: cheapest first, and of those the furthest on.

use super::steps::{NONE, Node};
use super::traffic::WINDOW;

/// A node at a time, and the way there.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub(super) node: Node,
    pub(super) time: u32,
    /// The number of the state before, or `NONE`.
    pub(super) parent: u32,
}

/// The states of one cost, as a stack for each time.
#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    /// A bit for each time whose stack has something in it.
    times: u32,
    tops: [u32; WINDOW + 1],
}

/// Costs are small whole numbers that never fall, so there is a bucket for each.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    /// Every state that was pushed, and the number of the one under it in its stack.
    states: Vec<(State, u32)>,
    buckets: Vec<Bucket>,
    cheapest: usize,
}

impl Queue {
    pub(super) fn clear(&mut self) {
        self.states.clear();
        self.buckets.clear();
        self.cheapest = 0;
    }

    #[inline]
    pub(super) fn push(&mut self, cost: usize, state: State) {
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
    pub(super) fn pop(&mut self) -> Option<(usize, u32, State)> {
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
    pub(super) fn way_back(&self, last: State) -> impl Iterator<Item = State> {
        std::iter::successors(Some(last), |state| Some(self.states.get(state.parent as usize)?.0))
    }
}
