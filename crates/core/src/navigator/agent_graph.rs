//! The waypoint graph for one profile: its links, the sequences of waypoints along them, and the
//! reason when no sequence joins two waypoints.

use std::collections::HashSet;
use std::sync::Arc;

use pathfinding::prelude::{bfs_reach, dijkstra};

use super::finders::Finder;
use super::graph_cache::GraphCache;
use super::{Navigator, Profile, Reason};
use crate::grid::{Cell, Keys};
use crate::waypoints::{Link, Links, WaypointId};

/// The most profiles that links and sequences are kept for.
const MAX_CACHES: usize = 512;

/// The level's links, each with its cost and its obstacle for one profile. The profile's size is
/// ignored, so a big agent has the same links as a small one.
#[derive(Clone, Copy)]
pub(crate) struct AgentGraph<'a> {
    pub(super) navigator: &'a Navigator,
    pub(super) profile: Profile,
}

impl<'a> AgentGraph<'a> {
    pub(crate) const fn new(navigator: &'a Navigator, profile: Profile) -> Self {
        Self { navigator, profile: profile.with_size(1) }
    }

    /// The graph once the agent has these keys too.
    pub(super) fn with_more_keys(self, keys: Keys) -> Self {
        Self { profile: self.profile.gaining(keys), ..self }
    }

    /// The graph once the agent has taken the keys that lie on a waypoint and open something.
    pub(super) fn after_visiting(self, at: WaypointId) -> Self {
        let grid = self.navigator.grid();
        self.with_more_keys(grid.gives().get(self.cell(at)) & grid.needs().all())
    }

