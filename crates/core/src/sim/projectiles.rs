//! Things that fly: shots, and thrown balls.

use std::collections::{BTreeSet, VecDeque};

use super::mover::is_near_grid;
use super::neighbours::BODY_SPACING;
use super::schema::stored;
use super::time::seconds;
use super::{Agent, Event, EventKind};
use crate::grid::{Grid, Point};
use crate::motion::{Bodies, Body, Filter, Hit, Obstacles, Response, Shape};

const MAX_BALLS: usize = 32;
/// A ball's radius, the share of its speed that it loses in a tick, and the share that a bounce keeps.
const BALL_RADIUS: f64 = 0.3;
const BALL_DRAG: f64 = 0.03;
const BALL_BOUNCE: f64 = 0.8;

#[derive(Clone, Copy, Debug)]
struct Flight {
    position: Point,
    /// In cells a tick.
    velocity: Point,
}

stored! { struct Flight { position, velocity } }

impl Flight {
    fn coast(
        &mut self,
        shape: Shape,
        drag: f64,
        response: Response,
        all: &Obstacles<'_>,
    ) -> Option<Hit> {
        let mut body = Body { velocity: self.velocity, drag, ..Body::new(self.position, shape) };
        let hit = body.coast(response, all);
        *self = Self { position: body.position, velocity: body.velocity };
        hit
    }
}

#[derive(Clone, Debug)]
struct Shot {
    flight: Flight,
    shooter: usize,
    quarry: usize,
}

stored! { struct Shot { flight, shooter, quarry } }

#[derive(Clone, Debug, Default)]
pub(super) struct Projectiles {
    shots: Vec<Shot>,
    balls: VecDeque<Flight>,
}

stored! { struct Projectiles { shots, balls } }

impl Projectiles {
    pub(super) fn shots(&self) -> impl Iterator<Item = Point> {
        self.shots.iter().map(|shot| shot.flight.position)
    }

    pub(super) fn balls(&self) -> impl Iterator<Item = Point> {
        self.balls.iter().map(|ball| ball.position)
    }

    pub(super) fn are_still(&self) -> bool {
        self.shots.is_empty() && self.balls.iter().all(|ball| ball.velocity == Point::ZERO)
    }

    pub(super) fn are_valid(&self, grid: &Grid) -> bool {
        let is_valid =
            |it: &Flight| is_near_grid(grid, it.position) && it.velocity.length().is_finite();
        self.shots.iter().map(|shot| &shot.flight).chain(&self.balls).all(is_valid)
    }

    /// Adds a ball, whose `velocity` is in cells a second.
    pub(super) fn throw(&mut self, position: Point, velocity: Point) {
        if self.balls.len() >= MAX_BALLS {
            self.balls.pop_front();
        }
        self.balls.push_back(Flight { position, velocity: velocity * seconds(1) });
    }

    /// Adds a shot, whose `velocity` is in cells a tick.
    pub(super) fn fire(&mut self, shooter: usize, quarry: usize, position: Point, velocity: Point) {
        self.shots.push(Shot { flight: Flight { position, velocity }, shooter, quarry });
    }

    /// Renumbers the agents, and drops any shot whose shooter or quarry has gone.
    pub(super) fn renumber(&mut self, number: impl Fn(usize) -> Option<usize>) {
        self.shots.retain_mut(|shot| {
            let numbers = number(shot.shooter).zip(number(shot.quarry));
            numbers.map(|numbers| (shot.shooter, shot.quarry) = numbers).is_some()
        });
    }

    /// Drops the shots and balls that an edit has walled in.
    pub(super) fn leave_walls(&mut self, grid: &Grid) {
        self.shots.retain(|shot| !grid.tile(grid.cell_at(shot.flight.position)).is_solid());
        self.balls.retain(|ball| grid.is_walkable(grid.cell_at(ball.position)));
    }

    /// Moves every shot and ball by one tick. Shots pass over furniture, through windows and by
    /// everyone but their quarry.
    pub(super) fn fly(
        &mut self,
        grid: &Grid,
        agents: &[Agent],
        tick: u64,
        events: &mut Vec<Event>,
    ) {
        let mut targets = Bodies::new(BODY_SPACING);
        for quarry in self.shots.iter().map(|shot| shot.quarry).collect::<BTreeSet<_>>() {
            let radius = agents[quarry].spec().size as f64 / 2.0;
            let centre = agents[quarry].point() + Point::new(radius - 0.5, radius - 0.5);
            targets
                .insert(Body { kind: quarry as u32, ..Body::new(centre, Shape::circle(radius)) });
        }
        self.shots.retain_mut(|Shot { flight, shooter, quarry }| {
            let filter = Filter::Kind(*quarry as u32);
            let target = Obstacles::none().with_bodies(&targets, filter);
            let is_point_blank = !target.is_free(&Shape::point(), flight.position);
            let all = Obstacles::of_solid(grid).with_bodies(&targets, filter);
            let hit = flight.coast(Shape::point(), 0.0, Response::Stop, &all);
            if is_point_blank || hit.is_some_and(|hit| hit.body.is_some()) {
                events.push(Event { tick, agent: *shooter, kind: EventKind::Hit(*quarry) });
            }
            !is_point_blank && hit.is_none() && grid.size().contains(grid.cell_at(flight.position))
        });
        for ball in self.balls.iter_mut().filter(|ball| ball.velocity != Point::ZERO) {
            let walls = Obstacles::of_grid(grid);
            ball.coast(
                Shape::circle(BALL_RADIUS),
                BALL_DRAG,
                Response::Bounce(BALL_BOUNCE),
                &walls,
            );
        }
    }
}
