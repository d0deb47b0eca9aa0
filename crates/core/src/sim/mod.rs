//! Agents over time.
//!
//! A [`Sim`] runs a level's agents in ticks, fifty to the second, and all input is a [`Command`].
//! Within a release, the same level, seed and commands give the same run, whatever else the
//! navigator is asked meanwhile. A [`Run`] is that run at one moment, to save or to go back to.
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

mod actor;
mod agent;
mod behaviours;
mod command;
mod context;
mod course;
mod crowding;
mod event;
mod frame;
mod mover;
mod neighbours;
mod orders;
mod planner;
mod projectiles;
mod recording;
mod replan;
mod roster;
mod run;
mod schema;
mod score;
mod sensing;
mod shared;
mod simulation;
mod time;
mod trail;

pub use agent::{Agent, State};
pub use behaviours::Draw;
pub use behaviours::journey::Journey;
pub use command::{Command, CommandError};
pub use event::{Ending, EndingKind, Event, EventKind};
pub use frame::{About, AgentRow, EventRow, Frame};
pub use recording::{Input, Recording, Refusal};
pub use run::{Run, RunError};
pub(crate) use sensing::{CatchRange, Eye};
pub use simulation::Sim;
pub(crate) use trail::{Leg, Trail};
