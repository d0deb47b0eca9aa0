//! Routes by table between any two cells, which join the waypoint graph and leave it.

use super::graph_cache::{EntryLine, NearestTarget};
use super::{AgentGraph, Itinerary, Profile, Reason, Router, Trip};
use crate::grid::{Cell, Point};
use crate::search::{Outcome, smooth};
use crate::waypoints::{Link, WaypointId};

/// The most waypoints that are tried in place of the nearest, for joining or leaving the graph.
const MAX_ALTERNATIVES: usize = 12;
/// Lets a straight leg count as cheapest despite rounding.
const COST_SLACK: f64 = 1e-9;

/// How a route gets from each waypoint of a sequence to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Legs {
    /// By a link that is known to be open.
    Linked,
    /// Over the grid, since there may be no link.
    Unlinked,
}

impl Router<'_> {
    /// The table route for one leg. If the links give none, the agent goes over the grid instead,
    /// unless [the author's links are what bars it](Self::is_barred_by_links).
    pub(super) fn by_table(&mut self, trip: Trip, profile: Profile) -> Itinerary {
        let rooms = self.navigator.room_at(trip.from).zip(trip.room);
        let joined = rooms.and_then(|rooms| self.join_entry(trip.from, rooms, profile));
        let rooms = rooms.filter(|(from, to)| joined.is_some() && from != to);
        let sequence = match joined {
            Some(sequence) => Ok(sequence),
            None if trip.from == trip.to => {
                Ok(self.navigator.waypoint_at(trip.from).map(|at| at.id).into_iter().collect())
            }
            None if self.is_off_the_graph(trip, profile) => Ok(Vec::new()),
            None => self.sequence_between_cells(trip, profile),
        };
        let by_links = sequence
            .and_then(|it| self.along(trip.from, &it, Legs::Linked, Some(trip.to), profile));
        match by_links {
            Ok(route) => Itinerary { table_entry: rooms, ..route },
            Err(reason) if self.is_barred_by_links(trip, profile) => {
                self.unreachable(trip, profile, reason)
            }
            Err(_) => {
                let ends = [trip.from, trip.to].into_iter().filter(|_| profile.size == 1);
                let ends = ends.filter_map(|end| Some(self.navigator.waypoint_at(end)?.id));
                let ends: Vec<_> = ends.collect();
                self.along(trip.from, &ends, Legs::Unlinked, Some(trip.to), profile)
                    .unwrap_or_else(|reason| Itinerary::failed(Outcome::Unreachable, reason))
            }
        }
    }

    /// The sequence of a trip that follows no entry of the table.
    fn sequence_between_cells(
        &mut self,
        trip: Trip,
        profile: Profile,
    ) -> Result<Vec<WaypointId>, Reason> {
        let (graph, grid) = (self.graph(profile), self.navigator.grid());
        let (first, last) = self.ends_on_graph(trip, profile)?;
        let mut sequence = without_doubling_back(graph, trip, first, last)
            .ok_or_else(|| graph.explain(first, last, Link::is_open))?;
        // If the goal lies on the last leg, stop there, and don't walk on to the last waypoint and
        // back.
        if let Some([before, end]) = sequence.last_chunk().map(|leg| leg.map(|id| graph.cell(id)))
            && end != trip.to
            && grid.portal_cost(before, end).is_none()
            && grid.geometry().line(before, end).any(|cell| cell == trip.to)
        {
            sequence.pop();
        }
        Ok(sequence)
    }

    /// Whether the author's links are what bars a trip: they don't join its waypoints even for an
    /// ordinary agent with every key, though the floor does.
    ///
    /// Links are made for that ordinary agent. An agent that swims, lacks a key or stands between
    /// two ledges may have a way that the links don't show, and is allowed to take it.
    fn is_barred_by_links(&mut self, trip: Trip, profile: Profile) -> bool {
        let (navigator, settings) = (self.navigator, self.navigator.level.settings());
        if settings.find && settings.links.is_empty() {
            return false;
        }
        let Ok((first, last)) = self.ends_on_graph(trip, profile) else {
            return navigator.waypoints().is_empty();
        };
        let ordinary = navigator.with_every_key(Profile::PLAIN);
        let [from, to] = [first, last].map(|id| navigator.graph().cell(id));
        self.graph(ordinary).sequence(first, last).is_none()
            && self.find(from, to, ordinary).is_found()
    }

    /// Whether a trip starts in a pocket of floor that has no waypoint, and so goes over the grid
    /// alone. This is false for a level with no waypoints and `find` off, which has no table at
    /// all.
    fn is_off_the_graph(&mut self, trip: Trip, profile: Profile) -> bool {
        let has_table =
            self.navigator.level.settings().find || !self.navigator.waypoints().is_empty();
        has_table && self.nearest_waypoint(trip.from, profile.with_size(1)).is_none()
    }

    /// The waypoints of the table's entry for two rooms that are still ahead of `from`. The agent
    /// joins the entry's line at the cell that is nearest by walking.
    fn join_entry(
        &mut self,
        from: Cell,
        (start, end): (usize, usize),
        profile: Profile,
    ) -> Option<Vec<WaypointId>> {
        let (navigator, graph) = (self.navigator, self.graph(profile));
        let entry = graph.cache().entry((start, end), || {
            let [from, to] = [start, end].map(|room| navigator.rooms()[room].waypoint);
            Some(EntryLine::new(
                graph.sequence(from, to)?,
                navigator.graph(),
                graph.finder().grid(),
            ))
        })?;
        let ahead = self.nearest(NearestTarget::Line(start, end), from, graph.profile, |at| {
            entry.ahead_of(at)
        })?;
        Some(entry.sequence[entry.sequence.len() - ahead as usize..].to_vec())
    }

    /// The waypoints nearest by walking to the two ends of a trip.
    pub(super) fn ends_on_graph(
        &mut self,
        Trip { from, to, .. }: Trip,
        profile: Profile,
    ) -> Result<(WaypointId, WaypointId), Reason> {
        let small = profile.with_size(1);
        let first = self.nearest_waypoint(from, small).ok_or(Reason::NoWaypoint(from))?;
        Ok((first, self.nearest_waypoint_before(to, small).ok_or(Reason::NoWaypoint(to))?))
    }

    /// The route from a cell through a sequence of waypoints, and then on to `to` if that is given.
    pub(super) fn along(
        &mut self,
        from: Cell,
        sequence: &[WaypointId],
        legs: Legs,
        to: Option<Cell>,
        profile: Profile,
    ) -> Result<Itinerary, Reason> {
        let (mut route, graph) = (Itinerary::starting(from), self.navigator.graph());
        for &id in sequence {
            let (cell, is_link) = (graph.cell(id), !route.stops.is_empty());
            if is_link && legs == Legs::Linked && profile.size == 1 {
                route
                    .path
                    .extend(Some(cell.into()).filter(|point| route.path.last() != Some(point)));
            } else if let Some(stand) = self.standing_within_reach(from, cell, profile) {
                self.extend_route(&mut route, stand, profile, is_link)?;
            } else {
                // A big agent passes by a waypoint that it can't get to.
                continue;
            }
            route.stops.push((route.path.len() - 1, id));
        }
        if let Some(to) = to {
            self.extend_route(&mut route, to, profile, false)?;
        }
        Ok(route.measured(self.finder(profile).grid()))
    }

    /// Extends a route to a cell. It goes straight if the line is clear and either is a link or
    /// costs the least possible. Otherwise it takes the cheapest path, smoothed.
    fn extend_route(
        &mut self,
        route: &mut Itinerary,
        to: Cell,
        profile: Profile,
        is_link: bool,
    ) -> Result<(), Reason> {
        let (from, finder) = (route.path[route.path.len() - 1].cell(), self.finder(profile));
        if from == to {
            return Ok(());
        }
        let grid = finder.grid();
        let is_cheapest = || {
            let least = grid.fixed_point().to_f64(grid.least_costs().between(from, to));
            grid.hops().is_empty() && grid.leg_cost(from, to) <= least + COST_SLACK
        };
        if (is_link || is_cheapest()) && grid.can_walk(from, to) {
            route.path.push(to.into());
            return Ok(());
        }
        let path = self.find(from, to, profile);
        route.expanded += path.expanded();
        route.path.extend(smooth(grid, path.cells()).into_iter().skip(1).map(Point::from));
        if path.is_found() { Ok(()) } else { Err(self.explain_grid(from, to, profile)) }
    }

    /// The result for a trip that the links don't serve. It gives `reason`, unless the grid has no
    /// path either, in which case it explains that instead.
    pub(super) fn unreachable(
        &mut self,
        Trip { from, to, .. }: Trip,
        profile: Profile,
        reason: Reason,
    ) -> Itinerary {
        let has_path = self.find(from, to, profile).is_found();
        Itinerary::failed(
            Outcome::Unreachable,
            if has_path { reason } else { self.explain_grid(from, to, profile) },
        )
    }
}

