//! The table: the route from one room's waypoint to another's, by the links and the keys on them.
//!
//! Listings, routes and agents all get theirs from [`Router::by_entry`]. A route that needs keys is
//! the cheapest of those by each first key. The way on from that key is the same for every start, and so
//! is worked out once: likewise if few keys are left, and else in the order of the grid's cheapest path.

use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};

use super::graph_cache::KeyTour;
use super::{Itinerary, Navigator, Profile, Router, Routing, TooMany, Trip};
use crate::grid::{Cell, TurnCost};
use crate::level::Mode;
use crate::search::{KeySearch, Outcome, milestones, within_reach};
use crate::waypoints::{Room, WaypointId};

/// Sequences whose costs differ by less are as cheap as each other.
const TIE: f64 = 1e-9;
/// With keys to fetch on no more cells, every order of them is tried on the links.
const FEW_KEYS: usize = 4;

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

/// The whole table, which serde writes as `bungalow table --json` prints it. A large one is far
/// larger than its level, so each entry is worked out as it is read.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Table<'a> {
    #[serde(rename = "routes", serialize_with = "serialize_entries")]
    navigator: &'a Navigator,
}

impl<'a> Table<'a> {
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

impl Navigator {
    /// The whole table.
    ///
    /// # Errors
    /// If it has more than a million entries.
    pub fn table(&self) -> Result<Table<'_>, TooMany> {
        let rooms = self.rooms().len();
        let fits = rooms * rooms.saturating_sub(1) <= TooMany::MOST_LISTED;
        fits.then_some(Table { navigator: self }).ok_or(TooMany::Rows)
    }

