//! The second step of finding rooms: it merges rooms that only pillars part, and adds those that
//! the first step has left out.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::areas::{Areas, FloorArea};
use super::rooms::{self, ZONE_REACH, is_found_name};
use super::{Graph, Room, WaypointId, pillars};
use crate::grid::{Cell, Grid};

/// Replaces [`ZONE_REACH`] in a maze, where cells a few turns apart already count as different
/// places.
const MAZE_REACH: f64 = 8.0;
/// A level with less floor, or fewer rows or columns, is one room.
const MIN_ZONED_FLOOR: usize = 60;
const MIN_ZONED_SIDE: i32 = 5;

/// A room that may have no waypoint yet.
pub(super) struct PendingRoom {
    name: String,
    pub(super) cell: Cell,
    /// Its waypoint, if the author has listed it.
    listed: Option<WaypointId>,
}

impl PendingRoom {
    pub(super) fn into_room(self, graph: &Graph) -> Room {
        let waypoint = self.listed.unwrap_or_else(|| graph.at(self.cell)[0]);
        Room { name: self.name, waypoint, cell: self.cell, found: self.listed.is_none() }
    }

    /// Whether the author has named it, in the list or on the floor.
    fn is_named(&self) -> bool {
        self.listed.is_some() || !is_found_name(&self.name)
    }
}

pub(super) struct Regrouping<'a, 'g> {
    graph: &'a Graph,
    pub(super) sites: Vec<PendingRoom>,
    pub(super) merged: Vec<(String, WaypointId)>,
    pub(super) areas: Areas<'g>,
    /// The names that have been given, in lower case.
    taken: HashSet<String>,
}

impl<'a, 'g> Regrouping<'a, 'g> {
    pub(super) fn new(graph: &'a Graph, rooms: Vec<Room>, areas: Areas<'g>) -> Self {
        let taken = rooms.iter().map(|room| room.name.to_lowercase()).collect();
        let site = |Room { name, waypoint, cell, found }| PendingRoom {
            name,
            cell,
            listed: (!found).then_some(waypoint),
        };
        let sites = rooms.into_iter().map(site).collect();
        Self { graph, sites, merged: Vec::new(), areas, taken }
    }

    fn numbered(&mut self, cell: Cell) -> PendingRoom {
        let mut names = (self.taken.len() + 1..usize::MAX).map(|number| format!("Room {number}"));
        let name = names.find(|name| self.taken.insert(name.to_lowercase())).unwrap_or_default();
        PendingRoom { name, cell, listed: None }
    }

