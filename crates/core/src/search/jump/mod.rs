//! The fast engine, for ground of one cost under `strict` diagonals.
//!
//! On such ground a cheapest path only needs to turn beside the corner of an obstacle. Those cells
//! are the *jump points*. Two of them are joined if the open-ground way between them is free and
//! passes no third, and a query is A* over that small graph, with the start and the goal joined to
//! it in the same way. This is the subgoal graph of Uras, Koenig and Hernández.
//!
//! The distances from a few far-flung *landmarks* give A* a lower bound that knows about walls:
//! no way from a to b is shorter than the difference of their distances from any one landmark.

mod course;
mod edges;
mod graph;
mod landmarks;
mod making;
mod query;
mod scan;

pub(super) use graph::JumpGraph;
pub(super) use making::Making;
pub(super) use query::JumpSearch;

use crate::grid::{Cell, Geometry, OpenGround};

/// A straight step and a diagonal one. Small, so that distances fit 32 bits, yet fine enough to
/// rank any two paths whose numbers of diagonal steps differ by less than 5,741.
const STEPS: OpenGround = Geometry::SQUARES.at_rates(5741, 8119);

/// The length of the open-ground way between two cells.
#[inline]
fn length(from: Cell, to: Cell) -> u32 {
    STEPS.between(from, to) as u32
}
