//! Agents that share no cell: each step crosses one side of a cell, and no two swap along an edge.
//!
//! A [`Crowd`] plans a step at a time, so goals and walls may change at any moment. A [`Solver`]
//! plans a fixed problem to its end. Both count steps, and ignore what tiles cost. A portal is one
//! more step, and no agent takes a one-way step after which it could not reach its goal.
//!
//! ```
//! use bungalow::crowd::Crowd;
//! use bungalow::grid::{Cell, Grid, Size};
//!
//! let (left, right) = (Cell::new(0, 0), Cell::new(4, 0));
//! let mut crowd = Crowd::new(&Grid::new(Size::new(5, 2)?), [left, right], 1)?;
//! crowd.send(0, right);
//! crowd.send(1, left);
//! while crowd.step() {}
//! assert_eq!((crowd.position(0), crowd.position(1)), (right, left));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod field;
mod floor;
mod gathering;
mod goals;
mod guide;
mod lacam;
mod live;
mod lookahead;
mod pibt;
mod snapshot;
mod solver;
mod stall;
#[cfg(test)]
mod tests;
mod timetable;

pub use error::CrowdError;
pub use live::Crowd;
pub(crate) use snapshot::Snapshot;
pub use solver::{Report, Solution, Solver, Status};
