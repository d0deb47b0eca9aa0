//! Routes by table between any two cells, which join the waypoint graph and leave it.

use std::collections::HashMap;

use super::{Itinerary, Profile, Reason, Router, Trip};
use crate::grid::{Cell, Point};
use crate::search::{Outcome, smooth};
use crate::waypoints::{Link, Sequences, WaypointId};

/// The most waypoints that are tried in place of the nearest, for joining or leaving the graph.
const MOST_ALTERNATIVES: usize = 12;

impl Router<'_> {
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
            None => self.ends_on_graph(trip, profile).and_then(|ends| {
                let (first, last) = self.without_doubling_back(trip, ends, profile);
                let is_open = |link: &Link| link.blocked_at.is_none();
                let mut sequence = self
                    .navigator
                    .sequence(first, last, profile)
                    .ok_or_else(|| self.navigator.explain_graph(first, last, profile, is_open))?;
                // A goal that lies on the last leg is not walked past, to be come back to.
                if let [.., before, end] = sequence[..]
                    && let (before, end) =
                        (self.navigator.graph().cell(before), self.navigator.graph().cell(end))
                    && end != trip.to
                    && self.navigator.grid().portal_cost(before, end).is_none()
                    && self
                        .navigator
                        .grid()
                        .geometry()
                        .line(before, end)
                        .any(|cell| cell == trip.to)
                {
                    sequence.pop();
                }
                Ok(sequence)
            }),
        };
        let by_links = sequence.and_then(|it| self.along(trip.from, &it, Some(trip.to), profile));
        match by_links {
            Ok(route) => Itinerary { rooms, ..route },
            Err(reason) if self.is_barred_by_links(trip, profile) => {
                self.unreachable(trip, profile, reason)
            }
            Err(_) => {
                let ends = [trip.from, trip.to].into_iter().filter(|_| profile.size() == 1);
                let ends = ends.filter_map(|end| Some(self.navigator.waypoint_at(end)?.id));
                self.along(trip.from, &ends.collect::<Vec<_>>(), Some(trip.to), profile)
                    .unwrap_or_else(|reason| Itinerary::none(Outcome::Unreachable, reason))
            }
        }
    }

    /// Whether the author's links are what bars a trip: they don't join its waypoints even for an
    /// ordinary agent with every key, though the floor does.
    ///
    /// Links are made for such an agent. One that swims, lacks a key or stands between two ledges may
    /// have a way that they don't show, and takes it.
    fn is_barred_by_links(&mut self, trip: Trip, profile: Profile) -> bool {
        let (navigator, settings) = (self.navigator, self.navigator.level.settings());
        if settings.find && settings.links.is_empty() {
            return false;
        }
        let Ok((first, last)) = self.ends_on_graph(trip, profile) else {
            return navigator.waypoints().is_empty();
        };
        let ordinary = Profile::PLAIN.with_keys(navigator.grid().needs().all());
        let [from, to] = [first, last].map(|id| navigator.graph().cell(id));
        navigator.sequence(first, last, ordinary).is_none()
            && self.find(from, to, ordinary).is_found()
    }

    /// Whether a trip starts in a pocket of floor that has no waypoint, and so is simply walked. A
    /// level with none at all and `find` off has no table to speak of.
    fn is_off_the_graph(&mut self, trip: Trip, profile: Profile) -> bool {
        let has_table =
            self.navigator.level.settings().find || !self.navigator.waypoints().is_empty();
        has_table && self.nearest_waypoint(trip.from, profile.with_size(1)).is_none()
    }

    /// In place of the waypoints nearest to a trip's ends, any next to those that is in a straight
    /// line with its end and makes the trip cheaper. A link that runs one way is followed from
    /// its start.
    fn without_doubling_back(
        &self,
        trip: Trip,
        (first, last): (WaypointId, WaypointId),
        profile: Profile,
    ) -> (WaypointId, WaypointId) {
        let finder = self.finder(profile.with_size(1));
        let (graph, grid) = (self.navigator.graph(), finder.grid());
        let choices = |end: Cell, nearest: WaypointId| {
            let cell = graph.cell(nearest);
            let leads_back = |id| self.navigator.links(id).iter().any(|link| link.to == nearest);
            let links = self.navigator.links_for(nearest, profile);
            let links = links.iter().filter(|_| cell != end);
            let mut near: Vec<_> =
                links.filter(|it| it.blocked_at.is_none()).map(|it| it.to).collect();
            near.sort_by(|&a, &b| {
                let distance = |id| grid.geometry().distance(graph.cell(id), end);
                distance(a).total_cmp(&distance(b))
            });
            let near = near.into_iter().filter(|&id| leads_back(id)).take(MOST_ALTERNATIVES);
            let in_line = near.filter(|&id| {
                grid.can_walk(end, graph.cell(id))
                    && (grid.is_flat() || grid.can_walk(graph.cell(id), end))
            });
            let cost = |id| (id, grid.leg_cost(end, graph.cell(id)));
            [nearest].into_iter().chain(in_line).map(cost).collect::<Vec<_>>()
        };
        let (firsts, lasts) = (choices(trip.from, first), choices(trip.to, last));
        let has_choice = firsts.len() + lasts.len() > 2;
        has_choice
            .then(|| {
                self.navigator.with_links(profile, |it| Sequences::best_ends(it, &firsts, &lasts))
            })
            .flatten()
            .unwrap_or((first, last))
    }

    /// What is still ahead of `from` in the sequence between two rooms: all beyond the point of
    /// its line that is nearest by walking.
    fn join_entry(
        &mut self,
        from: Cell,
        (start, end): (usize, usize),
        profile: Profile,
    ) -> Option<Vec<WaypointId>> {
        let finder = self.finder(profile.with_size(1));
        let mut sequence = self.navigator.sequence(
            self.navigator.rooms()[start].waypoint,
            self.navigator.rooms()[end].waypoint,
            profile,
        )?;
        let cells: Vec<_> = sequence.iter().map(|&id| self.navigator.graph().cell(id)).collect();
        let mut next = HashMap::from([(cells[0], 0)]);
        for (index, leg) in cells.windows(2).enumerate() {
            let start =
                if finder.grid().portal_cost(leg[0], leg[1]).is_some() { leg[1] } else { leg[0] };
            for cell in finder.grid().geometry().line(start, leg[1]) {
                next.entry(cell).or_insert(index + 1);
            }
        }
        let way = self.query(profile.with_size(1), |query| {
            query.find_nearest(from, |cell| next.contains_key(&cell))
        });
        Some(sequence.split_off(next[way.cells().last()?]))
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

    /// The line from a cell along the links of a sequence, and on to another cell.
    pub(super) fn along(
        &mut self,
        from: Cell,
        sequence: &[WaypointId],
        to: Option<Cell>,
        profile: Profile,
    ) -> Result<Itinerary, Reason> {
        let mut route = Itinerary::starting(from);
        for &id in sequence {
            // A big agent passes by a waypoint that it can't get to.
            if let Some(stand) =
                self.standing_within_reach(from, self.navigator.graph().cell(id), profile)
            {
                let is_link = !route.stops.is_empty();
                self.lead(&mut route, stand, profile, is_link)?;
                route.stops.push((route.path.len() - 1, id));
            }
        }
        if let Some(to) = to {
            self.lead(&mut route, to, profile, false)?;
        }
        Ok(route.measured(self.finder(profile).grid()))
    }

    /// Takes a route on to a cell: straight if it is by a link that the agent fits, and else round
    /// whatever is in the way.
    fn lead(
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
        if is_link && finder.grid().can_walk(from, to) {
            route.path.push(to.into());
            return Ok(());
        }
        let path = self.find(from, to, profile);
        route.expanded += path.expanded();
        route.path.extend(smooth(finder.grid(), path.cells()).into_iter().skip(1).map(Point::from));
        if path.is_found() { Ok(()) } else { Err(self.explain_grid(from, to, profile)) }
    }

    /// Where the grid has no way either, that is the deeper reason.
    pub(super) fn unreachable(
        &mut self,
        Trip { from, to, .. }: Trip,
        profile: Profile,
        reason: Reason,
    ) -> Itinerary {
        let has_path = self.find(from, to, profile).is_found();
        Itinerary::none(
            Outcome::Unreachable,
            if has_path { reason } else { self.explain_grid(from, to, profile) },
        )
    }
}
