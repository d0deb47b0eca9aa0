//! The behaviours that can drive an agent. Each keeps its own state, reads the mover without
//! changing it, and returns what it wants done.

mod avoiding;
mod hunt;
pub(super) mod journey;
mod patrol;
pub(super) mod player;
mod steering;
pub(super) mod sway;
mod walk;

pub(super) use avoiding::Avoiding;
pub(super) use hunt::{Alert, Hunt, Observation, Pursuit};
pub(super) use patrol::Patrol;
pub(super) use steering::Steering;
pub use walk::Draw;
pub(super) use walk::Walk;
