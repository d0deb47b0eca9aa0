//! Places the waypoints and links that join the rooms, adding to the author's and changing none.
//!
//! Each room has a waypoint, on a cell called its *hub*, and each doorway has one in front of it on
//! either side. Maps may name the waypoints that [`join_rooms`] and [`improve`] find, so where they
//! put them must never change.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::areas::Areas;
use super::builder::{Builder, LinkPolicy, sample_evenly};
use super::{DisjointSets, Graph, Origin};
use crate::grid::{BitRows, Cell, Grid};
use crate::search::{DistanceField, smooth};

/// A trip between rooms gets a way of its own if, over the graph, it costs more than this many
/// times the cheapest path, and also more than [`DETOUR_EXTRA`] above it.
const DETOUR_RATIO: f64 = 1.12;
const DETOUR_EXTRA: f64 = 12.0;
/// The most cells to flood in looking for trips that need a way of their own.
const MAX_FLOODED: usize = 2_000_000;
/// The most rooms to try such trips from.
const MAX_STARTS: usize = 12;
/// The most rooms to try such trips to.
const MAX_ENDS: usize = 64;

/// Adds to `graph` a waypoint at each of `hubs` that has none, and what it takes to join them all.
pub(super) fn join_rooms(graph: &mut Graph, grid: &Grid, areas: &Areas<'_>, hubs: &[Cell]) {
    let mut builder = Builder::new(graph, grid);
    let hubs = builder.keep(hubs);
    if hubs.len() > 1 {
        builder.follow_links(|_, _| true);
    }
    if builder.are_apart(hubs.iter().copied()) {
        let bare = hubs.iter().filter(|&&hub| !builder.is_written(hub));
        let bare: BTreeSet<_> = bare.filter_map(|&hub| areas.at(builder.cell(hub))).collect();
        builder.add_doorway_nodes(areas, |_, sides| sides.iter().any(|area| bare.contains(area)));
        builder.link_neighbours(LinkPolicy::ShortenFound);
        builder.link_within_rooms(areas);
        builder.drop_needless();
    }
    builder.finish();
}

/// Adds what it takes to join `hubs` again on a grid where doors are locked. The links that
/// [`join_rooms`] makes are sparse, so a lock can cut them and still leave a way round.
pub(super) fn go_round_locks(graph: &mut Graph, grid: &Grid, hubs: &[Cell]) {
    let mut builder = Builder::new(graph, grid);
    builder.follow_links(|from, to| grid.can_walk(from, to));
    let hubs = builder.keep(hubs);
    if builder.are_apart(hubs) {
        builder.link_neighbours(LinkPolicy::Join);
        builder.finish();
    }
}

/// The areas that the author has drawn the ways through. They are the areas of each group of the
/// author's waypoints that link to each other automatically, join several rooms, and include a
/// waypoint that is no room's. A group of only rooms' waypoints counts too if it joins all rooms
/// and there are fewer doorways than rooms.
pub(super) fn drawn_areas(
    graph: &Graph,
    grid: &Grid,
    areas: &Areas<'_>,
    hubs: &[Cell],
) -> HashSet<usize> {
    let mut groups = DisjointSets::default();
    for link in graph.skeleton(grid).iter().filter(|link| link.origin == Origin::Automatic) {
        groups.join(link.from.index(), link.to.index());
    }
    let mut members: HashMap<_, HashSet<_>> = HashMap::new();
    for waypoint in graph.waypoints().iter().filter(|waypoint| !waypoint.found) {
        members.entry(groups.find(waypoint.id.index())).or_default().insert(waypoint.cell);
    }
    let hubs: HashSet<_> = hubs.iter().copied().collect();
    let is_drawn = |cells: &HashSet<Cell>| {
        let rooms = cells.intersection(&hubs).count();
        rooms > 1 && (rooms < cells.len() || rooms == hubs.len() && areas.doorways.len() < rooms)
    };
    members.into_values().filter(is_drawn).flatten().filter_map(|cell| areas.at(cell)).collect()
}

