//! Finds the rooms that the author did not list, and which room each cell is in.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::areas::{Areas, Labels};
use super::{Graph, WaypointId};
use crate::grid::{Cell, Grid, Point};
use crate::search::DistanceField;

/// A named part of the floor, with the waypoint that stands for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    /// Its name, which no other room has in any case.
    pub name: String,
    /// Where an agent sent to it goes.
    pub waypoint: WaypointId,
    /// The cell of that waypoint.
    pub cell: Cell,
    /// Whether it was found from the plan, and not listed by the author.
    pub found: bool,
}

/// Sealed pockets smaller than this are not worth a key.
const LEAST_ROOM: usize = 4;
/// A map that is all one area is parted into up to this many rooms, one for each usual key, as
/// long as some floor is further than `ZONE_REACH` from every one.
const ZONES: usize = 5;
pub(super) const ZONE_REACH: f64 = 24.0;

/// A room still to be named, at the cell for its waypoint.
#[derive(Clone)]
struct Site<'a> {
    label: Option<&'a str>,
    cell: Cell,
}

/// The name and waypoint cell of a room for each area that has none listed. Without `find`, only
/// for those where the author wrote both a label and a waypoint.
pub(super) fn find(
    areas: &Areas,
    graph: &Graph,
    listed: &[Room],
    labels: &[(String, Cell)],
    find: bool,
) -> Vec<(String, Cell)> {
    let mut covered = vec![false; areas.cells.len()];
    for area in listed.iter().filter_map(|room| areas.at(room.cell)) {
        covered[area] = true;
    }
    let mut labels_in = vec![Vec::new(); covered.len()];
    for (label, cell) in labels {
        if let Some((area, cell)) = place_of(areas, label, *cell) {
            labels_in[area].push(Site { label: Some(label), cell });
        }
    }
    let mut waypoints_in = vec![Vec::new(); covered.len()];
    for waypoint in graph.waypoints() {
        if let Some(area) = areas.at(waypoint.cell) {
            waypoints_in[area].push(waypoint.cell);
        }
    }
    let entered: HashSet<_> = areas
        .doorways
        .iter()
        .flatten()
        .flat_map(|&cell| areas.inside.geometry().sides(cell))
        .filter_map(|cell| areas.at(cell))
        .collect();

    let clearance = clearance(&areas.inside);
    let mut sites = Vec::new();
    for (area, cells) in areas.cells.iter().enumerate().filter(|&(area, _)| !covered[area]) {
        let (labelled, waypoints) = (&mut labels_in[area], &waypoints_in[area]);
        let is_worth_it =
            cells.len() >= LEAST_ROOM || entered.contains(&area) || covered.len() == 1;
        if labelled.len() > 1 {
            if !find {
                for site in labelled.iter_mut() {
                    site.cell = nearest(waypoints, site.cell.into(), |_| 0).unwrap_or(site.cell);
                }
            }
            sites.append(labelled);
        } else if !labelled.is_empty() || find && (is_worth_it || !waypoints.is_empty()) {
            let centre = cells.iter().fold(Point::ZERO, |sum, &cell| sum + cell.into())
                * (1.0 / cells.len() as f64);
            let merit = |cell| {
                let index = areas.inside.size().at(cell);
                clearance[index] * u16::from(areas.is_roomy[index])
            };
            let roomiest = || nearest(cells, centre, merit);
            let cell = nearest(waypoints, centre, |_| 0).or_else(roomiest).unwrap_or(cells[0]);
            sites.push(Site { label: labelled.first().and_then(|site| site.label), cell });
        }
    }
    let is_main = areas.are_in_largest_region();
    sites.sort_by_key(|site| areas.at(site.cell).is_none_or(|area| !is_main[area]));
    sites.retain(|site| find || !graph.at(site.cell).is_empty());
    if graph.waypoints().is_empty() && matches!(sites[..], [Site { label: None, .. }]) {
        let zones = zones(&areas.inside, sites[0].cell, ZONE_REACH);
        sites.extend(zones.into_iter().map(|cell| Site { label: None, cell }));
    }
    name(&sites, listed)
}

/// The area of a label and its cell in that. Its middle may lie in a doorway.
pub(super) fn place_of(areas: &Areas, label: &str, middle: Cell) -> Option<(usize, Cell)> {
    let mut letters =
        (0..=label.len() as i32 / 2).flat_map(|dx| [middle.offset(-dx, 0), middle.offset(dx, 0)]);
    letters.find_map(|cell| Some((areas.at(cell)?, cell)))
}

