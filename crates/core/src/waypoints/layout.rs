//! The graph and the rooms of a level: what the author wrote, and what is found to go with it.
//!
//! Finding has two steps. The first, in `rooms` and `placing`, gives the numbers in `Room 9` and
//! `w12`. Maps may name those, so it never changes. The second, in `regrouping` and `mending`,
//! improves on it: it merges and adds, and renumbers nothing. Both know only steps that run both ways,
//! and `crossings` then adds links for the others.

use std::collections::HashSet;

use super::areas::{Areas, Labels};
use super::net::Aim;
use super::regrouping::Regrouping;
use super::{Graph, Room, WaypointId, crossings, mending, placing, rooms};
use crate::grid::{Cell, Grid, Keys};

/// The most cells that are searched to join the waypoints for agents that hold some keys and lack others.
const MOST_FOR_KEY_SETS: usize = 1 << 18;
/// Joining them takes as long on a smaller grid.
const LEAST_AREA: usize = 1 << 12;

/// What the author wrote. Every cell is inside the grid; a name that is no waypoint's is skipped.
#[derive(Debug, Default)]
pub(crate) struct Written<'a> {
    pub(crate) waypoints: Vec<(&'a str, Cell)>,
    pub(crate) links: Vec<(&'a str, &'a [(String, f64)])>,
    /// Each room's name and waypoint.
    pub(crate) rooms: Vec<(&'a str, &'a str)>,
    pub(crate) labels: Vec<(String, Cell)>,
    /// The rooms that pinned routes run between, which must stay rooms.
    pub(crate) pinned: Vec<&'a str>,
    pub(crate) find: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// The graph with every door unlocked.
    pub(crate) graph: Graph,
    /// The graph and the rooms' cells after the first step, if anything is to be found.
    first_step: Option<(Graph, Vec<Cell>)>,
    /// Where the author has drawn the ways, the graph that finding gives without regard to that. Found
    /// waypoints take their names from it, so that those don't depend on which are needed.
    naming: Option<Graph>,
    pub(crate) rooms: Vec<Room>,
    /// The rooms that were merged into others, whose names still mean their waypoints.
    pub(crate) merged: Vec<(String, WaypointId)>,
    owners: Labels,
    /// The cells of each doorway.
    pub(crate) doorways: Vec<Vec<Cell>>,
}

