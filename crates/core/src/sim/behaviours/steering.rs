//! Going by what is just ahead: the linear and potential modes. Keys, portals and places on the way are
//! steered at one after another.

use crate::grid::{Cell, Grid, Point, Size};
use crate::level::{self, AgentSpec, Mode, Place};
use crate::motion::{Body, Obstacles, Potential, Shape, Step, linear_path};
use crate::navigator::{FirstLeg, Reason, STEERING_STEP};
use crate::sim::context::Context;
use crate::sim::course::{Finish, Intent, Stop, mark_end};
use crate::sim::mover::Mover;
use crate::sim::neighbours::Neighbours;
use crate::sim::schema::stored;

/// The most ticks that a steering agent waits for others to get out of the way.
const MAX_WAIT_TICKS: u32 = 75;
/// A waiting agent tries again at this interval in ticks, which is about as often as it would step.
const RETRY_TICKS: u32 = 5;

#[derive(Clone, Debug, Default)]
pub(in crate::sim) struct Steering {
    /// In potential mode, the heading at the end of the course, and how much further the agent may
    /// go before it gives up.
    heading_and_allowance: Option<(f64, f64)>,
    waited: u32,
    /// The cell that the agent is steering at, and whether that is the end of its trip.
    aim: Option<(Cell, bool)>,
}

stored! { struct Steering { heading_and_allowance, waited, aim } }

pub(super) fn potential(spec: &AgentSpec) -> Potential {
    let level::Steering { turn, angle, ahead, spin } = spec.steer;
    Potential { turn, angle, ahead, spin, ..Potential::default() }
}

impl Steering {
    /// The next step towards a goal.
    pub(in crate::sim) fn next(
        &mut self,
        mover: &Mover,
        cx: &mut Context<'_>,
        others: &Neighbours,
        via: &[Place],
        goal: &Place,
        mode: Mode,
    ) -> Intent {
        if !self.waited.is_multiple_of(RETRY_TICKS) {
            self.waited += 1;
            return Intent::Wait;
        }
        let options = cx.options(mode);
        let (trip, via) = match cx.trip_via(mover.position(), via, goal, Mode::AStar) {
            Ok(trip) => trip,
            Err(reason) => return Intent::GiveUp(reason),
        };
        if cx.finder().grid().standing_cell(mover.position()).is_none() {
            return Intent::GiveUp(Reason::Stuck(mover.cell()));
        }
        if self.aim.is_none() && cx.router().has_legs(&via, options) {
            // Finish this leg first, since a key or a `via` place at its end changes the next leg.
            if !mover.stops().is_empty() {
                return Intent::Wait;
            }
            match cx.router().first_leg(trip, &via, options) {
                Ok(FirstLeg::Portal(exit)) => {
                    let stop = Stop::through(cx.finder().grid(), trip.from, exit);
                    return Intent::Go(vec![stop], None);
                }
                Ok(FirstLeg::OnFoot(end)) => {
                    self.aim = Some((end, end == trip.to && via.iter().all(|&it| it == end)));
                }
                Err(reason) => return Intent::GiveUp(reason),
            }
        }
        let (to, is_last) = self.aim.unwrap_or((trip.to, true));
        let finder = cx.finder();
        let (grid, walls) = (finder.grid(), Obstacles::of_grid(finder.grid()));
        let body = Body::new(mover.end(), Shape::point());
        let mut intent = match mode {
            Mode::Linear => go_straight(&body, grid, to, &walls),
            _ => self.veer(body, cx, to, &others.as_obstacles(walls, cx.index)),
        };
        match &mut intent {
            Intent::Go(stops, Some(Finish::Arrival)) if is_last => mark_end(cx, stops, goal, to),
            Intent::Go(_, finish @ Some(Finish::Arrival)) => {
                (*finish, *self) = (None, Self::default());
            }
            _ => {}
        }
        intent
    }

    fn veer(&mut self, mut body: Body, cx: &Context<'_>, to: Cell, all: &Obstacles<'_>) -> Intent {
        let (from, goal) = (body.position, cx.centre(to));
        let potential = potential(cx.spec);
        let start = ((goal - from).angle(), potential.factor * from.distance(goal).max(1.0));
        let (heading, allowance) = self.heading_and_allowance.get_or_insert(start);
        body.heading = *heading;
        match potential.step_any_way(&mut body, goal, STEERING_STEP, all) {
            Step::Arrived => Intent::Go(vec![Stop::at(body.position)], Some(Finish::Arrival)),
            Step::Moved if *allowance >= 0.0 => {
                (*heading, *allowance) = (body.heading, *allowance - STEERING_STEP);
                Intent::Go(vec![Stop::at(body.position)], None)
            }
            Step::Blocked if self.waited < MAX_WAIT_TICKS => {
                self.waited += 1;
                Intent::Wait
            }
            _ => Intent::finish(stuck_at(cx.navigator.grid(), from)),
        }
    }

    pub(in crate::sim) fn is_valid(&self, size: Size) -> bool {
        self.aim.is_none_or(|(cell, _)| size.contains(cell))
            && self.heading_and_allowance.is_none_or(|(heading, _)| heading.is_finite())
    }
}

fn go_straight(body: &Body, grid: &Grid, to: Cell, walls: &Obstacles<'_>) -> Intent {
    let attempt = linear_path(body, grid.centre(to), STEERING_STEP, walls);
    let end = attempt.track.points().last().copied().unwrap_or(body.position);
    let finish = if attempt.reached { Finish::Arrival } else { stuck_at(grid, end) };
    Intent::Go(vec![Stop::at(end)], Some(finish))
}

fn stuck_at(grid: &Grid, point: Point) -> Finish {
    Finish::Stuck(Reason::Stuck(grid.cell_at(point)))
}