    pub(super) fn finder(self) -> Finder<'a> {
        self.navigator.finder(self.profile)
    }

    pub(super) fn cell(self, id: WaypointId) -> Cell {
        self.navigator.graph().cell(id)
    }

    pub(super) fn name(self, id: WaypointId) -> String {
        self.navigator.graph().waypoint(id).name.clone()
    }

    pub(super) fn cache(self) -> Arc<GraphCache> {
        let mut all = self.navigator.graph_caches.lock();
        if all.len() >= MAX_CACHES && !all.contains_key(&self.profile) {
            all.clear();
        }
        Arc::clone(all.entry(self.profile).or_default())
    }

    /// Calls `work` with the profile's links, each of which is traced on the grid when it is asked for.
    pub(crate) fn with_links<T>(self, work: impl FnOnce(Links<'_>) -> T) -> T {
        let finder = self.finder();
        let own = (self.profile != Profile::PLAIN).then(|| finder.grid());
        work(Links { graph: self.navigator.graph(), grid: self.navigator.grid(), own })
    }

    /// The links that leave a waypoint.
    pub(crate) fn links(self, from: WaypointId) -> Arc<[Link]> {
        let plain = self.navigator.links(from);
        if self.profile == Profile::PLAIN {
            return plain;
        }
        let retrace = || self.with_links(|it| plain.iter().map(|link| it.retrace(link)).collect());
        Arc::clone(self.cache().links.lock().entry(from).or_insert_with(retrace))
    }

    /// The ends of every link that a walker from `first` can come to take.
    pub(crate) fn links_reachable_from(self, first: WaypointId) -> Vec<(WaypointId, WaypointId)> {
        let mut legs = Vec::new();
        let onward = |&at: &WaypointId| {
            let links = self.links(at);
            let next: Vec<_> =
                links.iter().filter(|it| it.is_for_walkers()).map(|it| it.to).collect();
            legs.extend(next.iter().map(|&to| (at, to)));
            next
        };
        bfs_reach(first, onward).for_each(drop);
        legs
    }

    /// The sequence of waypoints between two waypoints, fetching no key. It is the author's pinned
    /// sequence while none of its links is blocked, and otherwise the cheapest, with the fewest
    /// waypoints among equals.
    pub(super) fn sequence(self, from: WaypointId, to: WaypointId) -> Option<Vec<WaypointId>> {
        let cheapest = || self.with_links(|links| self.cache().sequences.between(links, from, to));
        self.pinned(from, to).cloned().or_else(cheapest)
    }

    /// The sequence that the author has pinned between two waypoints, unless one of its links is
    /// blocked.
    pub(super) fn pinned(self, from: WaypointId, to: WaypointId) -> Option<&'a Vec<WaypointId>> {
        self.navigator.pins().get(&(from, to)).filter(|pin| self.is_open(pin))
    }

    /// Whether a link that is not blocked leads from each waypoint to the next.
    pub(super) fn is_open(self, sequence: &[WaypointId]) -> bool {
        sequence
            .array_windows()
            .all(|&[from, to]| self.links(from).iter().any(|link| link.to == to && link.is_open()))
    }

    /// The cost of the [sequence](Self::sequence) between two waypoints, which may be a pinned one.
    pub(super) fn cost(self, from: WaypointId, to: WaypointId) -> Option<f64> {
        let Some(pinned) = self.pinned(from, to) else { return self.least_cost(from, to) };
        let cost = |&[from, to]: &[WaypointId; 2]| {
            Some(self.links(from).iter().find(|link| link.to == to)?.cost)
        };
        pinned.array_windows().map(cost).sum()
    }

    /// The cost of the cheapest sequence that fetches no key, ignoring pinned ones.
    pub(super) fn least_cost(self, from: WaypointId, to: WaypointId) -> Option<f64> {
        self.with_links(|links| self.cache().sequences.cost(links, from, to))
    }

    /// Why a link is blocked at a cell.
    fn explain_link(self, link: &Link, cell: Cell) -> Reason {
        let (tile, legend) =
            (self.navigator.grid().tile(cell), &self.navigator.level.settings().legend);
        match legend.key_names(tile.needs() - self.profile.keys).next() {
            _ if tile.is_locked() => Reason::Locked(cell),
            Some(key) => Reason::NeedsKey(cell, key.to_owned()),
            None => Reason::LinkBlocked(self.name(link.from), self.name(link.to), cell),
        }
    }

    /// Why a walker at a waypoint has no link to take.
    pub(crate) fn explain_dead_end(self, at: WaypointId) -> Reason {
        let links = self.links(at);
        let mut weighted = links.iter().filter(|link| link.weight > 0.0);
        match (weighted.find_map(|link| Some((link, link.blocked_at?))), links.first()) {
            (Some((link, cell)), _) => self.explain_link(link, cell),
            (None, Some(link)) => Reason::WeightZero(self.name(at), self.name(link.to)),
            (None, None) => Reason::DeadEnd(self.name(at)),
        }
    }

    /// Why no sequence leads from one waypoint to another, by the links that are `usable`.
    pub(crate) fn explain(
        self,
        from: WaypointId,
        to: WaypointId,
        usable: fn(&Link) -> bool,
    ) -> Reason {
        /// The penalty for taking a link that is not `usable`.
        const UNUSABLE: u32 = 2;
        /// The penalty for taking a link against its direction. It is higher, so that a blocked
        /// link is blamed before a one-way link.
        const BACKWARDS: u32 = 3;
        /// Distances are ranked as integers, in this many parts of a cell.
        const PARTS: f64 = 1024.0;
        let name = |id| self.name(id);
        let mut links = self.navigator.links_or_skeleton();
        if self.profile != Profile::PLAIN {
            self.with_links(|own| links.iter_mut().for_each(|link| *link = own.retrace(link)));
        }
        // Allow every link in both directions, with a penalty for each thing that is wrong with
        // taking it. The first penalised link on the cheapest sequence is then the one to blame.
        let mut ways = vec![Vec::new(); self.navigator.waypoints().len()];
        for link in &links {
            let penalty = if usable(link) { 0 } else { UNUSABLE };
            ways[link.from.index()].push((link.to, penalty, link));
            ways[link.to.index()].push((link.from, penalty + BACKWARDS, link));
        }
        let onward = |at: &WaypointId| ways[at.index()].iter().map(|&(to, cost, _)| (to, cost));
        let sequence = dijkstra(&from, onward, |&at| at == to).unwrap_or_default().0;
        let best = |leg: &[WaypointId]| {
            ways[leg[0].index()].iter().filter(|way| way.0 == leg[1]).min_by_key(|way| way.1)
        };
        if let Some(&(next, _, link)) = sequence.windows(2).filter_map(best).find(|way| way.1 > 0) {
            return match link.blocked_at {
                _ if next == link.from => Reason::OneWay(name(link.from), name(link.to)),
                Some(cell) => self.explain_link(link, cell),
                None => Reason::WeightZero(name(link.from), name(link.to)),
            };
        }

        // No links join the two in any direction, so name the gap between their components.
        let component =
            |start| bfs_reach(start, |at| onward(at).map(|way| way.0)).collect::<HashSet<_>>();
        let cell = |id| self.cell(id);
        let nearest = |part: &HashSet<WaypointId>, to: WaypointId| {
            let rank = |&id: &WaypointId| ((cell(id).distance(cell(to)) * PARTS) as u32, id);
            part.iter().copied().min_by_key(rank).unwrap_or(to)
        };
        let (here, there) = (component(from), component(to));
        let b = nearest(&there, nearest(&here, to));
        let a = nearest(&here, b);
        Reason::NoLink(name(a), name(b), self.navigator.grid().obstacle(cell(a), cell(b)))
    }
}
