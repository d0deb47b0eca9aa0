//! The library and the program, used from outside. One binary, so that it is linked once.

mod allocation;
mod behaviours;
mod board_files;
mod boards;
mod checker;
mod checker_keys;
#[cfg(feature = "cli")]
mod commands;
#[cfg(feature = "cli")]
mod docs;
mod editing;
mod engines;
mod errands;
mod errors;
mod export;
mod floors;
mod forms;
mod gamemaker;
mod games;
mod guards;
mod imports;
mod large_games;
mod ldtk;
mod margin;
mod mixed;
mod moving;
mod others_text;
mod pictures;
mod playtest;
mod recordings;
#[cfg(feature = "cli")]
mod replacing;
mod rooms;
mod routing;
mod saving;
mod support;
mod table;
#[cfg(all(feature = "cli", unix))]
mod terminal;
mod tiled;
mod walking;
#[cfg(feature = "cli")]
mod whole_games;
