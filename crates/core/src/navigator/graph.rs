//! Asking about waypoints, links, rooms and the table.

use std::sync::Arc;

use super::{Navigator, Profile};
use crate::grid::Cell;
use crate::waypoints::{Graph, Link, Room, Waypoint, WaypointId};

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
    pub(crate) const TANGLED: Self =
        Self("links between far places than its traffic can be worked out for");
}

/// One entry of the waypoint table.
#[derive(Clone, Debug, PartialEq)]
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
        self.graph().waypoints()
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
        self.graph().named(name).map(|id| self.waypoint(id))
    }

    /// The waypoint on a cell; the first, if there are several.
    pub fn waypoint_at(&self, cell: Cell) -> Option<&Waypoint> {
        self.graph().at(cell).first().map(|&id| self.waypoint(id))
    }

    /// The links that leave a waypoint, blocked ones included.
    ///
    /// # Panics
    /// As [`waypoint`](Self::waypoint) does.
    pub fn links(&self, from: WaypointId) -> Arc<[Link]> {
        self.graph().links(self.grid(), from)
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
    pub fn telling_links(&self) -> Vec<Link> {
        self.all_links().unwrap_or_else(|_| self.graph().skeleton(self.grid()))
    }

    /// Counting the links is far quicker than tracing them.
    pub(crate) fn count_links(&self) -> Result<usize, TooMany> {
        let (graph, mut count) = (self.graph(), 0);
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
    /// Where there is no other, it goes by the keys that it needs.
    pub fn sequence(&self, from: WaypointId, to: WaypointId) -> Option<Vec<WaypointId>> {
        self.sequence_for(from, to, Profile::PLAIN).or_else(|| self.sequence_by_keys(from, to))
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

    /// The id of the waypoint on a cell. It finds no rooms for one of the author's, and no way round
    /// the locks for one that is there without them.
    pub(crate) fn waypoint_id_at(&self, cell: Cell) -> Option<WaypointId> {
        let found =
            || self.layout().graph.at(cell).first().or_else(|| self.graph().at(cell).first());
        self.names.waypoint_at(cell).or_else(|| found().copied())
    }

    /// The id now of a waypoint that had an id and a cell before some edits, unless it has gone.
    pub(crate) fn waypoint_again(&self, id: WaypointId, cell: Cell) -> Option<WaypointId> {
        let has_it = |graph: &Graph| graph.at(cell).contains(&id);
        let is_listed =
            self.level.settings().waypoints.get(id.index()).is_some_and(|it| it.at == cell);
        if is_listed || has_it(&self.layout().graph) || has_it(self.graph()) {
            return Some(id);
        }
        self.waypoint_id_at(cell)
    }

    /// Where an agent can stand so as to cover a cell, given the keys for that.
    pub fn standing_over(&self, cell: Cell, profile: Profile) -> Option<Cell> {
        let finder = self.finder(profile);
        profile.covering(cell).find(|&stand| finder.grid().tile(stand).is_walkable())
    }
}
