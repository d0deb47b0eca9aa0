//! Moving without a search: straight and potential-field steering, bodies with inertia, and a grid
//! laid over a world.
//!
//! Nothing here assumes a unit, so positions can be pixels. For those coming from `GameMaker`,
//! `docs/gamemaker.md` gives the counterpart of each `mp_*` function.
//!
//! ```
//! use bungalow::grid::Point;
//! use bungalow::motion::{Bodies, Body, Filter, Obstacles, Potential, Shape, linear_path};
//!
//! let mut bodies = Bodies::new(32.0);
//! bodies.insert(Body::new(Point::new(100.0, 0.0), Shape::circle(16.0)));
//! let obstacles = Obstacles::none().with_bodies(&bodies, Filter::Solid);
//!
//! let (ship, goal) = (Body::new(Point::ZERO, Shape::circle(8.0)), Point::new(200.0, 0.0));
//! assert!(!linear_path(&ship, goal, 4.0, &obstacles).reached);
//! assert!(Potential::default().path(&ship, goal, 4.0, &obstacles).reached);
//! ```

mod bodies;
mod body;
mod contact;
mod hexagon;
mod obstacles;
mod rounded_rect;
mod shape;
mod steering;
mod track;
mod world_grid;

#[cfg(test)]
mod tests;

pub use bodies::{Bodies, BodyId, Filter};
pub use body::Body;
pub use contact::{Response, Sides};
pub use obstacles::{Hit, Obstacles};
pub use shape::Shape;
pub use steering::{Attempt, Potential, Step, linear_path, linear_step};
pub use track::{AtEnd, Track};
pub use world_grid::{Fit, WorldGrid};
