//! Works out why the graph has no way, by finding the least that would have to change.

use std::collections::HashSet;

use pathfinding::prelude::{bfs_reach, dijkstra};

use super::{Navigator, Profile, Reason};
use crate::grid::Cell;
use crate::waypoints::{Link, WaypointId};

impl Navigator {
    /// Why a link is blocked at a cell.
    fn explain_link(&self, link: &Link, cell: Cell, profile: Profile) -> Reason {
        let (tile, name) = (self.grid().tile(cell), |id| self.graph().waypoint(id).name.clone());
        match self.level.settings().legend.key_names(tile.needs() - profile.keys()).next() {
            _ if tile.is_locked() => Reason::Locked(cell),
            Some(key) => Reason::NeedsKey(cell, key.to_owned()),
            None => Reason::LinkBlocked(name(link.from), name(link.to), cell),
        }
    }

    /// Why a walker at a waypoint has no link to take.
    pub(crate) fn explain_rest(&self, at: WaypointId, profile: Profile) -> Reason {
        let (links, name) =
            (self.links_for(at, profile), |id| self.graph().waypoint(id).name.clone());
        let blocked = links
            .iter()
            .find_map(|link| Some((link, link.blocked_at.filter(|_| link.weight > 0.0)?)));
        match (blocked, links.first()) {
            (Some((link, cell)), _) => self.explain_link(link, cell, profile),
            (None, Some(link)) => Reason::WeightZero(name(at), name(link.to)),
            (None, None) => Reason::DeadEnd(name(at)),
        }
    }

    /// Why no sequence leads from one waypoint to another, by the links that are `usable`.
    pub(crate) fn explain_graph(
        &self,
        from: WaypointId,
        to: WaypointId,
        profile: Profile,
        usable: fn(&Link) -> bool,
    ) -> Reason {
        let name = |id| self.graph().waypoint(id).name.clone();
        let mut links = self.links_or_skeleton();
        self.with_links(profile, |tracks| {
            for link in links.iter_mut().filter(|_| tracks.own.is_some()) {
                *link = tracks.retrace(link);
            }
        });
        // Every link either way, at a cost for what is wrong with taking it so.
        let mut ways = vec![Vec::new(); self.waypoints().len()];
        for link in &links {
            ways[link.from.index()].push((link.to, if usable(link) { 0 } else { 2 }, link));
            ways[link.to.index()].push((link.from, if usable(link) { 3 } else { 5 }, link));
        }
        let onward = |at: &WaypointId| ways[at.index()].iter().map(|&(to, cost, _)| (to, cost));
        let sequence = dijkstra(&from, onward, |&at| at == to).unwrap_or_default().0;
        let best = |leg: &[WaypointId]| {
            ways[leg[0].index()].iter().filter(|way| way.0 == leg[1]).min_by_key(|way| way.1)
        };
        if let Some(&(next, _, link)) = sequence.windows(2).filter_map(best).find(|way| way.1 > 0) {
            return match link.blocked_at {
                _ if next == link.from => Reason::OneWay(name(link.from), name(link.to)),
                Some(cell) => self.explain_link(link, cell, profile),
                None => Reason::WeightZero(name(link.from), name(link.to)),
            };
        }

        let part =
            |start| bfs_reach(start, |at| onward(at).map(|way| way.0)).collect::<HashSet<_>>();
        let cell = |id| self.graph().cell(id);
        let nearest = |part: &HashSet<WaypointId>, to: WaypointId| {
            let rank = |&id: &WaypointId| ((cell(id).distance(cell(to)) * 1024.0) as u32, id);
            part.iter().copied().min_by_key(rank).unwrap_or(to)
        };
        let (here, there) = (part(from), part(to));
        let b = nearest(&there, nearest(&here, to));
        let a = nearest(&here, b);
        Reason::NoLink(name(a), name(b), self.grid().obstacle(cell(a), cell(b)))
    }
}