/// Of the cells with the highest `merit`, the one nearest to a point.
pub(super) fn nearest(cells: &[Cell], to: Point, merit: impl Fn(Cell) -> u16) -> Option<Cell> {
    /// Distances are rounded down to this part of a cell, so that the first of two equals wins.
    const PARTS: f64 = 1024.0;
    let rank =
        |&cell: &Cell| (Reverse(merit(cell)), (to.distance(cell.into()) * PARTS) as u32, cell);
    cells.iter().copied().min_by_key(rank)
}

/// Each cell's distance from the nearest obstacle, in steps.
fn clearance(grid: &Grid) -> Vec<u16> {
    let size = grid.size();
    let mut steps: Vec<_> =
        size.cells().map(|cell| if grid.is_walkable(cell) { u16::MAX } else { 0 }).collect();
    for sign in [1, -1] {
        for cell in size.cells() {
            let cell = if sign > 0 {
                cell
            } else {
                Cell::new(size.width() - 1 - cell.x, size.height() - 1 - cell.y)
            };
            let behind = [(-1, 0), (-1, -1), (0, -1), (1, -1)].map(|(dx, dy)| {
                size.index(cell.offset(dx * sign, dy * sign)).map_or(0, |index| steps[index])
            });
            let own = &mut steps[size.at(cell)];
            *own = behind.into_iter().fold(*own, |own, near| own.min(near.saturating_add(1)));
        }
    }
    steps
}

/// The waypoints of more rooms for a maze, a cave or open ground that has one at `first`: each as
/// far as can be from the others, and further than `reach`.
pub(super) fn zones(grid: &Grid, first: Cell, reach: f64) -> Vec<Cell> {
    let mut hubs = vec![first];
    while hubs.len() < ZONES {
        let field = DistanceField::new(grid, hubs.iter().copied());
        let reached = grid.size().cells().filter_map(|cell| Some((field.distance(cell)?, cell)));
        match reached.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((distance, cell)) if distance > reach => hubs.push(cell),
            _ => break,
        }
    }
    hubs.split_off(1)
}

/// Whether a room is called as a found one is, such as `Room 9`.
pub fn is_found_name(name: &str) -> bool {
    name.strip_prefix("Room ")
        .is_some_and(|rest| rest.split(' ').all(|it| it.parse::<u32>().is_ok()))
}

/// Whether a waypoint is called as a found one is, such as `w12`.
pub fn is_found_waypoint_name(name: &str) -> bool {
    name.strip_prefix('w').is_some_and(|number| number.parse::<u32>().is_ok())
}

fn name(sites: &[Site<'_>], listed: &[Room]) -> Vec<(String, Cell)> {
    let mut taken: HashSet<_> = listed.iter().map(|room| room.name.to_lowercase()).collect();
    let named = (listed.len() + 1..).zip(sites).map(|(key, site)| {
        let stem = site.label.map_or_else(|| format!("Room {key}"), str::to_owned);
        let (mut name, mut count) = (stem.clone(), 1);
        while !taken.insert(name.to_lowercase()) {
            count += 1;
            name = format!("{stem} {count}");
        }
        (name, site.cell)
    });
    named.collect()
}

/// The room that each cell is in. Rooms that share an area divide it by walking distance, and a
/// doorway goes to a room beside it.
pub(super) fn owners(grid: &Grid, areas: &Areas, hubs: &[Cell]) -> Labels {
    let mut owners = Labels::new(grid);
    let mut rooms_in = vec![Vec::new(); areas.cells.len()];
    for (room, &hub) in hubs.iter().enumerate().rev() {
        owners.set(grid, hub, room);
        if let Some(area) = areas.at(hub) {
            rooms_in[area].push(room);
        }
    }
    let mut sharing = Vec::new();
    for (cells, rooms) in areas.cells.iter().zip(&rooms_in) {
        match rooms[..] {
            [room] => cells.iter().for_each(|&cell| owners.set(grid, cell, room)),
            _ => sharing.extend(rooms.iter().map(|&room| hubs[room])),
        }
    }
    if !sharing.is_empty() {
        owners.spread(grid, &DistanceField::new(&areas.inside, sharing));
    }
    for doorway in &areas.doorways {
        let around = doorway.iter().flat_map(|&cell| grid.neighbours(cell));
        if let Some(room) = around.filter_map(|cell| owners.get(grid, cell)).min() {
            for &cell in doorway {
                if owners.get(grid, cell).is_none() {
                    owners.set(grid, cell, room);
                }
            }
        }
    }
    owners
}
