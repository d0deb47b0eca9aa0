//! Navigation for tile games.

pub mod crowd;
pub mod formats;
pub mod grid;
pub mod level;
pub mod motion;
pub mod navigator;
pub mod search;
pub mod sight;
pub mod sim;
pub mod waypoints;
