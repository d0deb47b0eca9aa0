//! Cells, their costs, sides, keys and portals, the rules for stepping, and the straight line.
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

mod area;
mod big;
mod bits;
mod cell;
mod census;
mod cost;
mod cost_array;
mod geometry;
mod hex;
mod keys;
mod legs;
mod line;
mod move_table;
mod plane;
mod point;
mod portal;
mod regions;
mod rules;
mod side;
mod size;
mod steps;
mod tile;
mod tiles;

#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;

pub use area::Area;
pub(crate) use bits::BitRows;
pub use cell::Cell;
pub(crate) use cell::Direction;
pub(crate) use cost::{FixedPoint, OpenGround, StepCosts, TurnCost};
pub use cost_array::{CellCost, CostArrayError};
pub(crate) use geometry::{DiagonalMasks, Moves};
pub use geometry::{Geometry, GeometryError};
pub(crate) use keys::KeyCells;
pub use keys::Keys;
use line::Line;
pub use point::Point;
pub(crate) use portal::Hop;
pub use portal::Portal;
pub(crate) use regions::Regions;
pub use rules::{Cells, Diagonals, Pay};
pub use side::Side;
pub use size::{Size, SizeError};
pub(crate) use steps::{Flow, Step};
pub(crate) use tile::Surface;
pub use tile::{CostError, Kind, Tile};
pub use tiles::Grid;
