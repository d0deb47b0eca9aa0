//! Agents over time.
//!
//! A [`Sim`] runs a level's agents in ticks, fifty to the second, and all input is a [`Command`].
//! Within a release, the same level, seed and commands give the same run.
//!
//! ```
//! use bungalow::formats;
//! use bungalow::navigator::Navigator;
//! use bungalow::sim::{Command, EventKind, Sim};
//!
//! let level = formats::parse("@........G")?;
//! let mut sim = Sim::new(Navigator::new(level)?, 0);
//! sim.command(Command::Send { agent: 0, goal: "G".into() })?;
//! while !sim.tick().iter().any(|event| event.kind == EventKind::Arrived) {}
//! assert_eq!(sim.agents()[0].position().x, 9.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod cast;
mod command;
mod course;
mod event;
mod hunt;
mod missiles;
mod planning;
mod rounds;
mod run;
mod steering;
mod sway;
mod throng;
mod world;

pub use agent::{Agent, Journey, State};
pub(crate) use cast::start_of;
pub use command::{Command, CommandError};
pub use event::{Event, EventKind};
pub use run::Sim;
