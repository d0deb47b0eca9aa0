//! Finds the rooms that the author did not list, and which room each cell is in.

use std::collections::HashSet;

use super::areas::{Areas, Labels};
use super::{Graph, WaypointId};
use crate::grid::{Cell, Grid, Point};
use crate::search::DistanceField;

/// A named part of the floor, with the waypoint that stands for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    /// Its name, which no other room has, ignoring case.
    pub name: String,
    /// Where an agent sent to it goes.
    pub waypoint: WaypointId,
    /// The cell of that waypoint.
    pub cell: Cell,
    /// Whether it was found from the plan, and not listed by the author.
    pub found: bool,
}

/// A sealed pocket of fewer cells than this is not made a room.
const MIN_ROOM: usize = 4;
/// A map that is all one area is parted into at most this many rooms, called *zones*. That is few
/// enough for each to have a number key on the screen.
const ZONES: usize = 5;
/// Another zone is added only while some floor is further than this from every zone's waypoint.
pub(super) const ZONE_REACH: f64 = 24.0;

/// A room still to be named, at the cell for its waypoint.
#[derive(Clone)]
pub(super) struct Unnamed<'a> {
    label: Option<&'a str>,
    pub(super) cell: Cell,
}

/// A room for each area that has none of `hubs` yet. Without `find`, only for those where the author
/// wrote both a label and a waypoint.
pub(super) fn find<'a>(
    areas: &Areas<'_>,
    graph: &Graph,
    hubs: &[Cell],
    labels: &'a [(String, Cell)],
    find: bool,
) -> Vec<Unnamed<'a>> {
    let covered: HashSet<_> = hubs.iter().filter_map(|&hub| areas.at(hub)).collect();
    let mut labels_in = areas.group(labels.iter().filter_map(|(label, middle)| {
        let (_, cell) = place_of(areas, label, *middle)?;
        Some((cell, Unnamed { label: Some(label), cell }))
    }));
    let waypoints_in = areas.group(graph.waypoints().iter().map(|it| (it.cell, it.cell)));
    let fronts = areas.doorways.iter().flat_map(|doorway| areas.beside(doorway));
    let entered: HashSet<_> = fronts.map(|(area, _)| area).collect();

    let clearance = clearance(areas);
    let mut sites = Vec::new();
    for (area, floor) in areas.all.iter().enumerate().filter(|(area, _)| !covered.contains(area)) {
        let (labelled, waypoints) = (&mut labels_in[area], waypoints_in[area].iter().copied());
        let is_worth_it =
            floor.len() >= MIN_ROOM || entered.contains(&area) || areas.all.len() == 1;
        if labelled.len() > 1 {
            if !find {
                for site in labelled.iter_mut() {
                    site.cell = nearest(waypoints.clone(), site.cell.into()).unwrap_or(site.cell);
                }
            }
            sites.append(labelled);
        } else if !labelled.is_empty() || find && (is_worth_it || waypoints.len() > 0) {
            let centre = floor.cells().fold(Point::ZERO, |sum, cell| sum + cell.into())
                * (1.0 / floor.len() as f64);
            let merit = |cell| {
                let index = areas.grid.size().at(cell);
                clearance[index] * u16::from(areas.is_roomy[index])
            };
            let roomiest = || {
                let most = floor.cells().map(merit).max()?;
                nearest(floor.cells().filter(|&cell| merit(cell) == most), centre)
            };
            let cell =
                nearest(waypoints.clone(), centre).or_else(roomiest).unwrap_or(floor.first());
            sites.push(Unnamed { label: labelled.first().and_then(|site| site.label), cell });
        }
    }
    let is_main = areas.are_in_largest_region();
    let is_main = |site: &Unnamed<'_>| areas.at(site.cell).is_some_and(|area| is_main[area]);
    let (mut sites, cut_off): (Vec<_>, Vec<_>) = sites.into_iter().partition(is_main);
    sites.extend(cut_off);
    sites.retain(|site| find || !graph.at(site.cell).is_empty());
    if graph.waypoints().is_empty() && matches!(sites[..], [Unnamed { label: None, .. }]) {
        let zones = zones(&areas.inside(), sites[0].cell, ZONE_REACH);
        sites.extend(zones.into_iter().map(|cell| Unnamed { label: None, cell }));
    }
    sites
}