/// The cheapest sequence for a trip whose ends are nearest to `first` and `last`. It may start or
/// end at a neighbour of those waypoints instead, if there is a straight line from that neighbour
/// to the trip's end. A one-way link is always followed from its start.
fn without_doubling_back(
    graph: AgentGraph<'_>,
    trip: Trip,
    first: WaypointId,
    last: WaypointId,
) -> Option<Vec<WaypointId>> {
    let (firsts, lasts) =
        (join_candidates(graph, trip.from, first), join_candidates(graph, trip.to, last));
    let best = graph.with_links(|links| graph.cache().sequences.best(links, &firsts, &lasts))?;
    Some(graph.pinned(best[0], best[best.len() - 1]).cloned().unwrap_or(best))
}

/// The waypoints at which one end of a trip can meet the graph, each with the cost of the leg between.
fn join_candidates(
    graph: AgentGraph<'_>,
    end: Cell,
    nearest: WaypointId,
) -> Vec<(WaypointId, f64)> {
    let finder = graph.finder();
    let grid = finder.grid();
    let mut near = Vec::new();
    if graph.cell(nearest) != end {
        near.extend(graph.links(nearest).iter().filter(|it| it.is_open()).map(|it| it.to));
    }
    let distance = |&id: &WaypointId| grid.geometry().distance(graph.cell(id), end);
    near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    let leads_back = |&id: &WaypointId| graph.navigator.links(id).iter().any(|it| it.to == nearest);
    let is_in_line = |&id: &WaypointId| {
        grid.can_walk(end, graph.cell(id))
            && (grid.has_only_plain_steps() || grid.can_walk(graph.cell(id), end))
    };
    let others = near.into_iter().filter(leads_back).take(MAX_ALTERNATIVES).filter(is_in_line);
    [nearest].into_iter().chain(others).map(|id| (id, grid.leg_cost(end, graph.cell(id)))).collect()
}
