//! The one mover. Every mode yields its intent as a course: points to go straight to in turn.

use std::collections::VecDeque;

use super::agent::Progress;
use super::world::{World, ticks};
use super::{Agent, EventKind};
use crate::grid::{Cell, Grid, Point};
use crate::level::Mode;
use crate::navigator::{Reason, Route};
use crate::search::corners;
use crate::waypoints::WaypointId;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Stop {
    pub(super) point: Point,
    pub(super) waypoint: Option<WaypointId>,
    /// The ticks to wait there.
    pub(super) pause: u32,
    pub(super) meeting: Meeting,
}

/// How a stop stands with a waypoint that moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Meeting {
    /// It is no such waypoint.
    #[default]
    None,
    /// The point is the middle of its sway; where to meet it is still to be worked out.
    Open,
    /// It will be at the point in this tick, having swayed there from this cell.
    At(u64, Cell),
}

impl Stop {
    pub(super) fn at(point: impl Into<Point>) -> Self {
        Self { point: point.into(), ..Self::default() }
    }
}

/// What comes of getting to the end of a course.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Ending {
    Arrival,
    Stuck(Reason),
    Rest(Reason),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Course {
    pub(super) stops: VecDeque<Stop>,
    /// `None` while there is more to come.
    pub(super) ending: Option<Ending>,
    /// The ticks still to wait.
    pub(super) pause: u32,
    /// After meeting a moving waypoint, the middle of its sway, which the way on was planned from.
    pub(super) anchor: Option<Cell>,
}

impl Course {
    pub(super) fn clear(&mut self) {
        self.stops.clear();
        (self.ending, self.pause, self.anchor) = (None, 0, None);
    }

    pub(super) fn is_done(&self) -> bool {
        self.stops.is_empty() && self.pause == 0
    }

    /// Whether an agent at `from` would get to the end of it within a distance, with no wait.
    pub(super) fn runs_out(&self, mut from: Point, mut distance: f64) -> bool {
        self.ending.is_none()
            && self.stops.iter().all(|stop| {
                distance -= std::mem::replace(&mut from, stop.point).distance(stop.point);
                distance > 0.0 && stop.pause == 0 && stop.meeting == Meeting::None
            })
    }
}

impl Agent {
    /// Makes up for rounding, so that a whole number of strides is never a hair short.
    const SLACK: f64 = 1e-9;

    /// Where its course ends so far.
    pub(super) fn course_end(&self) -> Point {
        self.course.stops.back().map_or(self.position, |stop| stop.point)
    }

    /// A stop at a waypoint, with its pause and its sway.
    pub(super) fn stop_at(&self, world: &World, point: Point, id: WaypointId) -> Stop {
        let written = world.navigator.level().settings().waypoints.get(id.index());
        let pause = ticks(written.map_or(0.0, |waypoint| waypoint.pause).max(self.spec.pause));
        let sways = written.is_some_and(|waypoint| waypoint.sways() && point == waypoint.at.into());
        Stop {
            point,
            waypoint: Some(id),
            pause,
            meeting: if sways { Meeting::Open } else { Meeting::None },
        }
    }

    /// Adds a route that starts on the cell where the course ends.
    pub(super) fn follow(&mut self, world: &mut World, route: &Route) {
        let mut stops: Vec<_> = route.path().iter().copied().map(Stop::at).collect();
        for &(index, id) in &route.stops {
            stops[index] = self.stop_at(world, stops[index].point, id);
        }
        let grid = world.grid(self.spec.size);
        if route.stops.is_empty() {
            self.follow_cells(
                grid,
                &route.path().iter().map(|point| point.cell()).collect::<Vec<_>>(),
            );
        } else {
            self.extend_course(grid, &stops);
        }
    }

    pub(super) fn follow_cells(&mut self, grid: &Grid, cells: &[Cell]) {
        self.extend_course(
            grid,
            &corners(grid, cells).into_iter().map(Stop::at).collect::<Vec<_>>(),
        );
    }

    /// From the middle of a stride, it does not turn back to the centre of the cell that it is in
    /// unless it has to.
    fn extend_course(&mut self, grid: &Grid, stops: &[Stop]) {
        let from = self.course_end();
        let is_past = |first: Point, next: Point| {
            (first - from).dot(next - first) <= 0.0 && grid.obstacle_between(from, next).is_none()
        };
        let skips_first = match stops {
            [first, next, ..] => first.point == from || is_past(first.point, next.point),
            _ => false,
        };
        self.course.stops.extend(&stops[usize::from(skips_first)..]);
    }

    /// The move phase: goes a distance along its course, or as far as it is to wait.
    pub(super) fn advance(&mut self, world: &mut World, mut distance: f64) {
        if self.course.pause > 0 {
            self.course.pause -= 1;
            return;
        }
        while let Some(&stop) = self.course.stops.front() {
            let (way, gap) = (stop.point - self.position, self.position.distance(stop.point));
            if stop.meeting == Meeting::Open {
                return;
            }
            if gap > 0.0 && distance > Self::SLACK {
                self.heading = way;
            }
            if gap > distance + Self::SLACK {
                self.position += way * (distance / gap);
                return;
            }
            (self.position, distance) = (stop.point, (distance - gap).max(0.0));
            if matches!(stop.meeting, Meeting::At(tick, _) if world.tick < tick) {
                return;
            }
            self.course.stops.pop_front();
            if let Some(id) = stop.waypoint {
                world.report(self.index, EventKind::Waypoint(id));
            }
            self.course.pause = stop.pause;
            if let Meeting::At(_, middle) = stop.meeting {
                self.course.anchor = Some(middle);
            }
            if stop.pause > 0 || stop.meeting != Meeting::None {
                break;
            }
        }
        if self.course.stops.is_empty()
            && let Some(ending) = self.course.ending.take()
        {
            self.end_course(world, ending);
        }
    }

    fn end_course(&mut self, world: &mut World, ending: Ending) {
        match ending {
            Ending::Stuck(reason) => self.give_up(world, reason),
            Ending::Rest(reason) => {
                world.report(self.index, EventKind::Resting(reason.clone()));
                self.progress = Progress::Resting(reason);
            }
            Ending::Arrival => {
                world.report(self.index, EventKind::Arrived);
                let goes_on =
                    matches!(self.mode, Mode::Walk | Mode::Patrol) && self.goal.take().is_some();
                self.progress = if goes_on { Progress::Underway } else { Progress::Arrived };
                if !goes_on {
                    self.course.pause = 0;
                }
            }
        }
    }
}
