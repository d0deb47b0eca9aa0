//! A level and its lookups as JSON, for a game in any engine. `docs/export.md` has the fields.

mod by_map;
mod fields;
mod object;
mod write;

pub use write::to_json;
