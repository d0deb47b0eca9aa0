//! What the bindings share: bungalow's calls, with all that another language hands in checked first.

mod crowd;
mod error;
mod finder;
#[cfg(feature = "levels")]
mod level;
#[cfg(feature = "levels")]
mod sim;

pub use crowd::Crowd;
pub use error::{Error, Result};
pub use finder::{Field, Finder, Options, PathOptions, PortalSpec, Way};
#[cfg(feature = "levels")]
pub use {level::Level, sim::Sim};
