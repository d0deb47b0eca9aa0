//! Works out why there is no way, by finding the least that would have to change.

use std::collections::HashSet;

use pathfinding::prelude::{bfs_reach, dijkstra};

use super::{Navigator, Profile, Reason, Router};
use crate::grid::Cell;
use crate::waypoints::{Link, WaypointId};

impl Router<'_> {
    /// Why the grid has no path for an agent.
    pub(crate) fn explain_grid(&mut self, from: Cell, to: Cell, profile: Profile) -> Reason {
        if let Some(end) =
            [from, to].into_iter().find(|&end| !self.finder(profile).grid().is_walkable(end))
        {
            return match self.navigator.grid().tile(end) {
                tile if tile.is_locked() => Reason::Locked(end),
                tile if tile.is_walkable() => Reason::TooBig(end, profile.size()),
                tile => Reason::Blocked(end, tile),
            };
        }
        let small = self.find(from, to, Profile::PLAIN);
        if small.is_found() {
            // The narrow place is where the small agent's path leaves the big one's reach for good.
            let mut is_beside_reach = |cell: Cell| {
                let stand = self.navigator.standing_over(cell, profile);
                stand.is_some_and(|stand| self.find(from, stand, profile).is_found())
            };
            let cells = small.cells();
            let last = cells.iter().rposition(|&cell| is_beside_reach(cell)).unwrap_or(0);
            return Reason::TooBig(cells[(last + 1).min(cells.len() - 1)], profile.size());
        }
        if self.navigator.level.settings().locked.is_empty() {
            return Reason::Walled(to);
        }
        let open = self.find(from, to, Profile::UNLOCKED);
        let leads_out = |step: &&[Cell]| {
            self.navigator.grid().tile(step[0]).is_locked()
                && !self.find(from, step[1], Profile::PLAIN).is_found()
        };
        let door = open.cells().windows(2).find(leads_out).map(|step| step[0]);
        let beside = || {
            open.cells()
                .iter()
                .flat_map(|cell| cell.sides())
                .find(|&cell| self.navigator.grid().tile(cell).is_locked())
        };
        door.or_else(beside).map_or(Reason::Walled(to), Reason::Locked)
    }
}

impl Navigator {
    /// Why a walker at a waypoint has no link to take.
    pub(crate) fn explain_rest(&self, at: WaypointId) -> Reason {
        let (links, name) = (self.links(at), |id| self.waypoint(id).name.clone());
        let blocked = links
            .iter()
            .find_map(|link| Some((link.to, link.blocked_at.filter(|_| link.weight > 0.0)?)));
        match (blocked, links.first()) {
            (Some((_, cell)), _) if self.grid().tile(cell).is_locked() => Reason::Locked(cell),
            (Some((to, cell)), _) => Reason::LinkBlocked(name(at), name(to), cell),
            (None, Some(link)) => Reason::WeightZero(name(at), name(link.to)),
            (None, None) => Reason::DeadEnd(name(at)),
        }
    }

    /// Why no sequence leads from one waypoint to another, by the links that are `usable`.
    pub(crate) fn explain_graph(
        &self,
        from: WaypointId,
        to: WaypointId,
        usable: fn(&Link) -> bool,
    ) -> Reason {
        let name = |id| self.waypoint(id).name.clone();
        let links = self.telling_links();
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
                Some(cell) if self.grid().tile(cell).is_locked() => Reason::Locked(cell),
                Some(cell) => Reason::LinkBlocked(name(link.from), name(link.to), cell),
                None => Reason::WeightZero(name(link.from), name(link.to)),
            };
        }

        let part =
            |start| bfs_reach(start, |at| onward(at).map(|way| way.0)).collect::<HashSet<_>>();
        let cell = |id| self.waypoint(id).cell;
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
