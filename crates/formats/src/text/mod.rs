//! The text map: a grid, and perhaps settings in TOML after it.
//!
//! Reading is a few steps, which `map` takes in turn. Each is in a file of its own with its rules.
//!
//! 1. `frame` finds the settings, `written` parses them and keeps their places, and `settings` reads them.
//! 2. `blocks` finds the grid among titles, code and other grids. With a `version`, `frame` does.
//! 3. `cells` turns the rows into a glyph for each cell, dropping indents and separators.
//! 4. `guess` and `spaces` work out what is wall and floor, unless the file has a `version`.
//! 5. `marks` takes labels, waypoints and `@` off the grid, and reports unknown glyphs.
//!
//! A file with a `[source]` has no grid. `source` reads that table, and `overlay` the rest.
//!
//! To save, `write` draws the grid and `patch` changes the settings.

mod blocks;
mod cells;
mod frame;
mod guess;
mod lines;
mod literals;
mod map;
mod marks;
mod matrix;
mod overlay;
mod patch;
mod prose;
mod settings;
mod source;
mod spaces;
mod value;
mod write;
mod written;

pub(super) use self::map::{line_of, locate_faults, read};
pub(super) use self::overlay::{Overlay, is_overlay};
pub(super) use self::source::WarpRule;
pub use self::value::{format_value, parse_value};
pub(super) use self::write::{candidate_texts, with_legend};