    /// Finds the areas again with the pillars taken out. Where several rooms are then in one area,
    /// those that the author has named or pinned stay, or else the largest. If the pillars part
    /// only such rooms, they count as walls and nothing changes.
    pub(super) fn merge_across_pillars(
        &mut self,
        grid: &'g Grid,
        named: &[Cell],
        pinned: &[&str],
        find: bool,
    ) {
        let Some(bare) = pillars::as_furniture(grid) else { return };
        let piece = |site: &PendingRoom| {
            self.areas.at(site.cell).map_or((0, usize::MAX), |at| (self.areas.all[at].len(), at))
        };
        let pieces: Vec<_> = self.sites.iter().map(piece).collect();
        let corners: Vec<_> = self.areas.all.iter().map(FloorArea::first).collect();
        self.areas = Areas::of(Cow::Owned(bare), named);

        let pinned: HashSet<_> = pinned.iter().map(|name| name.to_lowercase()).collect();
        let must_stay =
            |site: &PendingRoom| site.is_named() || pinned.contains(&site.name.to_lowercase());
        let staying = self.sites.iter().zip(&pieces).filter(|(site, _)| must_stay(site));
        let staying: HashSet<_> = staying.map(|(_, piece)| piece.1).collect();
        let joined = corners.iter().enumerate().map(|(piece, &at)| (self.areas.at(at), piece));
        let is_named = |pieces: &Vec<usize>| pieces.iter().all(|piece| staying.contains(piece));
        let mut groups: HashMap<_, Vec<_>> = HashMap::new();
        joined.for_each(|(area, piece)| groups.entry(area).or_default().push(piece));
        groups.retain(|_, pieces| pieces.len() > 1);
        if !groups.is_empty() && groups.values().all(is_named) {
            self.areas = Areas::of(Cow::Borrowed(grid), named);
            return;
        }
        let mut best = vec![None; self.areas.all.len()];
        for (site, &piece) in self.sites.iter().zip(&pieces) {
            if let Some(area) = self.areas.at(site.cell) {
                best[area] = best[area].max(Some((must_stay(site), piece)));
            }
        }
        for (site, piece) in std::mem::take(&mut self.sites).into_iter().zip(pieces) {
            let best = self.areas.at(site.cell).and_then(|area| best[area]);
            if must_stay(&site) || best.is_some_and(|best| best.1 == piece) {
                self.sites.push(site);
            } else {
                self.merged.push((site.name, self.graph.at(site.cell)[0]));
            }
        }
        if find && best.contains(&None) {
            let hubs: Vec<_> = self.sites.iter().map(|site| site.cell).collect();
            for room in rooms::find(&self.areas, self.graph, &hubs, &[], true) {
                let site = self.numbered(room.cell);
                self.sites.push(site);
            }
        }
    }

    /// Makes a room of each label that names none yet. Without `find`, it takes the nearest of the
    /// author's waypoints that is no room's.
    pub(super) fn add_labels(&mut self, labels: &[(String, Cell)], find: bool) {
        for (label, middle) in labels {
            let place = rooms::place_of(&self.areas, label, *middle);
            let Some((area, cell)) = place.filter(|_| !self.taken.contains(&label.to_lowercase()))
            else {
                continue;
            };
            let spare_waypoint = || {
                let hubs: HashSet<_> = self.sites.iter().map(|site| site.cell).collect();
                let cells = self.graph.waypoints().iter().map(|waypoint| waypoint.cell);
                let spare =
                    cells.filter(|&at| self.areas.at(at) == Some(area) && !hubs.contains(&at));
                rooms::nearest(spare, cell.into())
            };
            if let Some(cell) = find.then_some(cell).or_else(spare_waypoint) {
                self.taken.insert(label.to_lowercase());
                self.sites.push(PendingRoom { name: label.clone(), cell, listed: None });
            }
        }
    }

    /// Parts the main stretch of floor into more rooms, if it is all one and the author has named none.
    pub(super) fn add_zones(&mut self) {
        let (areas, is_main) = (&self.areas, self.areas.are_in_largest_region());
        let main_area = |site: &PendingRoom| areas.at(site.cell).filter(|&area| is_main[area]);
        let mut main =
            self.sites.iter().enumerate().filter_map(|(at, site)| Some((at, main_area(site)?)));
        let (Some((index, area)), None) = (main.next(), main.next()) else { return };
        let (floor, size) = (&areas.all[area], areas.grid.size());
        let is_small =
            floor.len() < MIN_ZONED_FLOOR || size.width().min(size.height()) < MIN_ZONED_SIDE;
        if is_small || self.sites.iter().any(PendingRoom::is_named) {
            return;
        }
        let has_square = |cell: &Cell| cell.square(2).all(|it| areas.at(it).is_some());
        // In a maze, under a quarter of the floor is two cells wide both ways.
        let is_maze = 4 * floor.cells().filter(has_square).count() < floor.len();
        let reach = if is_maze { MAZE_REACH } else { ZONE_REACH };
        let zones = rooms::zones(&areas.inside(), self.sites[index].cell, reach);
        let zones: Vec<_> = zones.into_iter().map(|cell| self.numbered(cell)).collect();
        let after = index + 1;
        self.sites.splice(after..after, zones);
    }
}
