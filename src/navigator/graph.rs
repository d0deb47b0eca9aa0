//! Asking about waypoints, links, rooms and the table.

use std::sync::Arc;

use super::Navigator;
use crate::grid::Cell;
use crate::waypoints::{Link, Room, Waypoint, WaypointId};

/// A listing would be too long to be of use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the level has more {0}; write fewer waypoints or rooms, or list the links under [links]")]
pub struct TooMany(&'static str);

impl TooMany {
    const MOST: usize = 1_000_000;
    const LINKS: Self = Self("links than the limit of 1,000,000 for one listing");
    const ROWS: Self = Self("table rows than the limit of 1,000,000 for one listing");
    pub(super) const WAYPOINTS: Self =
        Self("waypoints than the limit of 20,000 that a map may list");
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

    /// Every link, or where those are too many, enough to lead wherever they do.
    pub(crate) fn telling_links(&self) -> Vec<Link> {
        self.all_links().unwrap_or_else(|_| self.layout().graph.skeleton(self.grid()))
    }

    /// Counting the links is far quicker than tracing them.
    pub(crate) fn count_links(&self) -> Result<usize, TooMany> {
        let (graph, mut count) = (&self.layout().graph, 0);
        for waypoint in graph.waypoints() {
            count += graph.targets(self.grid(), waypoint.id).len();
            if count > TooMany::MOST {
                return Err(TooMany::LINKS);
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
        self.rooms().iter().filter(move |&to| to != from).map(move |to| self.entry(from, to))
    }

    /// The whole table: an entry for each ordered pair of different rooms.
    ///
    /// # Errors
    /// If that is more than a million.
    pub fn table(&self) -> Result<impl Iterator<Item = Entry<'_>>, TooMany> {
        let rooms = self.rooms();
        if rooms.len() * rooms.len().saturating_sub(1) > TooMany::MOST {
            return Err(TooMany::ROWS);
        }
        Ok(rooms.iter().flat_map(|from| self.table_row(from)))
    }

    /// The waypoint nearest to a cell by walking, so never one behind a wall.
    pub fn nearest_waypoint(&mut self, cell: Cell) -> Option<WaypointId> {
        self.nearest_waypoint_for(cell, 1)
    }

    /// The same for an agent of a size, which need only cover it.
    pub(crate) fn nearest_waypoint_for(&mut self, cell: Cell, size: usize) -> Option<WaypointId> {
        let (marks, size) = (self.layout().graph.cells(), size.max(1));
        let width = size.min(64) as i32;
        let covered = |corner: Cell| {
            let first = |y| Cell::new(marks.next_set(corner.x, y), y);
            (corner.y..corner.y + width).map(first).find(|mark| mark.x < corner.x + width)
        };
        let mark = if size == 1 && self.waypoint_at(cell).is_some() {
            cell
        } else {
            covered(
                *self.finder(size).find_nearest(cell, |at| covered(at).is_some()).cells().last()?,
            )?
        };
        Some(self.waypoint_at(mark)?.id)
    }
}
