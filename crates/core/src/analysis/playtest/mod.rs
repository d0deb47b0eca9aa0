//! Whether a level can be done unseen, and how hard that is.
//!
//! Guards that see nothing go their rounds whatever the player does. So `watch` runs the level once
//! without the player, and notes when each cell is seen. `sneak` then searches over cells and the
//! intervals in which they are safe (safe interval path planning, or SIPP), by the steps of `runner` at
//! the timing of `pace`. `rehearsal` plays the answer in a real run before it is claimed.

mod chokepoints;
mod intervals;
mod judging;
mod pace;
mod rehearsal;
mod report;
mod runner;
mod sneak;
mod watch;
mod wording;

pub use report::{Blockade, Playtest, PlaytestError, Tightest, UnseenRun, Verdict};
