//! A priority queue for keys that mostly rise a little at a time, as a search's do.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

const BUCKETS: usize = 512;

type Entry = (u64, u32);

/// A bucket queue of `(key, item)` entries that always pops the least key. Of equal keys it usually
/// pops the one pushed last, which takes a search straight across open ground.
///
/// Keys a little above the least wait unsorted in a ring of narrow buckets; only the bucket being
/// emptied is sorted. Keys beyond the ring wait in a heap.
#[derive(Clone, Debug)]
pub(super) struct Queue {
    /// A key's bucket is `key >> shift`.
    shift: u32,
    /// The bucket being emptied. Its entries have the least key last.
    bucket: u64,
    /// No key is less than this.
    least: u64,
    ring: Box<[Vec<Entry>; BUCKETS]>,
    occupied: [u64; BUCKETS / 64],
    far: BinaryHeap<Reverse<Entry>>,
}

impl Default for Queue {
    fn default() -> Self {
        let ring = Box::new([const { Vec::new() }; BUCKETS]);
        Self {
            shift: 0,
            bucket: 0,
            least: 0,
            ring,
            occupied: [0; BUCKETS / 64],
            far: BinaryHeap::new(),
        }
    }
}

impl Queue {
    /// Empties the queue, for keys in buckets at most `width` wide.
    pub(super) fn reset(&mut self, width: u64) {
        self.current().clear();
        for (word, buckets) in self.occupied.iter_mut().zip(self.ring.chunks_exact_mut(64)) {
            while *word != 0 {
                buckets[word.trailing_zeros() as usize].clear();
                *word &= *word - 1;
            }
        }
        self.far.clear();
        self.shift = width.max(1).ilog2();
        (self.bucket, self.least) = (0, 0);
    }

    #[inline]
    fn current(&mut self) -> &mut Vec<Entry> {
        &mut self.ring[self.bucket as usize % BUCKETS]
    }

    #[inline]
    pub(super) fn push(&mut self, key: u64, item: u32) {
        let bucket = (key >> self.shift).max(self.bucket);
        if bucket - self.bucket >= BUCKETS as u64 {
            return self.push_far(key, item);
        }
        let slot = bucket as usize % BUCKETS;
        self.occupied[slot / 64] |= 1 << (slot % 64);
        self.ring[slot].push((key, item));
        self.least = self.least.min(key);
        if (bucket == self.bucket) && (key > self.least) {
            sink_last(&mut self.ring[slot]);
        }
    }

    #[cold]
    fn push_far(&mut self, key: u64, item: u32) {
        self.far.push(Reverse((key, item)));
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Entry> {
        if self.current().is_empty() {
            self.open_next_bucket();
        }
        self.current().pop().inspect(|entry| self.least = entry.0)
    }

    /// The first `count` items that would be popped and pass `is_wanted`, without repeats.
    pub(super) fn head(&self, count: usize, is_wanted: impl Fn(u32) -> bool) -> Vec<u32> {
        let (mut queue, mut head) = (self.clone(), Vec::new());
        while head.len() < count
            && let Some((_, item)) = queue.pop()
        {
            if is_wanted(item) && !head.contains(&item) {
                head.push(item);
            }
        }
        head
    }

    fn open_next_bucket(&mut self) {
        let slot = self.bucket as usize % BUCKETS;
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        let far = self.far.peek().map_or(u64::MAX, |Reverse((key, _))| key >> self.shift);
        let next = self.next_occupied().min(far);
        if next == u64::MAX {
            return;
        }
        self.bucket = next;
        while let Some(&Reverse(entry)) = self.far.peek()
            && entry.0 >> self.shift == self.bucket
        {
            self.far.pop();
            self.current().push(entry);
        }
        let entries = self.current();
        if !entries.is_sorted_by(|a, b| a.0 >= b.0) {
            entries.sort_unstable_by_key(|entry| Reverse(entry.0));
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

/// Moves the last entry down to its place among the others, which are sorted.
#[cold]
fn sink_last(entries: &mut [Entry]) {
    let mut at = entries.len() - 1;
    while at > 0 && entries[at - 1].0 < entries[at].0 {
        entries.swap(at - 1, at);
        at -= 1;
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
            queue.reset(width);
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
