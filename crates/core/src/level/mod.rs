//! A level as plain data: what its author wrote, and edits to it as values that invert.
//!
//! A [`Level`] is a [`Plan`] of glyphs and its [`Settings`]. It is always valid: whatever would
//! put a waypoint in a wall, say, is refused with a [`Fault`].
//!
//! ```
//! use bungalow::grid::{Cell, Grid, Size};
//! use bungalow::level::{Edit, Level, WaypointSpec};
//!
//! let mut level = Level::from_grid(&Grid::new(Size::new(8, 8)?));
//! let add = Edit::settings(&level, |settings| settings.waypoints.push(WaypointSpec::new("well", Cell::new(3, 3))));
//! let undo = level.apply(add)?;
//! assert!(level.apply(Edit::paint(&level, [Cell::new(3, 3)], '#')).is_err());
//! level.apply(undo)?;
//! assert!(level.settings().waypoints.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod costs;
mod edit;
mod expectation;
mod fault;
mod fields;
mod game;
mod game_overview;
mod legend;
mod mode;
mod place;
mod plan;
mod portal;
mod settings;
mod spot;
mod text;
mod validate;
mod value;
mod waypoint;
mod whole;

pub use agent::{AgentSpec, Fire, Repeat, Steering, Sweep, Swing};
pub use costs::Costs;
pub use edit::Edit;
pub use expectation::{Allowed, Expectation};
pub use fault::{Fault, LevelError};
pub use fields::{Field, Fields};
pub use game::{Edge, Game, Landing, Map, UnreadMap, Warp};
pub use game_overview::{MapOverview, WarpRow};
pub use legend::{Legend, Meaning};
pub use mode::Mode;
pub use place::Place;
pub use plan::Plan;
pub use portal::PortalSpec;
pub use settings::{Label, LinkLine, PinnedRoute, RoomSpec, Settings};
pub use spot::Spot;
pub use text::{UnknownWord, choose, counted, did_you_mean, listing, printable, quoted, same_name};
pub use value::Value;
pub use waypoint::{Wave, WaypointSpec};
pub use whole::Level;
