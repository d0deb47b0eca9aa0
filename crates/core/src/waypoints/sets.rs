//! Disjoint sets of small numbers.

/// Numbers from 0 up, each in a set of its own until sets are joined.
#[derive(Clone, Debug, Default)]
pub(crate) struct DisjointSets(Vec<usize>);

impl DisjointSets {
    /// The number that stands for the set that `member` is in: its least.
    pub(crate) fn find(&mut self, mut member: usize) -> usize {
        self.0.extend(self.0.len()..=member);
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Joins the sets that two numbers are in.
    pub(crate) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// Joins the sets that any of some numbers are in.
    pub(super) fn join_all(&mut self, mut members: impl Iterator<Item = usize>) {
        if let Some(first) = members.next() {
            members.for_each(|other| self.join(first, other));
        }
    }
}
