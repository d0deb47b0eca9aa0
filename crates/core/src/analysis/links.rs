//! Where the links lead, for an agent with keys or costs of its own.

use std::borrow::Cow;

use pathfinding::prelude::bfs_reach;

use crate::navigator::{Navigator, Profile};
use crate::waypoints::{Link, WaypointId};

/// Some links, each with what is in the way of an agent.
pub(super) fn as_met<'a>(
    navigator: &Navigator,
    links: &'a [Link],
    profile: Profile,
) -> Cow<'a, [Link]> {
    navigator.with_links(profile, |tracks| match tracks.own {
        Some(_) => links.iter().map(|link| tracks.retrace(link)).collect(),
        None => links.into(),
    })
}

/// For each waypoint, those that it leads to.
pub(super) struct Successors(pub(super) Vec<Vec<usize>>);

impl Successors {
    pub(super) fn new(count: usize, pairs: impl Iterator<Item = (WaypointId, WaypointId)>) -> Self {
        let mut successors = vec![Vec::new(); count];
        pairs.for_each(|(from, to)| successors[from.index()].push(to.index()));
        Self(successors)
    }

    pub(super) fn for_walkers(count: usize, links: &[Link]) -> Self {
        Self::new(
            count,
            links.iter().filter(|link| link.is_for_walkers()).map(|link| (link.from, link.to)),
        )
    }

    /// Whether each waypoint can be got to from one.
    pub(super) fn reach(&self, from: WaypointId) -> Vec<bool> {
        let mut reached = vec![false; self.0.len()];
        bfs_reach(from.index(), |&at| self.0[at].iter().copied()).for_each(|at| reached[at] = true);
        reached
    }
}
