//! Going by what is just ahead: the linear and potential modes, and stepping round other agents.

use super::Agent;
use super::agent::Progress;
use super::course::{Ending, Meeting, Stop};
use super::world::World;
use crate::grid::{Cell, Point};
use crate::level::Mode;
use crate::motion::{Bodies, Body, BodyId, Filter, Obstacles, Potential, Shape, Step, linear_path};
use crate::navigator::{Reason, STRIDE};

/// How near an agent's centre lets another's come.
const ELBOW_ROOM: f64 = 0.8;
/// The ticks that it waits for other agents to get out of the way.
const PATIENCE: u32 = 75;

#[derive(Clone, Debug, Default)]
pub(super) struct Helm {
    /// The angle at the end of the course, and how much further it may go before it gives up.
    run: Option<(f64, f64)>,
    waited: u32,
    /// The point that it is side-stepping to, and how many such steps it has taken running.
    detour: Option<Point>,
    side_steps: u32,
    pub(super) body: Option<BodyId>,
}

/// Files every agent as an obstacle, if any agent minds the others.
pub(super) fn file_bodies(agents: &mut [Agent], world: &mut World) {
    let minds_others =
        |agent: &Agent| (agent.mode == Mode::Potential || agent.spec.avoid) && !agent.is_still();
    if agents.iter().any(minds_others) {
        world.bodies = Bodies::new(2.0);
        for agent in agents {
            let extra = (agent.spec.size - 1) as f64 / 2.0;
            let body = Body::new(
                agent.position + Point::new(extra, extra),
                Shape::circle(ELBOW_ROOM + extra),
            );
            agent.helm.body = Some(world.bodies.insert(body));
        }
    }
}

impl Agent {
    fn potential(&self) -> Potential {
        let steer = self.spec.steer;
        Potential {
            turn: steer.turn,
            angle: steer.angle,
            ahead: steer.ahead,
            spin: steer.spin,
            ..Potential::default()
        }
    }

    fn obstacles<'a>(&self, world: &'a mut World) -> (Obstacles<'a>, Obstacles<'a>) {
        let walls = Obstacles::of_grid(world.navigator.finder(self.spec.size).grid());
        (
            walls,
            self.helm
                .body
                .map_or(walls, |own| walls.with_bodies(&world.bodies, Filter::All).except(own)),
        )
    }

    /// Adds steps of the linear or potential mode, enough for the tick.
    pub(super) fn steer(&mut self, world: &mut World, goal: Cell) {
        let (stride, goal) = (self.stride(world.tick), Point::from(goal));
        let ((walls, all), potential) = (self.obstacles(world), self.potential());
        let stuck_at = |point: Point| Some(Ending::Stuck(Reason::Stuck(point.cell())));
        self.progress = Progress::Underway;
        while self.course.runs_out(self.position, stride) {
            let mut body = Body::new(self.course_end(), Shape::point());
            let (from, to_goal) = (body.position, goal - body.position);
            if self.mode == Mode::Linear {
                let attempt = linear_path(&body, goal, STRIDE, &walls);
                self.course.stops.extend(attempt.track.points().last().copied().map(Stop::at));
                self.course.ending = if attempt.reached {
                    Some(Ending::Arrival)
                } else {
                    stuck_at(self.course_end())
                };
                return;
            }
            let (heading, allowance) = self
                .helm
                .run
                .get_or_insert((to_goal.angle(), potential.factor * to_goal.length().max(1.0)));
            body.heading = *heading;
            let tries = (0..).take_while(|&standing| !potential.is_stuck_after(standing));
            match tries
                .map(|_| potential.step(&mut body, goal, STRIDE, &all))
                .find(|&step| step != Step::Blocked)
            {
                Some(Step::Arrived) => self.course.ending = Some(Ending::Arrival),
                Some(_) if *allowance >= 0.0 => {
                    (*heading, *allowance) = (body.heading, *allowance - STRIDE);
                }
                None if self.helm.waited < PATIENCE => return self.helm.waited += 1,
                _ => return self.course.ending = stuck_at(from),
            }
            self.course.stops.push_back(Stop::at(body.position));
            if self.course.stops.len() > 256 {
                return;
            }
        }
    }

    /// On a route, with `avoid`: puts a step to the side first if another agent is just ahead.
    /// Where there is no way round, as in a doorway, it squeezes past.
    pub(super) fn avoid_others(&mut self, world: &mut World) {
        let Some(&next) = self.course.stops.front().filter(|_| self.spec.avoid) else { return };
        if self.helm.detour == Some(next.point)
            || next.meeting != Meeting::None
            || self.mode == Mode::Potential
        {
            return;
        }
        let potential = Potential { turn: 180.0, ..self.potential() };
        let ((walls, all), mut body) =
            (self.obstacles(world), Body::new(self.position, Shape::point()));
        let ahead = self.position.towards(next.point, STRIDE * potential.ahead) - self.position;
        let is_in_the_way = body.probe(ahead, &all).is_some_and(|hit| hit.body.is_some());
        if !is_in_the_way {
            self.helm.side_steps = 0;
            return;
        }
        // A corner that another stands on is cut, if the way to the next is clear.
        let is_taken = !all.is_free(&body.shape, next.point);
        if let Some(after) = self.course.stops.get(1).filter(|_| is_taken && next.pause == 0)
            && body.probe(after.point - self.position, &walls).is_none()
        {
            return self.course.stops[0].point = self.position;
        }
        let has_stepped =
            !is_taken && potential.step(&mut body, next.point, STRIDE, &all) == Step::Moved;
        let is_onward = (body.position - self.position).dot(ahead) > -1e-9;
        if has_stepped
            && is_onward
            && self.helm.side_steps < 12
            && body.probe(next.point - body.position, &walls).is_none()
        {
            self.course.stops.push_front(Stop::at(body.position));
            (self.helm.detour, self.helm.side_steps) =
                (Some(body.position), self.helm.side_steps + 1);
        }
    }
}
