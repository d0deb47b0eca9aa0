//! The editor: a view that changes the level while it runs.

mod abilities;
mod agents;
mod area;
mod barriers;
mod carrying;
mod costs;
mod cover;
mod door_keys;
mod form;
mod level;
mod links;
mod meanings;
mod palette;
mod paste;
mod patrols;
mod portals;
mod roles;
mod selection;
mod stops;
mod things;
mod tiles;
mod toolbox;
mod tools;
mod transfer;
mod waypoints;

pub(super) use level::items as level_items;
pub(super) use tiles::put_tiles;
pub(super) use tools::Editor;
