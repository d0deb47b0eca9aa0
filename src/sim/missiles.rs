//! Things that fly: shots, and thrown balls.

use std::collections::{BTreeSet, VecDeque};

use rand::RngExt;

use super::world::{World, seconds, ticks};
use super::{Agent, EventKind};
use crate::grid::Point;
use crate::motion::{Bodies, Body, Filter, Obstacles, Response, Shape};
use crate::sight::Sighting;

#[derive(Clone, Debug)]
pub(super) struct Shot {
    pub(super) body: Body,
    shooter: usize,
    quarry: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Missiles {
    pub(super) shots: Vec<Shot>,
    pub(super) balls: VecDeque<Body>,
}

impl Missiles {
    const MOST_BALLS: usize = 32;

    pub(super) fn throw(&mut self, from: Point, velocity: Point) {
        if self.balls.len() == Self::MOST_BALLS {
            self.balls.pop_front();
        }
        self.balls.push_back(Body {
            velocity: velocity * seconds(1),
            drag: 0.03,
            ..Body::new(from, Shape::circle(0.3))
        });
    }

    pub(super) fn are_still(&self) -> bool {
        self.shots.is_empty() && self.balls.iter().all(|ball| ball.velocity == Point::ZERO)
    }

    /// Counts down an armed agent's delay while it sees its quarry, and fires when that is over.
    pub(super) fn aim(&mut self, agent: &mut Agent, world: &mut World) {
        let (Some(fire), Some(hunt)) = (agent.spec.fire, &mut agent.hunt) else { return };
        if hunt.sighting != Sighting::Visible {
            return;
        }
        let left = hunt
            .reload
            .unwrap_or_else(|| ticks(agent.rng.random_range(fire.delay[0]..=fire.delay[1])));
        hunt.reload = left.checked_sub(1).filter(|&left| left > 0);
        if hunt.reload.is_none() {
            let angle = (hunt.quarry_at - agent.position).angle()
                + agent.rng.random_range(-fire.spread..=fire.spread);
            let velocity = Point::from_angle(angle) * (fire.speed * seconds(1));
            let body = Body { velocity, drag: 0.0, ..Body::new(agent.position, Shape::point()) };
            self.shots.push(Shot { body, shooter: agent.index, quarry: hunt.quarry });
            world.report(agent.index, EventKind::Fired(hunt.quarry));
        }
    }

    /// Shots pass over furniture, through windows and by everyone but their quarry.
    pub(super) fn fly(&mut self, agents: &[Agent], world: &mut World) {
        let mut targets = Bodies::new(2.0);
        for quarry in self.shots.iter().map(|shot| shot.quarry).collect::<BTreeSet<_>>() {
            let radius = agents[quarry].spec.size as f64 / 2.0;
            let centre = agents[quarry].position + Point::new(radius - 0.5, radius - 0.5);
            targets
                .insert(Body { kind: quarry as u32, ..Body::new(centre, Shape::circle(radius)) });
        }
        self.shots.retain_mut(|Shot { body, shooter, quarry }| {
            let filter = Filter::Kind(*quarry as u32);
            let is_point_blank = !Obstacles::none()
                .with_bodies(&targets, filter)
                .is_free(&body.shape, body.position);
            let all = Obstacles::of_opaque(world.navigator.grid()).with_bodies(&targets, filter);
            let hit = body.coast(Response::Stop, &all);
            if is_point_blank || hit.is_some_and(|hit| hit.body.is_some()) {
                world.report(*shooter, EventKind::Hit(*quarry));
            }
            !is_point_blank
                && hit.is_none()
                && world.navigator.grid().size().contains(body.position.cell())
        });
        for ball in self.balls.iter_mut().filter(|ball| ball.velocity != Point::ZERO) {
            ball.coast(Response::Bounce(0.8), &Obstacles::of_grid(world.navigator.grid()));
        }
    }
}
