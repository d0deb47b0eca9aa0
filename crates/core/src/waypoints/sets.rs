//! Disjoint sets of small numbers.

/// Numbers from 0 up, each in a set of its own until sets are joined.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sets(Vec<usize>);

impl Sets {
    /// The number that stands for the set that `member` is in: its least.
    pub(crate) fn find(&mut self, mut member: usize) -> usize {
        self.0.extend(self.0.len()..=member);
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// Joins two sets, and says whether they were apart.
    pub(crate) fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}
