//! Few links that lead wherever all of them do. Waypoints in one open hall have millions.

use super::{Graph, Link, Origin, WaypointId};
use crate::grid::Grid;

impl Graph {
    /// Every written and found link, and enough of the automatic ones that are not blocked.
    pub(crate) fn skeleton(&self, grid: &Grid) -> Vec<Link> {
        let ids = || self.waypoints().iter().map(|waypoint| waypoint.id);
        let listed = |from| self.listed_targets(from).into_iter().map(move |to| (from, to));
        let mut links: Vec<_> =
            ids().flat_map(listed).map(|(from, to)| self.trace(grid, from, to)).collect();
        let mut add = |from, to| links.push(self.trace(grid, from, (to, 1.0, Origin::Automatic)));

        // Each group of waypoints that link to each other is searched through, and its cells are
        // struck off as they are met. So no line is looked along twice.
        let (mut unmet, mut group_of) = (self.marks().clone(), vec![None; self.waypoints().len()]);
        for first in ids().filter(|&id| self.links_by_itself(id) && grid.is_walkable(self.cell(id)))
        {
            if group_of[first.index()].is_some() {
                continue;
            }
            group_of[first.index()] = Some(first);
            let (mut waiting, mut met, mut ends) =
                (vec![first], Vec::<WaypointId>::new(), Vec::new());
            while let Some(from) = waiting.pop() {
                self.in_line(grid, from, &unmet, |to| met.push(to));
                for to in met.drain(..) {
                    unmet.set(self.cell(to), false);
                    if group_of[to.index()].replace(first) == Some(first) {
                        continue;
                    }
                    add(from, to);
                    if self.links_by_itself(to) {
                        add(to, from);
                        waiting.push(to);
                    } else {
                        ends.push(to);
                    }
                }
            }
            // One with written links joins no group, and another may lead to it too.
            for end in ends {
                unmet.set(self.cell(end), true);
            }
        }
        links
    }
}
