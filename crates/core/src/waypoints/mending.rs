//! The second step of placing waypoints. It only adds: what joins the rooms that were added, what
//! joins every waypoint that can be walked to, and shortcuts.
//!
//! Once the author has written any links, the long way round may be meant, and no shortcut is added.

use std::collections::{HashMap, HashSet};

use super::areas::Areas;
use super::net::{Aim, Net};
use super::{Graph, Origin, Sets};
use crate::grid::{BitRows, Cell, Grid, line};
use crate::search::{DistanceField, smooth};

/// A trip between rooms gets a way of its own if it costs this many times the cheapest, and this
/// much more.
const DETOUR: (f64, f64) = (1.12, 12.0);
/// The most cells to flood in looking for such trips, and the most rooms to go from and to.
const MOST_FLOODED: usize = 2_000_000;
const MOST_STARTS: usize = 12;
const MOST_ENDS: usize = 64;

/// The areas that the author has drawn the ways through: those of any waypoints that link to each
/// other and join several rooms, if some of them are no room's. Rooms' own waypoints will do
/// where they join all rooms and there is no second door to choose.
pub(super) fn drawn_areas(
    graph: &Graph,
    grid: &Grid,
    areas: &Areas,
    hubs: &[Cell],
) -> HashSet<usize> {
    let mut groups = Sets::default();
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

/// Between `drawn` areas, it adds only what joins the waypoints, and what shortens a long trip.
pub(super) fn mend(
    graph: &mut Graph,
    grid: &Grid,
    areas: &Areas,
    hubs: &[Cell],
    drawn: &HashSet<usize>,
) {
    let mut net = Net::new(graph, grid);
    if graph.has_any_written_links() || !net.take_links() {
        return join_all(graph, grid, hubs);
    }
    let nodes = net.keep(hubs);
    // What the first step has made all by itself is joined as well as it can be.
    if net.len() > graph.waypoints().len() || net.len() > 1 && net.is_written(0) {
        let mut is_passed = BitRows::from_fn(grid.size(), |_| false);
        net.legs().flat_map(|(from, to)| line(from, to)).for_each(|cell| is_passed.set(cell, true));
        let named = nodes.iter().filter(|&&hub| net.is_written(hub));
        let named: HashSet<_> = named.filter_map(|&hub| areas.at(net.cell(hub))).collect();
        net.add_aprons(areas, |doorway, sides| {
            let is_wanted = sides.iter().any(|area| named.contains(area))
                || doorway.iter().all(|&cell| !is_passed.get(cell));
            is_wanted && !sides.iter().all(|area| drawn.contains(area))
        });
        net.link_neighbours(if drawn.is_empty() { Aim::Shorten } else { Aim::ShortenFound });
        net.link_within_rooms(areas);
        net.drop_needless();
    }
    shorten_long_trips(&mut net, grid, &nodes);
    net.finish().add_to(graph);
}

/// Gives each of `hubs` a waypoint, and joins all waypoints that the floor joins.
pub(super) fn join_all(graph: &mut Graph, grid: &Grid, hubs: &[Cell]) {
    let mut net = Net::new(graph, grid);
    net.keep(hubs);
    for link in graph.skeleton(grid).iter().filter(|link| link.blocked_at.is_none()) {
        net.note_joined(link.from.index(), link.to.index());
    }
    if net.are_apart(0..net.len()) {
        net.link_neighbours(Aim::Join);
    }
    net.finish().add_to(graph);
}

/// Gives each of `hubs` a waypoint, and links it to its neighbours.
pub(super) fn attach(graph: &mut Graph, grid: &Grid, hubs: &[Cell], aim: Aim) {
    let mut net = Net::new(graph, grid);
    if graph.has_any_written_links() || !net.take_links() {
        return join_all(graph, grid, hubs);
    }
    net.keep(hubs);
    net.link_neighbours(aim);
    net.finish().add_to(graph);
}

/// Links between neighbours skirt wide open ground, which a long trip would cross.
fn shorten_long_trips(net: &mut Net<'_>, grid: &Grid, hubs: &[usize]) {
    let spread =
        |most: usize| hubs.iter().copied().step_by(hubs.len().div_ceil(most.max(1)).max(1));
    let starts = (MOST_FLOODED / grid.walkable_count().max(1)).min(MOST_STARTS);
    for start in spread(starts).take(starts).filter(|_| hubs.len() > 1) {
        let field = DistanceField::new(grid, [net.cell(start)]);
        let ends = spread(MOST_ENDS).filter_map(|end| Some((field.distance(net.cell(end))?, end)));
        let mut ends: Vec<_> = ends.collect();
        ends.sort_by(|a, b| a.0.total_cmp(&b.0));
        let so_far = net.costs_from(start);
        for (cost, end) in ends {
            let most = (DETOUR.0 * cost).max(cost + DETOUR.1);
            if so_far(end).is_none_or(|cost| cost > most) && !net.has_way(end, start, most) {
                let path = std::iter::successors(Some(net.cell(end)), |&cell| field.downhill(cell));
                net.link_along(end, &smooth(grid, &path.collect::<Vec<_>>()), start);
            }
        }
    }
}
