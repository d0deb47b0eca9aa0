//! A directed graph over numbers, and what leads where in it.

/// A directed graph, as each node's list of successors.
pub(super) struct Digraph(Vec<Vec<usize>>);

impl Digraph {
    pub(super) fn new(count: usize, edges: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut successors = vec![Vec::new(); count];
        edges.for_each(|(from, to)| successors[from].push(to));
        Self(successors)
    }

    pub(super) fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.iter().enumerate().flat_map(|(from, all)| all.iter().map(move |&to| (from, to)))
    }

    pub(super) fn is_dead_end(&self, node: usize) -> bool {
        self.0[node].is_empty()
    }

    pub(super) fn reversed(&self) -> Self {
        Self::new(self.0.len(), self.edges().map(|(from, to)| (to, from)))
    }

    /// For each node, whether it is one of `from` or can be reached from one of them.
    pub(super) fn reach(&self, from: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let (mut waiting, mut is_reached) = (Vec::from_iter(from), vec![false; self.0.len()]);
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[node], true) {
                waiting.extend(&self.0[node]);
            }
        }
        is_reached
    }

    /// For each node, a node that stands for its strongly connected component. This is Kosaraju's
    /// method with a stack of its own, since a corridor of waypoints can be very long.
    pub(super) fn components(&self) -> Vec<usize> {
        let count = self.0.len();
        let (mut finished, mut stack) = (Vec::new(), Vec::new());
        let mut is_seen = vec![false; count];
        let mut enter = |node: usize| {
            (!std::mem::replace(&mut is_seen[node], true)).then(|| (node, self.0[node].iter()))
        };
        for root in 0..count {
            stack.extend(enter(root));
            while let Some((_, onward)) = stack.last_mut() {
                match onward.next() {
                    Some(&next) => stack.extend(enter(next)),
                    None => finished.extend(stack.pop().map(|(node, _)| node)),
                }
            }
        }
        let (mut back, mut components) = (self.reversed().0, vec![usize::MAX; count]);
        for &root in finished.iter().rev() {
            let mut stack = vec![root];
            while let Some(node) = stack.pop() {
                if components[node] == usize::MAX {
                    components[node] = root;
                    stack.append(&mut back[node]);
                }
            }
        }
        components
    }
}