    /// The table's entry for two of this level's [rooms](Self::rooms): the route by [`Mode::Table`]
    /// from the one to the other.
    ///
    /// # Errors
    /// If a search over keys is past its limit, so that it is not known whether there is a route.
    pub fn entry<'a>(&'a self, from: &'a Room, to: &'a Room) -> Result<Entry<'a>, TooMany> {
        let trip = Trip { from: from.cell, to: to.cell, room: self.rooms().element_offset(to) };
        let route = self.table_route(trip, Profile::PLAIN)?;
        let name = |id| self.graph().waypoint(id).name.as_str();
        let corners = |route: &Itinerary| route.path().iter().map(|point| point.cell()).collect();
        Ok(Entry {
            from: &from.name,
            to: &to.name,
            waypoints: route.as_ref().map(|route| route.waypoints().map(name).collect()),
            cost: route.as_ref().map(Itinerary::cost),
            path: route.as_ref().filter(|route| self.leaves_links(route)).map(corners),
        })
    }

    /// Whether a route has a corner that is not one of its waypoints.
    pub(super) fn leaves_links(&self, route: &Itinerary) -> bool {
        let (graph, mut points) = (self.graph(), 0);
        for &(index, id) in &route.stops {
            if index > points || route.path[index] != graph.cell(id).into() {
                return true;
            }
            points = index + 1;
        }
        points < route.path.len()
    }

    /// The route that [`Router::plan`] gives by table, with little time spent where there is none.
    pub(super) fn table_route(
        &self,
        trip: Trip,
        profile: Profile,
    ) -> Result<Option<Itinerary>, TooMany> {
        let options = Routing::by(Mode::Table).profile(profile);
        let route = self.with_router(|router| {
            let by_links = router.by_entry(trip, options);
            by_links.or_else(|| {
                self.may_lead_off_links(trip, profile).then(|| router.plan(trip, &[], options))
            })
        });
        match route {
            Some(route) if route.outcome() == Outcome::OverLimit => Err(TooMany::KeySets),
            route => Ok(route.filter(Itinerary::is_found)),
        }
    }

    /// Whether a trip that no links serve could have a route all the same.
    fn may_lead_off_links(&self, Trip { from, to, .. }: Trip, profile: Profile) -> bool {
        let finder = self.finder(profile);
        let grid = finder.grid();
        if profile == Profile::PLAIN && grid.needs().is_empty() && !grid.is_directed() {
            return false;
        }
        let cache = self.graph_cache(profile);
        let mut reach = cache.reach.lock();
        reach.take_if(|(start, _)| *start != from);
        let (_, field) = reach.get_or_insert_with(|| (from, within_reach(grid, from).1));
        field.distance(to).is_some()
    }

    /// The sequence for an agent that fetches no key: the author's own while none of its links is
    /// blocked, and else the cheapest, with the fewest waypoints among equals.
    pub(super) fn sequence(
        &self,
        from: WaypointId,
        to: WaypointId,
        profile: Profile,
    ) -> Option<Vec<WaypointId>> {
        self.pinned_sequence(from, to, profile).cloned().or_else(|| {
            let cache = self.graph_cache(profile.with_size(1));
            self.with_links(profile, |links| cache.sequences.between(links, from, to))
        })
    }

    pub(super) fn pinned_sequence(
        &self,
        from: WaypointId,
        to: WaypointId,
        profile: Profile,
    ) -> Option<&Vec<WaypointId>> {
        let is_open = |&[from, to]: &[WaypointId; 2]| {
            let links = self.links_for(from, profile);
            links.iter().any(|link| link.to == to && link.blocked_at.is_none())
        };
        self.pins().get(&(from, to)).filter(|pin| pin.array_windows().all(is_open))
    }

    /// What the cheapest sequence costs an agent that fetches no key.
    fn sequence_cost(&self, from: WaypointId, to: WaypointId, profile: Profile) -> Option<f64> {
        let cache = self.graph_cache(profile);
        self.with_links(profile, |links| cache.sequences.cost(links, from, to))
    }

    /// The waypoints of the keys that are needed on the way to a waypoint, or that make it cheaper.
    fn keys_to_go_by(&self, from: WaypointId, to: WaypointId, profile: Profile) -> Vec<WaypointId> {
        let may_fetch = !self.finder(profile).grid().keys_to_fetch().is_empty()
            && self.pinned_sequence(from, to, profile).is_none();
        let tour = may_fetch.then(|| self.best_tour(from, to, profile)).flatten();
        tour.map_or_else(Vec::new, |tour| tour.keys)
    }

    /// The cheapest of the way with no further key, and the ways by each first key.
    fn best_tour(&self, from: WaypointId, to: WaypointId, profile: Profile) -> Option<KeyTour> {
        let finder = self.finder(profile);
        let wanted = finder.grid().keys_to_fetch();
        let every_key = profile.with_keys(profile.keys() | wanted);
        let with_costs = |cell| {
            let key = self.waypoint_at(cell)?.id;
            let there = self.sequence_cost(from, key, profile)?;
            Some((there + self.sequence_cost(key, to, every_key)?, there, key))
        };
        let mut first_keys: Vec<_> =
            finder.grid().cells_to_fetch().filter_map(with_costs).collect();
        first_keys.sort_by(|a, b| a.0.total_cmp(&b.0));

        let cache = self.graph_cache(profile);
        let mut best = self.sequence_cost(from, to, profile).unwrap_or(f64::INFINITY);
        let mut keys = Vec::new();
        for (at_least, there, key) in first_keys {
            if at_least > best - TIE {
                break;
            }
            let mut tours = cache.key_tours.lock();
            let tour = tours.entry((key, to)).or_insert_with(|| {
                self.key_tour(key, to, self.holding(profile, key), at_least - there)
            });
            if let Some(tour) = tour.as_ref().filter(|tour| there + tour.cost < best - TIE) {
                (best, keys) = (there + tour.cost, tour.keys.clone());
            }
        }
        best.is_finite().then_some(KeyTour { keys, cost: best })
    }

    /// The way on from a key that has just been taken. With every key, it would cost `least`.
    fn key_tour(
        &self,
        key: WaypointId,
        to: WaypointId,
        profile: Profile,
        least: f64,
    ) -> Option<KeyTour> {
        let direct = self.sequence_cost(key, to, profile);
        let direct = direct.map(|cost| KeyTour { keys: vec![key], cost });
        if direct.as_ref().is_some_and(|tour| tour.cost < least + TIE) {
            return direct;
        }
        let (finder, graph) = (self.finder(profile), self.graph());
        if finder.grid().cells_to_fetch().nth(FEW_KEYS).is_none() {
            let KeyTour { keys, cost } = self.best_tour(key, to, profile)?;
            return Some(KeyTour { keys: [key].into_iter().chain(keys).collect(), cost });
        }
        let search = KeySearch { grid: finder.grid(), from: graph.cell(key), turn: TurnCost::FREE };
        let path = search.find(&[], graph.cell(to));
        let by_more_keys = || {
            let (mut keys, mut cost, mut at, mut profile) = (vec![key], 0.0, key, profile);
            for (index, _) in milestones(finder.grid(), path.cells(), &[]) {
                let next = self.waypoint_at(path.cells()[index])?.id;
                cost += self.sequence_cost(at, next, profile)?;
                (at, profile) = (next, self.holding(profile, next));
                keys.push(next);
            }
            Some(KeyTour { keys, cost: cost + self.sequence_cost(at, to, profile)? })
        };
        direct.into_iter().chain(by_more_keys()).min_by(|a, b| a.cost.total_cmp(&b.cost))
    }

    /// A profile once it has taken the keys that lie on a waypoint and open something.
    fn holding(&self, profile: Profile, at: WaypointId) -> Profile {
        let taken = self.grid().gives().get(self.graph().cell(at)) & self.grid().needs().all();
        profile.with_keys(profile.keys() | taken)
    }
}

impl Router<'_> {
    /// The route of a small agent from a room's waypoint to a waypoint, if links lead there.
    pub(super) fn by_entry(&self, trip: Trip, options: Routing) -> Option<Itinerary> {
        let navigator = self.navigator;
        let (graph, rooms) = (navigator.graph(), navigator.rooms());
        let start = navigator.room_at(trip.from)?;
        let mut at = rooms[start].waypoint;
        let mut profile = navigator.holding(options.profile, at);
        let can_set_off = profile.size() == 1
            && graph.cell(at) == trip.from
            && self.finder(profile).grid().is_walkable(trip.from);
        let last = match trip.room {
            _ if !can_set_off => return None,
            Some(room) => rooms[room].waypoint,
            None => *graph.at(trip.to).first()?,
        };
        let mut route = Itinerary::starting(trip.from);
        for end in navigator.keys_to_go_by(at, last, profile).into_iter().chain([last]) {
            let sequence = navigator.sequence(at, end, profile)?;
            let cells = sequence.into_iter().map(|id| (id, graph.cell(id)));
            route = route.then(Itinerary::by_links(self.finder(profile).grid(), cells));
            (at, profile) = (end, navigator.holding(profile, end));
        }
        route.cost += route.turn_costs(self.navigator.grid(), options);
        Some(Itinerary {
            rooms: trip.room.filter(|&end| end != start).map(|end| (start, end)),
            ..route
        })
    }
}
