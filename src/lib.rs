//! Navigation for tile games.

pub mod grid;
pub mod search;
pub mod sight;
