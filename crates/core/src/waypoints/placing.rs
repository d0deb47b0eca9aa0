//! Places the waypoints and links that join the rooms, adding to the author's and changing none.
//!
//! Each room has a waypoint, and each doorway one in front of it on either side. These are joined
//! as a [`Net`]. Maps may name what is found here, so the result must never change.

use std::collections::BTreeSet;

use super::Graph;
use super::areas::Areas;
use super::net::{Aim, Net};
use crate::grid::{Cell, Grid};

/// Adds to `graph` a waypoint at each of `hubs` that has none, and what it takes to join them all.
pub(super) fn join_rooms(graph: &mut Graph, grid: &Grid, areas: &Areas, hubs: &[Cell]) {
    let mut net = Net::new(graph, grid);
    let hubs = net.keep(hubs);
    if hubs.len() > 1 {
        net.follow_links(|_, _| true);
    }
    if net.are_apart(hubs.iter().copied()) {
        let bare = hubs.iter().filter(|&&hub| !net.is_written(hub));
        let bare: BTreeSet<_> = bare.filter_map(|&hub| areas.at(net.cell(hub))).collect();
        net.add_aprons(areas, |_, sides| sides.iter().any(|area| bare.contains(area)));
        net.link_neighbours(Aim::ShortenFound);
        net.link_within_rooms(areas);
        net.drop_needless();
    }
    net.finish().add_to(graph);
}

/// Adds what it takes to join `hubs` again on a grid where doors are locked. The links that
/// [`join_rooms`] makes are sparse, so a lock can cut them and still leave a way round.
pub(super) fn go_round_locks(graph: &mut Graph, grid: &Grid, hubs: &[Cell]) {
    let mut net = Net::new(graph, grid);
    net.follow_links(|from, to| grid.can_walk(from, to));
    let hubs = net.keep(hubs);
    if net.are_apart(hubs) {
        net.link_neighbours(Aim::Join);
        net.finish().add_to(graph);
    }
}