/// Adds what joins the rooms of the second step, the doorways that no link passes, and shortcuts. Once
/// the author has written any links, the long way round may be meant, and no shortcut is added.
///
/// Between `drawn` areas, it adds only what joins the waypoints, and what shortens a long trip.
pub(super) fn improve(
    graph: &mut Graph,
    grid: &Grid,
    areas: &Areas<'_>,
    hubs: &[Cell],
    drawn: &HashSet<usize>,
) {
    let count = graph.waypoints().len();
    let mut builder = Builder::new(graph, grid);
    if !builder.take_links() {
        return join_all(graph, grid, hubs);
    }
    let nodes = builder.keep(hubs);
    // If the first step placed every waypoint and no room has been added since, there is nothing to
    // improve here.
    if builder.len() > count || builder.len() > 1 && builder.is_written(0) {
        let mut is_passed = BitRows::from_fn(grid.size(), |_| false);
        let lines = builder.legs().flat_map(|(from, to)| grid.geometry().line(from, to));
        lines.for_each(|cell| is_passed.set(cell, true));
        let named = nodes.iter().filter(|&&hub| builder.is_written(hub));
        let named: HashSet<_> = named.filter_map(|&hub| areas.at(builder.cell(hub))).collect();
        builder.add_doorway_nodes(areas, |doorway, sides| {
            let is_wanted = sides.iter().any(|area| named.contains(area))
                || doorway.iter().all(|&cell| !is_passed.get(cell));
            is_wanted && !sides.iter().all(|area| drawn.contains(area))
        });
        builder.link_neighbours(if drawn.is_empty() {
            LinkPolicy::Shorten
        } else {
            LinkPolicy::ShortenFound
        });
        builder.link_within_rooms(areas);
        builder.drop_needless();
    }
    shorten_long_trips(&mut builder, grid, &nodes);
    builder.finish();
}

/// Gives each of `hubs` a waypoint, and joins all waypoints that the floor joins.
pub(super) fn join_all(graph: &mut Graph, grid: &Grid, hubs: &[Cell]) {
    let mut builder = Builder::new(graph, grid);
    builder.keep(hubs);
    builder.follow_skeleton();
    if builder.are_apart(0..builder.len()) {
        builder.link_neighbours(LinkPolicy::Join);
    }
    builder.finish();
}

/// Gives each of `hubs` a waypoint, and links it to its neighbours.
pub(super) fn attach(graph: &mut Graph, grid: &Grid, hubs: &[Cell], policy: LinkPolicy) {
    let mut builder = Builder::new(graph, grid);
    if !builder.take_links() {
        return join_all(graph, grid, hubs);
    }
    builder.keep(hubs);
    builder.link_neighbours(policy);
    builder.finish();
}

/// Adds links for long trips between rooms. Links between neighbours alone skirt wide open ground,
/// which such a trip would cross.
fn shorten_long_trips(builder: &mut Builder<'_>, grid: &Grid, hubs: &[usize]) {
    let starts = (MAX_FLOODED / grid.walkable_count().max(1)).min(MAX_STARTS);
    for start in sample_evenly(hubs, starts).filter(|_| hubs.len() > 1) {
        let field = DistanceField::new(grid, [builder.cell(start)]);
        let with_cost = |(rank, end)| Some((field.distance(builder.cell(end))?, rank, end));
        let mut ends: Vec<_> =
            sample_evenly(hubs, MAX_ENDS).enumerate().filter_map(with_cost).collect();
        ends.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let so_far = builder.costs_from(start);
        for (cost, _, end) in ends {
            let most = (DETOUR_RATIO * cost).max(cost + DETOUR_EXTRA);
            if so_far(end).is_none_or(|cost| cost > most) && !builder.has_way(end, start, most) {
                let path = field.path_downhill(builder.cell(end));
                builder.link_along(end, &smooth(grid, &path), start);
            }
        }
    }
}