/// The area that a label is in, and the label's cell in that area nearest to its middle. The middle
/// itself may lie in a doorway.
pub(super) fn place_of(areas: &Areas<'_>, label: &str, middle: Cell) -> Option<(usize, Cell)> {
    let mut letters =
        (0..=label.len() as i32 / 2).flat_map(|dx| [middle.offset(-dx, 0), middle.offset(dx, 0)]);
    letters.find_map(|cell| Some((areas.at(cell)?, cell)))
}

/// The cell that is nearest to a point.
pub(super) fn nearest(cells: impl Iterator<Item = Cell>, to: Point) -> Option<Cell> {
    /// Distances are rounded down to a multiple of one over this, so that rounding errors don't
    /// decide a tie.
    const PARTS: f64 = 1024.0;
    cells.min_by_key(|&cell| ((to.distance(cell.into()) * PARTS) as u32, cell))
}

/// Each cell's distance from the nearest obstacle or doorway, in steps.
fn clearance(areas: &Areas<'_>) -> Vec<u16> {
    let (size, width) = (areas.grid.size(), areas.grid.size().width() as usize);
    let mut steps: Vec<_> =
        size.cells().map(|cell| if areas.at(cell).is_some() { u16::MAX } else { 0 }).collect();
    // One pass from the top left, and one with all turned round.
    for _ in 0..2 {
        let mut above = vec![0; width + 2];
        for row in steps.chunks_mut(width) {
            let mut left = 0;
            for (own, &[a, b, c]) in row.iter_mut().zip(above.array_windows()) {
                left = (*own).min(left.min(a).min(b).min(c) + 1);
                *own = left;
            }
            above[1..=width].copy_from_slice(row);
        }
        steps.reverse();
    }
    steps
}

/// The waypoints of more rooms for a maze, a cave or open ground that has one at `first`: each as
/// far as can be from the others, and further than `reach`.
pub(super) fn zones(grid: &Grid, first: Cell, reach: f64) -> Vec<Cell> {
    let (mut hubs, mut field) = (vec![first], DistanceField::default());
    while hubs.len() < ZONES {
        field.refill(grid, hubs.iter().copied());
        let reached = grid.size().cells().filter_map(|cell| Some((field.distance(cell)?, cell)));
        match reached.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((distance, cell)) if distance > reach => hubs.push(cell),
            _ => break,
        }
    }
    hubs.split_off(1)
}

/// Whether a room's name has the form that found rooms get, such as `Room 9`.
pub fn is_found_name(name: &str) -> bool {
    name.strip_prefix("Room ")
        .is_some_and(|rest| rest.split(' ').all(|it| it.parse::<u32>().is_ok()))
}

/// Whether a waypoint's name has the form that found waypoints get, such as `w12`.
pub fn is_found_waypoint_name(name: &str) -> bool {
    name.strip_prefix('w').is_some_and(|number| number.parse::<u32>().is_ok())
}

/// Each room's name, which is its label or its number after those that are listed, with its cell.
pub(super) fn named(sites: &[Unnamed<'_>], listed: &[Room]) -> Vec<(String, Cell)> {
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
pub(super) fn owners(grid: &Grid, areas: &Areas<'_>, hubs: &[Cell]) -> Labels {
    let mut owners = Labels::new(grid.size());
    // Of two rooms on one cell, the first is to win.
    let rooms = hubs.iter().enumerate().rev().map(|(room, &hub)| (hub, room));
    rooms.clone().for_each(|(hub, room)| owners.set(hub, room));
    let rooms_in = areas.group(rooms);
    let mut sharing = Vec::new();
    for (area, rooms) in areas.all.iter().zip(&rooms_in) {
        match rooms[..] {
            [room] => owners.fill(area, room),
            _ => sharing.extend(rooms.iter().map(|&room| hubs[room])),
        }
    }
    if !sharing.is_empty() {
        owners.spread(&DistanceField::new(&areas.inside(), sharing));
    }
    for doorway in &areas.doorways {
        let around = doorway.iter().flat_map(|&cell| grid.neighbours(cell));
        if let Some(room) = around.filter_map(|cell| owners.get(cell)).min() {
            for &cell in doorway {
                if owners.get(cell).is_none() {
                    owners.set(cell, room);
                }
            }
        }
    }
    owners
}
