//! A level and all that is derived from it: routes, rooms, links and the table.
//!
//! ```
//! use bungalow::grid::{Cell, Grid, Size, Tile};
//! use bungalow::level::{Level, Mode};
//! use bungalow::navigator::{Navigator, RouteOptions};
//!
//! // A wall down the middle, with a door in it.
//! let grid = Grid::from_fn(Size::new(11, 5)?, |cell| match (cell.x, cell.y) {
//!     (5, 2) => Tile::DOOR,
//!     (5, _) => Tile::WALL,
//!     _ => Tile::FLOOR,
//! });
//! let navigator = Navigator::new(Level::from_grid(&grid))?;
//! assert_eq!(navigator.rooms().len(), 2);
//!
//! let route = navigator.route("Room 1", "Room 2", RouteOptions::by(Mode::Table))?;
//! assert_eq!(route.cost(), 6.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Navigator`]'s methods are in four files: `owner` makes and edits it, `places` looks names up,
//! `graph` lists its waypoints and rooms, and `asking` has all other questions.

mod agent_graph;
mod asking;
mod by_graph;
mod change;
mod explain;
mod finders;
mod graph;
mod graph_cache;
mod itinerary;
mod key_tours;
mod keyed_pins;
mod legs;
mod lookups;
mod memory;
mod names;
mod overview;
mod owner;
mod places;
mod profile;
mod reason;
mod references;
mod route;
mod router;
mod table;
mod walks;
mod write_out;

pub(crate) use agent_graph::AgentGraph;
pub(crate) use change::{Change, Extent};
pub(crate) use finders::Finder;
pub use graph::TooMany;
pub(crate) use itinerary::{Itinerary, Routing, Trip};
pub(crate) use legs::FirstLeg;
pub use lookups::{Lookups, Stop, StopRoute};
pub(crate) use memory::Memory;
pub use overview::{AgentRow, LinkRow, Overview, PortalRow, RoomRow};
pub use owner::Navigator;
pub use places::PlaceError;
pub(crate) use profile::Profile;
pub use reason::Reason;
pub use route::{KeyTaken, PortalTaken, Route, RouteOptions};
pub(crate) use router::{Router, STEERING_STEP};
pub use table::{Entry, Table};
