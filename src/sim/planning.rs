//! The plan phase: gives each agent a course that lasts for the tick, by its mode.

use super::agent::Progress;
use super::course::{Ending, Stop};
use super::world::World;
use super::{Agent, EventKind, Journey};
use crate::grid::Cell;
use crate::level::{Mode, Place};
use crate::navigator::{Reason, Route, RouteOptions, Trip};
use crate::search::{Method, Search};

/// On a grid with more cells, one search could take longer than a tick, so it is spread over several.
const LARGE_GRID: usize = 512 * 512;

impl Agent {
    pub(super) fn plan(&mut self, world: &mut World) {
        if self.is_in_crowd() {
            return;
        }
        if !self.pursue(world) {
            self.go_about_business(world);
        }
        self.meet_moving_waypoint(world);
        self.avoid_others(world);
    }

    /// One that has nothing to plan is idle from the start.
    pub(super) fn settle(&mut self) {
        let is_errandless = self.goal.is_none() && !matches!(self.mode, Mode::Walk | Mode::Patrol);
        if is_errandless || self.mode == Mode::Player {
            self.progress = Progress::Idle;
        }
    }

    fn go_about_business(&mut self, world: &mut World) {
        match (self.mode, &self.progress) {
            (Mode::Player, _) => self.await_keys(world),
            (Mode::Linear | Mode::Potential, Progress::Unplanned | Progress::Underway) => {
                match self.goal_cell(world) {
                    Some(goal) => {
                        self.steer(world, goal);
                        if let (Some(Ending::Arrival), Some(place)) =
                            (&self.course.ending, self.goal.clone())
                        {
                            self.mark_end(world, &place, goal);
                        }
                    }
                    None if self.goal.is_none() => self.progress = Progress::Idle,
                    None => {}
                }
            }
            (_, Progress::Unplanned) if self.goal.is_some() => self.set_off(world),
            (_, Progress::Unplanned) if self.is_standing => self.progress = Progress::Idle,
            (Mode::Walk, Progress::Unplanned | Progress::Underway) => self.walk_on(world),
            (Mode::Patrol, Progress::Unplanned | Progress::Underway) => self.patrol_on(world),
            (_, Progress::Unplanned) => self.progress = Progress::Idle,
            _ => {}
        }
    }

    /// The cell of its goal. If that is no longer in the level, it gives up.
    pub(super) fn goal_cell(&mut self, world: &mut World) -> Option<Cell> {
        let goal = self.goal.clone()?;
        self.cell_of(world, &goal)
    }

    /// Where it stands to be at a place. In a room, a big agent need only cover the waypoint.
    pub(super) fn cell_of(&mut self, world: &mut World, place: &Place) -> Option<Cell> {
        let from = self.footing(world);
        let trip = world.navigator.trip(from, place, Mode::AStar, self.spec.size);
        if trip.is_none() {
            self.give_up(world, Reason::Gone(place.to_string()));
        }
        Some(trip?.to)
    }

    fn set_off(&mut self, world: &mut World) {
        let Some((goal, to)) = self.goal.clone().zip(self.goal_cell(world)) else { return };
        let mode = if self.mode == Mode::Crowd { Mode::AStar } else { self.routing };
        let (from, room) = (
            self.footing(world),
            (mode == Mode::Table).then(|| world.navigator.room_meant(&goal)).flatten(),
        );
        let Some(route) = self.ask_route(world, Trip { from, to, room }, mode) else { return };
        if let Some(reason) = route.reason() {
            return self.give_up(world, reason.clone());
        }
        self.follow(world, &route);
        self.mark_end(world, &goal, to);
        let (waypoints, table_entry) = (route.waypoints().collect(), route.table_entry());
        self.journey = Some(Journey { mode, from, to, cost: route.cost(), waypoints, table_entry });
        (self.progress, self.course.ending) = (Progress::Underway, Some(Ending::Arrival));
    }

    /// Makes the last stop the waypoint's, if the place that it is at has one.
    pub(super) fn mark_end(&mut self, world: &World, place: &Place, cell: Cell) {
        let id = place
            .name()
            .and_then(|_| world.navigator.waypoint_at(cell))
            .map(|waypoint| waypoint.id);
        let stop = id.map_or(Stop::at(cell), |id| self.stop_at(world, cell.into(), id));
        if let Some(last) = self.course.stops.back_mut().filter(|last| last.waypoint.is_none()) {
            *last = stop;
        }
    }

    /// A route, or `None` if there is no time for it in this tick; it is then to ask again.
    pub(super) fn ask_route(&self, world: &mut World, trip: Trip, mode: Mode) -> Option<Route> {
        let size = self.spec.size;
        if world.budget == 0 {
            return None;
        }
        if mode == Mode::AStar && size == 1 && world.navigator.grid().size().area() > LARGE_GRID {
            return self.search_on(world, trip);
        }
        let route = world.navigator.plan(trip, RouteOptions::by(mode).size(size));
        world.spend(route.expanded() + route.path().len());
        Some(route)
    }

    fn search_on(&self, world: &mut World, Trip { from, to, .. }: Trip) -> Option<Route> {
        world.long_search.take_if(|(agent, ends, _)| *agent == self.index && *ends != (from, to));
        let begin = || (self.index, (from, to), Search::new(Method::JumpPoints, from, to));
        let (agent, _, search) = world.long_search.get_or_insert_with(begin);
        if *agent != self.index {
            return None;
        }
        let before = search.expanded();
        let path = search.advance(world.navigator.pathfinder(), world.budget).cloned();
        world.budget = world.budget.saturating_sub(search.expanded().saturating_sub(before));
        let path = path?;
        world.long_search = None;
        let (outcome, cost, expanded) = (path.outcome(), path.cost(), path.expanded());
        let is_walled = expanded > 0 && world.navigator.level().settings().locked.is_empty();
        Some(match path.is_found() {
            true => Route::over(path.into_cells(), cost, expanded),
            false if is_walled => Route::none(outcome, Reason::Walled(to)),
            false => Route::none(outcome, world.navigator.explain_grid(from, to, 1)),
        })
    }

    /// The player moves by commands alone, and its goal only says when it has arrived.
    fn await_keys(&mut self, world: &mut World) {
        let is_there = self.goal.as_ref().and_then(|goal| world.navigator.find_place(goal))
            == Some(self.position.cell());
        if is_there && self.progress != Progress::Arrived {
            world.report(self.index, EventKind::Arrived);
        }
        self.progress = match (is_there, self.course.stops.is_empty()) {
            (true, _) => Progress::Arrived,
            (false, true) => Progress::Idle,
            (false, false) => Progress::Underway,
        };
    }
}
