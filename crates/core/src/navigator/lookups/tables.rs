//! Makes all the lookups for one way of moving.

use super::keys;
use super::next::{self, Column};
use super::step::{Steps, Zones};
use super::stops::{Stop, Stops};
use super::work::Work;
use crate::grid::{Cell, Grid, Keys};
use crate::level::AgentSpec;
use crate::navigator::table::pairs;
use crate::navigator::{Itinerary, LinkRow, Navigator, Profile, TooMany, Trip};
use crate::waypoints::{Room, WaypointId};

const MAX_CELLS: usize = 2048 * 2048;
/// The most entries in `next`, which is about 40 MB of JSON.
const MAX_ENTRIES: usize = 2_000_000;
/// If the level's waypoints would make more entries, `next` has only those that it needs.
const MAX_ENTRIES_UNTHINNED: usize = 1_000_000;
/// The most pairs of rooms for which `routes` is made. It grows faster than `next`, which leads to
/// the same places.
const MAX_ROUTES: usize = 100_000;

/// What the JSON export holds for finding the way. Stops are numbered by their place in `stops`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lookups<'a> {
    /// The grid as the agent meets it.
    pub grid: Grid,
    /// The level's waypoints, and then those that were added.
    pub stops: Vec<Stop>,
    /// Each room's own stop.
    pub rooms: Vec<usize>,
    /// The level's links, as the agent meets them.
    pub links: Vec<LinkRow<'a>>,
    /// The table's route for each ordered pair of rooms, unless those are more than 100,000.
    pub routes: Option<Vec<StopRoute>>,
    /// By cell, in reading order: the next cell on the way to a stop.
    pub step: Vec<Option<Cell>>,
    /// The stops where those steps end.
    pub step_ends: Vec<usize>,
    /// By room and then by stop: the next stop on the way to that room.
    pub next: Vec<Vec<Option<usize>>>,
}

/// A route of the table, with a stop at each corner.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StopRoute {
    /// The numbers of the rooms that it starts and ends in.
    pub rooms: (usize, usize),
    /// Its stops and its cost, if there is a route.
    pub way: Option<(Vec<usize>, f64)>,
}

/// How much work goes into a set of [`Lookups`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::navigator) enum Effort {
    /// No `routes` are made, and only the trips that start on a waypoint are shortened.
    Quick,
    /// `routes` are made and trips from every cell are shortened, within the limits on size.
    Thorough,
}

impl<'a> Lookups<'a> {
    pub(in crate::navigator) fn of(
        navigator: &'a Navigator,
        agent: Option<&AgentSpec>,
        effort: Effort,
    ) -> Result<Self, TooMany> {
        let is_thorough = effort == Effort::Thorough;
        let profile = agent.map_or(Profile::PLAIN, |agent| navigator.profile_of(agent));
        let (rooms, area) = (navigator.rooms(), navigator.grid().size().area());
        if area > MAX_CELLS {
            return Err(TooMany::LookupCells);
        }
        let fits = |stops: &Stops<'_>| {
            let entries = stops.all.iter().filter(|stop| stop.is_used).count() * rooms.len();
            (entries <= MAX_ENTRIES).then_some(()).ok_or(TooMany::LookupEntries)
        };
        let finder = navigator.finder(profile);
        let grid = finder.grid();
        let uses_all =
            is_thorough && navigator.waypoints().len() * rooms.len() <= MAX_ENTRIES_UNTHINNED;
        let mut stops = Stops::of(navigator, grid, uses_all);
        let goals: Vec<_> = rooms.iter().map(|room| stop_of(room, profile, &mut stops)).collect();
        let keys = keys::add_stops(&mut stops);
        fits(&stops)?;
        let links = navigator.all_links()?;

        let mut work = Work::new();
        // Each pair of a key and a room may take a search of the whole grid.
        work.ensure_left((goals.len() * keys.len()).saturating_mul(area))?;
        let ways_on = |&goal| keys::ways_on(&mut stops, profile, &keys, goal, &mut work);
        let from_keys: Vec<_> = goals.iter().map(ways_on).collect::<Result<_, _>>()?;

        // Any way to a room either needs no key, or first leads to one.
        let targets = [&goals[..], &keys].concat();
        let cells: Vec<_> = targets.iter().map(|&stop| stops.all[stop].cell).collect();
        let zones = Zones::new(grid, &cells, &mut work)?;
        zones.fill_pockets(&mut stops);
        next::connect(&mut stops, &targets, &zones, &mut work)?;
        if is_thorough {
            next::shorten_trips(&mut stops, &goals, &targets, &zones, &mut work)?;
        }
        fits(&stops)?;

        let has_routes = is_thorough && rooms.len() * rooms.len().saturating_sub(1) <= MAX_ROUTES;
        let routes = has_routes.then(|| stop_routes(&goals, profile, &mut stops)).transpose()?;
        let column = |(&goal, from_keys): (_, &Vec<_>)| Column::to(&stops, goal, from_keys).next;
        let is_end =
            |&stop: &usize| stops.is_start(stop) && stops.on(stops.all[stop].cell) == Some(stop);
        let as_met = |link| {
            if profile == Profile::PLAIN { link } else { navigator.graph().retrace(grid, &link) }
        };
        Ok(Self {
            grid: grid.clone(),
            links: links.into_iter().map(|link| LinkRow::of(navigator, &as_met(link))).collect(),
            routes,
            step: Steps::to(&stops, &zones).next,
            step_ends: (0..stops.all.len()).filter(is_end).collect(),
            next: goals.iter().zip(&from_keys).map(column).collect(),
            rooms: goals,
            stops: stops.all,
        })
    }
}

/// The stop that is a room's goal: its waypoint, or if the agent can't stand there, the nearest
/// cell where it can.
fn stop_of(room: &Room, profile: Profile, stops: &mut Stops<'_>) -> usize {
    let navigator = stops.navigator;
    let (cell, with_keys) = (room.cell, profile.with_keys(Keys::ALL));
    let finder = (profile != Profile::PLAIN).then(|| navigator.finder(with_keys));
    let grid = finder.as_ref().map(|it| it.grid()).filter(|grid| !grid.is_walkable(cell));
    let stand = grid.and_then(|grid| {
        let fits = |at| grid.is_walkable(at) && navigator.room_at(at) == navigator.room_at(cell);
        let nearest = || grid.geometry().nearest(grid.size(), cell, fits).first().copied();
        navigator.standing_over(cell, with_keys).or_else(nearest)
    });
    stops.all[room.waypoint.index()].is_used = true;
    stand.map_or(room.waypoint.index(), |stand| stops.add(stand))
}

/// The table's routes. A corner that is no waypoint gets a stop, which the lookups don't use.
fn stop_routes(
    goals: &[usize],
    profile: Profile,
    stops: &mut Stops<'_>,
) -> Result<Vec<StopRoute>, TooMany> {
    let navigator = stops.navigator;
    let between = |rooms @ (from, to): (usize, usize)| {
        let [start, end] = [from, to].map(|room| stops.all[goals[room]].cell);
        let trip = Trip { from: start, to: end, room: Some(to) };
        let route = navigator.with_router(|router| router.table_route(trip, profile))?;
        let by_stops = |route: Itinerary| {
            let stops = match route.corners_off_links(navigator.graph()) {
                Some(corners) => {
                    corners.into_iter().map(|corner| stops.find_or_add_unused(corner)).collect()
                }
                None => route.waypoints().map(WaypointId::index).collect(),
            };
            (stops, route.cost)
        };
        Ok(StopRoute { rooms, way: route.map(by_stops) })
    };
    pairs(goals.len()).map(between).collect()
}
