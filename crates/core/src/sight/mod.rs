//! Lines of sight and fields of view.
//!
//! Sight follows the grid's [straight line](crate::grid::Geometry::line), so it is the same from both ends.
//! Walls, void and locked doors stop it; windows and furniture do not. An
//! [opaque](crate::grid::Tile::with_opaque) tile stops it unless it is one of the line's two ends.
//! Between hexagons there is no crack to see through, so there sight passes what it only grazes.
//!
//! ```
//! use bungalow::grid::{Cell, Grid, Size, Tile};
//! use bungalow::sight::{FieldOfView, Vision, blocked_at};
//!
//! let mut grid = Grid::new(Size::new(9, 9)?);
//! grid.set(Cell::new(4, 4), Tile::WALL);
//! let (guard, thief) = (Cell::new(2, 4), Cell::new(6, 4));
//! assert_eq!(blocked_at(&grid, guard, thief), Some(Cell::new(4, 4)));
//!
//! let view = FieldOfView::new(&grid, guard, Vision::within(8.0));
//! assert!(!view.contains(thief) && view.contains(Cell::new(6, 1)));
//! # Ok::<(), bungalow::grid::SizeError>(())
//! ```

mod field;
mod hex_shadows;
mod shadows;
mod vision;

pub use field::FieldOfView;
pub(crate) use shadows::ShadowCaster;
pub use vision::{Sighting, Vision, blocked_at};
