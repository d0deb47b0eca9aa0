//! Routes of several legs: by way of places, keys and portals, and with a cost for turns.
//!
//! The cheapest path over the grid says where the keys are fetched. Between one such stop and the
//! next the agent holds the same keys, and any mode can take it there.

use super::{Itinerary, Profile, Reason, Router, Routing, Trip};
use crate::grid::{Cell, Grid, Keys};
use crate::search::{KeySearch, Outcome, Path, corners, milestones, smooth};

/// Costs that differ by less than this are equal but for rounding.
const COST_SLACK: f64 = 1e-6;

/// A stretch of a path, by the indices of its ends, and the profile that it is walked with.
struct Leg {
    start: usize,
    end: usize,
    profile: Profile,
}

/// The first leg of a trip, with the cell that it ends on.
#[derive(Clone, Copy, Debug)]
pub(crate) enum FirstLeg {
    OnFoot(Cell),
    Portal(Cell),
}

impl Router<'_> {
    /// Whether a trip needs [`by_legs`](Self::by_legs): it has `via` places, a turn cost, keys that
    /// could be fetched, or portals that a steering agent could take.
    pub(crate) fn has_legs(&self, via: &[Cell], options: Routing) -> bool {
        let finder = self.finder(options.profile);
        !via.is_empty()
            || !options.turn.is_free()
            || !finder.grid().keys_to_fetch().is_empty()
            || options.mode.steers() && !finder.grid().hops().is_empty()
    }

    /// The cheapest path through the `via` cells, fetching any keys that are needed or make it cheaper.
    pub(crate) fn cheapest_path(
        &mut self,
        from: Cell,
        via: &[Cell],
        to: Cell,
        options: Routing,
    ) -> Path {
        let (finder, profile) = (self.finder(options.profile), options.profile);
        let search = KeySearch { grid: finder.grid(), from, turn: options.turn };
        if search.turn.is_free() {
            // First try the grid with every key held. Its engines stay prepared, and most trips
            // need no detour for a key.
            let open = profile.gaining(search.grid.keys_to_fetch());
            let path = self.query(open, |query| query.find_via(from, via, to));
            if open == profile || path.is_found() && search.can_follow(&path) {
                return path;
            }
        }
        self.query(profile, |query| query.search_keys(search, via, to))
    }

    /// The first leg of a trip, or why the trip can't be made.
    pub(crate) fn first_leg(
        &mut self,
        trip: Trip,
        via: &[Cell],
        options: Routing,
    ) -> Result<FirstLeg, Reason> {
        let path = self
            .path_or_failure(trip, via, options)
            .map_err(|route| route.reason.unwrap_or(Reason::OverLimit))?;
        let end = legs(self.finder(options.profile).grid(), &path, via, options)[0].end;
        let (end, is_portal) = (path.cells()[end], path.portals().first() == Some(&0));
        Ok(if is_portal { FirstLeg::Portal(end) } else { FirstLeg::OnFoot(end) })
    }

    fn path_or_failure(
        &mut self,
        trip: Trip,
        via: &[Cell],
        options: Routing,
    ) -> Result<Path, Box<Itinerary>> {
        let path = self.cheapest_path(trip.from, via, trip.to, options);
        let reason = match path.outcome() {
            Outcome::Found => return Ok(path),
            Outcome::OverLimit => Reason::OverLimit,
            _ => self.explain_legs(trip, via, options.profile),
        };
        Err(Box::new(Itinerary {
            expanded: path.expanded(),
            ..Itinerary::failed(path.outcome(), reason)
        }))
    }

    pub(super) fn by_legs(&mut self, trip: Trip, via: &[Cell], options: Routing) -> Itinerary {
        let path = match self.path_or_failure(trip, via, options) {
            Ok(path) => path,
            Err(route) => return *route,
        };
        let (cells, finder) = (path.cells(), self.finder(options.profile));
        let legs = legs(finder.grid(), &path, via, options);
        let is_by_search = !options.mode.goes_by_graph() && !options.mode.steers();
        let ends = legs.iter().map(|leg| leg.end).collect();
        let in_steps = Itinerary { milestones: ends, ..Itinerary::of_path(path.clone()) };
        if is_by_search && !options.smooth {
            return in_steps;
        }
        let mut route = Itinerary { expanded: path.expanded(), ..Itinerary::starting(trip.from) };
        for (index, Leg { start, end, profile }) in legs.iter().enumerate() {
            let (steps, finder) = (&cells[*start..=*end], self.finder(*profile));
            // From a key, joining the entry for its room could mean going back.
            let room = trip.room.filter(|_| index + 1 == legs.len() && *profile == options.profile);
            let leg = if options.mode.steers() && path.portals().contains(start) && start < end {
                Itinerary::through_cells(finder.grid(), steps.to_vec(), 0)
            } else if !is_by_search {
                let trip = Trip { from: cells[*start], to: cells[*end], room };
                self.plan_leg(trip, options.profile(*profile))
            } else {
                let lines = [smooth(finder.grid(), steps), corners(finder.grid(), steps)];
                let [smoothed, plain] =
                    lines.map(|line| Itinerary::through_cells(finder.grid(), line, 0));
                let cost = |route: &Itinerary| {
                    route.cost + route.turn_costs(self.navigator.grid(), options)
                };
                if cost(&smoothed) <= cost(&plain) { smoothed } else { plain }
            };
            route = route.then(leg);
            if !route.is_found() {
                break;
            }
        }
        route.cost += route.turn_costs(self.navigator.grid(), options);
        // A smoothed line can cost more than the steps: it can't express taking a portal to an
        // adjacent cell, which a path may do to save a turn.
        if is_by_search && route.cost > in_steps.cost + COST_SLACK { in_steps } else { route }
    }
}

/// Cuts a path into legs at each `via` place and each key that opens something. Steering only heads
/// straight for its goal, so for those modes it also cuts at both ends of each portal.
fn legs(grid: &Grid, path: &Path, via: &[Cell], options: Routing) -> Vec<Leg> {
    let stops = milestones(grid, path.cells(), via);
    let portals =
        path.portals().iter().filter(|_| options.mode.steers()).flat_map(|&at| [at, at + 1]);
    let mut ends: Vec<_> = stops.iter().map(|stop| stop.0).chain(portals).collect();
    ends.retain(|&end| end > 0);
    ends.push(path.cells().len() - 1);
    ends.sort_unstable();
    ends.dedup();
    let leg = |(start, &end): (usize, &usize)| {
        let found: Keys = stops.iter().filter(|stop| stop.0 <= start).map(|stop| stop.1).collect();
        Leg { start, end, profile: options.profile.with_keys(grid.keys() | found) }
    };
    [0].into_iter().chain(ends.iter().copied()).zip(&ends).map(leg).collect()
}
