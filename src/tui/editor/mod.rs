//! The editor: a view that changes the level while it runs.

mod agents;
mod form;
mod level;
mod links;
mod palette;
mod session;
mod things;
mod tiles;
mod waypoints;

pub(super) use session::Editor;
