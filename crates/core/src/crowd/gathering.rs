//! Spreads agents that are sent to one place over the floor there.

use std::collections::HashSet;

use super::floor::{Floor, Node};

/// A group of agents sent to one node, the *hub*. They make for it by one shared field, and each
/// takes a spot of its own on entering the *zone* around it. The whole zone can be reached from the
/// hub, so whoever can reach the hub can reach any spot.
#[derive(Clone, Debug)]
pub(super) struct Gathering {
    pub(super) hub: Node,
    pub(super) zone: HashSet<Node>,
    pub(super) spots: Vec<Node>,
}

impl Gathering {
    /// The most cells of the zone for each agent. More would scatter a few agents over a whole open
    /// area.
    const CELLS_EACH: usize = 12;

    /// A spot for each of `count` agents: evenly over the wanted floor about the hub, and where
    /// that is too small, on all of it and on the nearest other floor.
    pub(super) fn new(
        floor: &Floor,
        hub: Node,
        count: usize,
        is_wanted: impl Fn(Node) -> bool,
    ) -> Self {
        let (mut zone, mut nodes) = (HashSet::from([hub]), vec![hub]);
        // Floor beyond a one-way step is taken only for want of other, since there may be no way back.
        for (most, steps, takes_any_floor) in [
            (count * Self::CELLS_EACH, floor.two_way(), false),
            (count, floor.exits(), false),
            (count, floor.two_way(), true),
            (count, floor.exits(), true),
        ] {
            let mut next = 0;
            while let Some(&node) = nodes.get(next).filter(|_| nodes.len() < most) {
                next += 1;
                let is_new =
                    |&side: &Node| (takes_any_floor || is_wanted(side)) && zone.insert(side);
                nodes.extend(steps.of(node).filter(is_new));
            }
        }
        let (count, room) = (count.min(nodes.len()) as u64, nodes.len() as u64);
        let spots = (0..count).map(|spot| nodes[(spot * room / count) as usize]).collect();
        Self { hub, zone, spots }
    }

    /// The spot for an agent at a node, if that is in the zone: the furthest, so that those who
    /// come first are not in the way of the rest.
    pub(super) fn take_spot(&mut self, floor: &Floor, at: Node) -> Option<Node> {
        if !self.zone.contains(&at) {
            return None;
        }
        let distance = |&spot: &usize| floor.steps_between(at, self.spots[spot]);
        let furthest = (0..self.spots.len()).max_by_key(distance)?;
        Some(self.spots.swap_remove(furthest))
    }
}
