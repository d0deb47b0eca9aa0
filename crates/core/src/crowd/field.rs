//! The distance from each node to one goal, flooded backwards only as far as has been asked.

use std::collections::VecDeque;

use super::floor::{Floor, NONE, Node};

/// The distances to one goal, kept modulo 3. Only neighbours are ever compared, and over a step
/// that can be taken back they differ by one at most. So two bits a node are enough, with 0 for
/// "not reached yet", which lets ten thousand agents have a field each. A one-way step can lead any
/// distance further from the goal, so its ends have their whole distances kept too.
#[derive(Clone, Debug, Default)]
pub(super) struct Field {
    goal: Node,
    marks: Marks,
    /// The whole distance of each end of a one-way step, indexed by [`Floor::one_way_end`].
    distances: Vec<u32>,
    frontier: VecDeque<Node>,
    /// The distance of the node that last left the frontier, if there are one-way steps.
    depth: u32,
}

impl Field {
    pub(super) fn new(goal: Node) -> Self {
        Self { goal, ..Self::default() }
    }

    pub(super) const fn goal(&self) -> Node {
        self.goal
    }

    /// Whether the goal can be reached from a node.
    #[inline]
    pub(super) fn covers(&mut self, floor: &Floor, node: Node) -> bool {
        self.flooded_mark(floor, node) != 0
    }

    /// How much further from the goal a step leads: -1 if it leads nearer. `None` if the goal can't
    /// be reached after it.
    #[inline]
    pub(super) fn rise(&mut self, floor: &Floor, from: Node, to: Node) -> Option<i32> {
        let (before, after) = (self.flooded_mark(floor, from), self.flooded_mark(floor, to));
        (before != 0 && after != 0).then(|| match self.whole_distances(floor, from, to) {
            Some((before, after)) => after as i32 - before as i32,
            // The difference of the marks modulo 3, as -1, 0 or 1.
            None => [1, -1, 0, 1, -1][(after + 2 - before) as usize],
        })
    }

    #[inline]
    fn whole_distances(&self, floor: &Floor, a: Node, b: Node) -> Option<(u32, u32)> {
        let (a, b) = (floor.one_way_end(a)?, floor.one_way_end(b)?);
        Some((self.distances[a], self.distances[b]))
    }

    #[inline]
    fn flooded_mark(&mut self, floor: &Floor, node: Node) -> u64 {
        match self.marks.get(node) {
            0 => self.flood_to(floor, node),
            mark => mark,
        }
    }

    #[cold]
    fn flood_to(&mut self, floor: &Floor, wanted: Node) -> u64 {
        if self.marks.is_empty() {
            self.marks = Marks::new(floor.len(), self.goal);
            self.distances = vec![NONE; floor.one_way_ends()];
            self.keep_distance(floor, self.goal, 0);
            self.frontier.push_back(self.goal);
        }
        let (entries, keeps_distances) = (floor.entries(), !self.distances.is_empty());
        while self.marks.get(wanted) == 0
            && let Some(node) = self.frontier.pop_front()
        {
            let (mark, sides) = (self.marks.get(node), entries.padded(node));
            match <[Node; 4]>::try_from(sides) {
                Ok(four) => self.spread(&four, mark % 3 + 1),
                Err(_) => self.spread(sides, mark % 3 + 1),
            }
            if keeps_distances {
                self.depth += u32::from(mark != u64::from(self.depth % 3 + 1));
                for &side in sides {
                    self.keep_distance(floor, side, self.depth + 1);
                }
            }
        }
        self.marks.get(wanted)
    }

    #[inline]
    fn spread(&mut self, sides: &[Node], mark: u64) {
        for &side in sides {
            if self.marks.insert(side, mark) {
                self.frontier.push_back(side);
            }
        }
    }

    fn keep_distance(&mut self, floor: &Floor, node: Node, distance: u32) {
        if let Some(end) = floor.one_way_end(node) {
            self.distances[end] = self.distances[end].min(distance);
        }
    }
}

/// A copy of the part of an agent's field around its position. Thousands of whole fields are far
/// too large for the processor's caches, but their patches fit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Patch {
    /// The number of the field.
    pub(super) field: u32,
    /// The word of the field that `marks` begin at.
    start: u32,
    marks: [u64; Self::WORDS],
}

