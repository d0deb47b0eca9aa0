//! What a body meets, and how it coasts among obstacles.

use super::rounded_rect::SKIN;
use super::{Body, Hit, Obstacles};
use crate::grid::Point;

/// What a coasting body does on meeting something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Response {
    /// It stops dead.
    Stop,
    /// It keeps the part of its velocity that runs along the surface.
    Slide,
    /// It comes off with this share of the speed with which it went in.
    Bounce(f64),
}

/// Which sides of a body touch something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(clippy::struct_excessive_bools, reason = "each side touches or not by itself")]
pub struct Sides {
    /// Towards lower x.
    pub left: bool,
    /// Towards higher x.
    pub right: bool,
    /// Towards lower y.
    pub top: bool,
    /// Towards higher y.
    pub bottom: bool,
}

impl Body {
    /// A body that moves less than this in a tick comes to rest.
    const AT_REST: f64 = 1e-4;
    /// The most contacts that are resolved in one tick. A body wedged in a corner would otherwise
    /// rebound for ever.
    const MAX_CONTACTS: usize = 64;

    /// What it would first meet in moving by `offset`, however far that is.
    pub fn probe(&self, offset: Point, obstacles: &Obstacles<'_>) -> Option<Hit> {
        obstacles.sweep(&self.shape, self.position, offset)
    }

    /// Which of its four sides have something within `reach`.
    pub fn touching(&self, reach: f64, obstacles: &Obstacles<'_>) -> Sides {
        let touches = |x: f64, y: f64| {
            self.probe(Point::new(x, y) * reach.max(10.0 * SKIN), obstacles).is_some()
        };
        Sides {
            left: touches(-1.0, 0.0),
            right: touches(1.0, 0.0),
            top: touches(0.0, -1.0),
            bottom: touches(0.0, 1.0),
        }
    }

    /// One tick: moves by its velocity, responding to all that it meets, and then loses its drag.
    /// Returns the first thing met.
    pub fn coast(&mut self, response: Response, obstacles: &Obstacles<'_>) -> Option<Hit> {
        let (mut left, mut first) = (1.0, None);
        for _ in 0..Self::MAX_CONTACTS {
            let offset = self.velocity * left;
            let Some(hit) = self.probe(offset, obstacles) else {
                self.position += offset;
                break;
            };
            first.get_or_insert(hit);
            self.position += offset * hit.share + hit.normal * SKIN;
            left *= 1.0 - hit.share;
            let inwards = hit.normal * self.velocity.dot(hit.normal);
            self.velocity = match response {
                Response::Stop => Point::ZERO,
                Response::Slide => self.velocity - inwards,
                Response::Bounce(kept) => self.velocity - inwards * (1.0 + kept),
            };
        }
        // Both axes stop together, so the body comes to rest along a straight line.
        let slowed = self.velocity * (1.0 - self.drag);
        self.velocity = if slowed.length() < Self::AT_REST { Point::ZERO } else { slowed };
        first
    }
}
