//! A page that plays a run, with nothing outside it.
//!
//! The run is made here, and kept as a `film`: what changed, and in which tick. The page's script,
//! `player.js`, only looks a tick up in that.

mod film;
mod log;
mod page;
mod track;
