//! Navigation for tile games.

pub mod grid;
pub mod level;
pub mod motion;
pub mod search;
pub mod sight;
pub mod waypoints;
