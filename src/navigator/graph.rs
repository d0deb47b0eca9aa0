//! Asking about waypoints, links, rooms and the table.

use std::sync::Arc;

use super::Navigator;
use crate::grid::Cell;
use crate::level::{Edit, LinkLine, RoomSpec, WaypointSpec};
use crate::waypoints::{Link, Room, Waypoint, WaypointId};

/// A listing would be too long to be of use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the level has more {0} than the limit of 1,000,000 for one listing; write fewer waypoints or rooms, or list the links under [links]"
)]
pub struct TooMany(&'static str);

impl TooMany {
    const MOST: usize = 1_000_000;
}

/// One entry of the waypoint table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// The room that it starts in.
    pub from: &'a Room,
    /// The room that it ends in.
    pub to: &'a Room,
    /// The sequence from the one's waypoint to the other's, if there is any.
    pub waypoints: Option<Vec<WaypointId>>,
    /// What walking that costs.
    pub cost: Option<f64>,
}

impl Navigator {
    /// The author's waypoints in their order, and then the found ones.
    pub fn waypoints(&self) -> &[Waypoint] {
        self.layout().graph.waypoints()
    }

    /// The waypoint of an id.
    ///
    /// # Panics
    /// It may, if the id is from another navigator or from before an edit.
    pub fn waypoint(&self, id: WaypointId) -> &Waypoint {
        &self.waypoints()[id.index()]
    }

    /// The waypoint of a name.
    pub fn waypoint_named(&self, name: &str) -> Option<&Waypoint> {
        self.layout().graph.named(name).map(|id| self.waypoint(id))
    }

    /// The waypoint on a cell; the first, if there are several.
    pub fn waypoint_at(&self, cell: Cell) -> Option<&Waypoint> {
        self.layout().graph.at(cell).first().map(|&id| self.waypoint(id))
    }

    /// The links that leave a waypoint, blocked ones included.
    ///
    /// # Panics
    /// As [`waypoint`](Self::waypoint) does.
    pub fn links(&self, from: WaypointId) -> Arc<[Link]> {
        self.layout().graph.links(self.grid(), from)
    }

    /// Every link.
    ///
    /// # Errors
    /// If there are more than a million.
    pub fn all_links(&self) -> Result<Vec<Link>, TooMany> {
        let mut links = Vec::with_capacity(self.count_links()?);
        self.waypoints().iter().for_each(|from| links.extend_from_slice(&self.links(from.id)));
        Ok(links)
    }

    /// Counting the links is far quicker than tracing them.
    pub(crate) fn count_links(&self) -> Result<usize, TooMany> {
        let (graph, mut count) = (&self.layout().graph, 0);
        for waypoint in graph.waypoints() {
            count += graph.targets(self.grid(), waypoint.id).len();
            if count > TooMany::MOST {
                return Err(TooMany("links"));
            }
        }
        Ok(count)
    }

    /// The listed rooms in the order of their keys, and then the found ones.
    pub fn rooms(&self) -> &[Room] {
        &self.layout().rooms
    }

    /// The number in [`rooms`](Self::rooms) of the room that a cell is in.
    pub fn room_at(&self, cell: Cell) -> Option<usize> {
        self.layout().room_at(self.grid(), cell)
    }

    /// The table's sequence between two waypoints, both included: the author's own while none of
    /// its links is blocked, and else the cheapest, with the fewest waypoints among equals.
    pub fn sequence(&self, from: WaypointId, to: WaypointId) -> Option<Vec<WaypointId>> {
        let is_open = |leg: &[WaypointId]| {
            self.links(leg[0]).iter().any(|link| link.to == leg[1] && link.blocked_at.is_none())
        };
        let pinned = self.pins().get(&(from, to)).filter(|pin| pin.windows(2).all(is_open));
        pinned.cloned().or_else(|| self.table.sequence(&self.layout().graph, self.grid(), from, to))
    }

    /// The table's entry for two rooms.
    pub fn entry<'a>(&self, from: &'a Room, to: &'a Room) -> Entry<'a> {
        let waypoints = self.sequence(from.waypoint, to.waypoint);
        let cost = waypoints.as_ref().map(|sequence| {
            let cells: Vec<_> = sequence.iter().map(|&id| self.waypoint(id).cell).collect();
            self.grid().path_cost(&cells)
        });
        Entry { from, to, waypoints, cost }
    }

    /// The entries from one room to each of the others.
    pub fn table_row<'a>(&'a self, from: &'a Room) -> impl Iterator<Item = Entry<'a>> {
        self.table.fill_row(&self.layout().graph, self.grid(), from.waypoint);
        self.rooms().iter().filter(move |&to| to != from).map(move |to| self.entry(from, to))
    }

    /// The whole table: an entry for each ordered pair of different rooms.
    ///
    /// # Errors
    /// If that is more than a million.
    pub fn table(&self) -> Result<impl Iterator<Item = Entry<'_>>, TooMany> {
        let rooms = self.rooms();
        if rooms.len() * rooms.len().saturating_sub(1) > TooMany::MOST {
            return Err(TooMany("table rows"));
        }
        Ok(rooms.iter().flat_map(|from| self.table_row(from)))
    }

    /// The edit that writes out all that was found as the author's own, and changes no route.
    ///
    /// # Errors
    /// If that is more than a million links.
    pub fn adoption(&self) -> Result<Edit, TooMany> {
        self.count_links()?;
        let name = |id| self.waypoint(id).name.clone();
        let found = || self.waypoints().iter().filter(|waypoint| waypoint.found);
        let listing = Edit::settings(self.level(), |settings| {
            settings
                .waypoints
                .extend(found().map(|waypoint| WaypointSpec::new(&waypoint.name, waypoint.cell)));
            let rooms = self.rooms().iter().filter(|room| room.found);
            settings.rooms.extend(rooms.map(|room| RoomSpec::new(&room.name, name(room.waypoint))));
        });
        if found().next().is_none() {
            return Ok(listing);
        }
        // Left to themselves, the adopted waypoints would link to every other in line. One for
        // which that changes nothing gets no line, and so goes on gaining links as the level grows.
        let as_listed = self.layout().graph.as_if_written(self.grid());
        let is_same = |from: &Waypoint| {
            let targets = as_listed.targets(self.grid(), from.id);
            targets.iter().map(|target| target.0).eq(self.links(from.id).iter().map(|link| link.to))
        };
        let line = |from: &Waypoint| {
            LinkLine::new(
                &from.name,
                self.links(from.id).iter().map(|link| (name(link.to), link.weight)).collect(),
            )
        };
        let lines: Vec<_> =
            self.waypoints().iter().filter(|from| !is_same(from)).map(line).collect();
        Ok(listing.and_settings(self.level(), |settings| settings.links.extend(lines)))
    }

    /// The waypoint nearest to a cell by walking, so never one behind a wall.
    pub fn nearest_waypoint(&mut self, cell: Cell) -> Option<WaypointId> {
        if let Some(waypoint) = self.waypoint_at(cell) {
            return Some(waypoint.id);
        }
        let marks = self.layout().graph.cells();
        let path = self.finder(1).find_nearest(cell, |cell| marks.get(cell));
        Some(self.waypoint_at(*path.cells().last()?)?.id)
    }
}
