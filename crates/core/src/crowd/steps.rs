//! For each node, a list of the nodes that are a step away.

/// A walkable cell's number.
pub(super) type Node = u32;
/// No node, or no agent.
pub(super) const NONE: u32 = u32::MAX;

/// Only a portal can give a node more than four steps, so four are kept in place.
#[derive(Clone, Debug)]
pub(super) struct Steps {
    /// A node's list, filled up with the node itself; or `NONE` and then the number of a long list.
    short: Vec<[Node; 4]>,
    long: Vec<Vec<Node>>,
}

impl Steps {
    /// An empty list for each of so many nodes.
    pub(super) fn new(nodes: usize) -> Self {
        Self { short: (0..nodes as Node).map(|node| [node; 4]).collect(), long: Vec::new() }
    }

    /// Adds a step, unless it is there already or leads nowhere.
    #[inline]
    pub(super) fn add(&mut self, from: Node, to: Node) {
        if to == from || self.padded(from).contains(&to) {
            return;
        }
        let short = &mut self.short[from as usize];
        if short[0] == NONE {
            self.long[short[1] as usize].push(to);
        } else if let Some(free) = short.iter_mut().find(|slot| **slot == from) {
            *free = to;
        } else {
            self.long.push(short.iter().copied().chain([to]).collect());
            *short = [NONE, self.long.len() as u32 - 1, NONE, NONE];
        }
    }

    /// A node's list, filled up to four with the node itself. A loop of a steady length is quicker.
    #[inline]
    pub(super) fn padded(&self, node: Node) -> &[Node] {
        let short = &self.short[node as usize];
        if short[0] == NONE { &self.long[short[1] as usize] } else { short }
    }

    #[inline]
    pub(super) fn of(&self, node: Node) -> impl Iterator<Item = Node> + use<'_> {
        self.padded(node).iter().copied().take_while(move |&to| to != node)
    }

    /// Every step, from and to.
    pub(super) fn all(&self) -> impl Iterator<Item = (Node, Node)> {
        (0..self.short.len() as Node).flat_map(|from| self.of(from).map(move |to| (from, to)))
    }

    /// Whether a node's list has another node in it.
    #[inline]
    pub(super) fn has(&self, from: Node, to: Node) -> bool {
        to != from && self.padded(from).contains(&to)
    }
}
