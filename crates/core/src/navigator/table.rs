//! The table: the route from one room's waypoint to another's, by the links and the keys on them.
//!
//! Listings, routes and agents all get their entries from [`Router::by_entry`]. A trip that starts
//! elsewhere in a room joins the entry in `by_graph`.

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};

use super::key_tours::keys_to_go_by;
use super::{Itinerary, Navigator, Profile, Router, Routing, TooMany, Trip};
use crate::grid::Cell;
use crate::level::Mode;
use crate::search::{Outcome, with_reachable_keys};
use crate::waypoints::{Room, WaypointId};

/// One entry of the table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Entry<'a> {
    /// The room that it starts in.
    pub from: &'a str,
    /// The room that it ends in.
    pub to: &'a str,
    /// The waypoints from the one room's to the other's, if there is a route.
    pub waypoints: Option<Vec<&'a str>>,
    /// What walking it costs.
    pub cost: Option<f64>,
    /// Its corners, if it leaves the links. Otherwise it goes straight from waypoint to waypoint.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path: Option<Vec<Cell>>,
}

impl<'a> Entry<'a> {
    pub(super) fn of(
        navigator: &'a Navigator,
        from: &'a Room,
        to: &'a Room,
    ) -> Result<Self, TooMany> {
        let trip =
            Trip { from: from.cell, to: to.cell, room: navigator.rooms().element_offset(to) };
        let route = navigator.with_router(|router| router.table_route(trip, Profile::PLAIN))?;
        let name = |id| navigator.graph().waypoint(id).name.as_str();
        Ok(Self {
            from: &from.name,
            to: &to.name,
            waypoints: route.as_ref().map(|route| route.waypoints().map(name).collect()),
            cost: route.as_ref().map(|route| route.cost),
            path: route.and_then(|route| route.corners_off_links(navigator.graph())),
        })
    }
}

/// The whole table, which serde writes as `bungalow table --json` prints it. A large one is far
/// larger than its level, so each entry is worked out as it is read.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Table<'a> {
    #[serde(rename = "routes", serialize_with = "serialize_entries")]
    navigator: &'a Navigator,
}

impl<'a> Table<'a> {
    pub(super) fn of(navigator: &'a Navigator) -> Result<Self, TooMany> {
        let rooms = navigator.rooms().len();
        let fits = rooms * rooms.saturating_sub(1) <= TooMany::MAX_LISTED;
        fits.then_some(Self { navigator }).ok_or(TooMany::Rows)
    }

    /// The [entry](Navigator::entry) for each ordered pair of different rooms.
    pub fn entries(self) -> impl Iterator<Item = Result<Entry<'a>, TooMany>> {
        let rooms = self.navigator.rooms();
        pairs(rooms.len()).map(move |(from, to)| self.navigator.entry(&rooms[from], &rooms[to]))
    }
}

fn serialize_entries<S: Serializer>(navigator: &Navigator, to: S) -> Result<S::Ok, S::Error> {
    let mut list = to.serialize_seq(None)?;
    for entry in (Table { navigator }).entries() {
        list.serialize_element(&entry.map_err(S::Error::custom)?)?;
    }
    list.end()
}

/// Each ordered pair of different rooms, by their numbers.
pub(super) fn pairs(rooms: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..rooms).flat_map(move |a| (0..rooms).filter(move |&b| a != b).map(move |b| (a, b)))
}

impl Router<'_> {
    /// The route that [`plan`](Self::plan) gives by table, with little time spent where there is none.
    pub(super) fn table_route(
        &mut self,
        trip: Trip,
        profile: Profile,
    ) -> Result<Option<Itinerary>, TooMany> {
        let options = Routing::by(Mode::Table).profile(profile);
        let route = match self.by_entry(trip, options) {
            Some(route) => route,
            None if self.may_lead_off_links(trip, profile) => self.plan(trip, &[], options),
            None => return Ok(None),
        };
        if route.outcome == Outcome::OverLimit {
            return Err(TooMany::KeySets);
        }
        Ok(route.is_found().then_some(route))
    }

    /// Whether a trip that the links don't serve could still have a route over the grid.
    fn may_lead_off_links(&self, Trip { from, to, .. }: Trip, profile: Profile) -> bool {
        let finder = self.finder(profile);
        let grid = finder.grid();
        if profile == Profile::PLAIN && grid.needs().is_empty() && !grid.is_directed() {
            return false;
        }
        let (cache, start) = (self.graph(profile).cache(), (from, profile.size));
        let mut reach = cache.reach.lock();
        reach.take_if(|known| known.0 != start);
        let (_, field) = reach.get_or_insert_with(|| (start, with_reachable_keys(grid, from).1));
        field.distance(to).is_some()
    }

    /// The route by the table's entry from a trip's room to a waypoint. `None` if no links lead there,
    /// or if the agent must first join the entry, as `by_graph` does.
    pub(super) fn by_entry(&mut self, trip: Trip, options: Routing) -> Option<Itinerary> {
        let (rooms, profile) = (self.navigator.rooms(), options.profile);
        let start = self.navigator.room_at(trip.from)?;
        let last = match trip.room {
            Some(room) => rooms[room].waypoint,
            None => self.navigator.waypoint_at(trip.to)?.id,
        };
        let ends = (rooms[start].waypoint, last);
        let mut route = self
            .by_keyed_pin(trip, ends, profile)
            .or_else(|| self.by_links(trip.from, ends, profile))?;
        route.cost += route.turn_costs(self.navigator.grid(), options);
        route.table_entry = trip.room.filter(|&end| end != start).map(|end| (start, end));
        Some(route)
    }

    /// The route by the links between two waypoints, fetching keys, if the agent is small and `from`
    /// is the first waypoint's cell.
    fn by_links(
        &self,
        from: Cell,
        (mut at, last): (WaypointId, WaypointId),
        profile: Profile,
    ) -> Option<Itinerary> {
        let mut graph = self.graph(profile).after_visiting(at);
        let can_set_off =
            profile.size == 1 && graph.cell(at) == from && graph.finder().grid().is_walkable(from);
        if !can_set_off {
            return None;
        }
        let mut route = Itinerary::starting(from);
        for end in keys_to_go_by(graph, at, last).into_iter().chain([last]) {
            let stops = graph.sequence(at, end)?.into_iter().map(|id| (id, graph.cell(id)));
            route = route.then(Itinerary::by_links(graph.finder().grid(), stops));
            (at, graph) = (end, graph.after_visiting(end));
        }
        Some(route)
    }
}
