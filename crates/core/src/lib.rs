//! The navigation of `bungalow`, without its file formats. That crate has the overview, and
//! offers these modules under the same names.

pub mod analysis;
mod cache;
pub mod crowd;
pub mod grid;
pub mod level;
pub mod motion;
pub mod navigator;
mod parallel;
pub mod search;
pub mod sight;
pub mod sim;
mod version;
pub mod waypoints;
