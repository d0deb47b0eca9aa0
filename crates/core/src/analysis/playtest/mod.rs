//! Whether a level can be done unseen, and how hard that is.
//!
//! Guards that see nothing go their rounds whatever the player does. So `watch` runs the level once
//! without the player, and notes when each cell is seen. `search` then looks over cells and the
//! intervals in which they are safe (safe interval path planning, or SIPP), by the steps of `player`
//! at the timing of `pace`. `tester` plays a run for real before it claims one. `closed` says that
//! there is none only once `cycles` shows that the guards repeat and the player gets no further.
//! `margin` shrinks the safe intervals for as long as some run is left. `verdict` takes these in turn.

mod chokepoints;
mod closed;
mod cycles;
mod intervals;
mod margin;
mod pace;
mod player;
mod report;
mod search;
mod tester;
mod verdict;
mod views;
mod watch;
mod wording;

pub use report::{Blockade, OtherSeed, Playtest, PlaytestError, Tightest, UnseenRun, Verdict};
