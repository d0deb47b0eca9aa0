//! The two ways of going round: the weighted walk, and a beat of one's own.

use super::Agent;
use super::agent::Progress;
use super::course::{Ending, Stop};
use super::world::{World, ticks};
use crate::grid::Cell;
use crate::level::{AgentSpec, Mode, Repeat};
use crate::navigator::{Reason, Trip};
use crate::waypoints::{Link, WaypointId, draw};

/// The most legs planned in a tick, which bounds a round that has no length.
const MOST_LEGS: usize = 1024;

#[derive(Clone, Debug, Default)]
pub(super) struct Rounds {
    /// The waypoint that a walker's course ends at.
    pub(super) waypoint: Option<WaypointId>,
    pub(super) last_draw: Option<Link>,
    /// How many places of its beat it has set off for, and whether it is on its way to the last.
    visits: usize,
    is_on_leg: bool,
    /// In a crowd, the cell that it has arrived on.
    pub(super) spot: Option<Cell>,
}

impl Rounds {
    /// Breaks off, so as to take up the same leg of the beat again later.
    pub(super) fn leave(&mut self) {
        self.visits -= usize::from(std::mem::take(&mut self.is_on_leg));
        (self.waypoint, self.last_draw, self.spot) = (None, None, None);
    }

    /// Whether the beat goes on.
    pub(super) fn has_more(&self, spec: &AgentSpec) -> bool {
        self.next_place(spec.patrol.len(), spec.repeat).is_some()
    }

    /// Which of so many places is the next.
    fn next_place(&self, count: usize, repeat: Repeat) -> Option<usize> {
        match repeat {
            _ if count == 1 && self.visits > 0 => None,
            Repeat::Loop => self.visits.checked_rem(count),
            Repeat::Back if count > 1 => {
                Some(self.visits % (2 * count - 2)).map(|at| at.min(2 * count - 2 - at))
            }
            Repeat::Back | Repeat::Once => (self.visits < count).then_some(self.visits),
        }
    }
}

impl Agent {
    pub(super) fn walk_on(&mut self, world: &mut World) {
        let stride = self.stride(world.tick);
        for _ in 0..MOST_LEGS {
            if !self.course.runs_out(self.position, stride) {
                return;
            }
            let Some(at) = self.rounds.waypoint else {
                if self.join_graph(world) {
                    continue;
                }
                return;
            };
            let here = self.footing(world);
            let links = match world.navigator.links_for_walker(at, here, self.spec.size) {
                Ok(links) => links,
                Err(reason) => return self.course.ending = Some(Ending::Rest(reason)),
            };
            let Some(&link) = draw(&links, &mut self.rng) else { return };
            if !self.go_to_waypoint(world, link.to, true) {
                return;
            }
            self.rounds.last_draw = Some(link);
        }
    }

    fn join_graph(&mut self, world: &mut World) -> bool {
        let (cell, is_short_of_time) = (self.footing(world), world.budget == 0);
        match (!is_short_of_time)
            .then(|| world.navigator.nearest_waypoint_for(cell, self.spec.size))
        {
            Some(Some(id)) if self.position == world.navigator.waypoint(id).cell.into() => {
                (self.rounds.waypoint, self.progress) = (Some(id), Progress::Underway);
                true
            }
            Some(Some(id)) => self.go_to_waypoint(world, id, false),
            Some(None) => {
                self.give_up(world, Reason::NoWaypoint(cell));
                false
            }
            None => false,
        }
    }

    /// Adds the way to a waypoint: straight if it is by a link that the agent fits, else by A*.
    fn go_to_waypoint(&mut self, world: &mut World, id: WaypointId, is_link: bool) -> bool {
        let (cell, size) = (world.navigator.waypoint(id).cell, self.spec.size);
        let here = self.footing(world);
        let to = world.navigator.standing_within_reach(here, cell, size).unwrap_or(cell);
        let from = self
            .course
            .anchor
            .filter(|_| self.course.stops.is_empty())
            .or_else(|| world.grid(size).footing(self.course_end()))
            .unwrap_or(to);
        if !(is_link && world.grid(size).can_walk(from, to)) {
            if !self.add_leg(world, to) {
                return false;
            }
            self.course.stops.pop_back();
        }
        self.course.stops.push_back(self.stop_at(world, to.into(), id));
        (self.rounds.waypoint, self.progress) = (Some(id), Progress::Underway);
        true
    }

    pub(super) fn patrol_on(&mut self, world: &mut World) {
        let stride = self.stride(world.tick);
        for _ in 0..MOST_LEGS.min(self.spec.patrol.len() + 1) {
            if !self.course.runs_out(self.position, stride) {
                return;
            }
            self.rounds.is_on_leg = !self.course.stops.is_empty();
            let Some(next) = self.rounds.next_place(self.spec.patrol.len(), self.spec.repeat)
            else {
                match self.progress {
                    Progress::Underway => self.course.ending = Some(Ending::Arrival),
                    _ => self.progress = Progress::Idle,
                }
                return;
            };
            let place = self.spec.patrol[next].clone();
            let Some(to) = self.cell_of(world, &place) else { return };
            if !self.add_leg(world, to) {
                return;
            }
            self.mark_end(world, &place, to);
            if let Some(Stop { pause, .. }) = self.course.stops.back_mut() {
                *pause = ticks(self.spec.pause).max(*pause);
            }
            (self.rounds.visits, self.rounds.is_on_leg) = (self.rounds.visits + 1, true);
            self.progress = Progress::Underway;
        }
    }

    /// Adds a leg by A* from the end of the course. False if there is no time for it yet, or no way.
    pub(super) fn add_leg(&mut self, world: &mut World, to: Cell) -> bool {
        let end = self.course_end();
        let from = world.grid(self.spec.size).footing(end).unwrap_or_else(|| end.cell());
        let Some(route) = self.ask_route(world, Trip { from, to, room: None }, Mode::AStar) else {
            return false;
        };
        if self.course.stops.is_empty() {
            self.course.anchor = None;
        }
        match route.reason() {
            Some(reason) => self.course.ending = Some(Ending::Stuck(reason.clone())),
            None => self.follow(world, &route),
        }
        route.is_found()
    }
}
