//! Cheapest paths over the grid, and distance fields.
//!
//! A [`Pathfinder`] owns a grid and answers queries on it. A [`Search`] is one query that can be
//! spread over frames, or watched. A [`DistanceField`] serves many agents with one goal.
//!
//! ```
//! use bungalow::grid::{Cell, Grid, Size, Tile};
//! use bungalow::search::{Outcome, Pathfinder};
//!
//! let mut finder = Pathfinder::new(Grid::new(Size::new(5, 2)?));
//! let (from, to) = (Cell::new(0, 0), Cell::new(4, 0));
//! assert_eq!(finder.find(from, to).cost(), 4.0);
//!
//! finder.set(Cell::new(2, 0), Tile::WALL);
//! finder.set(Cell::new(2, 1), Tile::WALL);
//! assert_eq!(finder.find(from, to).outcome(), Outcome::Unreachable);
//! # Ok::<(), bungalow::grid::SizeError>(())
//! ```

mod account;
mod best_first;
mod canonical;
mod engines;
mod field;
mod flood;
mod goal;
mod heuristic;
mod hierarchy;
mod jump;
mod key_search;
mod nearest;
mod partition;
mod path;
mod pathfinder;
mod query;
mod queue;
mod reference;
mod scratch;
mod sliced;
mod smooth;
mod straighten;

#[cfg(test)]
mod choice_tests;
#[cfg(test)]
mod rules_tests;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod watched_tests;

pub(crate) use account::{Account, Estimate, Planning};
pub(crate) use engines::Engines;
pub use field::{DistanceField, FieldError, FieldOptions};
pub use goal::Goal;
pub use heuristic::Heuristic;
pub(crate) use hierarchy::{Cuts, Design, Scale};
pub(crate) use key_search::{
    KeyBound, KeySearch, milestones, pickups, places_passed, turns, with_reachable_keys,
};
pub(crate) use nearest::Nearest;
pub use path::{Outcome, Path, Reach};
pub use pathfinder::Pathfinder;
pub(crate) use query::Query;
pub use reference::Reference;
pub use scratch::Scratch;
pub use sliced::{Method, Node, Search};
pub(crate) use smooth::corners;
pub use smooth::smooth;
