//! Straight at the goal.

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
