//! Cells, their costs, the rules for stepping between them, and the straight line.
//!
//! `x,y` counts from 0 at the top left; x runs right and y down. Cell centres are whole numbers.
//!
//! ```
//! use bungalow::grid::{Cell, Grid, Size, Tile};
//!
//! let pillar = Cell::new(2, 1);
//! let grid = Grid::from_fn(Size::new(5, 3)?, |cell| if cell == pillar { Tile::WALL } else { Tile::FLOOR });
//! assert!(grid.can_walk(Cell::new(0, 0), Cell::new(4, 0)));
//! assert_eq!(grid.obstacle(Cell::new(0, 1), Cell::new(4, 1)), Some(pillar));
//! # Ok::<(), bungalow::grid::SizeError>(())
//! ```

mod bits;
mod cell;
mod cost;
mod line;
mod point;
mod regions;
mod rules;
mod size;
mod tile;
mod tiles;

#[cfg(test)]
pub(crate) mod testing;

pub(crate) use bits::BitRows;
pub use cell::Cell;
pub(crate) use cell::Direction;
pub(crate) use cost::Cost;
pub(crate) use line::Line;
pub use line::line;
pub use point::Point;
pub(crate) use regions::Regions;
pub use rules::Diagonals;
pub(crate) use rules::Moves;
pub use size::{Size, SizeError};
pub use tile::{CostError, Kind, Tile};
pub use tiles::Grid;