impl Patch {
    const WORDS: usize = 8;

    pub(super) fn of(field: u32) -> Self {
        Self { field, ..Self::default() }
    }

    #[inline]
    fn mark(&self, node: Node) -> Option<u64> {
        let word = self.marks.get((node / 32).wrapping_sub(self.start) as usize)?;
        Some(word >> (node % 32 * 2) & 3)
    }

    /// A test for whether a step leads nearer to the goal, from a node that the field covers.
    #[inline]
    pub(super) fn downhill<'a>(
        &'a mut self,
        fields: &'a mut [Field],
        floor: &'a Floor,
        from: Node,
    ) -> impl Fn(Node) -> bool + use<'a> {
        let field = &mut fields[self.field as usize];
        if self.mark(from).unwrap_or(0) == 0 {
            field.flooded_mark(floor, from);
            self.start = (from / 32).saturating_sub(Self::WORDS as u32 / 2);
            self.marks = std::array::from_fn(|word| field.marks.word(self.start as usize + word));
        }
        // Whatever is nearer than a marked node was marked before it, so the patch is never stale.
        let lower = self.mark(from).map(|mark| (mark + 1) % 3 + 1);
        let is_end = floor.one_way_end(from).is_some();
        move |to| match is_end.then(|| field.whole_distances(floor, from, to)).flatten() {
            Some((before, after)) => after < before,
            None => lower == Some(self.mark(to).unwrap_or_else(|| field.marks.get(to))),
        }
    }
}

/// Two bits for each node.
///
/// Thousands of agents may each have a goal nearby on a huge floor, as those of a gathering do. So
/// only one stretch of the words is kept, and all others are 0.
#[derive(Clone, Debug, Default)]
struct Marks {
    first: usize,
    words: Vec<u64>,
    /// How many words all the nodes take.
    most: usize,
}

impl Marks {
    /// Marks for `nodes` nodes, of which only `marked` is set, to 1.
    fn new(nodes: usize, marked: Node) -> Self {
        let (first, most) = (marked as usize / 32, nodes.div_ceil(32));
        Self { first, words: vec![1 << (marked % 32 * 2)], most }
    }

    const fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The marks of 32 nodes, from the lowest bits up.
    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.words.get(index.wrapping_sub(self.first)).copied().unwrap_or(0)
    }

    #[inline]
    fn get(&self, node: Node) -> u64 {
        self.word(node as usize / 32) >> (node % 32 * 2) & 3
    }

    /// Marks a node, unless it has a mark. Returns whether it did.
    #[inline]
    fn insert(&mut self, node: Node, mark: u64) -> bool {
        let (index, shift) = (node as usize / 32, node % 32 * 2);
        let word = match self.words.get_mut(index.wrapping_sub(self.first)) {
            Some(word) => word,
            None => self.widen_to(index),
        };
        let is_new = *word & (3 << shift) == 0;
        if is_new {
            *word |= mark << shift;
        }
        is_new
    }

    #[cold]
    fn widen_to(&mut self, index: usize) -> &mut u64 {
        let (spare, end) = (self.words.len() / 4, self.first + self.words.len());
        let (first, end) = if index < self.first {
            (index.saturating_sub(spare), end)
        } else {
            (self.first, self.most.min(index + 1 + spare))
        };
        let mut words = vec![0; end - first];
        words[self.first - first..][..self.words.len()].copy_from_slice(&self.words);
        (self.first, self.words) = (first, words);
        &mut self.words[index - first]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_take_the_memory_of_their_stretch_and_outlast_its_growth() {
        let mut marks = Marks::new(1_000_000, 500_000);
        assert!(marks.insert(500_900, 2) && marks.insert(499_100, 3));
        assert!(marks.words.len() < 100);
        assert!(marks.insert(0, 2) && marks.insert(999_999, 3) && !marks.insert(500_000, 2));
        assert_eq!(marks.words.len(), 1_000_000 / 32);
        let nodes = [0, 1, 499_100, 500_000, 500_900, 999_999];
        assert_eq!(nodes.map(|node| marks.get(node)), [2, 0, 3, 1, 2, 3]);
    }
}
