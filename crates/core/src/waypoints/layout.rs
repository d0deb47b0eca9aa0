//! The graph and the rooms of a level: what the author wrote, and what is found to go with it.
//!
//! Finding has two steps. The first, `rooms::find` and `placing::join_rooms`, gives the numbers in `Room 9`
//! and `w12`. Maps may name those, so it never changes. The second, `regrouping` and `placing::improve`,
//! merges and adds, and renumbers nothing. Both know only steps that run both ways, and `crossings`
//! then adds links for the others.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::areas::{Areas, Labels};
use super::builder::LinkPolicy;
use super::regrouping::Regrouping;
use super::{Graph, Room, WaypointId, crossings, placing, rooms};
use crate::grid::{Cell, Grid, Keys};
use crate::level::{LinkLine, Settings};

/// The most cells that are searched to join the waypoints for agents that hold keys.
const MAX_FOR_KEY_SETS: usize = 1 << 18;
/// The most sets of keys that the waypoints are joined for. Six keys make 63 sets that are not
/// empty.
const MAX_KEY_SETS: usize = 63;

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// The graph with every door unlocked.
    pub(crate) graph: Graph,
    /// The graph and the rooms' cells after the first step, if anything is to be found.
    first_step: Option<(Graph, Vec<Cell>)>,
    /// The graph that would have been found without regard to the [areas that the author has drawn
    /// ways through](placing::drawn_areas), if there are any. Found waypoints take their names from
    /// it, so that the names don't depend on which of them are needed.
    naming: Option<Graph>,
    pub(crate) rooms: Vec<Room>,
    /// Each room's index in `rooms`, by its name in lower case.
    by_name: HashMap<String, usize>,
    /// The rooms that were merged into others, whose names still mean their waypoints.
    pub(crate) merged: Vec<(String, WaypointId)>,
    /// The index in `rooms` of the room that each cell is in.
    owners: Labels,
    /// The cells of each doorway.
    pub(crate) doorways: Vec<Vec<Cell>>,
}

impl Layout {
    /// Finds the graph and the rooms. Doors are taken as open, so the layout stays right when one
    /// is locked or unlocked.
    pub(crate) fn new(grid: &Grid, settings: &Settings) -> Self {
        let unlocked = grid.unlocked();
        let (grid, find) = (&*unlocked.two_way(), settings.find);
        let (mut graph, mut rooms) = as_written(grid, settings);
        let labels = settings.labels.iter().map(|it| (it.name().to_owned(), it.middle()));
        let labels: Vec<_> = labels.collect();

        let mut hubs: Vec<_> = rooms.iter().map(|room| room.cell).collect();
        let named: Vec<_> = hubs.iter().copied().chain(labels.iter().map(|it| it.1)).collect();
        let areas = Areas::of(Cow::Borrowed(grid), &named);
        let found = rooms::named(&rooms::find(&areas, &graph, &hubs, &labels, find), &rooms);
        hubs.extend(found.iter().map(|room| room.1));
        if find {
            placing::join_rooms(&mut graph, grid, &areas, &hubs);
        }
        let room = |(name, cell)| Room { name, waypoint: graph.at(cell)[0], cell, found: true };
        rooms.extend(found.into_iter().map(room));
        graph.forget_links();
        let first_step = find.then(|| (graph.clone(), hubs));

        // The rooms that pinned routes run between must stay rooms.
        let pinned: Vec<_> = settings.routes.iter().flat_map(|it| [&*it.from, &it.to]).collect();
        let mut regrouping = Regrouping::new(&graph, rooms, areas);
        regrouping.merge_across_pillars(grid, &named, &pinned, find);
        regrouping.add_labels(&labels, find);
        if find && !graph.has_any_written_links() {
            regrouping.add_zones();
        }
        let Regrouping { sites, merged, areas, .. } = regrouping;
        let hubs: Vec<_> = sites.iter().map(|site| site.cell).collect();
        let (mut graph, naming) =
            if find { improved(&graph, &unlocked, grid, &areas, &hubs) } else { (graph, None) };
        graph.forget_links();
        let rooms: Vec<_> = sites.into_iter().map(|site| site.into_room(&graph)).collect();
        let by_name =
            rooms.iter().enumerate().rev().map(|(at, it)| (lowercase(&it.name), at)).collect();
        let owners = rooms::owners(grid, &areas, &hubs);
        Self { graph, first_step, naming, rooms, by_name, merged, owners, doorways: areas.doorways }
    }

