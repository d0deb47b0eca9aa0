//! Links for the steps that a [`Builder`](super::builder::Builder) knows nothing of: portals, and steps that run
//! one way.
//!
//! Rooms and all other links are found on the *two-way grid*, which has neither. Here its regions are
//! joined: each crossing gets a waypoint where it starts and one where it lands, and those are then
//! joined to the rest of their regions like any others.

use std::collections::{BTreeSet, HashMap, HashSet};

use pathfinding::prelude::{build_path, dijkstra_all};

use super::builder::LinkPolicy;
use super::{Graph, WaypointId, placing};
use crate::grid::{Cell, Flow, Grid, Regions};
use crate::search::smooth;

/// A long ledge gets a crossing in each square of this size that it runs through.
const SPACING: i32 = 12;
/// The most cells with keys that are given a waypoint. The table does not go by any others.
const MAX_KEY_CELLS: usize = 256;

/// Adds to a graph, which was found on `two_way`, what it takes to follow `grid`'s other steps, and a
/// waypoint on each key.
pub(super) fn add(graph: &mut Graph, grid: &Grid, two_way: &Grid, policy: LinkPolicy) {
    let keys = grid.gives().iter().map(|(cell, _)| cell).take(MAX_KEY_CELLS);
    let ends = grid.hops().iter().flat_map(|hop| [hop.from, hop.to]);
    let stops: BTreeSet<_> = keys.chain(ends).filter(|&cell| grid.is_walkable(cell)).collect();
    if stops.is_empty() && !grid.has_barred_sides() {
        return;
    }
    let hops = grid.hops().iter().filter(|hop| grid.can_step(hop.from, hop.to));
    let mut lines: Vec<_> = hops.map(|hop| vec![hop.from, hop.to]).collect();
    if grid.has_barred_sides() {
        let waypoints = graph.waypoints().iter().map(|waypoint| waypoint.cell);
        lines.extend(one_way_lines(grid, two_way, waypoints.chain(stops.iter().copied())));
    }
    let hubs: Vec<_> = stops.into_iter().chain(lines.iter().flatten().copied()).collect();
    graph.forget_links();
    placing::attach(graph, two_way, &hubs, policy);
    for leg in lines.iter().flat_map(|line| line.array_windows()) {
        let [from, to]: [WaypointId; 2] = leg.map(|cell| graph.at(cell)[0]);
        graph.add_found_link(from, to);
    }
    graph.forget_links();
}

/// The paths that leave a region by a one-way step, from each region that has a waypoint to the
/// next such region. They may cross many regions that have none, as along a conveyor belt.
fn one_way_lines(
    grid: &Grid,
    two_way: &Grid,
    waypoints: impl Iterator<Item = Cell>,
) -> Vec<Vec<Cell>> {
    let regions = Regions::of(two_way);
    let settled: HashSet<_> = waypoints.filter_map(|cell| regions.at(cell)).collect();
    let is_settled = |cell| regions.at(cell).is_some_and(|region| settled.contains(&region));
    let steps = grid.size().cells().filter(|&cell| grid.moves(cell) != two_way.moves(cell));
    let steps = steps.flat_map(|from| grid.moves(from).iter().map(move |way| (from, way)));
    let mut exits: Vec<_> = steps
        .filter(|&(from, way)| is_settled(from) && !two_way.moves(from).contains(way))
        .map(|(from, way)| (way.is_diagonal(), from, from.step(way)))
        .collect();
    exits.sort_unstable();

    let (mut joined, mut placed, mut lines) = (HashSet::new(), HashSet::new(), Vec::new());
    for (is_diagonal, from, first) in exits {
        let pair = (regions.at(from), regions.at(first));
        let is_new_stretch = placed.insert((pair, from.x / SPACING, from.y / SPACING));
        if !joined.insert(pair) && (is_diagonal || !is_new_stretch || !is_settled(first)) {
            continue;
        }
        let onward = |&cell: &Cell| {
            let steps = grid.steps(cell, Flow::Away).filter(move |_| !is_settled(cell));
            steps.map(|step| (step.cell, step.cost))
        };
        let (reached, mut landings) = (dijkstra_all(&first, onward), HashMap::new());
        let costs = reached.iter().map(|(&cell, &(_, cost))| (cost, cell)).chain([(0, first)]);
        for landing in costs.filter(|&(_, cell)| is_settled(cell)) {
            let best = landings.entry(regions.at(landing.1)).or_insert(landing);
            *best = landing.min(*best);
        }
        for (_, end) in landings.into_values().collect::<BTreeSet<_>>() {
            // Stepping onto a ledge and back the same way leads nowhere.
            if regions.at(end) != pair.0 || end.steps_to(from) > 1 || end == first {
                lines.push(smooth(grid, &[vec![from], build_path(&end, &reached)].concat()));
            }
        }
    }
    lines
}
