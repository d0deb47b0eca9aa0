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
    /// Whether the track ends on the goal.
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
    /// The most steps in a path, which matters only if the step is tiny against the distance.
    const MAX_STEPS: usize = 1 << 20;
    /// The least angle that is used for `turn` and `angle`, so that turning round always ends.
    const MIN_DEGREES: f64 = 0.1;
    const MAX_BEARINGS: usize = (360.0 / Self::MIN_DEGREES) as usize + 2;

    /// Moves a body one step, or exactly onto the goal if that is within a step and free.
    /// [`Step::Blocked`] means that it has not moved, though it may have turned.
    pub fn step(&self, body: &mut Body, goal: Point, step: f64, obstacles: &Obstacles<'_>) -> Step {
        self.step_within(1, body, goal, step, obstacles)
    }

    /// Tries to step until the body moves, or has turned round twice and so tried every way.
    pub(crate) fn step_any_way(
        &self,
        body: &mut Body,
        goal: Point,
        step: f64,
        obstacles: &Obstacles<'_>,
    ) -> Step {
        let tries = (2.0 * 360.0 / self.turn.max(Self::MIN_DEGREES)) as usize + 1;
        self.step_within(tries, body, goal, step, obstacles)
    }

    fn step_within(
        &self,
        tries: usize,
        body: &mut Body,
        goal: Point,
        step: f64,
        obstacles: &Obstacles<'_>,
    ) -> Step {
        let to_goal = goal - body.position;
        let (distance, bearing) = (to_goal.length(), to_goal.angle());
        if distance <= step && linear_step(body, goal, step, obstacles) == Step::Arrived {
            return Step::Arrived;
        }
        // A goal inside the turning circle would be circled for ever.
        let circle = step / Point::from_angle(self.turn.min(180.0) / 2.0).y;
        let must_face = self.spin && distance < circle && body.probe(to_goal, obstacles).is_none();

        let ahead = (step * self.ahead).min(distance).max(step);
        let is_clear = obstacles.clear_within(body.shape.clone(), body.position, ahead);
        let spacing = self.angle.max(Self::MIN_DEGREES);
        let most = (180.0 / spacing) as i32;
        // Turning on the spot moves nothing, so a bearing that is blocked stays so.
        let (mut blocked, mut untried) = ([0u64; Self::MAX_BEARINGS.div_ceil(64)], 2 * most + 1);
        for _ in 0..tries {
            let turn_to = |angle: f64| {
                let turn = angle - body.heading;
                turn - 360.0 * (turn / 360.0 + 0.5).floor()
            };
            let can_turn_to = |angle: f64| turn_to(angle).abs() <= self.turn + 1e-9;
            if must_face && !can_turn_to(bearing) {
                body.heading += self.turn.copysign(turn_to(bearing));
                continue;
            }
            for number in 0..=2 * most {
                let (word, bit) = (&mut blocked[number as usize / 64], 1 << (number % 64));
                let aside = if number % 2 == 0 { number / 2 } else { -(number + 1) / 2 };
                let angle = bearing + f64::from(aside) * spacing;
                if *word & bit != 0 || !can_turn_to(angle) {
                    continue;
                }
                let way = Point::from_angle(angle);
                if is_clear(way * ahead) {
                    (body.heading, body.position) = (angle, body.position + way * step);
                    return Step::Moved;
                }
                (*word, untried) = (*word | bit, untried - 1);
            }
            if self.spin {
                body.heading = (body.heading + self.turn) % 360.0;
            }
            if !self.spin || untried == 0 {
                break;
            }
        }
        Step::Blocked
    }

    /// Where [`step`](Self::step) would take a body, without moving it. It gives up, with the track
    /// so far, when that is too long or the body has turned right round without moving.
    pub fn path(&self, body: &Body, goal: Point, step: f64, obstacles: &Obstacles<'_>) -> Attempt {
        let (start, mut body) = (body.position, body.clone());
        let most_steps =
            (self.factor * start.distance(goal) / step.max(f64::MIN_POSITIVE)) as usize;
        let (mut points, mut outcome) = (Vec::new(), Step::Moved);
        while outcome == Step::Moved && points.len() <= most_steps.min(Self::MAX_STEPS) {
            outcome = self.step_any_way(&mut body, goal, step, obstacles);
            points.extend((outcome != Step::Blocked).then_some(body.position));
        }
        Attempt { track: Track::new(start, points), reached: outcome == Step::Arrived }
    }
}
