//! Navigation for tile games: grid search, waypoint tables, weighted walks, steering, sight and
//! crowds. The `bungalow` program runs on this library and uses nothing private.
//!
//! ```
//! use bungalow::formats;
//! use bungalow::navigator::{Navigator, RouteOptions};
//!
//! let level = formats::parse("S.#.G\n..+..")?;
//! let route = Navigator::new(level)?.route("S", "G", RouteOptions::default())?;
//! assert!(route.is_found());
//! assert_eq!(route.path().len(), 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each module uses only those in the rows below it, and is of use without those above.
//!
//! | To | Use |
//! | --- | --- |
//! | read or write a file | [`formats`] |
//! | find what is wrong with a level | [`analysis`] |
//! | run agents over time | [`sim`] |
//! | route by rooms, waypoints and any mode | [`navigator`] |
//! | describe or edit a level | [`level`] |
//! | weigh links; steer and collide; move a crowd | [`waypoints`], [`motion`], [`crowd`] |
//! | find a cheapest path; see | [`search`], [`sight`] |
//! | hold your game's own tiles | [`grid`] |
//!
//! There is no terminal, clock or global state here. A long job advances by a given amount of
//! work, and chance comes from a seed. Set `default-features = false` to leave out the program.

pub mod formats;

pub use bungalow_core::{
    analysis, crowd, grid, level, motion, navigator, search, sight, sim, waypoints,
};

// The program is a part of this library, since cargo begins a library while the crates below it are
// still being optimised, and a binary only once they are done. It names the library as a game would.
#[cfg(feature = "cli")]
extern crate self as bungalow;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod comparison;
#[cfg(feature = "cli")]
mod store;
#[cfg(feature = "cli")]
mod tui;

/// Runs the `bungalow` program, with the arguments of this process.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub fn run_program() -> std::process::ExitCode {
    store::catch_file_size_signal();
    cli::run()
}

/// The manual's Rust is run as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/library.md")]
#[doc = include_str!("../docs/gamemaker.md")]
struct Manual;
