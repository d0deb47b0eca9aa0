//! What the bindings share: bungalow's calls, with all that another language hands in checked first.

mod crowd;
mod error;
mod finder;
mod level;
mod sim;

pub use crowd::Crowd;
pub use error::{Error, Result};
pub use finder::{Field, Finder, Options, PathOptions, PortalSpec, Way};
pub use level::Level;
pub use sim::Sim;
