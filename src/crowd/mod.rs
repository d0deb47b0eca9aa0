//! Agents that share no cell: they move 4-way, a cell a step, and never swap along an edge.
//!
//! A [`Crowd`] plans a step at a time, so goals and walls may change at any moment. A [`Solver`]
//! plans a fixed problem to its end. Both count steps, and ignore what tiles cost.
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
mod floor;
mod gathering;
mod goals;
mod lacam;
mod live;
mod pibt;
mod rescue;
mod snapshot;
mod solver;
#[cfg(test)]
mod tests;
mod watch;

pub use error::CrowdError;
pub use live::Crowd;
pub(crate) use snapshot::Snapshot;
pub use solver::{Solution, Solver, Status};
