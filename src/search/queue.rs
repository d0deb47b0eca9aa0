//! A priority queue for keys that mostly rise a little at a time, as a search's do.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: usize = 1024;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Waiting {
    key: u64,
    item: u32,
    next: u32,
}

/// Pops the least key exactly, and of equal keys as a rule the one pushed last, which takes a
/// search straight across open ground.
///
/// Keys a little above the least wait unsorted in a ring of narrow buckets; only the bucket being
/// emptied is sorted. Keys beyond the ring wait in a heap.
#[derive(Clone, Debug)]
pub(super) struct Queue {
    /// A key's bucket is `key >> shift`.
    shift: u32,
    /// The bucket being emptied, and its entries, least key last.
    bucket: u64,
    current: Vec<(u64, u32)>,
    /// Each bucket is a linked list in `waiting`, as are the free slots.
    heads: Box<[u32; BUCKETS]>,
    occupied: [u64; BUCKETS / 64],
    waiting: Vec<Waiting>,
    free: u32,
    far: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            shift: 0,
            bucket: 0,
            current: Vec::new(),
            heads: Box::new([NONE; BUCKETS]),
            occupied: [0; BUCKETS / 64],
            waiting: Vec::new(),
            free: NONE,
            far: BinaryHeap::new(),
        }
    }
}

impl Queue {
    /// Empties the queue, for keys from about `first` on, in buckets at most `width` wide.
    pub(super) fn reset(&mut self, first: u64, width: u64) {
        self.shift = width.max(1).ilog2();
        self.bucket = first >> self.shift;
        self.current.clear();
        self.occupied.fill(0);
        self.waiting.clear();
        self.free = NONE;
        self.far.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, key: u64, item: u32) {
        let bucket = key >> self.shift;
        if bucket <= self.bucket {
            let mut at = self.current.len();
            self.current.push((key, item));
            while at > 0 && self.current[at - 1].0 < key {
                self.current.swap(at - 1, at);
                at -= 1;
            }
        } else if bucket - self.bucket < BUCKETS as u64 {
            let slot = bucket as usize % BUCKETS;
            let (word, bit) = (&mut self.occupied[slot / 64], 1 << (slot % 64));
            let entry =
                Waiting { key, item, next: if *word & bit == 0 { NONE } else { self.heads[slot] } };
            *word |= bit;
            if let Some(unused) = self.waiting.get_mut(self.free as usize) {
                self.heads[slot] = std::mem::replace(&mut self.free, unused.next);
                *unused = entry;
            } else {
                self.heads[slot] = self.waiting.len() as u32;
                self.waiting.push(entry);
            }
        } else {
            self.far.push(Reverse((key, item)));
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<(u64, u32)> {
        if self.current.is_empty() {
            self.open_next_bucket();
        }
        self.current.pop()
    }

    fn open_next_bucket(&mut self) {
        let near = self.next_occupied();
        let far = self.far.peek().map_or(u64::MAX, |Reverse((key, _))| key >> self.shift);
        if near.min(far) == u64::MAX {
            return;
        }
        self.bucket = near.min(far);
        if near == self.bucket {
            let slot = near as usize % BUCKETS;
            self.occupied[slot / 64] ^= 1 << (slot % 64);
            let mut at = self.heads[slot];
            while let Some(entry) = self.waiting.get_mut(at as usize) {
                self.current.push((entry.key, entry.item));
                let next = std::mem::replace(&mut entry.next, self.free);
                (self.free, at) = (at, next);
            }
        }
        while let Some(&Reverse(entry)) = self.far.peek()
            && entry.0 >> self.shift == self.bucket
        {
            self.far.pop();
            self.current.push(entry);
        }
        if self.current.is_sorted_by_key(|entry| entry.0) {
            self.current.reverse();
        } else {
            self.current.sort_unstable_by(|a, b| b.cmp(a));
        }
    }

    /// The first bucket of the ring that holds anything, or `u64::MAX`.
    #[inline]
    fn next_occupied(&self) -> u64 {
        let mut bucket = self.bucket;
        while bucket < self.bucket + BUCKETS as u64 {
            let slot = bucket as usize % BUCKETS;
            let word = self.occupied[slot / 64] >> (slot % 64);
            if word != 0 {
                return bucket + u64::from(word.trailing_zeros());
            }
            bucket = (bucket | 63) + 1;
        }
        u64::MAX
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::testing::seeded;

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn pops_in_the_order_of_a_heap(
            steps in prop::collection::vec(prop::option::weighted(0.6, 0..9000u64), 0..300),
            width in 1..20u64,
        ) {
            let (mut queue, mut heap, mut floor) = (Queue::default(), BinaryHeap::new(), 0);
            queue.reset(0, width);
            for step in steps {
                if let Some(rise) = step {
                    let key = (floor + rise).saturating_sub(500);
                    queue.push(key, 0);
                    heap.push(Reverse(key));
                } else {
                    let expected = heap.pop().map(|Reverse(key)| key);
                    prop_assert_eq!(queue.pop().map(|(key, _)| key), expected);
                    floor = expected.unwrap_or(floor);
                }
            }
        }
    }
}
