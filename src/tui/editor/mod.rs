//! The editor: a view that changes the level while it runs.

mod abilities;
mod agents;
mod carrying;
mod form;
mod level;
mod links;
mod palette;
mod paste;
mod portals;
mod things;
mod tiles;
mod tools;
mod traits;
mod waypoints;

pub(super) use tools::Editor;