impl Layout {
    /// Doors are taken as open, so it stays right when one is locked or unlocked.
    pub(crate) fn new(grid: &Grid, written: &Written<'_>) -> Self {
        let unlocked = grid.unlocked();
        let two_way = unlocked.two_way();
        let grid = &*two_way;
        let mut graph = Graph::new(grid.size());
        for &(name, cell) in &written.waypoints {
            graph.add(name.to_owned(), cell, false);
        }
        for &(from, links) in &written.links {
            let links =
                links.iter().filter_map(|(to, weight)| Some((graph.named(to)?, *weight))).collect();
            if let Some(from) = graph.named(from) {
                graph.write_links(from, links);
            }
        }
        let listed = written.rooms.iter().filter_map(|&(name, waypoint)| {
            Some(Room { name: name.to_owned(), waypoint: graph.named(waypoint)?, found: false })
        });
        let mut rooms: Vec<_> = listed.collect();

        let mut hubs: Vec<_> = rooms.iter().map(|room| graph.cell(room.waypoint)).collect();
        let named: Vec<_> =
            hubs.iter().copied().chain(written.labels.iter().map(|label| label.1)).collect();
        let areas = Areas::of(grid, &named);
        let found = rooms::find(&areas, &graph, &rooms, &written.labels, written.find);
        hubs.extend(found.iter().map(|room| room.1));
        if written.find {
            placing::join_rooms(&mut graph, grid, &areas, &hubs);
        }
        rooms.extend(found.into_iter().map(|(name, cell)| Room {
            name,
            waypoint: graph.at(cell)[0],
            found: true,
        }));
        graph.forget_links();
        let first_step = written.find.then(|| (graph.clone(), hubs));

        let mut regrouping = Regrouping::new(&graph, rooms, areas);
        regrouping.see_past_cover(grid, &named, &written.pinned, written.find);
        regrouping.add_labels(&written.labels, written.find);
        if written.find && !graph.has_any_written_links() {
            regrouping.add_zones();
        }
        let Regrouping { sites, merged, areas, .. } = regrouping;
        let hubs: Vec<_> = sites.iter().map(|site| site.cell).collect();
        let mut naming = None;
        if written.find {
            let improved = |drawn: &HashSet<usize>, aim| {
                let mut graph = graph.clone();
                mending::mend(&mut graph, grid, &areas, &hubs, drawn);
                crossings::add(&mut graph, &unlocked, grid, aim);
                graph
            };
            let full = improved(&HashSet::new(), Aim::Shorten);
            let can_differ =
                full.waypoints().len() > graph.waypoints().len() && !graph.has_any_written_links();
            let drawn = can_differ.then(|| mending::drawn_areas(&graph, grid, &areas, &hubs));
            if let Some(drawn) = drawn.filter(|drawn| !drawn.is_empty()) {
                graph = improved(&drawn, Aim::ShortenFound);
                graph.take_names(naming.insert(full));
            } else {
                graph = full;
            }
        }
        graph.forget_links();
        let rooms = sites.into_iter().map(|site| site.into_room(&graph)).collect();
        let owners = rooms::owners(grid, &areas, &hubs);
        Self { graph, first_step, naming, rooms, merged, owners, doorways: areas.doorways }
    }

    /// The graph where doors are locked or need keys. It has the same waypoints under the same ids, and after
    /// them those that it takes to go round.
    pub(crate) fn graph_round_locks(&self, locked: &Grid) -> Graph {
        let Some((first, hubs)) = &self.first_step else {
            let mut graph = self.graph.clone();
            graph.forget_links();
            return graph;
        };
        let (mut round, two_way) = (first.clone(), locked.two_way());
        placing::go_round_locks(&mut round, &two_way, hubs);
        let join = |graph: &mut Graph, grid: &Grid, two_way: &Grid, aim| {
            graph.forget_links();
            mending::join_all(graph, two_way, &[]);
            crossings::add(graph, grid, two_way, aim);
            graph.forget_links();
        };
        let going_round = |open: &Graph, aim| {
            let mut graph = open.clone();
            graph.merge(&round, first.waypoints().len());
            join(&mut graph, locked, &two_way, aim);
            graph
        };
        let mut graph = match &self.naming {
            Some(naming) => {
                let mut graph = going_round(&self.graph, Aim::ShortenFound);
                graph.take_names(&going_round(naming, Aim::Shorten));
                graph
            }
            None => going_round(&self.graph, Aim::Shorten),
        };
        let key_sets = some_of(locked.needs().all());
        for keys in
            key_sets.into_iter().take(MOST_FOR_KEY_SETS / locked.size().area().max(LEAST_AREA))
        {
            let grid = locked.clone().with_keys(keys);
            join(&mut graph, &grid, &grid.two_way(), Aim::Join);
        }
        graph
    }

    /// The place in `rooms` of the room that a cell is in.
    pub(crate) fn room_at(&self, grid: &Grid, cell: Cell) -> Option<usize> {
        self.owners.get(grid, cell)
    }
}

/// The sets that have some of these keys and not all, the smallest first.
fn some_of(keys: Keys) -> Vec<Keys> {
    let mut sets = vec![Keys::NONE];
    for key in keys.numbers().map(Keys::one) {
        sets.extend(sets.clone().into_iter().map(|set| set | key));
    }
    sets.retain(|&set| !set.is_empty() && set != keys);
    sets.sort_by_cached_key(|set| set.numbers().count());
    sets
}
