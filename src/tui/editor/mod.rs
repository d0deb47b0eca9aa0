//! The editor: a view that changes the level while it runs.

mod agents;
mod carrying;
mod form;
mod level;
mod links;
mod palette;
mod paste;
mod things;
mod tiles;
mod tools;
mod waypoints;

pub(super) use tools::Editor;
