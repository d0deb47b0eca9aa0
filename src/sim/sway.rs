//! Waypoints that move, and how an agent meets one.
//!
//! Running straight at a point that circles faster than one can run never gets there. So an agent
//! makes for where the waypoint will be at the first tick by which it can be there too.

use super::Agent;
use super::course::{Meeting, Stop};
use super::world::{World, seconds};
use crate::grid::{Grid, Point};
use crate::level::WaypointSpec;
use crate::motion::{Obstacles, Shape};

/// Where a waypoint is in a tick. It stops short of whatever is between it and its middle.
pub(super) fn position(grid: &Grid, waypoint: &WaypointSpec, tick: u64) -> Point {
    let [x, y] = [waypoint.sway_x, waypoint.sway_y]
        .map(|wave| wave.map_or(0.0, |wave| wave.at(seconds(tick))));
    let (middle, offset) = (Point::from(waypoint.at), Point::new(x, y));
    let hit = Obstacles::of_grid(grid).sweep(&Shape::circle(0.25), middle, offset);
    middle + offset * hit.map_or(1.0, |hit| hit.share)
}

impl Agent {
    /// How many ticks ahead it looks for a meeting. If there is none, it comes nearer first.
    const FORESIGHT: u64 = 3000;

    pub(super) fn meet_moving_waypoint(&mut self, world: &mut World) {
        let Some(&next) = self.course.stops.front().filter(|_| self.course.pause == 0) else {
            return;
        };
        let (from, size, now) = (self.position, self.spec.size, world.tick);
        if let Some(anchor) = self.course.anchor.take()
            && world.grid(size).obstacle_between(from, next.point).is_some()
        {
            return self.course.stops.push_front(Stop::at(anchor));
        }
        let (Meeting::Open, Some(id)) = (next.meeting, next.waypoint) else { return };
        let waypoint = world.navigator.level().settings().waypoints[id.index()].clone();
        let (grid, mut reach) = (world.grid(size), 0.0);
        for tick in now..now + Self::FORESIGHT {
            reach += self.stride(tick);
            let point = position(grid, &waypoint, tick);
            if from.distance(point) > reach {
                continue;
            }
            let is_straight = grid.obstacle_between(from, point).is_none();
            if is_straight || from.distance(next.point) + next.point.distance(point) <= reach {
                self.course.stops[0] =
                    Stop { point, meeting: Meeting::At(tick, waypoint.at), ..next };
                if !is_straight {
                    self.course.stops.push_front(Stop::at(next.point));
                }
                return;
            }
        }
        // A sine passes its middle, so from there the two are sure to meet in the end.
        let nearer = if from == next.point {
            position(grid, &waypoint, now + Self::FORESIGHT)
        } else {
            next.point
        };
        let step = from.towards(nearer, reach / 2.0);
        self.course.stops.push_front(Stop::at(if grid.footing(step).is_some() {
            step
        } else {
            nearer
        }));
    }
}
