//! Something that moves and can be bumped into.

use super::Shape;
use crate::grid::Point;

/// A shape at a position. All of it is in real numbers: round only to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    /// Where it is.
    pub position: Point,
    /// Its outline.
    pub shape: Shape,
    /// The angle that it is going in, for steering.
    pub heading: f64,
    /// How far it coasts in a tick.
    pub velocity: Point,
    /// The share of its speed that it loses each tick: a tenth by default.
    pub drag: f64,
    /// Whether [`Filter::Solid`](super::Filter::Solid) takes it for an obstacle. It does by default.
    pub solid: bool,
    /// What it is, in the game's own numbering, for [`Filter::Kind`](super::Filter::Kind).
    pub kind: u32,
}

impl Body {
    /// A solid body at rest, of kind 0, heading right.
    pub const fn new(position: Point, shape: Shape) -> Self {
        Self {
            position,
            shape,
            heading: 0.0,
            velocity: Point::ZERO,
            drag: 0.1,
            solid: true,
            kind: 0,
        }
    }
}
