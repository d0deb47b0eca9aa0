//! Steering at a goal: straight, or veering round whatever is in the way.

use super::{Body, Obstacles, Track};
use crate::grid::Point;

/// What came of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// The body is exactly on the goal.
    Arrived,
    /// It moved, and is not there yet.
    Moved,
    /// It stayed where it was.
    Blocked,
}

/// The way that a body would go, as far as it would get.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    /// From the body's position to where it ends up.
    pub track: Track,
    /// Whether that is the goal.
    pub reached: bool,
}

/// Moves a body one step straight at a goal, or exactly onto it if it is within a step. If
/// anything is in the way of that step, the body stays put.
pub fn linear_step(body: &mut Body, goal: Point, step: f64, obstacles: &Obstacles<'_>) -> Step {
    let next = body.position.towards(goal, step.max(0.0));
    let offset = next - body.position;
    if body.probe(offset, obstacles).is_some()
        || (next == goal && !obstacles.is_free(&body.shape, goal))
    {
        return Step::Blocked;
    }
    if offset != Point::ZERO {
        body.heading = offset.angle();
    }
    body.position = next;
    if next == goal { Step::Arrived } else { Step::Moved }
}

/// Where [`linear_step`] would take a body, without moving it. A blocked track ends after the last
/// whole step before the obstacle.
pub fn linear_path(body: &Body, goal: Point, step: f64, obstacles: &Obstacles<'_>) -> Attempt {
    let from = body.position;
    let end = match body.probe(goal - from, obstacles) {
        None => goal,
        Some(_) if step <= 0.0 => from,
        Some(hit) => from.towards(goal, (hit.share * from.distance(goal) / step).floor() * step),
    };
    Attempt {
        track: Track::new(from, [end]),
        reached: end == goal && obstacles.is_free(&body.shape, goal),
    }
}

/// Potential-field steering. It needs no map and little work, but a hollow can trap it.
///
/// It tries the bearing of the goal, then bearings further off to either side in turn, and takes
/// the first that is within the turning limit of the body's heading and is free some steps ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Potential {
    /// The most degrees that it turns in a step: 30 by default.
    pub turn: f64,
    /// The degrees between the bearings that it tries: 10 by default.
    pub angle: f64,
    /// How many steps ahead must be free, though never beyond the goal: 3 by default.
    pub ahead: f64,
    /// Whether it turns on the spot when nothing is free, as it does by default.
    pub spin: bool,
    /// A [path](Self::path) gives up once it is this many times the straight distance: 4 by default.
    pub factor: f64,
}

impl Default for Potential {
    fn default() -> Self {
        Self { turn: 30.0, angle: 10.0, ahead: 3.0, spin: true, factor: 4.0 }
    }
}

impl Potential {
    /// Bounds a path whose step is tiny against its length.
    const MOST_STEPS: usize = 1 << 20;
    /// Smaller angles than this count as this, so that turning round always ends.
    const LEAST_DEGREES: f64 = 0.1;

    /// Moves a body one step, or exactly onto the goal if that is within a step and free.
    /// [`Step::Blocked`] means that it has not moved, though it may have turned.
    pub fn step(&self, body: &mut Body, goal: Point, step: f64, obstacles: &Obstacles<'_>) -> Step {
        let to_goal = goal - body.position;
        let (distance, bearing) = (to_goal.length(), to_goal.angle());
        if distance <= step && linear_step(body, goal, step, obstacles) == Step::Arrived {
            return Step::Arrived;
        }
        let turn_to = |angle: f64| (angle - body.heading + 180.0).rem_euclid(360.0) - 180.0;
        let can_turn_to = |angle: f64| turn_to(angle).abs() <= self.turn + 1e-9;

        // A goal inside the turning circle would be circled for ever.
        let circle = step / Point::from_angle(self.turn.min(180.0) / 2.0).y;
        if self.spin
            && distance < circle
            && !can_turn_to(bearing)
            && body.probe(to_goal, obstacles).is_none()
        {
            body.heading += self.turn.copysign(turn_to(bearing));
            return Step::Blocked;
        }

        let ahead = (step * self.ahead).min(distance).max(step);
        let spacing = self.angle.max(Self::LEAST_DEGREES);
        let tries = (0..=(180.0 / spacing) as i32).flat_map(|n| [-n, n]).skip(1);
        let free = tries.map(|n| bearing + f64::from(n) * spacing).find(|&angle| {
            can_turn_to(angle) && body.probe(Point::from_angle(angle) * ahead, obstacles).is_none()
        });
        match free {
            Some(angle) => {
                body.heading = angle;
                body.position += Point::from_angle(angle) * step;
                Step::Moved
            }
            None if self.spin => {
                body.heading = (body.heading + self.turn) % 360.0;
                Step::Blocked
            }
            None => Step::Blocked,
        }
    }

    /// Where [`step`](Self::step) would take a body, without moving it. It gives up, with the track
    /// so far, when that is too long or the body has turned right round without moving.
    pub fn path(&self, body: &Body, goal: Point, step: f64, obstacles: &Obstacles<'_>) -> Attempt {
        let (start, mut body) = (body.position, body.clone());
        let most_steps =
            (self.factor * start.distance(goal) / step.max(f64::MIN_POSITIVE)) as usize;
        let (mut points, mut standing, mut reached) = (Vec::new(), 0, false);
        while !reached
            && points.len() <= most_steps.min(Self::MOST_STEPS)
            && !self.is_stuck_after(standing)
        {
            let outcome = self.step(&mut body, goal, step, obstacles);
            reached = outcome == Step::Arrived;
            if outcome == Step::Blocked {
                standing += 1;
            } else {
                standing = 0;
                points.push(body.position);
            }
        }
        Attempt { track: Track::new(start, points), reached }
    }

    /// Whether a body that has been blocked this many steps running has turned round twice, and so tried every way.
    pub(crate) fn is_stuck_after(&self, standing: u32) -> bool {
        f64::from(standing) * self.turn.max(Self::LEAST_DEGREES) > 2.0 * 360.0
    }
}
