//! Two bits for each node, in memory that goes by how far apart the marked nodes are.

use super::steps::Node;

/// Thousands of agents may each have a goal nearby on a huge floor, as those of a gathering do. So
/// only one stretch of the words is kept, and all others are 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    first: usize,
    words: Vec<u64>,
    /// How many words all the nodes take.
    most: usize,
}

impl Marks {
    /// For so many nodes, of which one has the mark 1.
    pub(super) fn new(nodes: usize, marked: Node) -> Self {
        let (first, most) = (marked as usize / 32, nodes.div_ceil(32));
        Self { first, words: vec![1 << (marked % 32 * 2)], most }
    }

    pub(super) const fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// The marks of 32 nodes, from the lowest bits up.
    #[inline]
    pub(super) fn word(&self, index: usize) -> u64 {
        self.words.get(index.wrapping_sub(self.first)).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn get(&self, node: Node) -> u64 {
        self.word(node as usize / 32) >> (node % 32 * 2) & 3
    }

    /// Marks a node, unless it has a mark. Returns whether it did.
    #[inline]
    pub(super) fn insert(&mut self, node: Node, mark: u64) -> bool {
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
