//! Paths whose cost depends on more than the cell: on the keys held, the direction that the agent
//! faces, and the places that it has been to.
//!
//! Between getting one key or place and the next, an agent is on a plain grid, which we call a
//! *layer*. `layer` searches one layer, counting turns. `layers` takes them in an order in which none
//! leads back to an earlier one, so each is flooded once, from all the cells that it is entered on.
//! Eight keys make 256 layers; `bound` tells which of them can't be on a cheapest path, and with no
//! goal to bound by, `junctions` searches each over just the cells where keys matter. Where those
//! are few, `fields` keeps the ways between them for the next route.

mod bound;
mod fields;
mod junctions;
mod layer;
mod layers;
mod milestones;
mod queries;

#[cfg(test)]
mod tests;

pub(crate) use bound::{KeyBound, with_reachable_keys};
pub(super) use fields::KeyFields;
pub(crate) use milestones::{milestones, pickups, places_passed, turns};
pub(crate) use queries::KeySearch;