    /// The graph for a grid on which doors are locked or need keys. It has the same waypoints under
    /// the same ids, followed by any that are needed to go round those doors.
    pub(crate) fn graph_round_locks(&self, locked: &Grid) -> Graph {
        let Some((first, hubs)) = &self.first_step else {
            let mut graph = self.graph.clone();
            graph.forget_links();
            return graph;
        };
        let (mut round, two_way) = (first.clone(), locked.two_way());
        placing::go_round_locks(&mut round, &two_way, hubs);
        let join = |graph: &mut Graph, grid: &Grid, two_way: &Grid, policy| {
            graph.forget_links();
            placing::join_all(graph, two_way, &[]);
            crossings::add(graph, grid, two_way, policy);
            graph.forget_links();
        };
        let going_round = |open: &Graph, policy| {
            let mut graph = open.clone();
            graph.merge(&round, first.waypoints().len());
            join(&mut graph, locked, &two_way, policy);
            graph
        };
        let mut graph = match &self.naming {
            Some(naming) => {
                let mut graph = going_round(&self.graph, LinkPolicy::ShortenFound);
                graph.take_names(&going_round(naming, LinkPolicy::Shorten));
                graph
            }
            None => going_round(&self.graph, LinkPolicy::Shorten),
        };
        let most = (MAX_FOR_KEY_SETS / locked.size().area()).clamp(1, MAX_KEY_SETS);
        for keys in sets_of(locked.needs().all()).take(most) {
            let grid = locked.clone().with_keys(keys);
            join(&mut graph, &grid, &grid.two_way(), LinkPolicy::Join);
        }
        graph
    }

    /// The index in `rooms` of the room that has a name, ignoring case.
    pub(crate) fn room_named(&self, name: &str) -> Option<usize> {
        self.by_name.get(&lowercase(name)).copied()
    }

    /// The index in `rooms` of the room that a cell is in.
    pub(crate) fn room_at(&self, cell: Cell) -> Option<usize> {
        self.owners.get(cell)
    }
}

fn lowercase(name: &str) -> String {
    name.chars().flat_map(char::to_lowercase).collect()
}

/// The author's own waypoints, links and rooms.
fn as_written(grid: &Grid, settings: &Settings) -> (Graph, Vec<Room>) {
    let mut graph = Graph::new(grid.size());
    for waypoint in &settings.waypoints {
        graph.add(waypoint.name.clone(), waypoint.at, false);
    }
    for LinkLine { from, to } in &settings.links {
        let links =
            to.iter().filter_map(|(to, weight)| Some((graph.named(to)?, *weight))).collect();
        if let Some(from) = graph.named(from) {
            graph.write_links(from, links);
        }
    }
    let rooms = settings.rooms.iter().filter_map(|room| {
        let waypoint = graph.named(&room.waypoint)?;
        Some(Room { name: room.name.clone(), waypoint, cell: graph.cell(waypoint), found: false })
    });
    let rooms = rooms.collect();
    (graph, rooms)
}

/// The graph after the second step, and the one that its names come from, if that is another.
fn improved(
    first: &Graph,
    grid: &Grid,
    two_way: &Grid,
    areas: &Areas<'_>,
    hubs: &[Cell],
) -> (Graph, Option<Graph>) {
    let improve = |drawn: &HashSet<usize>, policy| {
        let mut graph = first.clone();
        placing::improve(&mut graph, two_way, areas, hubs, drawn);
        crossings::add(&mut graph, grid, two_way, policy);
        graph
    };
    let full = improve(&HashSet::new(), LinkPolicy::Shorten);
    if full.waypoints().len() == first.waypoints().len() || first.has_any_written_links() {
        return (full, None);
    }
    let drawn = placing::drawn_areas(first, two_way, areas, hubs);
    if drawn.is_empty() {
        return (full, None);
    }
    let mut graph = improve(&drawn, LinkPolicy::ShortenFound);
    graph.take_names(&full);
    (graph, Some(full))
}

/// Every subset of `keys` but the empty one: first the whole set, and then the others from the
/// smallest up.
fn sets_of(keys: Keys) -> impl Iterator<Item = Keys> {
    let mut sets = vec![Keys::NONE];
    for key in keys.numbers().map(Keys::one) {
        sets.extend(sets.clone().into_iter().map(|set| set | key));
    }
    let of_size =
        move |size| sets.clone().into_iter().filter(move |set| set.numbers().count() == size);
    let smaller = (1..keys.numbers().count()).flat_map(of_size);
    [keys].into_iter().filter(|keys| !keys.is_empty()).chain(smaller)
}
